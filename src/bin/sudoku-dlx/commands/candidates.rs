//! `candidates`

use anyhow::Result;
use clap::Args;
use sudoku_dlx::{RecordStatus, Task};

use crate::batch::BatchRun;
use crate::flags::{BatchFlags, Format, TechniqueFlags, with_boards, with_formats};
use crate::status::Status;

const EXAMPLES: &str = "\
Examples:
  sudoku-dlx candidates --techniques singles,subsets puzzle.txt
  sudoku-dlx candidates --techniques none --format marks puzzle.txt
  sudoku-dlx candidates --exact --format grid ambiguous.txt

In a coloured grid, cells ready to fill are green, and the marks just removed are red and struck out.";

#[derive(Args)]
#[command(after_help = EXAMPLES, mut_args(with_boards), mut_args(with_formats(&[Format::Marks])))]
pub struct Flags {
    /// Print the candidates that are in some solution, whatever it takes to find them
    #[arg(long, conflicts_with = "techniques")]
    exact: bool,

    #[command(flatten)]
    allowed: TechniqueFlags,

    #[command(flatten)]
    batch: BatchFlags,
}

pub fn run(flags: &Flags) -> Result<Status> {
    let task = if flags.exact {
        Task::exact_candidates()
    } else {
        Task::candidates(flags.allowed.techniques)
    };
    let batch = BatchRun::new(task, &flags.batch);
    BatchRun { negative: &[RecordStatus::None], ..batch }.run()
}
