//! Keeping the order of solutions when several lanes search one puzzle.
//!
//! Each lane has a range of ranks. It gives the upper half to the lane that takes its oldest fork,
//! so a lower rank always means an earlier part of the tree.

use crate::engine::job::{Goal, Outcome};
use crate::puzzle::Grid;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Ranks {
    first: u64,
    length: u64,
}

impl Ranks {
    pub const ALL: Self = Self { first: 0, length: u64::MAX };

    /// Splits off the later half of the range. `None` if only one rank is left.
    #[inline(always)]
    pub fn halve(&mut self) -> Option<Self> {
        let length = self.length / 2;
        self.length -= length;
        (length > 0).then_some(Self { first: self.first + self.length, length })
    }
}

/// The ranks of the solutions that one outcome keeps.
#[derive(Clone, Copy, Default)]
pub struct KeptRanks([u64; 2]);

impl KeptRanks {
    /// Counts a solution, and keeps it if its rank puts it among the first `goal.keep` so far.
    #[inline(always)]
    pub fn record(&mut self, outcome: &mut Outcome, goal: Goal, ranks: Ranks, solution: Grid) {
        let kept = outcome.count.min(goal.keep);
        let earlier =
            |place: usize| usize::from((place as u64) < kept && self.0[place] <= ranks.first);
        let place = earlier(0) + earlier(1);
        if (place as u64) < goal.keep {
            if place == 0 && kept > 0 {
                (self.0[1], outcome.solutions[1]) = (self.0[0], outcome.solutions[0]);
            }
            (self.0[place], outcome.solutions[place]) = (ranks.first, solution);
        }
        outcome.count += u64::from(outcome.count < goal.limit);
    }

    /// Whether a search with these `ranks` could still change the outcome.
    #[inline(always)]
    pub fn needs(&self, outcome: &Outcome, goal: Goal, ranks: Ranks) -> bool {
        outcome.count < goal.limit || goal.keep > 0 && ranks.first < self.0[goal.keep as usize - 1]
    }
}
