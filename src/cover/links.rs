//! Dancing links for matrices with four items in every option.
//!
//! ```text
//! node    0 .. ITEMS     512 513 514 515   516 517 518 519   ...
//!         list heads     option 0          option 1
//! ```
//!
//! An option's nodes are adjacent and aligned, so the others of node `n` are `n ^ 1`, `n ^ 2` and
//! `n ^ 3`, and there are no sideways links. A node that leaves its list keeps its own links and
//! dances back in with two stores, provided that nodes return in the reverse order of leaving.
//! The trail records that order. Undoing is then one flat loop, where walking the lists again
//! would mispredict a branch at the end of each.

use fearless_simd::prelude::*;

use super::table::Table;

const ITEM_BITS: u32 = 9;
const FIRST_NODE: u16 = 1 << ITEM_BITS;
const ITEM_MASK: i16 = (1 << ITEM_BITS) - 1;
const ONE_OPTION: i16 = 1 << ITEM_BITS;
/// Keys from here up are those of covered items. It leaves room for 31 options in an item.
const COVERED: i16 = 1 << 14;

/// A column of the matrix.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Item(pub u16);

/// An option's entry in the list of one of its items.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Node(u16);

impl Node {
    /// The number of the node's option, counted from 0 in the order of adding.
    pub fn option(self) -> usize {
        usize::from(self.0 - FIRST_NODE) / 4
    }
}

/// An item with its number of options in the bits above it, so that the smallest key names the
/// item with the fewest options.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Key(i16);

impl Key {
    pub const NONE: Self = Self(i16::MAX);

    pub fn item(self) -> Item {
        Item((self.0 & ITEM_MASK) as u16)
    }

    /// How many options can still cover the item.
    pub fn options(self) -> usize {
        (self.0 >> ITEM_BITS) as usize
    }

    pub fn is_covered(self) -> bool {
        self.0 >= COVERED
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C, align(8))]
struct Link {
    up: u16,
    down: u16,
    item: u16,
}

/// The heads of empty lists.
static HEADS: [Link; FIRST_NODE as usize] = {
    let (mut heads, mut item) = ([Link { up: 0, down: 0, item: 0 }; _], 0);
    while item < FIRST_NODE {
        heads[item as usize] = Link { up: item, down: item, item };
        item += 1;
    }
    heads
};

/// A state of the links to come back to.
#[derive(Clone)]
pub(super) struct Mark<const ITEMS: usize> {
    trail_length: u16,
    /// Copying the keys back is cheaper than counting each returning node.
    keys: [i16; ITEMS],
}

impl<const ITEMS: usize> Mark<ITEMS> {
    pub const UNSET: Self = Self { trail_length: 0, keys: [0; ITEMS] };
}

/// A matrix of at most 896 options and 512 items, each item in at most 31 options.
pub struct Links<const ITEMS: usize> {
    links: Table<Link>,
    keys: Table<i16>,
    /// One node of each hidden option. That node is still in its list; its three others are not.
    trail: Table<u16>,
    trail_length: u16,
    end: u16,
}

impl<const ITEMS: usize> Default for Links<ITEMS> {
    fn default() -> Self {
        const { assert!(ITEMS <= FIRST_NODE as usize) };
        let mut links = Self {
            links: Table::new(),
            keys: Table::new(),
            trail: Table::new(),
            trail_length: 0,
            end: FIRST_NODE,
        };
        // Vector scans read past the last item.
        links.keys.slice_mut(0..FIRST_NODE.into()).fill(Key::NONE.0);
        links.clear();
        links
    }
}

impl<const ITEMS: usize> Links<ITEMS> {
    /// Leaves all items uncovered and without options.
    #[inline(always)]
    pub fn clear(&mut self) {
        self.links.slice_mut(0..ITEMS).copy_from_slice(&HEADS[..ITEMS]);
        self.keys.slice_mut(0..ITEMS).iter_mut().zip(0..).for_each(|(key, item)| *key = item);
        self.trail_length = 0;
        self.end = FIRST_NODE;
    }

    /// Marks `item` as covered from the start. No option may contain it.
    #[inline(always)]
    pub fn retire(&mut self, item: Item) {
        self.keys[item.0] = Key::NONE.0;
    }

    /// Adds options of four different items each.
    #[inline(always)]
    pub fn extend(&mut self, options: impl IntoIterator<Item = [Item; 4]>) {
        // An item's last node and key share a word meanwhile, because stores are what takes the time.
        let mut tails = [0u32; FIRST_NODE as usize];
        let (heads, keys) = (self.links.slice(0..ITEMS), self.keys.slice(0..ITEMS));
        for ((tail, head), &key) in tails.iter_mut().zip(heads).zip(keys) {
            *tail = (key as u32) << 16 | u32::from(head.up);
        }
        let mut node = self.end;
        for items in options {
            for Item(item) in items {
                let tail = &mut tails[usize::from(item % FIRST_NODE)];
                let up = *tail as u16;
                *tail = (*tail & !0xffff) + ((ONE_OPTION as u32) << 16) + u32::from(node);
                self.links[node] = Link { up, down: item, item };
                self.links[up].down = node;
                node += 1;
            }
        }
        self.end = node;
        self.links
            .slice_mut(0..ITEMS)
            .iter_mut()
            .zip(&tails)
            .for_each(|(head, &tail)| head.up = tail as u16);
        self.keys
            .slice_mut(0..ITEMS)
            .iter_mut()
            .zip(&tails)
            .for_each(|(key, &tail)| *key = (tail >> 16) as i16);
    }

    /// The first option of an item that has one.
    #[inline(always)]
    pub(super) fn first(&self, item: Item) -> Node {
        Node(self.links[item.0].down)
    }

    /// The option after `node` in its item's list, which covering the item leaves as it is.
    #[inline(always)]
    pub(super) fn after(&self, node: Node) -> Option<Node> {
        let next = self.links[node.0].down;
        (next >= FIRST_NODE).then_some(Node(next))
    }

    /// The four items of the option of `node`, the node's own first.
    #[inline(always)]
    pub(super) fn items(&self, node: Node) -> [Item; 4] {
        [0, 1, 2, 3].map(|other| Item(self.links[node.0 ^ other].item))
    }

    /// The keys in vectors, padded with [`Key::NONE`].
    #[inline(always)]
    fn key_chunks<S: Simd>(&self) -> std::slice::ChunksExact<'_, i16> {
        let padded = ITEMS.next_multiple_of(S::i16s::LEN);
        self.keys.slice(0..padded).chunks_exact(S::i16s::LEN)
    }

    /// The first of the items with the fewest options.
    #[inline(always)]
    pub(super) fn scarcest<S: Simd>(&self, simd: S) -> Key {
        let mut least = S::i16s::splat(simd, Key::NONE.0);
        for keys in self.key_chunks::<S>() {
            least = least.min(S::i16s::from_slice(simd, keys));
        }
        Key(least.reduce_min())
    }

    /// Of the items with as few options as `scarcest`, the first with the greatest weight.
    /// Weights are below 64.
    #[inline(always)]
    pub(super) fn heaviest<S: Simd>(&self, simd: S, scarcest: Key, weights: &Table<i16>) -> Item {
        let zero = S::i16s::splat(simd, 0);
        let weights = weights.slice(0..FIRST_NODE.into());
        let mut best = zero;
        for (keys, weights) in self.key_chunks::<S>().zip(weights.chunks_exact(S::i16s::LEN)) {
            let keys = S::i16s::from_slice(simd, keys);
            let merit = (S::i16s::from_slice(simd, weights) << ITEM_BITS) | (!keys & ITEM_MASK);
            best = best.max(keys.simd_gt(scarcest.0 | ITEM_MASK).select(zero, merit));
        }
        Key(!best.reduce_max()).item()
    }

    /// Puts the option of `node` into the solution: covers its items and hides their other options.
    /// `ALONE` promises that the node's own item has no other.
    ///
    /// Returns the smallest key that changed. That is usually the next forced item, and saves a scan.
    #[inline(always)]
    pub(super) fn take<const ALONE: bool>(&mut self, node: Node) -> Key {
        let [own, others @ ..] = self.items(node);
        let mut hiding = Hiding { trail_length: self.trail_length, least: Key::NONE.0 };
        self.retire(own);
        others.into_iter().for_each(|item| self.retire(item));
        self.hide::<false>(node.0, &mut hiding);
        if !ALONE {
            self.hide_list(own, node.0, &mut hiding);
        }
        for item in others {
            self.hide_list(item, item.0, &mut hiding);
        }
        self.trail_length = hiding.trail_length;
        Key(hiding.least)
    }

    #[inline(always)]
    fn hide_list(&mut self, Item(head): Item, except: u16, hiding: &mut Hiding) {
        let mut node = self.links[head].down;
        while node != head {
            if node != except {
                self.hide::<true>(node, hiding);
            }
            node = self.links[node].down;
        }
    }

    /// Unlinks the other three nodes of an option, and if `COUNT`, lowers their items' keys.
    #[inline(always)]
    fn hide<const COUNT: bool>(&mut self, node: u16, hiding: &mut Hiding) {
        self.trail[hiding.trail_length] = node;
        hiding.trail_length += 1;
        for other in 1..4 {
            let Link { up, down, item } = self.links[node ^ other];
            self.links[up].down = down;
            self.links[down].up = up;
            if COUNT {
                self.keys[item] -= ONE_OPTION;
                hiding.least = hiding.least.min(self.keys[item]);
            }
        }
    }

    /// Makes `mark` stand for the present state.
    #[inline(always)]
    pub(super) fn mark(&self, mark: &mut Mark<ITEMS>) {
        mark.trail_length = self.trail_length;
        mark.keys.copy_from_slice(self.keys.slice(0..ITEMS));
    }

    /// Undoes every [`take`](Self::take) since `mark`.
    #[inline(always)]
    pub(super) fn rewind(&mut self, mark: &Mark<ITEMS>) {
        for place in (mark.trail_length..self.trail_length).rev() {
            let hidden = self.trail[place];
            for other in 1..4 {
                let node = hidden ^ other;
                let Link { up, down, .. } = self.links[node];
                self.links[up].down = node;
                self.links[down].up = node;
            }
        }
        self.trail_length = mark.trail_length;
        self.keys.slice_mut(0..ITEMS).copy_from_slice(&mark.keys);
    }
}

/// What changes with every hidden option, apart from the links so that it stays in registers.
struct Hiding {
    trail_length: u16,
    least: i16,
}

#[cfg(test)]
impl<const ITEMS: usize> Links<ITEMS> {
    /// Every link and key, to compare two moments.
    pub(super) fn image(&self) -> impl PartialEq + std::fmt::Debug + use<ITEMS> {
        let links = self.links.slice(0..self.end.into()).to_vec();
        (links, self.keys.slice(0..ITEMS).to_vec(), self.trail_length)
    }

    /// Panics unless each uncovered item has a well-formed list of the length that its key states.
    pub(super) fn audit(&self) {
        for item in (0..ITEMS as u16).filter(|&item| self.keys[item] < COVERED) {
            let (mut node, mut length) = (item, 0);
            loop {
                let down = self.links[node].down;
                assert_eq!((self.links[down].up, self.links[down].item), (node, item));
                if down == item {
                    break;
                }
                (node, length) = (down, length + 1);
            }
            assert_eq!(self.keys[item], length * ONE_OPTION + item as i16);
        }
    }
}
