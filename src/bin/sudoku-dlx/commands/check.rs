//! `check`

use std::ops::ControlFlow;

use anyhow::Result;
use clap::{Args, ValueEnum};
use sudoku_dlx::internal::write::Value;
use sudoku_dlx::internal::{Goal, Outcome, Pruner, Record, Runner};
use sudoku_dlx::{Candidate, Puzzle, Stop};

use crate::flags::{BatchFlags, with_boards};
use crate::pipeline::{self, Answer, Boards, Column, Kind, Page, Plan, Task};
use crate::status::Status;

const EXAMPLES: &str = "\
Examples:
  sudoku-dlx check --format csv data.csv -o report.csv
  sudoku-dlx check --keep unique data.csv -o clean.csv";

#[derive(Args)]
#[command(after_help = EXAMPLES, mut_args(with_boards))]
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
            only_searches: self.pruner.is_none(),
            keep: self.keep.clone(),
            boards: Boards::Searched,
            ..Plan::default()
        }
    }

    fn answer(&self, runner: &Runner, outcomes: &mut [Outcome], page: &mut Page) {
        let keep = if page.shows_detail() { 2 } else { 0 };
        runner.search(page.puzzles(), outcomes, Goal { limit: 2, keep });
        let answer = |page: &mut Page, record: Record, puzzle: &Puzzle, outcome: &Outcome| {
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
                    let triple =
                        |it: Candidate| [it.cell().row(), it.cell().column(), it.digit().into()];
                    let clues = pruner
                        .redundant_clues(puzzle)
                        .map(|clues| clues.into_iter().map(triple).collect());
                    put_minimality(answer, clues, |answer| page.put(record, answer))
                }
                _ => page.put(record, &answer),
            }
        };
        match self.pruner {
            Some(_) => {
                page.for_each(|page, record, index, it| answer(page, record, it, &outcomes[index]))
            }
            None => page.for_each_outcome(outcomes, verdict_line, answer),
        }
    }

    fn answer_on_board(&self, runner: &Runner, page: &mut Page) {
        let results =
            page.work_on_board(|puzzle| runner.search_on_board(puzzle, Goal { limit: 2, keep: 2 }));
        page.for_each_on_board(|page, record, index, puzzle| {
            let (outcome, board_solutions) = &results[index];
            let claim = record.solution_on_board().filter(|_| outcome.stop.is_none());
            let fault = claim.and_then(|claim| {
                claim.as_ref().map_or_else(|cause| Some(cause.to_string()), |it| it.fault(puzzle))
            });
            let fault = fault.map(in_the_solution);
            let kind = if fault.is_some() { Kind::Wrong } else { outcome.verdict().into() };
            let answer = Answer {
                board_solutions,
                fault: fault.as_deref(),
                ..Answer::new(kind, outcome.work)
            };
            match self.pruner {
                Some(_) if kind == Kind::Unique => {
                    put_minimality(answer, runner.redundant_on_board(puzzle), |it| {
                        page.put_on_board(record, puzzle, it)
                    })
                }
                _ => page.put_on_board(record, puzzle, &answer),
            }
        });
    }
}

#[inline]
fn verdict_line(outcome: &Outcome, out: &mut Vec<u8>) -> Kind {
    if outcome.count == 1 {
        out.extend_from_slice(b"unique\n");
        Kind::Unique
    } else {
        out.extend_from_slice(b"multiple\n");
        Kind::Multiple
    }
}

/// Refines the `answer` that a puzzle is unique, by the row, column and digit of its `redundant` clues.
#[cold]
fn put_minimality(
    answer: Answer,
    redundant: Result<Vec<[usize; 3]>, Stop>,
    put: impl FnOnce(&Answer) -> ControlFlow<()>,
) -> ControlFlow<()> {
    let clues = match redundant {
        Ok(clues) => clues,
        Err(stop) => return put(&Answer::new(stop.into(), answer.work)),
    };
    let cells: Vec<_> = clues.iter().map(|[row, column, _]| format!("r{row}c{column}")).collect();
    let reason =
        (!clues.is_empty()).then(|| format!("any one of these clues can go: {}", cells.join(" ")));
    let (kind, list) = (
        if clues.is_empty() { Kind::Minimal } else { Kind::Redundant },
        serde_json::json!(clues).to_string(),
    );
    put(&Answer { kind, fault: reason.as_deref(), values: &[Value::Json(&list)], ..answer })
}

fn in_the_solution(fault: String) -> String {
    format!("in the solution given, {fault}")
}

/// What is wrong with the solution that `record` brings, if it brings one.
#[inline]
fn fault(record: Record, puzzle: &Puzzle) -> Option<String> {
    let fault = record
        .solution()?
        .map_or_else(|cause| Some(cause.to_string()), |claim| claim.fault(puzzle))?;
    Some(in_the_solution(fault))
}
