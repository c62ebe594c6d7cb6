//! A digit in a cell.

use std::fmt;

use super::{Cell, encoding};

/// A digit in a cell: an option of the exact-cover matrix. It displays as `r4c7=5`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Candidate(u16);

impl Candidate {
    pub(crate) const COUNT: usize = 729;

    /// The `digit` in `cell`, if it is from 1 to 9.
    pub const fn new(cell: Cell, digit: u8) -> Option<Self> {
        if matches!(digit, 1..=9) { Some(Self::of(cell, digit)) } else { None }
    }

    pub(crate) const fn of(cell: Cell, digit: u8) -> Self {
        Self::at(encoding::option(cell.index(), digit))
    }

    pub(crate) const fn at(index: usize) -> Self {
        Self(index as u16)
    }

    pub(crate) const fn index(self) -> usize {
        self.0 as usize
    }

    /// The cell.
    pub const fn cell(self) -> Cell {
        Cell::at(self.index() / 9)
    }

    /// The digit, from 1 to 9.
    pub const fn digit(self) -> u8 {
        (self.0 % 9) as u8 + 1
    }
}

impl fmt::Display for Candidate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}={}", self.cell(), self.digit())
    }
}
