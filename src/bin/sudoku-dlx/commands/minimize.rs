//! `minimize`

use anyhow::Result;
use clap::Args;
use sudoku_dlx::{RecordStatus, Task};

use crate::batch::BatchRun;
use crate::flags::{BatchFlags, ReplaceFlag, with_boards};
use crate::status::Status;

const EXAMPLES: &str = "\
Example:
  sudoku-dlx minimize puzzles.txt -o minimal.txt

No clue of the result can go. Another seed may leave other clues, or fewer.";

#[derive(Args)]
#[command(after_help = EXAMPLES, mut_args(with_boards))]
pub struct Flags {
    /// The seed of the order in which the clues are tried
    #[arg(long, default_value_t = 1)]
    seed: u64,

    #[command(flatten)]
    replace: ReplaceFlag,

    #[command(flatten)]
    batch: BatchFlags,
}

pub fn run(flags: &Flags) -> Result<Status> {
    let batch = BatchRun {
        options: flags.replace.options(),
        ..BatchRun::new(Task::minimize(flags.seed), &flags.batch)
    };
    BatchRun { negative: &[RecordStatus::None, RecordStatus::Multiple], ..batch }.run()
}
