//! Where the options, the items and the nodes of [`Quads`](super::Quads) lie.
//!
//! The 81 *groups* have four coordinates from 0 to 2: `[a, b, c, d]` is group `27a + 9b + 3c + d`. Each group
//! has an option in each of nine *slots*. An option has four items, which it shares with
//!
//! 1. the other slots of its group,
//! 2. the same slot of the groups with its `a` and `b`,
//! 3. with its `c` and `d`,
//! 4. and with its `a` and `c`.
//!
//! So each item has nine *places* for options. The 81 items of each kind make three *bundles* of 27, and
//! each item has a lane of its bundle's vectors.

use fearless_simd::u16x16;

pub const GROUPS: usize = 81;
pub const SLOTS: usize = 9;
pub const BUNDLES: usize = 12;
pub const LANES: usize = 32;
/// The place of a list's head.
pub const HEAD: usize = SLOTS;
/// From one bundle's nodes to the next's. It is a power of two, so that a node's bits tell its item.
pub const BUNDLE_STRIDE: usize = 1024;

/// A set of options. Group `[a, b, c, d]` is lane `4a + c` of vector `[b][d]`, with a bit for each slot.
/// All other lanes are zero.
pub type OptionSets<S> = [[u16x16<S>; 3]; 3];

/// A byte for each item.
pub type PerItem = [[u8; LANES]; BUNDLES];

/// An option, as the number of its bit in [`OptionSets`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct QuadsOption(pub(super) u16);

/// An option's entry in the list of one of its items, or a list's head: a bundle, a place and a lane.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct QuadsNode(pub(super) u16);

/// A bundle times [`LANES`], plus a lane.
#[derive(Clone, Copy, PartialEq)]
pub struct QuadsItem(pub(super) u16);

const fn node(bundle: usize, place: usize, lane: usize) -> QuadsNode {
    QuadsNode((BUNDLE_STRIDE * bundle + LANES * place + lane) as u16)
}

const fn coordinates(group: usize) -> [usize; 4] {
    [group / 27, group / 9 % 3, group / 3 % 3, group % 3]
}

const fn nodes_of(group: usize, slot: usize) -> [QuadsNode; 4] {
    let [a, b, c, d] = coordinates(group);
    [
        node(b, slot, 9 * a + 3 * c + d),
        node(3 + b, 3 * c + d, 9 * a + slot),
        node(6 + d, 3 * a + b, 9 * c + slot),
        node(9 + a, 3 * b + d, 9 * c + slot),
    ]
}

static NODES: [[QuadsNode; 4]; 9 * 256] = {
    let (mut nodes, mut number) = ([[QuadsNode(0); 4]; _], 0);
    while number < GROUPS * SLOTS {
        let (group, slot) = (number / SLOTS, number % SLOTS);
        nodes[QuadsOption::new(group, slot).0 as usize] = nodes_of(group, slot);
        number += 1;
    }
    nodes
};

static OPTIONS: [QuadsOption; BUNDLES * BUNDLE_STRIDE] = {
    let (mut options, mut entry) = ([QuadsOption(0); _], 0);
    while entry < 4 * GROUPS * SLOTS {
        let (group, slot) = (entry / 4 / SLOTS, entry / 4 % SLOTS);
        options[nodes_of(group, slot)[entry % 4].0 as usize] = QuadsOption::new(group, slot);
        entry += 1;
    }
    options
};

impl QuadsOption {
    pub const fn new(group: usize, slot: usize) -> Self {
        let [a, b, c, d] = coordinates(group);
        Self((256 * (3 * b + d) + 16 * (4 * a + c) + slot) as u16)
    }

    /// The option's vector in [`OptionSets`], counted from 0 to 8, its lane and its slot.
    #[inline(always)]
    pub fn position(self) -> [usize; 3] {
        let bit = usize::from(self.0);
        [bit / 256, bit / 16 % 16, bit % 16]
    }

    /// Nine times its group, plus its slot.
    pub fn number(self) -> usize {
        let [vector, lane, slot] = self.position();
        SLOTS * (27 * (lane / 4) + 9 * (vector / 3) + 3 * (lane % 4) + vector % 3) + slot
    }

    /// Its node in an item of each kind.
    #[inline(always)]
    pub(super) fn nodes(self) -> &'static [QuadsNode; 4] {
        &NODES[usize::from(self.0)]
    }
}

impl QuadsNode {
    /// The node must not be a head.
    #[inline(always)]
    pub fn option(self) -> QuadsOption {
        OPTIONS[usize::from(self.0)]
    }

    #[inline(always)]
    pub(super) fn item(self) -> QuadsItem {
        let node = usize::from(self.0);
        QuadsItem((node / BUNDLE_STRIDE * LANES + node % LANES) as u16)
    }

    #[inline(always)]
    pub(super) fn place(self) -> usize {
        usize::from(self.0) / LANES % 16
    }

    /// The node at `place` in the same list.
    #[inline(always)]
    pub(super) fn at(self, place: usize) -> Self {
        Self(self.0 & !(15 * LANES as u16) | (LANES * place) as u16)
    }

    /// Which of its option's four nodes this is.
    #[inline(always)]
    pub(super) fn kind(self) -> usize {
        usize::from(self.0) / (3 * BUNDLE_STRIDE)
    }
}

impl QuadsItem {
    #[inline(always)]
    pub fn head(self) -> QuadsNode {
        node(usize::from(self.0) / LANES, HEAD, usize::from(self.0) % LANES)
    }
}
