//! Splitting before a lane has settled. It saves sweeps, but changes which solution comes first.

use fearless_simd::Simd;

use super::{LaneSet, Status};

/// A proof of uniqueness has a dead end for every guess, so it never comes near this.
const GUESSES_PER_DEAD_END: usize = 4;
const GUESSES_PER_REVIEW: usize = 1024;

/// Decides which lanes split, by how the latest guesses have fared.
#[derive(Default)]
pub struct EarlyBranching {
    /// Whether nearly every guess is right.
    pub solutions_abound: bool,
    guesses: usize,
    dead_ends: usize,
}

impl EarlyBranching {
    /// The settled lanes, and those of the `eligible` ones that have little to gain by waiting.
    #[inline(always)]
    pub fn lanes_to_split<S: Simd>(
        &mut self,
        status: &Status<S>,
        eligible: LaneSet<S>,
    ) -> LaneSet<S> {
        let ready = if self.solutions_abound { status.open } else { status.calm };
        let lanes = status.settled | (ready & eligible);
        self.guesses += lanes.len();
        self.dead_ends += status.dead.len();
        if self.guesses.max(self.dead_ends) >= GUESSES_PER_REVIEW {
            let solutions_abound = self.guesses > GUESSES_PER_DEAD_END * self.dead_ends;
            *self = Self { solutions_abound, ..Self::default() };
        }
        lanes
    }
}
