//! One file for each command.

mod bench;
mod check;
mod convert;
mod count;
mod solve;
mod trace;

use anyhow::Result;
use clap::Subcommand;

use crate::status::Status;

#[derive(Subcommand)]
pub enum Command {
    /// Print the first solution of each puzzle, or all
    Solve(solve::Flags),
    /// Tell whether each puzzle has one solution, several or none
    Check(check::Flags),
    /// Count or estimate the solutions of each puzzle
    Count(count::Flags),
    /// Write puzzles in another form
    Convert(convert::Flags),
    /// Plot filled cells against search steps, as SVG
    Trace(trace::Flags),
    /// Time engines and other solvers on files of puzzles
    Bench(bench::Flags),
}

impl Command {
    pub fn run(self) -> Result<Status> {
        match self {
            Self::Solve(flags) => solve::run(&flags),
            Self::Check(flags) => check::run(&flags),
            Self::Count(flags) => count::run(&flags),
            Self::Convert(flags) => convert::run(&flags),
            Self::Trace(flags) => trace::run(&flags),
            Self::Bench(flags) => bench::run(&flags),
        }
    }
}
