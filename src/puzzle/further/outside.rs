//! Clues outside the grid that depend on the first digits of their row or column.

use std::cmp::Ordering;

use super::{Constraints, FullGrid, RuleMeaning};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct OutsideClue {
    /// A whole row or column, from the side of the clue.
    pub line: Vec<usize>,
    pub kind: OutsideKind,
    pub clue: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum OutsideKind {
    /// With x the first digit, the first x digits add up to the clue.
    XSum,
    /// So many digits exceed all before them.
    Skyscraper,
    /// With x the first digit, the x-th digit is the clue.
    NumberedRoom,
}

impl RuleMeaning for OutsideClue {
    fn name(&self) -> &'static str {
        ["X-sum", "skyscraper clue", "numbered room"][self.kind as usize]
    }

    fn cells(&self) -> &[usize] {
        &self.line
    }

    fn holds(&self, grid: &FullGrid) -> bool {
        let digits = grid.along(&self.line);
        let first = digits[0] as usize;
        let is_seen = |&place: &usize| digits[..place].iter().all(|&before| before < digits[place]);
        self.clue
            == match self.kind {
                OutsideKind::XSum => digits[..first].iter().sum(),
                OutsideKind::Skyscraper => (0..digits.len()).filter(is_seen).count() as i32,
                OutsideKind::NumberedRoom => digits[first - 1],
            }
    }

    fn constrain(&self, constraints: &mut Constraints) {
        match self.kind {
            OutsideKind::XSum => self.constrain_x_sum(constraints),
            OutsideKind::Skyscraper => self.constrain_skyscrapers(constraints),
            OutsideKind::NumberedRoom => self.constrain_room(constraints),
        }
    }
}

impl OutsideClue {
    /// The state is the cells and the sum that are still to come, and the digits so far.
    fn constrain_x_sum(&self, constraints: &mut Constraints) {
        let remembered = constraints.remembered_digits();
        let step = |(cells, sum, digits): (i32, i32, u16), place, digit: i32| {
            let (cells, bit) =
                (if place == 0 { digit } else { cells }, 1 << (digit - 1) & remembered);
            match cells {
                0 => Some((0, 0, 0)),
                _ if digits & bit != 0 || digit > sum => None,
                1 => (digit == sum).then_some((0, 0, 0)),
                _ => Some((cells - 1, sum - digit, digits | bit)),
            }
        };
        constraints.line(&self.line, (0, self.clue, 0), step, |(cells, ..)| cells == 0);
    }

    /// The state is the greatest digit so far, and the number that were seen.
    fn constrain_skyscrapers(&self, constraints: &mut Constraints) {
        let size = constraints.size();
        let step =
            |(greatest, seen): (i32, i32), place: usize, digit: i32| match digit.cmp(&greatest) {
                Ordering::Greater => Some((digit, seen + 1)),
                // A digit that is hidden needs room below the greatest.
                Ordering::Less if greatest > place as i32 => Some((greatest, seen)),
                _ => None,
            };
        constraints.line(&self.line, (0, 0), step, |state| state == (size, self.clue));
    }

    fn constrain_room(&self, constraints: &mut Constraints) {
        if !(1..=constraints.size()).contains(&self.clue) {
            return constraints.contradict();
        }
        for (number, &cell) in (1..).zip(&self.line) {
            constraints.pair([self.line[0], cell], |first, digit| {
                (first == number) == (digit == self.clue)
            });
        }
    }
}
