//! Writers. Each appends to a buffer, and the readers can read what it wrote.

mod columns;
mod csv;
mod figures;
mod grid;
mod jsonl;
mod steps;
pub mod walkthrough;

pub use columns::{Columns, Value};
pub use csv::{csv_row, is_formula};
pub use figures::{abbreviated, duration, estimate_bounds, grouped};
pub use grid::{board_grid, candidate_grid, grid, grids_compared, printable, title, title_of};
pub use jsonl::json_object;
pub use steps::{Prose, steps_as_json};

use crate::sudoku::{Digits, Grid, Puzzle, each_digit};

/// The 81 cells or 729 pencil marks of `puzzle`, and a line end.
#[inline]
pub fn puzzle_line(out: &mut Vec<u8>, puzzle: &Puzzle) {
    puzzle.write_line(out);
    out.push(b'\n');
}

/// The 729 pencil marks of `puzzle`, even if 81 cells would do.
pub fn marks(puzzle: &Puzzle) -> String {
    let mut out = Vec::new();
    puzzle.write_marks(&mut out);
    out.into_iter().map(char::from).collect()
}

/// The candidates of `puzzle` in nine rows, with commas between the cells.
pub fn mark_rows(out: &mut Vec<u8>, puzzle: &Puzzle) {
    for row in puzzle.candidates.as_chunks::<9>().0 {
        out.extend(row.map(cell_marks).join(",").bytes().chain(*b"\n"));
    }
}

fn cell_marks(digits: Digits) -> String {
    match digits {
        0 => "∅".into(),
        _ => each_digit(digits).map(|digit| char::from(b'0' + digit)).collect(),
    }
}

/// The 81 digits of `grid`, and a line end.
#[inline]
pub fn grid_line(out: &mut Vec<u8>, grid: &Grid) {
    out.extend_from_slice(&grid.line());
    out.push(b'\n');
}

/// `number` in decimal.
#[inline]
pub fn number(out: &mut Vec<u8>, number: u64) {
    out.extend_from_slice(itoa::Buffer::new().format(number).as_bytes());
}
