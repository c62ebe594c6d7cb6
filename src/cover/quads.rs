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

use super::table::{CAPACITY, Table};
use super::weights::Weights;
use super::{Layout, Scarcest};

const ITEM_BITS: u32 = 9;
const FIRST_NODE: u16 = 1 << ITEM_BITS;
const ITEM_MASK: i16 = (1 << ITEM_BITS) - 1;
const ONE_OPTION: i16 = 1 << ITEM_BITS;
/// Keys from here up are those of covered items. It leaves room for 31 options in an item.
const COVERED: i16 = 1 << 14;

/// The number of a column of the matrix.
type Item = u16;

/// An option's entry in the list of one of its items.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Node(u16);

impl Node {
    /// Options count from 0, in the order of the matrix.
    #[inline(always)]
    pub fn option(self) -> usize {
        usize::from(self.0 - FIRST_NODE) / 4
    }
}

/// An item with its number of options in the bits above it, so that the smallest key names the
/// item with the fewest options.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Key(i16);

impl Key {
    fn item(self) -> Item {
        (self.0 & ITEM_MASK) as u16
    }
}

impl Scarcest for Key {
    const UNKNOWN: Self = Self(i16::MAX);

    #[inline(always)]
    fn ways(self) -> usize {
        (self.0 >> ITEM_BITS) as usize
    }

    #[inline(always)]
    fn is_solved(self) -> bool {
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

/// For each item without options, its key above its head.
const EMPTY_TAILS: [u32; FIRST_NODE as usize] = {
    let (mut tails, mut item) = ([0; _], 0);
    while item < tails.len() {
        tails[item] = (item << 16 | item) as u32;
        item += 1;
    }
    tails
};

#[inline(always)]
fn nodes(option: u16) -> [u16; 4] {
    let first = (FIRST_NODE + 4 * option) % CAPACITY as u16;
    [first, first + 1, first + 2, first + 3]
}

/// A state of the links to come back to.
#[derive(Clone)]
struct Mark<const ITEMS: usize> {
    trail_length: u16,
    /// Copying the keys back is cheaper than counting each returning node.
    keys: [i16; ITEMS],
}

/// A matrix of at most 896 options and 512 items, each item in at most 31 options.
pub struct Quads<const ITEMS: usize> {
    links: Table<Link>,
    keys: Table<i16>,
    /// One node of each hidden option. That node is still in its list; its three others are not.
    trail: Table<u16>,
    trail_length: u16,
    marks: Vec<Mark<ITEMS>>,
    weights: Weights<ITEMS>,
}

impl<const ITEMS: usize> Quads<ITEMS> {
    /// A matrix with these options, of four different items each. None of them is linked yet.
    pub fn new(options: &[[Item; 4]]) -> Self {
        const { assert!(ITEMS <= FIRST_NODE as usize) };
        let mut quads = Self {
            links: Table::new(),
            keys: Table::new(),
            trail: Table::new(),
            trail_length: 0,
            marks: vec![Mark { trail_length: 0, keys: [0; ITEMS] }; ITEMS / 4 + 1],
            weights: Weights::new(),
        };
        let items = (0..FIRST_NODE).chain(options.as_flattened().iter().copied());
        (0..).zip(items).for_each(|(node, item)| quads.links[node].item = item);
        // Vector scans read past the last item.
        quads.keys.slice_mut(0..FIRST_NODE.into()).fill(Key::UNKNOWN.0);
        quads.link(&[]);
        quads
    }

    /// Uncovers all items, and gives them these options and no others.
    #[inline(always)]
    pub fn link(&mut self, options: &[u16]) {
        self.links.slice_mut(0..ITEMS).copy_from_slice(&HEADS[..ITEMS]);
        // An item's last node and key share a word meanwhile, because stores are what takes the time.
        let mut tails: [u32; FIRST_NODE as usize] = EMPTY_TAILS;
        for &option in options {
            for node in nodes(option) {
                let item = self.links[node].item;
                let tail = &mut tails[usize::from(item % FIRST_NODE)];
                let up = *tail as u16;
                *tail = (*tail & !0xffff) + ((ONE_OPTION as u32) << 16) + u32::from(node);
                (self.links[node].up, self.links[node].down) = (up, item);
                self.links[up].down = node;
            }
        }
        let heads = self.links.slice_mut(0..ITEMS).iter_mut();
        heads.zip(&tails).for_each(|(head, &tail)| head.up = tail as u16);
        let keys = self.keys.slice_mut(0..ITEMS).iter_mut();
        keys.zip(&tails).for_each(|(key, &tail)| *key = (tail >> 16) as i16);
        self.trail_length = 0;
    }

    /// Marks `item` as covered. No linked option may contain it.
    #[inline(always)]
    pub fn retire(&mut self, item: Item) {
        self.keys[item] = Key::UNKNOWN.0;
    }

    /// Hides linked options that are known to be in no solution, until the next rewind.
    #[inline(always)]
    pub fn discard(&mut self, options: &[u16]) {
        let mut place = self.trail_length;
        for &option in options {
            self.trail[place] = nodes(option)[0];
            place += 1;
            for node in nodes(option) {
                let item = self.unlink(node);
                self.keys[item] -= ONE_OPTION;
            }
        }
        self.trail_length = place;
    }

    /// The first option, and the number of options, of the item to branch on: the one with the fewest
    /// for its weight, among those that have several. There must be such an item.
    #[inline(always)]
    pub fn choose<S: Simd>(&self, simd: S) -> (Node, usize) {
        let weights = self.weights.first(FIRST_NODE.into()).chunks_exact(S::u16s::LEN);
        let worst = S::u16s::splat(simd, u16::MAX);
        let mut least = worst;
        // The seven bits above the item hold a cost, in eighths of an option.
        for (keys, weights) in self.key_chunks::<S>().zip(weights) {
            let keys = (S::i16s::from_slice(simd, keys) - 2 * ONE_OPTION).cast_unsigned();
            let (item, spare) = (keys & ITEM_MASK as u16, keys >> ITEM_BITS);
            let relief = (S::u16s::from_slice(simd, weights) >> 6).min(63);
            let cost = (spare.min(7) << 3) + 63 - relief;
            let has_several = keys.simd_lt((COVERED - 2 * ONE_OPTION) as u16);
            least = least.min(has_several.select(cost << ITEM_BITS | item, worst));
        }
        let item = least.reduce_min() & ITEM_MASK as u16;
        (Node(self.links[item].down), Key(self.keys[item]).ways())
    }

    /// Blames a dead end on the items of the option of `node`, and on each of the first items whose
    /// byte is 1 and not 0.
    #[inline(always)]
    pub fn blame_with(&mut self, node: Node, is_blamed: &[u8]) {
        self.weights.note_dead_end(&self.items(node));
        self.weights.blame_also(is_blamed);
    }

    /// Takes a node out of its list, and returns its item.
    #[inline(always)]
    fn unlink(&mut self, node: u16) -> Item {
        let Link { up, down, item } = self.links[node];
        self.links[up].down = down;
        self.links[down].up = up;
        item
    }

    /// The four items of the option of `node`, the node's own first.
    #[inline(always)]
    fn items(&self, node: Node) -> [Item; 4] {
        [0, 1, 2, 3].map(|other| self.links[node.0 ^ other].item)
    }

    /// The keys in vectors, padded with [`Key::UNKNOWN`].
    #[inline(always)]
    fn key_chunks<S: Simd>(&self) -> std::slice::ChunksExact<'_, i16> {
        let padded = ITEMS.next_multiple_of(S::i16s::LEN);
        self.keys.slice(0..padded).chunks_exact(S::i16s::LEN)
    }

    #[inline(always)]
    fn hide_list(&mut self, head: Item, except: u16, hiding: &mut Hiding) {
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
            let item = self.unlink(node ^ other);
            if COUNT {
                self.keys[item] -= ONE_OPTION;
                hiding.least = hiding.least.min(self.keys[item]);
            }
        }
    }
}

impl<const ITEMS: usize> Layout for Quads<ITEMS> {
    type Key = Key;
    type Branch = Node;

    #[inline(always)]
    fn scarcest<S: Simd>(&mut self, simd: S) -> Key {
        let mut least = S::i16s::splat(simd, Key::UNKNOWN.0);
        for keys in self.key_chunks::<S>() {
            least = least.min(S::i16s::from_slice(simd, keys));
        }
        Key(least.reduce_min())
    }

    #[inline(always)]
    fn only(&self, key: Key) -> Node {
        Node(self.links[key.item()].down)
    }

    #[inline(always)]
    fn open<S: Simd>(&mut self, simd: S, _: Key) -> (Node, usize) {
        self.choose(simd)
    }

    #[inline(always)]
    fn after(&self, node: Node) -> Node {
        Node(self.links[node.0].down)
    }

    /// The hint is the smallest key that changed. That is usually the next forced item.
    #[inline(always)]
    fn take<const ALONE: bool>(&mut self, node: Node) -> Key {
        let [own, others @ ..] = self.items(node);
        let mut hiding = Hiding { trail_length: self.trail_length, least: Key::UNKNOWN.0 };
        self.retire(own);
        others.into_iter().for_each(|item| self.retire(item));
        self.hide::<false>(node.0, &mut hiding);
        if !ALONE {
            self.hide_list(own, node.0, &mut hiding);
        }
        for item in others {
            self.hide_list(item, item, &mut hiding);
        }
        self.trail_length = hiding.trail_length;
        Key(hiding.least)
    }

    #[inline(always)]
    fn mark(&mut self, level: usize) {
        let mark = &mut self.marks[level];
        mark.trail_length = self.trail_length;
        mark.keys.copy_from_slice(self.keys.slice(0..ITEMS));
    }

    #[inline(always)]
    fn rewind(&mut self, level: usize) {
        let mark = &self.marks[level];
        if mark.trail_length == self.trail_length {
            return;
        }
        for place in (mark.trail_length..self.trail_length).rev() {
            let hidden = self.trail[place];
            for other in 0..4 {
                let node = hidden ^ other;
                let Link { up, down, .. } = self.links[node];
                self.links[up].down = node;
                self.links[down].up = node;
            }
        }
        self.trail_length = mark.trail_length;
        self.keys.slice_mut(0..ITEMS).copy_from_slice(&mark.keys);
    }

    /// Adds weight to the item that ran out of options, and to those of the option that did it.
    #[inline(always)]
    fn blame(&mut self, emptied: Key, last: Node) {
        let [a, b, c, d] = self.items(last);
        self.weights.note_dead_end(&[emptied.item(), a, b, c, d]);
    }

    #[inline(always)]
    fn forget(&mut self) {
        self.weights.forget();
    }

    #[inline(always)]
    fn option(&self, node: Node) -> Option<usize> {
        Some(node.option())
    }
}

/// What changes with every hidden option, apart from the links so that it stays in registers.
struct Hiding {
    trail_length: u16,
    least: i16,
}

#[cfg(test)]
impl<const ITEMS: usize> Quads<ITEMS> {
    /// Every link and key, to compare two moments.
    pub(super) fn image(&self) -> impl PartialEq + std::fmt::Debug + use<ITEMS> {
        let links = self.links.slice(0..1024).to_vec();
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
