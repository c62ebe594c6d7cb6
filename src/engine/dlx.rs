//! The dancing-links engines: `dlx`, with reductions before and beside the links, and `dlx-plain`.

use fearless_simd::Simd;

use super::forward::Checked;
use super::job::{Divisible, Job, Outcome, Searcher, Walker};
use super::link_search::LinkSearch;
use super::triads::boxes::Cells;
use super::triads::planes::{Reduced, Reducer, fewest_lanes};
use crate::cover::Quads;
use crate::sudoku::Puzzle;
use crate::sudoku::encoding;

pub type CheckedLinks<S> = LinkSearch<S, Checked<S>>;

pub fn checked_links<S: Simd>(simd: S) -> CheckedLinks<S> {
    LinkSearch::new(simd, Checked::new(simd))
}

pub fn plain_links<S: Simd>(simd: S) -> LinkSearch<S, Quads> {
    LinkSearch::new(simd, encoding::matrix())
}

/// The `dlx` engine for batches: the planes settle each puzzle, and the links get those left open.
pub struct Dlx<S: Simd> {
    simd: S,
    reducer: Option<Box<Reducer<S>>>,
    links: CheckedLinks<S>,
}

impl<S: Simd> Dlx<S> {
    pub fn new(simd: S) -> Self {
        Self { simd, reducer: None, links: checked_links(simd) }
    }
}

impl<S: Simd> Searcher for Dlx<S> {
    fn search(&mut self, puzzles: &[Puzzle], outcomes: &mut [Outcome], job: &mut Job) -> usize {
        let Self { simd, reducer, links } = self;
        if puzzles.len() < fewest_lanes::<S>() {
            return links.search(puzzles, outcomes, job);
        }
        let (simd, reducer) = (*simd, reducer.get_or_insert_with(|| Reducer::new(*simd)));
        simd.vectorize(
            #[inline(always)]
            || {
                reducer.reduce(
                    puzzles,
                    #[inline(always)]
                    |index, reduced| {
                        let outcome = &mut outcomes[index];
                        outcome.reset();
                        match reduced {
                            Reduced::Dead => {}
                            Reduced::Solved(row) => {
                                outcome.record(
                                    job.goal,
                                    #[inline(always)]
                                    || row.triads(simd).grid(),
                                );
                            }
                            Reduced::Unfinished(_) | Reduced::Untouched => {
                                start_on_links(simd, links, &puzzles[index], reduced);
                                links.answer_or_suspend(index, outcome, job, |_| true);
                                return job.takes_more();
                            }
                        }
                        // The clock costs a good part of an easy puzzle.
                        index % 1024 != 1023 || job.takes_more()
                    },
                )
            },
        )
    }
}

#[inline(never)]
fn start_on_links<S: Simd>(
    simd: S,
    links: &mut CheckedLinks<S>,
    puzzle: &Puzzle,
    reduced: Reduced,
) {
    match reduced {
        Reduced::Unfinished(row) => links.start_with(
            puzzle,
            #[inline(always)]
            |layout| layout.start(row.triads(simd), Cells::blank(simd)),
        ),
        _ => links.start(puzzle),
    }
}
