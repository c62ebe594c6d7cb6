//! Shrinking the matrix before the search: singles, and digits confined to where two houses cross.

use super::{Board, BoardPuzzle, HouseShape, PuzzleView};

/// Two houses with several cells in common.
pub(super) struct Crossing {
    common: Vec<usize>,
    rests: [Vec<usize>; 2],
}

impl Board {
    fn crossings(&self) -> &[Crossing] {
        let crossing = |one: usize, other: usize| {
            let is_in = |house: usize| move |cell: &usize| self.houses_of(*cell).contains(&house);
            let split = |own: usize, other| {
                self.houses()[own].cells.iter().copied().partition::<Vec<_>, _>(is_in(other))
            };
            let (common, rest) = split(one, other);
            (common.len() > 1).then(|| Crossing { common, rests: [rest, split(other, one).1] })
        };
        // A row and a column share only one cell, so one of the two houses has another shape.
        let is_line =
            |it: &usize| matches!(self.houses()[*it].shape, HouseShape::Row | HouseShape::Column);
        let others = (0..self.houses().len()).filter(|house| !is_line(house));
        let all = || {
            others
                .flat_map(|other| {
                    (0..self.houses().len())
                        .filter(move |one| *one < other || is_line(one))
                        .filter_map(move |one| crossing(one, other))
                })
                .collect()
        };
        self.geometry().crossings.get_or_init(all)
    }
}

impl PuzzleView<'_> {
    /// A puzzle with the same solutions and fewer candidates. `None` at a contradiction.
    pub(crate) fn reduced(self) -> Option<BoardPuzzle> {
        let (board, mut cells) = (self.board, self.cells().collect::<Vec<_>>());
        while apply_singles(board, &mut cells)? || apply_crossings(board, &mut cells) {}
        Some(self.with_candidates(cells))
    }
}

/// Applies naked and hidden singles. Returns whether anything changed; `None` at a contradiction.
fn apply_singles(board: &Board, cells: &mut [u32]) -> Option<bool> {
    let mut changes = 0;
    for house in board.houses() {
        let (mut once, mut twice, mut placed) = (0, 0, 0);
        for digits in house.cells.iter().map(|&cell| cells[cell]) {
            let given = if digits.is_power_of_two() { digits } else { 0 };
            if digits == 0 || placed & given != 0 {
                return None;
            }
            (once, twice, placed) = (once | digits, twice | once & digits, placed | given);
        }
        if once != board.all_digits() {
            return None;
        }
        for &cell in &house.cells {
            let (old, hidden) = (cells[cell], cells[cell] & !twice);
            cells[cell] = match hidden {
                _ if old.is_power_of_two() => old,
                0 => old & !placed,
                _ => Some(hidden).filter(|it| it.is_power_of_two())?,
            };
            changes |= old ^ cells[cell];
        }
    }
    Some(changes != 0)
}

fn apply_crossings(board: &Board, cells: &mut [u32]) -> bool {
    let mut changes = 0;
    for Crossing { common, rests } in board.crossings() {
        let union = |of: &[usize]| of.iter().fold(0, |union, &cell| union | cells[cell]);
        // A digit that one house has only in the common cells leaves the rest of the other house.
        let confined = union(common) & (union(&rests[0]) ^ union(&rests[1]));
        if confined != 0 {
            rests.iter().flatten().for_each(|&cell| cells[cell] &= !confined);
            changes |= confined;
        }
    }
    changes != 0
}
