//! Reading puzzles, and setting them on pages. docs/formats.md states the rules.
//!
//! A [`Source`] decodes an input, tells its form and cuts it into [`Block`]s of whole records, on
//! one thread. Any thread can then parse a block into [`Records`]. Where the cuts fall never
//! changes the result.

mod board;
mod cells;
mod claim;
mod decode;
mod decompress;
mod error;
mod fields;
mod foreign;
mod grammar;
mod header;
mod info;
mod input;
mod json;
mod names;
mod pending;
mod plain;
mod reader;
mod records;
mod shard;
mod sniff;
mod source;
mod table;
mod text;
mod xml;

pub use board::looks_like_a_board;
pub use cells::{is_formula, looks_like_a_puzzle};
pub use decode::{Encoding, decode};
use error::Cause;
pub use error::ParseError;
pub use info::{Form, InputInfo, ReadCounts};
pub use input::Input;
pub use reader::{Reader, RecordReader};
pub use records::{Extras, Field, Record, Records};
pub use shard::Shard;
pub use source::{Block, Source};
