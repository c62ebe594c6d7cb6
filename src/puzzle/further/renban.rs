//! Renban lines, which hold a run of digits, each once, in any order.

use super::{Constraints, DigitGroup, FullGrid, RuleMeaning};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Renban {
    /// Each cell once.
    pub line: Vec<usize>,
}

impl RuleMeaning for Renban {
    fn name(&self) -> &'static str {
        "renban line"
    }

    fn cells(&self) -> &[usize] {
        &self.line
    }

    fn holds(&self, grid: &FullGrid) -> bool {
        let mut digits = grid.along(&self.line);
        digits.sort_unstable();
        digits.windows(2).all(|pair| pair[0] + 1 == pair[1])
    }

    fn constrain(&self, constraints: &mut Constraints) {
        constraints.all_differ(&self.line);
        let length = self.line.len() as i32;
        let run = |first: i32| constraints.digits(|digit| (first..first + length).contains(&digit));
        let sets: Vec<_> = (1..=constraints.size() - length + 1).map(run).collect();
        if !sets.is_empty() {
            constraints.groups.push(DigitGroup { cells: self.line.clone(), required: 0, sets });
        }
    }
}
