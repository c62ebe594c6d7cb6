//! Cells that are a chess move apart differ.

use super::{Constraints, FullGrid, RuleMeaning};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum ChessMove {
    Knight,
    King,
}

impl RuleMeaning for ChessMove {
    fn name(&self) -> &'static str {
        ["anti-knight", "anti-king"][*self as usize]
    }

    fn cells(&self) -> &[usize] {
        &[]
    }

    fn holds(&self, grid: &FullGrid) -> bool {
        let is_move = |one: usize, other: usize| {
            let ((row, column), (to_row, to_column)) =
                (grid.board.position(one), grid.board.position(other));
            let (rows, columns) = (row.abs_diff(to_row), column.abs_diff(to_column));
            match self {
                Self::Knight => rows * columns == 2,
                Self::King => rows.max(columns) == 1,
            }
        };
        (0..grid.digits.len())
            .all(|one| (0..one).all(|other| grid.at(one) != grid.at(other) || !is_move(one, other)))
    }

    fn constrain(&self, constraints: &mut Constraints) {
        let downwards: &[(isize, isize)] = match self {
            Self::Knight => &[(1, -2), (1, 2), (2, -1), (2, 1)],
            Self::King => &[(1, -1), (1, 1)],
        };
        for cell in 0..constraints.board.cells() {
            for &step in downwards {
                if let Some(other) = constraints.board.step_from(cell, step) {
                    constraints.all_differ(&[cell, other]);
                }
            }
        }
    }
}
