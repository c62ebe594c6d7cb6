//! Forward checking: dancing links, with the boxes kernel testing each option first.
//!
//! Every choice is made on the links. Before the links take an option, the boxes kernel places it
//! and applies the triad rules. If that ends in a contradiction or a solution, the links are not
//! touched. Otherwise they take the option, and also hide the other options that the boxes have
//! ruled out.

use fearless_simd::prelude::*;

use super::link_search::SudokuLayout;
use super::triads::boxes::{BoxCells, Triads};
use crate::cover::{ItemKey, Layout, Quads, QuadsNode};
use crate::puzzle::{CELLS, Grid, Puzzle, encoding};

/// The result of settling the options taken so far. An open node has no item with just one option.
#[derive(Clone, Copy, PartialEq)]
pub enum NodeStatus {
    Dead,
    Solved,
    Open,
}

impl ItemKey for NodeStatus {
    const UNKNOWN: Self = Self::Open;

    #[inline(always)]
    fn branch_count(self) -> usize {
        if self == Self::Dead { 0 } else { 2 }
    }

    #[inline(always)]
    fn is_solved(self) -> bool {
        self == Self::Solved
    }
}

/// The state of the boxes at one node of the search.
#[derive(Clone, Copy)]
struct NodeState<S: Simd> {
    triads: Triads<S>,
    status: NodeStatus,
    /// The candidates of the cells that were open when the links were last brought up to date.
    open: BoxCells<S>,
}

/// The matrix of one Sudoku as a [`Layout`] with forward checking.
pub struct ForwardChecked<S: Simd> {
    links: Quads,
    marks: BoxCells<S>,
    state: NodeState<S>,
    /// The state at each level of the search.
    levels: Vec<NodeState<S>>,
}

impl<S: Simd> ForwardChecked<S> {
    pub fn new(simd: S) -> Self {
        let marks = BoxCells::blank(simd);
        let state =
            NodeState { triads: marks.triads_of_givens(), status: NodeStatus::Dead, open: marks };
        Self { links: encoding::matrix(), marks, state, levels: vec![state; CELLS + 1] }
    }

    /// Settles `triads`, and links the options that are left if a choice is needed. Finding hidden
    /// pairs first saves a third of the guesses on 17-clue puzzles, but costs more than that.
    #[inline(never)]
    pub fn start(&mut self, triads: &Triads<S>, marks: &BoxCells<S>) {
        let simd = triads.rows[0].simd;
        simd.vectorize(
            #[inline(always)]
            || {
                self.marks = *marks;
                if self.settle(*triads) == NodeStatus::Open {
                    // The weights, and so the order of solutions, must not depend on the input's form.
                    self.marks = self.state.triads.cells(marks);
                    self.state.open = self.state.triads.open_cells(marks);
                    self.links.link(simd, self.state.open.occupied());
                }
            },
        );
    }

    #[inline(always)]
    fn settle(&mut self, mut triads: Triads<S>) -> NodeStatus {
        let status = match triads.settle(&self.marks, &mut 0) {
            false => NodeStatus::Dead,
            true if triads.is_solved() => NodeStatus::Solved,
            true => NodeStatus::Open,
        };
        (self.state.triads, self.state.status) = (triads, status);
        status
    }
}

impl<S: Simd> Layout for ForwardChecked<S> {
    type Key = NodeStatus;
    type Branch = QuadsNode;
    const HAS_FORCED_BRANCHES: bool = false;

    #[inline(always)]
    fn scarcest<T: Simd>(&mut self, _: T) -> NodeStatus {
        self.state.status
    }

    fn only_branch(&self, _: NodeStatus) -> QuadsNode {
        unreachable!("no status has exactly one branch")
    }

    #[inline(always)]
    fn open_choice<T: Simd>(&mut self, simd: T, _: NodeStatus) -> (QuadsNode, usize) {
        self.links.choose(simd)
    }

    #[inline(always)]
    fn next_branch(&self, node: QuadsNode) -> QuadsNode {
        self.links.next_branch(node)
    }

    #[inline(always)]
    fn take<const FORCED: bool>(&mut self, node: QuadsNode) -> NodeStatus {
        let status = self.settle(self.state.triads.with_option(node.option()));
        if status == NodeStatus::Open {
            let NodeState { triads, open, .. } = self.state;
            let ruled_out =
                open.without_conflicts(node.option()).without(&triads.cells(&self.marks));
            self.state.open = triads.open_cells(&self.marks);
            self.links.take::<false>(node);
            self.links.hide_options(ruled_out.occupied());
        }
        status
    }

    #[inline(always)]
    fn save(&mut self, level: usize) {
        self.levels[level] = self.state;
        if self.state.status == NodeStatus::Open {
            self.links.save(level);
        }
    }

    #[inline(always)]
    fn rewind(&mut self, level: usize) {
        self.state = self.levels[level];
        if self.state.status == NodeStatus::Open {
            self.links.rewind(level);
        }
    }

    /// Adds weight to the nearest known causes of a dead end: the last option, and the cells
    /// decided after it.
    #[inline(always)]
    fn note_dead_end(&mut self, _: NodeStatus, last: QuadsNode) {
        self.links.note_dead_end_with(last, &self.state.triads.newly_decided(&self.state.open));
    }

    #[inline(always)]
    fn reset_weights(&mut self) {
        self.links.reset_weights();
    }

    #[inline(always)]
    fn option(&self, node: QuadsNode) -> Option<usize> {
        Some(node.option())
    }
}

impl<S: Simd> SudokuLayout<S> for ForwardChecked<S> {
    #[inline(always)]
    fn load(&mut self, simd: S, puzzle: &Puzzle) {
        let marks = BoxCells::of(simd, puzzle);
        self.start(&marks.triads_of_givens(), &marks);
    }

    #[inline(always)]
    fn solution(&self, _: S, _: &Puzzle, _: impl Iterator<Item = usize>) -> Grid {
        self.state.triads.grid()
    }

    fn filled(&self, _: usize, _: usize) -> usize {
        self.state.triads.placed_count()
    }
}
