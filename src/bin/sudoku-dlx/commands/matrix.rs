//! `matrix`

use std::ffi::OsString;

use anyhow::{Context, Result, ensure};
use clap::{Args, ValueEnum};
use sudoku_dlx::BoardPuzzle;

use crate::flags::{InputFlags, MachineFlags, OutputFlags, with_boards};
use crate::input::{Argument, read_valid};
use crate::status::Status;

const EXAMPLES: &str = "\
Examples:
  sudoku-dlx matrix puzzle.txt | sudoku-dlx cover --count
  sudoku-dlx matrix --format dimacs --other-than solution.txt puzzle.txt | cadical

The item r4c7 is a cell, and r4#5 asks for a 5 in row 4; c is for a column, b for a box or region, d
for a diagonal and w for a window. In dimacs, the variable 81 * row + 9 * column + digit puts a digit
in a cell of a 9 x 9 board, with rows and columns from 0.";

#[derive(Args)]
#[command(after_help = EXAMPLES, mut_args(with_boards))]
pub struct Flags {
    /// With --format dimacs, exclude this solution: a typed grid, or a file of one or more
    #[arg(long, value_name = "GRID")]
    other_than: Vec<OsString>,

    #[command(flatten)]
    input: InputFlags,

    /// How to write the problem
    #[arg(long, ignore_case = true, default_value = "dlx", help_heading = "Output")]
    format: MatrixFormat,

    #[command(flatten)]
    output: OutputFlags,

    #[command(flatten)]
    _machine: MachineFlags,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum MatrixFormat {
    /// Exact cover, in Knuth's text format
    Dlx,
    /// Clauses for a SAT solver
    Dimacs,
}

pub fn run(flags: &Flags) -> Result<Status> {
    ensure!(
        flags.other_than.is_empty() || flags.format == MatrixFormat::Dimacs,
        "--other-than needs --format dimacs"
    );
    let mut puzzles: Vec<BoardPuzzle> = Vec::new();
    let (arguments, regions) = (Argument::list(&flags.input)?, flags.input.board.arguments());
    let solutions: Vec<_> =
        flags.other_than.iter().map(|name| Argument::new(name, "--other-than")).collect();
    flags.output.ending().format_among(&[])?;
    let output = flags.output.open(arguments.iter().chain(&solutions).chain(&regions))?;
    for argument in &arguments {
        read_valid(flags.input.input(argument), |records| {
            puzzles.extend(records.puzzles().take(2).map(BoardPuzzle::from));
            ensure!(puzzles.len() <= 1, "matrix takes one puzzle; pick one with `convert --nth K`");
            Ok(())
        })?;
    }
    let text = match (puzzles.first(), flags.format) {
        (None, MatrixFormat::Dlx) => String::new(),
        (Some(puzzle), MatrixFormat::Dlx) => puzzle.view().matrix(),
        (puzzle, MatrixFormat::Dimacs) => {
            puzzle.context("no puzzle found")?.view().dimacs(&excluded(flags, &solutions)?)?
        }
    };
    output.write_whole(text.as_bytes())?;
    Ok(Status::Good)
}

fn excluded(flags: &Flags, arguments: &[Argument]) -> Result<Vec<BoardPuzzle>> {
    let mut grids = Vec::new();
    for argument in arguments {
        let before = grids.len();
        read_valid(argument.input().rules(flags.input.board.rules()), |records| {
            grids.extend(records.puzzles().map(BoardPuzzle::from));
            Ok(())
        })?;
        ensure!(grids.len() > before, "{}: no grid found", argument.name);
    }
    Ok(grids)
}
