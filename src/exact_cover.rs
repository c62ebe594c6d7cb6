//! Any exact-cover problem, on the search that solves Sudoku.
//!
//! State a [`Problem`], or read one as a [`Listing`], and give it to [`Solver::covers`] or
//! [`Solver::count_covers`].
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
//!
//! # Pentominoes
//!
//! Each piece is used once, and each square of a 3 x 20 box is filled once.
//!
//! ```
//! use std::collections::BTreeSet;
//!
//! use sudoku_dlx::exact_cover::Problem;
//! use sudoku_dlx::{Engine, Solver};
//!
//! let pieces = [
//!     ".##/##/.#", "#####", "####/#", "##/.###", "###/##", "###/.#/.#",
//!     "#.#/###", "###/#/#", "#/##/.##", ".#/###/.#", "####/.#", "##/.#/.##",
//! ];
//! let mut problem = Problem::new();
//! let squares = [[(); 20]; 3].map(|row| row.map(|()| problem.primary()));
//! for picture in pieces {
//!     let rows = picture.split('/').enumerate();
//!     let mut shape: BTreeSet<_> =
//!         rows.flat_map(|(r, row)| row.match_indices('#').map(move |(c, _)| (r, c))).collect();
//!     let mut turns = BTreeSet::new();
//!     for turn in 0..8 {
//!         // Transposing and flipping in turn goes through all eight ways to lay it down.
//!         let last = shape.iter().map(|&(r, _)| r).max().unwrap();
//!         let turned = |&(r, c): &_| if turn % 2 == 0 { (c, r) } else { (last - r, c) };
//!         shape = shape.iter().map(turned).collect();
//!         turns.insert(shape.clone());
//!     }
//!     let piece = problem.primary();
//!     for (shape, corner) in turns.iter().flat_map(|shape| (0..60).map(move |at| (shape, at))) {
//!         let square = |&(r, c): &(usize, usize)| squares.get(corner / 20 + r)?.get(corner % 20 + c);
//!         if let Some(filled) = shape.iter().map(square).collect::<Option<Vec<_>>>() {
//!             problem.add_option(filled.into_iter().copied().chain([piece]))?;
//!         }
//!     }
//! }
//!
//! // Two solutions, each in four positions.
//! assert_eq!(Solver::new().engine(Engine::Simd).covers(&problem)?.count(), 8);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#[cfg(doc)]
use crate::Solver;
pub use crate::cover::{BigCount, Item, Problem, ProblemError, Unsupported};
#[cfg(feature = "files")]
pub use crate::read::{Listing, ListingForm};
pub use crate::solver::{Covers, Remembered};
