//! Marks between two cells, Kropki dots and X and V, and the rule that there are no others.

use super::{Constraints, FullGrid, RuleMeaning};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Relation {
    Difference(i32),
    Ratio(i32),
    Total(i32),
}

impl Relation {
    pub const WHITE_DOT: Self = Self::Difference(1);
    pub const BLACK_DOT: Self = Self::Ratio(2);
    pub const X: Self = Self::Total(10);
    pub const V: Self = Self::Total(5);

    fn holds(self, grid: &FullGrid, cells: [usize; 2]) -> bool {
        let [one, other] = cells.map(|cell| grid.at(cell));
        let (low, high) = (one.min(other), one.max(other));
        match self {
            Self::Difference(difference) => high - low == difference,
            Self::Ratio(ratio) => high % low == 0 && high / low == ratio,
            Self::Total(total) => low + high == total,
        }
    }

    fn fits(self, one: i32, other: i32) -> bool {
        match self {
            Self::Difference(by) => one + by == other || other + by == one,
            Self::Ratio(by) => one * by == other || other * by == one,
            Self::Total(total) => total - one == other,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Dot {
    /// Ascending.
    pub cells: [usize; 2],
    pub relation: Relation,
}

impl RuleMeaning for Dot {
    fn name(&self) -> &'static str {
        match self.relation {
            Relation::Difference(_) => "white dot",
            Relation::Ratio(_) => "black dot",
            Relation::V => "V",
            Relation::Total(_) => "X",
        }
    }

    fn cells(&self) -> &[usize] {
        &self.cells
    }

    fn holds(&self, grid: &FullGrid) -> bool {
        self.relation.holds(grid, self.cells)
    }

    fn constrain(&self, constraints: &mut Constraints) {
        constraints.pair(self.cells, |one, other| self.relation.fits(one, other));
    }
}

/// No two orthogonal neighbours are in this relation, other than the exempt ones.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NoDots {
    pub relation: Relation,
    /// Ascending, each pair too.
    pub exempt: Vec<[usize; 2]>,
}

impl RuleMeaning for NoDots {
    fn name(&self) -> &'static str {
        match self.relation {
            Relation::Difference(_) => "non-consecutive",
            Relation::Ratio(_) => "negative ratio",
            Relation::V => "negative V",
            Relation::Total(_) => "negative X",
        }
    }

    fn cells(&self) -> &[usize] {
        &[]
    }

    fn holds(&self, grid: &FullGrid) -> bool {
        let size = grid.board.size();
        let across = (0..size * size).filter(|cell| cell % size > 0).map(|cell| [cell - 1, cell]);
        let down = (size..size * size).map(|cell| [cell - size, cell]);
        across
            .chain(down)
            .all(|pair| !self.relation.holds(grid, pair) || self.exempt.contains(&pair))
    }

    fn constrain(&self, constraints: &mut Constraints) {
        for cell in 0..constraints.board.cells() {
            for step in [(0, 1), (1, 0)] {
                if let Some(other) = constraints.board.step_from(cell, step)
                    && self.exempt.binary_search(&[cell, other]).is_err()
                {
                    constraints.pair([cell, other], |one, other| !self.relation.fits(one, other));
                }
            }
        }
    }
}
