//! Minimising through a [`Solver`].

use super::{CHUNK, Solver};
use crate::batch::{Clock, Stop, Work, map_in_parallel};
use crate::engine::{Goal, IfUnique, Outcome};
use crate::puzzle::{Candidate, Puzzle};

impl Solver {
    /// A puzzle with the same solution and only some of the clues, none of which can go. They are
    /// tried in an order that depends on `seed`.
    pub fn minimize(&self, puzzle: &Puzzle, seed: u64) -> IfUnique<Puzzle> {
        self.minimize_batch(std::slice::from_ref(puzzle), seed)[0]
    }

    /// [`minimize`](Self::minimize) for each puzzle, in order.
    pub fn minimize_batch(&self, puzzles: &[Puzzle], seed: u64) -> Vec<IfUnique<Puzzle>> {
        let chunks: Vec<_> = puzzles.chunks(CHUNK / 8).collect();
        let minimize = |index: usize| self.minimize_together(chunks[index], seed);
        let results = self.in_pool(|| map_in_parallel(chunks.len(), &minimize));
        results.into_iter().flatten().map(|(minimal, _)| minimal).collect()
    }

    /// The clues that could each go, if the others stay. A minimal puzzle has none.
    pub fn redundant_clues(&self, puzzle: &Puzzle) -> IfUnique<Vec<Candidate>> {
        let allowance = self.settings.budget.start();
        let clues = |_: &_| self.pruner.redundant_clues(puzzle, allowance.clock());
        self.in_pool(|| self.runner.search_one(puzzle, Goal::PROVE, allowance).if_unique(clues))
    }

    /// Minimises the puzzles as one batch, and gives each with the work of its proof. A puzzle that
    /// is slow in the batch starts again alone, where its time can be told.
    pub(crate) fn minimize_together(
        &self,
        puzzles: &[Puzzle],
        seed: u64,
    ) -> Vec<(IfUnique<Puzzle>, Work)> {
        let minimize = |puzzles: &[Puzzle], clock: Clock| -> Vec<_> {
            let mut outcomes = vec![Outcome::default(); puzzles.len()];
            self.runner.search_by(clock, puzzles, &mut outcomes, Goal::PROVE);
            let results = self.pruner.minimize(puzzles, &outcomes, seed, clock);
            results.into_iter().zip(outcomes.iter().map(|outcome| outcome.work)).collect()
        };
        let budget = &self.settings.budget;
        let results = minimize(puzzles, budget.brief_clock());
        if budget.timeout.is_none() {
            return results;
        }
        map_in_parallel(puzzles.len(), &|index| match results[index] {
            (IfUnique::Stopped(Stop::Timeout), _) => {
                minimize(&puzzles[index..=index], budget.start().clock())[0]
            }
            result => result,
        })
    }
}
