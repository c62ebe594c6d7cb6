//! What may cut work short.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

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
pub(crate) struct Deadline(Option<Instant>);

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

    /// Tells the gauge how many solutions a large count has so far, or 0 once it is over.
    pub(crate) fn show(&self, count: u64) {
        self.gauge.iter().for_each(|gauge| gauge.store(count, Relaxed));
    }

    pub(crate) fn is_interrupted(&self) -> bool {
        self.interrupt.as_ref().is_some_and(|flag| flag.load(Relaxed))
    }

    pub(crate) fn stop(&self, deadline: Deadline) -> Option<Stop> {
        if self.is_interrupted() {
            Some(Stop::Interrupt)
        } else {
            deadline.has_passed().then_some(Stop::Timeout)
        }
    }
}
