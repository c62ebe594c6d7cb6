//! One Sudoku on the dancing links.

use fearless_simd::Simd;

use super::job::{Job, Outcome, Part, Walker};
use crate::batch::Deadline;
use crate::cover::{Progress, Quads, Search, Work};
use crate::sudoku::encoding::{Encoding, ITEMS};
use crate::sudoku::{CELLS, Grid, Puzzle};

const GUESSES_BETWEEN_PAUSES: u64 = 32;

/// Algorithm X on one Sudoku after another.
pub struct Dancer<S> {
    simd: S,
    encoding: Encoding,
    pub search: Search<Quads<ITEMS>>,
}

impl<S: Simd> Dancer<S> {
    pub fn new(simd: S) -> Self {
        Self { simd, encoding: Encoding::default(), search: Search::new(Quads::default(), CELLS) }
    }

    /// Adds what is left of the search to `parts`.
    pub fn frontier(&self, weight: u64, parts: &mut Vec<Part>) {
        self.search.frontier(|options| {
            let puzzle = self.encoding.decode(options);
            parts.push(Part { puzzle, weight });
        });
    }

    /// Searches the puzzle at `index` of a batch, and tells whether the job takes more.
    pub fn run(
        &mut self,
        index: usize,
        puzzle: &Puzzle,
        outcome: &mut Outcome,
        job: &mut Job,
    ) -> bool {
        let deadline = Deadline::after(job.budget.timeout);
        self.start(puzzle);
        if !self.pursue(outcome, job, deadline, |work| work.guesses > job.patience) {
            let mut parts = Vec::new();
            self.frontier(1, &mut parts);
            job.suspend(index, parts, deadline);
        }
        job.takes_more()
    }
}

impl<S: Simd> Walker for Dancer<S> {
    fn start(&mut self, puzzle: &Puzzle) {
        self.simd.vectorize(
            #[inline(always)]
            || {
                self.search.start(
                    #[inline(always)]
                    |links| self.encoding.link(puzzle, links),
                )
            },
        );
    }

    fn advance(&mut self) -> Progress {
        self.simd.vectorize(
            #[inline(always)]
            || (self.search).advance(self.simd, &mut { GUESSES_BETWEEN_PAUSES }, &mut |_| {}),
        )
    }

    fn solution(&self) -> Grid {
        let solved = self.encoding.decode(self.search.taken());
        Grid::from_candidates(|cell| solved.candidates[cell])
    }

    fn work(&self) -> Work {
        self.search.work()
    }
}
