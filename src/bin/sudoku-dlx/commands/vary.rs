//! `vary`

use anyhow::Result;
use clap::Args;
use sudoku_dlx::{Engine, Task};

use crate::batch::BatchRun;
use crate::flags::BatchFlags;
use crate::status::Status;

const EXAMPLES: &str = "\
Examples:
  sudoku-dlx vary --remove 2 --add 1 18-clue.txt
  sudoku-dlx vary --minimal known.txt | sudoku-dlx dedupe --exclude known.txt | sudoku-dlx rate --rating 9..

Each neighbour comes once for each input, and the input itself never. A clue may be put back where it was.";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_args(|flag| if flag.get_id() == "engine" { flag.hide(true) } else { flag }))]
pub struct Flags {
    /// How many clues to take out
    #[arg(long, value_name = "A", default_value_t = 1, value_parser = clap::value_parser!(u8).range(..=81))]
    remove: u8,

    /// How many clues to put into open cells then
    #[arg(long, value_name = "B", default_value_t = 1, value_parser = clap::value_parser!(u8).range(..=81))]
    add: u8,

    /// Keep only the puzzles of which no clue can go
    #[arg(long)]
    minimal: bool,

    #[command(flatten)]
    batch: BatchFlags,
}

pub fn run(flags: &Flags) -> Result<Status> {
    let vary = if flags.minimal { Task::vary_minimal } else { Task::vary };
    let batch = BatchRun::new(vary(flags.remove.into(), flags.add.into()), &flags.batch);
    BatchRun { engine: Some(Engine::Simd), ..batch }.run()
}
