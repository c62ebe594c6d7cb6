//! The candidates of the boxes as options of the exact-cover matrix.

use fearless_simd::prelude::*;

use super::cells::PLACES;
use super::{BoxCells, LANES, Sets, Triads, without_lowest};
use crate::engine::triads::unrolled::three;
use crate::puzzle::{ALL_DIGITS, CELLS, Digits};

/// The inverse of [`PLACES`].
static CELL_AT: [u8; 256] = {
    let (mut cells, mut cell) = ([0; 256], 0);
    while cell < CELLS {
        cells[PLACES[cell]] = cell as u8;
        cell += 1;
    }
    cells
};

/// Boxes lie only in the first 12 lanes, so a `u128` has a bit for each such lane of nine vectors.
const USED_LANES: usize = 12;

static PLACE_OF_BIT: [u8; 128] = {
    let (mut places, mut bit) = ([0; 128], 0);
    while bit < 128 {
        places[bit] = (bit / USED_LANES * LANES + bit % USED_LANES) as u8;
        bit += 1;
    }
    places
};

/// For each lane, three masks with all digits: in that lane, in its band, and in its stack.
static LANE_MASKS: [[[u16; LANES]; 3]; LANES] = {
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

/// Masks that locate an option in the layout of the boxes.
struct OptionMasks<S: Simd> {
    /// All ones for the row that the option's cell has within its box, and zero for the other two.
    rows: [Sets<S>; 3],
    columns: [Sets<S>; 3],
    digit: Sets<S>,
    /// All digits in the lane of the option's box, in the lanes of its band, and of its stack.
    lanes: [Sets<S>; 3],
}

impl<S: Simd> OptionMasks<S> {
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
            lanes: three!(kind => Sets::simd_from(simd, LANE_MASKS[place % LANES][kind])),
        }
    }
}

impl<S: Simd> Triads<S> {
    /// The state with the digit of `option` placed in its cell.
    #[inline(always)]
    pub fn with_option(&self, option: usize) -> Self {
        let masks = OptionMasks::of(self.rows[0].simd, option);
        let placed = masks.digit & masks.lanes[0];
        Self {
            rows: three!(row => self.rows[row] & !(placed & !masks.rows[row])),
            columns: three!(column => self.columns[column] & !(placed & !masks.columns[column])),
        }
    }

    /// The candidates of the cells that a settled state has not filled.
    #[inline(always)]
    pub fn open_cells(&self, marks: &BoxCells<S>) -> BoxCells<S> {
        let (BoxCells(cells), unplaced) = (self.cells(marks), self.unplaced());
        BoxCells(three!(row => three!(column => cells[row][column] & unplaced)))
    }

    /// For each cell in reading order, 1 if it is in `open` and now has at most one candidate.
    #[inline(always)]
    pub fn newly_decided(&self, open: &BoxCells<S>) -> [u8; CELLS] {
        let BoxCells(cells) = self.cells(open);
        let flags = BoxCells(three!(row => three!(column => {
            let is_decided = without_lowest(cells[row][column]).simd_eq(0);
            is_decided.to_vector().cast_unsigned() & open.0[row][column].min(1)
        })));
        flags.low_bytes(|bytes| bytes)
    }
}

impl<S: Simd> BoxCells<S> {
    /// These candidates without the options that share an item with `option`.
    #[inline(always)]
    pub fn without_conflicts(&self, option: usize) -> Self {
        let OptionMasks { rows, columns, digit, lanes: [block, band, stack] } =
            OptionMasks::of(self.0[0][0].simd, option);
        Self(three!(row => three!(column => {
            let houses = block | band & rows[row] | stack & columns[column];
            self.0[row][column] & !(digit & houses | block & rows[row] & columns[column])
        })))
    }

    #[inline(always)]
    pub fn without(&self, other: &Self) -> Self {
        Self(three!(row => three!(column => self.0[row][column] & !other.0[row][column])))
    }

    /// The cells that have candidates, by their number in reading order.
    #[inline(always)]
    pub fn occupied(&self) -> Occupied<'_, S> {
        let mut places = 0;
        three!(row => three!(column => {
            let lanes = self.0[row][column].simd_ne(0).to_bitmask();
            places |= u128::from(lanes) << (USED_LANES * (3 * row + column));
        }));
        Occupied { sets: self.0.as_flattened(), places }
    }
}

pub struct Occupied<'a, S: Simd> {
    sets: &'a [Sets<S>],
    /// The cells still to be yielded, as `USED_LANES` bits for each vector.
    places: u128,
}

impl<S: Simd> Iterator for Occupied<'_, S> {
    type Item = (usize, Digits);

    #[inline(always)]
    fn next(&mut self) -> Option<(usize, Digits)> {
        if self.places == 0 {
            return None;
        }
        let bit = self.places.trailing_zeros() as usize;
        self.places &= self.places - 1;
        let place = usize::from(PLACE_OF_BIT[bit]);
        Some((CELL_AT[place].into(), self.sets[place / LANES][place % LANES]))
    }
}
