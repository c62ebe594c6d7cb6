//! `dedupe`

use std::ffi::OsString;

use anyhow::{Result, anyhow, ensure};
use clap::{Args, ValueEnum};
use sudoku_dlx::{BoardPuzzle, Classes, RecordStatus, Task};

use crate::batch::BatchRun;
use crate::flags::{BatchFlags, with_boards};
use crate::input::{Argument, read_valid};
use crate::status::Status;

const EXAMPLES: &str = "\
Examples:
  sudoku-dlx dedupe collection.txt -o clean.txt
  sudoku-dlx dedupe --by solution --exclude train.csv test.csv -o clean-test.csv

Records are copied as they were written, unless --format asks for something else.";

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Sameness {
    /// The puzzles
    Puzzle,
    /// Their solutions, whatever the clues; a puzzle that is not unique is compared as it is
    Solution,
}

#[derive(Args)]
#[command(after_help = EXAMPLES, mut_args(with_boards))]
pub struct Flags {
    /// Also drop the records that are equivalent to a puzzle in FILE; may be repeated
    #[arg(long, value_name = "FILE")]
    exclude: Vec<OsString>,

    /// What has to be equivalent
    #[arg(long, value_name = "KEY", default_value = "puzzle", ignore_case = true)]
    by: Sameness,

    #[command(flatten)]
    batch: BatchFlags,
}

pub fn run(flags: &Flags) -> Result<Status> {
    ensure!(flags.batch.shard.is_none(), "dedupe needs the whole file, so it cannot take --shard");
    let (mut excluded, by_solution) = (Classes::new(), flags.by == Sameness::Solution);
    let other_inputs: Vec<_> =
        flags.exclude.iter().map(|name| Argument::new(name, "--exclude")).collect();
    for argument in &other_inputs {
        let solver = flags.batch.search.solver()?;
        read_valid(flags.batch.input.input(argument), |records| {
            let puzzles = &Vec::from_iter(records.puzzles().map(BoardPuzzle::from));
            let inserted = if by_solution {
                solver.insert_solutions(&mut excluded, puzzles)
            } else {
                Ok(solver.insert_batch(&mut excluded, puzzles))
            };
            inserted
                .map(drop)
                .map_err(|_| anyhow!("{}: a puzzle was not solved in time", argument.name))
        })?;
    }
    let task =
        if by_solution { Task::dedupe_by_solution(excluded) } else { Task::dedupe(excluded) };
    let keep = Some(vec![RecordStatus::Ok]);
    BatchRun { keep, keeps_in_any_format: true, other_inputs, ..BatchRun::new(task, &flags.batch) }
        .run()
}
