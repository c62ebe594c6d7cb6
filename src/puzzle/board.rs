//! A board is a set of cells with their places on the page, and a list of houses. It need not be a square.

use std::fmt;
use std::sync::{Arc, LazyLock, OnceLock};

use super::Rules;
use super::reduce::Crossing;

/// Cells that must hold each digit once. It displays as `row 4`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BoardHouse {
    pub shape: HouseShape,
    /// Its place among the houses of its shape, from 1.
    pub number: usize,
    pub cells: Vec<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HouseShape {
    Row,
    Column,
    Box,
    Region,
    Diagonal,
    Window,
}

impl fmt::Display for BoardHouse {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names = ["row", "column", "box", "region", "diagonal", "window"];
        write!(f, "{} {}", names[self.shape as usize], self.number)
    }
}

/// The cells, houses and symbols of a puzzle, made by [`Rules::board`]. It is cheap to clone, and
/// displays as `6 x 6`.
// The classic board is `None`, so that threads which copy it share no counter.
#[derive(Clone)]
pub struct Board(Option<Arc<Geometry>>);

pub(super) struct Geometry {
    /// The description that makes this board, with its boxes or regions and its symbols spelled out.
    rules: Rules,
    /// One for each digit.
    symbols: Vec<u8>,
    /// The row and the column of each cell, from 0, in reading order.
    positions: Vec<(usize, usize)>,
    houses: Vec<BoardHouse>,
    /// For each cell, its places in `houses`, ascending.
    houses_of: Vec<Vec<usize>>,
    pub crossings: OnceLock<Vec<Crossing>>,
}

impl Geometry {
    pub fn new(rules: Rules, positions: Vec<(usize, usize)>, houses: Vec<BoardHouse>) -> Self {
        let mut houses_of = vec![Vec::new(); positions.len()];
        for (index, house) in houses.iter().enumerate() {
            house.cells.iter().for_each(|&cell| houses_of[cell].push(index));
        }
        let symbols = rules.symbols.clone().unwrap_or_default().into_bytes();
        Self { rules, symbols, positions, houses, houses_of, crossings: OnceLock::new() }
    }
}

static CLASSIC: LazyLock<Geometry> =
    LazyLock::new(|| Rules::new().geometry(9).expect("the usual rules fit"));

impl From<Geometry> for Board {
    fn from(geometry: Geometry) -> Self {
        let is_classic = geometry.rules == CLASSIC.rules && geometry.houses == CLASSIC.houses;
        Self((!is_classic).then(|| Arc::new(geometry)))
    }
}

impl Board {
    /// The board of a [`Puzzle`](crate::Puzzle).
    #[inline]
    pub const fn classic() -> &'static Self {
        &Self(None)
    }

    /// Whether it is the board of a [`Puzzle`](crate::Puzzle).
    #[inline]
    pub fn is_classic(&self) -> bool {
        self.0.is_none()
    }

    #[inline]
    pub(super) fn geometry(&self) -> &Geometry {
        self.0.as_deref().unwrap_or_else(|| &CLASSIC)
    }

    /// The number of digits, and so of the cells in each house.
    #[inline]
    pub fn size(&self) -> usize {
        self.symbols().len()
    }

    /// The number of cells.
    #[inline]
    pub fn cells(&self) -> usize {
        self.geometry().positions.len()
    }

    /// The rows and the columns of a box. A jigsaw has none.
    pub fn boxes(&self) -> Option<(usize, usize)> {
        self.rules().boxes
    }

    /// The same, if the board is one square with no houses but its rows, columns and boxes.
    pub(crate) fn plain_boxes(&self) -> Option<(usize, usize)> {
        self.boxes().filter(|_| self.houses().len() == 3 * self.size())
    }

    /// The description that makes this board, with nothing left open.
    pub(crate) fn rules(&self) -> &Rules {
        &self.geometry().rules
    }

    #[inline]
    pub(crate) fn symbols(&self) -> &[u8] {
        &self.geometry().symbols
    }

    pub(crate) fn houses(&self) -> &[BoardHouse] {
        &self.geometry().houses
    }

    /// The places in [`houses`](Self::houses) of those that hold `cell`, ascending.
    pub(crate) fn houses_of(&self, cell: usize) -> &[usize] {
        &self.geometry().houses_of[cell]
    }

    /// The place in [`houses`](Self::houses) of a house of this `shape` that holds `cell`.
    pub(crate) fn house_at(&self, cell: usize, shape: HouseShape) -> Option<usize> {
        self.houses_of(cell).iter().copied().find(|&house| self.houses()[house].shape == shape)
    }

    /// Each digit as a bit.
    pub(crate) fn all_digits(&self) -> u32 {
        (1 << self.size()) - 1
    }

    /// The row and the column of `cell`, from 0.
    pub(crate) fn position(&self, cell: usize) -> (usize, usize) {
        self.geometry().positions[cell]
    }

    /// The cell in this row and column, from 0, unless the board has a gap there.
    pub(crate) fn cell_at(&self, position: (usize, usize)) -> Option<usize> {
        self.geometry().positions.binary_search(&position).ok()
    }

    /// The cell so many rows down and columns to the right of `cell`, if there is one.
    pub(crate) fn step_from(&self, cell: usize, (down, right): (isize, isize)) -> Option<usize> {
        let (row, column) = self.position(cell);
        self.cell_at((row.checked_add_signed(down)?, column.checked_add_signed(right)?))
    }

    /// The place in [`houses`](Self::houses) of the box or region of `cell`.
    pub(crate) fn region_of(&self, cell: usize) -> Option<usize> {
        self.house_at(cell, HouseShape::Box).or_else(|| self.house_at(cell, HouseShape::Region))
    }

    /// The rows and the columns that the board takes up.
    pub(crate) fn extent(&self) -> (usize, usize) {
        let positions = self.geometry().positions.iter();
        positions.fold((0, 0), |(rows, columns), it| (rows.max(it.0 + 1), columns.max(it.1 + 1)))
    }

    /// `r4c12`
    pub(crate) fn cell_name(&self, cell: usize) -> String {
        let (row, column) = self.position(cell);
        format!("r{}c{}", row + 1, column + 1)
    }

    /// The same cells with `more` houses.
    pub(super) fn with_houses(&self, more: impl Iterator<Item = BoardHouse>) -> Self {
        let Geometry { rules, positions, houses, .. } = self.geometry();
        let houses = houses.iter().cloned().chain(more).collect();
        Geometry::new(rules.clone(), positions.clone(), houses).into()
    }
}

impl PartialEq for Board {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.geometry(), other.geometry())
            || self.symbols() == other.symbols() && self.houses() == other.houses()
    }
}

impl Eq for Board {}

impl Default for Board {
    fn default() -> Self {
        Self::classic().clone()
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (rows, columns) = self.extent();
        write!(f, "{rows} x {columns}")
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Board({self}, {} houses)", self.houses().len())
    }
}

/// The positions of the bits of `digits`, ascending.
pub fn each_bit(mut digits: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (digits != 0).then(|| digits.trailing_zeros() as usize)?;
        digits &= digits - 1;
        Some(lowest)
    })
}
