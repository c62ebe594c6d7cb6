//! What is asked of an engine, and what it answers.

use std::time::Duration;

use super::CountMethod;
use super::bands::Summed;
use crate::batch::{Budget, Clock, Deadline, Stop};
use crate::cover::{SearchEvent, Work};
use crate::puzzle::{BoardPuzzle, Grid, Puzzle, PuzzleView};

/// How far to search each puzzle.
#[derive(Clone, Copy, Debug)]
pub struct Goal {
    /// The search stops at this many solutions. At least 1.
    pub limit: u64,
    /// Whether a count is wanted only up to the limit. If not, the bands may go beyond it.
    pub is_capped: bool,
    /// How many of the first solutions to keep, at most 2. With none the order is free, so one
    /// puzzle can be spread over lanes and cores.
    pub keep: u64,
    /// How to count, if no solution is kept.
    pub method: CountMethod,
}

impl Goal {
    /// The first solution.
    pub const SOLVE: Self = Self::keeping(1, 1);
    /// Whether there is no solution, one or more.
    pub const CHECK: Self = Self::count(2);

    /// As [`CHECK`](Self::CHECK), with the first solution.
    pub const PROVE: Self = Self::keeping(2, 1);

    /// The number of solutions up to `limit`, by search.
    pub const fn count(limit: u64) -> Self {
        Self::keeping(limit, 0)
    }

    /// The number of solutions up to any `limit`, by `method`.
    pub fn counting(limit: Option<u64>, method: CountMethod) -> Self {
        // No search lists as many solutions as 64 bits hold.
        Self { is_capped: limit.is_some(), method, ..Self::count(limit.unwrap_or(u64::MAX).max(1)) }
    }

    /// The number of solutions up to `limit`, with the first `keep` of them.
    pub const fn keeping(limit: u64, keep: u64) -> Self {
        Self { limit, is_capped: true, keep, method: CountMethod::Search }
    }
}

/// The result of searching one puzzle.
#[derive(Clone, Debug)]
#[repr(C)] // The solutions come last, so that a search that keeps none touches one cache line.
pub struct Outcome {
    /// The solutions found, at most the goal's limit.
    pub count: u64,
    /// The effort of the search.
    pub work: Work,
    /// What only a few outcomes have, and would make all of them larger.
    pub bulky: Option<Box<Bulky>>,
    /// Set if the search reached neither the limit nor its end.
    pub stop: Option<Stop>,
    /// The first solutions of a classic puzzle, as far as they were found and the goal keeps them.
    pub solutions: [Grid; 2],
}

#[derive(Clone, Debug)]
pub enum Bulky {
    /// What the bands found, if they took over. It may exceed the limit.
    Summed(Summed),
    /// The solutions that were kept of a puzzle that is not classic.
    Solutions(Vec<BoardPuzzle>),
}

impl Default for Outcome {
    fn default() -> Self {
        Self {
            count: 0,
            work: Work::default(),
            bulky: None,
            stop: None,
            solutions: [Grid::UNSET; 2],
        }
    }
}

impl Outcome {
    #[inline]
    pub(super) fn reset(&mut self) {
        (self.count, self.work, self.bulky, self.stop) = (0, Work::default(), None, None);
    }

    /// The solutions found, however many.
    #[inline]
    pub fn total(&self) -> u128 {
        self.summed().map_or(0, |it| it.solutions).max(self.count.into())
    }

    #[inline]
    pub(crate) fn summed(&self) -> Option<&Summed> {
        if let Bulky::Summed(summed) = self.bulky.as_deref()? { Some(summed) } else { None }
    }

    /// The solution with this `index`, which must have been found and kept.
    #[inline]
    pub fn solution(&self, index: usize) -> PuzzleView<'_> {
        match self.bulky.as_deref() {
            Some(Bulky::Solutions(kept)) => kept[index].view(),
            _ => (&self.solutions[index]).into(),
        }
    }

    /// The solutions that were found and that `goal` keeps.
    #[inline]
    pub(crate) fn kept(&self, goal: Goal) -> [Option<BoardPuzzle>; 2] {
        let is_kept = |index: usize| (index as u64) < self.count.min(goal.keep);
        [0, 1].map(|index| is_kept(index).then(|| self.solution(index).into()))
    }

    /// Counts a solution, and tells whether the goal is reached.
    #[inline(always)]
    pub(super) fn record(&mut self, goal: Goal, solution: impl FnOnce() -> Grid) -> bool {
        if self.count < goal.keep {
            self.solutions[self.count as usize] = solution();
        }
        self.count += 1;
        self.count >= goal.limit
    }
}

/// What is left of a search that exceeded [`SearchTerms::guess_limit`], as one puzzle for each
/// subtree. The solutions and the work so far are in the puzzle's outcome.
pub(super) struct Suspended {
    pub index: usize,
    pub parts: Vec<Puzzle>,
    pub time_left: Option<Duration>,
}

/// The terms of one call to a [`Searcher`].
pub(super) struct SearchTerms<'a> {
    pub goal: Goal,
    pub budget: &'a Budget,
    pub clock: Clock,
    /// A puzzle that needs more guesses than this may be suspended.
    pub guess_limit: u64,
    /// After this time no further puzzle is started, so that the rest can be shared out.
    pub hand_back: Deadline,
    pub suspended: Vec<Suspended>,
}

impl SearchTerms<'_> {
    pub fn takes_more(&self) -> bool {
        !self.budget.is_interrupted() && !self.hand_back.has_passed()
    }

    /// Calls `search` on one puzzle after the other while [`takes_more`](Self::takes_more) holds.
    /// Returns how many puzzles were searched.
    #[inline(always)]
    pub fn take_each(
        &mut self,
        puzzles: &[Puzzle],
        outcomes: &mut [Outcome],
        mut search: impl FnMut(usize, &Puzzle, &mut Outcome, &mut Self),
    ) -> usize {
        let last =
            puzzles.iter().zip(outcomes).enumerate().position(|(index, (puzzle, outcome))| {
                search(index, puzzle, outcome, self);
                !self.takes_more()
            });
        last.map_or(puzzles.len(), |last| last + 1)
    }

    pub fn suspend(&mut self, index: usize, parts: Vec<Puzzle>, deadline: Deadline) {
        self.suspended.push(Suspended { index, parts, time_left: deadline.time_left() });
    }
}

/// Searches batches on one thread.
pub(super) trait Searcher: Send {
    /// Searches puzzles from the front while [`SearchTerms::takes_more`] holds, and returns how
    /// many.
    fn search(
        &mut self,
        puzzles: &[Puzzle],
        outcomes: &mut [Outcome],
        terms: &mut SearchTerms,
    ) -> usize;
}

/// Counts the solutions of one puzzle on one thread, in any order.
pub(super) trait Tallier: Send {
    /// Counts the solutions of `parts`, popping them from the back. It gives `report` the solutions
    /// found since the last report, many times a millisecond and once at the end. When `report`
    /// returns false it stops, and leaves in `parts` what remains.
    fn tally(&mut self, parts: &mut Vec<Puzzle>, report: &mut dyn FnMut(u64) -> bool) -> Work;
}

/// Goes through the solutions of one puzzle in the order in which its [`Searcher`] finds them.
pub(super) trait Walker: Send {
    fn start(&mut self, puzzle: &Puzzle);

    /// Searches on, and pauses within about a millisecond.
    fn advance(&mut self) -> SearchEvent;

    /// The solution that `advance` just reported.
    fn solution(&self) -> Grid;

    /// The work since `start`.
    fn work(&self) -> Work;

    /// Searches on until there is an outcome. Returns false if `give_up` returned true before that.
    #[inline(always)]
    fn pursue(
        &mut self,
        outcome: &mut Outcome,
        terms: &SearchTerms,
        deadline: Deadline,
        give_up: impl Fn(&Outcome) -> bool,
    ) -> bool
    where
        Self: Sized,
    {
        outcome.reset();
        loop {
            let event = self.advance();
            let before = std::mem::replace(&mut outcome.work, self.work());
            match event {
                SearchEvent::Exhausted => return true,
                SearchEvent::Solution if outcome.record(terms.goal, || self.solution()) => {
                    return true;
                }
                SearchEvent::Solution | SearchEvent::Paused => {}
            }
            terms.budget.spend(outcome.work.guesses.saturating_sub(before.guesses));
            outcome.stop = terms.budget.stop(deadline);
            if outcome.stop.is_some() || give_up(outcome) {
                return outcome.stop.is_some();
            }
        }
    }
}

/// A [`Walker`] that can hand over what is left of its search.
pub(super) trait Divisible: Walker + Sized {
    /// Adds what is left of the search to `parts`, the largest first.
    fn frontier(&self, parts: &mut Vec<Puzzle>);

    /// Finishes the started search of the puzzle at `index` of a batch. Suspends it instead once it
    /// has exceeded the guess limit and `may_suspend` returns true.
    #[inline(always)]
    fn answer_or_suspend(
        &mut self,
        index: usize,
        outcome: &mut Outcome,
        terms: &mut SearchTerms,
        may_suspend: impl Fn(&Outcome) -> bool,
    ) {
        let deadline = terms.clock.start();
        let give_up =
            |so_far: &Outcome| so_far.work.guesses > terms.guess_limit && may_suspend(so_far);
        if !self.pursue(outcome, terms, deadline, give_up) {
            let mut parts = Vec::new();
            self.frontier(&mut parts);
            terms.suspend(index, parts, deadline);
        }
    }

    /// As [`Tallier::tally`], by walking through one part after the other.
    fn tally_by_walking(
        &mut self,
        parts: &mut Vec<Puzzle>,
        report: &mut dyn FnMut(u64) -> bool,
    ) -> Work {
        /// Solutions can come every 100 ns, too fast to report each to other cores.
        const SOLUTIONS_BETWEEN_REPORTS: u64 = 32;
        let mut work = Work::default();
        while let Some(part) = parts.pop() {
            self.start(&part);
            let mut found = 0;
            let goes_on = loop {
                let event = self.advance();
                found += u64::from(event == SearchEvent::Solution);
                if event != SearchEvent::Solution || found == SOLUTIONS_BETWEEN_REPORTS {
                    let goes_on = report(std::mem::take(&mut found));
                    if !goes_on || event == SearchEvent::Exhausted {
                        break goes_on;
                    }
                }
            };
            work += self.work();
            if !goes_on {
                self.frontier(parts);
                break;
            }
        }
        work
    }
}
