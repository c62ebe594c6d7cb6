//! Reading puzzles on boards other than the classic one.

mod cells;
mod detect;
mod line;
mod rows;
mod text;

pub use cells::{looks_like_a_board, miscount};
pub use detect::detect;
pub use rows::wrong_row_count;
pub use text::{cut, ends_with_grid, parse, read_field};
