//! Moving candidates into lanes.
//!
//! One lane takes 81 scalar stores, a tenth of a sweep's time. These routines stay out of line,
//! where their many moves do not crowd the callers' registers.

use fearless_simd::{mask16x8, prelude::*, u16x8};

use super::sweep::{Sheet, Vector};
use crate::sudoku::{CELLS, Puzzle};

/// The lanes of 128 bits, within which every instruction set shuffles cheaply.
pub const GROUP: usize = 8;

#[inline(never)]
pub fn load<S: Simd>(sheet: &mut Sheet<S>, lane: usize, puzzle: &Puzzle) {
    let rows = sheet.as_chunks_mut::<27>().0.iter_mut();
    for (cells, digits) in rows.zip(puzzle.candidates.as_chunks::<27>().0) {
        for (cell, &digits) in cells.iter_mut().zip(digits) {
            cell[lane % Vector::<S>::LEN] = digits;
        }
    }
}

#[inline(never)]
pub fn copy<S: Simd>(from: &Sheet<S>, from_lane: usize, to: &mut Sheet<S>, to_lane: usize) {
    for (to, from) in (to.as_chunks_mut::<27>().0.iter_mut()).zip(from.as_chunks::<27>().0) {
        for (to, from) in to.iter_mut().zip(from) {
            to[to_lane % Vector::<S>::LEN] = from[from_lane % Vector::<S>::LEN];
        }
    }
}

/// Loads `puzzles`, in order, into the `lanes` of one `group`, by transposing 8 x 8 blocks.
/// That takes about as long as two lanes one by one.
#[inline(never)]
pub fn load_group<S: Simd>(
    simd: S,
    sheet: &mut Sheet<S>,
    group: usize,
    lanes: u8,
    puzzles: &[Puzzle],
) {
    simd.vectorize(
        #[inline(always)]
        || transpose(simd, sheet, group % (Vector::<S>::LEN / GROUP), lanes, puzzles),
    );
}

#[inline(always)]
fn transpose<S: Simd>(simd: S, sheet: &mut Sheet<S>, group: usize, lanes: u8, puzzles: &[Puzzle]) {
    let mut sources = [&puzzles[0]; GROUP];
    for (lane, source) in sources.iter_mut().enumerate() {
        let before = (u32::from(lanes) & ((1 << lane) - 1)).count_ones() as usize;
        *source = &puzzles[before.min(puzzles.len() - 1)];
    }
    let is_loaded = mask16x8::from_bitmask(simd, lanes.into());
    for block in 0..CELLS.div_ceil(GROUP) {
        let start = (GROUP * block).min(CELLS - GROUP);
        let mut rows = [u16x8::splat(simd, 0); GROUP];
        for (row, source) in rows.iter_mut().zip(sources) {
            *row = u16x8::from_slice(simd, &source.candidates[start..start + GROUP]);
        }
        // Three perfect shuffles of 64 values exchange the two halves of their index.
        for _ in 0..3 {
            let old = rows;
            for row in 0..GROUP / 2 {
                (rows[2 * row], rows[2 * row + 1]) = old[row].interleave(old[row + GROUP / 2]);
            }
        }
        for (cell, digits) in sheet[start..start + GROUP].iter_mut().zip(rows) {
            let places = &mut cell.as_mut_slice()[GROUP * group..][..GROUP];
            is_loaded.select(digits, u16x8::from_slice(simd, places)).store_slice(places);
        }
    }
}
