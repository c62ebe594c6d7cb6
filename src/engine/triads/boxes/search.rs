//! A depth-first search of one puzzle.

use fearless_simd::Simd;

use super::{BoxCells, Triads};
use crate::cover::{SearchEvent, Work};
use crate::engine::job::{Divisible, Outcome, SearchTerms, Walker};
use crate::engine::rescue::Rescue;
use crate::puzzle::{Grid, Puzzle};

const GUESSES_BETWEEN_PAUSES: u64 = 128;
/// The initial capacity of the stack of nodes. Only sparse grids go deeper.
const USUAL_DEPTH: usize = 32;

/// The `simd` engine for one puzzle. It counts sweeps as [`Work::iterations`].
pub struct BoxSearch<S: Simd> {
    simd: S,
    marks: BoxCells<S>,
    /// The nodes that are yet to be searched, the next at the end.
    pending: Vec<Triads<S>>,
    solution: Triads<S>,
    work: Work,
    rescue: Rescue<S>,
}

impl<S: Simd> BoxSearch<S> {
    pub fn new(simd: S) -> Self {
        let marks = BoxCells::blank(simd);
        Self {
            simd,
            marks,
            pending: Vec::with_capacity(USUAL_DEPTH),
            solution: marks.triads_of_givens(),
            work: Work::default(),
            rescue: Rescue::new(simd),
        }
    }

    /// Starts a search without nodes. The caller then [`push`](Self::push)es them.
    #[inline(always)]
    pub fn start_empty(&mut self, marks: BoxCells<S>) {
        (self.marks, self.work) = (marks, Work::default());
        self.pending.clear();
        self.rescue.start();
    }

    /// Adds a node, to be searched before those already pending.
    #[inline(always)]
    pub fn push(&mut self, node: Triads<S>) {
        self.pending.push(node);
    }

    /// Searches the puzzle at `index` of a batch.
    pub fn search_one(
        &mut self,
        index: usize,
        puzzle: &Puzzle,
        outcome: &mut Outcome,
        terms: &mut SearchTerms,
    ) {
        self.start(puzzle);
        // A search without a solution so far is not suspended, so that [`Rescue`] can refute it.
        self.answer_or_suspend(index, outcome, terms, |so_far| so_far.count > 0);
    }

    #[inline(always)]
    fn descend(&mut self) -> SearchEvent {
        let (pause, mut work) = (self.work.guesses + GUESSES_BETWEEN_PAUSES, self.work);
        let event = 'search: loop {
            let Some(mut node) = self.pending.pop() else { break SearchEvent::Exhausted };
            while node.settle(&self.marks, &mut work.iterations) {
                let Some(second) = node.split() else {
                    self.solution = node;
                    self.rescue.note_solution(work.guesses);
                    break 'search SearchEvent::Solution;
                };
                self.pending.push(second);
                work.guesses += 1;
                if work.guesses == pause {
                    self.pending.push(node);
                    break 'search SearchEvent::Paused;
                }
            }
        };
        self.work = work;
        event
    }
}

impl<S: Simd> Walker for BoxSearch<S> {
    fn start(&mut self, puzzle: &Puzzle) {
        self.simd.vectorize(
            #[inline(always)]
            || {
                self.start_empty(BoxCells::of(self.simd, puzzle));
                self.push(self.marks.triads_of_givens());
            },
        );
    }

    fn advance(&mut self) -> SearchEvent {
        if self.rescue.is_due(self.work.guesses) {
            self.rescue.advance(&mut self.pending, &self.marks, self.work.guesses);
            return SearchEvent::Paused;
        }
        self.simd.vectorize(
            #[inline(always)]
            || self.descend(),
        )
    }

    fn solution(&self) -> Grid {
        self.solution.grid()
    }

    fn work(&self) -> Work {
        self.work
    }
}

impl<S: Simd> Divisible for BoxSearch<S> {
    fn frontier(&self, parts: &mut Vec<Puzzle>) {
        parts.extend(self.pending.iter().map(|node| node.puzzle(&self.marks)));
    }
}
