//! The one model of a puzzle: a [`Board`] of cells and houses, the candidates of each cell, and any
//! further rules.
//!
//! A [`BoardPuzzle`] owns those three, a [`PuzzleView`] borrows them, and a [`PuzzleList`] holds many.
//! The types of [`classic`] are the packed form of a 9 x 9 puzzle, which the kernels and the techniques
//! work on. [`PuzzleView::as_classic`] alone decides whether a puzzle may take that fast path.

mod board;
mod classic;
mod clauses;
pub mod further;
mod isomorphism;
mod list;
mod matrix;
mod owned;
mod reduce;
mod rules;
mod samurai;
#[cfg(test)]
pub mod tests;
mod view;

pub use board::{Board, BoardHouse, HouseShape, each_bit};
pub use classic::*;
pub use further::{FurtherRule, FurtherRules};
pub use isomorphism::Isomorphism;
pub use list::PuzzleList;
pub use matrix::Encoded;
pub use owned::BoardPuzzle;
pub use rules::{BoardError, Rule, Rules, usual_boxes};
pub use view::{Classic, PuzzleView};
