//! The 9 x 9 board: cells, puzzles, full grids, their equivalents and the exact-cover encoding. Other
//! sizes and rules are in [`board`].

mod board;
mod candidate;
mod canonical;
mod cell;
mod cells;
mod clash;
mod classes;
mod classic;
mod digits;
pub(crate) mod encoding;
mod grid;
mod house;
mod isomorphism;
mod view;

pub use board::{Board, BoardError, BoardPuzzle, Rule, Rules};
pub(crate) use board::{Encoded, each_bit};
pub use candidate::Candidate;
pub(crate) use canonical::to_smallest_solution;
pub(crate) use cell::CELLS;
pub use cell::Cell;
pub(crate) use cells::Cells;
pub use clash::Clash;
pub use classes::{Class, Classes};
pub use classic::{DigitError, Puzzle};
pub(crate) use digits::{
    ALL_DIGITS, Digits, bits, digit_bit, each_digit, is_single, lowest_digit, size,
};
pub use grid::Grid;
pub(crate) use house::{HOUSES, House, HouseKind, Places};
pub use isomorphism::Isomorphism;
pub use view::PuzzleView;
pub(crate) use view::{AnyPuzzle, PuzzleSlice};
