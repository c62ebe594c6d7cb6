//! The kernel for one puzzle: its nine boxes lie in nine 16-bit lanes of a vector.
//!
//! ```text
//! lane        0   1   2   3 |  4   5   6   7 |  8   9  10  11 | 12 .. 15
//! box         1   2   3   - |  4   5   6   - |  7   8   9   - |    -
//!
//! rows[0]     the digits that may lie in the top row of each box, nine bits to a lane
//! rows[1], rows[2], columns[0], columns[1], columns[2]    likewise
//! ```
//!
//! The cell in row `r` and column `c` of every box is `rows[r] & columns[c]`. The next box of a
//! band is a rotation within groups of four lanes, and the next box of a stack a rotation of the
//! groups. Unused lanes are always zero.
//!
//! The rules, and where a search splits, are those of [`triads`](super).

mod cells;
mod options;
mod pair;
mod search;
mod split;
mod sweep;

use fearless_simd::{prelude::*, u8x32, u16x16};

pub use cells::BoxCells;
pub use pair::Swept;
pub use search::BoxSearch;

use super::unrolled::{any, three};
use crate::puzzle::ALL_DIGITS;

/// A set of digits for each box.
pub type Sets<S> = u16x16<S>;

pub const LANES: usize = 16;

/// The lane of the box where a band and a stack cross.
pub const fn lane(band: usize, stack: usize) -> usize {
    4 * band + stack
}

/// The [`Sets`] of one state, or of a [`pair`] of states.
pub trait SetVector<S: Simd>: SimdInt<S, Element = u16> {
    /// The same sets for each state.
    fn repeat(sets: Sets<S>) -> Self;

    /// As [`rotate`], within each state.
    fn rotated<const STACK: bool, const STEPS: usize>(self) -> Self;
}

impl<S: Simd> SetVector<S> for Sets<S> {
    #[inline(always)]
    fn repeat(sets: Self) -> Self {
        sets
    }

    #[inline(always)]
    fn rotated<const STACK: bool, const STEPS: usize>(self) -> Self {
        rotate::<S, STACK, STEPS>(self)
    }
}

/// The digits that each triad may hold.
#[derive(Clone, Copy)]
pub struct TriadSets<V> {
    pub rows: [V; 3],
    pub columns: [V; 3],
}

/// The state of one puzzle.
pub type Triads<S> = TriadSets<Sets<S>>;

impl<S: Simd> Triads<S> {
    /// Whether a settled state has every digit placed.
    #[inline(always)]
    pub fn is_solved(&self) -> bool {
        is_empty(self.unplaced())
    }

    pub fn placed_count(&self) -> usize {
        (any(self.rows) & any(self.columns) & !self.unplaced()).count_ones().reduce_sum().into()
    }

    /// A state that allows every solution of either state.
    #[inline(always)]
    pub fn union(&self, other: &Self) -> Self {
        Self {
            rows: three!(line => self.rows[line] | other.rows[line]),
            columns: three!(line => self.columns[line] | other.columns[line]),
        }
    }
}

/// Every digit in every box.
#[inline(always)]
pub fn all_digits<S: Simd>(simd: S) -> Sets<S> {
    const A: u16 = ALL_DIGITS;
    Sets::simd_from(simd, [A, A, A, 0, A, A, A, 0, A, A, A, 0, 0, 0, 0, 0])
}

#[inline(always)]
pub fn is_empty<S: Simd>(sets: Sets<S>) -> bool {
    sets.simd_eq(0).all_true()
}

/// Keeps the sets that have exactly one digit, and empties the others.
#[inline(always)]
pub fn if_single<S: Simd, V: SetVector<S>>(sets: V) -> V {
    let below = sets - 1;
    (sets ^ below).saturating_sub(below)
}

/// Each set without its lowest digit.
#[inline(always)]
fn without_lowest<S: Simd>(sets: Sets<S>) -> Sets<S> {
    sets & (sets - 1)
}

/// The byte shuffle that gives each box the set of the box `down` bands and `right` stacks further
/// on, cyclically. With `is_transposed`, bands and stacks then change places.
const fn shuffle(down: usize, right: usize, is_transposed: bool) -> [u8; 2 * LANES] {
    let (mut bytes, mut to) = ([0; 2 * LANES], 0);
    while to < LANES {
        let (band, stack) = (to / 4, to % 4);
        let from = match (band < 3 && stack < 3, is_transposed) {
            (true, false) => lane((band + down) % 3, (stack + right) % 3),
            (true, true) => lane((stack + down) % 3, (band + right) % 3),
            // An unused lane follows its group if it can, so that one instruction does the shuffle.
            (false, false) if band < 3 => lane((band + down) % 3, stack),
            (false, _) => to,
        };
        (bytes[2 * to], bytes[2 * to + 1]) = (2 * from as u8, 2 * from as u8 + 1);
        to += 1;
    }
    bytes
}

/// Gives each box the set of the box `STEPS` further on in its band, or in its `STACK`.
#[inline(always)]
pub fn rotate<S: Simd, const STACK: bool, const STEPS: usize>(sets: Sets<S>) -> Sets<S> {
    if STACK {
        sets.swizzle_dyn(u8x32::simd_from(sets.simd, const { shuffle(STEPS, 0, false) }))
    } else {
        sets.swizzle_dyn_within_blocks(
            u8x32::simd_from(sets.simd, const { shuffle(0, STEPS, false) }) & 15,
        )
    }
}

/// Mirrors the boxes in the main diagonal, so that each stack lies in one group of lanes.
#[inline(always)]
pub fn transpose<S: Simd>(sets: Sets<S>) -> Sets<S> {
    sets.swizzle_dyn(u8x32::simd_from(sets.simd, const { shuffle(0, 0, true) }))
}

/// Gives each box the digits of all boxes in its band, or in its `STACK`.
#[inline(always)]
fn in_chute<S: Simd, const STACK: bool>(sets: Sets<S>) -> Sets<S> {
    any([sets, rotate::<S, STACK, 1>(sets), rotate::<S, STACK, 2>(sets)])
}
