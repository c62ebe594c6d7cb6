//! What the chain techniques share: nodes, their implications, and the choice among proofs.

mod best;
mod graph;
mod implications;
mod known;
mod node;
mod plus;
mod proof;

pub use best::Best;
pub use graph::{Graph, Hop, Pass, shares};
pub use implications::Implications;
pub use node::Node;
pub use proof::{Cases, Cause, Inference, Proof, for_length};

use known::Known;

/// Memory that the chain techniques reuse from step to step.
#[derive(Default)]
pub struct Workspace {
    pub(super) graph: Graph,
    pub(super) known: Known,
    pub(super) spare: Implications,
}
