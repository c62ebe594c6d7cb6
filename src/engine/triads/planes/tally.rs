//! Counting one puzzle in all lanes, in any order.

use fearless_simd::Simd;

use super::early::EarlyBranching;
use super::stacks::ForkStacks;
use super::{LaneRow, SWEEPS_PER_ROUND, fewest_lanes};
use crate::cover::Work;
use crate::puzzle::Puzzle;

/// The guesses allowed for each solution found. Further guesses count as excess.
const GUESSES_PER_SOLUTION: usize = 64;
/// Above this many excess guesses the boxes are faster, since the links help them to drop subtrees
/// without solutions.
const MOST_EXCESS_GUESSES: usize = 1 << 14;

/// The `simd` engine for large counts.
pub struct PlaneTally<S: Simd> {
    simd: S,
    stacks: ForkStacks<S>,
    early: EarlyBranching,
}

impl<S: Simd> PlaneTally<S> {
    pub fn new(simd: S) -> Self {
        Self { simd, stacks: ForkStacks::new(simd), early: EarlyBranching::default() }
    }

    /// Counts the solutions of `parts` from the back, until `report` returns false, too few lanes
    /// are busy, or solutions become scarce. Leaves in `parts` what remains.
    pub fn tally(&mut self, parts: &mut Vec<Puzzle>, report: &mut dyn FnMut(u64) -> bool) -> Work {
        self.simd.vectorize(
            #[inline(always)]
            || {
                let work = self.run(parts, report);
                for lane in self.stacks.busy {
                    self.stacks.export(lane, parts);
                }
                self.stacks.stop(self.stacks.busy);
                work
            },
        )
    }

    #[inline(always)]
    fn run(&mut self, parts: &mut Vec<Puzzle>, report: &mut dyn FnMut(u64) -> bool) -> Work {
        let (mut work, mut excess_guesses, mut most_busy) = (Work::default(), 0, 0);
        loop {
            self.fill(parts);
            let busy = self.stacks.busy.len();
            most_busy = busy.max(most_busy);
            let is_running_out = 2 * busy <= most_busy && busy < fewest_lanes::<S>();
            if is_running_out || excess_guesses > MOST_EXCESS_GUESSES {
                return work;
            }
            let status = self.stacks.round();
            let to_split = self.early.lanes_to_split(&status, self.stacks.busy);
            self.stacks.split(to_split);
            let exhausted = self.stacks.backtrack(status.dead | status.solved);
            self.stacks.stop(exhausted);

            let (guesses, found) = (to_split.len(), status.solved.len());
            work += Work { guesses: guesses as u64, iterations: SWEEPS_PER_ROUND * busy as u64 };
            excess_guesses =
                (excess_guesses + guesses).saturating_sub(found * GUESSES_PER_SOLUTION);
            if !report(found as u64) {
                return work;
            }
        }
    }

    #[inline(always)]
    fn fill(&mut self, parts: &mut Vec<Puzzle>) {
        let mut givers = self.stacks.forked.into_iter();
        for lane in self.stacks.idle() {
            if let Some(part) = parts.last()
                && let Some(row) = LaneRow::of_puzzle(self.simd, part)
            {
                self.stacks.start(lane, &row);
                parts.pop();
            } else if let Some(giver) = givers.next() {
                self.stacks.give(giver, lane);
            } else {
                return;
            }
        }
    }
}
