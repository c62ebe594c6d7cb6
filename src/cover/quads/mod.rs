//! Dancing links for matrices with four items in every option, and a regular shape.
//!
//! Options come in *groups* of nine *slots*. All options of a group share one item. Their three
//! other items are from three *runs* of nine items each, and slot `s` has item `s` of each run.
//!
//! ```text
//! node           0 .. 8          9       16 .. 24      32 .. 40      48 .. 56
//! group 0    | shared item  | its head | first run  | second run  | third run  |   a node per slot
//! group 1    |  64 ..
//!   ...
//! then the heads of the runs, 16 nodes to a run
//! ```
//!
//! So the other nodes of the option of node `n` are `n ^ 16`, `n ^ 32` and `n ^ 48`, there are no
//! sideways links, and [`linking`] can treat a group as a vector. An unlinked node keeps its own
//! links and returns with two stores, provided that nodes return in the reverse order of leaving.
//! The trail records that order. Undoing is then one flat loop, where walking the lists again would
//! mispredict a branch at the end of each.

mod linking;
mod masked_array;
mod weights;

use fearless_simd::prelude::*;

use super::{ItemKey, Layout};
use masked_array::MaskedArray;
use weights::Weights;

const GROUPS: usize = 81;
const RUNS: usize = 27;
const SLOTS: usize = 9;
/// The items of the groups come first, and then the nine items of each run.
const ITEMS: usize = GROUPS + SLOTS * RUNS;

/// The nodes that one vector holds.
const ROW: usize = 16;
const FIRST_RUN_ROW: usize = 4 * GROUPS;
const MOST_NODES: usize = (ROW * (FIRST_RUN_ROW + RUNS)).next_power_of_two();

const ITEM_BITS: u32 = 9;
const MOST_ITEMS: usize = 1 << ITEM_BITS;
const ITEM_MASK: i16 = (1 << ITEM_BITS) - 1;
const ONE_OPTION: i16 = 1 << ITEM_BITS;
/// Keys from here up belong to covered items. This leaves room for 31 options in an item.
const COVERED: i16 = 1 << 14;

/// The number of a column of the matrix.
type QuadsItem = u16;

/// The options of one group, as a bit for each slot.
pub type Slots = u16;

/// An option's entry in the list of one of its items.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct QuadsNode(u16);

impl QuadsNode {
    /// The number of the node's option: nine times its group, plus its slot.
    #[inline(always)]
    pub fn option(self) -> usize {
        SLOTS * (usize::from(self.0) / (4 * ROW)) + usize::from(self.0) % ROW
    }
}

/// An item with its number of options in the bits above it, so that the smallest key names the
/// item with the fewest options.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct QuadsKey(i16);

impl QuadsKey {
    fn item(self) -> QuadsItem {
        (self.0 & ITEM_MASK) as u16
    }
}

impl ItemKey for QuadsKey {
    const UNKNOWN: Self = Self(i16::MAX);

    #[inline(always)]
    fn branch_count(self) -> usize {
        (self.0 >> ITEM_BITS) as usize
    }

    #[inline(always)]
    fn is_solved(self) -> bool {
        self.0 >= COVERED
    }
}

/// A saved state of the links, for a rewind.
#[derive(Clone)]
struct QuadsCheckpoint {
    trail_length: u16,
    /// Copying the keys back is cheaper than counting each returning node.
    keys: [i16; ITEMS],
}

/// A matrix of [`GROUPS`] groups over [`RUNS`] runs, with each run in at most 31 groups.
pub struct Quads {
    up: MaskedArray<u16, MOST_NODES>,
    down: MaskedArray<u16, MOST_NODES>,
    items: MaskedArray<QuadsItem, MOST_NODES>,
    heads: MaskedArray<u16, MOST_ITEMS>,
    keys: MaskedArray<i16, MOST_ITEMS>,
    /// One node of each hidden option.
    trail: MaskedArray<u16, 1024>,
    trail_length: u16,
    runs: [[u8; 3]; GROUPS],
    checkpoints: Vec<QuadsCheckpoint>,
    weights: Weights,
}

impl Quads {
    /// A matrix whose groups have these `runs`, three different ones each. No option is linked yet.
    pub fn new(runs: [[u8; 3]; GROUPS]) -> Self {
        let mut quads = Self {
            up: MaskedArray::new(),
            down: MaskedArray::new(),
            items: MaskedArray::new(),
            heads: MaskedArray::new(),
            keys: MaskedArray::new(),
            trail: MaskedArray::new(),
            trail_length: 0,
            runs,
            checkpoints: vec![QuadsCheckpoint { trail_length: 0, keys: [0; ITEMS] }; GROUPS + 1],
            weights: Weights::new(),
        };
        quads.label_nodes();
        // Vector scans read past the last item.
        quads.keys.slice_mut(0..MOST_ITEMS).fill(QuadsKey::UNKNOWN.0);
        quads
    }

    /// Marks `item` as covered. No linked option may contain it.
    #[inline(always)]
    pub fn set_covered(&mut self, item: QuadsItem) {
        self.keys[item] = QuadsKey::UNKNOWN.0;
    }

    /// Hides linked options that are known to be in no solution, until the next rewind.
    #[inline(always)]
    pub fn hide_options(&mut self, options: impl Iterator<Item = (usize, Slots)>) {
        let first = self.trail_length;
        self.add_to_trail(options);
        for place in first..self.trail_length {
            let node = usize::from(self.trail[place]) % MOST_NODES;
            for other in 0..4 {
                let item = self.unlink((node ^ (ROW * other)) as u16);
                self.keys[item] -= ONE_OPTION;
            }
        }
    }

    /// The first option and the option count of the item to branch on: among those with several
    /// options, of which there must be one, the item with the fewest for its weight. Also looking
    /// at the sizes of neighbouring items does not pay.
    #[inline(always)]
    pub fn choose<S: Simd>(&self, simd: S) -> (QuadsNode, usize) {
        let weights = self.weights.all().chunks_exact(S::u16s::LEN);
        let worst = S::u16s::splat(simd, u16::MAX);
        let mut least = worst;
        // The seven bits above the item hold a cost, in eighths of an option.
        for (keys, weights) in self.key_chunks::<S>().zip(weights) {
            let keys = (S::i16s::from_slice(simd, keys) - 2 * ONE_OPTION).cast_unsigned();
            let (item, spare) = (keys & ITEM_MASK as u16, keys >> ITEM_BITS);
            let discount = (S::u16s::from_slice(simd, weights) >> 6).min(63);
            let cost = (spare.min(7) << 3) + 63 - discount;
            let has_several = keys.simd_lt((COVERED - 2 * ONE_OPTION) as u16);
            least = least.min(has_several.select(cost << ITEM_BITS | item, worst));
        }
        let item = least.reduce_min() & ITEM_MASK as u16;
        (self.first(item), QuadsKey(self.keys[item]).branch_count())
    }

    /// Adds the weight of a dead end to the items of the option of `node`, and to the shared item
    /// of each group whose flag is 1. Flags are 0 or 1.
    #[inline(always)]
    pub fn note_dead_end_with(&mut self, node: QuadsNode, flags: &[u8; GROUPS]) {
        self.weights.note_dead_end(&self.items(node));
        self.weights.add_flagged(flags);
    }

    #[inline(always)]
    fn first(&self, item: QuadsItem) -> QuadsNode {
        QuadsNode(self.down[self.heads[item]])
    }

    /// The four items of the option of `node`, the node's own first.
    #[inline(always)]
    fn items(&self, QuadsNode(node): QuadsNode) -> [QuadsItem; 4] {
        [self.items[node], self.items[node ^ 16], self.items[node ^ 32], self.items[node ^ 48]]
    }

    /// The keys in vectors, padded with [`QuadsKey::UNKNOWN`].
    #[inline(always)]
    fn key_chunks<S: Simd>(&self) -> std::slice::ChunksExact<'_, i16> {
        let padded = ITEMS.next_multiple_of(S::i16s::LEN);
        self.keys.slice(0..padded).chunks_exact(S::i16s::LEN)
    }

    /// Hides the options of `item`. One branchless loop over all lists of an option is no faster.
    #[inline(always)]
    fn hide_list(&mut self, item: QuadsItem, except: Option<QuadsNode>, state: &mut HideState) {
        let head = self.heads[item];
        let mut node = self.down[head];
        while node != head {
            if Some(QuadsNode(node)) != except {
                self.hide::<true>(node, state);
            }
            node = self.down[node];
        }
    }

    /// Unlinks the other three nodes of an option, and if `COUNT`, lowers their items' keys.
    #[inline(always)]
    fn hide<const COUNT: bool>(&mut self, node: u16, state: &mut HideState) {
        self.trail[state.trail_length] = node;
        state.trail_length += 1;
        for other in 1..4 {
            let item = self.unlink(node ^ (ROW * other) as u16);
            if COUNT {
                self.keys[item] -= ONE_OPTION;
                state.least = state.least.min(self.keys[item]);
            }
        }
    }

    /// Takes a node out of its list, and returns its item.
    #[inline(always)]
    fn unlink(&mut self, node: u16) -> QuadsItem {
        let (up, down, item) = (self.up[node], self.down[node], self.items[node]);
        self.down[up] = down;
        self.up[down] = up;
        item
    }
}

impl Layout for Quads {
    type Key = QuadsKey;
    type Branch = QuadsNode;

    #[inline(always)]
    fn scarcest<S: Simd>(&mut self, simd: S) -> QuadsKey {
        let mut least = S::i16s::splat(simd, QuadsKey::UNKNOWN.0);
        for keys in self.key_chunks::<S>() {
            least = least.min(S::i16s::from_slice(simd, keys));
        }
        QuadsKey(least.reduce_min())
    }

    #[inline(always)]
    fn only_branch(&self, key: QuadsKey) -> QuadsNode {
        self.first(key.item())
    }

    #[inline(always)]
    fn open_choice<S: Simd>(&mut self, simd: S, _: QuadsKey) -> (QuadsNode, usize) {
        self.choose(simd)
    }

    #[inline(always)]
    fn next_branch(&self, node: QuadsNode) -> QuadsNode {
        QuadsNode(self.down[node.0])
    }

    /// The hint is the smallest changed key, usually a forced item. Keeping a queue of forced items
    /// is no faster.
    #[inline(always)]
    fn take<const FORCED: bool>(&mut self, node: QuadsNode) -> QuadsKey {
        let [own, others @ ..] = self.items(node);
        let mut state = HideState { trail_length: self.trail_length, least: QuadsKey::UNKNOWN.0 };
        self.set_covered(own);
        others.into_iter().for_each(|item| self.set_covered(item));
        self.hide::<false>(node.0, &mut state);
        if !FORCED {
            self.hide_list(own, Some(node), &mut state);
        }
        for item in others {
            self.hide_list(item, None, &mut state);
        }
        self.trail_length = state.trail_length;
        QuadsKey(state.least)
    }

    #[inline(always)]
    fn save(&mut self, level: usize) {
        let saved = &mut self.checkpoints[level];
        saved.trail_length = self.trail_length;
        saved.keys.copy_from_slice(self.keys.slice(0..ITEMS));
    }

    /// Relinks all four nodes of each option. For a node that stayed in its list, that is harmless.
    #[inline(always)]
    fn rewind(&mut self, level: usize) {
        let saved = &self.checkpoints[level];
        if saved.trail_length == self.trail_length {
            return;
        }
        for place in (saved.trail_length..self.trail_length).rev() {
            let hidden = usize::from(self.trail[place]) % MOST_NODES;
            for other in 0..4 {
                let node = (hidden ^ (ROW * other)) as u16;
                let (up, down) = (self.up[node], self.down[node]);
                self.down[up] = node;
                self.up[down] = node;
            }
        }
        self.trail_length = saved.trail_length;
        self.keys.slice_mut(0..ITEMS).copy_from_slice(&saved.keys);
    }

    /// Adds weight to the item that ran out of options, and to the items of the option taken last.
    #[inline(always)]
    fn note_dead_end(&mut self, emptied: QuadsKey, last: QuadsNode) {
        let [a, b, c, d] = self.items(last);
        self.weights.note_dead_end(&[emptied.item(), a, b, c, d]);
    }

    #[inline(always)]
    fn reset_weights(&mut self) {
        self.weights.reset();
    }

    #[inline(always)]
    fn option(&self, node: QuadsNode) -> Option<usize> {
        Some(node.option())
    }
}

/// The values that each hidden option changes, kept apart from [`Quads`] to stay in registers.
struct HideState {
    trail_length: u16,
    least: i16,
}

#[cfg(test)]
impl Quads {
    /// A copy of every link and key, for comparing two states.
    pub(super) fn snapshot(&self) -> impl PartialEq + std::fmt::Debug + use<> {
        let links = [&self.up, &self.down].map(|links| links.slice(0..MOST_NODES).to_vec());
        (links, self.keys.slice(0..ITEMS).to_vec(), self.trail_length)
    }

    /// Panics unless each uncovered item has a well-formed list of the length that its key states.
    pub(super) fn audit(&self) {
        for item in (0..ITEMS as u16).filter(|&item| self.keys[item] < COVERED) {
            let (mut node, mut length) = (self.heads[item], 0);
            loop {
                let down = self.down[node];
                assert_eq!(self.up[down], node);
                if down == self.heads[item] {
                    break;
                }
                assert_eq!(self.items[down], item);
                (node, length) = (down, length + 1);
            }
            assert_eq!(self.keys[item], length * ONE_OPTION + item as i16);
        }
    }
}
