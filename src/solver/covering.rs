//! Exact cover through a [`Solver`].

use std::fmt;

use super::Solver;
use crate::batch::{Allowance, Stop};
use crate::cover::{
    AnySolution, BigCount, CheapestSearch, CostedCover, Estimated, Memo, ParallelSearch, Probes,
    Problem, ProblemSearch, Unsupported,
};
use crate::engine::Count;

/// The result of [`Solver::count_covers_remembering`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Remembered {
    /// There are exactly this many solutions.
    Exact(BigCount),
    /// The count was cut short after this many.
    Stopped(Stop, BigCount),
}

/// The result of [`Solver::any_cover`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct AnyCover {
    /// The ascending numbers of the solution's options, if one was found.
    pub options: Option<Vec<usize>>,
    /// Why the search ended early. If this is `None` and so is `options`, there is no solution.
    pub stop: Option<Stop>,
}

/// The result of [`Solver::cheapest_covers`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Cheapest {
    /// The solutions, cheapest first.
    pub covers: Vec<CostedCover>,
    /// Why the search ended early. If it did, `covers` are only the cheapest that it had found.
    pub stop: Option<Stop>,
}

impl Solver {
    /// The solutions of `problem`, each as the ascending numbers of its options. They are found on
    /// all threads as they are asked for, in an order that does not depend on the threads.
    ///
    /// # Errors
    ///
    /// Never unless an engine is named. [`Simd`](crate::Engine::Simd) refuses very many options, and
    /// [`Backtrack`](crate::Engine::Backtrack) everything.
    pub fn covers(&self, problem: &Problem) -> Result<Covers<'_>, Unsupported> {
        let search = ParallelSearch::listing(self.root_of(problem)?, u64::MAX);
        let allowance = self.settings.budget.start();
        Ok(Covers { solver: self, search, wanted: None, allowance, stop: None })
    }

    /// One solution of `problem`. It is the first of [`covers`](Self::covers) if that is soon found. Otherwise other
    /// strategies join in, which can be very much faster. The result does not depend on the threads.
    ///
    /// # Errors
    ///
    /// As for [`covers`](Self::covers).
    pub fn any_cover(&self, problem: &Problem) -> Result<AnyCover, Unsupported> {
        let budget = &self.settings.budget;
        let mut search = AnySolution::new(problem, self.root_of(problem)?, self.settings.vectors);
        let report =
            |search: &AnySolution| budget.progress.advance(search.share_done(), search.work());
        let found = self.in_pool(|| search.find(budget.start(), &report));
        Ok(AnyCover { stop: found.as_ref().err().copied(), options: found.unwrap_or_default() })
    }

    /// The `count` solutions of least cost, or all if there are fewer. Which of equally cheap ones are given
    /// does not depend on the threads. The search is the same for every engine.
    ///
    /// ```
    /// use sudoku_dlx::Solver;
    /// use sudoku_dlx::exact_cover::Problem;
    ///
    /// let mut problem = Problem::new();
    /// let (a, b) = (problem.primary(), problem.primary());
    /// problem.add_option_costing(9, [a, b])?;
    /// problem.add_option_costing(3, [a])?;
    /// problem.add_option_costing(4, [b])?;
    /// let best = &Solver::new().cheapest_covers(&problem, 1).covers[0];
    /// assert_eq!((best.cost, &best.options[..]), (7, &[1, 2][..]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn cheapest_covers(&self, problem: &Problem, count: usize) -> Cheapest {
        let (budget, mut search) =
            (&self.settings.budget, CheapestSearch::new(problem, count, self.settings.vectors));
        let report = |search: &CheapestSearch| {
            budget.progress.set_solutions(search.best.len() as u64);
            budget.progress.advance(search.share_done(), search.work);
        };
        let stop = self.in_pool(|| search.finish(budget.start(), &report)).err();
        Cheapest { covers: search.best, stop }
    }

    /// The number of solutions of `problem`, up to `limit`.
    ///
    /// # Errors
    ///
    /// As for [`covers`](Self::covers).
    pub fn count_covers(
        &self,
        problem: &Problem,
        limit: Option<u64>,
    ) -> Result<Count, Unsupported> {
        let limit = limit.unwrap_or(u64::MAX);
        if limit == 1 {
            let AnyCover { options, stop } = self.any_cover(problem)?;
            return Ok(Count::new(options.is_some().into(), limit, stop));
        }
        let mut search = ParallelSearch::counting(self.root_of(problem)?, limit);
        let allowance = self.settings.budget.start();
        let stop = self.in_pool(|| search.count(allowance, |it| self.report(it))).err();
        Ok(Count::new(search.found(), limit, stop))
    }

    /// An estimate of the solutions of `problem`. A small tree is counted.
    ///
    /// # Errors
    ///
    /// As for [`covers`](Self::covers).
    pub fn estimate_covers(
        &self,
        problem: &Problem,
        probes: Probes,
    ) -> Result<Estimated, Unsupported> {
        let (root, allowance) = (self.root_of(problem)?, self.settings.budget.start());
        Ok(self.in_pool(|| probes.estimate(root, allowance)))
    }

    /// The number of solutions of `problem`, however large. Subproblems that recur are counted once,
    /// as far as about `bytes` of memory can hold them. It runs on the links, on the calling thread.
    pub fn count_covers_remembering(&self, problem: &Problem, bytes: usize) -> Remembered {
        let (budget, mut memo) =
            (&self.settings.budget, Memo::new(problem, bytes, self.settings.vectors));
        let report = |memo: &Memo| budget.progress.advance(memo.share_done(), memo.work());
        let ended = memo.finish(budget.start(), report);
        budget.progress.advance(memo.share_done(), memo.work());
        match ended {
            Ok(()) => Remembered::Exact(memo.count()),
            Err(stop) => Remembered::Stopped(stop, memo.count()),
        }
    }

    fn root_of(&self, problem: &Problem) -> Result<ProblemSearch, Unsupported> {
        match self.named_engine() {
            Some(engine) => engine.problem_search(problem, self.settings.vectors),
            None => Ok(ProblemSearch::on_quickest(problem, self.settings.vectors)),
        }
    }

    fn report(&self, search: &ParallelSearch) {
        self.settings.budget.progress.set_solutions(search.found());
        self.settings.budget.progress.advance(search.share_done(), search.work());
    }
}

/// The iterator of [`Solver::covers`]. A timeout runs from its creation.
///
/// The lower bound of its size hint is above 0 while the next solution needs no further search.
pub struct Covers<'a> {
    solver: &'a Solver,
    search: ParallelSearch,
    /// How many more solutions are to be given, if that is limited.
    wanted: Option<u64>,
    allowance: Allowance<'a>,
    stop: Option<Stop>,
}

impl Covers<'_> {
    /// Ends after `limit` solutions. Unlike with [`take`](Iterator::take), the threads know the limit,
    /// and waste less work beyond it.
    #[must_use]
    pub fn up_to(mut self, limit: u64) -> Self {
        (self.search.limit, self.wanted) = (limit, Some(limit));
        self
    }

    /// Why the iterator ended early. If it has ended and this is `None`, it gave every solution.
    pub fn stopped(&self) -> Option<Stop> {
        self.stop
    }
}

impl Iterator for Covers<'_> {
    type Item = Vec<usize>;

    fn next(&mut self) -> Option<Vec<usize>> {
        while self.wanted != Some(0) {
            if let Some(options) = self.search.next_solution() {
                self.wanted = self.wanted.map(|wanted| wanted - 1);
                return Some(options.iter().map(|&option| option as usize).collect());
            } else if self.search.has_ended() || self.stop.is_some() {
                break;
            }
            self.stop = self.allowance.check().err();
            if self.stop.is_none() {
                self.solver.in_pool(|| self.search.wave(rayon::current_num_threads()));
                self.solver.report(&self.search);
            }
        }
        None
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (usize::from(self.wanted != Some(0) && self.search.has_solution()), None)
    }
}

impl fmt::Debug for Covers<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Covers").field("stopped", &self.stop).finish_non_exhaustive()
    }
}
