//! What can be wrong with one record.

use crate::message::Setting;
use crate::puzzle::Cell;

/// Why one record cannot be read. Later records are not affected.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Cause {
    #[error("{0} cells, expected 81")]
    CellCount(usize),
    #[error("{0} cells, expected 81; a spreadsheet may have dropped leading zeros")]
    DigitCount(usize),
    #[error("{0} characters, expected 729 for pencil marks")]
    MarkCount(usize),
    #[error("stray character {character:?} at position {position}")]
    Stray { character: char, position: usize },
    #[error("the pencil marks of {0} are not each in their digit's place")]
    MisplacedMark(Cell),
    #[error("{0} is a number in scientific notation; a spreadsheet has lost the other digits")]
    Scientific(String),
    #[error("two puzzles in one record")]
    TwoPuzzles,
    #[error("{0} puzzles, expected one")]
    PuzzleCount(usize),
    #[error("blanks of two kinds")]
    MixedBlanks,
    #[error("both 0 and another blank, and no {0}: the digits may be 0 to {last}", last = .0 - 1)]
    DigitsFromZero(usize),
    #[error("81 cells in uneven groups, so some may belong to an id or a rating")]
    UnevenGroups,
    #[error("pencil marks with a blank or a repeated digit")]
    BadMarks,
    #[error("{0} stands where a puzzle was lost")]
    Placeholder(String),
    #[error("a full grid beside an empty field, where the puzzle may have been")]
    LoneSolution,
    #[error("the puzzle and its solution are in each other's columns")]
    SwappedColumns,
    #[error("no puzzle under {0:?}")]
    NoPuzzleUnder(String),
    #[error("no puzzle")]
    NoPuzzle,
    #[error("a grid of {0} {rows}, expected 9", rows = if *.0 == 1 { "row" } else { "rows" })]
    RowCount(usize),
    #[error("a grid whose rows are not evenly divided by its rules or blank lines")]
    UnevenBands,
    #[error("a row of {0} cells, expected 9")]
    RowLength(usize),
    #[error("a cell holds {0:?}, expected a digit or a blank")]
    BadField(String),
    #[error("a row with spaces for blanks that does not line up with the first")]
    Misaligned,
    #[error("{0} has several digits, as in pencil marks, but other cells are blank")]
    MarksAmongBlanks(Cell),
    #[error("cannot tell which nine columns are the grid; remove the empty ones around it")]
    AmbiguousColumns,
    #[error("cannot tell which empty rows belong to a grid; write . in their cells")]
    AmbiguousRows,
    #[error("{found} fields, expected {expected}")]
    FieldCount { found: usize, expected: usize },
    #[error("a quote that is never closed")]
    OpenQuote,
    #[error("{cell} is {value:?}, expected a digit or a blank")]
    CellValue { cell: Cell, value: String },
    #[error("a puzzle that is not classic 9 x 9 Sudoku")]
    OtherBoard,
    /// The record has the size of the board, but not its symbols.
    #[error("{0}")]
    UnknownSymbol(String),
    /// The record has the size of the board, but not its bands.
    #[error("{0}")]
    Misfit(String),
    #[error("{0}")]
    Syntax(String),
}

impl Cause {
    pub fn setting(&self) -> Option<Setting> {
        match self {
            Self::TwoPuzzles => Some(Setting::Column),
            Self::UnknownSymbol(_) | Self::DigitsFromZero(_) => Some(Setting::Symbols),
            _ => None,
        }
    }
}

/// Text that is not exactly one puzzle. It displays the cause, with the line if there are several.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}{cause}", line.map(|line| format!("line {line}: ")).unwrap_or_default())]
pub struct ParseError {
    line: Option<u64>,
    cause: Cause,
}

impl ParseError {
    /// The error for `text`, which names the line only if there are several.
    pub(super) fn new(text: &[u8], (line, cause): (Option<u64>, Cause)) -> Self {
        Self { line: line.filter(|_| text.trim_ascii().contains(&b'\n')), cause }
    }

    /// The line at fault, from 1, if the text has several and the trouble is in one.
    pub fn line(&self) -> Option<u64> {
        self.line
    }

    /// The character at fault in that line, from 1, if it is a single one.
    pub fn position(&self) -> Option<usize> {
        if let Cause::Stray { position, .. } = self.cause { Some(position) } else { None }
    }

    /// The cell at fault, if it is a single one of the classic board.
    pub fn cell(&self) -> Option<Cell> {
        match self.cause {
            Cause::MisplacedMark(cell)
            | Cause::MarksAmongBlanks(cell)
            | Cause::CellValue { cell, .. } => Some(cell),
            _ => None,
        }
    }

    /// What is wrong, without the line.
    pub fn cause(&self) -> String {
        self.cause.to_string()
    }
}
