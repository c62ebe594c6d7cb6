//! One share of a file, and the lines before it.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::PathBuf;
use std::str::FromStr;
use std::sync::OnceLock;

use crate::names::NameError;
use crate::notation::plain::count_line_ends;
use crate::read::bytes::with_usual_line_ends;

/// One of several equal shares of a file. It parses from `K/N`.
///
/// Each record is in exactly one shard, and keeps the line number that it has in the whole file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shard {
    pub(crate) number: u64,
    pub(crate) total: u64,
}

impl Shard {
    /// The share with this `number`, if that is from 1 to `total`.
    pub fn new(number: u64, total: u64) -> Option<Self> {
        (1..=total).contains(&number).then_some(Self { number, total })
    }

    pub(crate) fn is_first(self) -> bool {
        self.number == 1
    }

    pub(crate) fn is_last(self) -> bool {
        self.number == self.total
    }
}

impl FromStr for Shard {
    type Err = NameError;

    fn from_str(text: &str) -> Result<Self, NameError> {
        let shard =
            text.split_once('/').and_then(|(k, n)| Self::new(k.parse().ok()?, n.parse().ok()?));
        shard.ok_or_else(|| NameError::new(text, "K/N with K from 1 to N"))
    }
}

/// The lines of a file before a shard. They are counted when a line number is first wanted.
pub struct LinesBefore {
    path: PathBuf,
    bytes: u64,
    counted: OnceLock<io::Result<u64>>,
}

impl LinesBefore {
    pub fn new(path: PathBuf, bytes: u64) -> Self {
        Self { path, bytes, counted: OnceLock::new() }
    }

    /// The number of lines, or 0 if there is an [`error`](Self::error).
    pub fn count(&self) -> u64 {
        let count = || {
            let text = with_usual_line_ends(Box::new(File::open(&self.path)?.take(self.bytes)));
            let (mut text, mut lines) = (BufReader::with_capacity(1 << 18, text), 0);
            while let bytes @ [_, ..] = text.fill_buf()? {
                let length = bytes.len();
                lines += count_line_ends(bytes);
                text.consume(length);
            }
            Ok(lines)
        };
        *self.counted.get_or_init(count).as_ref().unwrap_or(&0)
    }

    /// What went wrong in counting the lines, if anything did.
    pub fn error(&self) -> Option<&io::Error> {
        self.counted.get()?.as_ref().err()
    }
}
