//! The 81 cells in the layout of the boxes, and their conversion from a puzzle and to a grid.
//!
//! The conversions are not inlined: where shuffles are emulated, each copy takes a second to compile.

use fearless_simd::{prelude::*, u8x16, u8x32, u16x8};

use super::{LANES, Sets, Triads, all_digits, if_single, is_empty, lane};
use crate::engine::triads::unrolled::{any, little_endian, others, three};
use crate::puzzle::{CELLS, Digits, Grid, Puzzle};

/// Candidates by cell: `[row][column]` holds the cell at that position in each of the nine boxes.
#[derive(Clone, Copy)]
pub struct BoxCells<S: Simd>(pub [[Sets<S>; 3]; 3]);

/// For each cell in reading order, `LANES * vector + lane` of its place in [`BoxCells`].
pub const PLACES: [usize; CELLS] = {
    let (mut places, mut cell) = ([0; CELLS], 0);
    while cell < CELLS {
        let (row, column) = (cell / 9, cell % 9);
        places[cell] = LANES * (3 * (row % 3) + column % 3) + lane(row / 3, column / 3);
        cell += 1;
    }
    places
};

impl<S: Simd> BoxCells<S> {
    /// Cells with all nine candidates.
    #[inline(always)]
    pub fn blank(simd: S) -> Self {
        Self([[all_digits(simd); 3]; 3])
    }

    #[inline(never)]
    pub fn of(simd: S, puzzle: &Puzzle) -> Self {
        simd.vectorize(
            #[inline(always)]
            || Self(three!(row => three!(column => gather(simd, &puzzle.candidates, row, column)))),
        )
    }

    /// The triads that are left once each given is placed.
    #[inline(always)]
    pub fn triads_of_givens(&self) -> Triads<S> {
        let all = all_digits(self.0[0][0].simd);
        let givens = three!(row => three!(column => if_single(self.0[row][column])));
        let by_row = three!(row => any(givens[row]));
        let by_column = three!(column => any(three!(row => givens[row][column])));
        Triads {
            rows: three!(row => all & !others(by_row, row)),
            columns: three!(column => all & !others(by_column, column)),
        }
    }

    /// Triads with the same solutions as these cells. `None` if triads cannot hold the marks.
    #[inline(always)]
    pub fn exact_triads(&self) -> Option<Triads<S>> {
        let mut triads = self.triads_of_givens();
        three!(row => triads.rows[row] &= any(self.0[row]));
        three!(column => triads.columns[column] &= any(three!(row => self.0[row][column])));
        let Self(excess) = triads.cells(&Self::blank(self.0[0][0].simd)).without(self);
        is_empty(any(three!(row => any(excess[row])))).then_some(triads)
    }

    /// The low byte of each cell's candidates, mapped by `convert`, in reading order.
    #[inline(always)]
    pub fn low_bytes(&self, convert: impl Fn(u8x32<S>) -> u8x32<S>) -> [u8; CELLS] {
        let (simd, mut bytes) = (self.0[0][0].simd, [0; CELLS]);
        let from_pairs = both_halves(simd, [0, 1, 0, 2, 3, 0, 4, 5, 8, 9, 0, 10, 11, 0, 12, 13]);
        let from_thirds = both_halves(simd, [0, 0, 0, 0, 0, 2, 0, 0, 0, 0, 8, 0, 0, 10, 0, 0]);
        let is_third =
            both_halves(simd, [0, 0, 1, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 1, 0, 0]).simd_eq(1);
        three!(row => {
            let [a, b, c] = self.0[row];
            let pairs = convert(little_endian(a & 0xff | b << 8).bitcast());
            let thirds = convert(little_endian(c).bitcast());
            // Eight cells of a band's row fit in its group of lanes. The ninth is copied
            // separately.
            let eights = is_third.select(
                thirds.swizzle_dyn_within_blocks(from_thirds),
                pairs.swizzle_dyn_within_blocks(from_pairs),
            );
            three!(band => {
                let line = &mut bytes[27 * band + 9 * row..][..9];
                line[..8].copy_from_slice(&eights.as_slice()[8 * band..][..8]);
                line[8] = thirds[2 * lane(band, 2)];
            })
        });
        bytes
    }
}

impl<S: Simd> Triads<S> {
    /// The state as a puzzle of pencil marks, within `marks`.
    #[inline(never)]
    pub fn puzzle(&self, marks: &BoxCells<S>) -> Puzzle {
        let BoxCells(cells) = self.rows[0].simd.vectorize(
            #[inline(always)]
            || self.cells(marks),
        );
        let sets = cells.as_flattened();
        Puzzle { candidates: PLACES.map(|place| sets[place / LANES][place % LANES]) }
    }

    /// The solution of a state in which every digit is placed.
    #[inline(never)]
    pub fn grid(&self) -> Grid {
        self.rows[0].simd.vectorize(
            #[inline(always)]
            || self.grid_inlined(),
        )
    }

    #[inline(always)]
    pub fn grid_inlined(&self) -> Grid {
        let cells =
            BoxCells(three!(row => three!(column => self.rows[row] & self.columns[column])));
        Grid::from_digits(cells.low_bytes(
            #[inline(always)]
            |bytes| digit_values(bytes),
        ))
    }
}

#[inline(always)]
fn both_halves<S: Simd>(simd: S, bytes: [u8; 16]) -> u8x32<S> {
    u8x32::block_splat(u8x16::simd_from(simd, bytes))
}

/// Maps the low byte of a one-digit set to that digit. The byte for the digit 9 is zero.
#[inline(always)]
fn digit_values<S: Simd>(bytes: u8x32<S>) -> u8x32<S> {
    let low = both_halves(bytes.simd, [9, 1, 2, 9, 3, 9, 9, 9, 4, 9, 9, 9, 9, 9, 9, 9]);
    let high = both_halves(bytes.simd, [9, 5, 6, 9, 7, 9, 9, 9, 8, 9, 9, 9, 9, 9, 9, 9]);
    low.swizzle_dyn_within_blocks(bytes & 0xf).min(high.swizzle_dyn_within_blocks(bytes >> 4))
}

/// The candidates of the cell at this `row` and `column` of each box.
#[inline(always)]
fn gather<S: Simd>(simd: S, cells: &[Digits; CELLS], row: usize, column: usize) -> Sets<S> {
    // Eight cells of a row fill 128 bits, within which every instruction set shuffles cheaply.
    let skipped = column / 2;
    let [top, middle, bottom] =
        three!(band => u16x8::from_slice(simd, &cells[27 * band + 9 * row + skipped..][..8]));
    let bytes = match column - skipped {
        0 => both_halves(simd, [0, 1, 6, 7, 12, 13, 0, 1, 0, 1, 6, 7, 12, 13, 0, 1]),
        _ => both_halves(simd, [2, 3, 8, 9, 14, 15, 0, 1, 2, 3, 8, 9, 14, 15, 0, 1]),
    };
    let outer = top.combine(bottom).swizzle_dyn_within_blocks(bytes);
    let inner = middle.combine(middle).swizzle_dyn_within_blocks(bytes);
    let is_inner = Sets::simd_from(simd, [0, 0, 0, 0, 1, 1, 1, 1, 0, 0, 0, 0, 1, 1, 1, 1]);
    is_inner.simd_eq(1).select(inner, outer) & all_digits(simd)
}
