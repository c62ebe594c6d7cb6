//! The state at one node of the search. A guess copies it, so nothing is ever undone.

use super::bounds::{Slack, SumLanes};
use super::groups::{GroupRow, Groups};
use super::panel::{MOST_PANELS, PANEL, Panel};
use super::{Aligned, aligned};
use crate::puzzle::Board;

#[derive(Clone)]
#[repr(C, align(32))]
pub struct Node {
    /// The candidates of each cell. The places past the last cell hold one digit.
    pub cells: [Panel; MOST_PANELS],
    /// For each cell, its greatest candidate less its least. It is kept only if there are [`SumLanes`].
    pub spans: [[u8; PANEL]; MOST_PANELS],
    /// The state of those.
    pub slack: Slack,
    /// The state of the [`Groups`].
    pub lanes: Aligned<GroupRow>,
}

impl Node {
    pub fn blank(board: &Board, groups: &Groups, sums: &SumLanes) -> Self {
        let mut node = Self { lanes: groups.blank(board), slack: sums.blank, ..Self::default() };
        node.candidates()[..board.cells()].fill(board.all_digits() as u16);
        node.spans.as_flattened_mut()[..board.cells()].fill(board.size() as u8 - 1);
        node
    }

    /// Becomes equal to `other`, which uses so many `panels`.
    #[inline(always)]
    pub fn copy(&mut self, other: &Self, panels: usize) {
        for panel in 0..panels.min(MOST_PANELS) {
            (self.cells[panel], self.spans[panel]) = (other.cells[panel], other.spans[panel]);
        }
        self.slack = other.slack;
        match self.lanes.len() == other.lanes.len() {
            true => self.lanes.copy_from_slice(&other.lanes),
            false => self.lanes = other.lanes.clone(),
        }
    }

    pub fn bytes(&self) -> usize {
        size_of::<Self>() + size_of_val(&*self.lanes)
    }

    #[inline(always)]
    pub fn candidates(&mut self) -> &mut [u16] {
        self.cells.as_flattened_mut()
    }
}

impl Default for Node {
    fn default() -> Self {
        let (cells, spans) = ([[1; PANEL]; MOST_PANELS], [[0; PANEL]; MOST_PANELS]);
        Self { cells, spans, slack: Slack::default(), lanes: aligned(0, [0; _]) }
    }
}
