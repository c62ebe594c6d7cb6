//! Knuth's estimate of a count: the mean of random walks from the root of the search tree to a leaf.

use std::fmt;

use fearless_simd::{Simd, dispatch};
use rayon::prelude::*;

use super::dancer::Dancer;
use super::job::{Deadline, Walker};
use super::{Goal, Outcome, Runner};
use crate::cover::Work;
use crate::random::Random;
use crate::sudoku::Puzzle;

/// Counting this many solutions takes less time than probing, and probes miss them most often.
const EXACT_BELOW: u64 = 100_000;
/// Each round has its own generator, so that the threads do not matter.
const PROBES_PER_ROUND: u64 = 1000;
/// The half-width of a 95% interval, in standard errors.
const CONFIDENCE: f64 = 1.96;

/// A number of solutions with its 95% interval. It displays as `6.67e21 ±0.4%`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    /// The likeliest number.
    pub value: f64,
    /// Half the width of the interval. It is 0 if the solutions were few enough to count.
    pub margin: f64,
}

#[derive(Default)]
struct Sums {
    plain: f64,
    squares: f64,
    work: Work,
}

impl Runner {
    /// Estimates the solutions of `puzzle` from at least `probes` walks.
    ///
    /// The outcome counts those that were really found. There is no estimate if the search was
    /// stopped, or if there are many solutions and no probe reached one.
    pub fn estimate(&self, puzzle: &Puzzle, probes: u64, seed: u64) -> (Outcome, Option<Estimate>) {
        let deadline = Deadline::after(self.budget.timeout);
        let mut outcome = self.search_one(puzzle, Goal::count(EXACT_BELOW));
        if outcome.count < EXACT_BELOW {
            let (value, margin) = (outcome.count as f64, 0.0);
            let estimate = outcome.stop.is_none().then_some(Estimate { value, margin });
            return (outcome, estimate);
        }
        let rounds = probes.div_ceil(PROBES_PER_ROUND).max(1);
        let round = |number: u64| match self.budget.stop(deadline) {
            Some(stop) => Err(stop),
            None => Ok(
                dispatch!(self.vectors.level(), simd => round(simd, puzzle, Random::stream(seed, number))),
            ),
        };
        let mut total = Sums::default();
        match (0..rounds).into_par_iter().map(round).collect::<Result<Vec<_>, _>>() {
            Err(stop) => outcome.stop = Some(stop),
            // Added in order, because sums of floats depend on it.
            Ok(rounds) => rounds.into_iter().for_each(|sums| {
                (total.plain, total.squares) =
                    (total.plain + sums.plain, total.squares + sums.squares);
                outcome.work += sums.work;
            }),
        }
        let probes = rounds as f64 * PROBES_PER_ROUND as f64;
        let value = total.plain / probes;
        let variance = (total.squares - probes * value * value).max(0.0) / (probes - 1.0);
        let margin = CONFIDENCE * (variance / probes).sqrt();
        (outcome, (value > 0.0).then_some(Estimate { value, margin }))
    }
}

#[inline(always)]
fn round<S: Simd>(simd: S, puzzle: &Puzzle, mut random: Random) -> Sums {
    let mut dancer = Dancer::new(simd);
    dancer.start(puzzle);
    let mut sums = Sums::default();
    for _ in 0..PROBES_PER_ROUND {
        let leaves = dancer.search.probe(simd, |options| random.below(options));
        (sums.plain, sums.squares) = (sums.plain + leaves, sums.squares + leaves * leaves);
    }
    sums.work = dancer.work();
    sums
}

impl fmt::Display for Estimate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.margin == 0.0 {
            return write!(f, "{} ±0%", self.value);
        }
        // Rounded up, so that the interval is never shown narrower than it is.
        let percent = (1000.0 * self.margin / self.value).ceil() / 10.0;
        write!(f, "{:.2e} ±{percent:.1}%", self.value)
    }
}
