//! Answers as text, in every format. The readers can read the puzzles that are written here.
//!
//! The [`Renderer`] turns one answer into text, on any thread. The [`Writer`] puts such texts in a
//! row, with what has to stand before, between and after them.

pub mod booklet;
pub mod columns;
mod grid;
mod options;
mod renderer;
mod steps;
mod table;
mod value;
mod walkthrough;
pub mod web;
mod writer;

pub use options::{Format, WriteOptions};
pub use renderer::{AnswerShape, Aside, Renderer, number};
pub use value::{Value, csv_row, json_object};
pub use writer::Writer;
