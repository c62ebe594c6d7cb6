//! Weights for the items in recent dead ends. Branching on those items keeps a search in the most
//! constrained part of the problem, and brings it back to a contradiction that earlier choices did
//! not cause.

use super::{ITEMS, MOST_ITEMS, MaskedArray};

/// The weight that one dead end adds. In the choice of an item, four dead ends count as much as one
/// option fewer.
const INCREMENT: u16 = 128;
/// After this many dead ends each weight loses a quarter, so none reaches 64 times [`INCREMENT`].
const DEAD_ENDS_PER_DECAY: u32 = 4;

/// A weight for each item.
pub struct Weights {
    weights: MaskedArray<u16, MOST_ITEMS>,
    dead_ends: u32,
}

impl Weights {
    pub fn new() -> Self {
        Self { weights: MaskedArray::new(), dead_ends: 0 }
    }

    /// The weight of each item. A weight of 512 counts as much as one option fewer.
    #[inline(always)]
    pub fn all(&self) -> &[u16] {
        self.weights.slice(0..MOST_ITEMS)
    }

    /// Notes a dead end in which these `items` had a part.
    #[inline(always)]
    pub fn note_dead_end(&mut self, items: &[u16]) {
        self.dead_ends = self.dead_ends % DEAD_ENDS_PER_DECAY + 1;
        if self.dead_ends == DEAD_ENDS_PER_DECAY {
            self.weights.slice_mut(0..ITEMS).iter_mut().for_each(|weight| *weight -= *weight / 4);
        }
        items.iter().for_each(|&item| self.weights[item] += INCREMENT);
    }

    /// Also adds the last dead end's weight to each item whose flag is 1. Flags are 0 or 1.
    #[inline(always)]
    pub fn add_flagged(&mut self, flags: &[u8]) {
        let weights = self.weights.slice_mut(0..flags.len()).iter_mut();
        weights.zip(flags).for_each(|(weight, &flag)| *weight += INCREMENT * u16::from(flag));
    }

    #[inline(always)]
    pub fn reset(&mut self) {
        if std::mem::take(&mut self.dead_ends) > 0 {
            self.weights.slice_mut(0..ITEMS).fill(0);
        }
    }
}
