//! Lines that add up to the number in a circle, a pill or their two ends.

use super::{Constraints, FullGrid, RuleMeaning};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Arrow {
    /// The circle, or the cells of the pill in reading order, and then the line.
    pub cells: Vec<usize>,
    /// The number of cells in the circle or pill.
    pub figures: usize,
    /// The cell of the circle or pill from which the line is drawn.
    pub origin: usize,
}

impl RuleMeaning for Arrow {
    fn name(&self) -> &'static str {
        "arrow"
    }

    fn cells(&self) -> &[usize] {
        &self.cells
    }

    fn holds(&self, grid: &FullGrid) -> bool {
        let (pill, line) = self.cells.split_at(self.figures);
        grid.along(pill).iter().fold(0, |number, digit| 10 * number + digit) == grid.sum(line)
    }

    fn constrain(&self, constraints: &mut Constraints) {
        let factor = |place: usize| match self.figures.checked_sub(place + 1) {
            Some(power) => -10_i32.pow(power as u32),
            None => 1,
        };
        constraints
            .sum(self.cells.iter().enumerate().map(|(place, &cell)| (cell, factor(place))), 0);
    }
}

/// A line of three cells or more, whose inner cells add up to the sum of its ends.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct DoubleArrow {
    pub line: Vec<usize>,
}

impl RuleMeaning for DoubleArrow {
    fn name(&self) -> &'static str {
        "double arrow"
    }

    fn cells(&self) -> &[usize] {
        &self.line
    }

    fn holds(&self, grid: &FullGrid) -> bool {
        let digits = grid.along(&self.line);
        2 * (digits[0] + digits[digits.len() - 1]) == grid.sum(&self.line)
    }

    fn constrain(&self, constraints: &mut Constraints) {
        let last = self.line.len() - 1;
        constraints.equal_sums(&self.line[1..last], &[self.line[0], self.line[last]]);
    }
}
