//! Exact cover: choose options so that each item lies in exactly one of them.
//!
//! [`Search`] is Algorithm X. It runs on any [`Layout`] of the matrix: [`Quads`] for problems
//! of the shape of a Sudoku, [`links`] for any [`Problem`], and [`bits`] for those that fit a
//! table. [`ParallelSearch`] spreads one search over threads. [`AnySolution`] adds restarts for when one solution is enough, and
//! [`CheapestSearch`] is a search of its own for costs. The words are Knuth's: a column of the matrix is
//! an item, and a row is an option.

mod any_solution;
mod bits;
mod cheapest;
mod estimate;
mod layout;
mod links;
mod memo;
mod parallel;
mod problem;
mod problem_search;
mod quads;
mod search;
mod trial;
mod verify;

#[cfg(test)]
mod tests;

pub use any_solution::AnySolution;
pub use bits::Unsupported;
pub use cheapest::{CheapestSearch, CostedCover};
pub use estimate::{Estimate, Estimated, Probes};
pub use layout::{ItemKey, Layout};
pub use memo::{BigCount, Memo};
pub use parallel::ParallelSearch;
pub use problem::{Item, Problem, ProblemError};
pub use problem_search::ProblemSearch;
pub use quads::{OptionSets, Prefer, Quads, QuadsChoice, QuadsOption};
pub use search::{Search, SearchEvent};
pub use verify::is_exact_cover;

pub use crate::batch::Work;
