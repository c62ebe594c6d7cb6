//! Propagation until nothing changes, the cheapest mechanisms first.

use fearless_simd::prelude::*;
use fearless_simd::u16x16;

use super::bounds::Slack;
use super::groups::GroupRow;
use super::node::Node;
use super::panel::{MOST_PANELS, PANEL, Panel, differing, has_empty_cell, without_choice};
use super::propagators::Agenda;
use super::{DeadEnd, Model, each_one};

#[derive(Clone, Copy)]
#[repr(align(32))]
struct Panels([Panel; MOST_PANELS]);

impl Default for Panels {
    fn default() -> Self {
        Self([[1; PANEL]; MOST_PANELS])
    }
}

/// What has to be remembered while one node settles.
#[derive(Default)]
pub struct Settler {
    /// The candidates as the groups and the sums know them.
    known: Panels,
    /// The same for the pairs.
    paired: Panels,
    /// For each panel, the cells that were placed at the start, and those whose digit has left their peers.
    placed_before: [u128; MOST_PANELS],
    placed: [u128; MOST_PANELS],
    applied: Slack,
    /// Room for the cells that are placed at once, each with its digit.
    list: Vec<(u16, u16)>,
    confined: Vec<GroupRow>,
    pub agenda: Agenda,
    pub rounds: u64,
}

impl Settler {
    /// Prepares for changes to `node`, which has settled before unless it `is_blank`.
    #[inline(always)]
    pub fn start<S: Simd>(&mut self, simd: S, model: &Model, node: &Node, is_blank: bool) {
        for panel in 0..model.panels.min(MOST_PANELS) {
            self.known.0[panel] = node.cells[panel];
            self.placed[panel] = without_choice(simd, &node.cells[panel]);
        }
        self.placed_before = self.placed;
        self.applied = if is_blank { Slack::default() } else { node.slack };
        self.list.resize(MOST_PANELS * PANEL, (0, 0));
        self.confined.clear();
        self.confined.resize(model.groups.block_count(), [0; _]);
        model.propagators.reset(&mut self.agenda, is_blank);
    }

    /// For each panel, the cells of `node` that have been left no choice since the start.
    #[inline(always)]
    pub fn newly_placed<S: Simd>(
        &self,
        simd: S,
        model: &Model,
        node: &Node,
    ) -> [u128; MOST_PANELS] {
        let mut newly = [0; MOST_PANELS];
        for ((newly, before), cells) in
            newly.iter_mut().zip(self.placed_before).zip(&node.cells[..model.panels])
        {
            *newly = without_choice(simd, cells) & !before;
        }
        newly
    }

    #[inline(always)]
    pub fn settle<S: Simd>(
        &mut self,
        simd: S,
        model: &Model,
        node: &mut Node,
    ) -> Result<(), DeadEnd> {
        // With the number of panels known to be 1, the loops over them vanish.
        match model.panels {
            1 => self.settle_panels(simd, model, node, 1),
            panels => self.settle_panels(simd, model, node, panels.min(MOST_PANELS)),
        }
    }

    #[inline(always)]
    fn settle_panels<S: Simd>(
        &mut self,
        simd: S,
        model: &Model,
        node: &mut Node,
        panels: usize,
    ) -> Result<(), DeadEnd> {
        let Model { groups, sums, propagators, peers, .. } = model;
        loop {
            self.rounds += 1;
            self.spread(simd, model, node, panels)?;
            // Each works on what was known at the start of the round. To start again after each is no faster.
            if !sums.is_empty() {
                sums.narrow(simd, node, &mut self.applied, panels)?;
            }
            groups.sweep(
                simd,
                &mut node.lanes,
                node.cells.as_flattened_mut(),
                &mut self.confined,
            )?;
            // Pointing is dear. Among houses alone it pays only once the singles have run out.
            if model.has_only_houses && self.has_changes(simd, node, panels) {
                continue;
            }
            groups.point(simd, &mut node.cells[..panels], peers, &mut self.confined);
            if !self.has_changes(simd, node, panels)
                && !propagators.run(&mut self.agenda, node.candidates())?
            {
                return Ok(());
            }
        }
    }

    #[inline(always)]
    fn has_changes<S: Simd>(&self, simd: S, node: &Node, panels: usize) -> bool {
        let mut differences = u16x16::splat(simd, 0);
        let [now, known] =
            [&node.cells, &self.known.0].map(|it| it[..panels].as_flattened().as_chunks::<16>().0);
        for (now, known) in now.iter().zip(known) {
            differences |= u16x16::from_slice(simd, now) ^ u16x16::from_slice(simd, known);
        }
        differences.simd_ne(0).any_true()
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
    ) -> Result<(), DeadEnd> {
        self.clear_peers(simd, model, &mut node.cells[..panels])?;
        if !model.pairs.is_empty() {
            self.narrow_pairs(simd, model, &mut node.cells[..panels])?;
        }
        for panel in 0..panels {
            let (known, first) = (&mut self.known.0[panel], panel * PANEL);
            let changed = differing(simd, &node.cells[panel], known);
            if has_empty_cell(simd, &node.cells[panel]) {
                return Err(DeadEnd);
            }
            model.groups.copy(&mut node.lanes, first, changed, &node.cells[panel]);
            if !model.sums.is_empty() {
                model.sums.note(simd, node, panel, changed, known);
            }
            model.propagators.wake(&mut self.agenda, first, changed);
            *known = node.cells[panel];
        }
        Ok(())
    }

    #[inline(always)]
    fn narrow_pairs<S: Simd>(
        &mut self,
        simd: S,
        model: &Model,
        cells: &mut [Panel],
    ) -> Result<(), DeadEnd> {
        self.paired.0[..cells.len()].copy_from_slice(&self.known.0[..cells.len()]);
        loop {
            let mut changes = 0;
            for panel in 0..cells.len() {
                let changed = differing(simd, &cells[panel], &self.paired.0[panel]);
                (self.paired.0[panel], changes) = (cells[panel], changes | changed);
                for place in each_one(changed) {
                    model.pairs.narrow(cells.as_flattened_mut(), panel * PANEL + place);
                }
            }
            if changes == 0 {
                return Ok(());
            }
            self.clear_peers(simd, model, cells)?;
        }
    }

    #[inline(always)]
    fn clear_peers<S: Simd>(
        &mut self,
        simd: S,
        model: &Model,
        cells: &mut [Panel],
    ) -> Result<(), DeadEnd> {
        let panels = cells.len();
        loop {
            let mut count = 0;
            for (panel, (cells, placed)) in cells.iter().zip(&mut self.placed).enumerate() {
                let newly = without_choice(simd, cells) & !*placed;
                *placed |= newly;
                for place in each_one(newly) {
                    self.list[count] = ((panel * PANEL + place) as u16, cells[place]);
                    count += 1;
                }
            }
            if count == 0 {
                return Ok(());
            }
            let mut least = u16x16::splat(simd, 1);
            for (target, cells) in cells.iter_mut().enumerate() {
                let mut banned = [u16x16::splat(simd, 0); PANEL / 16];
                for &(cell, digit) in &self.list[..count] {
                    let (digit, peers) = (
                        u16x16::splat(simd, digit),
                        &model.peers[usize::from(cell) * panels + target],
                    );
                    for (banned, peers) in banned.iter_mut().zip(peers.as_chunks::<16>().0) {
                        *banned |= digit & u16x16::from_slice(simd, peers);
                    }
                }
                for (banned, cells) in banned.iter().zip(cells.as_chunks_mut::<16>().0) {
                    let left = u16x16::from_slice(simd, cells) & !*banned;
                    left.store_slice(cells);
                    least = least.min(left);
                }
            }
            if least.simd_eq(0).any_true() {
                return Err(DeadEnd);
            }
        }
    }
}
