//! Forcing chains, static and dynamic: a statement that follows in every case is true.
//!
//! The cases are the digits of a cell, the places of a digit in a house, or a candidate and its
//! denial. A dynamic case may also refute itself.

use crate::logic::chains::{
    CaseSplit, ChainNode, ChainScratch, ChainSettings, Fingerprint, Forcing, ImplicationCache,
    InnerSteps, RankedProof, Ranking, length_tenths,
};
use crate::logic::{Constraint, Deduction, Position};
use crate::puzzle::size;

pub fn find(
    position: &Position,
    rules: &Forcing,
    settings: ChainSettings,
    space: &mut ChainScratch,
) -> Option<Deduction> {
    rank(position, rules, settings, false, space);
    space.ranking.finish().first().map(|ranked| step_of(ranked, position, rules, &space.cache))
}

/// Offers an outer chain every step, the best first.
pub fn offer_all(steps: &mut InnerSteps, rules: &Forcing, space: &mut ChainScratch) {
    let (grid, mut queue) = (steps.grid, Vec::new());
    rank(grid, rules, steps.settings, true, space);
    for ranked in space.ranking.finish() {
        let removed = ranked.conclusion.removals(grid);
        if !steps.wants(removed.clone()) {
            continue;
        }
        let mut fingerprint = Fingerprint::default();
        ranked.for_each_branch(grid, &space.cache, |case, end| {
            case.report(end, steps, &mut fingerprint, &mut queue)
        });
        if let Some(CaseSplit::Options(constraint)) = ranked.split {
            steps.rest_on(constraint);
        }
        steps.take(removed.collect(), ranked.nodes(), fingerprint, || {
            step_of(ranked, grid, rules, &space.cache)
        });
    }
}

pub fn step_of(
    ranked: &RankedProof,
    position: &Position,
    rules: &Forcing,
    cache: &ImplicationCache,
) -> Deduction {
    let rating = rules.base.plus(length_tenths(rules.technique, ranked.nodes()));
    ranked.proof(position, cache).into_step(rules.technique, ranked.conclusion, rating)
}

/// A way to seek a conclusion: refute an assumption, or find what all cases of a split agree on.
#[derive(Clone, Copy)]
pub enum ProofAttempt {
    Refuting(ChainNode),
    Agreeing(CaseSplit),
}

impl ProofAttempt {
    #[inline(always)]
    pub fn for_each_assumption(self, position: &Position, mut visit: impl FnMut(ChainNode)) {
        match self {
            Self::Refuting(assumption) => visit(assumption),
            Self::Agreeing(split) => split.assumptions(position).for_each(visit),
        }
    }

    /// Offers `ranking` its conclusions. The `cache` must have its assumptions.
    #[inline(always)]
    pub fn offer(self, position: &Position, cache: &ImplicationCache, ranking: &mut Ranking) {
        match self {
            Self::Refuting(assumption) => {
                ranking.consider_contradiction(position, &cache[assumption])
            }
            Self::Agreeing(split) => ranking.consider_agreement(position, split, cache),
        }
    }
}

/// Visits the attempts that the `rules` allow, in the order that settles ties.
#[inline(always)]
pub fn for_each_attempt(position: &Position, rules: &Forcing, mut visit: impl FnMut(ProofAttempt)) {
    let fewest = if rules.is_dynamic() { 2 } else { 3 };
    for cell in position.open().filter(|cell| size(position.candidates(cell)) >= fewest) {
        for candidate in position.members(Constraint::cell(cell)) {
            if rules.is_dynamic() {
                visit(ProofAttempt::Refuting(ChainNode::yes(candidate)));
            }
            // By links alone, nothing follows from a false candidate that has no strong link.
            if rules.is_dynamic()
                && (rules.uses_patterns() || position.rivals_around(candidate).lone().0 != 0)
            {
                visit(ProofAttempt::Refuting(ChainNode::no(candidate)));
                if size(position.candidates(cell)) > 2 {
                    visit(ProofAttempt::Agreeing(CaseSplit::Either(candidate)));
                }
            }
            for &member in &Constraint::around(candidate)[1..] {
                let is_first = position.options(member.constraint) & (member.bit - 1) == 0;
                if is_first && position.rivals(member) != 0 {
                    visit(ProofAttempt::Agreeing(CaseSplit::Options(member.constraint)));
                }
            }
        }
        visit(ProofAttempt::Agreeing(CaseSplit::Options(Constraint::cell(cell))));
    }
}

/// Leaves the best proof in the ranking of `space`, or the best for each conclusion.
fn rank(
    position: &Position,
    rules: &Forcing,
    settings: ChainSettings,
    keeps_each: bool,
    space: &mut ChainScratch,
) {
    let ChainScratch { cache, ranking, inner, .. } = space;
    cache.clear();
    ranking.restart(keeps_each);
    for_each_attempt(position, rules, |attempt| {
        attempt.for_each_assumption(position, |assumption| {
            if !cache.has(assumption) {
                cache.entry(assumption).follow(position, assumption, rules, settings, inner);
            }
        });
        attempt.offer(position, cache, ranking);
    });
}
