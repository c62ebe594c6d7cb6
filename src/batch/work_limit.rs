//! A limit that needs no clock.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// A store of work that a [`Solver`](crate::Solver) draws on, for where there is no clock, or where the
/// machine's speed must not decide. Once it is used up, all work stops as at an interrupt, until it is
/// [`set`](Self::set) again.
///
/// A unit is roughly a microsecond on a desktop core. Work is counted, so on one thread the machine's speed
/// does not matter. Clones share one store.
///
/// ```
/// use sudoku_dlx::{Count, Puzzle, Solver, Stop, WorkLimit};
///
/// let limit = WorkLimit::new(1000);
/// let solver = Solver::new().work_limit(&limit);
/// assert!(matches!(solver.count(&Puzzle::EMPTY, None), Count::Stopped(Stop::Interrupt, _)));
/// limit.set(1_000_000);
/// assert_eq!(solver.count(&Puzzle::EMPTY, Some(10)), Count::AtLeast(10));
/// ```
#[derive(Clone, Debug)]
pub struct WorkLimit(Arc<AtomicU64>);

impl WorkLimit {
    /// A store of so many units.
    pub fn new(units: u64) -> Self {
        Self(Arc::new(units.into()))
    }

    /// Allows so many units from now on.
    pub fn set(&self, units: u64) {
        self.0.store(units, Relaxed);
    }

    /// The units that are left.
    pub fn left(&self) -> u64 {
        self.0.load(Relaxed)
    }

    pub(super) fn spend(&self, units: u64) {
        _ = self.0.fetch_update(Relaxed, Relaxed, |left| Some(left.saturating_sub(units)));
    }
}
