//! Choosing what of an answer and its record is written, in each format.
//!
//! The [`Renderer`] turns one answer into text, on any thread. The [`Writer`] puts such texts in a
//! row, with what has to stand before, between and after them.

pub mod columns;
mod options;
mod renderer;
mod walkthrough;
mod writer;

pub use options::WriteOptions;
pub use renderer::{AnswerShape, Aside, Renderer};
pub use writer::Writer;
