//! Counting one puzzle in all lanes. Order does not matter, so the lanes share one stack.

use fearless_simd::Simd;

use super::rescue::{Rescue, Suspicion};
use super::set::{LaneSet, MOST_LANES};
use super::split::Order;
use super::state::{Fork, Lanes};
use crate::cover::Work;
use crate::engine::job::{Part, Tallier};

const SWEEPS_BETWEEN_REPORTS: usize = 32;
/// With more guesses than this for each solution, the search is mostly about finding dead ends.
const GUESSES_PER_DENSE_SOLUTION: u64 = 4;

/// The `simd` engine for large counts.
pub struct LaneTallier<S: Simd> {
    lanes: Lanes<S>,
    /// How many solutions each one in a lane stands for.
    weights: [u64; MOST_LANES],
    forks: Vec<(Fork, u64)>,
    busy: LaneSet,
    work: Work,
    rescue: Rescue<S>,
    /// It lasts from one call to the next, because sharing can keep each call short.
    suspicion: Suspicion,
}

impl<S: Simd> LaneTallier<S> {
    pub fn new(simd: S) -> Self {
        Self {
            lanes: Lanes::new(simd),
            weights: [0; _],
            forks: Vec::new(),
            busy: LaneSet::default(),
            work: Work::default(),
            rescue: Rescue::new(simd),
            suspicion: Suspicion::since(0),
        }
    }

    /// Sweeps once, serves the lanes, and returns the solutions found.
    #[inline(always)]
    fn step(&mut self, parts: &mut Vec<Part>, order: Order) -> u64 {
        let status = match order {
            Order::Tightest => self.lanes.sweep::<true, true>(self.busy),
            Order::Fixed => self.lanes.sweep::<true, false>(self.busy),
        };
        self.work.iterations += self.busy.len();
        let weights = status.solved.map(|lane| self.weights[lane % MOST_LANES]);
        let found = weights.fold(0, u64::saturating_add);

        // Idle lanes are filled first, because a fork cannot be resumed before the next sweep.
        self.busy = self.busy - status.dead - status.solved;
        for lane in LaneSet::all::<S>() - self.busy {
            self.weights[lane % MOST_LANES] = if let Some((fork, weight)) = self.forks.pop() {
                self.lanes.resume(lane, fork);
                weight
            } else if let Some(part) = parts.pop() {
                self.lanes.load(lane, &part.puzzle);
                part.weight
            } else {
                break;
            };
            self.busy = self.busy | LaneSet::only(lane);
        }

        let splits = self.lanes.splits(status.settled, order);
        self.lanes.take_first(&splits);
        let even =
            if order == Order::Fixed { self.lanes.even(&splits) } else { LaneSet::default() };
        for lane in even {
            self.weights[lane % MOST_LANES] = self.weights[lane % MOST_LANES].saturating_mul(2);
        }
        for lane in splits.lanes - even {
            self.work.guesses += 1;
            let fork = self.lanes.fork(lane, splits.second(lane));
            self.forks.push((fork, self.weights[lane % MOST_LANES]));
        }
        found
    }

    #[cold]
    fn rescue(&mut self, parts: &mut Vec<Part>) {
        let Self { lanes, rescue, forks, .. } = self;
        self.busy.for_each(|lane| rescue.weed_lane(lanes, lane));
        let weed = |(fork, weight)| Some((rescue.weed_fork(lanes, fork)?, weight));
        *forks = std::mem::take(forks).into_iter().filter_map(weed).collect();
        parts.retain(|part| !rescue.refutes(&part.puzzle));
    }

    fn is_done(&self, parts: &[Part]) -> bool {
        self.busy.is_empty() && self.forks.is_empty() && parts.is_empty()
    }

    #[inline(always)]
    fn run(&mut self, parts: &mut Vec<Part>, report: &mut dyn FnMut(u64) -> bool) {
        let mut order = Order::Tightest;
        while !self.is_done(parts) {
            let (mut found, guesses_before) = (0u64, self.work.guesses);
            for _ in 0..SWEEPS_BETWEEN_REPORTS {
                found = found.saturating_add(self.step(parts, order));
                if self.is_done(parts) {
                    break;
                }
            }
            let is_dense =
                found > (self.work.guesses - guesses_before) / GUESSES_PER_DENSE_SOLUTION;
            order = if is_dense { Order::Fixed } else { Order::Tightest };
            if found > 0 || self.is_done(parts) {
                self.suspicion = Suspicion::since(self.work.guesses);
            } else if self.suspicion.is_due(self.work.guesses) {
                self.rescue(parts);
            }
            if !report(found) {
                return;
            }
        }
    }
}

impl<S: Simd> Tallier for LaneTallier<S> {
    fn tally(&mut self, parts: &mut Vec<Part>, report: &mut dyn FnMut(u64) -> bool) -> Work {
        let before = self.work;
        self.lanes.simd.vectorize(
            #[inline(always)]
            || self.run(parts, report),
        );
        parts.extend(
            self.forks
                .drain(..)
                .map(|(fork, weight)| Part { puzzle: self.lanes.export(fork), weight }),
        );
        parts.extend(
            std::mem::take(&mut self.busy)
                .map(|lane| Part { puzzle: self.lanes.pending(lane), weight: self.weights[lane] }),
        );
        Work {
            guesses: self.work.guesses - before.guesses,
            iterations: self.work.iterations - before.iterations,
        }
    }
}
