//! The strategy layer: it explains and rates, and never takes part in solving.
//!
//! A technique reads a [`Position`] and returns a [`Deduction`]. The [`Strategist`] always takes the
//! easiest. [`wording`] says a deduction in words, and [`figure`] tells what to mark in a picture.

mod chains;
mod constraint;
mod deduction;
mod difficulty;
mod explanation;
mod figure;
mod mistake;
mod path;
mod position;
mod rating;
mod technique;
mod techniques;
#[cfg(test)]
mod tests;
mod wording;

pub use difficulty::Difficulty;
pub use explanation::{Explanation, Step};
pub(crate) use figure::Figure;
pub use figure::Link;
pub use mistake::Mistake;
pub use path::{Reduction, Solvable, Strategist};
pub use rating::{Level, Rating, Ratings};
pub use technique::{Technique, Techniques};
pub(crate) use wording::ProofLine;

use constraint::{Constraint, Requirement};
use deduction::{Deduction, Pattern, Subset, UniquenessType};
use position::Position;
