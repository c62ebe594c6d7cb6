//! Zipper lines: cells as far from the middle have one sum, which is the middle cell if there is one.

use super::{Constraints, FullGrid, RuleMeaning};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Zipper {
    pub line: Vec<usize>,
}

impl RuleMeaning for Zipper {
    fn name(&self) -> &'static str {
        "zipper line"
    }

    fn cells(&self) -> &[usize] {
        &self.line
    }

    fn holds(&self, grid: &FullGrid) -> bool {
        let digits = grid.along(&self.line);
        let last = digits.len() - 1;
        let sum =
            |place: usize| digits[place] + if 2 * place == last { 0 } else { digits[last - place] };
        (0..=last).all(|place| sum(place) == sum(0))
    }

    fn constrain(&self, constraints: &mut Constraints) {
        let (half, last) = (self.line.len() / 2, self.line.len() - 1);
        let mut parts: Vec<_> =
            (0..half).map(|it| vec![self.line[it], self.line[last - it]]).collect();
        if self.line.len() % 2 == 1 {
            parts.push(vec![self.line[half]]);
        }
        constraints.one_sum(parts);
    }
}
