//! Exact cover: choose options so that each item lies in exactly one of them.
//!
//! [`Links`] is the matrix as dancing links, [`Search`] is Algorithm X over it, and
//! [`is_exact_cover`] checks a result without either. The words are Knuth's: a column of the
//! matrix is an item, and a row is an option.

mod links;
mod search;
mod table;
mod verify;

#[cfg(test)]
mod tests;

pub use links::{Item, Links};
pub use search::{Progress, Search, Work};
pub use verify::is_exact_cover;
