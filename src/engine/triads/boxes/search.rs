//! A depth-first search of one puzzle.

use fearless_simd::Simd;

use super::{BoxCells, Triads};
use crate::cover::{SearchEvent, Work};
use crate::engine::handover::{GUESSES_BEFORE_HANDOVER, Handover};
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
    solution_count: u64,
    work: Work,
    rescue: Rescue<S>,
    /// Set once the links have taken the whole search over.
    handover: Option<Box<Handover<S>>>,
}

impl<S: Simd> BoxSearch<S> {
    pub fn new(simd: S) -> Self {
        let marks = BoxCells::blank(simd);
        Self {
            simd,
            marks,
            pending: Vec::with_capacity(USUAL_DEPTH),
            solution: marks.triads_of_givens(),
            solution_count: 0,
            work: Work::default(),
            rescue: Rescue::new(simd),
            handover: None,
        }
    }

    /// Starts a search without nodes. The caller then [`push`](Self::push)es them.
    #[inline(always)]
    pub fn start_empty(&mut self, marks: BoxCells<S>) {
        (self.marks, self.work) = (marks, Work::default());
        (self.solution_count, self.handover) = (0, None);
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

    /// Gives the links a turn, if one is due. They take over a long search with pencil marks and at most one solution so far.
    /// In any other they refute subtrees.
    #[cold]
    #[inline(never)]
    fn advance_on_links(&mut self) -> Option<SearchEvent> {
        if let Some(handover) = &mut self.handover {
            return Some(handover.advance());
        }
        let guesses = self.work.guesses;
        if self.solution_count <= 1 && self.marks.exact_triads().is_none() {
            // No rescue may come first: its schedule would then decide the order of solutions.
            if guesses < GUESSES_BEFORE_HANDOVER {
                return None;
            }
            let puzzle = self.marks.triads_of_givens().puzzle(&self.marks);
            let known = (self.solution_count == 1).then(|| self.solution.grid());
            self.handover = Some(Handover::new(self.simd, &puzzle, known));
        } else if self.rescue.is_due(guesses) {
            self.rescue.advance(&mut self.pending, &self.marks, guesses);
        } else {
            return None;
        }
        Some(SearchEvent::Paused)
    }

    #[inline(always)]
    fn descend(&mut self) -> SearchEvent {
        let (pause, mut work) = (self.work.guesses + GUESSES_BETWEEN_PAUSES, self.work);
        let event = 'search: loop {
            let Some(mut node) = self.pending.pop() else { break SearchEvent::Exhausted };
            while node.settle(&self.marks, &mut work.iterations) {
                let Some(second) = node.split() else {
                    (self.solution, self.solution_count) = (node, self.solution_count + 1);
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
        let guesses = self.work.guesses;
        let is_long = self.solution_count <= 1 && guesses >= GUESSES_BEFORE_HANDOVER;
        if (is_long || self.rescue.is_due(guesses))
            && let Some(event) = self.advance_on_links()
        {
            return event;
        }
        self.simd.vectorize(
            #[inline(always)]
            || self.descend(),
        )
    }

    fn solution(&self) -> Grid {
        self.handover.as_ref().map_or_else(|| self.solution.grid(), |it| it.links.solution())
    }

    fn work(&self) -> Work {
        let mut work = self.work;
        if let Some(handover) = &self.handover {
            work += handover.links.work();
        }
        work
    }
}

impl<S: Simd> Divisible for BoxSearch<S> {
    fn frontier(&self, parts: &mut Vec<Puzzle>) {
        match &self.handover {
            Some(handover) => handover.frontier(parts),
            None => parts.extend(self.pending.iter().map(|node| node.puzzle(&self.marks))),
        }
    }
}
