//! The two grammars of a puzzle's text behind one face, for tables, JSON and XML.

use super::cells::looks_like_a_puzzle;
use super::plain::whole_lines;
use super::{Cause, Records, board, text};
use crate::puzzle::{AnyPuzzle, Board, CELLS};

#[derive(Clone, Copy)]
pub enum Grammar<'a> {
    /// Nine rows of the digits 1 to 9, whatever the rules.
    Classic,
    /// A board with another size or other symbols.
    OnBoard(&'a Board),
}

impl<'a> Grammar<'a> {
    pub fn of(board: Option<&'a Board>) -> Self {
        board.filter(|board| !board.is_written_as_classic()).map_or(Self::Classic, Self::OnBoard)
    }

    /// The number of rows.
    pub fn size(self) -> usize {
        if let Self::OnBoard(board) = self { board.size() } else { 9 }
    }

    pub fn cells(self) -> usize {
        self.size().pow(2)
    }

    /// Adds the records of running `text`, which starts and ends between records.
    pub fn parse(self, text: &[u8], first_line: u64, records: &mut Records) {
        match self {
            Self::Classic => text::parse(text, first_line, records),
            Self::OnBoard(board) => board::parse(board, text, first_line, records),
        }
    }

    /// The length of the longest start of `text` that means the same whatever follows it, solutions
    /// aside. Its records are added to `records`.
    pub fn cut(self, text: &[u8], records: &mut Records) -> usize {
        match self {
            Self::Classic => text::cut(whole_lines(text), records),
            Self::OnBoard(board) => board::cut(board, whole_lines(text), records),
        }
    }

    /// A late line of `text` from which on it reads as it does from its start, or else 0.
    pub fn late_start(self, text: &[u8]) -> usize {
        if let Self::Classic = self { text::late_start(text) } else { 0 }
    }

    /// Whether `text` ends with the last row of a grid, and only a further row could spoil it.
    pub fn ends_with_grid(self, text: &[u8]) -> bool {
        match self {
            Self::Classic => text::ends_with_grid(text),
            Self::OnBoard(board) => board::ends_with_grid(board, text),
        }
    }

    /// The solution that a reply in prose gives: its last full grid, or else its last attempt at one.
    pub fn read_reply(self, text: &[u8]) -> Option<Result<AnyPuzzle, Cause>> {
        let mut records = Records::default();
        self.parse(text, 1, &mut records);
        Some(records.iter().filter(|it| it.is_full()).last().or(records.iter().last())?.content())
    }

    /// The prediction that was `read` from `text`, or else the one that it gives as a reply in prose.
    pub fn or_in_reply(
        self,
        read: Result<AnyPuzzle, Cause>,
        text: &[u8],
    ) -> Result<AnyPuzzle, Cause> {
        read.or_else(|cause| self.read_reply(text).and_then(Result::ok).ok_or(cause))
    }

    /// Reads text that is exactly one puzzle.
    #[inline]
    pub fn read_field(self, field: &[u8]) -> Result<AnyPuzzle, Cause> {
        match self {
            Self::Classic => text::read_field(field).map(AnyPuzzle::Classic),
            Self::OnBoard(board) => board::read_field(board, field).map(AnyPuzzle::OnBoard),
        }
    }

    /// Reads a puzzle from the text of each cell. An empty one is a blank.
    pub fn read_cells(self, cells: &[impl AsRef<str>]) -> Result<AnyPuzzle, Cause> {
        let texts = cells.iter().map(AsRef::as_ref);
        match self {
            Self::Classic if cells.len() != CELLS => Err(Cause::CellCount(cells.len())),
            Self::Classic => text::puzzle_from_cells(texts).map(AnyPuzzle::Classic),
            Self::OnBoard(board) => board.read_cells(cells).map(AnyPuzzle::OnBoard),
        }
    }

    /// Whether `word` is a whole puzzle, or may have been one before it was damaged.
    pub fn is_puzzle(self, word: &str) -> bool {
        let resembles = match self {
            Self::Classic => word.len() > 40 && looks_like_a_puzzle(word.as_bytes()),
            Self::OnBoard(board) => board.resembles_a_puzzle(word),
        };
        resembles || word.len() >= self.cells() && self.read_field(word.as_bytes()).is_ok()
    }

    /// The cause for a grid with this many rows.
    pub fn row_count(self, rows: usize) -> Cause {
        match self {
            Self::Classic => Cause::RowCount(rows),
            Self::OnBoard(board) => board::wrong_row_count(rows, board.size()),
        }
    }

    /// The cause for a row with this many cells.
    pub fn row_length(self, cells: usize) -> Cause {
        board::miscount("a row of ", cells, self.size())
    }
}
