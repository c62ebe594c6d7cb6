//! For each assumption, a superset of the candidates that it rules out: its *bound*. With these the
//! search for nested chains skips the assumptions that lead to no conclusion, which are most.
//!
//! A bound holds all that can be derived in any order, so deleting a candidate can only enlarge it.
//! Hence the bound of a false candidate lies within the bound of each of its rivals being true.

use super::dense::{DenseSet, Numbering};
use super::{CaseSplit, ChainNode, Implications};
use crate::logic::Position;

pub struct CaseBounds<'a> {
    numbering: &'a Numbering,
    /// For each candidate, the bound if it is false, and if it is true.
    sets: [Vec<DenseSet>; 2],
}

impl<'a> CaseBounds<'a> {
    pub fn new(numbering: &'a Numbering, if_true: Vec<DenseSet>) -> Self {
        let within_all = |rivals: &DenseSet| {
            let mut common = DenseSet::ALL;
            rivals.for_each(|rival| common = common & if_true[rival]);
            common
        };
        let if_false = numbering.rivals.iter().map(within_all).collect();
        Self { numbering, sets: [if_false, if_true] }
    }

    pub(super) fn of(&self, assumption: ChainNode) -> DenseSet {
        self.sets[usize::from(assumption.is_true())][self.numbering.number(assumption.candidate())]
    }

    pub fn may_contradict(&self, assumption: ChainNode) -> bool {
        self.of(assumption) == DenseSet::ALL
    }

    /// Replaces the bound of a `case` by what it really ruled out, up to its contradiction if it
    /// has one.
    pub fn narrow(&mut self, case: &Implications) {
        let (assumption, numbering) = (case.assumption(), self.numbering);
        self.sets[usize::from(assumption.is_true())][numbering.number(assumption.candidate())] =
            ruled_out(numbering, case);
    }

    pub fn may_agree(&self, position: &Position, split: CaseSplit) -> bool {
        let bounds = split.assumptions(position).map(|assumption| self.of(assumption));
        !bounds.fold(DenseSet::ALL, |common, own| common & own).is_empty()
    }
}

/// The false nodes of `case`, and the rivals of its true ones.
pub fn ruled_out(numbering: &Numbering, case: &Implications) -> DenseSet {
    let mut set = DenseSet::NONE;
    case.reached().for_each(|node| match (node.is_true(), numbering.number(node.candidate())) {
        (true, number) => set |= numbering.rivals[number],
        (false, number) => set.insert(number),
    });
    set
}
