//! Weights for the items in recent dead ends. Branching on those items keeps a search in the most
//! constrained part of the problem, and brings it back to a contradiction that earlier choices did
//! not cause.

use fearless_simd::{prelude::*, u8x16, u8x32};

use super::linking::by_own_item;
use super::lists::Lists;
use super::shape::{BUNDLES, LANES, OptionSets, PerItem, QuadsItem};

/// The weight that one dead end adds.
const INCREMENT: u8 = 8;
/// After this many dead ends each weight loses a quarter.
const DEAD_ENDS_PER_DECAY: u32 = 4;
/// What an item scores for its number of options, for each [`Prefer`]. Two or three dead ends make up for
/// one option more. An item that scores 0 is never chosen.
static SCORES: [[u8; 16]; 2] = [
    [0, 0, 127, 115, 95, 71, 47, 23, 7, 1, 0, 0, 0, 0, 0, 0],
    [0, 0, 10, 20, 30, 40, 50, 60, 70, 80, 0, 0, 0, 0, 0, 0],
];

/// Which items to branch on.
#[derive(Clone, Copy)]
pub enum Prefer {
    /// For the smallest tree.
    FewOptions,
    /// For the shortest way to a solution, where nearly every option leads to one.
    ManyOptions,
}

/// A weight for each item.
#[repr(align(32))]
pub struct Weights {
    weights: PerItem,
    dead_ends: u32,
}

impl Weights {
    pub fn new() -> Self {
        Self { weights: [[0; _]; _], dead_ends: 0 }
    }

    /// Notes a dead end in which these `items` had a part.
    #[inline(always)]
    pub fn note_dead_end(&mut self, items: &[QuadsItem]) {
        let weights = self.weights.as_flattened_mut();
        self.dead_ends = self.dead_ends % DEAD_ENDS_PER_DECAY + 1;
        if self.dead_ends == DEAD_ENDS_PER_DECAY {
            weights.iter_mut().for_each(|weight| *weight -= *weight / 4);
        }
        for item in items {
            let weight = &mut weights[usize::from(item.0)];
            *weight = weight.saturating_add(INCREMENT);
        }
    }

    /// Also adds the last dead end's weight to the own item of each group whose lane is all ones.
    #[inline(always)]
    pub fn add_groups<S: Simd>(&mut self, groups: &OptionSets<S>) {
        for (weights, groups) in self.weights.iter_mut().zip(groups) {
            let gains = by_own_item::<S, 0>(groups) & INCREMENT;
            *weights = *u8x32::simd_from(gains.simd, *weights).saturating_add(gains);
        }
    }

    #[inline(always)]
    pub fn reset(&mut self) {
        (self.weights, self.dead_ends) = ([[0; _]; _], 0);
    }

    /// Among the items with several options, of which there must be one, the first with the best score and
    /// weight. It does not pay to look at the lengths of neighbouring items too, or to let rows or boxes win ties.
    #[inline(always)]
    pub fn best_item<S: Simd>(&self, simd: S, lists: &Lists, prefer: Prefer) -> QuadsItem {
        let table = u8x32::block_splat(u8x16::simd_from(simd, SCORES[prefer as usize]));
        let zero = u8x32::splat(simd, 0);
        let (mut scores, mut most) = ([zero; BUNDLES], zero);
        for (bundle, (score, weights)) in scores.iter_mut().zip(&self.weights).enumerate() {
            let lengths = u8x32::from_slice(simd, lists.lengths(bundle));
            let plain = table.swizzle_dyn_within_blocks(lengths.min(15));
            *score = plain
                .simd_eq(0)
                .select(zero, plain.saturating_add(u8x32::from_slice(simd, weights)));
            most = most.max(*score);
        }
        first_item_with(most.reduce_max(), &scores)
    }
}

/// The first item that has this `value`, of which there must be one.
#[inline(always)]
pub fn first_item_with<S: Simd>(value: u8, values: &[u8x32<S>; BUNDLES]) -> QuadsItem {
    let (mut first, mut lanes) = (0, 0);
    for (pair, [low, high]) in values.as_chunks().0.iter().enumerate().rev() {
        let found = low.simd_eq(value).to_bitmask() | high.simd_eq(value).to_bitmask() << LANES;
        (first, lanes) = std::hint::select_unpredictable(found != 0, (pair, found), (first, lanes));
    }
    QuadsItem((2 * LANES * first) as u16 + lanes.trailing_zeros() as u16)
}
