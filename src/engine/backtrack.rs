//! The naive baseline: cells in reading order, digits ascending.
//!
//! An iteration is a digit tried in a cell, whether or not it fits, or a step forward over a given.
//! A guess is a digit that fits.

use super::job::{Outcome, SearchTerms, Searcher, Walker};
use crate::cover::{SearchEvent, Work};
use crate::puzzle::{CELLS, Cell, Digits, Grid, Puzzle, is_single};

const STEPS_BETWEEN_PAUSES: usize = 1 << 14;

/// A cell that is not a given.
struct Blank {
    cell: usize,
    houses: [usize; 3],
    candidates: Digits,
    /// The bit of the digit that the cell holds now, or 0.
    digit: Digits,
    /// The givens between this blank and the next.
    givens_after: u64,
}

pub struct Backtrack {
    puzzle: Puzzle,
    blanks: Vec<Blank>,
    /// The digits in each house.
    used: [Digits; 27],
    /// The number of blanks before the one that is tried next, or `None` at the end.
    depth: Option<usize>,
    at_solution: bool,
    work: Work,
}

impl Default for Backtrack {
    fn default() -> Self {
        Self {
            puzzle: Puzzle::EMPTY,
            blanks: Vec::with_capacity(CELLS),
            used: [0; 27],
            depth: None,
            at_solution: false,
            work: Work::default(),
        }
    }
}

impl Backtrack {
    /// As [`Walker::advance`], telling `observe` the iterations so far and the blanks filled.
    #[inline(always)]
    pub fn advance_observed(&mut self, mut observe: impl FnMut(u64, usize)) -> SearchEvent {
        for _ in 0..STEPS_BETWEEN_PAUSES {
            let Some(depth) = self.depth else {
                return SearchEvent::Exhausted;
            };
            let Some(blank) = self.blanks.get_mut(depth) else {
                self.at_solution = !self.at_solution;
                if self.at_solution {
                    return SearchEvent::Solution;
                }
                self.depth = depth.checked_sub(1);
                continue;
            };
            let [row, column, block] = blank.houses;
            let tried = Digits::BITS - blank.digit.leading_zeros();
            let used = self.used[row] | self.used[column] | self.used[block];
            let fitting = blank.candidates & !used & (Digits::MAX << tried);
            let digit = fitting & fitting.wrapping_neg();
            for house in blank.houses {
                self.used[house] ^= blank.digit | digit;
            }
            blank.digit = digit;
            if digit == 0 {
                self.work.iterations += u64::from(9 - tried);
                self.depth = depth.checked_sub(1);
            } else {
                let tries = digit.trailing_zeros() + 1 - tried;
                self.work.iterations += u64::from(tries) + blank.givens_after;
                self.work.guesses += 1;
                self.depth = Some(depth + 1);
            }
            observe(self.work.iterations, depth + usize::from(digit != 0));
        }
        SearchEvent::Paused
    }
}

impl Walker for Backtrack {
    fn start(&mut self, puzzle: &Puzzle) {
        self.puzzle = *puzzle;
        self.blanks.clear();
        (self.used, self.at_solution, self.work) = ([0; 27], false, Work::default());
        self.depth = puzzle.clashing_cells().is_empty().then_some(0);
        for (cell, &candidates) in puzzle.candidates.iter().enumerate() {
            let houses = Cell::at(cell).houses();
            if is_single(candidates) {
                houses.iter().for_each(|&h| self.used[h] |= candidates);
                match self.blanks.last_mut() {
                    Some(blank) => blank.givens_after += 1,
                    None => self.work.iterations += 1,
                }
            } else {
                self.blanks.push(Blank { cell, houses, candidates, digit: 0, givens_after: 0 });
            }
        }
    }

    fn advance(&mut self) -> SearchEvent {
        self.advance_observed(|_, _| {})
    }

    fn solution(&self) -> Grid {
        let mut digits = self.puzzle.candidates;
        self.blanks.iter().for_each(|b| digits[b.cell] = b.digit);
        Grid::from_candidates(|cell| digits[cell])
    }

    fn work(&self) -> Work {
        self.work
    }
}

impl Searcher for Backtrack {
    fn search(
        &mut self,
        puzzles: &[Puzzle],
        outcomes: &mut [Outcome],
        terms: &mut SearchTerms,
    ) -> usize {
        terms.take_each(puzzles, outcomes, |_, puzzle, outcome, terms| {
            self.start(puzzle);
            self.pursue(outcome, terms, terms.clock.start(), |_| false);
        })
    }
}
