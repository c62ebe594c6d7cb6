//! Forward checking: dancing links, with the boxes kernel testing each option first.
//!
//! Every choice is made on the links. Before the links take an option, the boxes kernel places it
//! and applies the triad rules. If that ends in a contradiction or a solution, the links are not
//! touched. Otherwise they hide the options that it and the boxes have ruled out, just before the next choice.
//!
//! The boxes take half of the time on hard puzzles. Testing the options of many searches as one batch on the planes
//! would gain a quarter at most, since each test also needs two transpositions.

use fearless_simd::prelude::*;

use super::link_search::SudokuLayout;
use super::triads::boxes::{BoxCells, Swept, Triads};
use crate::cover::{ItemKey, Layout, Prefer, Quads, QuadsChoice};
use crate::puzzle::{CELLS, Grid, Puzzle};

/// After this many dead ends a dive becomes an ordinary search.
const DEAD_ENDS_OF_A_DIVE: u8 = 3;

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
    /// The options that are linked, once a choice has been made here.
    open: BoxCells<S>,
    /// The state after the next option of the choice here, if it was swept along with the one before.
    next: Option<Swept<S>>,
}

/// The matrix of one Sudoku as a [`Layout`] with forward checking.
pub struct ForwardChecked<S: Simd> {
    /// The links have a saved state for each node of `path` before the current one.
    links: Quads,
    marks: BoxCells<S>,
    /// The nodes from the root to the current one, which is at `depth`.
    path: Vec<NodeState<S>>,
    depth: usize,
    /// The depth at each level of the search.
    levels: [u8; CELLS + 1],
    /// How many more dead ends the current dive may meet.
    dive_left: u8,
}

impl<S: Simd> ForwardChecked<S> {
    pub fn new(simd: S) -> Self {
        let marks = BoxCells::blank(simd);
        let node = NodeState {
            triads: marks.triads_of_givens(),
            status: NodeStatus::Dead,
            open: marks,
            next: None,
        };
        Self {
            links: Quads::new(),
            marks,
            path: vec![node; CELLS + 1],
            depth: 0,
            levels: [0; _],
            dive_left: 0,
        }
    }

    /// Settles `triads`, as the root. Finding hidden pairs first saves a third of the guesses on 17-clue
    /// puzzles, but costs more than that.
    #[inline(never)]
    pub fn start(&mut self, triads: &Triads<S>, marks: &BoxCells<S>) {
        let simd = triads.rows[0].simd;
        simd.vectorize(
            #[inline(always)]
            || {
                (self.marks, self.depth, self.dive_left) = (*marks, 0, 0);
                self.settle(Swept::new(*triads));
                // The weights, and so the order of solutions, must not depend on the input's form.
                self.marks = self.path[0].triads.cells(marks);
            },
        );
    }

    /// Branches on items with many options, until the first few dead ends. That halves the guesses where nearly every
    /// option leads to a solution, but changes which comes first.
    pub fn dive(&mut self) {
        self.dive_left = DEAD_ENDS_OF_A_DIVE;
    }

    #[inline(always)]
    fn settle(&mut self, mut swept: Swept<S>) -> NodeStatus {
        let status = match swept.settle(&self.marks) {
            false => NodeStatus::Dead,
            true if swept.triads.is_solved() => NodeStatus::Solved,
            true => NodeStatus::Open,
        };
        let node = &mut self.path[self.depth];
        (node.triads, node.status) = (swept.triads, status);
        status
    }
}

impl<S: Simd> Layout for ForwardChecked<S> {
    type Key = NodeStatus;
    type Branch = QuadsChoice;
    const HAS_FORCED_BRANCHES: bool = false;

    #[inline(always)]
    fn scarcest<T: Simd>(&mut self, _: T) -> NodeStatus {
        self.path[self.depth].status
    }

    fn only_branch(&self, _: NodeStatus) -> QuadsChoice {
        unreachable!("no status has exactly one branch")
    }

    #[inline(always)]
    fn open_choice<T: Simd>(&mut self, simd: T, _: NodeStatus) -> (QuadsChoice, usize) {
        let (above, [node, ..]) = self.path.split_at_mut(self.depth) else {
            unreachable!("each option fills a cell")
        };
        (node.open, node.next) = (node.triads.open_cells(&self.marks), None);
        match above.last() {
            Some(parent) => self.links.narrow(self.depth - 1, &parent.open.0, &node.open.0),
            None => self.links.link(&node.open.0),
        }
        self.links.save(self.depth);
        self.links
            .choose(simd, if self.dive_left > 0 { Prefer::ManyOptions } else { Prefer::FewOptions })
    }

    #[inline(always)]
    fn next_branch(&self, choice: QuadsChoice) -> QuadsChoice {
        choice.next()
    }

    #[inline(always)]
    fn take<const FORCED: bool>(&mut self, choice: QuadsChoice) -> NodeStatus {
        let NodeState { triads, next, .. } = &mut self.path[self.depth];
        let swept = match next.take_if(|_| Swept::<S>::PAIRS_PAY) {
            Some(swept) => swept,
            None if Swept::<S>::PAIRS_PAY && !choice.is_last() && self.dive_left == 0 => {
                let both = [
                    triads.with_option(choice.option()),
                    triads.with_option(choice.next().option()),
                ];
                let [first, second] = Swept::pair(both, &self.marks);
                *next = Some(second);
                first
            }
            None => Swept::new(triads.with_option(choice.option())),
        };
        self.depth += 1;
        self.settle(swept)
    }

    #[inline(always)]
    fn save(&mut self, level: usize) {
        self.levels[level] = self.depth as u8;
    }

    /// This only moves up the path. `open_choice` rewinds the links, if the search gets to another choice.
    #[inline(always)]
    fn rewind(&mut self, level: usize) {
        self.depth = self.levels[level].into();
    }

    /// Adds weight to the nearest known causes of a dead end: the last option, and the cells
    /// decided after it.
    #[inline(always)]
    fn note_dead_end(&mut self, _: NodeStatus, last: QuadsChoice) {
        self.dive_left = self.dive_left.saturating_sub(1);
        let decided = self.path[self.depth].triads.newly_decided(&self.path[self.depth - 1].open);
        self.links.note_dead_end_with(last.option(), &decided);
    }

    #[inline(always)]
    fn reset_weights(&mut self) {
        self.links.reset_weights();
    }

    #[inline(always)]
    fn option(&self, choice: QuadsChoice) -> Option<usize> {
        Some(choice.option().number())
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
        self.path[self.depth].triads.grid()
    }

    fn filled(&self, _: usize, _: usize) -> usize {
        self.path[self.depth].triads.placed_count()
    }
}
