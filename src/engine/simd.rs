//! The `simd` engine, which gives each task to the kernel that suits it.

use fearless_simd::Simd;

use super::job::{Divisible, Outcome, SearchTerms, Searcher, Tallier};
use super::triads::boxes::BoxSearch;
use super::triads::planes::{PlaneSearch, PlaneTally, fewest_lanes};
use crate::cover::Work;
use crate::puzzle::Puzzle;

/// Searches long batches on the planes, and short ones on the boxes.
pub struct SimdSearcher<S: Simd> {
    simd: S,
    boxes: BoxSearch<S>,
    planes: Option<Box<PlaneSearch<S>>>,
}

impl<S: Simd> SimdSearcher<S> {
    pub fn new(simd: S) -> Self {
        Self { simd, boxes: BoxSearch::new(simd), planes: None }
    }
}

impl<S: Simd> Searcher for SimdSearcher<S> {
    fn search(
        &mut self,
        puzzles: &[Puzzle],
        outcomes: &mut [Outcome],
        terms: &mut SearchTerms,
    ) -> usize {
        let Self { simd, boxes, planes } = self;
        if puzzles.len() < fewest_lanes::<S>() {
            return terms.take_each(puzzles, outcomes, |index, puzzle, outcome, terms| {
                boxes.search_one(index, puzzle, outcome, terms);
            });
        }
        let planes = planes.get_or_insert_with(|| PlaneSearch::new(*simd));
        planes.search(puzzles, outcomes, terms, boxes)
    }
}

/// Counts on the planes, and on the boxes while solutions are scarce or little work is left.
pub struct SimdTallier<S: Simd> {
    boxes: BoxSearch<S>,
    planes: PlaneTally<S>,
}

impl<S: Simd> SimdTallier<S> {
    pub fn new(simd: S) -> Self {
        Self { boxes: BoxSearch::new(simd), planes: PlaneTally::new(simd) }
    }
}

impl<S: Simd> Tallier for SimdTallier<S> {
    fn tally(&mut self, parts: &mut Vec<Puzzle>, report: &mut dyn FnMut(u64) -> bool) -> Work {
        /// The boxes find this many solutions in about the time that the planes need to fill their
        /// lanes.
        const SOLUTIONS_BEFORE_PLANES: u64 = 512;
        let (mut work, mut goes_on) = (Work::default(), true);
        while goes_on && !parts.is_empty() {
            let mut total = 0;
            work += self.boxes.tally_by_walking(parts, &mut |found| {
                (total, goes_on) = (total + found, report(found));
                goes_on && total < SOLUTIONS_BEFORE_PLANES
            });
            if goes_on {
                work += self.planes.tally(parts, &mut |found| {
                    goes_on = report(found);
                    goes_on
                });
            }
        }
        work
    }
}
