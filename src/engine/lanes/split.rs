//! Where to branch when a lane has settled.
//!
//! The chute with the fewest open digits is the closest to a contradiction or to done. In it we
//! take a digit with two permutations if there is one, and the first line where that digit has
//! several triads. The digit is then in the first of those triads, or it is not.

use std::hint::select_unpredictable;

use fearless_simd::prelude::*;

use super::state::{Lane, Lanes};
use super::sweep::Vector;
use crate::sudoku::{Digits, HOUSES, Puzzle};

const CHUTE_BITS: u32 = 3;

/// New candidates for the cells of one row or column.
#[derive(Clone, Copy)]
pub struct Branch {
    line: u8,
    candidates: [Digits; 9],
}

impl Branch {
    #[inline(always)]
    pub fn write(&self, mut set: impl FnMut(usize, Digits)) {
        for (&cell, &digits) in HOUSES[usize::from(self.line)].iter().zip(&self.candidates) {
            set(cell.into(), digits);
        }
    }

    pub fn applied_to(&self, mut puzzle: Puzzle) -> Puzzle {
        self.write(|cell, digits| puzzle.candidates[cell] = digits);
        puzzle
    }
}

/// Two branches of the same line. Each solution of the lane is in exactly one.
pub struct Split {
    pub first: Branch,
    pub second: Branch,
}

/// For each lane, the chute to branch in, with its rank in the bits above.
#[derive(Clone, Copy)]
pub struct Ranking<S: Simd>(Vector<S>);

impl<S: Simd> Lanes<S> {
    /// Ranks the chutes in all lanes at once.
    #[inline(always)]
    pub(super) fn rank(&self) -> Ranking<S> {
        let mut best = Vector::<S>::splat(self.simd, u16::MAX);
        for (chute, open) in self.open.iter().enumerate() {
            let digits = open.in_line[0] | open.in_line[1];
            let count = digits.count_ones();
            // A wide digit counts half as much again. A closed chute wraps round to the last rank.
            let rank = count + count + (digits & open.wide).count_ones() - 1;
            best = best.min((rank << CHUTE_BITS) | chute as u16);
        }
        Ranking(best)
    }
}

impl<S: Simd> Lane<'_, S> {
    #[inline(always)]
    fn best_chute(self, ranking: &Ranking<S>) -> (usize, Digits) {
        let chute = usize::from(self.of(&ranking.0)) % (1 << CHUTE_BITS);
        let [first, second] = &self.open[chute].in_line;
        (chute, self.of(first) | self.of(second))
    }

    #[inline(always)]
    fn line(self, line: usize) -> Branch {
        let mut candidates = [0; 9];
        for (digits, &cell) in candidates.iter_mut().zip(&HOUSES[line]) {
            *digits = self.cell(cell.into());
        }
        Branch { line: line as u8, candidates }
    }

    /// The split of a settled lane. If there is none, further sweeps solve or kill the lane: with no
    /// digit open, each has at most one cell in a box.
    #[inline(always)]
    pub(super) fn split(self, ranking: &Ranking<S>) -> Option<Split> {
        let (chute, open) = self.best_chute(ranking);
        if open == 0 {
            return None;
        }
        let narrow = open & !self.of(&self.open[chute].wide);
        let digits = select_unpredictable(narrow != 0, narrow, open);
        let digit = digits & digits.wrapping_neg();
        let is_second_line = self.of(&self.open[chute].in_line[0]) & digit == 0;

        let mut first = self.line(3 * chute + usize::from(is_second_line));
        let mut second = first;
        let in_triad_0 = (first.candidates[0] | first.candidates[1] | first.candidates[2]) & digit;
        for place in 0..3 {
            first.candidates[3 + place] &= !in_triad_0;
            first.candidates[6 + place] &= !digit;
            second.candidates[place] &= !in_triad_0;
            second.candidates[3 + place] &= !(digit ^ in_triad_0);
        }
        Some(Split { first, second })
    }

    /// A branch that holds exactly half of a settled lane's solutions, if one is in plain sight.
    ///
    /// Take the cells of a chute whose candidates are the same two digits. If each line and each
    /// crossing triad has none of them or two, so that no house has just one, then swapping the
    /// digits in those cells turns a solution into another. Fixing one cell keeps one of each pair.
    #[inline(always)]
    pub(super) fn half(self, ranking: &Ranking<S>) -> Option<Branch> {
        let (chute, pair) = self.best_chute(ranking);
        if pair.count_ones() != 2 {
            return None;
        }
        let mut places = [0u16; 3];
        for (line, places) in places.iter_mut().enumerate() {
            for (place, &cell) in HOUSES[3 * chute + line].iter().enumerate() {
                *places |= u16::from(self.cell(cell.into()) == pair) << place;
            }
        }
        let [a, b, c] = places;
        if a ^ b ^ c != 0 || a | b == 0 || places.iter().any(|line| line.count_ones() == 1) {
            return None;
        }
        let line = usize::from(a == 0);
        let mut branch = self.line(3 * chute + line);
        branch.candidates[places[line].trailing_zeros() as usize] = pair & pair.wrapping_neg();
        Some(branch)
    }
}
