//! JSON and JSON lines. [`cut()`] finds the values without parsing them; [`parse`] reads one.

mod cut;
mod on_board;
mod value;

pub(super) use cut::cut;
pub(super) use on_board::parse_on_board;
pub(super) use value::parse;
