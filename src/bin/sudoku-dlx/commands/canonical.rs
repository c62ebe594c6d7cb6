//! `canonical`

use anyhow::Result;
use clap::Args;
use sudoku_dlx::internal::{Outcome, Runner, Work};

use crate::flags::{BatchFlags, without_search};
use crate::pipeline::{self, Answer, Column, Kind, Page, Plan, Task};
use crate::status::Status;

const EXAMPLES: &str = "\
Example:
  sudoku-dlx canonical puzzles.txt | sort | uniq -d

Two puzzles have the same form if, and only if, `shuffle` can turn one into the other.";

#[derive(Args)]
#[command(after_help = EXAMPLES, mut_args(without_search))]
pub struct Flags {
    #[command(flatten)]
    batch: BatchFlags,
}

pub fn run(flags: &Flags) -> Result<Status> {
    Ok(pipeline::run(Canonical, &flags.batch)?.status)
}

struct Canonical;

impl Task for Canonical {
    fn plan(&self) -> Plan {
        Plan { columns: vec![Column::Result("canonical"), Column::Reason], ..Plan::default() }
    }

    fn answer(&self, _: &Runner, _: &mut [Outcome], page: &mut Page) {
        page.for_each(|page, record, _, puzzle| {
            let result = Some(&puzzle.canonical());
            page.put(record, &Answer { result, ..Answer::new(Kind::Ok, Work::default()) })
        });
    }
}
