//! Figures that a solver keeps up to date, for another thread to show.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use super::Work;

/// How far a [`Solver`](crate::Solver::progress) has got. Clones share the figures, so one can be
/// read on any thread while the solver works.
#[derive(Clone, Debug, Default)]
pub struct Progress(pub(crate) Arc<Gauges>);

#[derive(Debug, Default)]
pub(crate) struct Gauges {
    pub records: AtomicU64,
    pub solutions: AtomicU64,
    pub attempts: AtomicU64,
    pub nested_steps: AtomicU64,
    pub is_waiting: AtomicBool,
    guesses_of_search: AtomicU64,
    /// These three are the bits of an `f64`.
    share_of_search: AtomicU64,
    share: AtomicU64,
    share_of_count: AtomicU64,
    guesses: AtomicU64,
    iterations: AtomicU64,
}

impl Progress {
    /// Figures that are all zero.
    pub fn new() -> Self {
        Self::default()
    }

    /// The records answered, or the puzzles generated, in the latest run.
    pub fn records(&self) -> u64 {
        self.0.records.load(Relaxed)
    }

    /// The solutions so far of the large count or exact-cover search that is under way, or 0.
    pub fn solutions(&self) -> u64 {
        self.0.solutions.load(Relaxed)
    }

    /// The share that is done of the count by [bands](crate::CountMethod::Bands) that is under way.
    pub fn share_of_count(&self) -> Option<f64> {
        known_share(&self.0.share_of_count)
    }

    /// The guesses so far of the latest long search of a puzzle that is not classic, and the share of its tree
    /// that is done. That takes both branches of a guess to be of one size, so it is a rough guide.
    pub fn long_search(&self) -> Option<(u64, f64)> {
        let share = f64::from_bits(self.0.share_of_search.load(Relaxed));
        Some((self.0.guesses_of_search.load(Relaxed), share))
            .filter(|&(guesses, _)| guesses > 0 && share < 1.0)
    }

    /// The attempts that the latest generation has made.
    pub fn attempts(&self) -> u64 {
        self.0.attempts.load(Relaxed)
    }

    /// The steps by [nested chains](crate::Technique::NestedChain) that the solver has found so far.
    pub fn nested_steps(&self) -> u64 {
        self.0.nested_steps.load(Relaxed)
    }

    /// The share of the run that is done, up to 1, once that can be told. For a search it takes
    /// all branches of a choice to be of one size.
    pub fn share(&self) -> Option<f64> {
        known_share(&self.0.share)
    }

    /// The work so far of the latest run or exact-cover search.
    pub fn work(&self) -> Work {
        Work { guesses: self.0.guesses.load(Relaxed), iterations: self.0.iterations.load(Relaxed) }
    }

    /// Whether every record so far is answered, and the input has not given another.
    pub fn is_waiting(&self) -> bool {
        self.0.is_waiting.load(Relaxed)
    }

    pub(crate) fn set_solutions(&self, count: u64) {
        self.set_count(count, 0.0);
    }

    pub(crate) fn set_search(&self, guesses: u64, share: f64) {
        self.0.guesses_of_search.store(guesses, Relaxed);
        self.0.share_of_search.store(share.to_bits(), Relaxed);
    }

    pub(crate) fn set_count(&self, solutions: u64, share: f64) {
        self.0.solutions.store(solutions, Relaxed);
        self.0.share_of_count.store(share.to_bits(), Relaxed);
    }

    pub(crate) fn advance(&self, share: f64, work: Work) {
        self.0.share.store(share.min(1.0).to_bits(), Relaxed);
        self.0.guesses.store(work.guesses, Relaxed);
        self.0.iterations.store(work.iterations, Relaxed);
    }
}

fn known_share(bits: &AtomicU64) -> Option<f64> {
    Some(f64::from_bits(bits.load(Relaxed))).filter(|&share| share > 0.0)
}
