//! One large count on all threads. When a thread is idle, a busy one gives it half of its subtrees.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, OnceLock, PoisonError};

use super::{Outcome, Runner};
use crate::batch::{Allowance, Deadline, Stop};
use crate::cover::Work;
use crate::puzzle::Puzzle;

impl Runner {
    /// Adds the solutions of `parts` to `outcome`, up to `limit`, on all threads.
    pub(super) fn tally(
        &self,
        parts: Vec<Puzzle>,
        outcome: &mut Outcome,
        limit: u64,
        allowance: Allowance,
    ) {
        let tally = SharedTally {
            runner: self,
            limit,
            allowance,
            count: AtomicU64::new(outcome.count),
            work: Mutex::new(outcome.work),
            stop: OnceLock::new(),
            tasks: AtomicUsize::new(1),
        };
        rayon::in_place_scope(|scope| tally.run(parts, scope));
        self.budget.progress.set_solutions(0);
        outcome.count = tally.count.into_inner().min(limit);
        outcome.work = (tally.work.into_inner()).unwrap_or_else(PoisonError::into_inner);
        outcome.stop = tally.stop.into_inner().filter(|_| outcome.count < limit);
    }
}

/// The totals and limits that all tasks of one count share.
struct SharedTally<'a> {
    runner: &'a Runner,
    limit: u64,
    allowance: Allowance<'a>,
    count: AtomicU64,
    work: Mutex<Work>,
    stop: OnceLock<Stop>,
    tasks: AtomicUsize,
}

impl SharedTally<'_> {
    fn run<'s>(&'s self, mut parts: Vec<Puzzle>, scope: &rayon::Scope<'s>) {
        let Runner { engine, vectors, sharing, talliers, .. } = self.runner;
        let threads = rayon::current_num_threads();
        while !parts.is_empty() && self.count.load(Relaxed) < self.limit {
            if let Err(stop) = self.allowance.check() {
                self.stop.get_or_init(|| stop);
                break;
            }
            let share_from = Deadline::after((threads > 1).then_some(sharing.tally_time));
            let has_idle_thread = || self.tasks.load(Relaxed) < threads;
            let mut report = |found: u64| {
                self.add(found) < self.limit
                    && self.allowance.check().is_ok()
                    && !(has_idle_thread() && share_from.has_passed())
            };
            let make = || engine.tallier(*vectors);
            let work = talliers.lend(make, |tallier| tallier.tally(&mut parts, &mut report));
            *self.work.lock().unwrap_or_else(PoisonError::into_inner) += work;
            if parts.len() > 1 && has_idle_thread() {
                // Subtrees shrink steeply along the list, so every other one is the fairest half.
                let mut is_given = false;
                let toggle = |_: &mut Puzzle| {
                    is_given = !is_given;
                    is_given
                };
                let half = parts.extract_if(.., toggle).collect();
                self.tasks.fetch_add(1, Relaxed);
                scope.spawn(|scope| self.run(half, scope));
            }
        }
        self.tasks.fetch_sub(1, Relaxed);
    }

    fn add(&self, found: u64) -> u64 {
        let add = |count: u64| Some(count.saturating_add(found));
        let (Ok(before) | Err(before)) = self.count.fetch_update(Relaxed, Relaxed, add);
        let total = before.saturating_add(found);
        self.runner.budget.progress.set_solutions(total);
        total
    }
}
