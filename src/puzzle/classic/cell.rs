//! One cell of the board.

use std::fmt;

pub const CELLS: usize = 81;

/// One of the 81 cells. It displays as `r4c7`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell(u8);

impl Cell {
    /// The cell in this row and column, if both are from 1 to 9.
    pub const fn new(row: usize, column: usize) -> Option<Self> {
        match (row, column) {
            (1..=9, 1..=9) => Some(Self::at(9 * (row - 1) + column - 1)),
            _ => None,
        }
    }

    pub(crate) const fn at(index: usize) -> Self {
        debug_assert!(index < CELLS);
        Self(index as u8)
    }

    /// Every cell, in reading order.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..CELLS).map(Self::at)
    }

    /// The cell's place in reading order, from 0 to 80.
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The row, from 1 to 9.
    pub const fn row(self) -> usize {
        self.index() / 9 + 1
    }

    /// The column, from 1 to 9.
    pub const fn column(self) -> usize {
        self.index() % 9 + 1
    }

    /// The cell's row, column and box, as places in the list of all 27.
    pub(crate) const fn houses(self) -> [usize; 3] {
        let (row, column) = (self.index() / 9, self.index() % 9);
        [row, 9 + column, 18 + row / 3 * 3 + column / 3]
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "r{}c{}", self.row(), self.column())
    }
}
