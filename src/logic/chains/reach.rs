//! What chains on fixed links can remove, as sets and without their proofs.
//!
//! This is about thirty times faster than listing the chains, and shows where there are none to
//! list.

use super::dense::{DenseSet, MOST_CANDIDATES, Numbering};
use crate::logic::{Constraint, Position};
use crate::puzzle::{is_single, size};

/// For the candidates of a working grid, those that are false if one is false, or if it is true.
pub struct ChainClosure {
    /// The candidates with a strong link. Only they have an entry in `if_false`.
    linked: DenseSet,
    if_false: [DenseSet; MOST_CANDIDATES],
    if_true: [DenseSet; MOST_CANDIDATES],
}

impl Default for ChainClosure {
    fn default() -> Self {
        let sets = [DenseSet::NONE; MOST_CANDIDATES];
        Self { linked: DenseSet::NONE, if_false: sets, if_true: sets }
    }
}

impl ChainClosure {
    /// All that alternating chains, cycles and the patterns remove from `grid`, and perhaps more.
    pub fn removed_by_chains(&mut self, numbering: &Numbering, grid: &Position) -> DenseSet {
        let (mut linked, mut removed) = (DenseSet::NONE, DenseSet::NONE);
        for constraint in Constraint::all() {
            let options = grid.options(constraint);
            let number = |options| numbering.number(constraint.first(options));
            if size(options) == 2 {
                let ends = [number(options), number(options & (options - 1))];
                for [denied, forced] in [ends, [ends[1], ends[0]]] {
                    let known = &mut self.if_false[denied];
                    *known = numbering.rivals[forced]
                        | if linked.contains(denied) { *known } else { DenseSet::NONE };
                    linked.insert(denied);
                }
            } else if size(options) == 3 && !constraint.is_cell() {
                // An intersection of three places is the one pattern that is no chain.
                let rivals =
                    grid.members(constraint).map(|it| numbering.rivals[numbering.number(it)]);
                removed |= rivals.fold(DenseSet::ALL, |common, own| common & own);
            }
        }
        let mut finished = DenseSet::NONE;
        linked.for_each(|start| {
            let (mut reached, mut waiting) = (self.if_false[start], linked);
            while !(reached & waiting).is_empty() {
                (reached & waiting).for_each(|next| {
                    if waiting.contains(next) {
                        reached |= self.if_false[next];
                        waiting.remove(next);
                        if finished.contains(next) {
                            waiting = waiting - self.if_false[next];
                        }
                    }
                });
            }
            self.if_false[start] = reached;
            finished.insert(start);
            removed |= reached & numbering.rivals[start];
        });
        self.linked = linked;
        removed
    }

    /// What forcing chains remove. Call it right after
    /// [`removed_by_chains`](Self::removed_by_chains). `visit` gets each constraint with what all
    /// its options rule out, if that is any of those `left`.
    pub fn removed_by_cases(
        &mut self,
        numbering: &Numbering,
        grid: &Position,
        left: DenseSet,
        mut visit: impl FnMut(Constraint, DenseSet),
    ) {
        left.for_each(|start| {
            let mut reached = numbering.rivals[start];
            (reached & self.linked).for_each(|next| reached |= self.if_false[next]);
            self.if_true[start] = reached;
        });
        for constraint in Constraint::all().filter(|&it| size(grid.options(it)) > 1) {
            let cases = grid.members(constraint).map(|it| self.if_true[numbering.number(it)]);
            let common = cases.fold(left, |common, own| common & own);
            if !common.is_empty() {
                visit(constraint, common);
            }
        }
    }

    /// The candidates of `start` that become false once those in `pending` are: by singles and
    /// chains, and with `by_cases` by forcing chains too. At a contradiction it returns every
    /// candidate.
    pub fn closure(
        &mut self,
        numbering: &Numbering,
        start: &Position,
        mut pending: DenseSet,
        by_cases: bool,
    ) -> DenseSet {
        let (mut grid, mut left) = (start.clone(), numbering.all);
        pending = pending & left;
        while !pending.is_empty() {
            let (mut next, mut is_broken) = (DenseSet::NONE, false);
            pending.for_each(|number| {
                let candidate = numbering.candidates[number];
                grid.remove(candidate);
                for member in Constraint::around(candidate) {
                    let options = grid.options(member.constraint);
                    is_broken |= options == 0;
                    if is_single(options) {
                        next |=
                            numbering.rivals[numbering.number(member.constraint.first(options))];
                    }
                }
            });
            if is_broken {
                return DenseSet::ALL;
            }
            left = left - pending;
            pending = next & left;
            if pending.is_empty() {
                pending = self.removed_by_chains(numbering, &grid) & left;
            }
            if pending.is_empty() && by_cases {
                self.removed_by_cases(numbering, &grid, left, |_, removed| pending |= removed);
            }
        }
        numbering.all - left
    }
}
