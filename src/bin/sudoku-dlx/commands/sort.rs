//! `sort`

use anyhow::{Result, ensure};
use clap::{Arg, Args};
use sudoku_dlx::{RecordStatus, SortKey, Task, WriteOptions};

use crate::batch::BatchRun;
use crate::flags::{BatchFlags, NestedFlag, positive, with_boards};
use crate::status::Status;

const EXAMPLES: &str = "\
Examples:
  sudoku-dlx sort --by clues puzzles.txt
  sudoku-dlx sort --by rating --reverse train.csv -o hardest-first.csv

Records are copied as they were written. Equal ones keep their order, and those without a key come last.";

#[derive(Args)]
#[command(after_help = EXAMPLES, mut_args(with_boards), mut_args(without_columns))]
pub struct Flags {
    /// clues, rating, or the guesses that the engine needs for a proof
    #[arg(long, value_name = "KEY")]
    by: SortKey,

    /// Put the highest first
    #[arg(long)]
    reverse: bool,

    /// The most memory for the records: their text, and 24 bytes for each
    #[arg(long, value_name = "MIB", default_value = "4096", value_parser = positive)]
    memory: u64,

    #[command(flatten)]
    nested: NestedFlag,

    #[command(flatten)]
    batch: BatchFlags,
}

fn without_columns(flag: Arg) -> Arg {
    if ["format", "with", "shard"].contains(&flag.get_id().as_str()) {
        flag.hide(true)
    } else {
        flag
    }
}

pub fn run(flags: &Flags) -> Result<Status> {
    ensure!(flags.batch.shard.is_none(), "sort needs the whole file, so it cannot take --shard");
    ensure!(
        flags.batch.format.is_none() && flags.batch.with.is_empty(),
        "sort copies the records as they are, so it cannot take --format or --with"
    );
    let task = if flags.reverse { Task::sort_descending(flags.by) } else { Task::sort(flags.by) };
    let bytes = usize::try_from(flags.memory).unwrap_or(usize::MAX).saturating_mul(1 << 20);
    BatchRun {
        options: WriteOptions::new().keep(RecordStatus::ALL).memory(bytes),
        negative: &[RecordStatus::None, RecordStatus::Multiple],
        ..BatchRun::new(flags.nested.apply(task), &flags.batch)
    }
    .run()
}
