//! Boards of any size and shape. A board is a list of houses, and all else follows from that.

mod clauses;
mod encoding;
mod puzzle;
mod reduce;
mod rules;

use std::fmt;
use std::sync::{Arc, OnceLock};

pub(crate) use encoding::Encoded;
pub use puzzle::BoardPuzzle;
pub use rules::{BoardError, Rule, Rules};

/// Cells that must hold each digit once.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Group {
    /// `row`, `column`, `box`, `region`, `diagonal` or `window`.
    pub kind: &'static str,
    /// Among those of its kind, from 1.
    pub number: usize,
    pub cells: Vec<usize>,
}

/// A square board with its houses and symbols, made by [`Rules::board`]. It is cheap to clone, and
/// displays as `6 x 6`.
#[derive(Clone)]
pub struct Board(Arc<Geometry>);

struct Geometry {
    /// One for each digit, and so as many as there are rows.
    symbols: Vec<u8>,
    /// The rows and the columns of a box, unless there are regions.
    boxes: Option<(usize, usize)>,
    /// The rows, the columns, the boxes or regions, and then those of further rules.
    houses: Vec<Group>,
    /// For each cell, its places in `houses`, ascending.
    houses_of: Vec<Vec<usize>>,
    crossings: OnceLock<Vec<reduce::Crossing>>,
}

impl Board {
    fn new(symbols: Vec<u8>, boxes: Option<(usize, usize)>, houses: Vec<Group>) -> Self {
        let mut houses_of = vec![Vec::new(); symbols.len().pow(2)];
        for (index, house) in houses.iter().enumerate() {
            house.cells.iter().for_each(|&cell| houses_of[cell].push(index));
        }
        Self(Arc::new(Geometry { symbols, boxes, houses, houses_of, crossings: OnceLock::new() }))
    }

    /// The number of rows, of columns and of digits.
    pub fn size(&self) -> usize {
        self.0.symbols.len()
    }

    /// The rows and the columns of a box. A jigsaw has none.
    pub fn boxes(&self) -> Option<(usize, usize)> {
        self.0.boxes
    }

    pub(crate) fn cells(&self) -> usize {
        self.0.houses_of.len()
    }

    pub(crate) fn symbols(&self) -> &[u8] {
        &self.0.symbols
    }

    pub(crate) fn houses(&self) -> &[Group] {
        &self.0.houses
    }

    /// The row, the column, the box or region, and then any others.
    pub(crate) fn houses_of(&self, cell: usize) -> &[usize] {
        &self.0.houses_of[cell]
    }

    /// Each digit as a bit.
    pub(crate) fn all_digits(&self) -> u32 {
        (1 << self.size()) - 1
    }

    /// `r4c12`
    pub(crate) fn cell_name(&self, cell: usize) -> String {
        format!("r{}c{}", cell / self.size() + 1, cell % self.size() + 1)
    }

    /// Whether its puzzles are written as those of the classic board are.
    pub(crate) fn is_written_as_classic(&self) -> bool {
        self.symbols() == b"123456789"
    }

    /// Whether it is the board of a [`Puzzle`](crate::Puzzle).
    pub fn is_classic(&self) -> bool {
        self.is_written_as_classic() && self.boxes() == Some((3, 3)) && self.houses().len() == 27
    }
}

impl PartialEq for Board {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
            || self.symbols() == other.symbols() && self.houses() == other.houses()
    }
}

impl Eq for Board {}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{0} x {0}", self.size())
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Board({self}, {} houses)", self.houses().len())
    }
}

/// The positions of the bits of `digits`, ascending.
pub(crate) fn each_bit(mut digits: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (digits != 0).then(|| digits.trailing_zeros() as usize)?;
        digits &= digits - 1;
        Some(lowest)
    })
}
