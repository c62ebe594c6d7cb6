//! Turns the steps of an inner rule into false nodes of the chain around it.
//!
//! The rule offers all its steps, the best first. A candidate keeps the first step that removes it.

use std::sync::Arc;

use super::implications::{Removal, RemovalCause};
use super::node::NodeSet;
use super::{ChainNode, ChainSettings, InnerChain};
use crate::logic::{Constraint, Deduction, Position};
use crate::puzzle::Candidate;

/// A hash of the nodes of an inner chain. Chains with the same one count once in a proof.
#[derive(Default)]
pub struct Fingerprint(u64);

impl Fingerprint {
    pub fn add(&mut self, node: ChainNode) {
        let mixed = (self.0 ^ (node.index() as u64 + 1)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        self.0 = mixed ^ mixed >> 29;
    }
}

pub struct InnerSteps<'a> {
    /// The position in which the outer chain starts. `grid` is that without the chain's false
    /// candidates.
    start: &'a Position,
    pub grid: &'a Position,
    pub settings: ChainSettings<'a>,
    pub removals: Vec<Removal>,
    removed: NodeSet,
    /// The removals of each step that was dropped because it rests on no node of the outer chain.
    dropped: Vec<Vec<Candidate>>,
    /// The outer chain's false candidates that the current step rests on.
    premises: Vec<Candidate>,
}

impl<'a> InnerSteps<'a> {
    pub fn new(start: &'a Position, grid: &'a Position, settings: ChainSettings<'a>) -> Self {
        let (removals, removed, dropped, premises) = Default::default();
        Self { start, grid, settings, removals, removed, dropped, premises }
    }

    /// Whether a step that removes these candidates, in ascending order, removes a new one and has
    /// not been dropped before.
    pub fn wants(&self, candidates: impl Iterator<Item = Candidate> + Clone) -> bool {
        candidates.clone().any(|candidate| !self.removed.contains(ChainNode::no(candidate)))
            && self.dropped.iter().all(|dropped| !dropped.iter().copied().eq(candidates.clone()))
    }

    /// Notes that the current step relies on the options that the outer chain removed from
    /// `constraint`.
    pub fn rest_on(&mut self, constraint: Constraint) {
        let deleted = self.start.options(constraint) & !self.grid.options(constraint);
        for candidate in constraint.members(deleted) {
            if !self.premises.contains(&candidate) {
                self.premises.push(candidate);
            }
        }
    }

    /// Records the current step, which has this many `nodes`, or drops it if it has no premises.
    pub fn take(
        &mut self,
        mut candidates: Vec<Candidate>,
        nodes: usize,
        Fingerprint(fingerprint): Fingerprint,
        step: impl FnOnce() -> Deduction,
    ) {
        if self.premises.is_empty() {
            candidates.sort_unstable();
            return self.dropped.push(candidates);
        }
        candidates.retain(|&candidate| self.removed.insert(ChainNode::no(candidate)));
        let step = self.settings.keeps_proofs.then(|| Arc::new(step()));
        let (premises, by) =
            (std::mem::take(&mut self.premises), InnerChain { nodes, fingerprint, step });
        self.removals.push(Removal { candidates, premises, by: RemovalCause::Chain(by) });
    }
}
