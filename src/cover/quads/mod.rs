//! Dancing links for matrices of one regular [`shape`], with four items in every option.
//!
//! The shape tells the other nodes of an option, so there are no sideways links, and it lets [`linking`] build
//! 27 of the [`lists`] at a time.
//!
//! As a [`Layout`], the links take one option after another. A caller that deduces more than the links do can
//! instead [`narrow`](Quads::narrow) them by many options at once.

mod linking;
mod lists;
mod narrowing;
mod shape;
mod weights;

use fearless_simd::{prelude::*, u8x32};

pub use narrowing::QuadsChoice;
pub use shape::{OptionSets, QuadsNode, QuadsOption};
pub use weights::Prefer;

use super::{ItemKey, Layout};
use lists::{LENGTH, Lists};
use shape::{BUNDLES, GROUPS, HEAD, LANES, PerItem, QuadsItem};
use weights::{Weights, first_item_with};

const ITEM_BITS: u32 = 9;
/// The length that marks an item as covered. It stays above 9 while the item's options leave.
const COVERED: u8 = 32;
/// The most sets of lists that [`narrow`](Quads::narrow) has in use at once.
const TIERS: usize = 12;

/// An item with its number of options in the bits above it, so that the smallest key names the
/// item with the fewest options.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct QuadsKey(u16);

impl QuadsKey {
    #[inline(always)]
    fn new(length: u8, item: QuadsItem) -> Self {
        Self(u16::from(length) << ITEM_BITS | item.0)
    }

    fn item(self) -> QuadsItem {
        QuadsItem(self.0 % (1 << ITEM_BITS))
    }
}

impl ItemKey for QuadsKey {
    const UNKNOWN: Self = Self(u16::MAX);

    #[inline(always)]
    fn branch_count(self) -> usize {
        usize::from(self.0 >> ITEM_BITS)
    }

    #[inline(always)]
    fn is_solved(self) -> bool {
        self.branch_count() > HEAD
    }
}

/// A saved state of the links, for a rewind.
#[derive(Clone)]
#[repr(C, align(32))]
struct QuadsCheckpoint {
    lengths: PerItem,
    tier: usize,
    trail_length: usize,
}

/// A matrix of 729 options and 324 items, of which any options may be linked.
pub struct Quads {
    /// The first tier has the problem. Each further one has a small rest of the tier before it.
    tiers: Box<[Lists]>,
    trail_lengths: [usize; TIERS],
    tier: usize,
    checkpoints: Vec<QuadsCheckpoint>,
    weights: Weights,
}

impl Quads {
    /// A matrix with no option linked.
    pub fn new() -> Self {
        let checkpoint = QuadsCheckpoint { lengths: [[0; _]; _], tier: 0, trail_length: 0 };
        Self {
            tiers: vec![Lists::new(); TIERS].into(),
            trail_lengths: [0; _],
            tier: 0,
            checkpoints: vec![checkpoint; GROUPS + 1],
            weights: Weights::new(),
        }
    }

    /// Uncovers all items, and links exactly these options.
    #[inline(always)]
    pub fn link<S: Simd>(&mut self, options: &OptionSets<S>) {
        self.link_in_tier(0, options);
    }

    #[inline(always)]
    fn link_in_tier<S: Simd>(&mut self, tier: usize, options: &OptionSets<S>) {
        (self.tier, self.trail_lengths[tier]) = (tier, 0);
        linking::link(&mut self.tiers[tier], options);
    }

    /// Marks the items of `option` as covered. No linked option may contain them.
    #[inline(always)]
    pub fn set_covered(&mut self, option: QuadsOption) {
        let lists = &mut self.tiers[self.tier];
        option.nodes().iter().for_each(|&node| *lists.length(node) = COVERED);
    }

    /// Adds the weight of a dead end to the items of `option`, and to the own item of each group whose lane
    /// in `groups` is all ones.
    #[inline(always)]
    pub fn note_dead_end_with<S: Simd>(&mut self, option: QuadsOption, groups: &OptionSets<S>) {
        self.weights.add_groups(groups);
        self.weights.note_dead_end(&option.nodes().map(QuadsNode::item));
    }
}

impl Layout for Quads {
    type Key = QuadsKey;
    type Branch = QuadsNode;

    #[inline(always)]
    fn scarcest<S: Simd>(&mut self, simd: S) -> QuadsKey {
        let unused = const {
            let mut lanes = [0; LANES];
            *lanes.last_chunk_mut().unwrap() = [COVERED; LANES - 27];
            lanes
        };
        let mut least = u8x32::splat(simd, COVERED);
        let mut all = [least; BUNDLES];
        for (bundle, lengths) in all.iter_mut().enumerate() {
            *lengths = u8x32::from_slice(simd, self.tiers[self.tier].lengths(bundle))
                | u8x32::simd_from(simd, unused);
            least = least.min(*lengths);
        }
        let least = least.reduce_min();
        QuadsKey::new(least, first_item_with(least, &all))
    }

    #[inline(always)]
    fn only_branch(&self, key: QuadsKey) -> QuadsNode {
        self.next_branch(key.item().head())
    }

    #[inline(always)]
    fn open_choice<S: Simd>(&mut self, simd: S, _: QuadsKey) -> (QuadsNode, usize) {
        let lists = &mut self.tiers[self.tier];
        let head = self.weights.best_item(simd, lists, Prefer::FewOptions).head();
        (lists.below(head), usize::from(*lists.length(head)))
    }

    #[inline(always)]
    fn next_branch(&self, node: QuadsNode) -> QuadsNode {
        self.tiers[self.tier].below(node)
    }

    /// The hint is the smallest changed key, usually a forced item. Keeping a queue of forced items
    /// is no faster, and nor is one branchless loop over all four lists.
    #[inline(always)]
    fn take<const FORCED: bool>(&mut self, taken: QuadsNode) -> QuadsKey {
        self.set_covered(taken.option());
        let (lists, nodes) = (&mut self.tiers[self.tier], taken.option().nodes());
        let (mut trail_length, mut least) = (self.trail_lengths[self.tier], QuadsKey::UNKNOWN);
        let mut hide = |lists: &mut Lists, node: QuadsNode| {
            let (option, kind) = (node.option(), node.kind());
            let nodes = option.nodes();
            for other in [nodes[(kind ^ 1) % 4], nodes[(kind ^ 2) % 4], nodes[(kind ^ 3) % 4]] {
                least = least.min(QuadsKey::new(lists.unlink(other), other.item()));
            }
            lists.note(trail_length, option);
            trail_length += 1;
        };
        hide(lists, taken);
        for list in usize::from(FORCED)..4 {
            let mut node = lists.below(nodes[(taken.kind() ^ list) % 4].at(HEAD));
            while node.place() != HEAD {
                if node != taken {
                    hide(lists, node);
                }
                node = lists.below(node);
            }
        }
        self.trail_lengths[self.tier] = trail_length;
        least
    }

    #[inline(always)]
    fn save(&mut self, level: usize) {
        let (saved, lists) = (&mut self.checkpoints[level], &mut self.tiers[self.tier]);
        (saved.tier, saved.trail_length) = (self.tier, self.trail_lengths[self.tier]);
        for (bundle, lengths) in saved.lengths.iter_mut().enumerate() {
            *lengths = lists.rows(bundle)[LENGTH];
        }
    }

    #[inline(always)]
    fn rewind(&mut self, level: usize) {
        let QuadsCheckpoint { ref lengths, tier, trail_length } = self.checkpoints[level];
        let end = std::mem::replace(&mut self.trail_lengths[tier], trail_length);
        self.tiers[tier].undo(trail_length..end, lengths);
        self.tier = tier;
    }

    /// Adds weight to the item that ran out of options, and to the items of the option taken last.
    #[inline(always)]
    fn note_dead_end(&mut self, emptied: QuadsKey, last: QuadsNode) {
        let [a, b, c, d] = last.option().nodes().map(QuadsNode::item);
        self.weights.note_dead_end(&[emptied.item(), a, b, c, d]);
    }

    #[inline(always)]
    fn reset_weights(&mut self) {
        self.weights.reset();
    }

    #[inline(always)]
    fn option(&self, node: QuadsNode) -> Option<usize> {
        Some(node.option().number())
    }
}

#[cfg(test)]
impl Quads {
    /// The options in each list that is not covered. Panics unless each such list is well formed, and has the
    /// length that it states.
    pub(super) fn audit(&self) -> Vec<Vec<usize>> {
        let mut lists = self.tiers[self.tier].clone();
        let items = (0..BUNDLES * LANES).filter(|item| item % LANES < 27);
        let heads = items.map(|item| QuadsItem(item as u16).head());
        let list = |head| {
            let (length, mut node, mut options) =
                (usize::from(*lists.length(head)), head, Vec::new());
            if length > HEAD {
                return None;
            }
            while lists.below(node) != head {
                assert_eq!(lists.above(lists.below(node)), node);
                node = lists.below(node);
                options.push(node.option().number());
            }
            assert_eq!((lists.above(head), options.len()), (node, length));
            Some(options)
        };
        heads.filter_map(list).collect()
    }
}
