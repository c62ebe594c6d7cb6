//! A grid with a digit in every cell.

use std::fmt;

use super::{CELLS, Digits, Puzzle, digit_bit, encoding, lowest_digit};
use crate::cover::is_exact_cover;

/// A full grid, as the solver returns it. It displays as its 81 digits.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Grid([u8; CELLS]);

impl Grid {
    /// Fills the places of solutions that have not been found yet.
    pub(crate) const UNSET: Self = Self([1; CELLS]);

    /// The grid of these digits, each from 1 to 9.
    #[inline(always)]
    pub(crate) fn from_digits(digits: [u8; CELLS]) -> Self {
        Self(digits)
    }

    /// The grid of the lowest candidate in each cell.
    #[inline(always)]
    pub(crate) fn from_candidates(candidates: impl Fn(usize) -> Digits) -> Self {
        let mut grid = Self::UNSET;
        for (cell, digit) in grid.0.iter_mut().enumerate() {
            *digit = lowest_digit(candidates(cell));
        }
        grid
    }

    /// The digits in reading order, each from 1 to 9.
    pub fn digits(&self) -> [u8; 81] {
        self.0
    }

    #[inline]
    pub(crate) fn digit(&self, cell: usize) -> u8 {
        self.0[cell]
    }

    /// Whether the grid keeps the givens and pencil marks of `puzzle` and has each digit once in
    /// every row, column and box. The check shares no code with the searches.
    pub fn solves(&self, puzzle: &Puzzle) -> bool {
        let mut cells = self.0.iter().zip(puzzle.candidates);
        let options =
            self.0.iter().enumerate().map(|(cell, &digit)| {
                encoding::items(encoding::option(cell, digit)).map(usize::from)
            });
        cells.all(|(&digit, candidates)| candidates & digit_bit(digit) != 0)
            && is_exact_cover(encoding::ITEMS, options)
    }

    /// What [`Display`](fmt::Display) shows.
    pub(crate) fn line(&self) -> [u8; CELLS] {
        self.0.map(|digit| b'0' + digit)
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&String::from_utf8_lossy(&self.line()))
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Grid({self})")
    }
}
