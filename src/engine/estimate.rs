//! Estimating the solutions of a puzzle that has too many to count.

use fearless_simd::{Simd, dispatch};

use super::boards::SOLUTIONS_BEFORE_SHARING;
use super::dlx::plain_links;
use super::job::Walker;
use super::propagation::Propagation;
use super::{Goal, Runner};
use crate::batch::{Allowance, Stop, Work};
use crate::cover::{Estimate, Estimated, Probes};
use crate::puzzle::{Puzzle, PuzzleView};

impl Runner {
    /// Estimates the solutions of `puzzle`.
    pub(crate) fn estimate(&self, puzzle: PuzzleView, probes: Probes) -> Estimated {
        // Probes never show that there are no solutions, or only a few, so those are counted.
        let (allowance, classic) = (self.budget.start(), puzzle.classic());
        let few = if classic.is_some() { Estimate::EXACT_BELOW } else { SOLUTIONS_BEFORE_SHARING };
        let outcome = self.search_one(puzzle, Goal::count(few), allowance);
        let counted = Estimated::counted(outcome.count, few, outcome.work, outcome.stop);
        if outcome.count < few {
            return counted;
        }
        let Some(classic) = classic else {
            if self.propagates(puzzle) {
                return self
                    .estimate_by_propagation(puzzle, probes, allowance)
                    .unwrap_or_else(|stop| Estimated { stop: Some(stop), ..counted });
            }
            return self.root_on_links(puzzle).map_or(counted, |it| probes.estimate(it, allowance));
        };
        match self.probe(&classic, probes, allowance) {
            Ok((estimate, mut work)) => {
                work += counted.work;
                Estimated { estimate, work, ..counted }
            }
            Err(stop) => Estimated { stop: Some(stop), ..counted },
        }
    }

    /// A tree that is small, or that no probe gets through, is searched instead.
    fn estimate_by_propagation(
        &self,
        puzzle: PuzzleView,
        probes: Probes,
        allowance: Allowance,
    ) -> Result<Estimated, Stop> {
        /// The guesses of a search that is over in a moment.
        const SMALL_TREE: u64 = 200_000;
        let mut search = Propagation::start(None, puzzle, self.vectors);
        while !search.has_ended() && search.work.guesses < SMALL_TREE {
            search.advance(u64::MAX, 0, allowance)?;
        }
        if search.has_ended() {
            return Ok(Estimated::counted(search.found, search.found + 1, search.work, None));
        }
        let (estimate, mut work) = probes.run(
            allowance,
            || search.root(puzzle),
            |root, random| search.probe(root, random),
        )?;
        while estimate.is_none() && !search.has_ended() && search.found < Estimate::EXACT_BELOW {
            search.advance(Estimate::EXACT_BELOW, 0, allowance)?;
        }
        work += search.work;
        Ok(match estimate {
            Some(_) => Estimated { estimate, work, ..Estimated::default() },
            None => Estimated::counted(search.found, Estimate::EXACT_BELOW, work, None),
        })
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
