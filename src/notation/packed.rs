//! The forms in which other programs pack a puzzle with its candidates into one word or line.

use std::ops::Range;

use super::{Cause, Notation};
use crate::puzzle::BoardPuzzle;

impl Notation {
    /// Reads `word` if it is in such a form.
    pub(super) fn unpack(&self, word: &[u8]) -> Option<Result<BoardPuzzle, Cause>> {
        if word.len() <= self.cells {
            return None;
        } else if let Some(samurai) = self.samurai(word) {
            return Some(samurai);
        }
        // HoDoKu writes `+` before a digit that was placed.
        let is_sign = |&at: &usize| {
            word[at] == b'+' && word.get(at + 1).is_some_and(|&it| self.is_symbol(it))
        };
        let cells: Vec<_> = (0..word.len()).filter(|at| !is_sign(at)).map(|at| word[at]).collect();
        if cells.len() == self.cells && cells.iter().all(|&cell| self.is_cell(cell)) {
            return Some(self.read_cells(cells.chunks(1)));
        }
        self.unpack_sudokuwiki(word).map(|candidates| Ok(self.board.with_candidates(candidates)))
    }

    /// SudokuWiki has two characters for each of 81 cells. In base 32, bit 0 flags a clue and the
    /// others are the candidates. After `S9B`, in base 36, 1 to 9 are clues, 10 to 18 entries, and
    /// anything higher is 18 more than the candidates.
    fn unpack_sudokuwiki(&self, word: &[u8]) -> Option<Vec<u32>> {
        let (pairs, base) = word.strip_prefix(b"S9B").map_or((word, 32), |pairs| (pairs, 36));
        // Digits alone are more likely two puzzles that have lost the line end between them.
        let is_packed = self.size == 9
            && pairs.len() == 2 * self.cells
            && (base == 36 || pairs.iter().any(u8::is_ascii_alphabetic));
        if !is_packed {
            return None;
        }
        let candidates = |pair: &[u8]| {
            let [high, low] = [pair[0], pair[1]].map(|it| char::from(it).to_digit(base));
            match (base, high? * base + low?) {
                (_, 0) => Some(self.board.all_digits()),
                (32, value) if value & 1 == 1 => Some(value >> 1).filter(|it| it.is_power_of_two()),
                (32, value) => Some(value >> 1),
                (_, value @ ..=18) => Some(1 << ((value - 1) % 9)),
                (_, value) => Some(value - 18).filter(|&it| it <= self.board.all_digits()),
            }
        };
        pairs.chunks(2).map(candidates).collect()
    }

    /// `puzzle`, whose cells are at `range` of `line`, without the candidates that the line deletes in
    /// HoDoKu's library format: `:technique:digits:cells:deleted candidates:...`.
    pub(super) fn without_deleted(
        &self,
        mut puzzle: BoardPuzzle,
        line: &[u8],
        range: Range<usize>,
    ) -> Result<BoardPuzzle, Cause> {
        let before = line[..range.start].trim_ascii_start();
        let colons = memchr::memchr_iter(b':', before).count();
        if !(before.starts_with(b":") && before.ends_with(b":") && colons == 3) {
            return Ok(puzzle);
        }
        let (start, mut fields) = (puzzle.clone(), line[range.end..].split(|&byte| byte == b':'));
        let deleted = fields.nth(1).unwrap_or_default();
        for word in deleted.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty()) {
            let numbers: Vec<_> =
                word.iter().map(|it| usize::from(it.wrapping_sub(b'1'))).collect();
            let candidate = match numbers[..] {
                [digit, row, column] if digit < self.size => {
                    self.board.cell_at((row, column)).zip(Some(digit))
                }
                _ => None,
            };
            let Some((cell, digit)) = candidate else {
                let word = String::from_utf8_lossy(word);
                return Err(Cause::Syntax(format!(
                    "the deleted candidate {word:?} is not a digit, a row and a column"
                )));
            };
            if start.view().given(cell).is_none() {
                puzzle.set(cell, puzzle.view().candidates(cell) & !(1 << digit));
            }
        }
        Ok(puzzle)
    }
}
