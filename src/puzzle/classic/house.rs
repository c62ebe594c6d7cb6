//! Rows, columns and boxes.

use std::fmt;

use super::{CELLS, Cell, Cells, bits};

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

/// Some of a house's nine cells. Bit 0 stands for the first in reading order.
pub type Places = u16;

/// The three kinds of house, in the order of [`HOUSES`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HouseKind {
    Row,
    Column,
    Box,
}

impl HouseKind {
    pub const fn house(self, number: usize) -> House {
        House::at(9 * self as usize + number)
    }

    pub fn houses(self) -> impl Iterator<Item = House> {
        (0..9).map(move |number| self.house(number))
    }

    pub fn name(self) -> &'static str {
        ["row", "column", "box"][self as usize]
    }
}

/// A row, column or box. It displays as `row 4`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct House(u8);

impl House {
    pub const fn at(index: usize) -> Self {
        Self(index as u8)
    }

    /// Boxes, then columns, then rows: the order in which people look.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..27).map(|n| Self::at(18 - n / 9 * 9 + n % 9))
    }

    /// The box, the row and the column of `cell`.
    pub const fn around(cell: Cell) -> [Self; 3] {
        let [row, column, block] = cell.houses();
        [Self::at(block), Self::at(row), Self::at(column)]
    }

    /// The index of the house in [`HOUSES`].
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The index among the houses of the same kind, from 0.
    pub const fn number(self) -> usize {
        self.index() % 9
    }

    pub const fn kind(self) -> HouseKind {
        [HouseKind::Row, HouseKind::Column, HouseKind::Box][self.index() / 9]
    }

    pub const fn cell(self, place: usize) -> Cell {
        Cell::at(HOUSES[self.index()][place] as usize)
    }

    pub fn cells_at(self, places: Places) -> Cells {
        bits(places).map(|place| self.cell(place)).collect()
    }

    /// The places within this house of the `cells` that lie in it.
    pub fn places_of(self, cells: Cells) -> Places {
        (0..9).map(|place| Places::from(cells.contains(self.cell(place))) << place).sum()
    }
}

impl fmt::Display for House {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.kind().name(), self.number() + 1)
    }
}
