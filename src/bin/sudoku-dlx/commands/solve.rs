//! `solve`

use std::ops::ControlFlow;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use anyhow::Result;
use clap::Args;
use sudoku_dlx::internal::{Goal, Outcome, Record, Runner, write};
use sudoku_dlx::{Engine, Puzzle, Stop, Verdict};

use crate::console;
use crate::flags::{BatchFlags, positive, with_boards};
use crate::pipeline::{self, Answer, Boards, Column, Kind, Only, Page, Plan, Task};
use crate::status::Status;

/// Solutions are handed to the writer when they reach this size or age.
const FLUSH_BYTES: usize = 128 << 10;
const FLUSH_TIME: Duration = Duration::from_millis(50);

const EXAMPLES: &str = "\
Examples:
  sudoku-dlx solve puzzles.txt -o solutions.txt
  sudoku-dlx solve --all --limit 10 --format grid puzzle.txt";

#[derive(Args)]
#[command(after_help = EXAMPLES, mut_args(with_boards))]
pub struct Flags {
    /// Print every solution
    #[arg(long)]
    all: bool,

    /// With --all, stop after N solutions of each puzzle
    #[arg(long, value_name = "N", requires = "all", value_parser = positive)]
    limit: Option<u64>,

    #[command(flatten)]
    batch: BatchFlags,
}

pub fn run(flags: &Flags) -> Result<Status> {
    if flags.all {
        let limit = flags.limit.unwrap_or(u64::MAX);
        return Ok(pipeline::run(SolveAll { limit }, &flags.batch)?.status);
    }
    let ending = pipeline::run(Solve, &flags.batch)?;
    if let Some(only) = &ending.only_solved {
        // Not on the chosen engine: `backtrack` could take hours to find that there is no other.
        let search = &flags.batch.search;
        let runner =
            Runner::new(Engine::Dlx, search.machine.vectors(), search.budget(&ending.interrupted));
        let outcome = match only {
            Only::Classic(puzzle) => runner.search_one(puzzle, Goal::PROVE),
            Only::OnBoard(puzzle) => runner.search_on_board(puzzle, Goal::CHECK).0,
        };
        if outcome.verdict() == Verdict::Multiple {
            console::say(
                "warning: the puzzle has more than one solution; `solve --all` lists them",
            );
        }
    }
    Ok(if ending.interrupted.load(Relaxed) { Status::Interrupted } else { ending.status })
}

fn plan() -> Plan {
    Plan {
        columns: vec![Column::Solution, Column::Reason],
        negative: &[Kind::None],
        only_searches: true,
        boards: Boards::Searched,
        ..Plan::default()
    }
}

/// The answer of a search that found at most one solution.
#[inline(always)]
fn answer(outcome: &Outcome) -> Answer<'_> {
    let mut answer =
        Answer::of(outcome, if outcome.count == 0 { Kind::None } else { Kind::Solved });
    answer.solutions = &outcome.solutions[..usize::from(answer.kind == Kind::Solved)];
    answer
}

struct Solve;

impl Task for Solve {
    fn plan(&self) -> Plan {
        plan()
    }

    fn answer(&self, runner: &Runner, outcomes: &mut [Outcome], page: &mut Page) {
        runner.search(page.puzzles(), outcomes, Goal::SOLVE);
        let line = |outcome: &Outcome, out: &mut Vec<u8>| {
            write::grid_line(out, &outcome.solutions[0]);
            Kind::Solved
        };
        page.for_each_outcome(outcomes, line, |page, record, _, it| page.put(record, &answer(it)));
    }

    fn answer_on_board(&self, runner: &Runner, page: &mut Page) {
        let results = page.work_on_board(|puzzle| runner.search_on_board(puzzle, Goal::SOLVE));
        page.for_each_on_board(|page, record, index, puzzle| {
            let (outcome, board_solutions) = &results[index];
            page.put_on_board(
                record,
                puzzle,
                &Answer { solutions: &[], board_solutions, ..answer(outcome) },
            )
        });
    }
}

struct SolveAll {
    limit: u64,
}

impl Task for SolveAll {
    fn plan(&self) -> Plan {
        plan()
    }

    fn answer(&self, runner: &Runner, outcomes: &mut [Outcome], page: &mut Page) {
        // Most puzzles have one solution, and a batch finds that far faster than a walk.
        runner.screen(page.puzzles(), outcomes);
        let mut flushed = Instant::now();
        page.for_each(|page, record, index, puzzle| match &outcomes[index] {
            outcome if outcome.count <= 1 => page.put(record, &answer(outcome)),
            _ => self.list(runner, page, record, puzzle, &mut flushed),
        });
    }

    fn answer_on_board(&self, runner: &Runner, page: &mut Page) {
        let mut flushed = Instant::now();
        page.for_each_on_board(|page, record, _, puzzle| {
            let (mut walk, mut found) = (runner.walk_on_board(puzzle), 0);
            while found < self.limit
                && let Some(solution) = walk.next()
            {
                found += 1;
                let answer = Answer {
                    board_solutions: &[solution],
                    ..Answer::new(Kind::Solved, walk.work())
                };
                page.write_on_board(record, puzzle, &answer);
                flush_if_due(page, &mut flushed, Page::flush)?;
            }
            match ending(walk.stop(), found) {
                Some(kind) => page.put_on_board(record, puzzle, &Answer::new(kind, walk.work())),
                None => page.count(&Answer::new(Kind::Solved, walk.work())),
            }
        });
    }
}

impl SolveAll {
    fn list(
        &self,
        runner: &Runner,
        page: &mut Page,
        record: Record,
        puzzle: &Puzzle,
        flushed: &mut Instant,
    ) -> ControlFlow<()> {
        let mut walk = runner.walk(puzzle);
        let mut found = 0;
        while found < self.limit
            && let Some(solution) = walk.next()
        {
            found += 1;
            let solutions = &[solution];
            page.write(record, &Answer { solutions, ..Answer::new(Kind::Solved, walk.work()) });
            flush_if_due(page, flushed, |page| walk.off_the_clock(|| page.flush()))?;
        }
        match ending(walk.stop(), found) {
            Some(kind) => page.put(record, &Answer::new(kind, walk.work())),
            None => page.count(&Answer::new(Kind::Solved, walk.work())),
        }
    }
}

fn flush_if_due<'a>(
    page: &mut Page<'a>,
    flushed: &mut Instant,
    flush: impl FnOnce(&mut Page<'a>) -> ControlFlow<()>,
) -> ControlFlow<()> {
    if page.pending() >= FLUSH_BYTES || flushed.elapsed() >= FLUSH_TIME {
        flush(page)?;
        *flushed = Instant::now();
    }
    ControlFlow::Continue(())
}

/// The word that follows a list of solutions, if one does.
fn ending(stop: Option<Stop>, found: u64) -> Option<Kind> {
    stop.map(Kind::from).or((found == 0).then_some(Kind::None))
}
