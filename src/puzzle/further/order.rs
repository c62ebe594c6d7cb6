//! Cells of which one is greater than another.

use super::{Constraints, FullGrid, RuleMeaning};

/// A line whose digits rise from the bulb, or on a slow one never fall.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Thermometer {
    pub line: Vec<usize>,
    pub is_slow: bool,
}

impl RuleMeaning for Thermometer {
    fn name(&self) -> &'static str {
        if self.is_slow { "slow thermometer" } else { "thermometer" }
    }

    fn cells(&self) -> &[usize] {
        &self.line
    }

    fn holds(&self, grid: &FullGrid) -> bool {
        grid.along(&self.line).is_sorted() && (self.is_slow || !grid.has_repeat(&self.line))
    }

    fn constrain(&self, constraints: &mut Constraints) {
        if self.is_slow {
            return constraints.steps(&self.line, |lower, higher| lower <= higher);
        }
        constraints.steps(&self.line, |lower, higher| lower < higher);
        let mut cells = self.line.clone();
        cells.sort_unstable();
        cells.dedup();
        constraints.all_differ(&cells);
    }
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Inequality {
    /// The greater, and then the smaller.
    pub cells: [usize; 2],
}

impl RuleMeaning for Inequality {
    fn name(&self) -> &'static str {
        "inequality"
    }

    fn cells(&self) -> &[usize] {
        &self.cells
    }

    fn holds(&self, grid: &FullGrid) -> bool {
        grid.at(self.cells[0]) > grid.at(self.cells[1])
    }

    fn constrain(&self, constraints: &mut Constraints) {
        constraints.pair(self.cells, |greater, smaller| greater > smaller);
    }
}
