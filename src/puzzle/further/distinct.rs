//! Cells in which no digit repeats, beyond the houses of the board.

use super::{Constraints, FullGrid, RuleMeaning};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Distinct {
    /// Each once, ascending.
    pub cells: Vec<usize>,
    pub shape: DistinctShape,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum DistinctShape {
    Diagonal,
    /// The cells at one place in each box.
    DisjointSet,
    Region,
}

impl RuleMeaning for Distinct {
    fn name(&self) -> &'static str {
        ["diagonal", "disjoint set", "region"][self.shape as usize]
    }

    fn cells(&self) -> &[usize] {
        &self.cells
    }

    fn holds(&self, grid: &FullGrid) -> bool {
        !grid.has_repeat(&self.cells)
    }

    fn constrain(&self, constraints: &mut Constraints) {
        constraints.all_differ(&self.cells);
    }
}
