//! Knuth's estimate of a count: the mean of random walks from the root of the search tree to a leaf.

use std::fmt;
use std::ops::RangeInclusive;

use rayon::prelude::*;

use super::{ParallelSearch, ProblemSearch, Work};
use crate::batch::{Allowance, Stop};
use crate::random::Random;

/// Each round has its own generator, so that the threads do not matter.
const PROBES_PER_ROUND: u64 = 1000;
/// The half-width of a 95% interval, in standard errors. The usual 1.96 covers less: probes are skewed.
const CONFIDENCE: f64 = 2.1;
/// The probes are worth as much as `sum² / sum of squares` equal ones. If that is below this number, or
/// below this share of the probes that reached a solution, still richer ones are likely to be missing.
const FEWEST_EFFECTIVE_PROBES: f64 = 500.0;
const LEAST_EFFECTIVE_SHARE: f64 = 1.0 / 30.0;

/// A number of solutions with its 95% interval. It displays as `6.67e21 ±0.4%`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Estimate {
    /// The likeliest number.
    pub value: f64,
    /// Half the width of the interval. It is 0 if the solutions were counted.
    pub margin: f64,
    is_doubtful: bool,
}

impl Estimate {
    /// Counting this many solutions takes less time than probing, and probes miss them most often.
    pub(crate) const EXACT_BELOW: u64 = 100_000;

    /// The ends of the interval.
    pub fn interval(self) -> RangeInclusive<f64> {
        (self.value - self.margin).max(0.0)..=(self.value + self.margin).min(f64::MAX)
    }

    /// Why the interval cannot be trusted, if it cannot. The wording may change between releases.
    pub fn doubt(self) -> Option<&'static str> {
        self.is_doubtful.then_some(
            "the interval cannot be trusted: the estimate rests on a few probes, and may be far too low",
        )
    }
}

/// The result of estimating solutions.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Estimated {
    /// There is none if the work was cut short, or if there are many solutions and no probe reached one.
    pub estimate: Option<Estimate>,
    /// The solutions that were really found. There may be more.
    pub found: u64,
    /// Why the work was cut short, if it was.
    pub stop: Option<Stop>,
    /// The effort of the searches and the probes.
    pub work: Work,
}

impl Estimated {
    /// The result of a count up to `limit`, which is exact if it has run to its end.
    pub(crate) fn counted(found: u64, limit: u64, work: Work, stop: Option<Stop>) -> Self {
        let exact = Estimate { value: found as f64, margin: 0.0, is_doubtful: false };
        let estimate = (found < limit && stop.is_none()).then_some(exact);
        Self { estimate, found: found.min(limit), stop, work }
    }
}

/// The random walks down a search tree that make an [`Estimate`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Probes {
    count: u64,
    seed: u64,
}

#[derive(Default)]
struct Sums {
    plain: f64,
    /// The root of the sum of squares, which unlike that sum does not overflow.
    norm: f64,
    /// The probes that reached a solution.
    hits: u64,
    work: Work,
}

impl Probes {
    /// At least `count` probes, drawn from `seed`. Four times as many halve the interval.
    pub fn new(count: u64, seed: u64) -> Self {
        Self { count, seed }
    }

    /// Probes on all threads, each round with a search from `start`. There is no estimate if no probe
    /// reached a solution, or if it is beyond the range of `f64`.
    pub(crate) fn run<T>(
        self,
        allowance: Allowance,
        start: impl Fn() -> T + Sync,
        probe: impl Fn(&mut T, &mut Random) -> (f64, Work) + Sync,
    ) -> Result<(Option<Estimate>, Work), Stop> {
        let rounds = self.count.div_ceil(PROBES_PER_ROUND).max(1);
        let round = |number| {
            allowance.check()?;
            let (mut search, mut random, mut sums) =
                (start(), Random::stream(self.seed, number), Sums::default());
            for _ in 0..PROBES_PER_ROUND {
                allowance.check()?;
                let (leaves, work) = probe(&mut search, &mut random);
                let hits = sums.hits + u64::from(leaves > 0.0);
                sums =
                    Sums { plain: sums.plain + leaves, norm: hypot(sums.norm, leaves), hits, work };
            }
            Ok(sums)
        };
        let mut total = Sums::default();
        // Added in order, because sums of floats depend on it.
        for sums in (0..rounds).into_par_iter().map(round).collect::<Result<Vec<_>, _>>()? {
            (total.plain, total.norm) = (total.plain + sums.plain, hypot(total.norm, sums.norm));
            total.hits += sums.hits;
            total.work += sums.work;
        }
        let probes = rounds as f64 * PROBES_PER_ROUND as f64;
        let value = total.plain / probes;
        let relative_variance = ((total.norm / value).powi(2) - probes).max(0.0) / (probes - 1.0);
        // Probes that all agree prove nothing, so the margin is never that of a count.
        let margin = value * (CONFIDENCE * (relative_variance / probes).sqrt()).max(f64::EPSILON);
        let effective = (total.plain / total.norm) * (total.plain / total.norm);
        let is_doubtful =
            effective < FEWEST_EFFECTIVE_PROBES.max(LEAST_EFFECTIVE_SHARE * total.hits as f64);
        Ok((value.is_normal().then_some(Estimate { value, margin, is_doubtful }), total.work))
    }

    /// Estimates the solutions of `root`, which has not been run.
    pub(crate) fn estimate(self, root: ProblemSearch, allowance: Allowance) -> Estimated {
        let stopped = |stop| Estimated { stop: Some(stop), ..Estimated::default() };
        self.probe_or_count(root, allowance).unwrap_or_else(stopped)
    }

    /// A tree that is small, or that no probe gets through, is searched instead.
    fn probe_or_count(self, root: ProblemSearch, allowance: Allowance) -> Result<Estimated, Stop> {
        /// The guesses and solutions of a search that is over in a moment.
        const SMALL_TREE: u64 = 200_000;
        const STEPS_BETWEEN_POLLS: u64 = 64;
        let (mut glance, mut found) = (root.clone(), 0);
        for _ in 0..SMALL_TREE / STEPS_BETWEEN_POLLS {
            allowance.check()?;
            let (more, has_ended) = glance.run(STEPS_BETWEEN_POLLS, u64::MAX, None);
            found += more;
            if has_ended {
                return Ok(Estimated::counted(found, found + 1, glance.work(), None));
            }
        }
        let probe =
            |search: &mut ProblemSearch, random: &mut Random| (search.probe(random), search.work());
        let (estimate, mut work) = self.run(allowance, || root.clone(), probe)?;
        if estimate.is_some() {
            return Ok(Estimated { estimate, work, ..Estimated::default() });
        }
        let mut parallel = ParallelSearch::counting(root, Estimate::EXACT_BELOW);
        parallel.count(allowance, |_| {})?;
        work += parallel.work();
        Ok(Estimated::counted(parallel.found(), Estimate::EXACT_BELOW, work, None))
    }
}

/// Unlike [`f64::hypot`], this gives the same bits on every platform.
fn hypot(a: f64, b: f64) -> f64 {
    let (small, large) = (a.min(b), a.max(b));
    if small == 0.0 { large } else { large * (1.0 + (small / large) * (small / large)).sqrt() }
}

impl fmt::Display for Estimate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.margin == 0.0 {
            return write!(f, "{} ±0%", self.value);
        }
        // Rounded up, so that the interval is never shown narrower than it is.
        let percent = (1000.0 * (self.margin / self.value)).ceil() / 10.0;
        write!(f, "{:.2e} ±{percent:.1}%", self.value)
    }
}
