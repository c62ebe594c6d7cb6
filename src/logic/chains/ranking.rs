//! Orders the proofs of a forcing technique: by fewest nodes, then by kind, then the first found.

use super::{CaseSplit, ChainNode, ImplicationCache, Implications, Proof};
use crate::logic::Position;

/// The kinds of proof. An earlier kind wins a tie.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum ProofKind {
    Either,
    Cell,
    House,
    Contradiction,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    nodes: usize,
    kind: ProofKind,
    /// The sequence number of the contradiction or case split that the proof comes from.
    offer: u32,
    /// Within one case split, true conclusions win, and then the one that the first case derived
    /// first.
    is_false: bool,
    place: usize,
}

/// A conclusion with the rank of its proof. The inferences stay in the [`ImplicationCache`].
#[derive(Clone, Copy)]
pub struct RankedProof {
    rank: Rank,
    pub conclusion: ChainNode,
    /// The cases that agree on the conclusion. `None` if denying it leads to a contradiction.
    pub split: Option<CaseSplit>,
}

impl RankedProof {
    pub fn nodes(&self) -> usize {
        self.rank.nodes
    }

    pub fn assumptions(&self, position: &Position) -> impl Iterator<Item = ChainNode> + use<> {
        let cases = self.split.map(|split| split.assumptions(position)).into_iter().flatten();
        cases.chain(self.split.is_none().then_some(self.conclusion.denial()))
    }

    /// Visits each branch with its last node. A contradiction has two, and the true end comes first.
    pub fn for_each_branch(
        &self,
        position: &Position,
        cache: &ImplicationCache,
        mut visit: impl FnMut(&Implications, ChainNode),
    ) {
        for case in self.assumptions(position).map(|assumption| &cache[assumption]) {
            match case.contradiction().filter(|_| self.split.is_none()) {
                Some(last) => {
                    ChainNode::both(last.candidate()).into_iter().for_each(|end| visit(case, end))
                }
                None => visit(case, self.conclusion),
            }
        }
    }

    pub fn proof(&self, position: &Position, cache: &ImplicationCache) -> Proof {
        let Some(split) = self.split else {
            let case = &cache[self.conclusion.denial()];
            let last = case.contradiction().expect("the claim rests on one");
            return Proof::Contradiction(case.branch(position, &[last.denial(), last]));
        };
        let branch = |assumption| cache[assumption].branch(position, &[self.conclusion]);
        Proof::Agreement(split, self.assumptions(position).map(branch).collect())
    }
}

/// The best proof of all, or with `keeps_each` the best for each conclusion.
pub struct Ranking {
    keeps_each: bool,
    proofs: Vec<RankedProof>,
    /// For each conclusion, its index in `proofs`. Without `keeps_each`, all use the first entry.
    places: Box<[Option<u16>; ChainNode::COUNT]>,
    offers: u32,
    /// The fingerprints of the inner chains that the current proof has counted.
    counted: Vec<u64>,
}

impl Default for Ranking {
    fn default() -> Self {
        let places = Box::new([None; ChainNode::COUNT]);
        Self { keeps_each: false, proofs: Vec::new(), places, offers: 0, counted: Vec::new() }
    }
}

impl Ranking {
    pub fn restart(&mut self, keeps_each: bool) {
        self.proofs.drain(..).for_each(|ranked| self.places[ranked.conclusion.index()] = None);
        (self.keeps_each, self.offers, self.places[0]) = (keeps_each, 0, None);
    }

    /// The proofs, best first. Nothing more may be offered before a restart.
    pub fn finish(&mut self) -> &[RankedProof] {
        self.proofs.sort_unstable_by_key(|ranked| ranked.rank);
        &self.proofs
    }

    /// Considers denying an assumption, if it has led to a contradiction.
    pub fn consider_contradiction(&mut self, position: &Position, case: &Implications) {
        let Some(last) = case.contradiction() else { return };
        self.offers += 1;
        let (kind, offer) = (ProofKind::Contradiction, self.offers);
        let rank = Rank { nodes: 0, kind, offer, is_false: false, place: 0 };
        let ranked = RankedProof { rank, conclusion: case.assumption().denial(), split: None };
        self.consider(position, ranked, [(case, last.denial()), (case, last)].into_iter());
    }

    /// Considers the nodes that follow in each case of `split`.
    pub fn consider_agreement(
        &mut self,
        position: &Position,
        split: CaseSplit,
        cache: &ImplicationCache,
    ) {
        let mut cases = split.assumptions(position).map(|assumption| &cache[assumption]);
        let Some(first) = cases.next() else { return };
        let mut common = *first.reached();
        if !cases.clone().all(|case| common.intersect(case.reached())) {
            return;
        }
        let kind = match split {
            CaseSplit::Either(_) => ProofKind::Either,
            CaseSplit::Options(constraint) if constraint.is_cell() => ProofKind::Cell,
            CaseSplit::Options(_) => ProofKind::House,
        };
        self.offers += 1;
        let (mut all, count) = ([first; 9], 1 + cases.clone().count());
        all[1..].iter_mut().zip(cases).for_each(|(place, case)| *place = case);
        common.for_each(|node| {
            let (offer, place) = (self.offers, first.place(node));
            let rank = Rank { nodes: 0, kind, offer, is_false: !node.is_true(), place };
            let ranked = RankedProof { rank, conclusion: node, split: Some(split) };
            self.consider(position, ranked, all[..count].iter().map(|&case| (case, node)));
        });
    }

    /// Counts the nodes of `branches` for as long as `ranked` can still win.
    #[inline(always)]
    fn consider<'a>(
        &mut self,
        position: &Position,
        mut ranked: RankedProof,
        branches: impl Iterator<Item = (&'a Implications, ChainNode)> + Clone,
    ) {
        let slot = if self.keeps_each { ranked.conclusion.index() } else { 0 };
        let holder = self.places[slot].map(|place| self.proofs[usize::from(place)].rank);
        let can_win = |nodes| holder.is_none_or(|holder| Rank { nodes, ..ranked.rank } < holder);
        let mut nodes: usize = branches.clone().map(|(case, end)| case.depth(end)).sum();
        let least_inner =
            branches.clone().map(|(case, end)| case.inner_depth(end)).max().unwrap_or(0);
        let mut inner = 0;
        self.counted.clear();
        for (case, end) in branches {
            if !can_win(nodes + least_inner.max(inner)) {
                return;
            }
            let (own, within) = case.size(position, end, &mut self.counted);
            (nodes, inner) = (nodes + own - case.depth(end), inner + within);
        }
        if !can_win(nodes + inner) {
            return;
        }
        ranked.rank.nodes = nodes + inner;
        match self.places[slot] {
            Some(place) => self.proofs[usize::from(place)] = ranked,
            None => {
                self.places[slot] = Some(self.proofs.len() as u16);
                self.proofs.push(ranked);
            }
        }
    }
}
