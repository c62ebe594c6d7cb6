//! Sets of the cells of any board that can be searched, for building a model.

use std::array::from_fn;
use std::ops::{BitAnd, BitOr, Sub};

use super::panel::{MOST_PANELS, PANEL};

const WORDS: usize = MOST_PANELS * PANEL / 64;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct CellSet([u64; WORDS]);

impl CellSet {
    pub const CAPACITY: usize = 64 * WORDS;

    pub fn of(cells: &[usize]) -> Self {
        let mut set = Self::default();
        cells.iter().for_each(|&cell| set.0[cell / 64] |= 1 << (cell % 64));
        set
    }

    pub fn contains(&self, cell: usize) -> bool {
        self.0[cell / 64] >> (cell % 64) & 1 != 0
    }

    #[inline]
    pub fn len(self) -> usize {
        self.0.iter().filter(|&&word| word != 0).map(|word| word.count_ones() as usize).sum()
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    /// The cells, ascending.
    pub fn iter(self) -> impl Iterator<Item = usize> {
        let cells = |(index, word): (usize, u64)| {
            super::each_one(word.into()).map(move |bit| 64 * index + bit)
        };
        self.0.into_iter().enumerate().flat_map(cells)
    }
}

impl BitAnd for CellSet {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl BitOr for CellSet {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(from_fn(|word| self.0[word] | other.0[word]))
    }
}

impl Sub for CellSet {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(from_fn(|word| self.0[word] & !other.0[word]))
    }
}

/// For each cell, the others that cannot hold the same digit.
pub struct Peers(Vec<CellSet>);

impl Peers {
    pub fn none(cells: usize) -> Self {
        Self(vec![CellSet::default(); cells])
    }

    pub fn of(&self, cell: usize) -> CellSet {
        self.0[cell]
    }

    pub fn join(&mut self, cells: &[usize]) {
        let all = CellSet::of(cells);
        cells.iter().for_each(|&cell| self.0[cell] = self.0[cell] | (all - CellSet::of(&[cell])));
    }

    /// Whether `cells` all see each other.
    pub fn all_differ(&self, cells: &[usize]) -> bool {
        (0..cells.len()).all(|at| cells[..at].iter().all(|&it| self.0[cells[at]].contains(it)))
    }

    /// The most of `cells` that one cell outside them sees.
    pub fn most_seen_of(&self, cells: &[usize]) -> usize {
        // For each number from 1 to 4, the cells that see at least so many.
        let mut seeing = [CellSet::default(); 4];
        for &cell in cells {
            (1..4).rev().for_each(|it| seeing[it] = seeing[it] | seeing[it - 1] & self.0[cell]);
            seeing[0] = seeing[0] | self.0[cell];
        }
        seeing.iter().filter(|&&it| !(it - CellSet::of(cells)).is_empty()).count()
    }
}
