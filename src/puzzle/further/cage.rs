//! Killer cages: no digit repeats, and the digits add up to the total.

use super::{Constraints, FullGrid, RuleMeaning};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cage {
    /// Each once, ascending.
    pub cells: Vec<usize>,
    pub total: Option<i32>,
}

impl RuleMeaning for Cage {
    fn name(&self) -> &'static str {
        "cage"
    }

    fn cells(&self) -> &[usize] {
        &self.cells
    }

    fn holds(&self, grid: &FullGrid) -> bool {
        !grid.has_repeat(&self.cells)
            && self.total.is_none_or(|total| grid.sum(&self.cells) == total)
    }

    fn constrain(&self, constraints: &mut Constraints) {
        constraints.all_differ(&self.cells);
        if let Some(total) = self.total {
            constraints.total(&self.cells, total);
        }
    }
}
