//! Puzzles, steps and rows of values as bytes, in every format. It knows nothing of inputs or tasks.

pub mod booklet;
pub mod drawing;
pub mod file;
pub mod grid;
mod steps;
mod table;
mod value;
pub mod walkthrough;
pub mod web;

pub use steps::{Prose, steps_as_json};
pub use table::OutputTable;
pub use value::{Value, csv_row, json_object, number};

/// The forms of output. docs/commands.md describes them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// One line for each answer, or a paragraph for steps.
    Line,
    /// Framed grids, for people.
    Grid,
    /// A table with a header, which carries the other columns of the input along.
    Csv,
    /// The same as one JSON object on each line.
    Jsonl,
    /// The candidates of each cell, in rows.
    Marks,
    /// A web page that goes through the steps.
    Html,
}
