//! The dancing-links engines: `dlx`, which reduces the matrix first, and `dlx-plain`.

use fearless_simd::Simd;

use super::job::{Deadline, Job, Outcome, Part, Searcher, Tallier, Walker};
use super::lanes::{Lanes, Reduced};
use crate::cover::{Progress, Search, Work};
use crate::sudoku::encoding::{Encoding, ITEMS};
use crate::sudoku::{Grid, Puzzle};

const GUESSES_BETWEEN_PAUSES: u64 = 32;

/// The links, with the lanes in front of them unless the engine is the plain one.
pub struct Dlx<S: Simd> {
    lanes: Option<Lanes<S>>,
    dancer: Dancer<S>,
}

/// Algorithm X on one Sudoku after another.
pub struct Dancer<S> {
    simd: S,
    encoding: Encoding,
    pub search: Search<ITEMS>,
}

impl<S: Simd> Dancer<S> {
    pub fn new(simd: S) -> Self {
        Self { simd, encoding: Encoding::default(), search: Search::default() }
    }

    fn frontier(&self, weight: u64, parts: &mut Vec<Part>) {
        self.search.frontier(|options| {
            let puzzle = self.encoding.decode(options);
            parts.push(Part { puzzle, weight });
        });
    }

    /// Searches the puzzle at `index` of a batch, and tells whether the job takes more.
    fn run(&mut self, index: usize, puzzle: &Puzzle, outcome: &mut Outcome, job: &mut Job) -> bool {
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
            || (self.search).advance(self.simd, GUESSES_BETWEEN_PAUSES, &mut |_| {}),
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

impl<S: Simd> Dlx<S> {
    pub fn new(simd: S, reduces: bool) -> Self {
        Self { lanes: reduces.then(|| Lanes::new(simd)), dancer: Dancer::new(simd) }
    }
}

impl<S: Simd> Searcher for Dlx<S> {
    fn search(&mut self, puzzles: &[Puzzle], outcomes: &mut [Outcome], job: &mut Job) -> usize {
        let Some(lanes) = &mut self.lanes else {
            let mut batch = puzzles.iter().zip(outcomes).enumerate();
            let last = batch.position(|(i, (p, outcome))| !self.dancer.run(i, p, outcome, job));
            return last.map_or(puzzles.len(), |last| last + 1);
        };
        lanes.reduce(puzzles, |index, reduced, lane| {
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
        match &mut self.lanes {
            Some(lanes) => self.dancer.start(&lanes.reduce_one(puzzle)),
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
