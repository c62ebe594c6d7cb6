//! What the chain techniques share: nodes, their implications, and the choice among proofs.

mod bounds;
mod cache;
mod dense;
mod graph;
mod implications;
mod inner;
mod node;
mod plus;
mod proof;
mod ranking;
mod reach;
mod rules;
#[cfg(test)]
mod tests;

pub use bounds::{CaseBounds, ruled_out};
pub use cache::ImplicationCache;
pub use dense::{DenseSet, Numbering};
pub use graph::{ChainPass, LinkGraph, share_constraint};
pub use implications::Implications;
pub use inner::{Fingerprint, InnerSteps};
pub use node::ChainNode;
pub use plus::sort_as_explainer;
pub use proof::{CaseSplit, Inference, InnerChain, Proof, Reason, length_tenths, rating_of};
pub use ranking::{RankedProof, Ranking};
pub use reach::ChainClosure;
pub use rules::{ChainSettings, Forcing, InnerRule, Screening, Ties};

/// Memory that the chain techniques reuse from step to step.
#[derive(Default)]
pub struct ChainScratch {
    pub(super) graph: LinkGraph,
    pub(super) cache: ImplicationCache,
    pub(super) ranking: Ranking,
    pub(super) inner: InnerScratch,
}

/// The memory for inner chains, allocated when they are first needed.
pub type InnerScratch = Option<Box<ChainScratch>>;
