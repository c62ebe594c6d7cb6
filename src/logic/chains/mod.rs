//! What the chain techniques share: nodes, their implications, and the choice among proofs.

mod best;
mod implications;
mod node;
mod plus;
mod proof;

pub use best::Best;
pub use implications::Implications;
pub use node::Node;
pub use proof::{Cases, Cause, Inference, Proof, for_length};

use super::techniques::{chain, forcing_chain};

/// Memory that the chain techniques reuse from step to step.
#[derive(Default)]
pub struct Workspace {
    pub(super) graph: chain::Graph,
    pub(super) known: forcing_chain::Known,
    pub(super) spare: Implications,
}
