//! From bytes to records. docs/formats.md states the forms and the four laws that they keep.
//!
//! 1. [`bytes`] undoes compression and encodings.
//! 2. [`schema`] tells the form, the puzzle's column and the board from a sample.
//! 3. A [`Source`] cuts the input into [`Block`]s of whole records, on one thread.
//! 4. On any thread, [`text`], [`table`], [`json`] or [`xml`] finds the records of a block. The last three
//!    give each as a frame of named fields to [`roles`], which tells puzzle, solutions and rules apart.
//! 5. [`notation`](crate::notation) reads the cells, and [`Records`] holds the result.

mod bytes;
mod error;
mod info;
mod input;
mod json;
mod listing;
mod pending;
mod predictions;
mod reader;
mod records;
mod roles;
mod schema;
mod source;
mod table;
mod text;
mod xml;

pub use bytes::{Encoding, PARQUET_THREAD, decode};
pub use error::InputError;
pub use info::{Form, InputInfo, ReadCounts};
pub use input::Input;
pub use listing::{Listing, ListingForm};
pub use predictions::Prediction;
pub use reader::RecordReader;
pub use records::{Extent, Field, Late, Record, Records, Wanted};
pub use schema::looks_like_a_puzzle;
pub use source::{Block, Shard, Source};
pub use xml::FolderMerger;
