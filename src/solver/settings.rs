//! Setting up a [`Solver`].

use std::sync::atomic::AtomicBool;
use std::sync::{Arc, OnceLock};
use std::time::Duration;
use std::{fmt, io};

use rayon::{ThreadPool, ThreadPoolBuilder};

use super::Solver;
use crate::batch::{AbandonOnDrop, Budget, Progress, Vectors, WorkLimit};
use crate::cover::Unsupported;
use crate::engine::{CountMethod, Engine, Runner};
use crate::generate::Pruner;
use crate::logic::Strategist;
use crate::puzzle::PuzzleView;

#[derive(Clone)]
pub struct SolverSettings {
    pub engine: Engine,
    /// Whether work that the engine cannot do goes to the default one, instead of being refused.
    is_preference: bool,
    pub count_method: CountMethod,
    pub vectors: Vectors,
    pub budget: Budget,
    pool: Option<Arc<ThreadPool>>,
}

impl SolverSettings {
    pub fn build(self) -> Solver {
        let runner =
            Runner::new(self.engine, self.vectors, self.budget.clone()).named(!self.is_preference);
        let pruner = Arc::new(Pruner::new(self.vectors, self.budget.clone()));
        Solver {
            settings: self,
            runner,
            strategist: Strategist::default(),
            pruner,
            helpers: OnceLock::new(),
        }
    }
}

impl Solver {
    /// A solver with the default engine and no time limit, on rayon's current thread pool.
    pub fn new() -> Self {
        let (engine, vectors, budget) = (Engine::default(), Vectors::best(), Budget::default());
        let count_method = CountMethod::default();
        SolverSettings { engine, is_preference: true, count_method, vectors, budget, pool: None }
            .build()
    }

    /// Uses `engine`, and refuses work that it cannot do.
    #[must_use]
    pub fn engine(self, engine: Engine) -> Self {
        SolverSettings { engine, is_preference: false, ..self.settings }.build()
    }

    /// Uses `engine` for the work that it can do, and the default one for the rest.
    #[must_use]
    pub fn preferred_engine(self, engine: Engine) -> Self {
        SolverSettings { engine, is_preference: true, ..self.settings }.build()
    }

    /// Counts the solutions of classic puzzles by this method. Other boards are always searched, and
    /// so are refused with [`Bands`](CountMethod::Bands).
    #[must_use]
    pub fn count_method(self, count_method: CountMethod) -> Self {
        SolverSettings { count_method, ..self.settings }.build()
    }

    /// Uses this instruction set, in place of the widest.
    #[must_use]
    pub fn vectors(self, vectors: Vectors) -> Self {
        SolverSettings { vectors, ..self.settings }.build()
    }

    /// Gives each puzzle this much time for all the work on it, from when that starts.
    #[must_use]
    pub fn timeout(mut self, time: Duration) -> Self {
        self.settings.budget.timeout = Some(time);
        self.settings.build()
    }

    /// Stops all searches within some milliseconds whenever `flag` is set.
    #[must_use]
    pub fn interrupt(mut self, flag: Arc<AtomicBool>) -> Self {
        self.settings.budget.interrupt = Some(flag);
        self.settings.build()
    }

    /// Stops all searches, as an interrupt does, while `limit` is used up.
    #[must_use]
    pub fn work_limit(mut self, limit: &WorkLimit) -> Self {
        self.settings.budget.work_limit = Some(limit.clone());
        self.settings.build()
    }

    /// Keeps `progress` up to date during runs, generations and long searches.
    #[must_use]
    pub fn progress(mut self, progress: &Progress) -> Self {
        self.settings.budget.progress = progress.clone();
        self.settings.build()
    }

    /// Works on this many threads of its own, or with 0 on one for each core.
    ///
    /// # Errors
    ///
    /// If the system refuses to start them.
    pub fn threads(mut self, threads: usize) -> io::Result<Self> {
        self.settings.pool = Some(start_pool(threads)?);
        Ok(self)
    }

    /// The engine whose links search boards other than the classic one. Unless it was [named](Self::engine),
    /// it leaves those up to 16 x 16 to a faster search, which propagates.
    ///
    /// # Errors
    ///
    /// If the solver insists on an engine that is not one of the dancing links.
    pub fn board_engine(&self) -> Result<Engine, Unsupported> {
        match self.settings.engine {
            engine @ (Engine::Dlx | Engine::DlxPlain) => Ok(engine),
            _ if self.settings.is_preference => Ok(Engine::default()),
            engine => Err(engine.only_classic()),
        }
    }

    /// Fails if the solver insists on an engine that cannot search `puzzle`, which is not classic.
    pub(crate) fn searches(&self, puzzle: PuzzleView) -> Result<(), Unsupported> {
        if puzzle.has_further_rules() && !self.settings.is_preference {
            let engine = self.settings.engine;
            return Err(Unsupported(format!("{engine} knows no further rules; name no engine")));
        }
        self.board_engine().map(drop)
    }

    /// Fails if the solver insists on an engine or a method that counts only on the classic board.
    pub(crate) fn counts(&self, puzzle: PuzzleView) -> Result<(), Unsupported> {
        self.searches(puzzle)?;
        if self.settings.count_method == CountMethod::Bands {
            return Err(Unsupported("the method bands serves only classic 9 x 9 Sudoku".into()));
        }
        Ok(())
    }

    pub(crate) fn threads_in_use(&self) -> usize {
        self.settings
            .pool
            .as_ref()
            .map_or_else(rayon::current_num_threads, |it| it.current_num_threads())
    }

    pub(crate) fn in_pool<R: Send>(&self, work: impl FnOnce() -> R + Send) -> R {
        let Some(pool) = &self.settings.pool else { return work() };
        let (mut work, mut result) = (Some(work), None);
        install(pool, &mut || result = work.take().map(|work| work()));
        result.expect("the pool has done the work")
    }

    /// The engine, unless it is a mere preference.
    pub(crate) fn named_engine(&self) -> Option<Engine> {
        (!self.settings.is_preference).then_some(self.settings.engine)
    }

    /// A solver like this one for work in the background, which stops when the guard is dropped.
    pub(crate) fn for_background(&self) -> (Self, AbandonOnDrop) {
        let (mut settings, guard) = (self.settings.clone(), AbandonOnDrop::default());
        settings.budget.abandoned = Some(Arc::clone(&guard.0));
        (settings.build(), guard)
    }

    /// Threads for a stream. Rayon's current pool will not do: the caller may be blocking it.
    pub(crate) fn background_pool(&self) -> io::Result<Arc<ThreadPool>> {
        self.settings.pool.clone().map_or_else(|| self.separate_pool(), Ok)
    }

    /// A second pool, for work that a thread of the first hands out and then waits for idly. There is
    /// none for a solver on one thread, or if the system refuses to start it.
    pub(crate) fn helpers(&self) -> Option<&ThreadPool> {
        let start = || (rayon::current_num_threads() > 1).then(|| self.separate_pool().ok())?;
        self.helpers.get_or_init(start).as_deref()
    }

    /// As many threads as this solver works on, for one run alone.
    pub(crate) fn separate_pool(&self) -> io::Result<Arc<ThreadPool>> {
        start_pool(self.threads_in_use())
    }
}

fn start_pool(threads: usize) -> io::Result<Arc<ThreadPool>> {
    ThreadPoolBuilder::new().num_threads(threads).build().map(Arc::new).map_err(io::Error::other)
}

/// Not generic, so that rayon's machinery is compiled once.
fn install(pool: &ThreadPool, work: &mut (dyn FnMut() + Send)) {
    pool.install(work);
}

impl Default for Solver {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let SolverSettings { engine, budget, .. } = &self.settings;
        let mut fields = f.debug_struct("Solver");
        fields.field("engine", engine).field("timeout", &budget.timeout).finish_non_exhaustive()
    }
}
