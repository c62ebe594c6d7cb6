//! Algorithm X on dancing links, for one Sudoku at a time.

use fearless_simd::Simd;

use super::job::{Divisible, Outcome, SearchTerms, Searcher, Tallier, Walker};
use crate::cover::{Layout, Quads, Search, SearchEvent, Work};
use crate::puzzle::{CELLS, Grid, Puzzle, encoding};

const GUESSES_BETWEEN_PAUSES: u64 = 32;

/// A callback after each step, with the layout and the number of options taken.
type Observer<'a, L> = &'a mut dyn FnMut(&L, usize);

/// A layout of the matrix in [`encoding`].
pub trait SudokuLayout<S: Simd>: Layout<Branch: Send> + Send {
    /// Replaces the current puzzle with `puzzle`.
    fn load(&mut self, simd: S, puzzle: &Puzzle);

    /// The solution of `puzzle` that the search has reached by the options `taken`.
    fn solution(&self, simd: S, puzzle: &Puzzle, taken: impl Iterator<Item = usize>) -> Grid;

    /// The number of filled cells, given the numbers of `givens` and of options `taken`.
    fn filled(&self, givens: usize, taken: usize) -> usize;
}

/// The links without forward checking: the search takes each forced option itself.
impl<S: Simd> SudokuLayout<S> for Quads {
    #[inline(always)]
    fn load(&mut self, simd: S, puzzle: &Puzzle) {
        encoding::link(simd, puzzle, self);
    }

    #[inline(always)]
    fn solution(&self, simd: S, puzzle: &Puzzle, taken: impl Iterator<Item = usize>) -> Grid {
        let solved = encoding::with_options(*puzzle, taken);
        simd.vectorize(
            #[inline(always)]
            || Grid::from_candidates(|cell| solved.candidates[cell]),
        )
    }

    fn filled(&self, givens: usize, taken: usize) -> usize {
        givens + taken
    }
}

/// A search whose memory is reused for one Sudoku after another.
pub struct LinkSearch<S, L: Layout> {
    simd: S,
    puzzle: Puzzle,
    pub search: Search<L>,
}

impl<S: Simd, L: SudokuLayout<S>> LinkSearch<S, L> {
    pub fn new(simd: S, layout: L) -> Self {
        Self { simd, puzzle: Puzzle::EMPTY, search: Search::new(layout, CELLS) }
    }

    /// Starts a search of `puzzle`. `load` puts it, or a reduced form of it, in the layout.
    #[inline(always)]
    pub fn start_with(&mut self, puzzle: &Puzzle, load: impl FnOnce(&mut L)) {
        self.simd.vectorize(
            #[inline(always)]
            || {
                self.puzzle = *puzzle;
                self.search.start(load);
            },
        );
    }

    /// Searches on, and calls `observer` after each step. It is dynamic so that tracing needs no
    /// second copy of this large function.
    #[inline(never)]
    pub fn advance_observed(&mut self, mut observer: Option<Observer<L>>) -> SearchEvent {
        let mut observe = |layout: &L, taken| {
            if let Some(observer) = &mut observer {
                observer(layout, taken);
            }
        };
        self.simd.vectorize(
            #[inline(always)]
            || self.search.advance(self.simd, &mut { GUESSES_BETWEEN_PAUSES }, &mut observe),
        )
    }
}

impl<S: Simd, L: SudokuLayout<S>> Walker for LinkSearch<S, L> {
    fn start(&mut self, puzzle: &Puzzle) {
        let simd = self.simd;
        self.start_with(
            puzzle,
            #[inline(always)]
            |layout| layout.load(simd, puzzle),
        );
    }

    fn advance(&mut self) -> SearchEvent {
        self.advance_observed(None)
    }

    fn solution(&self) -> Grid {
        self.search.layout().solution(self.simd, &self.puzzle, self.search.taken())
    }

    fn work(&self) -> Work {
        self.search.work()
    }
}

impl<S: Simd, L: SudokuLayout<S>> Divisible for LinkSearch<S, L> {
    fn frontier(&self, parts: &mut Vec<Puzzle>) {
        self.search.frontier(|options| parts.push(encoding::with_options(self.puzzle, options)));
    }
}

impl<S: Simd, L: SudokuLayout<S>> Searcher for LinkSearch<S, L> {
    fn search(
        &mut self,
        puzzles: &[Puzzle],
        outcomes: &mut [Outcome],
        terms: &mut SearchTerms,
    ) -> usize {
        terms.take_each(puzzles, outcomes, |index, puzzle, outcome, terms| {
            self.start(puzzle);
            self.answer_or_suspend(index, outcome, terms, |_| true);
        })
    }
}

impl<S: Simd, L: SudokuLayout<S>> Tallier for LinkSearch<S, L> {
    fn tally(&mut self, parts: &mut Vec<Puzzle>, report: &mut dyn FnMut(u64) -> bool) -> Work {
        self.tally_by_walking(parts, report)
    }
}
