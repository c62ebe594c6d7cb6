//! The state at one node of the search. A guess copies it, so nothing is ever undone.

use super::bounds::{Slack, SumLanes};
use super::groups::{Groups, Lanes};
use super::{PANEL, Panel};
use crate::puzzle::Board;

#[derive(Clone, Default)]
pub struct Node {
    /// The candidates of each cell. The places past the last cell hold one digit.
    pub cells: Vec<Panel>,
    /// The state of the [`Groups`].
    pub lanes: Vec<Lanes>,
    /// The state of the [`SumLanes`].
    pub slack: Vec<Slack>,
    /// For each cell, its greatest candidate less its least. It is kept only if there are such sums.
    pub spans: Vec<[u8; PANEL]>,
}

impl Node {
    pub fn blank(board: &Board, groups: &Groups, sums: &SumLanes) -> Self {
        let mut cells = vec![[1; PANEL]; board.cells().div_ceil(PANEL)];
        cells.as_flattened_mut()[..board.cells()].fill(board.all_digits() as u16);
        let mut spans = vec![[0; PANEL]; if sums.is_empty() { 0 } else { cells.len() }];
        spans
            .as_flattened_mut()
            .iter_mut()
            .take(board.cells())
            .for_each(|it| *it = board.size() as u8 - 1);
        Self { cells, lanes: groups.blank(board), slack: sums.blank(board), spans }
    }

    /// Becomes equal to `other`, in the memory that it has.
    #[inline(always)]
    pub fn copy(&mut self, other: &Self) {
        self.cells.clone_from(&other.cells);
        self.lanes.clone_from(&other.lanes);
        self.slack.clone_from(&other.slack);
        self.spans.clone_from(&other.spans);
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.cells) + size_of_val(&*self.lanes) + size_of_val(&*self.slack)
    }

    #[inline(always)]
    pub fn candidates(&mut self) -> &mut [u16] {
        self.cells.as_flattened_mut()
    }
}
