//! The 9 x 9 board: cells, puzzles, full grids, their symmetries and the exact-cover encoding.

mod candidate;
mod canonical;
mod cell;
mod cells;
mod clash;
mod classes;
mod digits;
pub(crate) mod encoding;
mod grid;
mod house;
mod puzzle;
mod isomorphism;

pub use candidate::Candidate;
pub(crate) use cell::CELLS;
pub use cell::Cell;
pub(crate) use cells::Cells;
pub use clash::Clash;
pub use classes::{Class, Classes};
pub(crate) use digits::{
    ALL_DIGITS, Digits, bits, digit_bit, each_digit, is_single, lowest_digit, size,
};
pub use grid::Grid;
pub(crate) use house::{HOUSES, House, Places, Shape};
pub use puzzle::{DigitError, Puzzle};
pub use isomorphism::Isomorphism;
