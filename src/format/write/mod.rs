//! Writers. Each appends to a buffer, and the readers can read what it wrote.

mod columns;
mod csv;
mod figures;
mod grid;
mod jsonl;

pub use columns::{Columns, Value};
pub use csv::{csv_row, is_formula};
pub use figures::{abbreviated, duration, grouped};
pub use grid::{grid, grids_compared, printable, title};
pub use jsonl::json_object;

use crate::sudoku::{Grid, Puzzle};

/// The 81 cells or 729 pencil marks of `puzzle`, and a line end.
#[inline]
pub fn puzzle_line(out: &mut Vec<u8>, puzzle: &Puzzle) {
    puzzle.write_line(out);
    out.push(b'\n');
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
