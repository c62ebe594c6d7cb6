//! Two states in one vector of 512 bits, which take their first sweeps together.
//!
//! Each goes through the same states as it would alone, so results do not depend on the width of the vectors.

use fearless_simd::{prelude::*, u8x64, u16x32};

use super::sweep::Findings;
use super::{BoxCells, LANES, SetVector, Sets, TriadSets, Triads, shuffle};
use crate::engine::triads::unrolled::three;

impl<S: Simd> SetVector<S> for u16x32<S> {
    #[inline(always)]
    fn repeat(sets: Sets<S>) -> Self {
        sets.combine(sets)
    }

    #[inline(always)]
    fn rotated<const STACK: bool, const STEPS: usize>(self) -> Self {
        let bytes = const {
            let half = if STACK { shuffle(STEPS, 0, false) } else { shuffle(0, STEPS, false) };
            let (mut bytes, mut byte) = ([0; 64], 0);
            while byte < 32 {
                (bytes[byte], bytes[32 + byte]) = (half[byte], 32 + half[byte]);
                byte += 1;
            }
            bytes
        };
        let bytes = u8x64::simd_from(self.simd, bytes);
        if STACK { self.swizzle_dyn(bytes) } else { self.swizzle_dyn_within_blocks(bytes & 15) }
    }
}

/// A state that is on its way to being settled, with what its last sweep found.
#[derive(Clone, Copy)]
pub struct Swept<S: Simd> {
    pub triads: Triads<S>,
    is_dead: bool,
    is_unchanged: bool,
}

impl<S: Simd> Swept<S> {
    /// Whether a sweep of two states costs less than two sweeps.
    pub const PAIRS_PAY: bool = S::u16s::LEN >= 2 * LANES;

    /// A state that has had no sweep yet.
    #[inline(always)]
    pub fn new(triads: Triads<S>) -> Self {
        Self { triads, is_dead: false, is_unchanged: false }
    }

    /// Sweeps both states until one is dead or stays as it is.
    #[inline(always)]
    pub fn pair([a, b]: [Triads<S>; 2], marks: &BoxCells<S>) -> [Self; 2] {
        let mut both = TriadSets {
            rows: three!(line => a.rows[line].combine(b.rows[line])),
            columns: three!(line => a.columns[line].combine(b.columns[line])),
        };
        loop {
            let Findings { contradictions, changes } = both.sweep(marks);
            let (dead, changed) = (halves(contradictions), halves(changes));
            if dead[0] | dead[1] | !changed[0] | !changed[1] {
                let rows = three!(line => <[_; 2]>::from(both.rows[line].split()));
                let columns = three!(line => <[_; 2]>::from(both.columns[line].split()));
                let half = |half: usize| Self {
                    triads: Triads {
                        rows: three!(line => rows[line][half]),
                        columns: three!(line => columns[line][half]),
                    },
                    is_dead: dead[half],
                    is_unchanged: !changed[half],
                };
                return [half(0), half(1)];
            }
        }
    }

    /// Does the rest of [`Triads::settle`].
    #[inline(always)]
    pub fn settle(&mut self, marks: &BoxCells<S>) -> bool {
        let triads = &mut self.triads;
        !self.is_dead
            && (self.is_unchanged && !triads.close_full_triads() || triads.settle(marks, &mut 0))
    }
}

/// For each state, whether some set is not empty.
#[inline(always)]
fn halves<S: Simd>(sets: u16x32<S>) -> [bool; 2] {
    let lanes = sets.simd_ne(0).to_bitmask();
    [lanes as u16 != 0, lanes >> LANES != 0]
}
