//! What is asked of an engine, and what it answers.

use std::time::Duration;

use crate::batch::{Budget, Deadline, Stop};
use crate::cover::{Progress, Work};
use crate::sudoku::{Grid, Puzzle};

/// How far to search each puzzle.
#[derive(Clone, Copy, Debug)]
pub struct Goal {
    /// The search stops at this many solutions. At least 1.
    pub limit: u64,
    /// How many of the first solutions to keep, at most 2. With none the order is free, so one
    /// puzzle can be spread over lanes and cores.
    pub keep: u64,
}

impl Goal {
    /// The first solution.
    pub const SOLVE: Self = Self { limit: 1, keep: 1 };
    /// Whether there is no solution, one or more.
    pub const CHECK: Self = Self::count(2);

    /// The same, with the first solution.
    pub const PROVE: Self = Self { limit: 2, keep: 1 };

    /// The number of solutions, up to `limit`.
    pub const fn count(limit: u64) -> Self {
        Self { limit, keep: 0 }
    }
}

/// The result of searching one puzzle.
#[derive(Clone, Debug)]
#[repr(C)] // The solutions come last, so that a search that keeps none touches one cache line.
pub struct Outcome {
    /// The solutions found, at most the goal's limit.
    pub count: u64,
    /// The effort that it took.
    pub work: Work,
    /// Set if the search reached neither the limit nor its end.
    pub stop: Option<Stop>,
    /// The first solutions, as far as they were found and the goal keeps them.
    pub solutions: [Grid; 2],
}

impl Default for Outcome {
    fn default() -> Self {
        Self { count: 0, work: Work::default(), stop: None, solutions: [Grid::UNSET; 2] }
    }
}

impl Outcome {
    #[inline]
    pub(super) fn reset(&mut self) {
        (self.count, self.work, self.stop) = (0, Work::default(), None);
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

/// A subtree of a search, as a puzzle whose solutions each count `weight` times.
#[derive(Clone)]
pub(super) struct Part {
    pub puzzle: Puzzle,
    pub weight: u64,
}

impl From<Puzzle> for Part {
    fn from(puzzle: Puzzle) -> Self {
        Self { puzzle, weight: 1 }
    }
}

/// What is left of a puzzle that outgrew the job's patience. Its outcome holds the rest.
pub(super) struct Suspended {
    pub index: usize,
    pub parts: Vec<Part>,
    pub time_left: Option<Duration>,
}

/// The terms of one call to a [`Searcher`].
pub(super) struct Job<'a> {
    pub goal: Goal,
    pub budget: &'a Budget,
    /// A puzzle that needs more guesses than this may be suspended.
    pub patience: u64,
    /// From then on no further puzzle is started, so that the rest can be shared out.
    pub hand_back: Deadline,
    pub suspended: Vec<Suspended>,
}

impl Job<'_> {
    pub fn takes_more(&self) -> bool {
        !self.budget.is_interrupted() && !self.hand_back.has_passed()
    }

    pub fn suspend(&mut self, index: usize, parts: Vec<Part>, deadline: Deadline) {
        self.suspended.push(Suspended { index, parts, time_left: deadline.time_left() });
    }
}

/// Searches batches on one thread.
pub(super) trait Searcher: Send {
    /// Searches puzzles from the front while the job takes more, and returns how many.
    fn search(&mut self, puzzles: &[Puzzle], outcomes: &mut [Outcome], job: &mut Job) -> usize;
}

/// Counts the solutions of one puzzle on one thread, in any order.
pub(super) trait Tallier: Send {
    /// Uses up `parts` from the back. It gives `report` the solutions found since the last report,
    /// many times a millisecond and once at the end. When `report` returns false it stops, and
    /// leaves in `parts` what remains.
    fn tally(&mut self, parts: &mut Vec<Part>, report: &mut dyn FnMut(u64) -> bool) -> Work;
}

/// Goes through the solutions of one puzzle in the order in which its [`Searcher`] finds them.
pub(super) trait Walker: Send {
    fn start(&mut self, puzzle: &Puzzle);

    /// Searches on, and pauses within about a millisecond.
    fn advance(&mut self) -> Progress;

    /// The solution that `advance` just reported.
    fn solution(&self) -> Grid;

    /// The work since `start`.
    fn work(&self) -> Work;

    /// Searches on until there is an outcome. Returns false if `give_up` said so first.
    #[inline(always)]
    fn pursue(
        &mut self,
        outcome: &mut Outcome,
        job: &Job,
        deadline: Deadline,
        give_up: impl Fn(Work) -> bool,
    ) -> bool
    where
        Self: Sized,
    {
        outcome.reset();
        let finished = loop {
            match self.advance() {
                Progress::Exhausted => break true,
                Progress::Solution if outcome.record(job.goal, || self.solution()) => break true,
                Progress::Solution | Progress::Paused => {}
            }
            outcome.stop = job.budget.stop(deadline);
            if outcome.stop.is_some() || give_up(self.work()) {
                break outcome.stop.is_some();
            }
        };
        outcome.work = self.work();
        finished
    }
}
