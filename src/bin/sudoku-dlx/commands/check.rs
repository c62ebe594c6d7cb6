//! `check`

use anyhow::Result;
use clap::{Args, ValueEnum};
use sudoku_dlx::Puzzle;
use sudoku_dlx::internal::{Goal, Outcome, Record, Runner};

use crate::flags::BatchFlags;
use crate::pipeline::{self, Answer, Column, Kind, Page, Plan, Task};
use crate::status::Status;

const EXAMPLES: &str = "\
Examples:
  sudoku-dlx check --format csv data.csv -o report.csv
  sudoku-dlx check --keep unique data.csv -o clean.csv";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Flags {
    /// Print the input records with this verdict, as they were written; a list takes commas
    #[arg(long, value_name = "VERDICT", value_delimiter = ',', conflicts_with = "format")]
    keep: Option<Vec<Kept>>,

    #[command(flatten)]
    batch: BatchFlags,
}

#[derive(Clone, Copy, ValueEnum)]
enum Kept {
    Unique,
    Multiple,
    None,
    Wrong,
    Timeout,
    Invalid,
}

pub fn run(flags: &Flags) -> Result<Status> {
    let kind = |kept: &Kept| match kept {
        Kept::Unique => Kind::Unique,
        Kept::Multiple => Kind::Multiple,
        Kept::None => Kind::None,
        Kept::Wrong => Kind::Wrong,
        Kept::Timeout => Kind::Timeout,
        Kept::Invalid => Kind::Invalid,
    };
    let keep = flags.keep.as_ref().map(|kept| kept.iter().map(kind).collect());
    Ok(pipeline::run(Check { keep }, &flags.batch)?.status)
}

struct Check {
    keep: Option<Vec<Kind>>,
}

impl Task for Check {
    fn plan(&self) -> Plan {
        Plan {
            columns: vec![Column::Solution, Column::SecondSolution, Column::Reason],
            negative: if self.keep.is_some() {
                &[]
            } else {
                &[Kind::None, Kind::Multiple, Kind::Wrong]
            },
            verifies: true,
            keep: self.keep.clone(),
            ..Plan::default()
        }
    }

    fn answer(&self, runner: &Runner, outcomes: &mut [Outcome], page: &mut Page) {
        let keep = if page.shows_detail() { 2 } else { 0 };
        runner.search(page.puzzles(), outcomes, Goal { limit: 2, keep });
        page.for_each(|page, record, index, puzzle| {
            let outcome = &outcomes[index];
            let verdict = [Kind::None, Kind::Unique, Kind::Multiple][outcome.count.min(2) as usize];
            let fault = outcome.stop.is_none().then(|| fault(record, puzzle)).flatten();
            let mut answer =
                Answer::of(outcome, if fault.is_some() { Kind::Wrong } else { verdict });
            answer.fault = fault.as_deref();
            if outcome.stop.is_none() {
                answer.solutions = &outcome.solutions[..outcome.count.min(keep) as usize];
            }
            page.put(record, &answer)
        });
    }
}

/// What is wrong with the solution that `record` brings, if it brings one.
#[inline]
fn fault(record: Record, puzzle: &Puzzle) -> Option<String> {
    let fault = record
        .solution()?
        .map_or_else(|cause| Some(cause.to_string()), |claim| claim.fault(puzzle))?;
    Some(format!("in the solution given, {fault}"))
}
