//! The library's front door.

mod boards;
mod covering;
mod equivalents;
mod generating;
mod generation;
mod minimizing;
mod settings;
mod strategy;

use std::fmt;
use std::sync::{Arc, OnceLock};

use rayon::ThreadPool;
use rayon::prelude::*;

pub use boards::BoardSolutions;
pub use covering::{Covers, Remembered};
pub use generating::{BoardGenerated, Generated};
pub use generation::Generation;
use settings::Settings;

use crate::batch::{Stop, map_in_parallel};
use crate::engine::{ClassicWalk, Count, Goal, Outcome, Runner, Solved, Verdict, Walk, WideCount};
use crate::generate::Pruner;
use crate::logic::Strategist;
use crate::puzzle::{Class, Classes, Grid, Puzzle};

/// A batch is searched in chunks of this size, so that puzzles and outcomes stay in the cache.
pub const CHUNK: usize = 4096;

/// Solves, checks, counts, explains, rates and generates puzzles.
///
/// A solver keeps its memory between calls, so make one and reuse it, from any number of threads.
/// A batch is faster than its puzzles one by one, because it has hundreds of them in each vector, and
/// uses all cores. Answers do not depend on the number of threads or on the CPU.
///
/// ```
/// use std::time::Duration;
/// use sudoku_dlx::{Count, Engine, Puzzle, Solver, Stop};
///
/// let solver = Solver::new().engine(Engine::DlxPlain).timeout(Duration::from_millis(10));
/// assert!(matches!(solver.count(&Puzzle::EMPTY, None), Count::Stopped(Stop::Timeout, _)));
/// ```
pub struct Solver {
    pub(crate) settings: Settings,
    pub(crate) runner: Runner,
    pub(crate) strategist: Strategist,
    pub(crate) pruner: Arc<Pruner>,
    helpers: OnceLock<Option<Arc<ThreadPool>>>,
}

impl Solver {
    /// The first solution of `puzzle`.
    pub fn solve(&self, puzzle: &Puzzle) -> Solved {
        self.search_one(puzzle, Goal::SOLVE).solved()
    }

    /// Whether `puzzle` has no solution, one or several.
    pub fn check(&self, puzzle: &Puzzle) -> Verdict {
        self.in_pool(|| self.search_one(puzzle, Goal::CHECK)).verdict()
    }

    /// The number of solutions of `puzzle`, up to `limit`. A large count uses all threads.
    pub fn count(&self, puzzle: &Puzzle, limit: Option<u64>) -> Count {
        let (goal, limit) = self.counting(limit);
        self.in_pool(|| self.search_one(puzzle, goal)).counted(limit)
    }

    /// The number of solutions of `puzzle`, even if it is beyond 64 bits.
    ///
    /// ```
    /// use sudoku_dlx::{Puzzle, Solver, WideCount};
    ///
    /// let grids = Solver::new().count_wide(&Puzzle::EMPTY);
    /// assert_eq!(grids, WideCount::Exact(6_670_903_752_021_072_936_960));
    /// ```
    pub fn count_wide(&self, puzzle: &Puzzle) -> WideCount {
        self.in_pool(|| self.search_one(puzzle, self.counting(None).0)).counted_wide()
    }

    /// The solutions of `puzzle`, found as they are asked for. The first is that of [`solve`](Self::solve).
    ///
    /// ```
    /// use sudoku_dlx::{Puzzle, Solver};
    ///
    /// let grids: Vec<_> = Solver::new().solutions(&Puzzle::EMPTY).take(3).collect();
    /// assert!(grids.iter().all(|grid| grid.solves(&Puzzle::EMPTY)));
    /// ```
    pub fn solutions(&self, puzzle: &Puzzle) -> Solutions<'_> {
        Solutions(self.runner.walk(puzzle))
    }

    /// [`solve`](Self::solve) for each puzzle, in order.
    pub fn solve_batch(&self, puzzles: &[Puzzle]) -> Vec<Solved> {
        self.batch(puzzles, Goal::SOLVE, Outcome::solved)
    }

    /// [`check`](Self::check) for each puzzle, in order.
    pub fn check_batch(&self, puzzles: &[Puzzle]) -> Vec<Verdict> {
        self.batch(puzzles, Goal::CHECK, Outcome::verdict)
    }

    /// [`count`](Self::count) for each puzzle, in order.
    pub fn count_batch(&self, puzzles: &[Puzzle], limit: Option<u64>) -> Vec<Count> {
        let (goal, limit) = self.counting(limit);
        self.batch(puzzles, goal, |outcome| outcome.counted(limit))
    }

    /// [`count_wide`](Self::count_wide) for each puzzle, in order.
    pub fn count_wide_batch(&self, puzzles: &[Puzzle]) -> Vec<WideCount> {
        self.batch(puzzles, self.counting(None).0, Outcome::counted_wide)
    }

    /// The first `limit` solutions of each puzzle, in order. With each list comes its [`Count`],
    /// which tells whether the list is complete.
    pub fn solutions_batch(&self, puzzles: &[Puzzle], limit: usize) -> Vec<(Vec<Grid>, Count)> {
        let list = |index: usize| {
            let mut walk = self.runner.walk(&puzzles[index]);
            let grids: Vec<Grid> = walk.by_ref().take(limit).collect();
            let count = Count::new(grids.len() as u64, limit as u64, walk.stop());
            (grids, count)
        };
        self.in_pool(|| map_in_parallel(puzzles.len(), &list))
    }

    /// [`Classes::insert`] for each puzzle, in order, with the canonical forms found on all threads.
    pub fn insert_batch(&self, classes: &mut Classes, puzzles: &[Puzzle]) -> Vec<bool> {
        let class = |index: usize| Class::of(&puzzles[index]);
        let found = self.in_pool(|| map_in_parallel(puzzles.len(), &class));
        found.into_iter().map(|class| classes.insert_class(class)).collect()
    }

    pub(crate) fn search_one(&self, puzzle: &Puzzle, goal: Goal) -> Outcome {
        self.runner.search_one(puzzle, goal, self.settings.budget.start())
    }

    /// The goal for a count, and its limit. Any puzzle reaches a limit of 0.
    fn counting(&self, limit: Option<u64>) -> (Goal, u64) {
        let limit = limit.unwrap_or(Goal::NO_LIMIT);
        (Goal { method: self.settings.count_method, ..Goal::count(limit.max(1)) }, limit)
    }

    fn batch<A: Clone + Send>(
        &self,
        puzzles: &[Puzzle],
        goal: Goal,
        answer: impl Fn(&Outcome) -> A + Sync,
    ) -> Vec<A> {
        let mut answers = vec![answer(&Outcome::default()); puzzles.len()];
        let search = |outcomes: &mut Vec<Outcome>, (puzzles, answers): (&[Puzzle], &mut [A])| {
            outcomes.resize_with(puzzles.len(), Outcome::default);
            self.runner.search(puzzles, outcomes, goal);
            answers.iter_mut().zip(outcomes).for_each(|(place, outcome)| *place = answer(outcome));
        };
        let chunks = puzzles.par_chunks(CHUNK).zip(answers.par_chunks_mut(CHUNK));
        self.in_pool(|| chunks.for_each_init(Vec::new, search));
        answers
    }
}

/// The iterator of [`Solver::solutions`]. A timeout runs from its creation.
pub struct Solutions<'a>(ClassicWalk<'a>);

impl Solutions<'_> {
    /// Why the iterator ended early. If it has ended and this is `None`, it gave every solution.
    pub fn stopped(&self) -> Option<Stop> {
        self.0.stop()
    }
}

impl Iterator for Solutions<'_> {
    type Item = Grid;

    fn next(&mut self) -> Option<Grid> {
        self.0.next()
    }
}

impl fmt::Debug for Solutions<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solutions").field("stopped", &self.stopped()).finish_non_exhaustive()
    }
}
