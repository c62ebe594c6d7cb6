//! Settling a batch without a guess.

use fearless_simd::Simd;

use super::load::Loader;
use super::{LaneSet, MOST_LANES, Planes, Row, fewest_lanes};
use crate::sudoku::Puzzle;

/// What the planes made of a puzzle.
#[derive(Clone, Copy)]
pub enum Reduced {
    Dead,
    Solved(Row),
    /// It is settled and open, or one of the last few of its batch.
    Unfinished(Row),
    /// Its pencil marks do not fit the planes.
    Untouched,
}

/// The reduction in front of the links.
pub struct Reducer<S: Simd> {
    loader: Loader<S>,
    planes: Planes<S>,
    /// The index in the batch of each lane's puzzle.
    indices: [usize; MOST_LANES],
}

impl<S: Simd> Reducer<S> {
    #[inline(never)]
    pub fn new(simd: S) -> Box<Self> {
        Box::new(Self { loader: Loader::new(simd), planes: Planes::new(simd), indices: [0; _] })
    }

    /// Reduces puzzles from the front, and hands each to `serve` with its index, in any order.
    /// Once `serve` has returned false, it starts no more. Returns how many it took.
    #[inline(always)]
    pub fn reduce(
        &mut self,
        puzzles: &[Puzzle],
        mut serve: impl FnMut(usize, Reduced) -> bool,
    ) -> usize {
        let Self { loader, planes, indices } = self;
        let (mut busy, mut taken, mut takes_more) = (LaneSet::none(planes.simd), 0, true);
        loop {
            let filled = busy.complement().filter(
                #[inline(always)]
                |lane| {
                    while takes_more && taken < puzzles.len() {
                        (indices[lane], taken) = (taken, taken + 1);
                        if loader.put(puzzles, indices[lane], planes, lane) {
                            return true;
                        }
                        takes_more = serve(indices[lane], Reduced::Untouched);
                    }
                    false
                },
            );
            busy = busy | filled;
            if busy.len() < fewest_lanes::<S>() {
                break;
            }
            let status = planes.round::<false>(busy, [LaneSet::none(planes.simd); 2]);
            status.solved.each(
                #[inline(always)]
                |lane| takes_more &= serve(indices[lane], Reduced::Solved(planes.row(lane))),
            );
            for lane in status.dead {
                takes_more &= serve(indices[lane], Reduced::Dead);
            }
            for lane in status.settled {
                takes_more &= serve(indices[lane], Reduced::Unfinished(planes.row(lane)));
            }
            busy = busy - status.solved - status.dead - status.settled;
        }
        for lane in busy {
            serve(indices[lane], Reduced::Unfinished(planes.row(lane)));
        }
        taken
    }
}
