//! `explain`

use anyhow::Result;
use clap::Args;
use sudoku_dlx::{RecordStatus, Task, WriteOptions};

use crate::batch::BatchRun;
use crate::flags::{BatchFlags, Format, NestedFlag, TechniqueFlags, with_formats};
use crate::status::Status;

const EXAMPLES: &str = "\
Examples:
  sudoku-dlx explain puzzle.txt
  sudoku-dlx explain --techniques -uniqueness,-chains --format html puzzle.txt -o steps.html

Where the techniques stall, a trial supposes a digit and shows where it breaks.";

pub const NEGATIVE: &[RecordStatus] =
    &[RecordStatus::None, RecordStatus::Multiple, RecordStatus::Wrong, RecordStatus::Stalled];

pub const FORMATS: &[Format] = &[Format::Csv, Format::Jsonl, Format::Html];

#[derive(Args)]
#[command(after_help = EXAMPLES, mut_args(with_formats(&[Format::Html])))]
pub struct Flags {
    #[command(flatten)]
    allowed: TechniqueFlags,

    /// Give the reason for every single, instead of folding runs of them into one list
    #[arg(long, visible_alias = "verbose", short = 'v')]
    singles: bool,

    #[command(flatten)]
    nested: NestedFlag,

    #[command(flatten)]
    batch: BatchFlags,
}

pub fn run(flags: &Flags) -> Result<Status> {
    let task = flags.nested.apply(Task::explain(flags.allowed.techniques));
    let batch = BatchRun::new(task, &flags.batch);
    BatchRun {
        options: WriteOptions::new().singles(flags.singles),
        negative: NEGATIVE,
        formats: FORMATS,
        ..batch
    }
    .run()
}
