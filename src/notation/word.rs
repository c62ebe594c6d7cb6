//! A puzzle as one word: a character for each cell, or for each candidate.

use std::ops::Range;

use super::cell::blank_kind;
use super::plain::Plain;
use super::setters::has_setter_form;
use super::{Cause, Notation, Token, read_usual};
use crate::puzzle::{BoardPuzzle, Puzzle};

impl Notation {
    /// Reads the word in `range` of `plain`.
    pub(super) fn read_word(
        &self,
        plain: &Plain,
        range: Range<usize>,
    ) -> Result<BoardPuzzle, Cause> {
        let (word, mut puzzle) = (&plain.bytes[range.clone()], Puzzle::EMPTY);
        if self.board.is_classic() && read_usual(word, &mut puzzle) {
            return Ok(puzzle.into());
        } else if let Some(unpacked) = self.unpack(word) {
            return unpacked;
        } else if is_scientific(word, self.cells) {
            return Err(Cause::Scientific(plain.text(range).into()));
        }
        let (blank, marks) = (self.usual_blank(word), self.cells * self.size);
        if let Some(index) = word.iter().position(|&byte| self.is_stray(byte, blank)) {
            return Err(stray(plain, range.start + index));
        }
        let (found, expected) = (word.len(), self.cells);
        if found == expected {
            self.puzzle(&word.iter().map(|&cell| self.token(cell)).collect::<Vec<_>>())
        } else if found == marks {
            let cell = |(cell, marks)| {
                self.placed_marks(marks)
                    .ok_or_else(|| Cause::MisplacedMark(self.board.cell_name(cell)))
            };
            let candidates: Result<_, _> = word.chunks(self.size).enumerate().map(cell).collect();
            Ok(self.board.with_candidates(candidates?))
        } else if found.abs_diff(marks) < expected {
            Err(Cause::MarkCount { found, expected: marks })
        } else if (self.damaged_length()..expected).contains(&found)
            && word[0] != b'0'
            && word.iter().all(u8::is_ascii_digit)
        {
            Err(Cause::DigitCount { found, expected })
        } else {
            Err(Cause::CellCount { found, expected })
        }
    }

    /// Whether `byte` is neither a symbol nor a blank of this `kind`.
    pub(super) fn is_stray(&self, byte: u8, kind: Option<u8>) -> bool {
        !(self.is_symbol(byte) || self.is_blank(byte) && Some(blank_kind(byte)) == kind)
    }

    /// The candidates of one cell, if each of its `marks` is a blank or stands in its digit's place.
    fn placed_marks(&self, marks: &[u8]) -> Option<u32> {
        let bit = |(place, &mark): (usize, &u8)| match self.token(mark) {
            Token::Symbols(bit) => (bit == 1 << place).then_some(bit),
            _ => Some(0),
        };
        marks.iter().enumerate().map(bit).sum()
    }

    /// A word this long that fails to read is a damaged puzzle, and not a long id.
    pub fn damaged_length(&self) -> usize {
        if self.cells < 64 { self.cells - self.cells / 8 } else { self.cells * 5 / 8 }
    }

    /// Whether all of a field's `text` may have been a puzzle before it was damaged.
    pub fn is_damaged_puzzle(&self, text: &[u8]) -> bool {
        let text = text.trim_ascii();
        let is_long = text.len() > (self.cells / 2).max(self.damaged_length().min(40));
        is_scientific(text, self.cells)
            || is_long && self.is_puzzle_like(text)
            || has_setter_form(text)
    }

    /// Whether `word` is a puzzle, or may have been one before it was damaged.
    #[inline]
    pub fn looks_like_a_puzzle(&self, word: &[u8]) -> bool {
        word.len() >= 5 && (self.is_puzzle_like(word) || has_setter_form(word))
    }

    #[inline]
    pub(super) fn is_puzzle_like(&self, word: &[u8]) -> bool {
        // Longer than any row, and than most ids.
        let long = (self.cells * 5 / 8).min(16).max(self.size * 3 / 2);
        if word.len() < long {
            let is_stump = word.len() >= self.size + 3
                && word.iter().all(|&byte| self.is_cell(byte))
                && word.iter().filter(|&&byte| self.is_symbol(byte)).count() > 1
                && word.windows(2).any(|pair| pair == b"..");
            return is_stump || is_scientific(word, self.cells);
        }
        let is_usual = |all, byte: &u8| all & (byte.is_ascii_digit() | (*byte == b'.'));
        if word.len() == self.cells && word.iter().fold(true, is_usual) {
            return true;
        }
        // Digits of a larger board count too, so that its puzzles are refused and not passed over.
        let is_cell =
            |&&byte: &&u8| self.is_cell(byte) || word.len() >= 16 && byte.is_ascii_digit();
        // A run of dashes or stars is a rule; a long run of dots is the empty grid.
        let has_content = word.iter().any(|&byte| self.is_symbol(byte) || byte.is_ascii_digit())
            || 4 * word.len() >= 3 * self.cells && word.contains(&b'.');
        // Hexadecimal ids are about 62% digits, and rarely over 90%.
        let share = if word.len() > 64 { 50 } else { 90 };
        has_content && 100 * word.iter().filter(is_cell).count() >= share * word.len()
            || is_scientific(word, self.cells)
            || self.unpack(word).is_some()
    }
}

pub fn stray(plain: &Plain, index: usize) -> Cause {
    Cause::Stray { character: plain.character(index), position: index + 1 }
}

/// Whether `word` is what a spreadsheet makes of a number with about as many digits as there are
/// `cells`, such as `1.2E+80`.
fn is_scientific(word: &[u8], cells: usize) -> bool {
    let Some(at) = word.iter().rposition(|byte| !byte.is_ascii_digit()) else { return false };
    let is_decimal =
        |digits: &[u8]| digits.iter().all(|byte| matches!(byte, b'0'..=b'9' | b'.' | b','));
    let has_mantissa = match &word[..=at] {
        [mantissa @ .., b'E' | b'e', b'+'] => !mantissa.is_empty() && is_decimal(mantissa),
        [b'1'..=b'9', b'.', fraction @ .., b'E' | b'e'] => is_decimal(fraction),
        _ => false,
    };
    let exponent = || str::from_utf8(&word[at + 1..]).ok()?.parse::<usize>().ok();
    has_mantissa && exponent().is_some_and(|it| (cells / 2..cells + cells / 4).contains(&it))
}
