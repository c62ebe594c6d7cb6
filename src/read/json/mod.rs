//! JSON and JSON lines. [`cut()`] finds the values without parsing them, and a [`JsonReader`] reads each.

mod chat;
mod cut;
mod level;
mod members;
mod shapes;
mod usual;
mod walk;

pub use cut::{LARGEST_COLUMNS, OpenContainer, cut};
pub use level::{JsonLevel, carried, entries, is_container, level, text, with_missing_values};
pub use shapes::{is_grid, is_like_a_grid, read_puzzle};
pub use walk::JsonReader;
