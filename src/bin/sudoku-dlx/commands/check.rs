//! `check`

use std::ops::ControlFlow;

use anyhow::Result;
use clap::{Args, ValueEnum};
use sudoku_dlx::internal::write::{self, Value};
use sudoku_dlx::{Candidate, Puzzle, Stop};
use sudoku_dlx::internal::{Goal, Outcome, Pruner, Record, Runner};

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

    /// Tell unique puzzles apart: minimal, or redundant if some clue could go
    #[arg(long)]
    minimal: bool,

    #[command(flatten)]
    batch: BatchFlags,
}

#[derive(Clone, Copy, ValueEnum)]
enum Kept {
    Unique,
    Minimal,
    Redundant,
    Multiple,
    None,
    Wrong,
    Timeout,
    Invalid,
}

pub fn run(flags: &Flags) -> Result<Status> {
    let kinds = |kept: &Kept| -> &[Kind] {
        match kept {
            Kept::Unique => &[Kind::Unique, Kind::Minimal, Kind::Redundant],
            Kept::Minimal => &[Kind::Minimal],
            Kept::Redundant => &[Kind::Redundant],
            Kept::Multiple => &[Kind::Multiple],
            Kept::None => &[Kind::None],
            Kept::Wrong => &[Kind::Wrong],
            Kept::Timeout => &[Kind::Timeout],
            Kept::Invalid => &[Kind::Invalid],
        }
    };
    let keep = flags.keep.as_ref().map(|kept| kept.iter().flat_map(kinds).copied().collect());
    let mut kept = flags.keep.iter().flatten();
    let minimal = flags.minimal || kept.any(|kept| matches!(kept, Kept::Minimal | Kept::Redundant));
    let pruner = minimal.then(|| flags.batch.search.pruner());
    Ok(pipeline::run(Check { keep, pruner }, &flags.batch)?.status)
}

struct Check {
    keep: Option<Vec<Kind>>,
    /// Set if unique puzzles are checked for redundant clues.
    pruner: Option<Pruner>,
}

impl Task for Check {
    fn plan(&self) -> Plan {
        let mut columns = vec![Column::Solution, Column::SecondSolution, Column::Reason];
        columns.extend(self.pruner.is_some().then_some(Column::Own("redundant")));
        Plan {
            columns,
            negative: if self.keep.is_some() {
                &[]
            } else {
                &[Kind::None, Kind::Multiple, Kind::Wrong, Kind::Redundant]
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
            match &self.pruner {
                Some(pruner) if answer.kind == Kind::Unique => {
                    put_minimality(page, record, answer, pruner.redundant_clues(puzzle))
                }
                _ => page.put(record, &answer),
            }
        });
    }
}

#[cold]
fn put_minimality(page: &mut Page, record: Record, answer: Answer, redundant: Result<Vec<Candidate>, Stop>) -> ControlFlow<()> {
    let clues = match redundant {
        Ok(clues) => clues,
        Err(stop) => return page.put(record, &Answer::new(stop.into(), answer.work)),
    };
    let kind = if clues.is_empty() { Kind::Minimal } else { Kind::Redundant };
    if !page.shows_detail() {
        return page.put(record, &Answer { kind, ..answer });
    }
    let cells: Vec<_> = clues.iter().map(|clue| clue.cell().to_string()).collect();
    let (reason, list) = (format!("any one of these clues can go: {}", cells.join(" ")), write::triples(&clues));
    let fault = (kind == Kind::Redundant).then_some(reason.as_str());
    page.put(record, &Answer { kind, fault, values: &[Value::Json(&list)], ..answer })
}

/// What is wrong with the solution that `record` brings, if it brings one.
#[inline]
fn fault(record: Record, puzzle: &Puzzle) -> Option<String> {
    let fault = record
        .solution()?
        .map_or_else(|cause| Some(cause.to_string()), |claim| claim.fault(puzzle))?;
    Some(format!("in the solution given, {fault}"))
}
