//! `count`

use anyhow::Result;
use clap::Args;
use sudoku_dlx::internal::{Goal, Outcome, Probes, Runner};

use crate::flags::{BatchFlags, ProbeFlags, positive, with_boards};
use crate::pipeline::{self, Answer, Boards, Column, Kind, Page, Plan, Task};
use crate::status::Status;

const EXAMPLES: &str = "\
Examples:
  sudoku-dlx count --engine simd --limit 1000000 puzzles.txt
  sudoku-dlx count --estimate empty.txt

A count that stops at the limit, or at Ctrl-C, is printed as N+.";

#[derive(Args)]
#[command(after_help = EXAMPLES, mut_args(with_boards))]
pub struct Flags {
    /// Stop counting at N solutions
    #[arg(long, value_name = "N", value_parser = positive)]
    limit: Option<u64>,

    #[command(flatten)]
    probes: ProbeFlags,

    #[command(flatten)]
    batch: BatchFlags,
}

pub fn run(flags: &Flags) -> Result<Status> {
    let ending = match flags.probes.asked() {
        Some(probes) => pipeline::run(Estimate { probes }, &flags.batch),
        None => pipeline::run(Count { limit: flags.limit.unwrap_or(u64::MAX) }, &flags.batch),
    };
    Ok(ending?.status)
}

/// A count that ran out of time is not shown: it says more about the machine than the puzzle.
#[inline]
fn counted(outcome: &Outcome, kind: Kind) -> Answer<'static> {
    let mut answer = Answer::of(outcome, kind);
    answer.count = (answer.kind != Kind::Timeout).then_some(outcome.count);
    answer
}

struct Count {
    limit: u64,
}

impl Count {
    #[inline]
    fn counted(&self, outcome: &Outcome) -> Answer<'static> {
        counted(outcome, if outcome.count < self.limit { Kind::Exact } else { Kind::Limit })
    }
}

impl Task for Count {
    fn plan(&self) -> Plan {
        Plan {
            columns: vec![Column::Count, Column::Reason],
            only_searches: true,
            reports_partial: true,
            boards: Boards::Searched,
            ..Plan::default()
        }
    }

    fn answer(&self, runner: &Runner, outcomes: &mut [Outcome], page: &mut Page) {
        runner.search(page.puzzles(), outcomes, Goal::count(self.limit));
        page.for_each(|page, record, index, _| page.put(record, &self.counted(&outcomes[index])));
    }

    fn answer_on_board(&self, runner: &Runner, page: &mut Page) {
        let outcomes =
            page.work_on_board(|puzzle| runner.search_on_board(puzzle, Goal::count(self.limit)).0);
        page.for_each_on_board(|page, record, index, puzzle| {
            page.put_on_board(record, puzzle, &self.counted(&outcomes[index]))
        });
    }
}

struct Estimate {
    probes: Probes,
}

impl Task for Estimate {
    fn plan(&self) -> Plan {
        Plan {
            columns: vec![
                Column::Estimate,
                Column::Low,
                Column::High,
                Column::Count,
                Column::Reason,
            ],
            reports_partial: true,
            boards: Boards::Searched,
            ..Plan::default()
        }
    }

    fn answer(&self, runner: &Runner, _: &mut [Outcome], page: &mut Page) {
        page.for_each(|page, record, _, puzzle| {
            page.put(record, &estimated(runner.estimate(puzzle, self.probes)))
        });
    }

    fn answer_on_board(&self, runner: &Runner, page: &mut Page) {
        page.for_each_on_board(|page, record, _, puzzle| {
            page.put_on_board(
                record,
                puzzle,
                &estimated(runner.estimate_on_board(puzzle, self.probes)),
            )
        });
    }
}

fn estimated(
    (outcome, estimate): (Outcome, Option<sudoku_dlx::internal::Estimate>),
) -> Answer<'static> {
    match estimate {
        None => counted(&outcome, Kind::Limit),
        Some(_) => Answer { estimate, ..Answer::of(&outcome, Kind::Estimate) },
    }
}
