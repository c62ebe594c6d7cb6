//! A fast Sudoku solver: dancing links and SIMD, on every core.
//!
//! Parse a [`Puzzle`] and give it to a [`Solver`], alone or in a batch.
//!
//! ```
//! use sudoku_dlx::{Count, Puzzle, Solver, Verdict};
//!
//! let puzzle: Puzzle =
//!     "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79".parse()?;
//! let solver = Solver::new();
//!
//! let grid = solver.solve(&puzzle).grid().expect("it has a solution");
//! assert!(grid.to_string().starts_with("534678912"));
//! assert_eq!(solver.check(&puzzle), Verdict::Unique);
//! assert_eq!(solver.count(&Puzzle::EMPTY, Some(1000)), Count::AtLeast(1000));
//! assert_eq!(solver.check_batch(&[puzzle, Puzzle::EMPTY]), [Verdict::Unique, Verdict::Multiple]);
//! # Ok::<(), sudoku_dlx::ParseError>(())
//! ```
//!
//! | To | Start at |
//! | --- | --- |
//! | Read a file in any form | [`Input`], [`Reader`] |
//! | Answer many puzzles on any board, from memory or from files | [`Task`], [`Solver::answer`], [`Solver::stream`], [`Solver::pipe`] |
//! | Explain, hint or rate | [`Solver::explain`], [`Solver::rate`] |
//! | Solve by hand in a browser | [`PlayServer`] |
//! | Make, minimise or compare puzzles | [`Solver::generate`], [`Solver::minimize`], [`Puzzle::canonical`], [`Classes`] |
//! | Hunt for new ones | [`Task::vary`], [`Recipe::pattern`], [`Task::nested`] |
//! | Score, augment or sort a data set | [`Task::score`], [`Task::shuffle_copies`], [`WriteOptions::replace`], [`Task::sort`] |
//! | Print them | [`Booklet`] |
//! | Use another size, shape or rule | [`Rules`] |
//! | Solve any exact-cover problem | [`exact_cover`] |
//!
//! No solution, several, and a lack of time are answers and not errors. Bad input is an error that
//! names its place, and nothing panics, prints or exits.
//!
//! The default feature `cli` builds the command. The library does not need it.

mod answer;
mod batch;
mod cover;
mod engine;
pub mod exact_cover;
mod generate;
mod input_error;
mod logic;
mod message;
mod names;
mod pipeline;
mod play;
mod puzzle;
mod random;
mod read;
mod solver;
mod task;
mod text;
mod write;

pub use answer::{Answer, Blanks, RecordStatus, Totals};
pub use batch::{Progress, Stop, Vectors, Work};
pub use cover::{Estimate, Probes};
pub use engine::{Count, CountMethod, Engine, IfUnique, Reduced, Solved, Verdict, WideCount};
pub use generate::{CluePattern, CluePatternError, Impossible, Method, Recipe, Symmetry};
pub use input_error::InputError;
pub use logic::{
    Difficulty, Explanation, Level, Link, Mistake, Rating, Ratings, Step, Technique, Techniques,
};
pub use message::{Message, Setting, Severity};
pub use names::NameError;
pub use play::PlayServer;
pub use puzzle::{
    Board, BoardError, BoardPuzzle, Candidate, Cell, Clash, Classes, DigitError, Grid, Puzzle,
    PuzzleView, Rule, Rules,
};
pub use read::{
    Encoding, Field, Form, Input, ParseError, Reader, Record, RecordReader, Records, Shard,
};
pub use solver::{BoardGenerated, BoardSolutions, Generated, Generation, Solutions, Solver};
pub use task::{Extra, SortKey, Task};
pub use write::booklet::{Booklet, Diagram, Paper, PerPage};
pub use write::{Format, WriteOptions, Writer};

/// What the command, the tests and the benchmarks need beyond the API. It may change at any time.
#[doc(hidden)]
pub mod internal {
    // `bench` and `trace` measure the engines themselves.
    pub use crate::batch::Budget;
    pub use crate::engine::{Goal, Outcome, Runner, Trace};
    pub use crate::puzzle::Isomorphism;
    pub use crate::random::Random;
    // The command reads its arguments and words its reports as the library does.
    pub use crate::names::split_range;
    pub use crate::read::{looks_like_a_board, looks_like_a_puzzle};
    pub use crate::text::{counted, grouped, printable};
    pub use crate::write::{Value, csv_row, json_object};
}

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct Manual;
