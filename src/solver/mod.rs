//! The [`Solver`], which has each question about puzzles once. It knows no file, stream or output
//! format, and needs neither threads nor a clock.
//!
//! A question is a method on a [`PuzzleList`](crate::puzzle::PuzzleList). The public methods on
//! [`Puzzle`] are typed views of those, and tasks ask the same ones.

mod attempts;
mod candidates;
mod classes;
mod conflict;
mod covering;
mod generating;
mod settings;
mod strategy;
mod unique;

use std::fmt;
use std::sync::{Arc, OnceLock};

use rayon::ThreadPool;
use rayon::prelude::*;

pub use attempts::Attempts;
pub use candidates::CandidatesLeft;
pub use covering::{AnyCover, Cheapest, Covers, Remembered};
pub use generating::Generated;
use settings::SolverSettings;
pub use unique::{Proved, classic};

use crate::batch::{Stop, map_in_parallel};
use crate::cover::Unsupported;
use crate::engine::{Count, Found, Goal, Outcome, Runner, Solved, Verdict, Walk, WideCount};
use crate::generate::Pruner;
use crate::logic::Strategist;
use crate::puzzle::{Classic, Grid, Puzzle, PuzzleView};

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
    pub(crate) settings: SolverSettings,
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
        let (goal, limit) = (self.counting(limit), limit.unwrap_or(u64::MAX));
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
        self.in_pool(|| self.search_one(puzzle, self.counting(None))).counted_wide()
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

    /// The solutions of a puzzle on any board: their number up to `limit`, and the first two. A limit
    /// of 1 solves the puzzle, and 2 checks that it is unique.
    ///
    /// ```
    /// use sudoku_dlx::{Count, Rules, Solver};
    ///
    /// let puzzle = Rules::new().board(4)?.parse("1... ..2. .3.. ...4")?;
    /// let found = Solver::new().search(&puzzle, Some(2))?;
    /// assert!(found.count == Count::Exact(1) && found.solutions[0].solves(&puzzle));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the engine or the method of counting does not serve the puzzle, or if it has several solutions
    /// and a drawing that may stand for a rule which cannot be read.
    pub fn search<'a>(
        &self,
        puzzle: impl Into<PuzzleView<'a>>,
        limit: Option<u64>,
    ) -> Result<Found, Unsupported> {
        let (puzzle, goal, allowance) =
            (puzzle.into(), self.counting(limit), self.settings.budget.start());
        if puzzle.as_classic().is_none() {
            self.counts(puzzle)?;
        }
        let puzzle = self.understood(puzzle)?;
        let first = Goal::keeping(goal.limit.min(2), 2);
        let search = || self.runner.search_one(puzzle, first, allowance);
        // Only a classic puzzle is sure to stay on this thread.
        let mut outcome =
            if puzzle.as_classic().is_some() { search() } else { self.in_pool(search) };
        let solutions = outcome.kept(first).into_iter().flatten().collect();
        if outcome.count == 2 && goal.limit > 2 {
            outcome = self.in_pool(|| self.runner.search_one(puzzle, goal, allowance));
        }
        Ok(Found { count: outcome.counted(limit.unwrap_or(u64::MAX)), solutions })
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
        let (goal, limit) = (self.counting(limit), limit.unwrap_or(u64::MAX));
        self.batch(puzzles, goal, |outcome| outcome.counted(limit))
    }

    /// [`count_wide`](Self::count_wide) for each puzzle, in order.
    pub fn count_wide_batch(&self, puzzles: &[Puzzle]) -> Vec<WideCount> {
        self.batch(puzzles, self.counting(None), Outcome::counted_wide)
    }

    /// The first `limit` solutions of each puzzle, in order. With each list comes its [`Count`],
    /// which tells whether the list is complete.
    pub fn solutions_batch(&self, puzzles: &[Puzzle], limit: usize) -> Vec<(Vec<Grid>, Count)> {
        let list = |index: usize| {
            let mut walk = self.solutions(&puzzles[index]);
            let grids: Vec<Grid> = walk.by_ref().take(limit).collect();
            let count = Count::new(grids.len() as u64, limit as u64, walk.stopped());
            (grids, count)
        };
        self.in_pool(|| map_in_parallel(puzzles.len(), &list))
    }

    pub(crate) fn search_one(&self, puzzle: &Puzzle, goal: Goal) -> Outcome {
        self.runner.search_one(puzzle, goal, self.settings.budget.start())
    }

    pub(crate) fn counting(&self, limit: Option<u64>) -> Goal {
        Goal::counting(limit, self.settings.count_method)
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
        match self.0.next()?.view().as_classic()? {
            Classic::Grid(&grid) => Some(grid),
            Classic::Puzzle(_) => unreachable!("the classic kernels give grids"),
        }
    }
}

impl fmt::Debug for Solutions<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solutions").field("stopped", &self.stopped()).finish_non_exhaustive()
    }
}
