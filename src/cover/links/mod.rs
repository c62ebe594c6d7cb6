//! Dancing links for any problem.
//!
//! ```text
//! node   0 .. primaries   .. items    option 0   spacer   option 1   spacer   ...
//!        list heads
//! ```
//!
//! An option's nodes are adjacent, and the spacer after them points back to the first, so there are
//! no sideways links. Each unlinked node goes on a trail, from which a rewind links it in again.
//!
//! An item that may be covered several times branches on which of its options is the first in the
//! solution, so each branch rules out those before it. If it need not be covered any more, a last
//! branch takes none. That is Knuth's Algorithm M.

mod signature;

use std::sync::Arc;

use fearless_simd::prelude::*;

use super::problem::Bounds;
use super::{ItemKey, Layout, Problem};

/// Added to the key of an item that is covered or secondary. No size comes near it.
const CLOSED: i32 = 1 << 30;
const SPACER: u32 = u32::MAX;
/// The colour that marks the head and the nodes of a primary item with bounds other than 1 to 1.
const BOUNDED: u32 = u32::MAX;
/// The keys scanned between two tests for an early exit. A multiple of every vector's length.
const SCAN_CHUNK: usize = 256;
const PADDING: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq)]
struct LinksNode {
    /// In a spacer, the option's first node.
    up: u32,
    /// In a spacer, the option's number.
    down: u32,
    item: u32,
    colour: u32,
}

/// The item's branch count in the upper half, and its number in the lower. Counts below 0 mean 0.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct LinksKey(i64);

impl LinksKey {
    #[inline(always)]
    fn new(branch_count: i32, item: u32) -> Self {
        Self(i64::from(branch_count) << 32 | i64::from(item))
    }

    #[inline(always)]
    fn item(self) -> u32 {
        self.0 as u32
    }
}

impl ItemKey for LinksKey {
    const UNKNOWN: Self = Self(i64::MAX);

    #[inline(always)]
    fn branch_count(self) -> usize {
        (self.0 >> 32).max(0) as usize
    }

    #[inline(always)]
    fn is_solved(self) -> bool {
        self == Self::UNKNOWN
    }
}

/// A saved state: the lengths of the three trails, and `first_open`, which is cheaper to copy than
/// to undo.
#[derive(Clone, Copy, Default)]
struct LinksCheckpoint {
    unlinked: usize,
    closed: usize,
    used: usize,
    /// All primary items before this one are covered.
    first_open: usize,
}

#[derive(Clone)]
pub struct Links {
    nodes: Vec<LinksNode>,
    /// For an open primary item, its branch count: its live options, minus the uses that it needs
    /// beyond one, or plus one if it needs none. The primary items are padded to whole vectors.
    keys: Vec<i32>,
    primaries: usize,
    bounds: Arc<[Bounds]>,
    /// For a bounded item, the options taken that have it. For a secondary item, 1 once coloured.
    uses: Vec<u32>,
    /// The trails that a rewind undoes: unlinked nodes and closed items, both allocated at full
    /// size, and the items whose `uses` went up.
    unlinked: Vec<u32>,
    closed: Vec<u32>,
    used: Vec<u32>,
    now: LinksCheckpoint,
    checkpoints: Vec<LinksCheckpoint>,
    /// For each primary item, one more than the dead ends at it. Empty if weights are not used.
    pub(super) weights: Vec<f32>,
}

impl Links {
    /// With `learns`, the search branches on the item with the fewest options for its weight.
    pub fn new(problem: &Problem, learns: bool) -> Self {
        Self::in_order(problem, learns, &mut (0..problem.options()))
    }

    /// The same, with all options of `problem` in the lists in this `order`.
    pub fn in_order(
        problem: &Problem,
        learns: bool,
        order: &mut dyn Iterator<Item = usize>,
    ) -> Self {
        let (places, primaries) = problem.primary_first();
        let padded = primaries.next_multiple_of(PADDING);
        let items = problem.items() + padded - primaries;
        let mut bounds = vec![Bounds { least: 0, most: 1 }; items];
        bounds
            .iter_mut()
            .zip(problem.bounds.iter().flatten())
            .for_each(|(own, given)| *own = *given);
        let key =
            |item: usize| if item < primaries { 1 - bounds[item].least as i32 } else { CLOSED };
        let kind = |item: usize| {
            if item >= primaries || bounds[item] == Bounds::ONCE { 0 } else { BOUNDED }
        };
        let mut keys: Vec<_> = (0..items).map(key).collect();
        let mut nodes: Vec<_> = (0..items as u32)
            .map(|item| LinksNode { up: item, down: item, item, colour: kind(item as usize) })
            .collect();
        for option in order {
            let first = nodes.len() as u32;
            for entry in problem.option(option) {
                let place = places[entry.item as usize] as usize;
                let item = if place < primaries { place } else { place + padded - primaries };
                let (node, up) = (nodes.len() as u32, nodes[item].up);
                nodes.push(LinksNode {
                    up,
                    down: item as u32,
                    item: item as u32,
                    colour: entry.colour | kind(item),
                });
                (nodes[up as usize].down, nodes[item].up) = (node, node);
                keys[item] += 1;
            }
            nodes.push(LinksNode { up: first, down: option as u32, item: SPACER, colour: 0 });
        }
        Self {
            unlinked: vec![0; nodes.len()],
            nodes,
            keys,
            primaries: padded,
            bounds: bounds.into(),
            uses: vec![0; items],
            closed: vec![0; primaries],
            used: Vec::new(),
            now: LinksCheckpoint::default(),
            checkpoints: Vec::new(),
            weights: vec![1.0; if learns { padded } else { 0 }],
        }
    }

    /// The number of nodes that are unlinked, and of primary items that are open.
    pub(super) fn load(&self) -> (usize, usize) {
        (self.now.unlinked, self.closed.len() - self.now.closed)
    }

    #[inline(always)]
    fn node(&self, node: u32) -> LinksNode {
        self.nodes[node as usize]
    }

    #[inline(always)]
    fn is_once(&self, item: u32) -> bool {
        self.node(item).colour != BOUNDED
    }

    /// The next node of the same option, wrapping round from the last to the first.
    #[inline(always)]
    fn right(&self, node: u32) -> u32 {
        let next = self.node(node + 1);
        if next.item == SPACER { next.up } else { node + 1 }
    }

    /// Marks a primary item as covered, without hiding its options.
    #[inline(always)]
    fn close(&mut self, item: u32) {
        self.keys[item as usize] += CLOSED;
        self.closed[self.now.closed] = item;
        self.now.closed += 1;
    }

    /// Counts a use of the item of `node`.
    #[inline(always)]
    fn count_use(&mut self, node: u32) {
        let LinksNode { item, colour, .. } = self.node(node);
        if colour == BOUNDED {
            let (Bounds { least, most }, uses) =
                (self.bounds[item as usize], &mut self.uses[item as usize]);
            self.keys[item as usize] += i32::from(*uses < least);
            *uses += 1;
            self.used.push(item);
            if *uses == most {
                self.close(item);
            }
        } else if (item as usize) < self.primaries {
            self.close(item);
        }
    }

    /// Unlinks the other nodes of the option of `own`, and with `WHOLE` also `own`. Lowers `least`
    /// to the smallest key that this changes.
    #[inline(always)]
    fn hide<const WHOLE: bool>(&mut self, own: u32, least: &mut LinksKey) {
        let (nodes, keys, unlinked) =
            (&mut self.nodes[..], &mut self.keys[..], &mut self.unlinked[..]);
        let (mut length, mut node) = (self.now.unlinked, if WHOLE { own } else { own + 1 });
        loop {
            let LinksNode { up, down, item, .. } = nodes[node as usize];
            if item == SPACER {
                node = up;
            } else {
                nodes[up as usize].down = down;
                nodes[down as usize].up = up;
                keys[item as usize] -= 1;
                *least = LinksKey::new(keys[item as usize], item).min(*least);
                unlinked[length] = node;
                (length, node) = (length + 1, node + 1);
            }
            if node == own {
                break;
            }
        }
        self.now.unlinked = length;
    }

    /// Hides the options of `item`, except those that give it `colour`. With `STOPS`, returns as
    /// soon as some item has no branch left.
    #[inline(always)]
    fn hide_list<const STOPS: bool>(&mut self, item: u32, colour: u32, least: &mut LinksKey) {
        let mut node = self.node(item).down;
        while node != item && !(STOPS && *least < LinksKey::new(1, 0)) {
            if colour == 0 || self.node(node).colour != colour {
                self.hide::<false>(node, least);
            }
            node = self.node(node).down;
        }
    }

    /// The open item with the lowest ratio of branches to weight.
    #[inline(always)]
    fn best_by_weight(&self) -> u32 {
        let scores = self.keys.iter().zip(&self.weights).map(|(&key, weight)| {
            if key < CLOSED / 2 { (key as f32 / weight).to_bits() } else { u32::MAX }
        });
        let best = scores.clone().min();
        scores.into_iter().position(|score| Some(score) == best).unwrap_or(0) as u32
    }
}

impl Layout for Links {
    type Key = LinksKey;
    /// A node, or the head of an item that takes no further option.
    type Branch = u32;

    #[inline(always)]
    fn scarcest<S: Simd>(&mut self, simd: S) -> LinksKey {
        if self.now.closed == self.closed.len() {
            return LinksKey::UNKNOWN;
        }
        let (mut best, mut best_start) = (CLOSED / 2, 0);
        for start in (self.now.first_open..self.primaries).step_by(SCAN_CHUNK) {
            let mut least = S::i32s::splat(simd, i32::MAX);
            for keys in
                self.keys[start..self.primaries.min(start + SCAN_CHUNK)].chunks_exact(S::i32s::LEN)
            {
                least = least.min(S::i32s::from_slice(simd, keys));
            }
            let least = least.reduce_min();
            if least < best {
                (best, best_start) = (least, start);
            } else if best == CLOSED / 2 {
                self.now.first_open = start + SCAN_CHUNK;
            }
            if best <= 1 {
                break;
            }
        }
        let mut item = best_start;
        loop {
            let keys = S::i32s::from_slice(simd, &self.keys[item..item + S::i32s::LEN]);
            let found = keys.simd_eq(best).to_bitmask();
            if found != 0 {
                return LinksKey::new(best, item as u32 + found.trailing_zeros());
            }
            item += S::i32s::LEN;
        }
    }

    #[inline(always)]
    fn only_branch(&self, key: LinksKey) -> u32 {
        self.node(key.item()).down
    }

    #[inline(always)]
    fn open_choice<S: Simd>(&mut self, _: S, scarcest: LinksKey) -> (u32, usize) {
        let item = if self.weights.is_empty() { scarcest.item() } else { self.best_by_weight() };
        let branch_count = self.keys[item as usize] as usize;
        if self.is_once(item) {
            self.close(item);
            self.hide_list::<false>(item, 0, &mut { LinksKey::UNKNOWN });
        }
        (self.node(item).down, branch_count)
    }

    #[inline(always)]
    fn next_branch(&self, node: u32) -> u32 {
        self.node(node).down
    }

    #[inline(always)]
    fn take<const FORCED: bool>(&mut self, own: u32) -> LinksKey {
        let item = self.node(own).item;
        if own == item {
            self.close(item);
            return LinksKey::UNKNOWN;
        }
        // If the item is covered once, `open_choice` has closed it and hidden all its options.
        let is_opened = !FORCED && self.node(own).colour != BOUNDED;
        if !is_opened {
            self.count_use(own);
        }
        let mut node = self.right(own);
        while node != own {
            self.count_use(node);
            node = self.right(node);
        }
        let mut least = LinksKey::UNKNOWN;
        if self.now.closed == self.closed.len() {
            return least;
        } else if !is_opened {
            self.hide::<true>(own, &mut least);
        }
        // If the item of `own` is covered once, it has no option left: it was forced or opened.
        let mut is_cleared = self.node(own).colour != BOUNDED;
        loop {
            let LinksNode { item, colour, .. } = self.node(node);
            match colour {
                _ if std::mem::take(&mut is_cleared) => {}
                0 => self.hide_list::<true>(item, 0, &mut least),
                BOUNDED if self.keys[item as usize] < CLOSED / 2 => {}
                BOUNDED => self.hide_list::<true>(item, 0, &mut least),
                // All live options agree with the colour that the item has already.
                _ if self.uses[item as usize] > 0 => {}
                _ => {
                    self.uses[item as usize] = 1;
                    self.used.push(item);
                    self.hide_list::<true>(item, colour, &mut least);
                }
            }
            node = self.right(node);
            if node == own {
                return least;
            }
        }
    }

    #[inline(always)]
    fn save(&mut self, level: usize) {
        self.now.used = self.used.len();
        self.checkpoints.truncate(level);
        self.checkpoints.push(self.now);
    }

    #[inline(always)]
    fn rewind(&mut self, level: usize) {
        let (saved, nodes, keys) =
            (self.checkpoints[level], &mut self.nodes[..], &mut self.keys[..]);
        for &node in self.unlinked[saved.unlinked..self.now.unlinked].iter().rev() {
            let LinksNode { up, down, item, .. } = nodes[node as usize];
            nodes[up as usize].down = node;
            nodes[down as usize].up = node;
            keys[item as usize] += 1;
        }
        self.closed[saved.closed..self.now.closed]
            .iter()
            .for_each(|&item| keys[item as usize] -= CLOSED);
        while self.used.len() > saved.used
            && let Some(item) = self.used.pop()
        {
            self.uses[item as usize] -= 1;
            keys[item as usize] -=
                i32::from(self.uses[item as usize] < self.bounds[item as usize].least);
        }
        self.now = saved;
    }

    #[inline(always)]
    fn skip_to(&mut self, level: usize, branch: u32) {
        let item = self.node(branch).item;
        if !self.is_once(item) {
            while self.node(item).down != branch {
                self.hide::<true>(self.node(item).down, &mut { LinksKey::UNKNOWN });
            }
            self.save(level);
        }
    }

    fn remaining_bounds(&self, branch: u32) -> Option<(usize, usize)> {
        let item = self.node(branch).item;
        let (Bounds { least, most }, uses) = (self.bounds[item as usize], self.uses[item as usize]);
        (!self.is_once(item))
            .then_some((least.saturating_sub(uses) as usize, (most - uses) as usize))
    }

    #[inline(always)]
    fn note_dead_end(&mut self, emptied: LinksKey, _: u32) {
        if let Some(weight) = self.weights.get_mut(emptied.item() as usize) {
            *weight += 1.0;
        }
    }

    fn reset_weights(&mut self) {
        self.weights.fill(1.0);
    }

    fn option(&self, branch: u32) -> Option<usize> {
        if self.node(branch).item == branch {
            return None;
        }
        let spacer = self.nodes[branch as usize..].iter().find(|node| node.item == SPACER);
        spacer.map(|spacer| spacer.down as usize)
    }
}
