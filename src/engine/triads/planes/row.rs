//! The state of one lane, as scalar code sees it: a word for each chute.
//!
//! ```text
//! bit     0 .. 8   9 .. 17   18 .. 26   27 .. 35   36 .. 44   45 .. 53     56 .. 62
//!         even 0   even 1    even 2     odd 0      odd 1      odd 2        first word only:
//!         the digits that may still take each permutation                 digit and chute to split
//! ```
//!
//! Even permutation `j` has line `l` in box `(j + l) % 3`, and the odd one in `(j + 2l) % 3`.

use fearless_simd::{prelude::*, u64x4};

use super::CHUTES;
use crate::engine::triads::boxes::{BoxCells, Sets, Triads, rotate, transpose};
use crate::engine::triads::unrolled::{any, little_endian, three};
use crate::puzzle::{ALL_DIGITS, Grid, Puzzle};

/// The bit of the first word at which the split is stored: its digit, from 0, then its chute.
pub const SPLIT_AT: usize = 56;
pub const DIGIT_BITS: usize = 4;
pub const CHUTE_BITS: usize = 3;

#[derive(Clone, Copy, Default)]
#[repr(align(16))]
pub struct LaneRow(pub(super) [u64; CHUTES]);

impl LaneRow {
    /// `None` for a puzzle whose pencil marks say more than triads can.
    #[inline(never)]
    pub fn of_puzzle<S: Simd>(simd: S, puzzle: &Puzzle) -> Option<Self> {
        simd.vectorize(
            #[inline(always)]
            || Some(Self::of(&BoxCells::of(simd, puzzle).exact_triads()?)),
        )
    }

    /// The solution of a row in which every digit is placed.
    #[inline(always)]
    pub fn grid<S: Simd>(&self, simd: S) -> Grid {
        // A call costs a tenth of an easy puzzle's time, but narrow vectors are slow to compile.
        if const { S::u8s::LEN > 16 } {
            self.triads(simd).grid_inlined()
        } else {
            self.grid_by_call(simd)
        }
    }

    #[inline(never)]
    fn grid_by_call<S: Simd>(&self, simd: S) -> Grid {
        simd.vectorize(
            #[inline(always)]
            || self.triads(simd).grid_inlined(),
        )
    }

    #[inline(always)]
    fn of<S: Simd>(triads: &Triads<S>) -> Self {
        let [even, odd] = permutations::<S, false>(triads.rows);
        let bands = pack(even) | pack(odd) << 27;
        let [even, odd] = permutations::<S, true>(triads.columns);
        let stacks = pack(transpose(even)) | pack(transpose(odd)) << 27;
        Self([bands[0], bands[1], bands[2], stacks[0], stacks[1], stacks[2]])
    }

    /// The first and the second branch of the split that is stored in the row.
    #[inline(always)]
    pub fn branches<S: Simd>(&self, simd: S) -> [Triads<S>; 2] {
        let (split, mut first) = ((self.0[0] >> SPLIT_AT) as u16, self.triads(simd));
        let (chute, digit) = ((split >> DIGIT_BITS) % (1 << CHUTE_BITS), split % (1 << DIGIT_BITS));
        let second = first.split_on(chute, 1 << digit);
        [first, second]
    }

    #[inline(always)]
    pub fn triads<S: Simd>(&self, simd: S) -> Triads<S> {
        let [a, b, c, d, e, f] = self.0;
        let (bands, stacks) =
            (u64x4::simd_from(simd, [a, b, c, 0]), u64x4::simd_from(simd, [d, e, f, 0]));
        Triads {
            rows: lines::<S, false>(unpack(bands), unpack(bands >> 27)),
            columns: lines::<S, true>(transpose(unpack(stacks)), transpose(unpack(stacks >> 27))),
        }
    }
}

/// The even and the odd permutations, each in the lane of the box of its first line.
#[inline(always)]
fn permutations<S: Simd, const STACK: bool>([a, b, c]: [Sets<S>; 3]) -> [Sets<S>; 2] {
    [
        a & rotate::<S, STACK, 1>(b) & rotate::<S, STACK, 2>(c),
        a & rotate::<S, STACK, 2>(b) & rotate::<S, STACK, 1>(c),
    ]
}

#[inline(always)]
fn lines<S: Simd, const STACK: bool>(even: Sets<S>, odd: Sets<S>) -> [Sets<S>; 3] {
    [
        even | odd,
        rotate::<S, STACK, 2>(even) | rotate::<S, STACK, 1>(odd),
        rotate::<S, STACK, 1>(even) | rotate::<S, STACK, 2>(odd),
    ]
}

const SET: u64 = ALL_DIGITS as u64;

/// Packs the three 9-bit sets of each group of lanes into 27 bits.
#[inline(always)]
fn pack<S: Simd>(sets: Sets<S>) -> u64x4<S> {
    let groups = little_endian(little_endian(sets).bitcast::<u64x4<S>>());
    any(three!(j => groups >> (7 * j as u32) & SET << (9 * j)))
}

#[inline(always)]
fn unpack<S: Simd>(words: u64x4<S>) -> Sets<S> {
    let groups = any(three!(j => words << (7 * j as u32) & SET << (16 * j)));
    little_endian(little_endian(groups).bitcast::<Sets<S>>())
}
