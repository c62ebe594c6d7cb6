//! Nested chains: dynamic forcing chains that use other chains on the way.

use std::sync::{Mutex, PoisonError};

use super::forcing_chain::{ProofAttempt, for_each_attempt, step_of};
use crate::batch::{Pool, Stop, Stopwatch, on_threads};
use crate::logic::chains::{
    CaseBounds, ChainClosure, ChainNode, ChainScratch, ChainSettings, DenseSet, Forcing,
    ImplicationCache, InnerScratch, Numbering, Screening, ruled_out,
};
use crate::logic::{Deduction, Position};

/// The memory that one thread needs for inner chains.
#[derive(Default)]
pub struct ThreadScratch {
    inner: InnerScratch,
    reach: Box<ChainClosure>,
}

/// The best step of the first level that has one. Time spent waiting is added to the allowance.
pub fn find(
    position: &Position,
    settings: &mut ChainSettings,
    space: &mut ChainScratch,
    spaces: &Pool<ThreadScratch>,
) -> Result<Option<Deduction>, Stop> {
    let ChainScratch { cache, ranking, inner, .. } = space;
    let numbering = Numbering::new(position);
    let mut if_true = numbering.as_ref().map(|it| it.rivals.clone()).unwrap_or_default();
    for (rules, screening) in &Forcing::NESTED_LEVELS {
        let mut attempts = Vec::new();
        for_each_attempt(position, rules, |attempt| attempts.push(attempt));
        cache.clear();
        let mut search = LevelSearch { position, rules, settings, cache, spaces };
        if let (Some(numbering), Some(screening)) = (&numbering, screening) {
            search.bound(numbering, *screening, &mut if_true)?;
            search.screen(CaseBounds::new(numbering, if_true.clone()), &mut attempts)?;
        }
        let mut needed = Vec::new();
        attempts.iter().for_each(|it| it.for_each_assumption(position, |case| needed.push(case)));
        search.follow(needed.into_iter())?;
        ranking.restart(false);
        attempts.iter().for_each(|attempt| attempt.offer(position, cache, ranking));
        if let Some(ranked) = ranking.finish().first() {
            for assumption in ranked.assumptions(position) {
                let settings = ChainSettings { keeps_proofs: true, ..*settings };
                cache.entry(assumption).follow(position, assumption, rules, settings, inner);
            }
            settings.allowance.check()?;
            settings.allowance.count_nested_step();
            return Ok(Some(step_of(ranked, position, rules, cache)));
        }
    }
    Ok(None)
}

/// The search at one level.
struct LevelSearch<'a, 'b> {
    position: &'a Position,
    rules: &'a Forcing,
    settings: &'a mut ChainSettings<'b>,
    cache: &'a mut ImplicationCache,
    spaces: &'a Pool<ThreadScratch>,
}

impl LevelSearch<'_, '_> {
    /// Extends the bound of each true candidate, in `if_true`, from the previous level to this one.
    fn bound(
        &mut self,
        numbering: &Numbering,
        screening: Screening,
        if_true: &mut [DenseSet],
    ) -> Result<(), Stop> {
        let (position, assumptions) =
            (self.position, numbering.candidates.iter().copied().map(ChainNode::yes));
        if screening != Screening::Following {
            return share_out(if_true.iter_mut(), self.settings, self.spaces, |bound, space| {
                *bound =
                    space.reach.closure(numbering, position, *bound, screening == Screening::Cases);
            });
        }
        self.follow(assumptions.clone())?;
        for (bound, case) in if_true.iter_mut().zip(assumptions.map(|it| &self.cache[it])) {
            *bound =
                case.contradiction().map_or_else(|| ruled_out(numbering, case), |_| DenseSet::ALL);
        }
        Ok(())
    }

    /// Drops the `attempts` that cannot have a conclusion.
    fn screen(
        &mut self,
        mut bounds: CaseBounds,
        attempts: &mut Vec<ProofAttempt>,
    ) -> Result<(), Stop> {
        let assumptions = self.position.all_candidates().flat_map(ChainNode::both);
        self.follow(assumptions.filter(|&it| bounds.may_contradict(it)))?;
        self.cache.entries().iter().for_each(|case| bounds.narrow(case));
        attempts.retain(|&attempt| match attempt {
            ProofAttempt::Refuting(assumption) => self.cache.has(assumption),
            ProofAttempt::Agreeing(split) => bounds.may_agree(self.position, split),
        });
        Ok(())
    }

    /// Puts those `assumptions` into the cache that are not there yet.
    fn follow(&mut self, assumptions: impl Iterator<Item = ChainNode>) -> Result<(), Stop> {
        let (known, mut new) = (self.cache.entries().len(), Vec::new());
        for assumption in assumptions {
            if !self.cache.has(assumption) {
                self.cache.entry(assumption);
                new.push(assumption);
            }
        }
        let (position, rules, settings) = (self.position, self.rules, *self.settings);
        let cases = new.into_iter().zip(&mut self.cache.entries()[known..]);
        share_out(cases, self.settings, self.spaces, |(assumption, case), space| {
            case.follow(position, assumption, rules, settings, &mut space.inner);
        })
    }
}

/// Does `work` on each of the `items`, on all threads that are free.
fn share_out<T>(
    items: impl ExactSizeIterator<Item = T> + Send,
    settings: &mut ChainSettings,
    spaces: &Pool<ThreadScratch>,
    work: impl Fn(T, &mut ThreadScratch) + Sync,
) -> Result<(), Stop> {
    let (count, items, end) = (items.len(), Mutex::new(items), Mutex::new(Stopwatch::start()));
    let next = || items.lock().unwrap_or_else(PoisonError::into_inner).next();
    on_threads(count, &|| {
        spaces.lend(Default::default, |space| {
            std::iter::from_fn(next).for_each(|it| work(it, space))
        });
        *end.lock().unwrap_or_else(PoisonError::into_inner) = Stopwatch::start();
    });
    // While waiting for the other threads, this one may have solved another puzzle. That time is
    // not charged to this puzzle.
    settings.allowance.grant(
        end.into_inner().unwrap_or_else(PoisonError::into_inner).elapsed().unwrap_or_default(),
    );
    settings.allowance.check()
}
