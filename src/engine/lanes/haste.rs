//! Guessing early where nearly every guess is right.
//!
//! In a batch of puzzles with many solutions, neither waiting for a lane to settle nor choosing the
//! tightest chute pays. Haste changes which solution comes first, so it is only for counting.

use super::set::LaneSet;
use super::split::Order;
use super::sweep::Status;

/// A proof of uniqueness has a dead end for every guess, so it never comes near this.
const GUESSES_PER_DEAD_END: u64 = 4;

/// Decides which lanes split, and how.
#[derive(Default)]
pub struct Haste {
    is_on: bool,
    guesses: u64,
    dead_ends: u64,
    /// The lanes that split before the last sweep.
    just_split: LaneSet,
    /// Those that split before the one before it, and have not come to an end since.
    due: LaneSet,
}

impl Haste {
    pub fn order(&self) -> Order {
        if self.is_on { Order::Fixed } else { Order::Tightest }
    }

    /// The lanes to split after a sweep of the `swept` ones: in haste, two sweeps after a guess.
    #[inline(always)]
    pub fn lanes_to_split(&mut self, swept: LaneSet, status: &Status) -> LaneSet {
        self.dead_ends += status.dead.len();
        let going_on = swept - status.dead - status.solved;
        let just_split = std::mem::take(&mut self.just_split) & going_on;
        let due = (std::mem::replace(&mut self.due, just_split) & going_on) - just_split;
        if self.is_on { status.settled | due } else { status.settled }
    }

    #[inline(always)]
    pub fn note_splits(&mut self, lanes: LaneSet) {
        self.guesses += lanes.len();
        self.just_split = lanes;
    }

    /// Turns haste on or off, by how the guesses have fared since the last review.
    pub fn review(&mut self) {
        self.is_on = self.guesses > GUESSES_PER_DEAD_END * self.dead_ends;
        (self.guesses, self.dead_ends) = (0, 0);
    }
}
