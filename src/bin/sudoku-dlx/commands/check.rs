//! `check`

use anyhow::Result;
use clap::{Args, ValueEnum};
use sudoku_dlx::{
    RecordStatus::{self, Minimal, Multiple, Redundant, Unique, Wrong},
    Task,
};

use crate::batch::BatchRun;
use crate::flags::{BatchFlags, with_boards};
use crate::status::Status;

const EXAMPLES: &str = "\
Examples:
  sudoku-dlx check --format csv data.csv -o report.csv
  sudoku-dlx check --keep unique data.csv -o clean.csv";

#[derive(Args)]
#[command(after_help = EXAMPLES, mut_args(with_boards))]
pub struct Flags {
    /// Print the input records with this verdict, as they were written; a list takes commas
    #[arg(long, value_name = "VERDICT", value_delimiter = ',', conflicts_with = "format")]
    keep: Option<Vec<KeptVerdict>>,

    /// Tell unique puzzles apart: minimal, or redundant if some clue could go
    #[arg(long)]
    minimal: bool,

    #[command(flatten)]
    batch: BatchFlags,
}

#[derive(Clone, Copy, ValueEnum)]
enum KeptVerdict {
    Unique,
    Minimal,
    Redundant,
    Multiple,
    None,
    Wrong,
    Timeout,
    Invalid,
    Unsupported,
}

pub fn run(flags: &Flags) -> Result<Status> {
    let statuses = |kept: &KeptVerdict| -> &[RecordStatus] {
        match kept {
            KeptVerdict::Unique => &[Unique, Minimal, Redundant],
            KeptVerdict::Minimal => &[Minimal],
            KeptVerdict::Redundant => &[Redundant],
            KeptVerdict::Multiple => &[Multiple],
            KeptVerdict::None => &[RecordStatus::None],
            KeptVerdict::Wrong => &[Wrong],
            KeptVerdict::Timeout => &[RecordStatus::Timeout],
            KeptVerdict::Unsupported => &[RecordStatus::Unsupported],
            KeptVerdict::Invalid => &[RecordStatus::Invalid],
        }
    };
    let mut kept = flags.keep.iter().flatten();
    let minimal = flags.minimal
        || kept.any(|kept| matches!(kept, KeptVerdict::Minimal | KeptVerdict::Redundant));
    let task = if minimal { Task::check_minimal() } else { Task::check() };
    let mut batch = BatchRun { only_searches: !minimal, ..BatchRun::new(task, &flags.batch) };
    match &flags.keep {
        Some(kept) => batch.keep = Some(kept.iter().flat_map(statuses).copied().collect()),
        None => batch.negative = &[RecordStatus::None, Multiple, Wrong, Redundant],
    }
    batch.run()
}
