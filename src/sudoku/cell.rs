//! Cells and houses.

use std::fmt;

pub const CELLS: usize = 81;

/// The cells of the nine rows, then of the nine columns, then of the nine boxes.
pub static HOUSES: [[u8; 9]; 27] = {
    let mut houses = [[0; 9]; 27];
    let mut index = 0;
    while index < CELLS {
        let (row, column) = (index / 9, index % 9);
        let [_, _, block] = Cell::at(index).houses();
        houses[row][column] = index as u8;
        houses[9 + column][row] = index as u8;
        houses[block][row % 3 * 3 + column % 3] = index as u8;
        index += 1;
    }
    houses
};

/// One of the 81 cells. It displays as `r4c7`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell(u8);

impl Cell {
    pub(crate) const fn at(index: usize) -> Self {
        debug_assert!(index < CELLS);
        Self(index as u8)
    }

    /// The cell's place in reading order, from 0 to 80.
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The cell's row, column and box, as places in [`HOUSES`].
    pub(crate) const fn houses(self) -> [usize; 3] {
        let (row, column) = (self.index() / 9, self.index() % 9);
        [row, 9 + column, 18 + row / 3 * 3 + column / 3]
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "r{}c{}", self.0 / 9 + 1, self.0 % 9 + 1)
    }
}
