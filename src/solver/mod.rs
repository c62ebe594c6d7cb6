//! The library's front door.

mod boards;
mod covering;
mod making;
mod strategy;

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;
use std::{fmt, io};

use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

pub use boards::{BoardGenerated, BoardSolutions};
pub use covering::{Covers, Remembered};
pub use making::Generated;

use crate::batch::{Budget, Stop, Vectors};
use crate::engine::{Count, Engine, Goal, Outcome, Runner, Solved, Verdict, Walk};
use crate::logic::Strategist;
use crate::sudoku::{Grid, Puzzle};

/// A batch is searched in chunks of this size, so that puzzles and outcomes stay in the cache.
const CHUNK: usize = 4096;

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
/// let solver = Solver::new().engine(Engine::Simd).timeout(Duration::from_millis(10));
/// assert!(matches!(solver.count(&Puzzle::EMPTY, None), Count::Stopped(Stop::Timeout, _)));
/// ```
pub struct Solver {
    engine: Engine,
    budget: Budget,
    pool: Option<ThreadPool>,
    runner: Runner,
    strategist: Strategist,
}

impl Solver {
    /// A solver with the default engine and no time limit, on rayon's current thread pool.
    pub fn new() -> Self {
        Self::with(Engine::default(), Budget::default(), None)
    }

    fn with(engine: Engine, budget: Budget, pool: Option<ThreadPool>) -> Self {
        let runner = Runner::new(engine, Vectors::best(), budget.clone());
        Self { engine, budget, pool, runner, strategist: Strategist::default() }
    }

    /// Uses `engine`.
    #[must_use]
    pub fn engine(self, engine: Engine) -> Self {
        Self::with(engine, self.budget, self.pool)
    }

    /// Gives each puzzle this much time, from when work on it starts.
    #[must_use]
    pub fn timeout(mut self, time: Duration) -> Self {
        self.budget.timeout = Some(time);
        Self::with(self.engine, self.budget, self.pool)
    }

    /// Stops all searches within about a millisecond whenever `flag` is set.
    #[must_use]
    pub fn interrupt(mut self, flag: Arc<AtomicBool>) -> Self {
        self.budget.interrupt = Some(flag);
        Self::with(self.engine, self.budget, self.pool)
    }

    /// Works on this many threads of its own, or with 0 on one for each core.
    ///
    /// # Errors
    ///
    /// If the system refuses to start them.
    pub fn threads(mut self, threads: usize) -> io::Result<Self> {
        let pool = ThreadPoolBuilder::new().num_threads(threads).build();
        self.pool = Some(pool.map_err(io::Error::other)?);
        Ok(self)
    }

    /// The first solution of `puzzle`.
    pub fn solve(&self, puzzle: &Puzzle) -> Solved {
        self.runner.search_one(puzzle, Goal::SOLVE).solved()
    }

    /// Whether `puzzle` has no solution, one or several.
    pub fn check(&self, puzzle: &Puzzle) -> Verdict {
        self.in_pool(|| self.runner.search_one(puzzle, Goal::CHECK)).verdict()
    }

    /// The number of solutions of `puzzle`, up to `limit`. A large count uses all threads.
    pub fn count(&self, puzzle: &Puzzle, limit: Option<u64>) -> Count {
        let (goal, limit) = counting(limit);
        self.in_pool(|| self.runner.search_one(puzzle, goal)).counted(limit)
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
        let (goal, limit) = counting(limit);
        self.batch(puzzles, goal, |outcome| outcome.counted(limit))
    }

    /// The first `limit` solutions of each puzzle, in order. With each list comes its [`Count`],
    /// which tells whether the list is complete.
    pub fn solutions_batch(&self, puzzles: &[Puzzle], limit: usize) -> Vec<(Vec<Grid>, Count)> {
        let list = |puzzle| {
            let mut walk = self.runner.walk(puzzle);
            let grids: Vec<Grid> = walk.by_ref().take(limit).collect();
            let outcome =
                Outcome { count: grids.len() as u64, stop: walk.stop(), ..Outcome::default() };
            (grids, outcome.counted(limit as u64))
        };
        self.in_pool(|| puzzles.par_iter().map(list).collect())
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

    fn in_pool<R: Send>(&self, work: impl FnOnce() -> R + Send) -> R {
        match &self.pool {
            Some(pool) => pool.install(work),
            None => work(),
        }
    }
}

/// The goal for a count, and its limit. Any puzzle reaches a limit of 0.
fn counting(limit: Option<u64>) -> (Goal, u64) {
    let limit = limit.unwrap_or(u64::MAX);
    (Goal::count(limit.max(1)), limit)
}

impl Default for Solver {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Solver");
        fields.field("engine", &self.engine).field("timeout", &self.budget.timeout);
        fields.finish_non_exhaustive()
    }
}

/// The iterator of [`Solver::solutions`]. A timeout runs from its creation.
pub struct Solutions<'a>(Walk<'a>);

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
