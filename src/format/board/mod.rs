//! Reading puzzles on boards other than the classic one.

mod cells;
mod detect;
mod text;

pub use cells::looks_like_a_board;
pub use detect::detect;
pub use text::{cut, parse, read_field};
