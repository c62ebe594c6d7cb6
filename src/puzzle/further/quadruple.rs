//! Quadruples: four cells hold certain digits, with repeats counted.

use super::{Constraints, DigitGroup, FullGrid, RuleMeaning};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Quadruple {
    /// Ascending.
    pub cells: [usize; 4],
    /// At most four, ascending.
    pub digits: Vec<i32>,
}

impl RuleMeaning for Quadruple {
    fn name(&self) -> &'static str {
        "quadruple"
    }

    fn cells(&self) -> &[usize] {
        &self.cells
    }

    fn holds(&self, grid: &FullGrid) -> bool {
        let count = |among: &[i32], digit: &i32| among.iter().filter(|&it| it == digit).count();
        self.digits
            .iter()
            .all(|digit| count(&grid.along(&self.cells), digit) >= count(&self.digits, digit))
    }

    fn constrain(&self, constraints: &mut Constraints) {
        // The state has a bit for each of the digits that is still missing.
        let step = |missing: u8, _, digit| {
            let found = (0..self.digits.len())
                .find(|&it| missing >> it & 1 != 0 && self.digits[it] == digit);
            Some(found.map_or(missing, |it| missing ^ 1 << it))
        };
        constraints.line(&self.cells, (1 << self.digits.len()) - 1, step, |missing| missing == 0);
        let required = constraints.digits(|digit| self.digits.contains(&digit));
        constraints.groups.push(DigitGroup {
            cells: self.cells.into(),
            required,
            sets: Vec::new(),
        });
    }
}
