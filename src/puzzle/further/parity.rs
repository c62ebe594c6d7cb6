//! A cell that is odd, or even.

use super::{Constraints, FullGrid, RuleMeaning};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Parity {
    pub cell: usize,
    pub is_odd: bool,
}

impl RuleMeaning for Parity {
    fn name(&self) -> &'static str {
        if self.is_odd { "odd cell" } else { "even cell" }
    }

    fn cells(&self) -> &[usize] {
        std::slice::from_ref(&self.cell)
    }

    fn holds(&self, grid: &FullGrid) -> bool {
        (grid.at(self.cell) % 2 == 1) == self.is_odd
    }

    fn constrain(&self, constraints: &mut Constraints) {
        constraints.allow(self.cell, |digit| digit & 1 == i32::from(self.is_odd));
    }
}
