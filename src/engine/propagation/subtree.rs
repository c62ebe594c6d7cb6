//! A depth-first search of part of a puzzle's tree, which can pause and give a branch away.

use fearless_simd::{Simd, dispatch};

use super::choice::{CellWeights, Guess};
use super::node::Node;
use super::settle::Settler;
use super::{DeadEnd, Model, each_one, has_several};
use crate::batch::{Vectors, Work};
use crate::puzzle::PuzzleView;
use crate::random::Random;

/// A branch that is still to be searched.
#[derive(Default)]
struct OpenBranch {
    /// Settled, unless this is the root.
    node: Box<Node>,
    /// What makes the branch of `node`. The root has none.
    guess: Option<Guess>,
    /// Its share of the whole tree, if both branches of each guess were of one size.
    share: f64,
}

#[derive(Default)]
pub struct Subtree {
    /// The branches that are left, the largest first. Those past `depth` are spare memory.
    branches: Vec<OpenBranch>,
    depth: usize,
    current: Box<Node>,
    settler: Settler,
    weights: CellWeights,
    /// The work and the solutions since they were last taken away.
    pub work: Work,
    pub found: u64,
    /// The cells of each of those solutions that was to be kept.
    pub kept: Vec<u16>,
}

/// When a [`Subtree`] pauses.
#[derive(Clone, Copy)]
pub struct Stint {
    /// It ends at the first dead end or solution after so many guesses.
    pub guesses: u64,
    pub solutions: u64,
    /// How many of the first solutions to keep.
    pub keep: u64,
}

impl Subtree {
    /// Becomes the whole tree of `puzzle`.
    pub fn start(&mut self, model: &Model, puzzle: PuzzleView) {
        self.branches.resize_with(self.branches.len().max(1), OpenBranch::default);
        let root = &mut self.branches[0];
        root.node.copy(&model.blank, model.panels);
        let cells = root.node.candidates().iter_mut().zip(&model.allowed).zip(puzzle.cells());
        cells.for_each(|((cell, allowed), digits)| *cell = allowed & digits as u16);
        (root.guess, root.share) = (None, 1.0);
        self.weights.reset(model);
        self.settler.agenda.effort = 0;
        (self.depth, self.work, self.found) = (1, Work::default(), 0);
        self.kept.clear();
    }

    pub fn has_ended(&self) -> bool {
        self.depth == 0
    }

    /// The effort of the propagators since the last call.
    pub fn take_effort(&mut self) -> usize {
        std::mem::take(&mut self.settler.agenda.effort)
    }

    pub fn share_left(&self) -> f64 {
        self.branches[..self.depth].iter().map(|branch| branch.share).sum()
    }

    /// The share of the branch that [`split`](Self::split) would give away, if it can.
    pub fn spare_share(&self) -> Option<f64> {
        (self.depth > 1).then(|| self.branches[0].share)
    }

    /// Gives away the largest branch, with what has been learnt about where to guess.
    pub fn split(&mut self) -> Self {
        self.depth -= 1;
        let branches = vec![self.branches.remove(0)];
        Self { branches, depth: 1, weights: self.weights.clone(), ..Self::default() }
    }

    pub fn search(&mut self, vectors: Vectors, model: &Model, stint: Stint) {
        dispatch!(vectors.level(), simd => self.search_with(simd, model, stint));
    }

    #[inline(always)]
    fn search_with<S: Simd>(&mut self, simd: S, model: &Model, stint: Stint) {
        let last_guess = self.work.guesses.saturating_add(stint.guesses);
        while self.depth > 0 && self.found < stint.solutions && self.work.guesses < last_guess {
            self.depth -= 1;
            let OpenBranch { node, guess, share } = &mut self.branches[self.depth];
            std::mem::swap(node, &mut self.current);
            let (mut guess, mut share) = (*guess, *share);
            loop {
                if self.settle(simd, model, guess).is_err() {
                    break self.weights.note_dead_end(&self.settler.newly_placed(
                        simd,
                        model,
                        &self.current,
                    ));
                }
                guess = self.weights.choose(simd, model, &self.current);
                let Some(guess) = guess else { break self.record(model, stint) };
                self.work.guesses += 1;
                share /= 2.0;
                if self.depth == self.branches.len() {
                    self.branches.push(OpenBranch::default());
                }
                let other = &mut self.branches[self.depth];
                other.node.copy(&self.current, model.panels);
                (other.guess, other.share) = (Some(Guess { kept: !guess.kept, ..guess }), share);
                self.depth += 1;
            }
        }
    }

    /// Makes `guess` in the current node, or without one takes that as the root.
    #[inline(never)]
    fn settle<S: Simd>(
        &mut self,
        simd: S,
        model: &Model,
        guess: Option<Guess>,
    ) -> Result<(), DeadEnd> {
        simd.vectorize(
            #[inline(always)]
            || {
                let settled = if guess.is_some() { &*self.current } else { &model.blank };
                self.settler.start(simd, model, settled, guess.is_none());
                if let Some(Guess { cell, kept }) = guess {
                    self.current.candidates()[cell] &= kept;
                }
                let settled = self.settler.settle(simd, model, &mut self.current);
                self.work.iterations += std::mem::take(&mut self.settler.rounds);
                settled
            },
        )
    }

    #[inline(always)]
    fn record(&mut self, model: &Model, stint: Stint) {
        if self.found < stint.keep {
            self.kept.extend(&self.current.candidates()[..model.allowed.len()]);
        }
        self.found += 1;
    }

    /// One random walk from the root, which stays as it is: 0 at a dead end, and at a solution the product
    /// of the numbers of ways. Its mean is the number of solutions.
    pub fn probe(&mut self, vectors: Vectors, model: &Model, random: &mut Random) -> f64 {
        dispatch!(vectors.level(), simd => self.probe_with(simd, model, random))
    }

    fn probe_with<S: Simd>(&mut self, simd: S, model: &Model, random: &mut Random) -> f64 {
        self.current.copy(&self.branches[0].node, model.panels);
        if self.settle(simd, model, None).is_err() {
            return 0.0;
        }
        let (mut product, mut parent, mut chosen) =
            (1.0, Box::<Node>::default(), Box::<Node>::default());
        loop {
            let cells =
                self.current.candidates()[..model.allowed.len()].iter().copied().enumerate();
            let open = cells.filter(|&(_, digits)| has_several(digits));
            let Some((cell, digits)) = open.min_by_key(|&(_, it)| it.count_ones()) else {
                return product;
            };
            self.work.guesses += 1;
            parent.copy(&self.current, model.panels);
            // Only digits that settle count as ways, so that few walks end with nothing.
            let mut ways = 0;
            for bit in each_one(digits.into()) {
                self.current.copy(&parent, model.panels);
                if self.settle(simd, model, Some(Guess { cell, kept: 1 << bit })).is_ok() {
                    ways += 1;
                    if random.below(ways) == 0 {
                        std::mem::swap(&mut chosen, &mut self.current);
                    }
                }
            }
            if ways == 0 {
                return 0.0;
            }
            product *= ways as f64;
            std::mem::swap(&mut chosen, &mut self.current);
        }
    }
}
