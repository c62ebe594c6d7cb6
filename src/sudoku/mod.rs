//! The 9 x 9 board: cells, puzzles, full grids, their symmetries and the exact-cover encoding.

mod cell;
mod clash;
pub(crate) mod encoding;
mod grid;
mod puzzle;
mod symmetry;

pub use cell::Cell;
pub(crate) use cell::{CELLS, HOUSES};
pub use clash::Clash;
pub use grid::Grid;
pub(crate) use puzzle::{ALL_DIGITS, Digits, digit_bit, is_single, lowest_digit};
pub use puzzle::{DigitError, Puzzle};
pub use symmetry::Symmetry;
