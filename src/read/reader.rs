//! Reading an input on the calling thread.

use std::fmt;
use std::sync::Arc;

use super::{Block, Input, Late, ReadCounts, Records, Source, Wanted};
use crate::message::{Message, Severity};
use crate::notation::Cause;
use crate::puzzle::{Board, BoardPuzzle};
use crate::read::InputError;

const BLOCK_SIZE: usize = 64 << 10;

/// The iterator of [`Input::open`]: the records of an input, some hundreds at a time.
///
/// A malformed record is among them in its place. An error here ends the input.
pub struct RecordReader<'a> {
    source: Source<'a>,
    wanted: Wanted,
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
        let wanted = Wanted { fields: self.keeps_fields, solutions: true, ..Wanted::default() };
        let (source, _) = self.source(0, &Arc::default())?;
        let counts = ReadCounts { skipped: source.info().skipped, ..ReadCounts::default() };
        let messages = source.info().assumption().into_iter().collect();
        Ok(RecordReader { source, wanted, counts, messages, has_ended: false })
    }

    /// The puzzle of an input that has just one, in any form and on any board.
    ///
    /// ```
    /// use sudoku_dlx::Input;
    ///
    /// let puzzle = Input::text(r#"{"quiz": "1..4.41.2..3.32.", "rules": "x"}"#).puzzle()?;
    /// assert_eq!(puzzle.board().rules_as_text().unwrap(), "box=2x2,x");
    /// assert!(Input::text("1..4.41.2..3.32.\n1..4.41.2..3.32.").puzzle().is_err());
    /// # Ok::<(), sudoku_dlx::InputError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the input cannot be read, if it has no record or several, or if its record has no puzzle.
    pub fn puzzle(self) -> Result<BoardPuzzle, InputError> {
        let (name, mut only) = (Arc::clone(&self.name), None);
        for records in self.without_fields().open()? {
            for record in records?.iter() {
                if only.replace(BoardPuzzle::from(record.puzzle()?)).is_some() {
                    let cause = "a second puzzle, where one is expected";
                    return Err(InputError::new(Some(record.line()), cause).of_input(&name));
                }
            }
        }
        only.ok_or_else(|| InputError::new(None, Cause::NoPuzzle).of_input(&name))
    }
}

impl RecordReader<'_> {
    /// The board of all the puzzles that state none of their own.
    pub fn board(&self) -> &Board {
        &self.source.info().board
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
            block.parse_into(self.wanted, &mut records);
            self.messages.extend(self.source.info().remarks(self.counts, records.counts()));
            self.counts += records.counts();
            for late in &records.late {
                let (info, Late::Solution(line, _) | Late::Rule(line, _)) =
                    (self.source.info(), late);
                match late {
                    Late::Solution(_, fault) => {
                        let severity =
                            if fault.is_some() { Severity::Error } else { Severity::Note };
                        self.messages.push(info.message(severity, Some(*line), late.to_string()));
                    }
                    Late::Rule(..) => {
                        return Err(InputError::new(Some(*line), late).of_input(&info.name));
                    }
                }
            }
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
