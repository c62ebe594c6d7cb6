//! `canonical`

use anyhow::Result;
use clap::{Args, ValueEnum};
use sudoku_dlx::{RecordStatus, Task};

use crate::batch::BatchRun;
use crate::flags::{BatchFlags, ReplaceFlag};
use crate::status::Status;

const EXAMPLES: &str = "\
Examples:
  sudoku-dlx canonical puzzles.txt | sort | uniq -d
  sudoku-dlx canonical --by solution --with automorphisms --format csv puzzles.txt

Two puzzles have the same form if, and only if, `shuffle` can turn one into the other.";

#[derive(Clone, Copy, ValueEnum)]
enum Smallest {
    /// The smallest equivalent
    Puzzle,
    /// Of the equivalents whose solution is the smallest, the smallest; it needs a unique puzzle
    Solution,
}

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Flags {
    /// What is to be smallest
    #[arg(long, value_name = "KEY", default_value = "puzzle", ignore_case = true)]
    by: Smallest,

    #[command(flatten)]
    replace: ReplaceFlag,

    #[command(flatten)]
    batch: BatchFlags,
}

pub fn run(flags: &Flags) -> Result<Status> {
    let task = match flags.by {
        Smallest::Puzzle => Task::canonical(),
        Smallest::Solution => Task::canonical_by_solution(),
    };
    let negative = &[RecordStatus::None, RecordStatus::Multiple];
    BatchRun { options: flags.replace.options(), negative, ..BatchRun::new(task, &flags.batch) }
        .run()
}
