//! What can be wrong with one record.

use crate::message::Setting;

/// Why one record cannot be read. Later records are not affected.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Cause {
    #[error("{found} cells, expected {expected}")]
    CellCount { found: usize, expected: usize },
    #[error("{found} cells, expected {expected}; a spreadsheet may have dropped leading zeros")]
    DigitCount { found: usize, expected: usize },
    #[error("{found} characters, expected {expected} for pencil marks")]
    MarkCount { found: usize, expected: usize },
    #[error("stray character {character:?} at position {position}")]
    Stray { character: char, position: usize },
    #[error("the pencil marks of {0} are not each in their digit's place")]
    MisplacedMark(String),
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
    #[error("{0} cells in uneven groups, so some may belong to an id or a rating")]
    UnevenGroups(usize),
    #[error("a cell that is no digit, or pencil marks with a blank or a repeated digit")]
    BadMarks,
    #[error("{0} stands where a puzzle was lost")]
    Placeholder(String),
    #[error("a full grid beside an empty field, where the puzzle may have been")]
    LoneSolution,
    #[error("the puzzle and its solution are in each other's columns")]
    SwappedColumns,
    #[error("no puzzle under {0:?}")]
    NoPuzzleUnder(String),
    #[error("there is no grid")]
    NoGrid,
    #[error("a solution whose label names no one puzzle before it")]
    UnpairedSolution,
    #[error("no puzzle")]
    NoPuzzle,
    #[error("a grid of {found} row{}, expected {expected}", if *found == 1 { "" } else { "s" })]
    RowCount { found: usize, expected: usize },
    #[error("a grid whose rows are not evenly divided by its rules or blank lines")]
    UnevenBands,
    #[error("a row of {found} cells, expected {expected}")]
    RowLength { found: usize, expected: usize },
    #[error("a cell holds {0:?}, expected a digit or a blank")]
    BadField(String),
    #[error("a row with spaces for blanks that does not line up with the first")]
    Misaligned,
    #[error("{0} has several digits, as in pencil marks, but other cells are blank")]
    MarksAmongBlanks(String),
    #[error("cannot tell which columns are the grid; remove the empty ones around it")]
    AmbiguousColumns,
    #[error("cannot tell which empty rows belong to a grid; write . in their cells")]
    AmbiguousRows,
    #[error("{found} fields, expected {expected}")]
    FieldCount { found: usize, expected: usize },
    #[error("a quote that is never closed")]
    OpenQuote,
    #[error("{cell} is {value:?}, expected a digit or a blank")]
    CellValue { cell: String, value: String },
    /// The record is well formed, but has a rule of this name.
    #[error("the rule {0:?} is not applied")]
    Rule(String),
    /// The record is well formed, but cannot be answered, for this reason.
    #[error("{0}")]
    Unserved(String),
    /// The record can be read in two ways, and this setting would settle it.
    #[error("{0}")]
    Ambiguous(String, Setting),
    #[error("{0}")]
    Syntax(String),
}

impl Cause {
    pub fn is_unsupported(&self) -> bool {
        matches!(self, Self::Rule(_) | Self::Unserved(_))
    }

    pub fn setting(&self) -> Option<Setting> {
        match self {
            Self::TwoPuzzles => Some(Setting::Column),
            Self::DigitsFromZero(_) => Some(Setting::Symbols),
            Self::Rule(_) => Some(Setting::Ignore),
            Self::Ambiguous(_, setting) => Some(*setting),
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
    pub(super) fn new(text: &str, (line, cause): (Option<u64>, Cause)) -> Self {
        Self { line: line.filter(|_| text.trim().contains('\n')), cause }
    }

    /// The line at fault, from 1, if the text has several and the trouble is in one.
    pub fn line(&self) -> Option<u64> {
        self.line
    }

    /// The character at fault in that line, from 1, if it is a single one.
    pub fn position(&self) -> Option<usize> {
        if let Cause::Stray { position, .. } = self.cause { Some(position) } else { None }
    }

    /// Whether the text states a rule that is not applied, rather than being malformed.
    pub fn is_unsupported(&self) -> bool {
        self.cause.is_unsupported()
    }

    /// What is wrong, without the line.
    pub fn cause(&self) -> String {
        self.cause.to_string()
    }
}
