//! Propagation until nothing changes, the cheapest mechanisms first.

use fearless_simd::prelude::*;
use fearless_simd::{u16x16, u16x32};

use super::bounds::Slack;
use super::groups::Lanes;
use super::node::Node;
use super::propagators::Agenda;
use super::{Model, PANEL, Panel, each_one};
use crate::engine::tune;

/// What a dead end is blamed on.
#[derive(Clone, Copy)]
pub enum Culprit {
    Cell(usize),
    Pair([usize; 2]),
    Group(usize),
    Sum(usize),
    Propagator(usize),
}

/// What has to be remembered while one node settles.
#[derive(Default)]
pub struct Settler {
    /// The candidates as the groups and the sums know them.
    known: Vec<Panel>,
    applied: Vec<Slack>,
    confined: Vec<Lanes>,
    agenda: Agenda,
    paired: [u128; MOST_PANELS],
    pub rounds: u64,
}

impl Settler {
    /// Prepares for changes to `node`, which has settled before unless it `is_blank`.
    #[inline(always)]
    pub fn start(&mut self, model: &Model, node: &Node, is_blank: bool) {
        self.known.clone_from(&node.cells);
        self.applied.clone_from(&node.slack);
        if is_blank {
            self.applied.fill([[-1; _]; _]);
        }
        self.confined.clear();
        self.confined.resize(model.groups.block_count(), [0; _]);
        model.propagators.reset(&mut self.agenda, is_blank);
    }

    #[inline(always)]
    pub fn settle<S: Simd>(
        &mut self,
        simd: S,
        model: &Model,
        node: &mut Node,
    ) -> Result<(), Culprit> {
        // With the number of panels known to be 1, the loops over them vanish.
        match model.panels {
            1 => self.settle_panels(simd, model, node, 1),
            panels => self.settle_panels(simd, model, node, panels),
        }
    }

    #[inline(always)]
    fn settle_panels<S: Simd>(
        &mut self,
        simd: S,
        model: &Model,
        node: &mut Node,
        panels: usize,
    ) -> Result<(), Culprit> {
        let Model { groups, sums, propagators, peers, .. } = model;
        let mut last = 0;
        loop {
            self.rounds += 1;
            self.spread(simd, model, node, panels)?;
            if let Some(sum) = sums.broken(simd, node) {
                return Err(Culprit::Sum(sum));
            }
            let cells = node.cells.as_flattened_mut();
            let swept = groups.sweep(simd, &mut node.lanes, cells, &mut self.confined, &mut last);
            let mut has_narrowed = swept.map_err(Culprit::Group)?;
            if has_narrowed && tune("A", 1) == 1 {
                continue;
            }
            if !has_narrowed && !sums.is_empty() {
                has_narrowed |= sums.narrow(simd, node, &mut self.applied);
            }
            if has_narrowed && tune("B", 0) == 1 {
                continue;
            }
            groups.point(simd, &mut node.cells[..panels], peers, &mut self.confined);
            if (0..panels).any(|it| differing(simd, &node.cells[it], &self.known[it]) != 0) {
                continue;
            }
            let narrowing = propagators.run(&mut self.agenda, node.candidates());
            if narrowing.map_err(Culprit::Propagator)?.is_none() {
                return Ok(());
            }
        }
    }

    /// Takes each newly placed digit from its peers and narrows pairs, until neither has more to do, and
    /// tells the other mechanisms what has changed.
    #[inline(always)]
    fn spread<S: Simd>(
        &mut self,
        simd: S,
        model: &Model,
        node: &mut Node,
        panels: usize,
    ) -> Result<(), Culprit> {
        loop {
            self.clear_peers(simd, model, &mut node.cells[..panels])?;
            let mut has_changed = false;
            for panel in 0..panels {
                let changed = differing(simd, &node.cells[panel], &self.known[panel]);
                let (before, now) = (self.known[panel], node.cells[panel]);
                self.known[panel] = now;
                has_changed |= changed != 0;
                for place in each_one(changed) {
                    let (cell, digits) = (panel * PANEL + place, now[place]);
                    model.groups.copy(&mut node.lanes, cell, digits);
                    if !model.sums.is_empty() {
                        model.sums.note(simd, node, cell, before[place], digits);
                    }
                    model.propagators.wake(&mut self.agenda, cell);
                }
                if !model.pairs.is_empty() {
                    // This comes last, so that a cell that it places is still new to `clear_peers`.
                    self.paired[panel] = changed;
                }
            }
            if model.pairs.is_empty() || !has_changed {
                return Ok(());
            }
            for panel in 0..panels {
                for cell in each_one(self.paired[panel]).map(|place| panel * PANEL + place) {
                    let cells = node.candidates();
                    let narrowed = model.pairs.narrow(cells, cell, cells[cell]);
                    narrowed.map_err(|partner| Culprit::Pair([cell, partner]))?;
                }
            }
        }
    }

    #[inline(always)]
    fn clear_peers<S: Simd>(
        &self,
        simd: S,
        model: &Model,
        cells: &mut [Panel],
    ) -> Result<(), Culprit> {
        let (panels, zero) = (cells.len(), u16x16::splat(simd, 0));
        let mut done = [0; MOST_PANELS];
        for panel in 0..panels {
            done[panel] = without_choice(simd, &self.known[panel]);
        }
        loop {
            let mut placed = [0; MOST_PANELS];
            for panel in 0..panels {
                if let Some(place) = each_one(empty(simd, &cells[panel])).next() {
                    return Err(Culprit::Cell(panel * PANEL + place));
                }
                placed[panel] = without_choice(simd, &cells[panel]) & !done[panel];
                done[panel] |= placed[panel];
            }
            if placed[..panels].iter().all(|&it| it == 0) {
                return Ok(());
            }
            for target in 0..panels {
                let mut banned = [zero; PANEL / 16];
                for panel in 0..panels {
                    for place in each_one(placed[panel]) {
                        let digit = u16x16::splat(simd, cells[panel][place]);
                        let peers = &model.peers[(panel * PANEL + place) * panels + target];
                        for (banned, peers) in banned.iter_mut().zip(peers.as_chunks::<16>().0) {
                            *banned |= digit & u16x16::from_slice(simd, peers);
                        }
                    }
                }
                for (banned, cells) in banned.iter().zip(cells[target].as_chunks_mut::<16>().0) {
                    (u16x16::from_slice(simd, cells) & !*banned).store_slice(cells);
                }
            }
        }
    }
}

const MOST_PANELS: usize = 4;

/// A bit for each cell of a panel at which `test` of its two values is 0.
#[inline(always)]
fn zero_at<S: Simd>(
    simd: S,
    [one, other]: [&Panel; 2],
    test: impl Fn(u16x32<S>, u16x32<S>) -> u16x32<S>,
) -> u128 {
    let mut bits = 0;
    for part in 0..PANEL / 32 {
        let one = u16x32::from_slice(simd, &one[32 * part..][..32]);
        let other = u16x32::from_slice(simd, &other[32 * part..][..32]);
        bits |= u128::from(test(one, other).simd_eq(0).to_bitmask()) << (32 * part);
    }
    bits
}

#[inline(always)]
fn differing<S: Simd>(simd: S, one: &Panel, other: &Panel) -> u128 {
    zero_at(
        simd,
        [one, other],
        #[inline(always)]
        |one, other| one ^ other,
    ) ^ ((1 << PANEL) - 1)
}

#[inline(always)]
fn empty<S: Simd>(simd: S, cells: &Panel) -> u128 {
    zero_at(
        simd,
        [cells; 2],
        #[inline(always)]
        |digits, _| digits,
    )
}

/// The cells with one candidate, or none.
#[inline(always)]
pub fn without_choice<S: Simd>(simd: S, cells: &Panel) -> u128 {
    zero_at(
        simd,
        [cells; 2],
        #[inline(always)]
        |digits, _| digits & (digits - 1),
    )
}
