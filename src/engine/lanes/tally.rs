//! Counting one puzzle in all lanes. Order does not matter, so the lanes share one stack.

use fearless_simd::Simd;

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
}

impl<S: Simd> LaneTallier<S> {
    pub fn new(simd: S) -> Self {
        Self {
            lanes: Lanes::new(simd),
            weights: [0; _],
            forks: Vec::new(),
            busy: LaneSet::default(),
            work: Work::default(),
        }
    }

    /// Sweeps once, serves the lanes, and returns the solutions found.
    #[inline(always)]
    fn step(&mut self, parts: &mut Vec<Part>, order: Order) -> u64 {
        let status = self.lanes.sweep::<true>(self.busy);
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
            if !report(found) {
                return;
            }
        }
    }
}

impl<S: Simd> Tallier for LaneTallier<S> {
    fn tally(&mut self, parts: &mut Vec<Part>, report: &mut dyn FnMut(u64) -> bool) -> Work {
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
            std::mem::take(&mut self.busy).map(|lane| Part {
                puzzle: self.lanes.export_lane(lane),
                weight: self.weights[lane],
            }),
        );
        std::mem::take(&mut self.work)
    }
}
