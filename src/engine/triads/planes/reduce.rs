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
    /// It is settled and open, or one of the last few of its batch. It has no row if its pencil marks
    /// do not fit the planes.
    Unfinished(Option<Row>),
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

    /// Hands each puzzle to `serve` with its index, in any order.
    #[inline(always)]
    pub fn reduce(&mut self, puzzles: &[Puzzle], mut serve: impl FnMut(usize, Reduced)) {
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
                        serve(index, Reduced::Unfinished(None));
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
                |lane| serve(indices[lane], Reduced::Solved(planes.row(lane))),
            );
            for lane in status.dead {
                serve(indices[lane], Reduced::Dead);
            }
            for lane in status.settled {
                serve(indices[lane], Reduced::Unfinished(Some(planes.row(lane))));
            }
            busy = busy - status.solved - status.dead - status.settled;
        }
        for lane in busy {
            serve(indices[lane], Reduced::Unfinished(Some(planes.row(lane))));
        }
    }
}
