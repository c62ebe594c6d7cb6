//! The links for a caller that deduces more than they do, and tells them which options are left.
//!
//! The items of the options that such a caller has taken are left with empty lists, and so are never chosen.

use fearless_simd::{prelude::*, u8x32, u16x16, u64x4};

use super::shape::{HEAD, OptionSets, QuadsNode, QuadsOption};
use super::{Layout, Prefer, Quads, TIERS};

/// If more options than this leave at once, the rest are linked in the next tier, and this tier needs no undoing.
const MOST_HIDDEN: u16 = 12;

/// An option of a chosen item, with those that follow it in the item's list. Narrowing empties that list.
#[derive(Clone, Copy)]
pub struct QuadsChoice {
    head: QuadsNode,
    /// Four bits for each place, the current one lowest. The head comes last.
    places: u64,
}

impl QuadsChoice {
    #[inline(always)]
    pub fn option(self) -> QuadsOption {
        self.head.at(self.places as usize % 16).option()
    }

    #[inline(always)]
    pub fn is_last(self) -> bool {
        self.places >> 4 == HEAD as u64
    }

    /// There must be a next option.
    #[inline(always)]
    pub fn next(self) -> Self {
        Self { places: self.places >> 4, ..self }
    }
}

impl Quads {
    /// The first option of the best item to branch on, and its number of options.
    #[inline(always)]
    pub fn choose<S: Simd>(&self, simd: S, prefer: Prefer) -> (QuadsChoice, usize) {
        let lists = &self.tiers[self.tier];
        let head = self.weights.best_item(simd, lists, prefer).head();
        let (mut node, mut places, mut length) = (lists.below(head), 0, 0);
        while node.place() != HEAD {
            places |= (node.place() as u64) << (4 * length);
            (node, length) = (lists.below(node), length + 1);
        }
        (QuadsChoice { head, places: places | (HEAD as u64) << (4 * length) }, length)
    }

    /// Goes from the state that was saved for `level`, which had the options `before`, to the one with just those `left`.
    #[inline(always)]
    pub fn narrow<S: Simd>(&mut self, level: usize, before: &OptionSets<S>, left: &OptionSets<S>) {
        let mut leaving = *before;
        let mut counts = u8x32::splat(left[0][0].simd, 0);
        for (sets, &left) in leaving.as_flattened_mut().iter_mut().zip(left.as_flattened()) {
            *sets &= !left;
            counts += sets.bitcast::<u8x32<S>>().count_ones();
        }
        let counts = counts.bitcast::<u16x16<S>>();
        let count = ((counts & 0xff) + (counts >> 8)).reduce_sum();
        let next_tier = self.checkpoints[level].tier + 1;
        if count > MOST_HIDDEN && next_tier < TIERS {
            return self.link_in_tier(next_tier, left);
        }
        let (mut words, mut filled_words) = ([[0; 4]; 9], 0);
        for (vector, sets) in leaving.as_flattened().iter().enumerate() {
            let sets = sets.bitcast::<u64x4<S>>();
            filled_words |= sets.simd_ne(0).to_bitmask() << (4 * vector);
            words[vector] = *sets;
        }
        self.rewind(level);
        let (lists, start) = (&mut self.tiers[self.tier], self.trail_lengths[self.tier]);
        let (words, end) = (words.as_flattened_mut(), start + usize::from(count));
        // One loop over all bits has only one branch to mispredict.
        for entry in start..end {
            let index = filled_words.trailing_zeros() as usize;
            let bit = words[index].trailing_zeros() as usize;
            words[index] &= words[index] - 1;
            filled_words &= filled_words - u64::from(words[index] == 0);
            let bit = if cfg!(target_endian = "big") { bit ^ 48 } else { bit };
            let option = QuadsOption((64 * index + bit) as u16);
            lists.note(entry, option);
            option.nodes().iter().for_each(|&node| _ = lists.unlink(node));
        }
        self.trail_lengths[self.tier] = end;
    }
}
