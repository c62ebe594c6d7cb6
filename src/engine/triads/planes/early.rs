//! Splitting before a lane has settled. It saves sweeps, but changes which solution comes first.
//!
//! Where solutions are many, it also saves sweeps to split the widest digit of the most open chute, but only 3% of the time.

use fearless_simd::Simd;

use super::{LaneSet, RoundStatus};

/// Above this ratio, a puzzle is taken to have many solutions. A proof of uniqueness has one dead
/// end for every guess.
const GUESSES_PER_DEAD_END: usize = 4;
const GUESSES_PER_REVIEW: usize = 1024;

/// Decides which lanes split, from the ratio of recent guesses to dead ends.
#[derive(Default)]
pub struct EarlyBranching {
    /// Whether nearly every recent guess has led to a solution.
    pub has_many_solutions: bool,
    guesses: usize,
    dead_ends: usize,
}

impl EarlyBranching {
    /// The settled lanes, and the `eligible` lanes that would gain little from further sweeps.
    #[inline(always)]
    pub fn lanes_to_split<S: Simd>(
        &mut self,
        status: &RoundStatus<S>,
        eligible: LaneSet<S>,
    ) -> LaneSet<S> {
        let ready = if self.has_many_solutions { status.open } else { status.nearly_settled };
        let lanes = status.settled | (ready & eligible);
        self.guesses += lanes.len();
        self.dead_ends += status.dead.len();
        if self.guesses.max(self.dead_ends) >= GUESSES_PER_REVIEW {
            let has_many_solutions = self.guesses > GUESSES_PER_DEAD_END * self.dead_ends;
            *self = Self { has_many_solutions, ..Self::default() };
        }
        lanes
    }
}
