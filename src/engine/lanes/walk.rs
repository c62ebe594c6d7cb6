//! One puzzle's solutions in depth-first order, on all lanes, in bounded memory.
//!
//! The rest of the search tree is a stack with the next node on top. Each round takes the nodes
//! nearest the top through the lanes together, and puts their children back in their place. The
//! order is thus that of a single lane, however many there are.

use fearless_simd::Simd;

use super::rescue::{Rescue, Suspicion};
use super::set::{LaneSet, MOST_LANES};
use super::split::{Branch, Order};
use super::state::Lanes;
use crate::cover::{Progress, Work};
use crate::engine::job::Walker;
use crate::sudoku::{Grid, Puzzle};

/// The open nodes in a round: enough to keep the lanes full for most of it.
const OPEN_PER_ROUND: u64 = 128;
const GUESSES_PER_LOOKAHEAD: u64 = 32;
/// All nodes in a round. Solutions that wait for their turn cannot pile up beyond this.
const NODES_PER_ROUND: usize = 1024;

#[derive(Clone, Copy, PartialEq)]
enum State {
    Open,
    Solved,
    Dead,
}

#[derive(Clone, Copy)]
struct Node {
    puzzle: Puzzle,
    /// The branch that an open node takes from its puzzle.
    branch: Branch,
    state: State,
}

/// The `simd` engine for enumeration.
pub struct LaneWalker<S: Simd> {
    lanes: Lanes<S>,
    stack: Vec<Node>,
    /// The nodes of a round, the next first. An open one is followed by a place for its sibling.
    round: Vec<Node>,
    solution: Puzzle,
    work: Work,
    rescue: Rescue<S>,
    suspicion: Suspicion,
}

impl<S: Simd> LaneWalker<S> {
    pub fn new(simd: S) -> Self {
        Self {
            lanes: Lanes::new(simd),
            stack: Vec::new(),
            round: Vec::new(),
            solution: Puzzle::EMPTY,
            work: Work::default(),
            rescue: Rescue::new(simd),
            suspicion: Suspicion::default(),
        }
    }

    #[inline(always)]
    fn expand(&mut self) {
        // Looking ahead pays only for a long walk, so it grows with the work done.
        let (mut open, most_open) =
            (0, (1 + self.work.guesses / GUESSES_PER_LOOKAHEAD).min(OPEN_PER_ROUND));
        while open < most_open
            && self.round.len() < NODES_PER_ROUND
            && let Some(node) = self.stack.pop()
        {
            self.round.push(node);
            if node.state == State::Open {
                let state = State::Dead;
                self.round.push(Node { state, ..node });
                open += 1;
            }
        }
        self.split_open_nodes();
        let living = self.round.drain(..).filter(|node| node.state != State::Dead);
        self.stack.extend(living.rev());
    }

    #[inline(always)]
    fn split_open_nodes(&mut self) {
        let mut places = [0; MOST_LANES];
        let (mut next, mut busy) = (0, LaneSet::default());
        loop {
            for lane in LaneSet::all::<S>() - busy {
                let is_open = |&place: &usize| self.round[place].state == State::Open;
                let Some(place) = (next..self.round.len()).find(is_open) else {
                    next = self.round.len();
                    break;
                };
                self.lanes.load(lane, &self.round[place].puzzle);
                self.lanes.take(lane, self.round[place].branch);
                (places[lane], next, busy) = (place, place + 2, busy | LaneSet::only(lane));
            }
            if busy.is_empty() {
                return;
            }
            let status = self.lanes.sweep::<true, true>(busy);
            self.work.iterations += busy.len();
            let splits = self.lanes.splits(status.settled, Order::Tightest);
            self.work.guesses += splits.lanes.len();
            busy = busy - status.dead - status.solved - splits.lanes;
            for lane in status.dead {
                self.round[places[lane]].state = State::Dead;
            }
            for lane in status.solved {
                let node = &mut self.round[places[lane]];
                (node.puzzle, node.state) = (self.lanes.lane(lane).puzzle(), State::Solved);
            }
            for lane in splits.lanes {
                let (puzzle, state) = (self.lanes.lane(lane).puzzle(), State::Open);
                self.round[places[lane]] = Node { puzzle, branch: splits.first(lane), state };
                self.round[places[lane] + 1] = Node { puzzle, branch: splits.second(lane), state };
            }
        }
    }
}

impl<S: Simd> Walker for LaneWalker<S> {
    fn start(&mut self, &puzzle: &Puzzle) {
        self.stack.clear();
        self.stack.push(Node { puzzle, branch: Branch::NONE, state: State::Open });
        (self.work, self.suspicion) = (Work::default(), Suspicion::since(0));
    }

    fn advance(&mut self) -> Progress {
        if let Some(node) = self.stack.pop_if(|node| node.state == State::Solved) {
            self.solution = node.puzzle;
            self.suspicion = Suspicion::since(self.work.guesses);
            Progress::Solution
        } else if self.stack.is_empty() {
            Progress::Exhausted
        } else if self.suspicion.is_due(self.work.guesses) {
            self.stack.retain(|node| !self.rescue.refutes(&node.branch.applied_to(node.puzzle)));
            Progress::Paused
        } else {
            self.lanes.simd.vectorize(
                #[inline(always)]
                || self.expand(),
            );
            Progress::Paused
        }
    }

    fn solution(&self) -> Grid {
        Grid::from_candidates(|cell| self.solution.candidates[cell])
    }

    fn work(&self) -> Work {
        self.work
    }
}
