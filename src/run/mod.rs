//! A run: records from [`read`](crate::read), through the [`Solver`](crate::Solver), to
//! [`write`](crate::write). No other module knows both sides.
//!
//! A [`Task`] says what to ask. The [`pipeline`] brings blocks of records to threads, [`questions`] gives
//! each record its [`Answer`], and the [`collector`] keeps that as a value or has [`render`] make it text.

mod answer;
mod collector;
mod generation;
mod in_memory;
mod pipeline;
mod plan;
mod questions;
mod render;
mod task;

pub use answer::{Answer, Blanks, RecordStatus, Totals};
pub use generation::Generation;
pub use questions::{Extra, SortKey};
pub use render::{WriteOptions, Writer};
pub use task::Task;
