//! Cells that add up to a total, and whose digits may repeat.

use super::{Constraints, FullGrid, RuleMeaning};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct CellSum {
    pub cells: Vec<usize>,
    pub total: i32,
    /// For a little killer, the rows and the columns of a step along its diagonal.
    pub direction: Option<(isize, isize)>,
}

impl RuleMeaning for CellSum {
    fn name(&self) -> &'static str {
        if self.direction.is_some() { "little killer" } else { "sum" }
    }

    fn cells(&self) -> &[usize] {
        &self.cells
    }

    fn holds(&self, grid: &FullGrid) -> bool {
        grid.sum(&self.cells) == self.total
    }

    fn constrain(&self, constraints: &mut Constraints) {
        constraints.total(&self.cells, self.total);
    }
}
