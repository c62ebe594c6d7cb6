//! Any exact-cover problem, on the search that solves Sudoku.
//!
//! State a [`Problem`], or read one as a [`Listing`], and give it to [`Solver::any_cover`], [`Solver::covers`],
//! [`Solver::count_covers`] or [`Solver::cheapest_covers`]. The folder `examples` has pentominoes, queens and a roster with costs.
//!
//! # Queens
//!
//! Each row and column needs a queen, and each diagonal may have one.
//!
//! ```
//! use sudoku_dlx::exact_cover::Problem;
//! use sudoku_dlx::{Count, Solver};
//!
//! let mut problem = Problem::new();
//! let [rows, columns] = [[(); 8]; 2].map(|lines| lines.map(|()| problem.primary()));
//! let [rising, falling] = [[(); 15]; 2].map(|lines| lines.map(|()| problem.secondary()));
//! for (r, c) in (0..64).map(|square| (square / 8, square % 8)) {
//!     problem.add_option([rows[r], columns[c], rising[r + c], falling[7 + r - c]])?;
//! }
//!
//! let solver = Solver::new();
//! assert_eq!(solver.count_covers(&problem, None)?, Count::Exact(92));
//! let squares = solver.covers(&problem)?.next().expect("there is a solution");
//! assert_eq!(squares.len(), 8);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#[cfg(doc)]
use crate::Solver;
pub use crate::cover::{BigCount, CostedCover, Item, Problem, ProblemError, Unsupported};
#[cfg(feature = "files")]
pub use crate::read::{Listing, ListingForm};
pub use crate::solver::{AnyCover, Cheapest, Covers, Remembered};
