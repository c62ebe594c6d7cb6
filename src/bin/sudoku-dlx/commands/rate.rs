//! `rate`

use anyhow::Result;
use clap::Args;
use sudoku_dlx::{Level, Ratings, RecordStatus, Task};

use crate::batch::BatchRun;
use crate::flags::{BatchFlags, Format, NestedFlag};
use crate::status::Status;

const EXAMPLES: &str = "\
Examples:
  sudoku-dlx rate --format csv puzzles.txt -o ratings.csv
  sudoku-dlx rate --rating 3.0..4.4 puzzles.txt -o chosen.txt
  sudoku-dlx rate --nested --timeout 60 hardest.txt

Levels: easy below 1.5, medium below 2.5, hard below 5.0, then diabolical.";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Flags {
    /// Print the input records rated from A to B, as they were written; either end may be left out
    #[arg(long, value_name = "A..B", conflicts_with = "level")]
    rating: Option<Ratings>,

    /// The same for a level: easy, medium, hard or diabolical
    #[arg(long)]
    level: Option<Level>,

    #[command(flatten)]
    nested: NestedFlag,

    #[command(flatten)]
    batch: BatchFlags,
}

pub fn run(flags: &Flags) -> Result<Status> {
    let wanted = flags.rating.or(flags.level.map(Level::ratings));
    let task = flags.nested.apply(wanted.map_or(Task::rate(), Task::rate_within));
    let mut batch = BatchRun::new(task, &flags.batch);
    // In another format, the wanted records come with their ratings.
    if wanted.is_some() && matches!(flags.batch.format, None | Some(Format::Line)) {
        batch.keep = Some(vec![RecordStatus::Unique]);
        batch.keeps_in_any_format = flags.batch.format.is_none();
    }
    BatchRun { negative: &[RecordStatus::None, RecordStatus::Multiple], ..batch }.run()
}
