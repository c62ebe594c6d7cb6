//! Cells that repeat the digits of others.

use super::{Constraints, FullGrid, RuleMeaning};

/// A line that reads the same both ways.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Palindrome {
    pub line: Vec<usize>,
}

impl RuleMeaning for Palindrome {
    fn name(&self) -> &'static str {
        "palindrome"
    }

    fn cells(&self) -> &[usize] {
        &self.line
    }

    fn holds(&self, grid: &FullGrid) -> bool {
        let digits = grid.along(&self.line);
        digits.iter().eq(digits.iter().rev())
    }

    fn constrain(&self, constraints: &mut Constraints) {
        for (&cell, &mirror) in self.line.iter().zip(self.line.iter().rev()) {
            constraints.pair([cell, mirror], |one, other| one == other);
        }
    }
}

/// Equal parts that hold the same digits, in any order, with repeats counted.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SameDigits {
    /// One part after the other.
    pub cells: Vec<usize>,
    /// The number of cells in a part.
    pub length: usize,
}

impl RuleMeaning for SameDigits {
    fn name(&self) -> &'static str {
        "clone"
    }

    fn cells(&self) -> &[usize] {
        &self.cells
    }

    fn holds(&self, grid: &FullGrid) -> bool {
        let sorted = |part: &[usize]| {
            let mut digits = grid.along(part);
            digits.sort_unstable();
            digits
        };
        self.cells
            .chunks(self.length)
            .all(|part| sorted(part) == sorted(&self.cells[..self.length]))
    }

    fn constrain(&self, constraints: &mut Constraints) {
        let (first, others) = self.cells.split_at(self.length);
        for part in others.chunks(self.length) {
            match (first, part) {
                (&[cell], &[copy]) => constraints.pair([cell, copy], |one, other| one == other),
                _ => {
                    constraints.copies.push([first.into(), part.into()]);
                    constraints.equal_sums(first, part);
                }
            }
        }
    }
}
