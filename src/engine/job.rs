//! What is asked of an engine, and what it answers.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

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

/// Why a search ended before it had an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Stop {
    /// The time for the puzzle ran out.
    Timeout,
    /// The interrupt flag was set.
    Interrupt,
}

impl fmt::Display for Stop {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Timeout => "timeout",
            Self::Interrupt => "interrupted",
        })
    }
}

/// What may cut a search short, and who watches it.
#[derive(Clone, Debug, Default)]
pub struct Budget {
    /// The time for each puzzle, from when work on it starts.
    pub timeout: Option<Duration>,
    /// Stops all searches while it is set.
    pub interrupt: Option<Arc<AtomicBool>>,
    /// Follows the running total of the latest large count, for a progress display.
    pub gauge: Option<Arc<AtomicU64>>,
}

/// When a puzzle's time runs out, if ever.
#[derive(Clone, Copy, Default)]
pub(super) struct Deadline(Option<Instant>);

impl Deadline {
    #[inline]
    pub fn after(time: Option<Duration>) -> Self {
        Self(time.and_then(|time| Instant::now().checked_add(time)))
    }

    #[inline]
    pub fn has_passed(self) -> bool {
        self.0.is_some_and(|end| Instant::now() >= end)
    }

    pub fn time_left(self) -> Option<Duration> {
        self.0.map(|end| end.saturating_duration_since(Instant::now()))
    }
}

/// What one piece of work outside the engines may use of a [`Budget`].
#[derive(Clone, Copy)]
pub struct Allowance<'a>(&'a Budget, Deadline);

impl Allowance<'_> {
    /// Fails once the work has to end.
    pub fn check(self) -> Result<(), Stop> {
        self.0.stop(self.1).map_or(Ok(()), Err)
    }
}

impl Budget {
    /// Starts the clock.
    pub fn start(&self) -> Allowance<'_> {
        Allowance(self, Deadline::after(self.timeout))
    }

    pub(super) fn is_interrupted(&self) -> bool {
        self.interrupt.as_ref().is_some_and(|flag| flag.load(Relaxed))
    }

    pub(super) fn stop(&self, deadline: Deadline) -> Option<Stop> {
        if self.is_interrupted() {
            Some(Stop::Interrupt)
        } else {
            deadline.has_passed().then_some(Stop::Timeout)
        }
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
