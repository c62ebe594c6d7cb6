//! Indexing cells: the digit v in column c puts the digit c in column v of that row, or the same for rows.

use super::{Constraints, FullGrid, RuleMeaning};
use crate::puzzle::HouseShape;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Indexer {
    pub cell: usize,
    /// Whether the digit names a column.
    pub is_across: bool,
}

impl RuleMeaning for Indexer {
    fn name(&self) -> &'static str {
        if self.is_across { "column indexer" } else { "row indexer" }
    }

    fn cells(&self) -> &[usize] {
        std::slice::from_ref(&self.cell)
    }

    fn holds(&self, grid: &FullGrid) -> bool {
        let ((row, column), size) = (grid.board.position(self.cell), grid.board.size());
        let named = grid.at(self.cell) as usize - 1;
        if self.is_across {
            grid.at(row * size + named) as usize == column + 1
        } else {
            grid.at(named * size + column) as usize == row + 1
        }
    }

    fn constrain(&self, constraints: &mut Constraints) {
        let shape = if self.is_across { HouseShape::Row } else { HouseShape::Column };
        let board = constraints.board;
        let line =
            board.houses().iter().filter(|it| it.shape == shape && it.cells.contains(&self.cell));
        let line: Vec<_> = (1..).zip(line.flat_map(|house| house.cells.clone())).collect();
        let own = line.iter().filter(|&&(_, cell)| cell <= self.cell).count() as i32;
        for (number, cell) in line {
            constraints.pair([self.cell, cell], |index, digit| (index == number) == (digit == own));
        }
    }
}
