//! `solve`

use std::ops::ControlFlow;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use anyhow::Result;
use clap::Args;
use sudoku_dlx::internal::{Goal, Outcome, Record, Runner};
use sudoku_dlx::{Engine, Puzzle, Verdict};

use crate::console;
use crate::flags::{BatchFlags, positive};
use crate::pipeline::{self, Answer, Column, Kind, Page, Plan, Task};
use crate::status::Status;

/// Solutions are handed to the writer when they reach this size or age.
const FLUSH_BYTES: usize = 128 << 10;
const FLUSH_TIME: Duration = Duration::from_millis(50);

const EXAMPLES: &str = "\
Examples:
  sudoku-dlx solve puzzles.txt -o solutions.txt
  sudoku-dlx solve --all --limit 10 --format grid puzzle.txt";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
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
    if let Some(puzzle) = ending.only_solved {
        // Not on the chosen engine: `backtrack` could take hours to find that there is no other.
        let search = &flags.batch.search;
        let runner =
            Runner::new(Engine::Dlx, search.machine.vectors(), search.budget(&ending.interrupted));
        if runner.search_one(&puzzle, Goal::PROVE).verdict() == Verdict::Multiple {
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
        page.for_each(|page, record, index, _| page.put(record, &answer(&outcomes[index])));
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
            if page.pending() >= FLUSH_BYTES || flushed.elapsed() >= FLUSH_TIME {
                walk.off_the_clock(|| page.flush())?;
                *flushed = Instant::now();
            }
        }
        match walk.stop().map(Kind::from).or((found == 0).then_some(Kind::None)) {
            Some(kind) => page.put(record, &Answer::new(kind, walk.work())),
            None => page.count(&Answer::new(Kind::Solved, walk.work())),
        }
    }
}
