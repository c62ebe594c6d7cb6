//! Making, minimising, varying and aiming puzzles.
//!
//! A seed must give the same puzzles in every release. So all that is asked of a 9 x 9 engine is
//! whether there is no solution, one or several, and never which it finds first; and every constant
//! and every draw of a random number is part of the result.

mod boards;
mod climb;
mod clue_bounds;
mod clue_pattern;
mod filling;
mod full_grid;
mod generator;
mod lookalikes;
mod neighbours;
mod pruner;
mod recipe;
mod symmetry;
mod target;
#[cfg(test)]
mod tests;

pub use boards::{BoardGenerator, Failure, RepeatFilter};
pub use clue_pattern::{CluePattern, CluePatternError};
pub use generator::{GeneratedPuzzle, Generator};
pub use lookalikes::Lookalikes;
pub use neighbours::{Base, BaseVisitor, Neighbour, Neighbourhood};
pub use pruner::Pruner;
pub use recipe::{Method, Recipe};
pub use symmetry::Symmetry;
pub use target::{CheckedRecipe, Impossible};
