//! `candidates`

use anyhow::Result;
use clap::Args;
use rayon::prelude::*;
use sudoku_dlx::internal::write::{self, Value};
use sudoku_dlx::internal::{Goal, Outcome, Runner, Solvable, Strategist};
use sudoku_dlx::{Puzzle, Techniques};

use crate::flags::{BatchFlags, Format, TechniqueFlags, with_formats};
use crate::pipeline::{self, Answer, Column, Kind, Page, Plan, Task};
use crate::status::Status;

const EXAMPLES: &str = "\
Examples:
  sudoku-dlx candidates --techniques singles,subsets puzzle.txt
  sudoku-dlx candidates --techniques none --format marks puzzle.txt

In a coloured grid, cells ready to fill are green, and the marks just removed are red and struck out.";

#[derive(Args)]
#[command(after_help = EXAMPLES, mut_args(with_formats(&[Format::Marks])))]
pub struct Flags {
    #[command(flatten)]
    allowed: TechniqueFlags,

    #[command(flatten)]
    batch: BatchFlags,
}

pub fn run(flags: &Flags) -> Result<Status> {
    let task =
        Candidates { techniques: flags.allowed.techniques, strategist: Strategist::default() };
    Ok(pipeline::run(task, &flags.batch)?.status)
}

struct Candidates {
    techniques: Techniques,
    strategist: Strategist,
}

impl Task for Candidates {
    fn plan(&self) -> Plan {
        Plan {
            columns: vec![Column::Own("candidates"), Column::Reason],
            negative: &[Kind::None],
            ..Plan::default()
        }
    }

    fn answer(&self, runner: &Runner, outcomes: &mut [Outcome], page: &mut Page) {
        runner.search(page.puzzles(), outcomes, Goal::PROVE);
        let reduce = |(puzzle, outcome): (&Puzzle, &Outcome)| {
            let solvable = Solvable::after(puzzle, outcome, runner.budget());
            let solvable = solvable.ok_or(Answer::of(outcome, Kind::None).kind)?;
            self.strategist.reduce(solvable, self.techniques).map_err(Kind::from)
        };
        let results: Vec<_> =
            page.puzzles().par_iter().zip(&*outcomes).with_max_len(1).map(reduce).collect();
        page.for_each(|page, record, index, puzzle| {
            let work = outcomes[index].work;
            let reduction = match &results[index] {
                Ok(reduction) => reduction,
                &Err(kind) => return page.put(record, &Answer::new(kind, work)),
            };
            let (marks, mut text) = (write::marks(&reduction.left()), Vec::new());
            match page.format() {
                Format::Grid => {
                    write::candidate_grid(&mut text, puzzle, reduction, page.has_colour())
                }
                Format::Marks => write::mark_rows(&mut text, &reduction.left()),
                _ => text.extend(marks.bytes().chain(*b"\n")),
            }
            let values = &[Value::Text(&marks)];
            page.put(record, &Answer { text: Some(&text), values, ..Answer::new(Kind::Ok, work) })
        });
    }
}
