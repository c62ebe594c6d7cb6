//! Cutting an input into blocks of whole records.

mod block;
mod shard;
mod sharding;

use std::io::{self, Cursor, ErrorKind, Read};
use std::sync::Arc;
use std::time::{Duration, Instant};

pub use block::{Block, Stretch, StretchKind, records_of};
use block::{Nesting, cut};
pub use shard::{LinesBefore, Shard};

use super::bytes::{Bytes, Delivery, Storage, decode};
use super::json::LARGEST_COLUMNS;
use super::pending::{MOST_PENDING, Pending};
use super::schema::{Arrival, ReadOptions, Schema, Syntax, decide};
use super::text::{TextCutter, mentions_a_solution};
use super::{InputError, InputInfo};
use crate::message::Setting;

/// The start of an input, by which its schema is told and within which an answer key is paired.
const HEAD: usize = 256 << 10;
/// How long the head of a pipe may take to come, before what is there is answered.
const TIME_FOR_HEAD: Duration = Duration::from_millis(20);

/// One input, being read.
pub struct Source<'a> {
    input: Bytes<'a>,
    delivery: Delivery,
    storage: Storage,
    schema: Arc<Schema>,
    /// The start of the next block, and after it what has been read ahead.
    rest: Vec<u8>,
    ahead: Cursor<Vec<u8>>,
    /// Whether `rest` may hold whole records already.
    is_uncut: bool,
    line: u64,
    /// How `input` has ended, once it has. An error waits until the records before it are handed on.
    end: Option<io::Result<()>>,
    nesting: Nesting,
    pub(crate) text: TextCutter,
    /// All that has been read, while a schema that was told at a pause is yet to be confirmed.
    unconfirmed: Option<Vec<u8>>,
}

impl<'a> Source<'a> {
    /// Reads as much of `input` as it takes to tell its schema.
    pub(super) fn open(
        input: Bytes<'a>,
        options: &Arc<ReadOptions>,
        delivery: Delivery,
    ) -> Result<Self, InputError> {
        let (mut input, storage) = decode(input, options.encoding)?;
        // A decoder may have text in hand while its input has paused.
        let delivery = match (storage, &delivery) {
            (Storage::Compressed, _) | (Storage::Encoded(_), Delivery::Reader(_)) => {
                Delivery::Stored
            }
            _ => delivery,
        };
        let (mut head, mut length, mut end, start) = (Vec::new(), 0, None, Instant::now());
        let (schema, arrival) = loop {
            match read_more(&mut input, &mut head, length, HEAD / 16, MOST_PENDING) {
                Ok(0) => end = Some(Ok(())),
                Ok(read) => length += read,
                Err(error) => end = Some(Err(error)),
            }
            let pending = Pending::new(&head[..length], 1, matches!(end, Some(Ok(()))));
            let is_whole = end.is_some() || length >= HEAD;
            let arrivals: &[_] = match is_whole {
                true => &[Arrival::Whole],
                false
                    if delivery.has_paused(TIME_FOR_HEAD.saturating_sub(start.elapsed()))
                        || start.elapsed() > TIME_FOR_HEAD
                            && !matches!(delivery, Delivery::Stored) =>
                {
                    &[Arrival::Partial, Arrival::Paused]
                }
                false => &[],
            };
            let mut arrivals = arrivals
                .iter()
                .filter(|&&it| it != Arrival::Paused || delivery.stays_silent(Delivery::PAUSE));
            let decided =
                arrivals.find_map(|&it| Some((decide(pending, it, options).transpose()?, it)));
            match (decided, end.take_if(|it| it.is_err())) {
                (Some((Ok(schema), arrival)), failure) => {
                    end = end.or(failure);
                    break (schema, arrival);
                }
                (_, Some(Err(error))) => return Err(error.into()),
                (Some((Err(error), _)), _) => return Err(error),
                _ if pending.is_full() || pending.is_last => return Err(pending.too_long(0)),
                _ => {}
            }
        };
        head.truncate(length);
        let may_have_key =
            arrival != Arrival::Whole || mentions_a_solution(&head[..length.min(HEAD)]);
        let key_end = if may_have_key && matches!(schema.syntax, Syntax::Text(_)) {
            HEAD.saturating_sub(schema.start)
        } else {
            0
        };
        let (line, unconfirmed) = (
            Pending::new(&head, 1, false).line_at(schema.start),
            (arrival == Arrival::Paused).then(|| head.clone()),
        );
        let mut ahead = Cursor::new(head);
        ahead.set_position(schema.start as u64);
        let (text, nesting) = (TextCutter { key_end, ..TextCutter::default() }, Nesting::default());
        Ok(Self {
            input,
            delivery,
            storage,
            schema: Arc::new(schema),
            rest: Vec::new(),
            ahead,
            is_uncut: false,
            line,
            end,
            nesting,
            text,
            unconfirmed,
        })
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

    fn has_read_ahead(&self) -> bool {
        self.ahead.position() < self.ahead.get_ref().len() as u64
    }

    fn fill(&mut self, size: usize, block: &mut Block) -> Result<bool, InputError> {
        let limit =
            if matches!(self.schema.syntax, Syntax::Json) { LARGEST_COLUMNS } else { MOST_PENDING };
        // An answer key must be in one block with its puzzles.
        let size = if self.has_read_ahead() && self.text.key_end > 0 { HEAD } else { size };
        let mut length = self.rest.len();
        grow(&mut block.buffer, length);
        block.buffer[..length].copy_from_slice(&self.rest);
        loop {
            if !std::mem::take(&mut self.is_uncut) {
                length += self.read(&mut block.buffer, length, size, limit)?;
            }
            let end = self.end.as_ref().filter(|_| !self.has_read_ahead());
            let (is_last, has_failed) = (matches!(end, Some(Ok(()))), matches!(end, Some(Err(_))));
            let pending =
                Pending { limit, ..Pending::new(&block.buffer[..length], self.line, is_last) };
            block.parts.clear();
            (block.earlier, block.key_end) = (Arc::clone(&self.text.earlier), self.text.key_end);
            let cut = match &self.schema.syntax {
                Syntax::Text(layout) if !is_last => {
                    // After a failure nothing more will come, so no record waits.
                    let pending = Pending { limit: if has_failed { 0 } else { limit }, ..pending };
                    let delivery =
                        if self.has_read_ahead() { &Delivery::Stored } else { &self.delivery };
                    self.text.cut(&self.schema, layout, pending, delivery)
                }
                _ => cut(&self.schema, pending, &mut self.nesting, &mut block.parts)?,
            };
            if cut > 0 {
                (block.length, block.first_line, block.schema) =
                    (cut, self.line, Some(Arc::clone(&self.schema)));
                self.line = pending.line_at(cut);
                self.rest.clear();
                match &pending.bytes[cut..] {
                    rest if rest.len() > MOST_PENDING && !self.has_read_ahead() => {
                        self.ahead = Cursor::new(rest.into())
                    }
                    rest => self.rest.extend_from_slice(rest),
                }
                // An error may be waiting in the rest.
                self.is_uncut = !block.parts.is_empty();
                return Ok(true);
            } else if is_last {
                return Ok(false);
            } else if has_failed
                && let Some(Err(error)) = self.end.replace(Err(ErrorKind::UnexpectedEof.into()))
            {
                return Err(error.into());
            } else if pending.is_full() {
                return Err(pending.too_long(0));
            }
        }
    }

    /// Reads once, after the first `length` bytes of `buffer`, and returns how many more there are.
    fn read(
        &mut self,
        buffer: &mut Vec<u8>,
        length: usize,
        size: usize,
        limit: usize,
    ) -> Result<usize, InputError> {
        if self.has_read_ahead() {
            return Ok(read_more(&mut self.ahead, buffer, length, size, limit)?);
        } else if self.end.is_some() {
            return Ok(0);
        }
        let read =
            read_more(&mut self.input, buffer, length, size, limit).unwrap_or_else(|error| {
                self.end = Some(Err(error));
                0
            });
        if read == 0 {
            self.end.get_or_insert(Ok(()));
        }
        if let Some(head) = &mut self.unconfirmed {
            head.extend_from_slice(&buffer[length..length + read]);
        }
        if let Some(head) = self.unconfirmed.take_if(|head| head.len() >= HEAD || read == 0) {
            let whole =
                decide(Pending::new(&head, 1, read == 0), Arrival::Whole, &self.schema.options)?;
            if let Some(whole) = whole.filter(|whole| !whole.reads_like(&self.schema)) {
                let is_same_board = whole.notation.board() == self.schema.notation.board();
                let (what, setting) = if is_same_board {
                    ("column", Setting::Column)
                } else {
                    ("board", Setting::Boxes)
                };
                let cause = format!(
                    "the first records were answered at a pause, and later ones speak for another {what}"
                );
                return Err(InputError::new(None, cause).settled_by(setting));
            }
        }
        Ok(read)
    }
}

/// Reads `input` once, after the first `length` bytes of `buffer`, and returns how many more there are.
fn read_more(
    input: &mut dyn Read,
    buffer: &mut Vec<u8>,
    length: usize,
    size: usize,
    limit: usize,
) -> io::Result<usize> {
    // Doubling keeps the scans of a long record linear. Stopping at the limit makes it exact.
    let end = (length + size.max(length)).min(limit).max(length + 2);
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
