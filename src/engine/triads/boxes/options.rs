//! The candidates of the boxes as options of the exact-cover matrix. [`BoxCells`] are laid out as [`OptionSets`] are.

use fearless_simd::prelude::*;

use super::{BoxCells, LANES, Sets, Triads, without_lowest};
use crate::cover::{OptionSets, QuadsOption};
use crate::engine::triads::unrolled::three;

/// The 16 elements from `LANES - lane` on are a vector with all ones in `lane`, and zeros elsewhere.
static ONE_LANE: [u16; 2 * LANES] = {
    let mut lanes = [0; _];
    lanes[LANES] = u16::MAX;
    lanes
};

/// For each cell of a box, all ones for the box's other two rows, and then for its other two columns.
static OTHER_LINES: [[u16; 6]; 9] = {
    let (mut lines, mut cell) = ([[u16::MAX; 6]; 9], 0);
    while cell < 9 {
        (lines[cell][cell / 3], lines[cell][3 + cell % 3]) = (0, 0);
        cell += 1;
    }
    lines
};

impl<S: Simd> Triads<S> {
    /// The state with the digit of `option` placed in its cell.
    #[inline(always)]
    pub fn with_option(&self, option: QuadsOption) -> Self {
        let ([cell, lane, digit], simd) = (option.position(), self.rows[0].simd);
        let placed = Sets::from_slice(simd, &ONE_LANE[LANES - lane..][..LANES]) & 1 << digit;
        Self {
            rows: three!(row => self.rows[row] & !(placed & OTHER_LINES[cell][row])),
            columns: three!(column => self.columns[column] & !(placed & OTHER_LINES[cell][3 + column])),
        }
    }

    /// The candidates of the cells that a settled state has not filled.
    #[inline(always)]
    pub fn open_cells(&self, marks: &BoxCells<S>) -> BoxCells<S> {
        let (BoxCells(cells), unplaced) = (self.cells(marks), self.unplaced());
        BoxCells(three!(row => three!(column => cells[row][column] & unplaced)))
    }

    /// All ones for each cell that is in `open`, and now has at most one candidate.
    #[inline(always)]
    pub fn newly_decided(&self, open: &BoxCells<S>) -> OptionSets<S> {
        let BoxCells(cells) = self.cells(open);
        three!(row => three!(column => {
            let is_decided = without_lowest(cells[row][column]).simd_eq(0);
            (is_decided & open.0[row][column].simd_ne(0)).to_vector().cast_unsigned()
        }))
    }
}

impl<S: Simd> BoxCells<S> {
    #[inline(always)]
    pub fn without(&self, other: &Self) -> Self {
        Self(three!(row => three!(column => self.0[row][column] & !other.0[row][column])))
    }
}
