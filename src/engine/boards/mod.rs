//! Searching a puzzle on any board: a reduction, the general links, and at need a SAT solver.

mod links;
mod sat;
mod walk;

#[cfg(test)]
mod tests;

pub use links::{BoardLinks, Reached};
pub use sat::{Claim, SatSearch};
pub use walk::{BoardWalk, guesses_until_stuck};

use super::{Engine, Goal, Outcome, Runner, Walk};
use crate::batch::{Allowance, Stop};
use crate::cover::{Estimate, ParallelSearch, Probes, ProblemSearch};
use crate::puzzle::BoardPuzzle;

/// A count with this many solutions from the links starts again, on all threads.
const SOLUTIONS_BEFORE_SHARING: u64 = 16;

impl Runner {
    /// The solutions of `puzzle`, in order.
    pub(crate) fn walk_on_board<'a>(
        &self,
        puzzle: &BoardPuzzle,
        allowance: Allowance<'a>,
    ) -> BoardWalk<'a> {
        if self.engine == Engine::DlxPlain {
            let start = puzzle.clash().is_none().then(|| puzzle.clone());
            return BoardWalk::on_links_alone(start, self.vectors, allowance);
        }
        BoardWalk::new(puzzle, self.vectors, allowance)
    }

    /// The outcome of `puzzle`, and the solutions that `goal` keeps. A large count uses all threads.
    pub(crate) fn search_on_board(
        &self,
        puzzle: &BoardPuzzle,
        goal: Goal,
        allowance: Allowance,
    ) -> (Outcome, Vec<BoardPuzzle>) {
        let (mut walk, mut count, mut kept) =
            (self.walk_on_board(puzzle, allowance), 0, Vec::new());
        while count < goal.limit {
            let is_long = walk.first_turn.is_none_or(|turn| walk.work().guesses > turn);
            if !walk.is_sat_turn && (count >= SOLUTIONS_BEFORE_SHARING || count >= 2 && is_long) {
                return (self.count_on_links(puzzle, goal.limit, count, allowance), kept);
            }
            let Some(solution) = walk.next() else { break };
            if count < goal.keep {
                kept.push(solution);
            }
            count += 1;
        }
        (Outcome { count, work: walk.work(), stop: walk.stop(), ..Outcome::default() }, kept)
    }

    /// Counts from the start, on all threads. `known` solutions have been seen before.
    fn count_on_links(
        &self,
        puzzle: &BoardPuzzle,
        limit: u64,
        known: u64,
        allowance: Allowance,
    ) -> Outcome {
        let Some(links) = self.walk_on_board(puzzle, allowance).links else {
            return Outcome::default();
        };
        let (mut search, progress) =
            (ParallelSearch::counting(links.search, limit), &self.budget.progress);
        let stop = search.count(allowance, |it| progress.set_solutions(it.found())).err();
        progress.set_solutions(0);
        let count = search.found().clamp(known, limit);
        Outcome { count, work: search.work(), stop, ..Outcome::default() }
    }

    /// As [`estimate`](Self::estimate).
    pub(crate) fn estimate_on_board(
        &self,
        puzzle: &BoardPuzzle,
        probes: Probes,
    ) -> (Outcome, Option<Estimate>) {
        let allowance = self.budget.start();
        // Probes never show that there are none, or only a few.
        let (few, _) =
            self.search_on_board(puzzle, Goal::count(SOLUTIONS_BEFORE_SHARING), allowance);
        match self.walk_on_board(puzzle, allowance).links {
            Some(links) if few.count == SOLUTIONS_BEFORE_SHARING => {
                estimate_problem(links.search, probes, allowance)
            }
            _ => {
                let estimate = few.stop.is_none().then(|| Estimate::exact(few.count));
                (few, estimate)
            }
        }
    }

    /// The cell, from 0, and the digit, from 1, of each clue of a unique puzzle that could go.
    pub(crate) fn redundant_on_board(
        &self,
        puzzle: &BoardPuzzle,
        allowance: Allowance,
    ) -> Result<Vec<(usize, u8)>, Stop> {
        let mut clues = Vec::new();
        for (cell, digit) in puzzle.digits().into_iter().enumerate().filter(|&(_, it)| it != 0) {
            let mut others = BoardWalk::new(&puzzle.denying(cell), self.vectors, allowance);
            if others.next().is_none() {
                clues.push((cell, digit));
            }
            others.stop().map_or(Ok(()), Err)?;
        }
        Ok(clues)
    }
}

/// As [`Runner::estimate`], for the problem that `root` searches.
pub fn estimate_problem(
    root: ProblemSearch,
    probes: Probes,
    allowance: Allowance,
) -> (Outcome, Option<Estimate>) {
    match probes.estimate(root, allowance) {
        Ok((estimate, count, work)) => (Outcome { count, work, ..Outcome::default() }, estimate),
        Err(stop) => (Outcome { stop: Some(stop), ..Outcome::default() }, None),
    }
}
