//! What may cut work short.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use super::{Progress, WorkLimit};

/// The units that each check of the budget takes from a [`WorkLimit`]. Code that works for longer between
/// two checks calls [`Allowance::spend`] to charge the rest.
const WORK_OF_A_STEP: u64 = 10;
/// The units of a [`WorkLimit`] for a search that checks the budget about once a millisecond.
pub const WORK_OF_A_STINT: u64 = 1000;

/// Why a search ended before it had an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Stop {
    /// The time for the puzzle ran out.
    Timeout,
    /// The interrupt flag was set, or a [`WorkLimit`] is used up.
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
    /// The caller's flag, which stops all searches while it is set.
    pub interrupt: Option<Arc<AtomicBool>>,
    /// The same for work in the background whose results are no longer wanted.
    pub abandoned: Option<Arc<AtomicBool>>,
    /// The work that is left for all searches together.
    pub work_limit: Option<WorkLimit>,
    /// Where long work reports.
    pub progress: Progress,
}

/// Sets a [`Budget::abandoned`] flag when it is dropped.
#[derive(Default)]
pub struct AbandonOnDrop(pub Arc<AtomicBool>);

impl Drop for AbandonOnDrop {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}

/// When a puzzle's time runs out, if ever.
#[derive(Clone, Copy, Default)]
pub struct Deadline(Option<Instant>);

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

/// Tells the time since its start, for sharing work out. WebAssembly has no clock, and so none passes.
#[derive(Clone, Copy)]
pub struct Stopwatch(Option<Instant>);

impl Stopwatch {
    pub fn start() -> Self {
        Self((!cfg!(target_family = "wasm")).then(Instant::now))
    }

    pub fn elapsed(self) -> Option<Duration> {
        self.0.map(|start| start.elapsed())
    }
}

/// How the puzzles of one batch are timed.
#[derive(Clone, Copy)]
pub enum Clock {
    /// Each has this long from when its search starts.
    EachPuzzle(Option<Duration>),
    /// They are all parts of the work on one puzzle, whose time is already running.
    Shared(Deadline),
}

impl Clock {
    /// The deadline of a search that starts now.
    #[inline]
    pub fn start(self) -> Deadline {
        match self {
            Self::EachPuzzle(time) => Deadline::after(time),
            Self::Shared(deadline) => deadline,
        }
    }
}

/// A [`Budget`] whose time is running, for all the work on one puzzle.
#[derive(Clone, Copy)]
pub struct Allowance<'a>(&'a Budget, Deadline);

impl Allowance<'_> {
    /// Fails once the work has to end.
    pub fn check(self) -> Result<(), Stop> {
        self.0.stop(self.1).map_or(Ok(()), Err)
    }

    /// As [`check`](Self::check), for a stint that takes about so many `units` of a [`WorkLimit`].
    pub fn spend(self, units: u64) -> Result<(), Stop> {
        self.0.spend(units);
        self.check()
    }

    pub fn count_nested_step(self) {
        self.0.progress.0.nested_steps.fetch_add(1, Relaxed);
    }

    /// Tells how far a long search of one puzzle has got.
    pub fn report_search(self, guesses: u64, share: f64) {
        self.0.progress.set_search(guesses, share);
    }

    pub fn clock(self) -> Clock {
        Clock::Shared(self.1)
    }

    /// Gives back `time` that was spent waiting for something else.
    pub fn grant(&mut self, time: Duration) {
        self.1 = Deadline(self.1.0.and_then(|end| end.checked_add(time)));
    }
}

impl Budget {
    /// Starts the clock.
    pub(crate) fn start(&self) -> Allowance<'_> {
        self.start_with(self.timeout)
    }

    /// Starts the clock for a puzzle that has this much `time` left.
    pub(crate) fn start_with(&self, time: Option<Duration>) -> Allowance<'_> {
        Allowance(self, Deadline::after(time))
    }

    /// The clock for the first of several stages of work. A batch cannot tell what share of its time
    /// each puzzle took, so each gets a negligible one. Any that needs more starts again, alone.
    pub(crate) fn brief_clock(&self) -> Clock {
        Clock::EachPuzzle(self.timeout.map(|time| time / 1024))
    }

    pub(crate) fn is_interrupted(&self) -> bool {
        let is_set =
            |flag: &Option<Arc<AtomicBool>>| flag.as_ref().is_some_and(|it| it.load(Relaxed));
        let is_spent = self.work_limit.as_ref().is_some_and(|limit| limit.left() == 0);
        is_set(&self.interrupt) || is_set(&self.abandoned) || is_spent
    }

    #[inline]
    pub(crate) fn spend(&self, units: u64) {
        if let Some(limit) = &self.work_limit {
            limit.spend(units);
        }
    }

    pub(crate) fn stop(&self, deadline: Deadline) -> Option<Stop> {
        self.spend(WORK_OF_A_STEP);
        if self.is_interrupted() {
            Some(Stop::Interrupt)
        } else {
            deadline.has_passed().then_some(Stop::Timeout)
        }
    }
}
