//! The candidates of the boxes as options of the exact-cover matrix.

use fearless_simd::prelude::*;

use super::cells::PLACES;
use super::{Cells, LANES, Sets, Triads, without_lowest};
use crate::engine::triads::unrolled::three;
use crate::sudoku::encoding::OptionList;
use crate::sudoku::{ALL_DIGITS, CELLS};

/// The inverse of [`PLACES`].
static CELL_AT: [u8; 256] = {
    let (mut cells, mut cell) = ([0; 256], 0);
    while cell < CELLS {
        cells[PLACES[cell]] = cell as u8;
        cell += 1;
    }
    cells
};

/// For each lane, all digits in that lane, in its band, and in its stack.
static AROUND: [[[u16; LANES]; 3]; LANES] = {
    let (mut masks, mut pair) = ([[[0; LANES]; 3]; LANES], 0);
    while pair < LANES * LANES {
        let (lane, other) = (pair / LANES, pair % LANES);
        masks[lane][0][other] = if lane == other { ALL_DIGITS } else { 0 };
        masks[lane][1][other] = if lane / 4 == other / 4 { ALL_DIGITS } else { 0 };
        masks[lane][2][other] = if lane % 4 == other % 4 { ALL_DIGITS } else { 0 };
        pair += 1;
    }
    masks
};

/// Where an option lies in the layout of the boxes.
struct Spot<S: Simd> {
    /// All digits in the row of its cell within a box, and none in the two others.
    rows: [Sets<S>; 3],
    columns: [Sets<S>; 3],
    digit: Sets<S>,
    /// All digits in the lane of its box, and in those of its band and its stack.
    around: [Sets<S>; 3],
}

impl<S: Simd> Spot<S> {
    #[inline(always)]
    fn of(simd: S, option: usize) -> Self {
        let place = PLACES[option / 9];
        let (row, column) = (place / LANES / 3, place / LANES % 3);
        let (rows, columns) = (Sets::splat(simd, row as u16), Sets::splat(simd, column as u16));
        let (all, none) = (Sets::splat(simd, u16::MAX), Sets::splat(simd, 0));
        Self {
            rows: three!(line => rows.simd_eq(line as u16).select(all, none)),
            columns: three!(line => columns.simd_eq(line as u16).select(all, none)),
            digit: Sets::splat(simd, 1 << (option % 9)),
            around: three!(kind => Sets::simd_from(simd, AROUND[place % LANES][kind])),
        }
    }
}

impl<S: Simd> Triads<S> {
    /// The state with the digit of `option` placed in its cell.
    #[inline(always)]
    pub fn with_option(&self, option: usize) -> Self {
        let spot = Spot::of(self.rows[0].simd, option);
        let placed = spot.digit & spot.around[0];
        Self {
            rows: three!(row => self.rows[row] & !(placed & !spot.rows[row])),
            columns: three!(column => self.columns[column] & !(placed & !spot.columns[column])),
        }
    }

    /// The candidates of the cells that a settled state has not filled.
    #[inline(always)]
    pub fn open_cells(&self, marks: &Cells<S>) -> Cells<S> {
        let (Cells(cells), unplaced) = (self.cells(marks), self.unplaced());
        Cells(three!(row => three!(column => cells[row][column] & unplaced)))
    }

    /// For each cell in reading order, 1 if it is among the `open` ones and now has no choice left.
    #[inline(always)]
    pub fn newly_decided(&self, open: &Cells<S>) -> [u8; CELLS] {
        let Cells(cells) = self.cells(open);
        let flags = Cells(three!(row => three!(column => {
            let is_decided = without_lowest(cells[row][column]).simd_eq(0);
            is_decided.to_vector().cast_unsigned() & open.0[row][column].min(1)
        })));
        flags.low_bytes(|bytes| bytes)
    }
}

impl<S: Simd> Cells<S> {
    /// Without the options that share an item with `option`.
    #[inline(always)]
    pub fn without_rivals(&self, option: usize) -> Self {
        let Spot { rows, columns, digit, around: [block, band, stack] } =
            Spot::of(self.0[0][0].simd, option);
        Self(three!(row => three!(column => {
            let houses = block | band & rows[row] | stack & columns[column];
            self.0[row][column] & !(digit & houses | block & rows[row] & columns[column])
        })))
    }

    #[inline(always)]
    pub fn without(&self, other: &Self) -> Self {
        Self(three!(row => three!(column => self.0[row][column] & !other.0[row][column])))
    }

    /// Replaces `list` with the options of all candidates.
    #[inline(always)]
    pub fn list_options(&self, list: &mut OptionList) {
        // Twelve lanes of each vector can hold a box, so one number has a bit for each cell.
        let (sets, mut occupied) = (self.0.as_flattened(), 0u128);
        three!(row => three!(column => {
            let lanes = self.0[row][column].simd_ne(0).to_bitmask();
            occupied |= u128::from(lanes) << (12 * (3 * row + column));
        }));
        list.fill(std::iter::from_fn(
            #[inline(always)]
            || {
                let bit = (occupied != 0).then(|| occupied.trailing_zeros() as usize)?;
                occupied &= occupied - 1;
                let (vector, lane) = (bit / 12, bit % 12);
                Some((CELL_AT[LANES * vector + lane].into(), sets[vector][lane]))
            },
        ));
    }
}
