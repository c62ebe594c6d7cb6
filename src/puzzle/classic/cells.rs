//! Sets of cells.

use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

use super::{CELLS, Cell, House};

static OF_HOUSE: [u128; 27] = {
    let (mut sets, mut index) = ([0; 27], 0);
    while index < 27 * 9 {
        sets[index / 9] |= 1 << House::at(index / 9).cell(index % 9).index();
        index += 1;
    }
    sets
};

static PEERS: [u128; CELLS] = {
    let (mut sets, mut index) = ([0; CELLS], 0);
    while index < CELLS {
        let [row, column, block] = Cell::at(index).houses();
        sets[index] = (OF_HOUSE[row] | OF_HOUSE[column] | OF_HOUSE[block]) & !(1 << index);
        index += 1;
    }
    sets
};

/// A set of cells. It yields them in reading order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Cells(u128);

impl Cells {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self((1 << CELLS) - 1);

    /// The 20 cells that share a house with `cell`.
    pub fn peers(cell: Cell) -> Self {
        Self(PEERS[cell.index()])
    }

    /// The cells that are peers of every cell in this set.
    pub fn common_peers(self) -> Self {
        self.into_iter().fold(Self::ALL, |common, cell| common & Self::peers(cell))
    }

    /// The houses that hold all of these cells, in the order of [`House::around`].
    pub fn shared_houses(self) -> impl Iterator<Item = House> + Clone {
        let houses = self.first().into_iter().flat_map(House::around);
        houses.filter(move |&house| (self - house.into()).is_empty())
    }

    pub fn contains(self, cell: Cell) -> bool {
        self.0 >> cell.index() & 1 != 0
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn has_several(self) -> bool {
        self.0 & self.0.wrapping_sub(1) != 0
    }

    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub fn first(self) -> Option<Cell> {
        (self.0 != 0).then(|| Cell::at(self.0.trailing_zeros() as usize))
    }

    /// The cells of this set that come before `cell` in reading order.
    pub fn before(self, cell: Cell) -> Self {
        Self(self.0 & ((1 << cell.index()) - 1))
    }

    pub fn filter(self, is_kept: impl Fn(Cell) -> bool) -> Self {
        self.into_iter().filter(|&cell| is_kept(cell)).collect()
    }
}

impl From<Cell> for Cells {
    fn from(cell: Cell) -> Self {
        Self(1 << cell.index())
    }
}

impl From<House> for Cells {
    fn from(house: House) -> Self {
        Self(OF_HOUSE[house.index()])
    }
}

impl<T: Into<Self>> FromIterator<T> for Cells {
    fn from_iter<I: IntoIterator<Item = T>>(parts: I) -> Self {
        parts.into_iter().fold(Self::NONE, |all, part| all | part.into())
    }
}

#[derive(Clone)]
pub struct CellIter(Cells);

impl Iterator for CellIter {
    type Item = Cell;

    fn next(&mut self) -> Option<Cell> {
        self.0.first().inspect(|_| self.0.0 &= self.0.0 - 1)
    }
}

impl IntoIterator for Cells {
    type Item = Cell;
    type IntoIter = CellIter;

    fn into_iter(self) -> CellIter {
        CellIter(self)
    }
}

impl BitAnd for Cells {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for Cells {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Cells {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

impl Sub for Cells {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}
