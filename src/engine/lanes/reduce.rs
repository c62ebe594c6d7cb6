//! Settling a batch without a guess.

use fearless_simd::Simd;

use super::look_ahead::look_ahead;
use super::set::{LaneSet, MOST_LANES};
use super::state::{Lane, Lanes};
use crate::sudoku::Puzzle;

/// What the reduction made of a puzzle.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reduced {
    Dead,
    Solved,
    Open,
}

/// Lanes, with the index in the batch of each one's puzzle.
struct Stage<S: Simd> {
    lanes: Lanes<S>,
    indices: [usize; MOST_LANES],
    busy: LaneSet,
}

impl<S: Simd> Stage<S> {
    fn new(simd: S) -> Self {
        Self { lanes: Lanes::new(simd), indices: [0; _], busy: LaneSet::default() }
    }

    /// Sweeps once, and hands over the lanes that are done.
    #[inline(always)]
    fn step(&mut self, mut serve: impl FnMut(usize, Reduced, Lane<S>)) {
        let status = self.lanes.sweep::<false, true>(self.busy);
        for (lanes, reduced) in [
            (status.solved, Reduced::Solved),
            (status.dead, Reduced::Dead),
            (status.settled, Reduced::Open),
        ] {
            self.busy = self.busy - lanes;
            for lane in lanes {
                serve(self.indices[lane], reduced, self.lanes.lane(lane));
            }
        }
    }

    /// Takes over a puzzle, and tells whether that has filled the last lane.
    #[inline(always)]
    fn adopt(&mut self, index: usize, from: Lane<S>) -> bool {
        let lane = self.busy.len() as usize;
        from.copy_to(self.lanes.sheet_mut(), lane);
        (self.indices[lane], self.busy) = (index, self.busy | LaneSet::only(lane));
        self.busy == LaneSet::all::<S>()
    }

    /// Looks ahead in all lanes, and settles them again.
    #[inline(never)]
    fn finish(&mut self, serve: &mut dyn FnMut(usize, Reduced, Lane<S>)) {
        self.lanes.simd.vectorize(
            #[inline(always)]
            || look_ahead::<S>(self.lanes.sheet_mut()),
        );
        while !self.busy.is_empty() {
            self.step(&mut *serve);
        }
    }
}

/// The reduction in front of the links. Sweeps settle each puzzle. Those that are still open gather
/// in a second set of lanes, so that one [`look_ahead`] serves them all.
pub struct Reducer<S: Simd> {
    sweeping: Stage<S>,
    gathering: Stage<S>,
}

impl<S: Simd> Reducer<S> {
    pub fn new(simd: S) -> Self {
        Self { sweeping: Stage::new(simd), gathering: Stage::new(simd) }
    }

    /// Reduces puzzles from the front, and hands each to `serve` with its index, in any order.
    /// Once `serve` has returned false, it starts no more. Returns how many it took.
    pub fn reduce(
        &mut self,
        puzzles: &[Puzzle],
        serve: impl FnMut(usize, Reduced, Lane<S>) -> bool,
    ) -> usize {
        self.sweeping.lanes.simd.vectorize(
            #[inline(always)]
            || self.run(puzzles, serve),
        )
    }

    #[inline(always)]
    fn run(
        &mut self,
        puzzles: &[Puzzle],
        mut serve: impl FnMut(usize, Reduced, Lane<S>) -> bool,
    ) -> usize {
        let Self { sweeping, gathering } = self;
        let (mut taken, mut takes_more) = (0, true);
        loop {
            if takes_more {
                let idle = LaneSet::all::<S>() - sweeping.busy;
                for lane in sweeping.lanes.fill(idle, &puzzles[taken..]) {
                    (sweeping.indices[lane], taken) = (taken, taken + 1);
                    sweeping.busy = sweeping.busy | LaneSet::only(lane);
                }
            }
            if sweeping.busy.is_empty() {
                break;
            }
            sweeping.step(
                #[inline(always)]
                |index, reduced, lane| {
                    if reduced != Reduced::Open {
                        takes_more &= serve(index, reduced, lane);
                    } else if gathering.adopt(index, lane) {
                        gathering.finish(&mut |index, reduced, lane| {
                            takes_more &= serve(index, reduced, lane);
                        });
                    }
                },
            );
        }
        if !gathering.busy.is_empty() {
            gathering.finish(&mut |index, reduced, lane| _ = serve(index, reduced, lane));
        }
        taken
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
