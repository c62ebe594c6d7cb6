//! `shuffle`

use anyhow::{Result, ensure};
use clap::Args;
use sudoku_dlx::Task;

use crate::batch::BatchRun;
use crate::flags::{BatchFlags, ReplaceFlag, Seed, positive, with_boards};
use crate::status::Status;

const EXAMPLES: &str = "\
Examples:
  sudoku-dlx shuffle --seed 7 puzzles.txt
  sudoku-dlx shuffle --seed 7 --replace --copies 100 train.csv -o augmented.csv

It renames the digits, reorders bands, stacks and the lines within them, and may transpose a
board of square boxes.";

#[derive(Args)]
#[command(after_help = EXAMPLES, mut_args(with_boards))]
pub struct Flags {
    /// The seed of the shuffles [default: drawn, and shown]
    #[arg(long)]
    seed: Option<u64>,

    /// Make N equivalents of each puzzle, one after the other
    #[arg(long, value_name = "N", default_value = "1", value_parser = positive)]
    copies: u64,

    #[command(flatten)]
    replace: ReplaceFlag,

    #[command(flatten)]
    batch: BatchFlags,
}

pub fn run(flags: &Flags) -> Result<Status> {
    ensure!(
        flags.seed.is_some() || flags.batch.shard.is_none(),
        "the shards of a shuffle need one --seed"
    );
    let seed = Seed::given_or_drawn(flags.seed);
    seed.announce(&flags.batch.output);
    let task = Task::shuffle_copies(seed.value, flags.copies.try_into()?);
    BatchRun { options: flags.replace.options(), ..BatchRun::new(task, &flags.batch) }.run()
}
