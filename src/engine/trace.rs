//! How many cells are filled at each step of a search for the first solution.

use fearless_simd::{Simd, dispatch};

use super::backtrack::Backtrack;
use super::dlx::{checked_links, plain_links};
use super::job::Walker;
use super::link_search::{LinkSearch, SudokuLayout};
use super::{Engine, Outcome, Runner};
use crate::batch::Deadline;
use crate::cover::SearchEvent;
use crate::puzzle::Puzzle;

const MOST_SPANS: usize = 1024;

/// The course of a search, in a size that does not grow with its length.
pub struct Trace {
    /// The engine that searched.
    pub engine: Engine,
    /// The cells filled in the puzzle.
    pub givens: usize,
    /// The fewest and the most cells filled in each span of steps, from step 0 on.
    pub spans: Vec<[u8; 2]>,
    /// The steps in a span are 2 to this power.
    pub span_bits: u32,
    /// How the search ended. Its iterations count the steps.
    pub outcome: Outcome,
    filled: u8,
}

impl Trace {
    #[inline]
    fn note(&mut self, step: u64, filled: usize) {
        let filled = filled as u8;
        while (step >> self.span_bits) as usize >= self.spans.len() {
            self.grow();
        }
        if let Some([fewest, most]) = self.spans.last_mut() {
            // A span of one step holds only that step's value, not the value before it.
            let from = if self.span_bits == 0 { [filled; 2] } else { [*fewest, *most] };
            (*fewest, *most) = (from[0].min(filled), from[1].max(filled));
        }
        self.filled = filled;
    }

    /// Adds a span or, at `MOST_SPANS`, merges the spans in pairs.
    #[cold]
    fn grow(&mut self) {
        if self.spans.len() < MOST_SPANS {
            self.spans.push([self.filled; 2]);
        } else {
            let join = |&[a, b]: &[[u8; 2]; 2]| [a[0].min(b[0]), a[1].max(b[1])];
            self.spans = self.spans.as_chunks().0.iter().map(join).collect();
            self.span_bits += 1;
        }
    }
}

impl Runner {
    /// Traces the search for a solution. `None` on [`Engine::Simd`], whose steps do not fill single
    /// cells.
    pub fn trace(&self, puzzle: &Puzzle) -> Option<Trace> {
        let givens = givens(puzzle);
        let mut trace = Trace {
            engine: self.engine,
            givens,
            spans: Vec::new(),
            span_bits: 0,
            outcome: Outcome::default(),
            filled: givens as u8,
        };
        trace.note(0, givens);
        match self.engine {
            Engine::Simd => return None,
            Engine::Dlx => dispatch!(self.vectors.level(), simd => {
                self.trace_links(checked_links(simd), puzzle, &mut trace);
            }),
            Engine::DlxPlain => dispatch!(self.vectors.level(), simd => {
                self.trace_links(plain_links(simd), puzzle, &mut trace);
            }),
            Engine::Backtrack => {
                let mut backtrack = Backtrack::default();
                backtrack.start(puzzle);
                trace.outcome = self.run_to_first_solution(&mut backtrack, |backtrack| {
                    backtrack.advance_observed(|step, blanks| trace.note(step, givens + blanks))
                });
            }
        }
        Some(trace)
    }

    fn trace_links<S: Simd, L: SudokuLayout<S>>(
        &self,
        mut links: LinkSearch<S, L>,
        puzzle: &Puzzle,
        trace: &mut Trace,
    ) {
        links.start(puzzle);
        let (givens, mut step) = (trace.givens, 0);
        trace.note(0, links.search.layout().filled(givens, 0).max(givens));
        trace.outcome = self.run_to_first_solution(&mut links, |links| {
            links.advance_observed(Some(&mut |layout, taken| {
                step += 1;
                trace.note(step, layout.filled(givens, taken).max(givens));
            }))
        });
    }

    fn run_to_first_solution<W: Walker>(
        &self,
        walker: &mut W,
        mut advance: impl FnMut(&mut W) -> SearchEvent,
    ) -> Outcome {
        let (mut outcome, deadline) = (Outcome::default(), Deadline::after(self.budget.timeout));
        let mut event = advance(walker);
        while event == SearchEvent::Paused && outcome.stop.is_none() {
            outcome.stop = self.budget.stop(deadline);
            event = advance(walker);
        }
        if event != SearchEvent::Paused {
            (outcome.count, outcome.stop) = (u64::from(event == SearchEvent::Solution), None);
        }
        outcome.work = walker.work();
        outcome
    }
}

fn givens(puzzle: &Puzzle) -> usize {
    puzzle.digits().iter().filter(|&&digit| digit != 0).count()
}
