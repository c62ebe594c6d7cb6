//! Nishio: an assumption about a digit leads to a contradiction, looking at that digit alone.

use crate::logic::chains::{ChainNode, ChainScratch, ChainSettings, Forcing};
use crate::logic::techniques::forcing_chain::step_of;
use crate::logic::{Deduction, Position, Technique};
use crate::puzzle::is_single;

pub fn find(
    position: &Position,
    settings: ChainSettings,
    space: &mut ChainScratch,
) -> Option<Deduction> {
    let (rules, ChainScratch { cache, ranking, inner, .. }) =
        (Forcing::of(Technique::Nishio), space);
    cache.clear();
    ranking.restart(false);
    let starts = position.all_candidates().filter(|c| !is_single(position.candidates(c.cell())));
    for assumption in starts.flat_map(ChainNode::both) {
        let case = cache.entry(assumption);
        case.follow(position, assumption, &rules, settings, inner);
        ranking.consider_contradiction(position, case);
    }
    ranking.finish().first().map(|ranked| step_of(ranked, position, &rules, cache))
}
