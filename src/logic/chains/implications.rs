//! Everything that follows from one assumption, up to the first contradiction.

use std::mem::take;

use super::node::NodeSet;
use super::{
    ChainNode, ChainSettings, Fingerprint, Forcing, Inference, InnerChain, InnerRule, InnerScratch,
    InnerSteps, Reason, plus,
};
use crate::batch::WORK_OF_A_STINT;
use crate::logic::constraint::OptionsAround;
use crate::logic::techniques::{chain, forcing_chain};
use crate::logic::{Constraint, Position, Technique};
use crate::puzzle::Candidate;

/// How a node was first derived.
#[derive(Clone, Copy)]
enum Derivation {
    Assumed,
    Rival(Candidate),
    /// The node became the constraint's last option when this candidate was removed. Its parents
    /// are the other options that the constraint had at the start.
    Last(Constraint, Candidate),
    /// A pattern or an inner chain removed it. This is the index in `removals`.
    Removed(u16),
}

#[derive(Clone, Copy)]
struct Derived {
    node: ChainNode,
    how: Derivation,
    depth: Depth,
}

/// Lower bounds on the size of a node's proof: the nodes on one path from the assumption (`own`),
/// and the nodes of the inner chains on one such path (`inner`).
#[derive(Clone, Copy, Default)]
struct Depth {
    own: u16,
    inner: u16,
}

impl Depth {
    fn next(self) -> Self {
        Self { own: self.own + 1, ..self }
    }
}

/// Candidates that are false, because the `premises` are.
pub struct Removal {
    pub candidates: Vec<Candidate>,
    pub premises: Vec<Candidate>,
    pub by: RemovalCause,
}

pub enum RemovalCause {
    Pattern(Technique),
    Chain(InnerChain),
}

#[derive(Default)]
pub struct Implications {
    /// The derived nodes, in the order of derivation.
    entries: Vec<Derived>,
    /// The nodes of `entries` as a set, without a last one that contradicts another.
    reached: NodeSet,
    places: NodeIndices,
    removals: Vec<Removal>,
    has_contradiction: bool,
    /// The false nodes and the true nodes, each in the order in which they are expanded.
    queues: [Vec<Derived>; 2],
}

/// For each derived node, its index in [`Implications::entries`].
struct NodeIndices(Box<[u16; ChainNode::COUNT]>);

impl Default for NodeIndices {
    fn default() -> Self {
        Self(Box::new([0; ChainNode::COUNT]))
    }
}

impl Implications {
    /// Follows `assumption` by the `rules`, true nodes before false ones.
    pub fn follow(
        &mut self,
        start: &Position,
        assumption: ChainNode,
        rules: &Forcing,
        settings: ChainSettings,
        space: &mut InnerScratch,
    ) {
        self.entries.clear();
        self.removals.clear();
        self.queues.iter_mut().for_each(Vec::clear);
        self.reached = NodeSet::default();
        let (mut grid, mut expanded) = (start.clone(), [0; 2]);
        self.derive(assumption, Derivation::Assumed, Depth::default().next());
        self.has_contradiction = loop {
            if self.follow_links(&mut grid, &mut expanded, rules).is_none() {
                break true;
            }
            let removals = removals(start, &grid, rules, settings, space);
            if removals.is_empty() {
                break false;
            } else if removals.into_iter().try_for_each(|it| self.derive_removal(it)).is_none() {
                break true;
            }
        };
    }

    /// Expands the rest of the queues. Returns `None` at a contradiction.
    fn follow_links(
        &mut self,
        grid: &mut Position,
        expanded: &mut [usize; 2],
        rules: &Forcing,
    ) -> Option<()> {
        // A Nishio has no links within a cell.
        let links = if rules.technique == Technique::Nishio { !0xffff } else { !0 };
        loop {
            if let Some(&Derived { node, depth, .. }) = self.queues[1].get(expanded[1]) {
                expanded[1] += 1;
                let (candidate, how) = (node.candidate(), Derivation::Rival(node.candidate()));
                let rivals = grid.rivals_around(candidate).once_each(candidate);
                for (_, rival) in OptionsAround(rivals.0 & links).each(candidate) {
                    self.derive(ChainNode::no(rival), how, depth.next())?;
                }
            } else if let Some(&Derived { node, depth, .. }) = self.queues[0].get(expanded[0]) {
                expanded[0] += 1;
                let candidate = node.candidate();
                let partners = grid.rivals_around(candidate).lone();
                for (constraint, partner) in OptionsAround(partners.0 & links).each(candidate) {
                    let how = Derivation::Last(constraint, candidate);
                    self.derive(ChainNode::yes(partner), how, depth.next())?;
                }
                if rules.is_dynamic() {
                    grid.remove(node.candidate());
                }
            } else {
                return Some(());
            }
        }
    }

    /// Returns `None` at a contradiction.
    fn derive_removal(&mut self, mut removal: Removal) -> Option<()> {
        let mut depth = Depth::default();
        for &premise in &removal.premises {
            let Depth { own, inner } = self.entry(ChainNode::no(premise)).depth;
            depth = Depth { own: own.max(depth.own), inner: inner.max(depth.inner) };
        }
        if let RemovalCause::Chain(chain) = &removal.by {
            depth.inner = depth.inner.saturating_add(chain.nodes.try_into().unwrap_or(u16::MAX));
        }
        let (how, candidates) =
            (Derivation::Removed(self.removals.len() as u16), take(&mut removal.candidates));
        self.removals.push(removal);
        candidates.into_iter().try_for_each(|it| self.derive(ChainNode::no(it), how, depth.next()))
    }

    /// Adds `node` unless it is known. Returns `None` if it contradicts an earlier node.
    #[inline(always)]
    fn derive(&mut self, node: ChainNode, how: Derivation, depth: Depth) -> Option<()> {
        if self.reached.contains(node) {
            return Some(());
        }
        let entry = Derived { node, how, depth };
        self.places.0[node.index()] = self.entries.len() as u16;
        self.entries.push(entry);
        if self.reached.contains(node.denial()) {
            return None;
        }
        self.reached.insert(node);
        self.queues[usize::from(node.is_true())].push(entry);
        Some(())
    }

    pub fn assumption(&self) -> ChainNode {
        self.entries[0].node
    }

    pub fn reached(&self) -> &NodeSet {
        &self.reached
    }

    /// The later of the two nodes that contradict each other, if there are any.
    pub fn contradiction(&self) -> Option<ChainNode> {
        self.entries.last().filter(|_| self.has_contradiction).map(|entry| entry.node)
    }

    /// How many nodes were derived before `node`.
    pub fn place(&self, node: ChainNode) -> usize {
        self.places.0[node.index()].into()
    }

    fn entry(&self, node: ChainNode) -> Derived {
        self.entries[self.place(node)]
    }

    /// A lower bound of the first part of [`size`](Self::size).
    pub fn depth(&self, node: ChainNode) -> usize {
        self.entry(node).depth.own.into()
    }

    /// A lower bound of the nodes of the inner chains that `node` rests on.
    pub fn inner_depth(&self, node: ChainNode) -> usize {
        self.entry(node).depth.inner.into()
    }

    /// The number of nodes that `node` rests on, itself included, and the number of nodes in their
    /// inner chains. Inner chains whose fingerprints are in `counted` are skipped.
    pub fn size(
        &self,
        start: &Position,
        node: ChainNode,
        counted: &mut Vec<u64>,
    ) -> (usize, usize) {
        let (mut own, mut inner) = (0, 0);
        self.visit_ancestors(start, node, &mut NodeSet::default(), &mut |how| {
            own += 1;
            if let Derivation::Removed(place) = how
                && let RemovalCause::Chain(chain) = &self.removals[usize::from(place)].by
                && !counted.contains(&chain.fingerprint)
            {
                counted.push(chain.fingerprint);
                inner += chain.nodes;
            }
        });
        (own, inner)
    }

    fn visit_ancestors(
        &self,
        start: &Position,
        node: ChainNode,
        seen: &mut NodeSet,
        visit: &mut impl FnMut(Derivation),
    ) {
        if seen.insert(node) {
            visit(self.entry(node).how);
            self.parents(start, node, |parent| self.visit_ancestors(start, parent, seen, visit));
        }
    }

    #[inline(always)]
    fn parents(&self, start: &Position, node: ChainNode, mut visit: impl FnMut(ChainNode)) {
        match self.entry(node).how {
            Derivation::Assumed => {}
            Derivation::Rival(rival) => visit(ChainNode::yes(rival)),
            Derivation::Last(constraint, _) => {
                let rivals = start.members(constraint).filter(|&rival| rival != node.candidate());
                rivals.map(ChainNode::no).for_each(visit);
            }
            Derivation::Removed(place) => {
                let premises = &self.removals[usize::from(place)].premises;
                premises.iter().copied().map(ChainNode::no).for_each(visit);
            }
        }
    }

    /// Reports the branch that leads to `end` to an outer chain. Its nodes go into `fingerprint`,
    /// breadth first from `end`, and the constraints that force its true nodes into `steps`.
    /// `queue` is scratch space.
    pub fn report(
        &self,
        end: ChainNode,
        steps: &mut InnerSteps,
        fingerprint: &mut Fingerprint,
        queue: &mut Vec<ChainNode>,
    ) {
        let (mut seen, mut next) = (NodeSet::default(), 0);
        queue.clear();
        queue.push(end);
        while let Some(&node) = queue.get(next) {
            next += 1;
            fingerprint.add(node);
            let mut enqueue = |parent| {
                if seen.insert(parent) {
                    queue.push(parent);
                }
            };
            if let Derivation::Last(constraint, last_to_go) = self.entry(node).how {
                steps.rest_on(constraint);
                enqueue(ChainNode::no(last_to_go));
            }
            self.parents(steps.grid, node, enqueue);
        }
    }

    /// The inferences that lead to `ends`.
    pub fn branch(&self, start: &Position, ends: &[ChainNode]) -> Vec<Inference> {
        let mut needed = NodeSet::default();
        ends.iter().for_each(|&end| self.visit_ancestors(start, end, &mut needed, &mut |_| {}));
        let infer = |&Derived { node, how, .. }: &Derived| {
            let reason = match how {
                Derivation::Assumed => Reason::Assumed,
                Derivation::Rival(_) => Reason::Rival,
                Derivation::Last(constraint, _) => Reason::Last(constraint),
                Derivation::Removed(place) => match &self.removals[usize::from(place)].by {
                    RemovalCause::Pattern(technique) => Reason::Pattern(*technique),
                    RemovalCause::Chain(chain) => Reason::Inner(chain.clone()),
                },
            };
            let mut parents = Vec::new();
            self.parents(start, node, |parent| parents.push(parent));
            Inference { node, reason, parents }
        };
        self.entries.iter().filter(|entry| needed.contains(entry.node)).map(infer).collect()
    }
}

/// The removals of the first kind of pattern that has any, or else of the first inner rule that
/// has.
fn removals(
    start: &Position,
    grid: &Position,
    rules: &Forcing,
    settings: ChainSettings,
    space: &mut InnerScratch,
) -> Vec<Removal> {
    if !rules.uses_patterns() {
        return Vec::new();
    }
    let mut found = plus::find(start, grid, settings.ties);
    for rule in rules.inner {
        if !found.is_empty() || settings.allowance.spend(WORK_OF_A_STINT / 4).is_err() {
            break;
        }
        let (mut steps, space) =
            (InnerSteps::new(start, grid, settings), space.get_or_insert_default());
        match rule {
            InnerRule::Alternating => chain::offer_all(&mut steps, &mut space.graph),
            InnerRule::Forcing(rules) => forcing_chain::offer_all(&mut steps, rules, space),
        }
        found = steps.removals;
    }
    found
}
