//! The changes that turn a puzzle into an equivalent one.

use super::{CELLS, Puzzle};
use crate::random::Random;

/// A renaming of the digits with a rearrangement of the cells that maps houses to houses.
#[derive(Clone, Debug)]
pub struct Isomorphism {
    /// The cell that each cell is taken from.
    sources: [usize; CELLS],
    digits: [u8; 9],
}

impl Isomorphism {
    /// Any of them, each as likely as another.
    pub fn random(random: &mut Random) -> Self {
        let (rows, columns) = (lines(random), lines(random));
        let (down, across) = [(9, 1), (1, 9)][random.below(2)];
        let mut digits = [0, 1, 2, 3, 4, 5, 6, 7, 8];
        random.shuffle(&mut digits);
        Self {
            sources: std::array::from_fn(|cell| rows[cell / 9] * down + columns[cell % 9] * across),
            digits,
        }
    }

    /// The equivalent of `puzzle`.
    pub fn apply(&self, puzzle: &Puzzle) -> Puzzle {
        let renamed = |source: usize| {
            let bits = self.digits.iter().enumerate();
            bits.map(|(old, new)| (puzzle.candidates[source] >> old & 1) << new).sum()
        };
        Puzzle { candidates: self.sources.map(renamed) }
    }
}

impl Puzzle {
    /// A random [equivalent](Self::canonical) puzzle, each as likely as another. A seed gives the
    /// same one in every release.
    #[must_use]
    pub fn shuffled(&self, seed: u64) -> Self {
        Isomorphism::random(&mut Random::new(seed)).apply(self)
    }
}

/// An order of nine rows or columns that keeps each band or stack together.
fn lines(random: &mut Random) -> [usize; 9] {
    let mut groups = [[0, 1, 2], [3, 4, 5], [6, 7, 8]];
    random.shuffle(&mut groups);
    groups.iter_mut().for_each(|group| random.shuffle(group));
    std::array::from_fn(|line| groups[line / 3][line % 3])
}
