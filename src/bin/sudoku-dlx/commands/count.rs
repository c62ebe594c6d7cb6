//! `count`

use anyhow::Result;
use clap::Args;
use sudoku_dlx::{CountMethod, Task};

use crate::batch::BatchRun;
use crate::flags::{BatchFlags, ProbeFlags, positive, with_boards};
use crate::status::Status;

const EXAMPLES: &str = "\
Examples:
  sudoku-dlx count --engine simd --limit 1000000 puzzles.txt
  sudoku-dlx count sparse.txt
  sudoku-dlx count --estimate --box 4x4 empty.txt

A count that stops at the limit, or at Ctrl-C, is printed as N+.";

#[derive(Args)]
#[command(after_help = EXAMPLES, mut_args(with_boards))]
pub struct Flags {
    /// Stop counting at N solutions
    #[arg(long, value_name = "N", value_parser = positive)]
    limit: Option<u64>,

    /// search lists the solutions, bands counts those of a classic grid without listing them, and
    /// auto takes the quicker
    #[arg(long, default_value_t, conflicts_with = "estimate")]
    method: CountMethod,

    #[command(flatten)]
    probes: ProbeFlags,

    #[command(flatten)]
    batch: BatchFlags,
}

pub fn run(flags: &Flags) -> Result<Status> {
    let task = flags.probes.asked().map_or(Task::count(flags.limit), Task::estimate);
    let only_searches = flags.probes.asked().is_none() && flags.method != CountMethod::Bands;
    BatchRun { only_searches, count_method: flags.method, ..BatchRun::new(task, &flags.batch) }
        .run()
}
