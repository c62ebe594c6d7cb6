//! Alternating chains and cycles on the links of the current position.
//!
//! A true candidate makes its rivals false: a *weak* link. A false one makes its only rival true: a
//! *strong* link. A chain alternates them from an assumption to its denial. A cycle returns to its
//! true start, so that all its nodes hold or none does. In either case, a candidate that sees a
//! true and a false node of its digit is removed.

use crate::logic::chains::{
    ChainNode, ChainPass, Fingerprint, Inference, InnerSteps, LinkGraph, Proof, Reason, Ties,
    rating_of, share_constraint, sort_as_explainer,
};
use crate::logic::{Constraint, Deduction, Pattern, Position, Rating, Technique, Techniques};
use crate::puzzle::{Candidate, Cells, digit_bit};

pub const KINDS: [Technique; 5] = [
    Technique::XCycle,
    Technique::YCycle,
    Technique::XChain,
    Technique::MixedCycle,
    Technique::MixedChain,
];

static PASSES: [ChainPass; 3] = [
    ChainPass {
        weak: 1..4,
        strong: 1..4,
        cycle: Technique::XCycle,
        chain: Some(Technique::XChain),
    },
    ChainPass { weak: 0..4, strong: 0..1, cycle: Technique::YCycle, chain: None },
    ChainPass {
        weak: 0..4,
        strong: 0..4,
        cycle: Technique::MixedCycle,
        chain: Some(Technique::MixedChain),
    },
];

/// An upper bound on the nodes of a chain, which has each candidate at most twice.
const LONGEST: usize = 2 * Candidate::COUNT;

/// The step with the lowest rating, then with the fewest nodes, then the first found.
pub fn find(
    position: &Position,
    allowed: Techniques,
    ties: Ties,
    graph: &mut LinkGraph,
) -> Option<Deduction> {
    let mut best: Option<FoundChain> = None;
    // The most nodes that a step of this kind may have and still beat the best so far.
    let limit = |kind: Option<Technique>, best: &Option<FoundChain>| match (kind, best) {
        (Some(kind), _) if !allowed.contains(kind) => 0,
        (Some(kind), Some(best)) => {
            let is_better = |&nodes: &usize| rank(kind, nodes, ties) < best.rank(ties);
            (4..=LONGEST).step_by(2).take_while(is_better).last().unwrap_or(0)
        }
        (kind, _) => kind.map_or(0, |_| LONGEST),
    };
    for pass in &PASSES {
        let limits_for = |best: &_| [Some(pass.cycle), pass.chain].map(|kind| limit(kind, best));
        let mut limits = limits_for(&best);
        if limits == [0, 0] {
            continue;
        }
        graph.link(position, pass);
        for assumption in position.all_candidates().flat_map(ChainNode::both) {
            let (mut cycle, mut chain) = (None, None);
            graph.explore(pass, assumption, limits, |nodes| {
                let slot = if nodes[0] == nodes[nodes.len() - 1] { &mut cycle } else { &mut chain };
                *slot = FoundChain::new(position, pass, nodes);
                slot.is_some()
            });
            for found in [cycle, chain].into_iter().flatten() {
                if best.as_ref().is_none_or(|best| found.rank(ties) < best.rank(ties)) {
                    best = Some(found);
                    limits = limits_for(&best);
                }
            }
        }
    }
    best.map(|best| best.step(position))
}

/// Offers an outer chain every step, the best first.
pub fn offer_all(steps: &mut InnerSteps, graph: &mut LinkGraph) {
    let (grid, mut all) = (steps.grid, Vec::new());
    for pass in &PASSES {
        graph.link(grid, pass);
        let limits = [LONGEST, pass.chain.map_or(0, |_| LONGEST)];
        for assumption in grid.all_candidates().flat_map(ChainNode::both) {
            graph.explore(pass, assumption, limits, |nodes| {
                all.extend(FoundChain::new(grid, pass, nodes));
                false
            });
        }
    }
    all.sort_by_cached_key(|found| found.rank(Ties::AsExplainer));
    for found in &all {
        let mut ascending = found.removed.clone();
        ascending.sort_unstable();
        if !steps.wants(ascending.iter().copied()) {
            continue;
        }
        let mut fingerprint = Fingerprint::default();
        found.nodes.iter().for_each(|&node| fingerprint.add(node));
        for link in found.nodes.windows(2) {
            // A cycle holds in both directions, so that each of its links must be strong or weak.
            if link[1].is_true() {
                steps.rest_on(found.pass.strong_link(
                    grid,
                    link[0].candidate(),
                    link[1].candidate(),
                ));
            } else if found.is_cycle() {
                let [from, to] = [link[0], link[1]].map(ChainNode::candidate);
                let kind = (0..4).find(|&kind| share_constraint(from, to, kind));
                steps.rest_on(Constraint::around(to)[kind.expect("they are linked")].constraint);
            }
        }
        steps.take(found.in_queue_order(ascending), found.length(), fingerprint, || {
            found.step(grid)
        });
    }
}

/// The sort key of a chain. The lowest is preferred.
fn rank(kind: Technique, nodes: usize, ties: Ties) -> (Rating, bool, usize) {
    let rating = rating_of(kind, nodes);
    // Sudoku Explainer's arithmetic puts X-chains of these ratings slightly lower, so they win
    // ties.
    let is_ahead = ties == Ties::AsExplainer
        && kind == Technique::XChain
        && [72, 74, 77, 79].map(Rating::from_tenths).contains(&rating);
    (rating, !is_ahead, nodes)
}

/// A chain or a cycle that removes something.
struct FoundChain {
    pass: &'static ChainPass,
    /// From the assumption to its denial, or back to it.
    nodes: Vec<ChainNode>,
    removed: Vec<Candidate>,
}

impl FoundChain {
    fn new(position: &Position, pass: &'static ChainPass, nodes: &[ChainNode]) -> Option<Self> {
        let end = nodes[nodes.len() - 1];
        let removed = match end == nodes[0] {
            true => removed_by_cycle(position, nodes),
            false => end.removals(position).collect(),
        };
        (end != nodes[0] || !removed.is_empty()).then(|| Self {
            pass,
            nodes: nodes.into(),
            removed,
        })
    }

    fn is_cycle(&self) -> bool {
        self.nodes.first() == self.nodes.last()
    }

    fn length(&self) -> usize {
        self.nodes.len() - usize::from(self.is_cycle())
    }

    fn kind(&self) -> Technique {
        self.pass.chain.filter(|_| !self.is_cycle()).unwrap_or(self.pass.cycle)
    }

    fn rank(&self, ties: Ties) -> (Rating, bool, usize) {
        rank(self.kind(), self.length(), ties)
    }

    /// The removals in the order in which an outer chain queues them. Those of a cycle are sorted
    /// by the last true node that they see, with the digits of one cell together.
    fn in_queue_order(&self, ascending: Vec<Candidate>) -> Vec<Candidate> {
        let met = |removed: &Candidate| {
            let mut backwards = self.nodes.iter().rev().step_by(2).map(|node| node.candidate());
            backwards.position(|it| {
                it.digit() == removed.digit() && Cells::peers(it.cell()).contains(removed.cell())
            })
        };
        let mut cells: Vec<_> =
            ascending.chunk_by(|one, other| one.cell() == other.cell()).collect();
        cells.sort_by_key(|digits| digits.iter().map(met).min());
        let mut ordered = cells.concat();
        sort_as_explainer(&mut ordered);
        ordered
    }

    fn step(&self, position: &Position) -> Deduction {
        let infer = |link: &[ChainNode]| {
            let (before, node) = (link[0], link[1]);
            let reason = match node.is_true() {
                true => Reason::Last(self.pass.strong_link(
                    position,
                    before.candidate(),
                    node.candidate(),
                )),
                false => Reason::Rival,
            };
            Inference { node, reason, parents: vec![before] }
        };
        let first = Inference { node: self.nodes[0], reason: Reason::Assumed, parents: Vec::new() };
        let links = [first].into_iter().chain(self.nodes.windows(2).map(infer)).collect();
        let (technique, rating) = (self.kind(), rating_of(self.kind(), self.length()));
        if !self.is_cycle() {
            return Proof::Chain(links).into_step(technique, self.nodes[0].denial(), rating);
        }
        let (eliminations, pattern) = (self.removed.clone(), Pattern::Chains(Proof::Cycle(links)));
        Deduction { technique, rating, placement: None, eliminations, pattern }
    }
}

/// The candidates outside the cells of a cycle that see a true and a false node of their digit.
fn removed_by_cycle(position: &Position, nodes: &[ChainNode]) -> Vec<Candidate> {
    let inside: Cells = nodes.iter().map(|node| node.candidate().cell()).collect();
    let mut seen = [[Cells::NONE; 2]; 9];
    for node in nodes {
        let (cell, digit) = (node.candidate().cell(), node.candidate().digit());
        seen[usize::from(digit - 1)][usize::from(node.is_true())] |= Cells::peers(cell);
    }
    let removals = |(digit, [no, yes]): (u8, [Cells; 2])| {
        position.among((no & yes) - inside, digit_bit(digit))
    };
    (1..).zip(seen).flat_map(removals).collect()
}
