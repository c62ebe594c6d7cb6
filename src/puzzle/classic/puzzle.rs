//! A puzzle: the candidates of each cell.

use std::fmt;

use super::{ALL_DIGITS, CELLS, Candidate, Cell, Cells, Digits, Grid, digit_bit, is_single};
use crate::puzzle::PuzzleView;

/// A 9 x 9 Sudoku, which may have any number of solutions.
///
/// Each cell has a set of candidates: one for a given, all nine for a blank, and any others where
/// pencil marks rule digits out.
///
/// A puzzle displays as 81 cells with `.` for a blank. With pencil marks it displays as 729
/// characters: nine for each cell, the digit or `.`.
///
/// ```
/// use sudoku_dlx::Puzzle;
///
/// let line = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
/// let puzzle: Puzzle = line.replace('.', "0").parse()?;
/// assert_eq!(puzzle.digits()[..3], [5, 3, 0]);
/// assert_eq!(puzzle.to_string(), line);
/// # Ok::<(), sudoku_dlx::ParseError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Puzzle {
    pub(crate) candidates: [Digits; CELLS],
}

/// A number above 9 where a digit was expected.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{cell} holds {value}, expected 0 to 9")]
pub struct DigitError {
    cell: Cell,
    value: u8,
}

impl Puzzle {
    /// The puzzle without givens.
    pub const EMPTY: Self = Self { candidates: [ALL_DIGITS; CELLS] };

    /// The puzzle with these givens, in reading order, with 0 for a blank.
    ///
    /// # Errors
    ///
    /// If a number is above 9.
    #[inline]
    pub fn from_digits(digits: [u8; 81]) -> Result<Self, DigitError> {
        const CANDIDATES: [Digits; 16] =
            [ALL_DIGITS, 1, 2, 4, 8, 16, 32, 64, 128, 256, 0, 0, 0, 0, 0, 0];
        // The largest is found with vectors, and the place only if it is needed.
        if digits.iter().fold(0, |largest, &digit| digit.max(largest)) > 9
            && let Some(index) = digits.iter().position(|&digit| digit > 9)
        {
            return Err(DigitError { cell: Cell::at(index), value: digits[index] });
        }
        Ok(Self { candidates: digits.map(|digit| CANDIDATES[usize::from(digit % 16)]) })
    }

    /// The givens in reading order, with 0 for each cell that has not exactly one candidate.
    pub fn digits(&self) -> [u8; 81] {
        // The digits whose number has the bit 1, 2, 4 or 8. Unlike a count of zeros, this is vectorised.
        const WITH_BIT: [Digits; 4] = [0b1_0101_0101, 0b0_0110_0110, 0b0_0111_1000, 0b1_1000_0000];
        let mut givens = [0; CELLS];
        for (given, &digits) in givens.iter_mut().zip(&self.candidates) {
            let number =
                (0..4).map(|bit| u16::from(digits & WITH_BIT[bit] != 0) << bit).sum::<u16>();
            *given = if is_single(digits) { number as u8 } else { 0 };
        }
        givens
    }

    pub(crate) fn clue_cells(&self) -> Cells {
        Cells::ALL.filter(|cell| is_single(self.candidates[cell.index()]))
    }

    /// The number of givens.
    #[inline]
    pub(crate) fn clues(&self) -> usize {
        self.candidates.iter().map(|&it| u16::from(is_single(it))).sum::<u16>().into()
    }

    /// Every given that some other one clashes with.
    pub(crate) fn clashing_cells(&self) -> Cells {
        let digits = self.digits();
        let digit = |cell: Cell| digits[cell.index()];
        let is_repeated = |cell| Cells::peers(cell).into_iter().any(|it| digit(it) == digit(cell));
        Cells::ALL.filter(|cell| digit(cell) != 0 && is_repeated(cell))
    }

    /// Whether some cell is neither a given nor wholly blank.
    pub fn has_pencil_marks(&self) -> bool {
        let marked = |digits: Digits| digits != ALL_DIGITS && !is_single(digits);
        // Without an early exit the loop is vectorised.
        self.candidates.iter().fold(false, |any, &d| any | marked(d))
    }

    /// Whether the cell's givens or pencil marks leave room for the digit. Other cells play no part.
    pub fn allows(&self, candidate: Candidate) -> bool {
        self.candidates[candidate.cell().index()] & digit_bit(candidate.digit()) != 0
    }

    /// The puzzle that allows only what both of these do.
    pub(crate) fn within(&self, other: &Self) -> Self {
        Self {
            candidates: std::array::from_fn(|cell| self.candidates[cell] & other.candidates[cell]),
        }
    }

    /// Whether every cell is a given.
    #[inline]
    pub(crate) fn is_full(&self) -> bool {
        self.candidates.iter().fold(true, |all, &d| all & is_single(d))
    }

    /// Whether `full` is a solution. This is [`Grid::solves`] in a form that the compiler vectorises,
    /// for checking a data set as fast as it is solved.
    #[inline]
    pub(crate) fn is_solved_by(&self, full: &Self) -> bool {
        let cells = full.candidates.iter().zip(&self.candidates);
        let ruled_out = cells.fold(0, |any, (digit, allowed)| any | digit & !allowed);
        let (mut columns, mut everywhere) = ([0; 9], ALL_DIGITS);
        for band in full.candidates.as_chunks::<27>().0 {
            let triads: [Digits; 9] = std::array::from_fn(|c| band[c] | band[9 + c] | band[18 + c]);
            for house in 0..3 {
                everywhere &= band[9 * house..][..9].iter().fold(0, |row, d| row | d);
                everywhere &= triads[3 * house..][..3].iter().fold(0, |block, d| block | d);
            }
            columns = std::array::from_fn(|column| columns[column] | triads[column]);
        }
        full.is_full()
            && ruled_out == 0
            && columns.iter().fold(everywhere, |all, d| all & d) == ALL_DIGITS
    }

    /// The givens as text, with `.` for any other cell.
    #[inline]
    pub(crate) fn line(&self) -> [u8; CELLS] {
        self.digits().map(|digit| if digit == 0 { b'.' } else { b'0' + digit })
    }
}

impl From<Grid> for Puzzle {
    fn from(grid: Grid) -> Self {
        Self { candidates: grid.digits().map(digit_bit) }
    }
}

impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        PuzzleView::from(self).fmt(f)
    }
}

impl fmt::Debug for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Puzzle({self})")
    }
}
