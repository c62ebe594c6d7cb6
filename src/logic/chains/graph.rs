//! The weak and strong links between the candidates of a position.

use std::ops::Range;

use super::ChainNode;
use crate::logic::constraint::Membership;
use crate::logic::{Constraint, Position, Technique};
use crate::puzzle::{Candidate, is_single};

/// The links that one pass of the chain search may use, and the techniques that it finds.
pub struct ChainPass {
    /// Which of a candidate's cell (0), box, row and column (3) give weak links, and strong links.
    pub weak: Range<usize>,
    pub strong: Range<usize>,
    pub cycle: Technique,
    pub chain: Option<Technique>,
}

impl ChainPass {
    /// The first constraint in which `forced` is the only rival of `denied`.
    pub fn strong_link(
        &self,
        position: &Position,
        denied: Candidate,
        forced: Candidate,
    ) -> Constraint {
        let mut members = Constraint::around(denied)[self.strong.clone()].iter();
        let links = |it: &&Membership| it.constraint.members(position.rivals(**it)).eq([forced]);
        members.find(links).expect("they are linked").constraint
    }
}

/// A weak link to `denied`, and a strong one from there to `forced`.
#[derive(Clone, Copy)]
struct Hop {
    denied: Candidate,
    forced: Candidate,
}

/// The links of one pass, and the state of a breadth-first search through them.
pub struct LinkGraph {
    hops: Vec<Hop>,
    /// For each candidate, the range of `hops` that follow if it is true.
    hops_of: [(u16, u16); Candidate::COUNT],
    /// For each candidate, the range of `hops` that holds its strong links, as hops that deny it.
    partners_of: [(u16, u16); Candidate::COUNT],
    /// The hops taken so far, each with the index in this queue of the hop before it.
    queue: Vec<(Hop, u16)>,
    /// For each candidate, the number of the last search that made it true.
    reached: [u32; Candidate::COUNT],
    searches: u32,
    path: Vec<ChainNode>,
}

impl Default for LinkGraph {
    fn default() -> Self {
        Self {
            hops: Vec::new(),
            hops_of: [(0, 0); Candidate::COUNT],
            partners_of: [(0, 0); Candidate::COUNT],
            queue: Vec::new(),
            reached: [0; Candidate::COUNT],
            searches: 0,
            path: Vec::new(),
        }
    }
}

impl LinkGraph {
    pub fn link(&mut self, position: &Position, pass: &ChainPass) {
        self.hops.clear();
        self.reached.fill(0);
        self.searches = 0;
        // For each constraint, the options that have a strong link. The others lead nowhere.
        let mut linked = [0; Constraint::COUNT];
        for denied in position.all_candidates() {
            let start = self.hops.len();
            for &member in &Constraint::around(denied)[pass.strong.clone()] {
                let rivals = position.rivals(member);
                if is_single(rivals) {
                    let forced = member.constraint.first(rivals);
                    if self.hops[start..].iter().all(|hop| hop.forced != forced) {
                        self.hops.push(Hop { denied, forced });
                    }
                }
            }
            self.partners_of[denied.index()] = (start as u16, self.hops.len() as u16);
            if self.hops.len() > start {
                for member in Constraint::around(denied) {
                    linked[member.constraint.index()] |= member.bit;
                }
            }
        }
        for candidate in position.all_candidates() {
            let start = self.hops.len();
            for (kind, member) in
                Constraint::around(candidate).iter().enumerate().skip(pass.weak.start)
            {
                let rivals = linked[member.constraint.index()] & !member.bit;
                for denied in member.constraint.members(rivals) {
                    // A rival in the line that shares the box has been linked through the box.
                    if kind < 2 || !share_constraint(candidate, denied, 1) {
                        let (first, end) = self.partners_of[denied.index()];
                        self.hops.extend_from_within(usize::from(first)..usize::from(end));
                    }
                }
            }
            self.hops_of[candidate.index()] = (start as u16, self.hops.len() as u16);
        }
    }

    /// Searches breadth first from `assumption` for cycles of at most `cycles` nodes, and for one
    /// chain of at most `chains` nodes. `visit` gets the nodes of each, a cycle with its start at
    /// both ends, and returns true if it wants no more cycles.
    #[inline(always)]
    pub fn explore(
        &mut self,
        pass: &ChainPass,
        assumption: ChainNode,
        [cycles, chains]: [usize; 2],
        mut visit: impl FnMut(&[ChainNode]) -> bool,
    ) {
        let (start, is_true) = (assumption.candidate(), assumption.is_true());
        let (first, end) = self.partners_of[start.index()];
        let mut cycles = if first < end && is_true { cycles } else { 0 };
        let mut chains = if first < end || is_true { chains } else { 0 };
        self.searches += 1;
        self.queue.clear();
        self.queue.push((Hop { denied: start, forced: start }, 0));
        if is_true {
            self.reached[start.index()] = self.searches;
        }
        // `length` counts the nodes up to a hop of the current level, plus the next false node.
        let (mut length, mut place) = (if is_true { 2 } else { 1 }, 0);
        while place < self.queue.len() && length <= cycles.max(chains.saturating_sub(1)) {
            let level = place..self.queue.len();
            place = level.end;
            for place in level {
                let from = self.queue[place].0.forced.index();
                let (first, end) = if place == 0 && !is_true {
                    self.partners_of[from]
                } else {
                    self.hops_of[from]
                };
                for index in usize::from(first)..usize::from(end) {
                    let hop = self.hops[index];
                    if hop.forced == start && is_true && (4..=cycles).contains(&length) {
                        self.trace(assumption, place);
                        if !self.path.contains(&ChainNode::no(hop.denied)) {
                            self.path.extend([ChainNode::no(hop.denied), assumption]);
                            cycles = if visit(&self.path) { 0 } else { cycles };
                        }
                    }
                    if self.reached[hop.forced.index()] == self.searches {
                        continue;
                    }
                    self.reached[hop.forced.index()] = self.searches;
                    self.queue.push((hop, place as u16));
                    let denies = match is_true {
                        true => {
                            pass.weak.clone().any(|kind| share_constraint(hop.forced, start, kind))
                        }
                        false => hop.forced == start,
                    };
                    if denies && length + 1 + usize::from(is_true) <= chains {
                        self.trace(assumption, self.queue.len() - 1);
                        if is_true {
                            self.path.push(assumption.denial());
                        }
                        visit(&self.path);
                        chains = 0;
                    }
                }
            }
            length += 2;
        }
    }

    /// Sets `path` to the nodes from `assumption` to the true end of the hop at `place` in the queue.
    fn trace(&mut self, assumption: ChainNode, mut place: usize) {
        self.path.clear();
        while place > 0 {
            let (hop, before) = self.queue[place];
            self.path.extend([ChainNode::yes(hop.forced), ChainNode::no(hop.denied)]);
            place = before.into();
        }
        if assumption.is_true() {
            self.path.push(assumption);
        }
        self.path.reverse();
    }
}

/// Whether two candidates share their cell (0), box (1), row (2) or column (3) constraint.
pub fn share_constraint(one: Candidate, other: Candidate, kind: usize) -> bool {
    Constraint::around(one)[kind].constraint == Constraint::around(other)[kind].constraint
}
