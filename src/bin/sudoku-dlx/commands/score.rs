//! `score`

use anyhow::Result;
use clap::Args;
use sudoku_dlx::{RecordStatus, Task};

use crate::batch::BatchRun;
use crate::flags::{BatchFlags, PredictionFlags, with_boards};
use crate::status::Status;

const EXAMPLES: &str = "\
Examples:
  sudoku-dlx score run.csv -o verdicts.txt
  sudoku-dlx score --prediction epoch_9 --format csv run.csv
  sudoku-dlx score --predictions replies.jsonl test.csv

Any grid that solves the puzzle is correct, and a malformed one is wrong. The rates of whole grids and
of blank cells go to standard error.";

#[derive(Args)]
#[command(after_help = EXAMPLES, mut_args(with_boards))]
pub struct Flags {
    #[command(flatten)]
    predictions: PredictionFlags,

    #[command(flatten)]
    batch: BatchFlags,
}

pub fn run(flags: &Flags) -> Result<Status> {
    let (scored, negative) =
        (Some(&flags.predictions), &[RecordStatus::Wrong, RecordStatus::Missing]);
    BatchRun { scored, negative, ..BatchRun::new(Task::score(), &flags.batch) }.run()
}
