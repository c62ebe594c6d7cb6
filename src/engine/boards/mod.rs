//! Searching a puzzle that is not classic. It propagates, unless an engine is named or the board is too
//! large for that; then it takes the general links. Without further rules, a SAT solver may help either.

mod links;
mod sat;
mod search;
mod tree;

#[cfg(test)]
mod tests;

pub use links::{BoardLinks, Reached};
pub use sat::{SatAnswer, SatSearch};
pub use search::{BoardSearch, guesses_until_stuck};

use super::job::Bulky;
use super::propagation::Propagation;
use super::{Engine, Goal, Outcome, Runner};
use crate::batch::{Allowance, Stop};
use crate::cover::{ParallelSearch, ProblemSearch};
use crate::puzzle::PuzzleView;
use tree::BoardTree;

/// Past this many solutions a count no longer looks at each.
pub const SOLUTIONS_BEFORE_SHARING: u64 = 16;

/// The memory and the model of an earlier search, if there is one.
pub type Spare = Option<Box<Propagation>>;

impl Runner {
    pub(super) fn propagates(&self, puzzle: PuzzleView) -> bool {
        let takes_links = self.is_named || self.engine == Engine::DlxPlain;
        puzzle.has_further_rules() || !takes_links && Propagation::fits(puzzle.board())
    }

    pub(super) fn board_search<'a>(&self, puzzle: PuzzleView, spare: Spare) -> BoardSearch<'a> {
        if self.propagates(puzzle) {
            BoardSearch::propagating(puzzle, Propagation::start(spare, puzzle, self.vectors))
        } else if self.engine == Engine::DlxPlain {
            BoardSearch::on_links_alone(puzzle, self.vectors)
        } else {
            BoardSearch::new(puzzle, self.vectors)
        }
    }

    /// The root of the search of `puzzle` on the general links, unless it plainly has no solution.
    pub(super) fn root_on_links(&self, puzzle: PuzzleView) -> Option<ProblemSearch> {
        match self.board_search(puzzle, None).tree {
            BoardTree::Links(links) => Some(links?.search),
            BoardTree::Propagating(_) => None,
        }
    }

    /// The outcome of a puzzle on any board. A long search or a large count uses all threads.
    pub(super) fn search_board(
        &self,
        puzzle: PuzzleView,
        goal: Goal,
        allowance: Allowance,
        spare: &mut Spare,
    ) -> Outcome {
        let (mut search, mut outcome, mut kept) =
            (self.board_search(puzzle, spare.take()), Outcome::default(), Vec::new());
        while outcome.count < goal.limit {
            let is_long = search.first_turn.is_none_or(|turn| search.work().guesses > turn);
            let has_many =
                outcome.count >= SOLUTIONS_BEFORE_SHARING || outcome.count >= 2 && is_long;
            if has_many && !search.is_sat_turn {
                let all = match &mut search.tree {
                    BoardTree::Propagating(search) => self.count_on(search, goal.limit, allowance),
                    BoardTree::Links(_) => self.count_on_links(puzzle, goal.limit, allowance),
                };
                outcome = Outcome { count: all.count.clamp(outcome.count, goal.limit), ..all };
                break;
            }
            let next = search.next(allowance);
            (outcome.work, outcome.stop) = (search.work(), next.as_ref().err().copied());
            let Ok(Some(solution)) = next else { break };
            kept.extend(Some(solution).filter(|_| outcome.count < goal.keep));
            outcome.count += 1;
        }
        if let BoardTree::Propagating(search) = search.tree {
            *spare = Some(search);
        }
        Outcome { bulky: (!kept.is_empty()).then(|| Box::new(Bulky::Solutions(kept))), ..outcome }
    }

    /// Goes on with `search`, and only counts.
    fn count_on(&self, search: &mut Propagation, limit: u64, allowance: Allowance) -> Outcome {
        let mut stop = None;
        while search.found < limit && !search.has_ended() && stop.is_none() {
            stop = search.advance(limit, 0, allowance).err();
            self.budget.progress.set_solutions(search.found);
        }
        self.budget.progress.set_solutions(0);
        Outcome { count: search.found, work: search.work, stop, ..Outcome::default() }
    }

    /// Counts from the start, on all threads.
    fn count_on_links(&self, puzzle: PuzzleView, limit: u64, allowance: Allowance) -> Outcome {
        let Some(root) = self.root_on_links(puzzle) else { return Outcome::default() };
        let (mut search, progress) = (ParallelSearch::counting(root, limit), &self.budget.progress);
        let stop = search.count(allowance, |it| progress.set_solutions(it.found())).err();
        progress.set_solutions(0);
        Outcome { count: search.found(), work: search.work(), stop, ..Outcome::default() }
    }

    /// Whether propagation shows that `puzzle` has no solution, within the guesses that are `left`. Those
    /// that it makes are taken from them.
    pub(crate) fn refutes(
        &self,
        puzzle: PuzzleView,
        left: &mut u64,
        allowance: Allowance,
    ) -> Result<bool, Stop> {
        let mut tree = BoardTree::Propagating(Propagation::start(None, puzzle, self.vectors));
        let reached = tree.advance((*left).max(1), allowance)?;
        *left = left.saturating_sub(tree.work().guesses);
        Ok(matches!(reached, Reached::End))
    }
}
