//! One file for each command.

mod bench;
mod candidates;
mod check;
mod convert;
mod count;
mod explain;
mod hint;
mod rate;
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
    /// Solve each puzzle as a person would, and say why each step holds
    Explain(explain::Flags),
    /// Give the steps to the next digit of a part-played puzzle
    Hint(hint::Flags),
    /// Show the candidates that some techniques leave
    Candidates(candidates::Flags),
    /// Rate each puzzle on the scale of Sudoku Explainer
    Rate(rate::Flags),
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
            Self::Explain(flags) => explain::run(&flags),
            Self::Hint(flags) => hint::run(&flags),
            Self::Candidates(flags) => candidates::run(&flags),
            Self::Rate(flags) => rate::run(&flags),
            Self::Trace(flags) => trace::run(&flags),
            Self::Bench(flags) => bench::run(&flags),
        }
    }
}
