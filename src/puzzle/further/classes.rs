//! Entropic and modular lines: the digits fall into classes, and any so many cells in a row have one of each.

use super::{Constraints, FullGrid, RuleMeaning};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ClassLine {
    pub line: Vec<usize>,
    pub classes: DigitPartition,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum DigitPartition {
    /// The low, the middle and the high third. The size of the board is a multiple of 3.
    Thirds,
    /// The remainders on division by this number, which is at least 1.
    Modulo(i32),
}

impl RuleMeaning for ClassLine {
    fn name(&self) -> &'static str {
        if self.classes == DigitPartition::Thirds { "entropic line" } else { "modular line" }
    }

    fn cells(&self) -> &[usize] {
        &self.line
    }

    fn holds(&self, grid: &FullGrid) -> bool {
        let third = grid.board.size() as i32 / 3;
        let (count, class): (_, &dyn Fn(i32) -> i32) = match self.classes {
            DigitPartition::Thirds => (3, &|digit| (digit + third - 1) / third),
            DigitPartition::Modulo(modulus) => (modulus as usize, &move |digit| digit % modulus),
        };
        let classes: Vec<_> = grid.along(&self.line).into_iter().map(class).collect();
        (0..classes.len())
            .all(|at| !classes[(at + 1).saturating_sub(count)..at].contains(&classes[at]))
    }

    fn constrain(&self, constraints: &mut Constraints) {
        let size = constraints.size();
        let period = match self.classes {
            DigitPartition::Thirds => 3,
            DigitPartition::Modulo(modulus) => modulus as usize,
        };
        let are_alike = |one: i32, other: i32| match self.classes {
            DigitPartition::Thirds => (one - 1) * 3 / size == (other - 1) * 3 / size,
            DigitPartition::Modulo(modulus) => (one - other) % modulus == 0,
        };
        // The classes repeat along the line, which ties cells that are far apart too.
        for (place, &cell) in self.line.iter().enumerate() {
            for (distance, &later) in self.line[place..].iter().enumerate().skip(1).take(3 * period)
            {
                constraints.pair([cell, later], |one, other| {
                    are_alike(one, other) == distance.is_multiple_of(period)
                });
            }
        }
    }
}
