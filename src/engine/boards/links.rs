//! The solutions of a puzzle on any board, on the general links.

use crate::batch::{Allowance, Stop, Vectors, WORK_OF_A_STINT, Work};
use crate::cover::ProblemSearch;
use crate::puzzle::{BoardPuzzle, Encoded};
use crate::random::Random;

const STEPS_BETWEEN_POLLS: u64 = 128;

/// Where a search with a limit on its guesses has got to.
pub enum Reached {
    Solution(BoardPuzzle),
    End,
    GuessLimit,
}

pub struct BoardLinks {
    pub(super) encoded: Encoded,
    pub(super) search: ProblemSearch,
    has_ended: bool,
}

impl BoardLinks {
    /// The givens of `puzzle` must not clash. With `random`, the options are tried in a random order.
    pub fn new(puzzle: BoardPuzzle, random: Option<&mut Random>, vectors: Vectors) -> Self {
        let encoded = Encoded::new(puzzle, random);
        Self {
            search: ProblemSearch::on_links(&encoded.problem, true, vectors),
            encoded,
            has_ended: false,
        }
    }

    pub fn work(&self) -> Work {
        self.search.work()
    }

    /// Searches on, until it has made about `guess_limit` guesses since its start.
    pub fn advance(&mut self, guess_limit: u64, allowance: Allowance) -> Result<Reached, Stop> {
        let mut kept = Vec::new();
        while kept.is_empty() && !self.has_ended && self.work().guesses < guess_limit {
            allowance.spend(WORK_OF_A_STINT)?;
            self.has_ended = self.search.run(STEPS_BETWEEN_POLLS, 1, Some(&mut kept)).1;
        }
        Ok(match kept.get(1..) {
            Some(options) => Reached::Solution(self.encoded.decode(options)),
            None if self.has_ended => Reached::End,
            None => Reached::GuessLimit,
        })
    }
}
