//! Chains as data.

use std::sync::Arc;

use super::ChainNode;
use crate::logic::{Constraint, Deduction, Pattern, Position, Rating, Technique};
use crate::puzzle::Candidate;

/// Why a node holds.
#[derive(Clone, Debug, PartialEq)]
pub enum Reason {
    Assumed,
    /// The candidate is false because a rival, another option of one of its constraints, is true.
    Rival,
    /// The candidate is true because it is the last option of this constraint.
    Last(Constraint),
    /// The candidate is false by this technique, applied to the candidates that the chain has left.
    Pattern(Technique),
    /// The candidate is false by a chain among those candidates.
    Inner(InnerChain),
}

#[derive(Clone, Debug)]
pub struct InnerChain {
    /// The number of nodes, including those of the chains within this one.
    pub nodes: usize,
    pub fingerprint: u64,
    /// The chain itself. It is kept only for the inner chains of the step that the search chooses.
    pub step: Option<Arc<Deduction>>,
}

impl InnerChain {
    pub fn step(&self) -> (&Deduction, &Proof) {
        match self.step.as_deref() {
            Some(step @ Deduction { pattern: Pattern::Chains(proof), .. }) => (step, proof),
            _ => unreachable!("a chosen step has its inner chains"),
        }
    }
}

impl PartialEq for InnerChain {
    fn eq(&self, other: &Self) -> bool {
        self.fingerprint == other.fingerprint
    }
}

#[derive(Clone, Debug)]
pub struct Inference {
    pub node: ChainNode,
    pub reason: Reason,
    pub parents: Vec<ChainNode>,
}

/// Cases of which one must hold.
#[derive(Clone, Copy, Debug)]
pub enum CaseSplit {
    /// The candidate is true or false.
    Either(Candidate),
    Options(Constraint),
}

impl CaseSplit {
    pub fn assumptions(
        self,
        position: &Position,
    ) -> impl Iterator<Item = ChainNode> + Clone + use<> {
        let (constraint, options, mut denied) = match self {
            Self::Options(constraint) => (constraint, position.options(constraint), None),
            Self::Either(candidate) => {
                let member = Constraint::around(candidate)[0];
                (member.constraint, member.bit, Some(ChainNode::no(candidate)))
            }
        };
        let mut cases = constraint.members(options);
        std::iter::from_fn(move || cases.next().map(ChainNode::yes).or_else(|| denied.take()))
    }
}

/// Each list of inferences starts with its assumption, and has parents before their children.
#[derive(Clone, Debug)]
pub enum Proof {
    /// A single path from an assumption to its denial.
    Chain(Vec<Inference>),
    /// A single path from an assumption back to that assumption.
    Cycle(Vec<Inference>),
    /// The last inference denies an earlier one.
    Contradiction(Vec<Inference>),
    /// In every case, the last inference is the same.
    Agreement(CaseSplit, Vec<Vec<Inference>>),
}

impl Proof {
    pub fn branches(&self) -> &[Vec<Inference>] {
        match self {
            Self::Chain(only) | Self::Cycle(only) | Self::Contradiction(only) => {
                std::slice::from_ref(only)
            }
            Self::Agreement(_, branches) => branches,
        }
    }

    /// The step that acts on `conclusion`.
    pub fn into_step(
        self,
        technique: Technique,
        conclusion: ChainNode,
        rating: Rating,
    ) -> Deduction {
        let (candidate, is_true) = (conclusion.candidate(), conclusion.is_true());
        Deduction {
            technique,
            rating,
            placement: is_true.then_some(candidate),
            eliminations: if is_true { Vec::new() } else { vec![candidate] },
            pattern: Pattern::Chains(self),
        }
    }
}

/// The tenths that a proof with this many nodes adds to the rating of `technique`.
pub fn length_tenths(technique: Technique, nodes: usize) -> usize {
    let most = if technique == Technique::NestedChain { 40 } else { 14 };
    // The rating rises by a tenth at each of the bounds 4, 6, 8, 12, 16, 24 and so on.
    let bound = |tenths: usize| (4 + 2 * (tenths % 2)) << (tenths / 2);
    (0..most).find(|&tenths| nodes <= bound(tenths) + 2).unwrap_or(most)
}

/// The rating of a proof by a technique that has no inner chains.
pub fn rating_of(technique: Technique, nodes: usize) -> Rating {
    technique.lowest_rating().plus(length_tenths(technique, nodes))
}
