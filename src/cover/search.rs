//! Algorithm X as a loop over a stack of choices. It can pause, go on and be rewound.

use std::ops::AddAssign;

use fearless_simd::Simd;

use super::links::{Item, Key, Links, Mark, Node};
use super::table::Table;

const HEAVIEST_WEIGHT: i16 = 63;

/// The effort of a search, counted so that comparisons need no clock.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Work {
    /// Points at which the search had to choose.
    pub guesses: u64,
    /// Steps of the search's inner loop. On the links, options taken.
    pub iterations: u64,
}

impl AddAssign for Work {
    fn add_assign(&mut self, other: Self) {
        self.guesses += other.guesses;
        self.iterations += other.iterations;
    }
}

/// Why a search handed back control.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    /// It stands on a solution.
    Solution,
    /// It has done its share of work and can go on.
    Paused,
    /// There is no further solution.
    Exhausted,
}

/// An item with options that are still to be tried.
struct Choice {
    next: Node,
    depth: usize,
}

/// A matrix and a search of it. All memory is allocated once and serves every later problem.
pub struct Search<const ITEMS: usize> {
    links: Links<ITEMS>,
    root: Mark<ITEMS>,
    taken: Vec<Node>,
    choices: Vec<Choice>,
    /// The links as they were at each choice. Apart from it, so that they are written in place.
    marks: Vec<Mark<ITEMS>>,
    /// How often each item had a part in a dead end of late. Among the items with the fewest
    /// options the search takes the heaviest, and so stays where the problem is tight.
    weights: Table<i16>,
    has_failed: bool,
    /// The options taken are a solution or a dead end, so the next step is back.
    at_leaf: bool,
    work: Work,
}

impl<const ITEMS: usize> Default for Search<ITEMS> {
    fn default() -> Self {
        let mut search = Self {
            root: Mark::UNSET,
            links: Links::default(),
            marks: vec![Mark::UNSET; ITEMS / 4],
            taken: Vec::with_capacity(ITEMS / 4),
            choices: Vec::with_capacity(ITEMS / 4),
            weights: Table::new(),
            has_failed: false,
            at_leaf: false,
            work: Work::default(),
        };
        search.start(|_| {});
        search
    }
}

impl<const ITEMS: usize> Search<ITEMS> {
    /// Starts on the problem that `build` adds to an empty matrix.
    #[inline(always)]
    pub fn start(&mut self, build: impl FnOnce(&mut Links<ITEMS>)) {
        self.links.clear();
        build(&mut self.links);
        self.links.mark(&mut self.root);
        self.work = Work::default();
        self.forget();
    }

    /// Gives up the search so far, and leaves the links as [`start`](Self::start) made them.
    #[inline(always)]
    pub fn rewind(&mut self) {
        self.links.rewind(&self.root);
        self.forget();
    }

    #[inline(always)]
    fn forget(&mut self) {
        self.taken.clear();
        self.choices.clear();
        self.at_leaf = false;
        if std::mem::take(&mut self.has_failed) {
            self.weights.slice_mut(0..ITEMS).fill(0);
        }
    }

    /// Searches on to the next solution, with at most `guesses` guesses.
    /// `observe` is told the number of options in the partial solution after each step.
    #[inline(always)]
    pub fn advance<S: Simd>(
        &mut self,
        simd: S,
        mut guesses: u64,
        observe: &mut impl FnMut(usize),
    ) -> Progress {
        let mut hint = Key::NONE;
        loop {
            if self.at_leaf {
                let Some(node) = self.backtrack() else {
                    self.rewind();
                    self.at_leaf = true;
                    return Progress::Exhausted;
                };
                hint = self.take::<false>(node, observe);
            }
            let scarcest = self.take_forced(simd, hint, observe);
            self.at_leaf = scarcest.is_covered() || scarcest.options() == 0;
            if scarcest.is_covered() {
                return Progress::Solution;
            } else if self.at_leaf {
                self.blame(scarcest.item());
            } else if guesses == 0 {
                return Progress::Paused;
            } else {
                guesses -= 1;
                let node = self.choose(simd, scarcest);
                hint = self.take::<false>(node, observe);
            }
        }
    }

    /// Takes the only option of one item after another, and returns the scarcest item after that.
    #[inline(always)]
    fn take_forced<S: Simd>(
        &mut self,
        simd: S,
        mut scarcest: Key,
        observe: &mut impl FnMut(usize),
    ) -> Key {
        loop {
            if scarcest.options() > 1 {
                scarcest = self.links.scarcest(simd);
            }
            if scarcest.options() != 1 {
                return scarcest;
            }
            scarcest = self.take::<true>(self.links.first(scarcest.item()), observe);
        }
    }

    #[inline(always)]
    fn take<const ALONE: bool>(&mut self, node: Node, observe: &mut impl FnMut(usize)) -> Key {
        self.work.iterations += 1;
        self.taken.push(node);
        observe(self.taken.len());
        self.links.take::<ALONE>(node)
    }

    /// Opens a choice on an item as scarce as `scarcest`, and returns its first option.
    #[inline(always)]
    fn choose<S: Simd>(&mut self, simd: S, scarcest: Key) -> Node {
        self.work.guesses += 1;
        let item = match self.has_failed {
            true => self.links.heaviest(simd, scarcest, &self.weights),
            false => scarcest.item(),
        };
        let first = self.links.first(item);
        if let Some(next) = self.links.after(first) {
            self.links.mark(&mut self.marks[self.choices.len()]);
            self.choices.push(Choice { next, depth: self.taken.len() });
        }
        first
    }

    /// Goes back to the latest choice, and returns its next option.
    #[inline(always)]
    fn backtrack(&mut self) -> Option<Node> {
        let last = self.choices.len().checked_sub(1)?;
        self.links.rewind(&self.marks[last]);
        let choice = &mut self.choices[last];
        self.taken.truncate(choice.depth);
        let node = choice.next;
        match self.links.after(node) {
            Some(next) => choice.next = next,
            None => self.choices.truncate(last),
        }
        Some(node)
    }

    /// Adds weight to an item that ran out of options, and to those of the option that did it.
    #[inline(always)]
    fn blame(&mut self, emptied: Item) {
        let Some(&last) = self.taken.last() else {
            return;
        };
        self.has_failed = true;
        let [a, b, c, d] = self.links.items(last);
        for Item(item) in [emptied, a, b, c, d] {
            self.weights[item] += 1;
            if self.weights[item] == HEAVIEST_WEIGHT {
                let weights = self.weights.slice_mut(0..ITEMS);
                weights.iter_mut().for_each(|weight| *weight /= 2);
            }
        }
    }

    /// The options taken so far: after [`Progress::Solution`], an exact cover.
    pub fn taken(&self) -> impl Iterator<Item = usize> {
        self.taken.iter().map(|node| node.option())
    }

    /// The work since [`start`](Self::start).
    pub fn work(&self) -> Work {
        self.work
    }

    /// Describes what is left to search. Each solution not yet found contains exactly one of the
    /// sets of options that `visit` is given. The sets that come first stand for the most work.
    pub fn frontier(&self, mut visit: impl FnMut(&mut dyn Iterator<Item = usize>)) {
        for choice in &self.choices {
            for node in std::iter::successors(Some(choice.next), |&node| self.links.after(node)) {
                visit(&mut self.taken().take(choice.depth).chain([node.option()]));
            }
        }
        if !self.at_leaf {
            visit(&mut self.taken());
        }
    }

    /// One of Knuth's random probes: walks from the root to a leaf, choosing with `pick` among a
    /// given number of options. The mean of the results tends to the number of solutions.
    #[inline(always)]
    pub fn probe<S: Simd>(&mut self, simd: S, mut pick: impl FnMut(usize) -> usize) -> f64 {
        self.rewind();
        let (mut leaves, mut hint) = (1.0, Key::NONE);
        loop {
            let scarcest = self.take_forced(simd, hint, &mut |_| {});
            if scarcest.is_covered() || scarcest.options() == 0 {
                self.rewind();
                return if scarcest.is_covered() { leaves } else { 0.0 };
            }
            self.work.guesses += 1;
            leaves *= scarcest.options() as f64;
            let mut node = self.links.first(scarcest.item());
            for _ in 0..pick(scarcest.options()) {
                node = self.links.after(node).unwrap_or(node);
            }
            hint = self.take::<false>(node, &mut |_| {});
        }
    }

    #[cfg(test)]
    pub(super) fn links(&self) -> &Links<ITEMS> {
        &self.links
    }
}
