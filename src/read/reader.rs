//! Reading an input on the calling thread.

use std::collections::VecDeque;
use std::fmt;
use std::io::Read;
use std::sync::Arc;

use super::{Block, Cause, Extras, Input, ReadCounts, Record, Records, Source};
use crate::input_error::InputError;
use crate::message::Message;
use crate::puzzle::{Board, Puzzle};

const BLOCK_SIZE: usize = 64 << 10;

/// The iterator of [`Input::open`]: the records of an input, some hundreds at a time.
///
/// A malformed record is among them in its place. An error here ends the input.
pub struct RecordReader<'a> {
    source: Source<'a>,
    extras: Extras,
    counts: ReadCounts,
    messages: Vec<Message>,
    has_ended: bool,
}

impl<'a> Input<'a> {
    /// Reads as much as it takes to tell the form and the board.
    ///
    /// # Errors
    ///
    /// If that fails, or either is in doubt.
    pub fn open(self) -> Result<RecordReader<'a>, InputError> {
        let extras = Extras { fields: self.keeps_fields, solutions: true };
        let (source, _) = self.source(0, &Arc::default())?;
        let counts = ReadCounts { skipped: source.info().skipped, ..ReadCounts::default() };
        let messages = source.info().assumption().into_iter().collect();
        Ok(RecordReader { source, extras, counts, messages, has_ended: false })
    }
}

impl RecordReader<'_> {
    /// The board of all the puzzles.
    pub fn board(&self) -> &Board {
        self.source.info().board.as_ref().unwrap_or(Board::classic())
    }

    /// The lines of prose passed over so far. Blank lines, comments and frames do not count.
    pub fn skipped_lines(&self) -> u64 {
        self.counts.skipped
    }

    /// The notes and warnings so far on the input as a whole.
    pub fn messages(&self) -> &[Message] {
        &self.messages
    }

    fn read(&mut self) -> Result<Option<Records>, InputError> {
        let (mut block, mut records) = (Block::default(), Records::default());
        while self.source.next_block(BLOCK_SIZE, &mut block)? {
            block.parse_into(self.extras, &mut records);
            self.messages.extend(self.source.info().remarks(self.counts, records.counts()));
            self.counts += records.counts();
            if !records.is_empty() {
                return Ok(Some(records));
            }
        }
        self.messages.extend(self.source.info().conclude(self.counts)?);
        Ok(None)
    }
}

impl Iterator for RecordReader<'_> {
    type Item = Result<Records, InputError>;

    fn next(&mut self) -> Option<Self::Item> {
        let next = if self.has_ended { None } else { self.read().transpose() };
        self.has_ended = !matches!(next, Some(Ok(_)));
        next
    }
}

impl fmt::Debug for RecordReader<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("RecordReader").field("board", self.board()).finish_non_exhaustive()
    }
}

/// The classic puzzles of an input, one by one, in any of the forms that [`Input`] reads.
///
/// A malformed record is an error in its place, and later ones still come.
///
/// ```
/// use sudoku_dlx::Reader;
///
/// let table = format!("id,quiz\n1,{}\n2,{}\n", "0".repeat(81), "0".repeat(80));
/// let records: Vec<_> = Reader::new(std::io::Cursor::new(table))?.collect();
/// assert!(records[0].is_ok());
/// assert_eq!(records[1].as_ref().unwrap_err().to_string(), "line 3: 80 cells, expected 81");
/// # Ok::<(), sudoku_dlx::InputError>(())
/// ```
pub struct Reader {
    records: RecordReader<'static>,
    ready: VecDeque<Result<Puzzle, InputError>>,
}

impl Reader {
    /// Reads as much of `input` as it takes to tell its form.
    ///
    /// # Errors
    ///
    /// If that fails, or the form is in doubt.
    pub fn new(input: impl Read + Send + 'static) -> Result<Self, InputError> {
        Self::open(Input::reader(input))
    }

    /// The same for a table, JSON or XML that has its puzzles under this name.
    ///
    /// # Errors
    ///
    /// As for [`new`](Self::new).
    pub fn with_column(
        input: impl Read + Send + 'static,
        column: &str,
    ) -> Result<Self, InputError> {
        Self::open(Input::reader(input).column(column))
    }

    fn open(input: Input<'static>) -> Result<Self, InputError> {
        let mut records = RecordReader { extras: Extras::default(), ..input.open()? };
        records.source.waits_for_solutions = false;
        Ok(Self { records, ready: VecDeque::new() })
    }
}

impl Iterator for Reader {
    type Item = Result<Puzzle, InputError>;

    fn next(&mut self) -> Option<Self::Item> {
        let classic =
            |it: Record| it.puzzle()?.classic().ok_or_else(|| it.error(&Cause::OtherBoard));
        if self.ready.is_empty() {
            match self.records.next()? {
                Ok(records) => self.ready.extend(records.iter().map(classic)),
                Err(error) => return Some(Err(error)),
            }
        }
        self.ready.pop_front()
    }
}

impl fmt::Debug for Reader {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").finish_non_exhaustive()
    }
}
