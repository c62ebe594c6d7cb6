//! `convert`

use anyhow::Result;
use clap::Args;
use sudoku_dlx::internal::{Outcome, Runner, Work};

use crate::flags::{BatchFlags, Format, positive, with_boards, with_formats, without_search};
use crate::pipeline::{self, Answer, Boards, Column, Kind, Page, Plan, Task};
use crate::status::Status;

const EXAMPLES: &str = "\
Examples:
  sudoku-dlx convert forum-post.txt collection.opensudoku -o puzzles.txt
  sudoku-dlx convert --nth 12 --format grid data.csv";

#[derive(Args)]
#[command(after_help = EXAMPLES, mut_args(with_boards))]
#[command(mut_args(without_search), mut_args(with_formats(&[Format::Marks])))]
pub struct Flags {
    /// Only the Kth record, counted from 1 across all inputs
    #[arg(long, value_name = "K", value_parser = positive)]
    nth: Option<u64>,

    #[command(flatten)]
    batch: BatchFlags,
}

pub fn run(flags: &Flags) -> Result<Status> {
    Ok(pipeline::run(Convert { nth: flags.nth }, &flags.batch)?.status)
}

struct Convert {
    nth: Option<u64>,
}

impl Task for Convert {
    fn plan(&self) -> Plan {
        Plan {
            columns: vec![Column::Reason],
            nth: self.nth,
            boards: Boards::Written,
            ..Plan::default()
        }
    }

    fn answer(&self, _: &Runner, _: &mut [Outcome], page: &mut Page) {
        page.for_each(|page, record, _, _| {
            page.put(record, &Answer::new(Kind::Ok, Work::default()))
        });
    }

    fn answer_on_board(&self, _: &Runner, page: &mut Page) {
        page.for_each_on_board(|page, record, _, puzzle| {
            page.put_on_board(record, puzzle, &Answer::new(Kind::Ok, Work::default()))
        });
    }
}
