//! `count`

use anyhow::Result;
use clap::Args;
use sudoku_dlx::internal::{Goal, Outcome, Runner};

use crate::flags::{BatchFlags, positive};
use crate::pipeline::{self, Answer, Column, Kind, Page, Plan, Task};
use crate::status::Status;

const EXAMPLES: &str = "\
Examples:
  sudoku-dlx count --engine simd --limit 1000000 puzzles.txt
  sudoku-dlx count --estimate empty.txt

A count that stops at the limit, or at Ctrl-C, is printed as N+.";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Flags {
    /// Stop counting at N solutions
    #[arg(long, value_name = "N", value_parser = positive)]
    limit: Option<u64>,

    /// Estimate by random probes, with a 95% interval: for grids too open to count
    #[arg(long, conflicts_with = "limit")]
    estimate: bool,

    /// The probes for an estimate; four times as many halve the interval
    #[arg(long, value_name = "N", default_value = "100000", requires = "estimate", value_parser = positive)]
    probes: u64,

    /// The seed of the probes
    #[arg(long, default_value_t = 1, requires = "estimate")]
    seed: u64,

    #[command(flatten)]
    batch: BatchFlags,
}

pub fn run(flags: &Flags) -> Result<Status> {
    let (probes, seed, limit) = (flags.probes, flags.seed, flags.limit.unwrap_or(u64::MAX));
    let ending = match flags.estimate {
        true => pipeline::run(Estimate { probes, seed }, &flags.batch),
        false => pipeline::run(Count { limit }, &flags.batch),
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

impl Task for Count {
    fn plan(&self) -> Plan {
        Plan {
            columns: vec![Column::Count, Column::Reason],
            reports_partial: true,
            ..Plan::default()
        }
    }

    fn answer(&self, runner: &Runner, outcomes: &mut [Outcome], page: &mut Page) {
        runner.search(page.puzzles(), outcomes, Goal::count(self.limit));
        page.for_each(|page, record, index, _| {
            let outcome = &outcomes[index];
            let kind = if outcome.count < self.limit { Kind::Exact } else { Kind::Limit };
            page.put(record, &counted(outcome, kind))
        });
    }
}

struct Estimate {
    probes: u64,
    seed: u64,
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
            ..Plan::default()
        }
    }

    fn answer(&self, runner: &Runner, _: &mut [Outcome], page: &mut Page) {
        page.for_each(|page, record, _, puzzle| {
            let answer = match runner.estimate(puzzle, self.probes, self.seed) {
                (outcome, None) => counted(&outcome, Kind::Limit),
                (outcome, estimate) => Answer { estimate, ..Answer::of(&outcome, Kind::Estimate) },
            };
            page.put(record, &answer)
        });
    }
}
