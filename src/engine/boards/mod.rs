//! Searching a puzzle on any board: a reduction, the general links, and at need a SAT solver.

mod links;
mod sat;
mod search;

#[cfg(test)]
mod tests;

pub use links::{BoardLinks, Reached};
pub use sat::{SatAnswer, SatSearch};
pub use search::{BoardSearch, guesses_until_stuck};

use super::job::Bulky;
use super::{Engine, Goal, Outcome, Runner};
use crate::batch::Allowance;
use crate::cover::{ParallelSearch, ProblemSearch};
use crate::puzzle::PuzzleView;

/// A count with this many solutions from the links starts again, on all threads.
pub const SOLUTIONS_BEFORE_SHARING: u64 = 16;

impl Runner {
    pub(super) fn board_search<'a>(&self, puzzle: PuzzleView) -> BoardSearch<'a> {
        if self.engine == Engine::DlxPlain {
            let start = puzzle.clash().is_none().then(|| puzzle.into());
            return BoardSearch::on_links_alone(start, self.vectors);
        }
        BoardSearch::new(puzzle, self.vectors)
    }

    /// The root of the search of `puzzle` on the general links, unless it plainly has no solution.
    pub(super) fn root_on_links(&self, puzzle: PuzzleView) -> Option<ProblemSearch> {
        Some(self.board_search(puzzle).links?.search)
    }

    /// The outcome of a puzzle on any board. A large count uses all threads.
    pub(super) fn search_on_links(
        &self,
        puzzle: PuzzleView,
        goal: Goal,
        allowance: Allowance,
    ) -> Outcome {
        let (mut search, mut outcome, mut kept) =
            (self.board_search(puzzle), Outcome::default(), Vec::new());
        while outcome.count < goal.limit {
            let is_long = search.first_turn.is_none_or(|turn| search.work().guesses > turn);
            let has_many =
                outcome.count >= SOLUTIONS_BEFORE_SHARING || outcome.count >= 2 && is_long;
            if has_many && !search.is_sat_turn {
                outcome = self.count_on_links(puzzle, goal.limit, outcome.count, allowance);
                break;
            }
            let next = search.next(allowance);
            (outcome.work, outcome.stop) = (search.work(), next.as_ref().err().copied());
            let Ok(Some(solution)) = next else { break };
            kept.extend(Some(solution).filter(|_| outcome.count < goal.keep));
            outcome.count += 1;
        }
        Outcome { bulky: Some(Box::new(Bulky::Solutions(kept))), ..outcome }
    }

    /// Counts from the start, on all threads. `known` solutions have been seen before.
    fn count_on_links(
        &self,
        puzzle: PuzzleView,
        limit: u64,
        known: u64,
        allowance: Allowance,
    ) -> Outcome {
        let Some(root) = self.root_on_links(puzzle) else { return Outcome::default() };
        let (mut search, progress) = (ParallelSearch::counting(root, limit), &self.budget.progress);
        let stop = search.count(allowance, |it| progress.set_solutions(it.found())).err();
        progress.set_solutions(0);
        let count = search.found().clamp(known, limit);
        Outcome { count, work: search.work(), stop, ..Outcome::default() }
    }
}
