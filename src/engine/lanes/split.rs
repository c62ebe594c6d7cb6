//! Where a lane branches.
//!
//! We take a chute by an [`Order`]; in it a digit with two permutations if there is one; and the
//! first line where that digit has several triads. The digit is in the first of those, or it is not.

use fearless_simd::prelude::*;

use super::set::LaneSet;
use super::state::{Lanes, at};
use super::sweep::{Cuts, NO_LINE, Vector, has_odd_house};
use crate::sudoku::{ALL_DIGITS, Digits, HOUSES, Puzzle};

/// One lane of [`Cuts`]: digits to take from the three triads of a row or column.
#[derive(Clone, Copy)]
pub struct Branch {
    pub line: u16,
    pub digits: [Digits; 3],
}

impl Branch {
    pub const NONE: Self = Self { line: NO_LINE, digits: [0; 3] };

    pub fn of<S: Simd>(cuts: &Cuts<S>, lane: usize) -> Self {
        Self { line: cuts.line[lane], digits: cuts.digits.map(|digits| digits[lane]) }
    }

    pub fn applied_to(self, mut puzzle: Puzzle) -> Puzzle {
        for (place, &cell) in HOUSES.get(usize::from(self.line)).into_iter().flatten().enumerate() {
            puzzle.candidates[usize::from(cell)] &= !self.digits[place / 3];
        }
        puzzle
    }
}

/// Which chute to split.
#[derive(Clone, Copy, PartialEq)]
pub enum Order {
    /// The one with the fewest open digits, which is the closest to a contradiction.
    Tightest,
    /// The first that is open. Once the bands are closed the stacks no longer affect one another,
    /// so more splits are [`even`](Lanes::even). For counting where solutions are dense.
    Fixed,
}

/// Two branches for each of some lanes. Each solution of a lane is in exactly one of them.
pub struct Splits<S: Simd> {
    pub lanes: LaneSet,
    line: Vector<S>,
    digit: Vector<S>,
    /// The digit if the line's first triad has it, else nothing: then the second has it.
    in_first_triad: Vector<S>,
}

impl<S: Simd> Lanes<S> {
    /// Splits `lanes` that were just swept, all at once. Those without an open digit are left out.
    /// Further sweeps solve or kill them, because each digit then has at most one cell in a box.
    #[inline(always)]
    pub(super) fn splits(&self, lanes: LaneSet, order: Order) -> Splits<S> {
        let zero = Vector::<S>::splat(self.simd, 0);
        let (mut best, mut best_rank, mut line) = (self.open[0], zero + i16::MAX as u16, zero);
        for (chute, open) in self.open.iter().enumerate() {
            let digits = open.in_line[0] | open.in_line[1];
            let rank = match order {
                // A wide digit counts half as much again.
                Order::Tightest => (digits.count_ones() << 1) + (digits & open.wide).count_ones(),
                Order::Fixed => digits.min(1),
            };
            // A closed chute wraps round to the last rank.
            let rank = (rank - 1) & i16::MAX as u16;
            let is_better = rank.cast_signed().simd_lt(best_rank.cast_signed());
            best_rank = best_rank.min(rank);
            line = is_better.select(zero + 3 * chute as u16, line);
            best.wide = is_better.select(open.wide, best.wide);
            for line in 0..2 {
                best.in_line[line] = is_better.select(open.in_line[line], best.in_line[line]);
                best.in_first_triad[line] =
                    is_better.select(open.in_first_triad[line], best.in_first_triad[line]);
            }
        }
        let open = best.in_line[0] | best.in_line[1];
        let narrow = open & !best.wide;
        let digits = narrow.simd_eq(0).select(open, narrow);
        let digit = digits & (zero - digits);
        let is_second_line = (best.in_line[0] & digit).simd_eq(0);
        Splits {
            lanes: lanes - LaneSet::of::<S>(open.simd_eq(0)),
            line: is_second_line.select(line + 1, line),
            digit,
            in_first_triad: digit
                & is_second_line.select(best.in_first_triad[1], best.in_first_triad[0]),
        }
    }
}

impl<S: Simd> Splits<S> {
    /// The digit leaves all triads of its line but the first that has it.
    #[inline(always)]
    pub fn first_branches(&self) -> Cuts<S> {
        let nothing = Vector::<S>::splat(self.digit.token(), 0);
        Cuts { line: self.line, digits: [nothing, self.in_first_triad, self.digit] }
    }

    pub fn first(&self, lane: usize) -> Branch {
        Branch::of(&self.first_branches(), lane)
    }

    /// The digit leaves the first triad that has it.
    #[inline(always)]
    pub fn second(&self, lane: usize) -> Branch {
        let (digit, in_first) = (at::<S>(&self.digit, lane), at::<S>(&self.in_first_triad, lane));
        Branch { line: at::<S>(&self.line, lane), digits: [in_first, digit ^ in_first, 0] }
    }
}

impl<S: Simd> Lanes<S> {
    /// The lanes of `splits` whose two branches plainly have equally many solutions.
    ///
    /// Say the digit has one cell in its triad, and that cell has one other candidate. If no house
    /// has an odd number of cells with just those two candidates, then swapping the two digits in
    /// all such cells turns each solution of one branch into a solution of the other.
    #[inline(always)]
    pub(super) fn even(&self, splits: &Splits<S>) -> LaneSet {
        let mut pairs = Vector::<S>::splat(self.simd, 0);
        for index in splits.lanes {
            let (lane, digit) = (self.lane(index), at::<S>(&splits.digit, index));
            let triad = usize::from(at::<S>(&splits.in_first_triad, index) == 0);
            let cells = &HOUSES[usize::from(at::<S>(&splits.line, index))][3 * triad..][..3];
            // The bits above the digits count the cells, and are cleared if there is just one.
            let holding = |&cell: &u8| {
                let digits = lane.cell(cell.into());
                (digits | 0x1000) * Digits::from(digits & digit != 0)
            };
            pairs[index % Vector::<S>::LEN] = cells.iter().map(holding).sum::<Digits>() ^ 0x1000;
        }
        let is_pair = pairs.count_ones().simd_eq(2) & pairs.simd_le(ALL_DIGITS);
        splits.lanes & LaneSet::of::<S>(is_pair & !has_odd_house(self.simd, self.sheet(), pairs))
    }
}
