//! `solve`

use anyhow::Result;
use clap::Args;
use sudoku_dlx::{RecordStatus, Task};

use crate::batch::BatchRun;
use crate::flags::{BatchFlags, positive, with_boards};
use crate::status::Status;

const EXAMPLES: &str = "\
Examples:
  sudoku-dlx solve puzzles.txt -o solutions.txt
  sudoku-dlx solve --all --limit 10 --format grid puzzle.txt";

#[derive(Args)]
#[command(after_help = EXAMPLES, mut_args(with_boards))]
pub struct Flags {
    /// Print every solution
    #[arg(long)]
    all: bool,

    /// With --all, stop after N solutions of each puzzle
    #[arg(long, value_name = "N", requires = "all", value_parser = positive)]
    limit: Option<u64>,

    #[command(flatten)]
    batch: BatchFlags,
}

pub fn run(flags: &Flags) -> Result<Status> {
    let task = if flags.all { Task::solve_all(flags.limit) } else { Task::solve() };
    BatchRun {
        negative: &[RecordStatus::None],
        only_searches: true,
        ..BatchRun::new(task, &flags.batch)
    }
    .run()
}
