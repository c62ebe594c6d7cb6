//! Algorithm X as a loop over a stack of choices. It can pause, go on, be rewound and be split.

use fearless_simd::Simd;

use super::{ItemKey, Layout};
use crate::batch::Work;

/// The level at which the layout keeps its state from before the search. Choices come above it.
const ROOT: usize = 0;

/// Why a search handed back control.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SearchEvent {
    /// The options taken are a solution.
    Solution,
    /// The search has used up its guesses, and has stopped before a choice.
    Paused,
    /// There is no further solution.
    Exhausted,
}

/// An item with branches that are still to be tried.
#[derive(Clone)]
struct Choice<B> {
    /// The branch that is being searched.
    current: B,
    /// The number of branches after `current`. It is 0 only if a split gave them away.
    left: usize,
    depth: usize,
    /// The product of the branch counts of this choice and all above it. Each branch counts as `1 /
    /// fanout` of the tree.
    fanout: f64,
}

/// A matrix and a search of it. Its memory is reused for every later problem.
#[derive(Clone)]
pub struct Search<L: Layout> {
    layout: L,
    taken: Vec<L::Branch>,
    choices: Vec<Choice<L::Branch>>,
    fanout: f64,
    /// Whether the options taken are a solution or a dead end, so that the next step backtracks.
    at_leaf: bool,
    work: Work,
}

impl<L: Layout> Search<L> {
    /// A search of `layout`, with room for this many options in a solution.
    pub fn new(mut layout: L, depth: usize) -> Self {
        layout.save(ROOT);
        let (taken, choices) = (Vec::with_capacity(depth), Vec::with_capacity(depth));
        Self { layout, taken, choices, fanout: 1.0, at_leaf: false, work: Work::default() }
    }

    /// Starts a new search, of the problem that `build` puts in the layout.
    #[inline(always)]
    pub fn start(&mut self, build: impl FnOnce(&mut L)) {
        build(&mut self.layout);
        self.layout.save(ROOT);
        self.work = Work::default();
        self.clear();
    }

    /// Abandons the search so far, and leaves the layout as it was at the start.
    #[inline(always)]
    pub fn rewind(&mut self) {
        self.layout.rewind(ROOT);
        self.clear();
    }

    #[inline(always)]
    fn clear(&mut self) {
        self.taken.clear();
        self.choices.clear();
        (self.fanout, self.at_leaf) = (1.0, false);
        self.layout.reset_weights();
    }

    /// Searches on to the next solution. Each guess decrements `guesses`, and at 0 the search
    /// pauses. After each step, `observe` gets the layout and the number of branches taken.
    #[inline(always)]
    pub fn advance<S: Simd>(
        &mut self,
        simd: S,
        guesses: &mut u64,
        observe: &mut impl FnMut(&L, usize),
    ) -> SearchEvent {
        // First and later branches are taken in one place, because each copy of `take` is large.
        let mut branch = None;
        loop {
            if self.at_leaf {
                branch = self.backtrack();
                if branch.is_none() {
                    self.rewind();
                    self.at_leaf = true;
                    return SearchEvent::Exhausted;
                }
            }
            let hint = match branch {
                Some(branch) => self.take::<false>(branch, observe),
                None => L::Key::UNKNOWN,
            };
            let scarcest = self.take_forced(simd, hint, observe);
            self.at_leaf = scarcest.is_solved() || scarcest.branch_count() == 0;
            if scarcest.is_solved() {
                return SearchEvent::Solution;
            } else if self.at_leaf {
                if let Some(&last) = self.taken.last() {
                    self.layout.note_dead_end(scarcest, last);
                }
            } else if *guesses == 0 {
                return SearchEvent::Paused;
            } else {
                *guesses -= 1;
                branch = Some(self.choose(simd, scarcest));
            }
        }
    }

    /// Takes the only branch of one item after another, and returns the scarcest item after that.
    #[inline(always)]
    fn take_forced<S: Simd>(
        &mut self,
        simd: S,
        mut scarcest: L::Key,
        observe: &mut impl FnMut(&L, usize),
    ) -> L::Key {
        loop {
            if scarcest.branch_count() > 1 {
                scarcest = self.layout.scarcest(simd);
            }
            if !L::HAS_FORCED_BRANCHES || scarcest.branch_count() != 1 {
                return scarcest;
            }
            scarcest = self.take::<true>(self.layout.only_branch(scarcest), observe);
        }
    }

    #[inline(always)]
    fn take<const FORCED: bool>(
        &mut self,
        branch: L::Branch,
        observe: &mut impl FnMut(&L, usize),
    ) -> L::Key {
        self.work.iterations += 1;
        self.taken.push(branch);
        let hint = self.layout.take::<FORCED>(branch);
        observe(&self.layout, self.taken.len());
        hint
    }

    /// Opens a choice, and returns its first branch.
    #[inline(always)]
    fn choose<S: Simd>(&mut self, simd: S, scarcest: L::Key) -> L::Branch {
        self.work.guesses += 1;
        let (current, branch_count) = self.layout.open_choice(simd, scarcest);
        self.fanout *= branch_count as f64;
        self.choices.push(Choice {
            current,
            left: branch_count - 1,
            depth: self.taken.len(),
            fanout: self.fanout,
        });
        self.layout.save(self.choices.len());
        current
    }

    /// Goes back to the latest choice, and returns its next branch.
    #[inline(always)]
    fn backtrack(&mut self) -> Option<L::Branch> {
        while self.choices.last()?.left == 0 {
            self.choices.pop();
        }
        let level = self.choices.len();
        let choice = self.choices.last_mut()?;
        self.layout.rewind(level);
        let branch = self.layout.next_branch(choice.current);
        self.layout.skip_to(level, branch);
        self.taken.truncate(choice.depth);
        (choice.current, choice.left, self.fanout) = (branch, choice.left - 1, choice.fanout);
        self.choices.pop_if(|choice| choice.left == 0);
        Some(branch)
    }

    /// The options taken so far: after [`SearchEvent::Solution`], a solution.
    pub fn taken(&self) -> impl Iterator<Item = usize> {
        self.taken.iter().filter_map(|&branch| self.layout.option(branch))
    }

    /// The work since the start.
    pub fn work(&self) -> Work {
        self.work
    }

    pub fn layout(&self) -> &L {
        &self.layout
    }

    /// The number of branches taken.
    pub(super) fn depth(&self) -> usize {
        self.taken.len()
    }

    /// Skips the subtree before which the search has paused.
    pub(super) fn skip(&mut self) {
        self.at_leaf = true;
    }

    /// The share of the tree that is left, if all branches of a choice were of one size.
    pub(super) fn share_left(&self) -> f64 {
        let current = if self.at_leaf { 0.0 } else { self.fanout.recip() };
        current + self.choices.iter().map(|choice| choice.left as f64 / choice.fanout).sum::<f64>()
    }

    /// Describes what is left to search. Each solution not yet found contains exactly one of the
    /// sets of options that `visit` is given. The sets that come first stand for the most work.
    ///
    /// The layout must still know the next branch of every open choice, as [`Quads`](super::Quads) do.
    pub fn frontier(&self, mut visit: impl FnMut(&mut dyn Iterator<Item = usize>)) {
        for choice in &self.choices {
            let mut branch = choice.current;
            for _ in 0..choice.left {
                branch = self.layout.next_branch(branch);
                visit(&mut self.taken().take(choice.depth).chain(self.layout.option(branch)));
            }
        }
        if !self.at_leaf {
            visit(&mut self.taken());
        }
    }

    /// Splits off the later part of what is left, about half. If possible, this search keeps no
    /// more than the share `most` of the whole tree.
    pub(super) fn split(&mut self, most: f64) -> Option<Self>
    where
        L: Clone,
    {
        let mut open = (0..self.choices.len()).filter(|&index| self.choices[index].left > 0);
        let deepest = open.clone().next_back()?;
        let index = open.find(|&index| self.choices[index].fanout * most >= 1.0).unwrap_or(deepest);
        let Choice { left, fanout, .. } = self.choices[index];
        let kept = (left / 2).min((most * fanout - 1.0) as usize);

        let mut later = self.clone();
        later.choices.truncate(index + 1);
        later.layout.rewind(index + 1);
        let choice = &mut later.choices[index];
        (0..kept).for_each(|_| choice.current = later.layout.next_branch(choice.current));
        (choice.left, later.at_leaf, later.work) = (left - kept, true, Work::default());

        self.choices[..index].iter_mut().for_each(|choice| choice.left = 0);
        self.choices[index].left = kept;
        Some(later)
    }

    /// One of Knuth's random probes: walks from the root to a leaf, choosing with `pick` among a
    /// given number of branches. The mean of the results tends to the number of solutions.
    #[inline(always)]
    pub fn probe<S: Simd>(&mut self, simd: S, mut pick: impl FnMut(usize) -> usize) -> f64 {
        self.rewind();
        let (mut leaves, mut hint) = (1.0, L::Key::UNKNOWN);
        loop {
            let scarcest = self.take_forced(simd, hint, &mut |_, _| {});
            if scarcest.is_solved() || scarcest.branch_count() == 0 {
                self.rewind();
                return if scarcest.is_solved() { leaves } else { 0.0 };
            }
            self.work.guesses += 1;
            let (first, branch_count) = self.layout.open_choice(simd, scarcest);
            let (passed, weight) = match self.layout.remaining_bounds(first) {
                Some(bounds) => pick_first_of_several(branch_count, bounds, &mut pick),
                None => (pick(branch_count), branch_count as f64),
            };
            leaves *= weight;
            let branch = (0..passed).fold(first, |branch, _| self.layout.next_branch(branch));
            self.layout.skip_to(ROOT + 1, branch);
            hint = self.take::<false>(branch, &mut |_, _| {});
        }
    }
}

/// Picks a branch of a bounded item, and returns its index and the inverse of its probability. More
/// sets of options start with an early option than with a late one, so a uniform pick would nearly
/// always miss the solutions. This picks the first member of a random set of a likely size.
fn pick_first_of_several(
    branch_count: usize,
    (needed, allowed): (usize, usize),
    mut pick: impl FnMut(usize) -> usize,
) -> (usize, f64) {
    let mut weight = 1.0;
    for passed in 0..branch_count - 1 {
        let left = branch_count - passed + needed.saturating_sub(1);
        let wanted = (left / 2).min(allowed).max(needed);
        if pick(left) < wanted {
            return (passed, weight * left as f64 / wanted as f64);
        }
        weight *= left as f64 / (left - wanted) as f64;
    }
    (branch_count - 1, weight)
}
