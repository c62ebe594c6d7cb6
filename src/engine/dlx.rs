//! The dancing-links engines: `dlx`, which reduces the matrix first, and `dlx-plain`.

use fearless_simd::Simd;

use super::dancer::Dancer;
use super::job::{Job, Outcome, Part, Searcher, Tallier, Walker};
use super::lanes::{Reduced, Reducer};
use crate::cover::{Progress, Work};
use crate::sudoku::{Grid, Puzzle};

/// The links, with the lanes in front of them unless the engine is the plain one.
pub struct Dlx<S: Simd> {
    reducer: Option<Reducer<S>>,
    dancer: Dancer<S>,
}

impl<S: Simd> Dlx<S> {
    pub fn new(simd: S, reduces: bool) -> Self {
        Self { reducer: reduces.then(|| Reducer::new(simd)), dancer: Dancer::new(simd) }
    }
}

impl<S: Simd> Searcher for Dlx<S> {
    fn search(&mut self, puzzles: &[Puzzle], outcomes: &mut [Outcome], job: &mut Job) -> usize {
        let Some(reducer) = &mut self.reducer else {
            let mut batch = puzzles.iter().zip(outcomes).enumerate();
            let last = batch.position(|(i, (p, outcome))| !self.dancer.run(i, p, outcome, job));
            return last.map_or(puzzles.len(), |last| last + 1);
        };
        reducer.reduce(puzzles, |index, reduced, lane| {
            let outcome = &mut outcomes[index];
            outcome.reset();
            match reduced {
                Reduced::Dead => {}
                Reduced::Solved => _ = outcome.record(job.goal, || lane.grid()),
                Reduced::Open => return self.dancer.run(index, &lane.puzzle(), outcome, job),
            }
            // The clock costs a good part of an easy puzzle.
            index % 1024 != 1023 || job.takes_more()
        })
    }
}

impl<S: Simd> Walker for Dlx<S> {
    fn start(&mut self, puzzle: &Puzzle) {
        match &mut self.reducer {
            Some(reducer) => self.dancer.start(&reducer.reduce_one(puzzle)),
            None => self.dancer.start(puzzle),
        }
    }

    fn advance(&mut self) -> Progress {
        self.dancer.advance()
    }

    fn solution(&self) -> Grid {
        self.dancer.solution()
    }

    fn work(&self) -> Work {
        self.dancer.work()
    }
}

impl<S: Simd> Tallier for Dlx<S> {
    fn tally(&mut self, parts: &mut Vec<Part>, report: &mut dyn FnMut(u64) -> bool) -> Work {
        /// Solutions can come every 300 ns, too fast to report each to other cores.
        const SOLUTIONS_BETWEEN_REPORTS: u64 = 32;
        let mut work = Work::default();
        while let Some(Part { puzzle, weight }) = parts.pop() {
            self.start(&puzzle);
            let mut found = 0;
            let goes_on = loop {
                let progress = self.advance();
                found += u64::from(progress == Progress::Solution);
                if progress != Progress::Solution || found == SOLUTIONS_BETWEEN_REPORTS {
                    let goes_on = report(std::mem::take(&mut found).saturating_mul(weight));
                    if !goes_on || progress == Progress::Exhausted {
                        break goes_on;
                    }
                }
            };
            work += self.work();
            if !goes_on {
                self.dancer.frontier(weight, parts);
                break;
            }
        }
        work
    }
}
