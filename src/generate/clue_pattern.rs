//! The cells that are to hold the clues.

use std::fmt;
use std::str::FromStr;

use crate::puzzle::{CELLS, Cell, Cells, Puzzle};

/// The cells of the classic board that hold clues, for [`Recipe::pattern`](crate::Recipe::pattern).
///
/// It parses from 81 characters, of which anything but `.` or `0` marks a clue. They may be spaced,
/// set in rows, and framed with `|`, `-` and `+`. It displays with `x` and `.`.
///
/// ```
/// use sudoku_dlx::{CluePattern, Recipe, Solver};
///
/// let pattern: CluePattern =
///     "xx..x....x..xxx....xx....x.x...x...xx..x.x..xx...x...x.x....xx....xxx..x....x..xx".parse()?;
/// let puzzle = Solver::new().generate(&Recipe::new().pattern(pattern), 7)?.next().unwrap();
/// assert_eq!(CluePattern::of(&puzzle), pattern);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct CluePattern(pub(super) Cells);

/// Text that is no [`CluePattern`]. It displays the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct CluePatternError(String);

impl CluePattern {
    /// The cells of the givens of `puzzle`.
    pub fn of(puzzle: &Puzzle) -> Self {
        Self(puzzle.clue_cells())
    }

    /// Whether `cell` holds a clue.
    pub fn contains(self, cell: Cell) -> bool {
        self.0.contains(cell)
    }
}

impl FromStr for CluePattern {
    type Err = CluePatternError;

    fn from_str(text: &str) -> Result<Self, CluePatternError> {
        let is_padded = text.chars().filter(|it| !it.is_whitespace()).count() > CELLS;
        let is_frame = |it| matches!(it, '|' | '-' | '+' | ',' | '\u{2500}'..='\u{257f}');
        let is_comment = |line: &str| line.starts_with('#') && line.contains(char::is_alphabetic);
        let marks_of = |line: &str| {
            Vec::from_iter(
                line.chars().filter(|&it| !(it.is_whitespace() || is_padded && is_frame(it))),
            )
        };
        let lines = text.lines().filter(|line| !(is_padded && is_comment(line)));
        let rows: Vec<_> = lines.map(marks_of).filter(|row| !row.is_empty()).collect();
        let (marks, fail) = (rows.concat(), |cause| Err(CluePatternError(cause)));
        let has_blank = marks.iter().any(|it| matches!(it, '.' | '0'));
        // Text without `.` or `0` more likely uses another symbol for blanks than asks for 81
        // clues.
        if !has_blank && (marks.len() != CELLS || marks.iter().any(|&it| it != marks[0])) {
            return fail("a pattern without a blank; write . or 0 for each".into());
        } else if let Some(row) = rows.iter().position(|row| rows.len() == 9 && row.len() != 9) {
            return fail(format!(
                "row {} of the pattern has {} cells, expected 9",
                row + 1,
                rows[row].len()
            ));
        } else if marks.len() != CELLS {
            return fail(format!("a pattern of {} cells, expected 81", marks.len()));
        }
        Ok(Self(Cells::ALL.filter(|cell| !matches!(marks[cell.index()], '.' | '0'))))
    }
}

impl fmt::Display for CluePattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&Cell::all().map(|it| if self.contains(it) { 'x' } else { '.' }).collect::<String>())
    }
}

impl fmt::Debug for CluePattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "CluePattern({self})")
    }
}
