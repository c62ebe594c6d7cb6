//! Region sum lines: each stretch within a box or region has the same sum.

use super::{Constraints, FullGrid, RuleMeaning};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RegionSumLine {
    pub line: Vec<usize>,
}

impl RuleMeaning for RegionSumLine {
    fn name(&self) -> &'static str {
        "region sum line"
    }

    fn cells(&self) -> &[usize] {
        &self.line
    }

    fn holds(&self, grid: &FullGrid) -> bool {
        let mut sums = vec![0];
        for (place, &cell) in self.line.iter().enumerate() {
            if place > 0 && grid.board.region_of(cell) != grid.board.region_of(self.line[place - 1])
            {
                sums.insert(0, 0);
            }
            sums[0] += grid.at(cell);
        }
        sums.iter().all(|&sum| sum == sums[0])
    }

    fn constrain(&self, constraints: &mut Constraints) {
        let board = constraints.board;
        let stretches =
            self.line.chunk_by(|&one, &next| board.region_of(one) == board.region_of(next));
        constraints.one_sum(stretches.map(Vec::from).collect());
    }
}
