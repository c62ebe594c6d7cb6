//! JSON and JSON lines. [`cut()`] finds the values without parsing them; [`parse`] reads one.

mod cut;
mod value;

pub(super) use cut::cut;
pub(super) use value::{parse, parse_on_board};
