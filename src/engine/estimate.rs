//! Estimating the solutions of a puzzle that has too many to count.

use fearless_simd::{Simd, dispatch};

use super::dlx::plain_links;
use super::job::Walker;
use super::{Goal, Outcome, Runner};
use crate::batch::{Allowance, Stop};
use crate::cover::{Estimate, Probes, Work};
use crate::puzzle::Puzzle;

impl Runner {
    /// Estimates the solutions of `puzzle`.
    ///
    /// The outcome counts those that were really found. There is no estimate if the search was
    /// stopped, or if there are many solutions and no probe reached one.
    pub(crate) fn estimate(&self, puzzle: &Puzzle, probes: Probes) -> (Outcome, Option<Estimate>) {
        let allowance = self.budget.start();
        let mut outcome = self.search_one(puzzle, Goal::count(Estimate::EXACT_BELOW), allowance);
        if outcome.count < Estimate::EXACT_BELOW {
            let estimate = outcome.stop.is_none().then(|| Estimate::exact(outcome.count));
            return (outcome, estimate);
        }
        match self.probe(puzzle, probes, allowance) {
            Ok((estimate, work)) => {
                outcome.work += work;
                (outcome, estimate)
            }
            Err(stop) => (Outcome { stop: Some(stop), ..outcome }, None),
        }
    }

    pub(super) fn probe(
        &self,
        puzzle: &Puzzle,
        probes: Probes,
        allowance: Allowance,
    ) -> Result<(Option<Estimate>, Work), Stop> {
        dispatch!(self.vectors.level(), simd => probe(simd, puzzle, probes, allowance))
    }
}

fn probe<S: Simd>(
    simd: S,
    puzzle: &Puzzle,
    probes: Probes,
    allowance: Allowance,
) -> Result<(Option<Estimate>, Work), Stop> {
    let start = || {
        let mut links = plain_links(simd);
        links.start(puzzle);
        links
    };
    probes.run(allowance, start, |links, random| {
        let leaves = simd.vectorize(
            #[inline(always)]
            || links.search.probe(simd, |ways| random.below(ways)),
        );
        (leaves, links.work())
    })
}
