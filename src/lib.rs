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
//! | Read a file in any form | [`Input`] |
//! | Answer many puzzles on any board, from memory or from files | [`Task`], [`Solver::answer`], [`Solver::stream`], [`Solver::pipe`] |
//! | Explain, hint or rate | [`Solver::explain`], [`Solver::rate`] |
//! | Solve by hand in a browser | [`PlayServer`] |
//! | Make, minimise or compare puzzles | [`Solver::generate`], [`Solver::minimize`], [`Puzzle::canonical`], [`Classes`] |
//! | Hunt for new ones | [`Task::vary`], [`Recipe::pattern`], [`Task::nested`] |
//! | Score, augment or sort a data set | [`Task::score`], [`Task::shuffle_copies`], [`WriteOptions::replace`], [`Task::sort`] |
//! | Print them | [`Booklet`] |
//! | Use another size, shape or rule | [`Rules`], [`Solver::search`] |
//! | Solve any exact-cover problem | [`exact_cover`] |
//!
//! No solution, several, and a lack of time are answers and not errors. Bad input is an error that
//! names its place, and nothing panics, prints or exits.
//!
//! | Feature | Adds |
//! | --- | --- |
//! | none | The [`Solver`], and parsing one puzzle from a string. It compiles for WebAssembly. |
//! | `files` | Inputs, tasks, answers, output formats and booklets |
//! | `play` | The board in the browser |
//! | `cli` (default) | The command, with all of the above |

// Some of what the lower layers offer is called only by `files` or `play`.
#![cfg_attr(not(feature = "play"), allow(dead_code, unused_imports))]

mod batch;
mod cover;
mod engine;
pub mod exact_cover;
mod generate;
mod logic;
mod message;
mod names;
mod notation;
#[cfg(feature = "play")]
mod play;
mod puzzle;
mod random;
#[cfg(feature = "files")]
mod read;
#[cfg(feature = "files")]
mod run;
mod solver;
mod text;
#[cfg(feature = "files")]
mod write;

pub use batch::{Progress, Stop, Vectors, Work, WorkLimit};
pub use cover::{Estimate, Estimated, Probes};
pub use engine::{
    Count, CountMethod, Engine, Found, IfUnique, Reduced, Solved, Verdict, WideCount,
};
pub use generate::{CluePattern, CluePatternError, Impossible, Method, Recipe, Symmetry};
pub use logic::{
    Difficulty, Explanation, Level, Link, Mistake, Rating, Ratings, Step, Technique, Techniques,
};
pub use names::NameError;
pub use notation::ParseError;
#[cfg(feature = "play")]
pub use play::PlayServer;
pub use puzzle::{
    Board, BoardError, BoardPuzzle, Candidate, Cell, Classes, DigitError, Grid, Puzzle, PuzzleView,
    Rule, Rules,
};
pub use solver::{Generated, Solutions, Solver};
#[cfg(feature = "files")]
pub use {
    message::{Message, Setting, Severity},
    read::{Encoding, Field, Form, Input, InputError, Record, RecordReader, Records, Shard},
    run::{
        Answer, Blanks, Extra, Generation, RecordStatus, SortKey, Task, Totals, WriteOptions,
        Writer,
    },
    write::Format,
    write::booklet::{Booklet, Diagram, Paper, PerPage},
    write::file::OutputFile,
};

/// What the command, the tests and the benchmarks need beyond the API. It may change at any time.
#[doc(hidden)]
pub mod internal {
    /// For `bench` and `trace`, which measure the engines themselves.
    pub mod engines {
        pub use crate::batch::{Budget, Clock};
        pub use crate::engine::{Goal, Outcome, Runner, Trace};
        pub use crate::generate::Lookalikes;
        pub use crate::puzzle::{Isomorphism, PuzzleList};
        pub use crate::random::Random;
    }

    /// For any command, to read its arguments and word its reports as the library does.
    #[cfg(feature = "files")]
    pub mod wording {
        pub use crate::names::split_range;
        pub use crate::notation::setters::has_setter_form;
        pub use crate::read::{PARQUET_THREAD, looks_like_a_puzzle};
        pub use crate::text::{counted, grouped, printable};
        pub use crate::write::file::{descriptor, kind_of};
        pub use crate::write::{Value, csv_row, json_object};
    }
}

#[cfg(all(doctest, feature = "files"))]
#[doc = include_str!("../README.md")]
struct Readme;

#[cfg(all(doctest, feature = "files"))]
#[doc = include_str!("../docs/library.md")]
struct Manual;
