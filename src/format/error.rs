//! What can be wrong with one record, and with a whole input.

use std::io;

use crate::sudoku::Cell;

/// The most bytes in one record.
pub const RECORD_LIMIT: usize = 1 << 20;
/// The deepest nesting in JSON and XML.
pub const DEPTH_LIMIT: usize = 32;

/// Why one record cannot be read. Later records are not affected.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "the messages say it")]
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
    #[error("two puzzles in one record; choose one with --column")]
    TwoPuzzles,
    #[error("{0} puzzles, expected one")]
    PuzzleCount(usize),
    #[error("blanks of two kinds")]
    MixedBlanks,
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
    #[error("{0} is blank")]
    Blank(Cell),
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
    /// The record has the size of the board, but not its symbols or its bands.
    #[error("{0}")]
    Misfit(String),
    #[error("{0}")]
    Syntax(String),
}

/// Text that is not exactly one puzzle. It displays the cause, with the line if there are several.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}{cause}", line.map(|line| format!("line {line}: ")).unwrap_or_default())]
pub struct ParseError {
    pub(super) line: Option<u64>,
    pub(super) cause: Cause,
}

/// Why an input cannot be read any further.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs, reason = "the messages say it")]
pub enum ReadError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("a record of over 1 MiB")]
    TooLong { line: u64 },
    #[error("nesting deeper than {DEPTH_LIMIT}")]
    TooDeep { line: u64 },
    #[error("{0}")]
    Unfit(String),
    #[error("{problem}")]
    Structure { line: u64, problem: String },
}

impl ReadError {
    /// The line where the trouble starts, if it has one.
    pub fn line(&self) -> Option<u64> {
        match *self {
            Self::Io(_) | Self::Unfit(_) => None,
            Self::TooLong { line } | Self::TooDeep { line } | Self::Structure { line, .. } => {
                Some(line)
            }
        }
    }

    /// The same error, with this many more lines above it.
    pub(super) fn moved_down(mut self, lines: u64) -> Self {
        if let Self::TooLong { line } | Self::TooDeep { line } | Self::Structure { line, .. } =
            &mut self
        {
            *line += lines;
        }
        self
    }

    /// Whether one of the limits was exceeded, which ends the whole run.
    pub fn is_limit(&self) -> bool {
        matches!(self, Self::TooLong { .. } | Self::TooDeep { .. })
    }
}
