//! The dancing-links engines: `dlx`, which adds the vector kernels to the links, and `dlx-plain`.

use fearless_simd::Simd;

use super::forward::ForwardChecked;
use super::job::{Divisible, Goal, Outcome, SearchTerms, Searcher, Walker};
use super::link_search::LinkSearch;
use super::triads::boxes::BoxCells;
use super::triads::planes::{LaneResult, LaneRow, Reducer, fewest_lanes};
use crate::cover::{Quads, Work};
use crate::puzzle::Puzzle;

pub type CheckedLinks<S> = LinkSearch<S, ForwardChecked<S>>;

pub fn checked_links<S: Simd>(simd: S) -> CheckedLinks<S> {
    LinkSearch::new(simd, ForwardChecked::new(simd))
}

pub fn plain_links<S: Simd>(simd: S) -> LinkSearch<S, Quads> {
    LinkSearch::new(simd, Quads::new())
}

/// The planes settle this many puzzles in about a millisecond. The search may stop between chunks.
const CHUNK: usize = 4096;

/// How surely the last puzzles of a batch have had many solutions. The next one is likely to be like them.
struct Looseness(u8);

impl Looseness {
    const MOST: u8 = 32;

    /// It rises while three puzzles in four have two solutions after several guesses and few dead ends.
    fn note(&mut self, outcome: &Outcome) {
        let Work { guesses, iterations } = outcome.work;
        let is_loose = outcome.count > 1 && guesses >= 3 && iterations <= 2 * guesses + 1;
        self.0 = if is_loose { (self.0 + 1).min(Self::MOST) } else { self.0.saturating_sub(3) };
    }

    fn is_high(&self) -> bool {
        self.0 > Self::MOST / 2
    }
}

/// The `dlx` engine for batches: the planes settle each puzzle, and the links search the open ones.
pub struct Dlx<S: Simd> {
    simd: S,
    reducer: Option<Box<Reducer<S>>>,
    links: CheckedLinks<S>,
    /// The index in its chunk of each puzzle that is left for the links, and its place in `rows`.
    unfinished: Vec<(u16, u16)>,
    rows: Vec<Option<LaneRow>>,
    looseness: Looseness,
}

impl<S: Simd> Dlx<S> {
    pub fn new(simd: S) -> Self {
        let (unfinished, rows) = (Vec::new(), Vec::new());
        Self {
            simd,
            reducer: None,
            links: checked_links(simd),
            unfinished,
            rows,
            looseness: Looseness(0),
        }
    }

    /// Answers the puzzles that need no guess, and lists the others in `unfinished`, in order.
    fn reduce(&mut self, puzzles: &[Puzzle], outcomes: &mut [Outcome], goal: Goal) {
        let Self { simd, reducer, unfinished, rows, .. } = self;
        let (simd, reducer) = (*simd, reducer.get_or_insert_with(|| Reducer::new(*simd)));
        unfinished.clear();
        rows.clear();
        simd.vectorize(
            #[inline(always)]
            || {
                reducer.reduce(
                    puzzles,
                    #[inline(always)]
                    |index, reduced| match reduced {
                        LaneResult::Dead => outcomes[index].reset(),
                        LaneResult::Solved(row) => {
                            outcomes[index].reset();
                            outcomes[index].record(
                                goal,
                                #[inline(always)]
                                || row.grid(simd),
                            );
                        }
                        LaneResult::Unfinished(row) => {
                            unfinished.push((index as u16, rows.len() as u16));
                            rows.push(row);
                        }
                    },
                );
            },
        );
        unfinished.sort_unstable();
    }
}

impl<S: Simd> Searcher for Dlx<S> {
    fn search(
        &mut self,
        puzzles: &[Puzzle],
        outcomes: &mut [Outcome],
        terms: &mut SearchTerms,
    ) -> usize {
        if puzzles.len() < fewest_lanes::<S>() {
            return self.links.search(puzzles, outcomes, terms);
        }
        // Only a verdict leaves the order of solutions free.
        let is_check = terms.goal.limit == 2 && terms.goal.keep == 0;
        for start in (0..puzzles.len()).step_by(CHUNK) {
            let end = puzzles.len().min(start + CHUNK);
            self.reduce(&puzzles[start..end], &mut outcomes[start..end], terms.goal);
            for &(index, place) in &self.unfinished {
                let (simd, index) = (self.simd, start + usize::from(index));
                let dives = is_check && self.looseness.is_high();
                match &self.rows[usize::from(place)] {
                    Some(row) => self.links.start_with(
                        &puzzles[index],
                        #[inline(always)]
                        |layout| {
                            layout.start(&row.triads(simd), &BoxCells::blank(simd));
                            if dives {
                                layout.dive();
                            }
                        },
                    ),
                    None => self.links.start(&puzzles[index]),
                }
                self.links.answer_or_suspend(index, &mut outcomes[index], terms, |_| true);
                self.looseness.note(&outcomes[index]);
                if !terms.takes_more() {
                    return index + 1;
                }
            }
            if !terms.takes_more() {
                return end;
            }
        }
        puzzles.len()
    }
}
