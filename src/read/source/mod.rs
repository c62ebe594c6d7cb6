//! Cutting an input into blocks of whole records.

mod block;
mod board_finding;
mod sharding;
mod supply;
mod waiting;

use std::io::{self, ErrorKind, Read};
use std::sync::Arc;

pub use block::Block;
use block::{cut, records_of};
pub use supply::Supply;

use super::InputInfo;
use super::decode::{Bytes, Storage, decode};
use super::pending::{MOST_PENDING, Pending};
use super::sniff::{ReadOptions, Schema, Syntax, sniff};
use crate::input_error::InputError;

const FIRST_READ: usize = 2 << 10;

/// One input, being read.
pub struct Source<'a> {
    input: Bytes<'a>,
    schema: Arc<Schema>,
    /// The start of the next block.
    rest: Vec<u8>,
    /// Whether `rest` may hold whole records already.
    is_uncut: bool,
    line: u64,
    is_at_end: bool,
    /// The arrays and objects, or the elements, that are open at the start of `rest`.
    nesting: Vec<u8>,
    supply: Supply,
    /// Whether a puzzle is held back while its solution may follow.
    pub(super) waits_for_solutions: bool,
    /// Whether the last record was let go while its solution could still come.
    follows_puzzle: bool,
    storage: Storage,
    /// The bytes of text before the first block.
    start: u64,
}

impl<'a> Source<'a> {
    /// Reads as much of `input` as it takes to tell its form and its board.
    pub(super) fn open(
        input: Bytes<'a>,
        options: &ReadOptions,
        supply: Supply,
    ) -> Result<Self, InputError> {
        let (mut input, storage) = decode(input, options.encoding)?;
        // A decoder may have text in hand while its input has paused.
        let supply = match (storage, &supply) {
            (Storage::Compressed, _) | (Storage::Encoded(_), Supply::Reader(_)) => Supply::Stored,
            _ => supply,
        };
        let (mut head, mut length) = (Vec::new(), 0);
        loop {
            let read = read_more(&mut input, &mut head, length, FIRST_READ)?;
            length += read;
            let pending = Pending { bytes: &head[..length], first_line: 1, is_last: read == 0 };
            if let Some((schema, start)) = sniff(pending, options)? {
                let mut source = Self {
                    input,
                    schema: Arc::new(Schema {
                        is_paired: options.is_paired,
                        claims: options.claims.clone(),
                        ..schema
                    }),
                    rest: head[start..length].to_vec(),
                    is_uncut: true,
                    line: pending.line_at(start),
                    is_at_end: pending.is_last,
                    nesting: Vec::new(),
                    supply,
                    waits_for_solutions: true,
                    follows_puzzle: false,
                    storage,
                    start: start as u64,
                };
                return source.find_board(&options.rules).map(|()| source);
            } else if pending.is_full() {
                return Err(pending.too_long(0));
            }
        }
    }

    pub fn info(&self) -> &Arc<InputInfo> {
        &self.schema.info
    }

    pub(super) fn info_mut(&mut self) -> &mut InputInfo {
        Arc::make_mut(&mut Arc::make_mut(&mut self.schema).info)
    }

    /// Fills `block` with about `size` bytes, or with what has arrived. Returns false at the end.
    pub fn next_block(&mut self, size: usize, block: &mut Block) -> Result<bool, InputError> {
        self.fill(size, block).map_err(|mut error| {
            error.line = error.line.map(|line| self.info().line_in_file(line));
            error.of_input(&self.info().name)
        })
    }

    fn fill(&mut self, size: usize, block: &mut Block) -> Result<bool, InputError> {
        let mut length = self.rest.len();
        grow(&mut block.buffer, length);
        block.buffer[..length].copy_from_slice(&self.rest);
        loop {
            if !std::mem::take(&mut self.is_uncut) && !self.is_at_end {
                match read_more(&mut self.input, &mut block.buffer, length, size) {
                    Ok(read) => (length, self.is_at_end) = (length + read, read == 0),
                    // The error comes again, once a puzzle that was held back has been answered.
                    Err(error) if self.waits_for_solutions => {
                        (self.input, self.waits_for_solutions) =
                            (Box::new(Failed(Some(error))), false);
                    }
                    Err(error) => return Err(error.into()),
                }
            }
            let pending = Pending {
                bytes: &block.buffer[..length],
                first_line: self.line,
                is_last: self.is_at_end,
            };
            block.spans.clear();
            block.follows_puzzle = self.follows_puzzle;
            let cut = match self.schema.syntax {
                Syntax::Text if !pending.is_last => self.cut_text(pending.bytes),
                _ => cut(&self.schema, pending, &mut self.nesting, &mut block.spans)?,
            };
            if cut > 0 {
                (block.length, block.first_line) = (cut, self.line);
                block.schema.clone_from(&self.schema);
                self.line = pending.line_at(cut);
                self.rest.clear();
                self.rest.extend_from_slice(&pending.bytes[cut..]);
                // An error may be waiting in the rest.
                self.is_uncut = !block.spans.is_empty();
                return Ok(true);
            } else if self.is_at_end {
                return Ok(false);
            } else if pending.is_full() {
                return Err(pending.too_long(0));
            }
        }
    }
}

/// An input whose next read fails.
struct Failed(Option<io::Error>);

impl Read for Failed {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        Err(self.0.take().unwrap_or(ErrorKind::UnexpectedEof.into()))
    }
}

/// Reads once, after the first `length` bytes of `buffer`, and returns how many more there are.
fn read_more(
    input: &mut Bytes,
    buffer: &mut Vec<u8>,
    length: usize,
    size: usize,
) -> io::Result<usize> {
    // Doubling keeps the scans of a long record linear. Stopping at the limit makes it exact.
    let end = (length + size.max(length)).min(MOST_PENDING).max(length + 2);
    grow(buffer, end);
    loop {
        match input.read(&mut buffer[length..end]) {
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            result => return result,
        }
    }
}

fn grow(buffer: &mut Vec<u8>, length: usize) {
    if buffer.len() < length {
        buffer.resize(length, 0);
    }
}
