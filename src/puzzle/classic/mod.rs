//! The packed form of a 9 x 9 puzzle without further rules: its cells, houses and digits as small sets,
//! its 729 x 324 matrix, and its canonical form.

mod candidate;
mod canonical;
mod cell;
mod cells;
mod classes;
mod digits;
pub mod encoding;
mod grid;
mod house;
mod puzzle;

pub use candidate::Candidate;
pub use canonical::to_smallest_solution;
pub use cell::{CELLS, Cell};
pub use cells::Cells;
pub use classes::{Class, Classes};
pub use digits::{ALL_DIGITS, Digits, bits, digit_bit, each_digit, is_single, lowest_digit, size};
pub use grid::Grid;
pub use house::{House, HouseKind, Places};
pub use puzzle::{DigitError, Puzzle};
