//! The kernel for batches: one puzzle in each *bit* of a vector, and one vector, a *plane*, for
//! each of the 324 bits of the state.
//!
//! ```text
//!                                    lane 0  1  2  ...  255
//! band 1, permutation 0, digit 1   |      1  0  1  ...    1 |
//! band 1, permutation 0, digit 2   |      0  0  1  ...    0 |
//!   ...
//! stack 3, permutation 5, digit 9  |      1  1  0  ...    0 |
//! ```
//!
//! A round applies the rules of [`triads`](super) to all lanes with nothing but bitwise logic
//! ([`sweep`]), and picks each lane's split ([`choose`]). Between rounds the same memory is
//! [`transpose`]d, so that each lane is a [`LaneRow`] of 48 bytes for scalar code to push, pop or
//! replace. Lanes never affect one another, so results do not depend on the width of the vectors.
//!
//! [`reduce`] only settles puzzles, before the links search them. [`search`] and [`tally`] also
//! split them, and keep the untried branches in [`stacks`].

mod branch;
mod choose;
mod early;
mod gates;
mod lane_set;
mod load;
mod ranks;
mod reduce;
mod row;
mod search;
mod stacks;
mod sweep;
mod tally;
mod transpose;

use fearless_simd::prelude::*;

pub use reduce::{LaneResult, Reducer};
pub use row::LaneRow;
pub use search::PlaneSearch;
pub use tally::PlaneTally;

use super::unrolled::{any, three};
use lane_set::LaneSet;
use sweep::Sweeper;

/// One bit of the state in all lanes.
type Plane<S> = <S as Simd>::u64s;
/// The planes of a chute, in the order of the bits of its word in a [`LaneRow`].
type ChutePlanes<S> = [Plane<S>; 64 + PADDING];

/// Bands are chutes 0 to 2, and stacks 3 to 5.
const CHUTES: usize = 6;
/// Keeps chutes from lying a multiple of 4 KiB apart, which the CPU's store buffer confuses.
const PADDING: usize = 1;
const MOST_LANES: usize = 512;
/// One, three or four sweeps in a round are no faster.
const SWEEPS_PER_ROUND: u64 = 2;

/// The number of puzzles in a vector.
pub const fn lanes<S: Simd>() -> usize {
    64 * Plane::<S>::LEN
}

/// Below this many puzzles, a round costs more than the same sweeps on the boxes.
pub const fn fewest_lanes<S: Simd>() -> usize {
    if lanes::<S>() == MOST_LANES { 96 } else { 64 }
}

/// The busy lanes after a round. A lane that is not `dead`, `solved` or `open` has no digit left to
/// split, and the next round tells whether it is solved.
struct RoundStatus<S: Simd> {
    dead: LaneSet<S>,
    solved: LaneSet<S>,
    open: LaneSet<S>,
    /// The open lanes that the last sweep did not change.
    settled: LaneSet<S>,
    /// The open lanes that the last three boxes of the last sweep did not change.
    nearly_settled: LaneSet<S>,
}

/// The states of all lanes.
struct Planes<S: Simd> {
    simd: S,
    /// Planes during a round, and rows at all other times.
    chutes: [ChutePlanes<S>; CHUTES],
    sweeper: Sweeper<S>,
}

impl<S: Simd> Planes<S> {
    fn new(simd: S) -> Self {
        Self { simd, chutes: [[Plane::<S>::splat(simd, 0); _]; _], sweeper: Sweeper::new(simd) }
    }

    /// Sweeps all lanes. With `SPLITS`, the lanes in `branches[0]` and `branches[1]` first take
    /// that branch of the split in their row, and afterwards each open row holds its next split.
    #[inline(always)]
    fn round<const SPLITS: bool>(
        &mut self,
        busy: LaneSet<S>,
        branches: [LaneSet<S>; 2],
    ) -> RoundStatus<S> {
        transpose::to_planes(self.simd, &mut self.chutes);
        if SPLITS && !(branches[0] | branches[1]).is_empty() {
            branch::branch(self.simd, &mut self.chutes, branches[0].0, branches[1].0);
        }
        self.sweeper.sweep::<false>(self.simd, &mut self.chutes);
        let report = self.sweeper.sweep::<true>(self.simd, &mut self.chutes);
        let flags =
            choose::classify::<S, SPLITS>(self.simd, &mut self.chutes, &self.sweeper.pointing);
        let dead = busy & LaneSet(report.dead | flags.dead);
        let (open, changed) = ((busy - dead) & LaneSet(flags.open), LaneSet(any(report.changed)));
        let closed = busy - dead - open;
        // Look for empty cells only if many lanes need it. Otherwise the next round is cheaper.
        let solved = if 16 * (closed & changed).len() > lanes::<S>() {
            closed & LaneSet(sweep::without_empty_cell(self.simd, &self.chutes))
        } else {
            closed - changed
        };
        transpose::to_rows(self.simd, &mut self.chutes);
        RoundStatus {
            dead,
            solved,
            open,
            settled: open - changed,
            nearly_settled: open - LaneSet(report.changed[2]),
        }
    }

    /// The two words of a lane's row that lie in the given third of the memory.
    #[inline(always)]
    fn words(&mut self, lane: usize, third: usize) -> &mut [u64] {
        let vector = &mut self.chutes[2 * third + lane / 64 % 2][lane % 64];
        &mut vector.as_mut_slice()[2 * (lane % lanes::<S>() / 128)..][..2]
    }

    #[inline(always)]
    fn copy_row(&mut self, lane: usize, row: &mut LaneRow) {
        three!(third => row.0[2 * third..][..2].copy_from_slice(self.words(lane, third)));
    }

    #[inline(always)]
    fn row(&mut self, lane: usize) -> LaneRow {
        let [[a, b], [c, d], [e, f]] =
            three!(third => [self.words(lane, third)[0], self.words(lane, third)[1]]);
        LaneRow([a, b, c, d, e, f])
    }

    #[inline(always)]
    fn set_row(&mut self, lane: usize, row: &LaneRow) {
        three!(third => self.words(lane, third).copy_from_slice(&row.0[2 * third..][..2]));
    }
}
