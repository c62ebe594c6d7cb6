//! Splitting before a lane has settled, where nearly every guess is right.
//!
//! It changes which solution comes first, so it is only for counting.

use fearless_simd::Simd;

use super::{LaneSet, Status};

/// A proof of uniqueness has a dead end for every guess, so it never comes near this.
const GUESSES_PER_DEAD_END: usize = 4;
const GUESSES_PER_REVIEW: usize = 1024;

/// Decides which lanes split, by how the latest guesses have fared.
#[derive(Default)]
pub struct EarlyBranching {
    pub is_on: bool,
    guesses: usize,
    dead_ends: usize,
}

impl EarlyBranching {
    /// Only lanes that have `forked` before split early: others may be solved without a guess.
    #[inline(always)]
    pub fn lanes_to_split<S: Simd>(
        &mut self,
        status: &Status<S>,
        forked: LaneSet<S>,
    ) -> LaneSet<S> {
        let lanes =
            if self.is_on { status.settled | (status.open & forked) } else { status.settled };
        self.guesses += lanes.len();
        self.dead_ends += status.dead.len();
        if self.guesses.max(self.dead_ends) >= GUESSES_PER_REVIEW {
            let is_on = self.guesses > GUESSES_PER_DEAD_END * self.dead_ends;
            *self = Self { is_on, ..Self::default() };
        }
        lanes
    }
}
