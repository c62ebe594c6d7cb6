//! The contestants, and one timed run of one of them.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};
use sudoku_dlx::Engine;
use sudoku_dlx::internal::engines::{Budget, Clock, Goal, Outcome, PuzzleList, Runner};

use super::Flags;

use super::outside::{self, quoted};
use super::sample::Sample;

/// Puzzles per search call: few enough to stay in the CPU cache with their outcomes, as in the
/// other commands.
const CHUNK: usize = 4096;

pub struct Contestant {
    pub name: String,
    /// Present for our engines.
    runner: Option<Runner>,
    /// Present for whatever is timed as a process.
    command: Option<String>,
}

/// The measurements of a run whose answers were correct.
pub struct TimedRun {
    pub time: Duration,
    pub guesses: Option<u64>,

    /// The time that a process takes for a single puzzle, measured in the warm-up round.
    pub start_time: Option<Duration>,
}

/// Why a solver gets no time, with the details.
pub enum RunFailure {
    Wrong(String),
    Crashed(String),
    Hung(String),
}

impl Contestant {
    /// Without named engines, a run with other than classic puzzles times the search that they take by default.
    pub fn list(flags: &Flags, harness: &Harness, are_classic: bool) -> Result<Vec<Self>> {
        let program = quoted(&std::env::current_exe().context("cannot find this program")?);
        let (mode, threads, vectors) =
            (flags.mode.command(), flags.machine.threads(), flags.machine.vectors().name());
        let named: Vec<_> = match &flags.engine[..] {
            [] if are_classic => [Engine::Dlx, Engine::DlxPlain, Engine::Simd].map(Some).into(),
            [] => vec![None],
            named => named.iter().copied().map(Some).collect(),
        };
        let engines = named.into_iter().map(|engine| {
            let flag = engine.map(|it| format!("--engine {it}")).unwrap_or_default();
            Self {
                name: engine.map_or("default", Engine::name).into(),
                runner: Some(harness.runner(engine.unwrap_or_default()).named(engine.is_some())),
                command: (!flags.against.is_empty()).then(|| {
                    format!("{program} {mode} -q {flag} -j {threads} --vectors {vectors}")
                }),
            }
        });
        let others = flags.against.iter().map(|(name, command)| Self {
            name: name.clone(),
            runner: None,
            command: Some(command.clone()),
        });
        let solvers: Vec<_> = engines.chain(others).collect();
        for (index, Self { name, .. }) in solvers.iter().enumerate() {
            ensure!(
                solvers[..index].iter().all(|other| other.name != *name),
                "two solvers are called {name}"
            );
        }
        Ok(solvers)
    }

    pub fn is_engine(&self) -> bool {
        self.runner.is_some()
    }
}

/// The settings, threads and stop flags that all runs share.
pub struct Harness<'a> {
    flags: &'a Flags,
    pool: ThreadPool,
    interrupted: Arc<AtomicBool>,
    /// Stops an engine, at Ctrl-C or when its run takes too long.
    halt: Arc<AtomicBool>,
}

impl<'a> Harness<'a> {
    pub fn new(flags: &'a Flags, interrupted: Arc<AtomicBool>) -> Result<Self> {
        let threads = flags.machine.threads();
        let pool = ThreadPoolBuilder::new().num_threads(threads).build();
        let pool = pool.with_context(|| format!("cannot start {threads} threads"))?;
        Ok(Self { flags, pool, interrupted, halt: Arc::default() })
    }

    pub fn is_interrupted(&self) -> bool {
        self.interrupted.load(Relaxed)
    }

    pub fn runner(&self, engine: Engine) -> Runner {
        let interrupt = Some(Arc::clone(&self.halt));
        Runner::new(engine, self.flags.machine.vectors(), Budget { interrupt, ..Budget::default() })
    }

    /// A runner that only Ctrl-C stops.
    pub fn untimed_runner(&self) -> Runner {
        let budget = Budget { interrupt: Some(Arc::clone(&self.interrupted)), ..Budget::default() };
        Runner::new(Engine::Dlx, self.flags.machine.vectors(), budget)
    }

    /// Times an engine in this process. Puzzles that are unfinished at `limit` get stopped
    /// outcomes.
    pub fn search(
        &self,
        runner: &Runner,
        puzzles: &PuzzleList,
        goal: Goal,
        limit: Option<Duration>,
    ) -> (Vec<Outcome>, Duration) {
        let mut outcomes = vec![Outcome::default(); puzzles.len()];
        let space = &mut outcomes;
        let (sender, finished) = channel();
        self.halt.store(false, Relaxed);
        let time = self.pool.in_place_scope(|scope| {
            scope.spawn(move |_| {
                let start = Instant::now();
                if puzzles.others().is_empty() {
                    let chunks =
                        puzzles.classic().par_chunks(CHUNK).zip(space.par_chunks_mut(CHUNK));
                    chunks.for_each(|(puzzles, outcomes)| runner.search(puzzles, outcomes, goal));
                } else {
                    runner.search_list(puzzles, goal, Clock::EachPuzzle(None), space);
                }
                _ = sender.send(start.elapsed());
            });
            let start = Instant::now();
            loop {
                match finished.recv_timeout(outside::POLL) {
                    Err(RecvTimeoutError::Timeout) => {
                        let is_late = limit.is_some_and(|limit| start.elapsed() > limit);
                        self.halt.store(is_late || self.is_interrupted(), Relaxed);
                    }
                    time => return time.unwrap_or_default(),
                }
            }
        });
        (outcomes, time)
    }

    /// A round number of puzzles that takes the slowest engine up to half a second.
    pub fn fitting_size(
        &self,
        solvers: &[Contestant],
        draw: impl Fn(usize) -> PuzzleList,
    ) -> usize {
        const RUN: Duration = Duration::from_millis(500);
        const MOST: usize = 500_000;
        let mut size = 10;
        let fitting = loop {
            let puzzles = draw(size);
            let runners = solvers.iter().filter_map(|solver| solver.runner.as_ref());
            let times = runners
                .map(|runner| self.search(runner, &puzzles, self.flags.mode.goal(), Some(RUN)).1);
            let slowest = times.max().unwrap_or(RUN);
            if slowest >= RUN / 20 || size >= MOST {
                break (size as f64 * RUN.div_duration_f64(slowest)) as usize;
            }
            size *= 4;
        };
        let round = (1..6).flat_map(|power| [1, 2, 5].map(|digit| digit * 10usize.pow(power)));
        round.take_while(|&size| size <= fitting).last().unwrap_or(10)
    }

    /// How an outside `solver` fails on the `control` sample, if it does.
    pub fn failure_on(
        &self,
        solver: &Contestant,
        control: &Sample,
        limit: Option<Duration>,
    ) -> Result<Option<RunFailure>> {
        let placed = |reason| format!("on puzzles with no solution, one and several: {reason}");
        Ok(self.run(solver, control, limit, false)?.err().map(|failure| match failure {
            RunFailure::Wrong(reason) => RunFailure::Wrong(placed(reason)),
            RunFailure::Crashed(reason) => {
                RunFailure::Wrong(placed(format!("it crashed: {reason}")))
            }
            RunFailure::Hung(reason) => RunFailure::Wrong(placed(reason)),
        }))
    }

    /// Runs `solver` once and checks its answers. An engine's guesses are counted in the warm-up.
    pub fn run(
        &self,
        solver: &Contestant,
        sample: &Sample,
        limit: Option<Duration>,
        is_warm_up: bool,
    ) -> Result<Result<TimedRun, RunFailure>> {
        let mode = self.flags.mode;
        let mut timed = TimedRun { time: Duration::ZERO, guesses: None, start_time: None };
        if let Some(runner) =
            solver.runner.as_ref().filter(|_| is_warm_up || solver.command.is_none())
        {
            let (outcomes, time) = self.search(runner, &sample.puzzles, mode.goal(), limit);
            if outcomes.iter().any(|outcome| outcome.stop.is_some()) {
                return Ok(Err(outside::hung(time)));
            } else if let Err(fault) = sample.judge_outcomes(&outcomes, mode) {
                return Ok(Err(RunFailure::Wrong(fault)));
            }
            let guesses = Some(outcomes.iter().map(|outcome| outcome.work.guesses).sum());
            timed = TimedRun { time, guesses, ..timed };
        }
        if let Some(command) = &solver.command {
            let judge = |text: &str| sample.judge_text(text, mode);
            let puzzles = sample.text(sample.puzzles.len());
            let run = outside::run(command, &puzzles, limit, &self.interrupted, judge);
            let cannot_run = || format!("cannot run {}", solver.name);
            timed.time = match run.with_context(cannot_run)? {
                Ok(time) => time,
                Err(failure) => return Ok(Err(failure)),
            };
            if is_warm_up {
                let run =
                    outside::run(command, &sample.text(1), limit, &self.interrupted, |_| Ok(()));
                timed.start_time = run.with_context(cannot_run)?.ok();
            }
        }
        Ok(Ok(timed))
    }
}
