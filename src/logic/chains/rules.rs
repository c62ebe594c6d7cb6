//! What a forcing chain may use, from one digit's links up to chains within chains.

use crate::batch::Allowance;
use crate::logic::{Rating, Technique};

/// A kind of forcing chain.
pub struct Forcing {
    pub technique: Technique,
    /// The rating of its shortest proofs.
    pub base: Rating,
    /// What it tries in turn when neither links nor patterns yield anything more.
    pub inner: &'static [InnerRule],
}

/// A search for chains among the candidates that an outer chain has left.
pub enum InnerRule {
    Alternating,
    Forcing(Forcing),
}

/// How a level of nested chains finds its [`CaseBounds`](super::CaseBounds).
#[derive(Clone, Copy, PartialEq)]
pub enum Screening {
    Chains,
    Cases,
    /// Each true assumption is followed in full, as there is no quicker way at this level.
    Following,
}

impl Forcing {
    /// The chains of a technique that has no inner ones.
    pub const fn of(technique: Technique) -> Self {
        Self { technique, base: technique.lowest_rating(), inner: &[] }
    }

    const fn nested(tenths: u8, inner: &'static [InnerRule]) -> Self {
        Self { technique: Technique::NestedChain, base: Rating::from_tenths(tenths), inner }
    }

    const AROUND_ALTERNATING: Self = Self::nested(95, &[InnerRule::Alternating]);
    const AROUND_STATIC: Self = Self::nested(
        100,
        &[InnerRule::Alternating, InnerRule::Forcing(Self::of(Technique::ForcingChain))],
    );
    const AROUND_DYNAMIC: Self =
        Self::nested(105, &[InnerRule::Forcing(Self::of(Technique::DynamicChain))]);

    /// The levels of nested chains, in the order in which they are tried.
    pub const NESTED_LEVELS: [(Self, Option<Screening>); 6] = [
        (Self::AROUND_ALTERNATING, Some(Screening::Chains)),
        (Self::AROUND_STATIC, Some(Screening::Cases)),
        (Self::AROUND_DYNAMIC, Some(Screening::Following)),
        // These levels drop some steps that rest on the outer chain. Deleting a candidate can then
        // shrink what follows, so bounds do not hold.
        (Self::nested(105, &[InnerRule::Forcing(Self::of(Technique::DynamicPlus))]), None),
        (Self::nested(105, &[InnerRule::Forcing(Self::AROUND_ALTERNATING)]), None),
        (Self::nested(105, &[InnerRule::Forcing(Self::AROUND_STATIC)]), None),
    ];

    /// Whether a false candidate is deleted, which makes new links.
    pub fn is_dynamic(&self) -> bool {
        self.technique != Technique::ForcingChain
    }

    pub fn uses_patterns(&self) -> bool {
        matches!(self.technique, Technique::DynamicPlus | Technique::NestedChain)
    }
}

/// How ties are broken where Sudoku Explainer's choice is an accident of its arithmetic and its
/// hash tables. This hardly ever changes a rating, unless a long solve with nested chains follows.
#[derive(Clone, Copy, PartialEq)]
pub enum Ties {
    /// By length and in reading order. The puzzles that a seed generates depend on this order.
    Plain,
    AsExplainer,
}

/// The settings that a chain search shares with all its inner chains.
#[derive(Clone, Copy)]
pub struct ChainSettings<'a> {
    pub ties: Ties,
    /// Whether inner chains are kept whole, and not just by their length and fingerprint.
    pub keeps_proofs: bool,
    /// Once the allowance is used up, no inner rule runs, so the result must then be discarded.
    pub allowance: Allowance<'a>,
}
