//! Settles a batch on the planes without guessing.

use fearless_simd::Simd;

use super::load::Loader;
use super::{LaneRow, LaneSet, MOST_LANES, Planes, fewest_lanes};
use crate::puzzle::Puzzle;

/// The state in which a puzzle leaves the planes.
#[derive(Clone, Copy)]
pub enum LaneResult {
    Dead,
    Solved(LaneRow),
    /// The puzzle is settled and open, or among the last few of its batch. The row is `None` if
    /// triads cannot hold its pencil marks.
    Unfinished(Option<LaneRow>),
}

/// Settles batches for the `dlx` engine, so that only open puzzles reach the links.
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

    /// Calls `deliver` with the index and the result of each puzzle, in any order.
    #[inline(always)]
    pub fn reduce(&mut self, puzzles: &[Puzzle], mut deliver: impl FnMut(usize, LaneResult)) {
        let Self { loader, planes, indices } = self;
        let (none, mut rest) = (LaneSet::none(planes.simd), 0..puzzles.len());
        let mut busy = none;
        loop {
            let filled = busy.complement().filter(
                #[inline(always)]
                |lane| {
                    for index in rest.by_ref() {
                        if loader.put(puzzles, index, planes, lane) {
                            indices[lane] = index;
                            return true;
                        }
                        deliver(index, LaneResult::Unfinished(None));
                    }
                    false
                },
            );
            busy = busy | filled;
            if busy.len() < fewest_lanes::<S>() {
                break;
            }
            let status = planes.round::<false>(busy, [none; 2]);
            status.solved.each(
                #[inline(always)]
                |lane| deliver(indices[lane], LaneResult::Solved(planes.row(lane))),
            );
            for lane in status.dead {
                deliver(indices[lane], LaneResult::Dead);
            }
            for lane in status.settled {
                deliver(indices[lane], LaneResult::Unfinished(Some(planes.row(lane))));
            }
            busy = busy - status.solved - status.dead - status.settled;
        }
        for lane in busy {
            deliver(indices[lane], LaneResult::Unfinished(Some(planes.row(lane))));
        }
    }
}
