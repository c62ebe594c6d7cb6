//! The flags that several commands share, so that each means the same on all of them.

mod board;
mod input;
mod numbers;
mod output;
mod prediction;
mod search;

use clap::Args;
use sudoku_dlx::{Extra, Shard, Task, WriteOptions};

pub use board::{BoardFlags, with_boards};
pub use input::InputFlags;
pub use numbers::{Seed, positive, seconds};
pub use output::{Format, OutputFlags, formats, with_formats};
pub use prediction::PredictionFlags;
pub use search::{MachineFlags, ProbeFlags, SearchFlags, TechniqueFlags, engine};

// The flags of the commands that answer record by record. A doc comment would replace their help.
#[derive(Args)]
pub struct BatchFlags {
    #[command(flatten)]
    pub input: InputFlags,

    /// Read only the Kth of N equal shares of one file; the outputs, joined, are that of the whole
    #[arg(long, value_name = "K/N", help_heading = "Input")]
    pub shard: Option<Shard>,

    /// How to write the answers [default: grid for one puzzle on a terminal, else line]
    #[arg(long, ignore_case = true, help_heading = "Output", value_parser = formats(&[]))]
    pub format: Option<Format>,

    /// More columns for csv and jsonl, with commas: clues, solution, rating, automorphisms
    #[arg(long, value_name = "COLUMNS", value_delimiter = ',', help_heading = "Output")]
    pub with: Vec<Extra>,

    #[command(flatten)]
    pub output: OutputFlags,

    /// Write a line of JSON to standard error, with the number of records with each status
    #[arg(long, help_heading = "Output")]
    pub totals: bool,

    #[command(flatten)]
    pub search: SearchFlags,
}

#[derive(Args)]
pub struct NestedFlag {
    /// Use nested chains in place of trials and 9.5+, as Sudoku Explainer does; the hardest puzzles
    /// take seconds each
    #[arg(long)]
    nested: bool,
}

impl NestedFlag {
    pub fn apply(&self, task: Task) -> Task {
        if self.nested { task.nested() } else { task }
    }
}

#[derive(Args)]
pub struct ReplaceFlag {
    /// Write the input's records as they were, with the new puzzle in place of the old and the
    /// solution changed to match
    #[arg(long, conflicts_with = "format")]
    replace: bool,
}

impl ReplaceFlag {
    pub fn options(&self) -> WriteOptions {
        if self.replace { WriteOptions::new().replace() } else { WriteOptions::new() }
    }
}
