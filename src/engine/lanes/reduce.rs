//! Settling a batch without a guess.

use fearless_simd::Simd;

use super::set::{LaneSet, MOST_LANES};
use super::state::{Lane, Lanes};
use crate::sudoku::Puzzle;

/// What sweeps alone made of a puzzle.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reduced {
    Dead,
    Solved,
    Open,
}

impl<S: Simd> Lanes<S> {
    /// Settles puzzles from the front, and hands each to `serve` with its index, in any order.
    /// Once `serve` has returned false, it starts no more. Returns how many it took.
    pub fn reduce(
        &mut self,
        puzzles: &[Puzzle],
        serve: impl FnMut(usize, Reduced, Lane<S>) -> bool,
    ) -> usize {
        self.simd.vectorize(
            #[inline(always)]
            || self.settle(puzzles, serve),
        )
    }

    #[inline(always)]
    fn settle(
        &mut self,
        puzzles: &[Puzzle],
        mut serve: impl FnMut(usize, Reduced, Lane<S>) -> bool,
    ) -> usize {
        let mut indices = [0; MOST_LANES];
        let (mut taken, mut takes_more) = (0, true);
        let mut busy = LaneSet::default();
        loop {
            if takes_more {
                for lane in self.fill(LaneSet::all::<S>() - busy, &puzzles[taken..]) {
                    (indices[lane], taken) = (taken, taken + 1);
                    busy = busy | LaneSet::only(lane);
                }
            }
            if busy.is_empty() {
                return taken;
            }
            let status = self.sweep::<false, true>(busy);
            for (lanes, reduced) in [
                (status.solved, Reduced::Solved),
                (status.dead, Reduced::Dead),
                (status.settled, Reduced::Open),
            ] {
                busy = busy - lanes;
                for lane in lanes {
                    takes_more &= serve(indices[lane], reduced, self.lane(lane));
                }
            }
        }
    }

    /// A puzzle with the same solutions and fewer candidates.
    pub fn reduce_one(&mut self, puzzle: &Puzzle) -> Puzzle {
        let mut result = Puzzle::IMPOSSIBLE;
        self.reduce(std::slice::from_ref(puzzle), |_, reduced, lane| {
            if reduced != Reduced::Dead {
                result = lane.puzzle();
            }
            true
        });
        result
    }
}
