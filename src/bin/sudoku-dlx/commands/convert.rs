//! `convert`

use std::num::NonZero;

use anyhow::{Result, ensure};
use clap::Args;
use sudoku_dlx::Task;

use crate::batch::BatchRun;
use crate::flags::{BatchFlags, Format, positive, with_boards, with_formats};
use crate::status::Status;

const EXAMPLES: &str = "\
Examples:
  sudoku-dlx convert forum-post.txt collection.opensudoku -o puzzles.txt
  sudoku-dlx convert --nth 12 --format grid data.csv";

#[derive(Args)]
#[command(after_help = EXAMPLES, mut_args(with_boards))]
#[command(mut_args(with_formats(&[Format::Marks])))]
pub struct Flags {
    /// Only the Kth record, counted from 1 across all inputs
    #[arg(long, value_name = "K", value_parser = positive)]
    nth: Option<u64>,

    #[command(flatten)]
    batch: BatchFlags,
}

pub fn run(flags: &Flags) -> Result<Status> {
    let Some(nth) = flags.nth.and_then(NonZero::new) else {
        return BatchRun::new(Task::convert(), &flags.batch).run();
    };
    ensure!(
        flags.batch.shard.is_none(),
        "--nth counts the records of the whole file, so it cannot take --shard"
    );
    BatchRun::new(Task::convert().nth(nth), &flags.batch).run()
}
