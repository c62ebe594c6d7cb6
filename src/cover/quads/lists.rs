//! The doubly linked list of each item, with the trail of the options that have left them.
//!
//! ```text
//!                    lane 0  1  ...  26
//! down, place 0    |                      |    a bundle: 27 lists side by side, with a byte for each link
//!   ...
//! down, head       |                      |
//! length           |                      |
//! up, place 0      |                      |
//!   ...
//! up, head         |                      |
//! ```
//!
//! A list's nodes lie in one lane, so a link need only name a place. An unlinked node keeps its own links and
//! returns with two stores, provided that nodes return in the reverse order of leaving. The trail records
//! that order. Undoing is then one flat loop, where walking the lists again would mispredict a branch at the end of each.

use super::shape::{
    BUNDLE_STRIDE, BUNDLES, GROUPS, HEAD, LANES, PerItem, QuadsNode, QuadsOption, SLOTS,
};

/// The rows of a bundle at which its parts start.
pub const DOWN: usize = 0;
pub const LENGTH: usize = HEAD + 1;
pub const UP: usize = LENGTH + 1;

/// A link is a place times this. Twice that is the distance from place 0, which an address can include for free.
pub const LINK_UNIT: usize = LANES / 2;

/// One AND brings a node below this, so no index needs a bounds check or `unsafe`.
const MOST_NODES: usize = (BUNDLES * BUNDLE_STRIDE).next_power_of_two();

#[derive(Clone)]
#[repr(C, align(64))]
pub struct Lists {
    bytes: [u8; MOST_NODES + BUNDLE_STRIDE],
    trail: [QuadsOption; GROUPS * SLOTS],
}

/// The offsets of a node and of place 0 of its list.
#[inline(always)]
fn offsets(node: QuadsNode) -> (usize, usize) {
    (usize::from(node.0) % MOST_NODES, usize::from(node.at(0).0) % MOST_NODES)
}

#[inline(always)]
fn distance(link: u8) -> usize {
    usize::from(link) * (LANES / LINK_UNIT)
}

impl Lists {
    pub fn new() -> Self {
        Self { bytes: [0; _], trail: [QuadsOption::default(); _] }
    }

    #[inline(always)]
    pub fn rows(&mut self, bundle: usize) -> &mut [[u8; LANES]] {
        self.bytes[BUNDLE_STRIDE * bundle..][..BUNDLE_STRIDE].as_chunks_mut().0
    }

    /// The length of each list of `bundle`.
    #[inline(always)]
    pub fn lengths(&self, bundle: usize) -> &[u8; LANES] {
        &self.bytes[BUNDLE_STRIDE * bundle..][..BUNDLE_STRIDE].as_chunks().0[LENGTH]
    }

    /// The length of the list that `node` belongs to.
    #[inline(always)]
    pub fn length(&mut self, node: QuadsNode) -> &mut u8 {
        &mut self.bytes[offsets(node).1 + LANES * LENGTH]
    }

    #[inline(always)]
    pub fn below(&self, node: QuadsNode) -> QuadsNode {
        node.at(usize::from(self.bytes[offsets(node).0 + LANES * DOWN]) / LINK_UNIT)
    }

    #[cfg(test)]
    pub fn above(&self, node: QuadsNode) -> QuadsNode {
        node.at(usize::from(self.bytes[offsets(node).0 + LANES * UP]) / LINK_UNIT)
    }

    /// Takes a node out of its list, and returns the list's new length.
    #[inline(always)]
    pub fn unlink(&mut self, node: QuadsNode) -> u8 {
        let (own, list) = offsets(node);
        let (down, up) = (self.bytes[own + LANES * DOWN], self.bytes[own + LANES * UP]);
        let length = *self.length(node) - 1;
        self.bytes[list + LANES * DOWN + distance(up)] = down;
        self.bytes[list + LANES * UP + distance(down)] = up;
        *self.length(node) = length;
        length
    }

    /// Notes that nodes of `option` are unlinked, as the trail's entry of this `index`.
    #[inline(always)]
    pub fn note(&mut self, index: usize, option: QuadsOption) {
        self.trail[index] = option;
    }

    /// Undoes these entries of the trail, before which the lists had these `lengths`. To copy those back is cheaper
    /// than to count each returning node.
    ///
    /// It relinks all four nodes of each option. For a node that stayed in its list, that is harmless.
    #[inline(always)]
    pub fn undo(&mut self, entries: std::ops::Range<usize>, lengths: &PerItem) {
        for index in entries.rev() {
            for &node in self.trail[index].nodes() {
                let ((own, list), link) = (offsets(node), (LINK_UNIT * node.place()) as u8);
                let (down, up) = (self.bytes[own + LANES * DOWN], self.bytes[own + LANES * UP]);
                self.bytes[list + LANES * DOWN + distance(up)] = link;
                self.bytes[list + LANES * UP + distance(down)] = link;
            }
        }
        for (bundle, lengths) in lengths.iter().enumerate() {
            self.rows(bundle)[LENGTH] = *lengths;
        }
    }
}
