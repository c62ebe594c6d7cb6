//! Statements about candidates.

use crate::logic::{Constraint, Position};
use crate::puzzle::Candidate;

/// The statement that a candidate is true, or that it is false.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ChainNode(u16);

impl ChainNode {
    pub const COUNT: usize = 2 * Candidate::COUNT;

    pub const fn yes(candidate: Candidate) -> Self {
        Self(2 * candidate.index() as u16 + 1)
    }

    pub const fn no(candidate: Candidate) -> Self {
        Self(2 * candidate.index() as u16)
    }

    /// That `candidate` is true, and that it is false.
    pub fn both(candidate: Candidate) -> [Self; 2] {
        [Self::yes(candidate), Self::no(candidate)]
    }

    pub fn index(self) -> usize {
        self.0.into()
    }

    pub fn candidate(self) -> Candidate {
        Candidate::at(self.index() / 2)
    }

    pub fn is_true(self) -> bool {
        self.0 & 1 != 0
    }

    pub fn denial(self) -> Self {
        Self(self.0 ^ 1)
    }

    /// The candidates that the statement removes from its cell: its own if it is false, else all
    /// others.
    pub fn removals(self, position: &Position) -> impl Iterator<Item = Candidate> + Clone + use<> {
        let member = Constraint::around(self.candidate())[0];
        member.constraint.members(if self.is_true() { position.rivals(member) } else { member.bit })
    }
}

const WORDS: usize = ChainNode::COUNT.div_ceil(64);

#[derive(Clone, Copy, Default)]
pub struct NodeSet([u64; WORDS]);

impl NodeSet {
    pub fn contains(&self, node: ChainNode) -> bool {
        self.0[node.index() / 64] >> (node.index() % 64) & 1 != 0
    }

    /// Returns whether `node` is new.
    pub fn insert(&mut self, node: ChainNode) -> bool {
        let is_new = !self.contains(node);
        self.0[node.index() / 64] |= 1 << (node.index() % 64);
        is_new
    }

    /// Returns whether any node is left.
    pub fn intersect(&mut self, others: &Self) -> bool {
        self.0.iter_mut().zip(others.0).for_each(|(word, other)| *word &= other);
        self.0.iter().fold(0, |any, word| any | word) != 0
    }

    pub fn for_each(&self, mut visit: impl FnMut(ChainNode)) {
        for (index, mut word) in self.0.into_iter().enumerate() {
            while word != 0 {
                visit(ChainNode(64 * index as u16 + word.trailing_zeros() as u16));
                word &= word - 1;
            }
        }
    }
}
