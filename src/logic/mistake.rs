//! Where a player has gone wrong.

use std::fmt;

use crate::puzzle::{Candidate, Cell, Grid, Puzzle};

/// A cell of a part-played position that no longer allows the solution. It displays as a sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mistake {
    /// This digit was entered, and is wrong. A lone pencil mark counts as an entry.
    WrongEntry(Candidate),
    /// This pencil mark was erased, and is the cell's digit.
    ErasedMark(Candidate),
    /// The puzzle has this given, and the position something else.
    ChangedGiven(Candidate),
}

impl Mistake {
    /// The cell that is wrong.
    pub fn cell(self) -> Cell {
        let (Self::WrongEntry(it) | Self::ErasedMark(it) | Self::ChangedGiven(it)) = self;
        it.cell()
    }

    /// The mistakes of `position`, in reading order. `solution` is the only one of `original`.
    pub(crate) fn all(original: &Puzzle, solution: &Grid, position: &Puzzle) -> Vec<Self> {
        let (givens, entries) = (original.digits(), position.digits());
        let right =
            Cell::all().zip(solution.digits()).map(|(cell, digit)| Candidate::of(cell, digit));
        let mistake = |right: Candidate| match (
            givens[right.cell().index()],
            entries[right.cell().index()],
        ) {
            (1.., _) => Self::ChangedGiven(right),
            (0, 0) => Self::ErasedMark(right),
            (0, entry) => Self::WrongEntry(Candidate::of(right.cell(), entry)),
        };
        right.filter(|&right| !position.allows(right)).map(mistake).collect()
    }
}

impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cell = self.cell();
        match self {
            Self::WrongEntry(it) => write!(f, "the {} in {cell} is wrong", it.digit()),
            Self::ErasedMark(it) => {
                write!(f, "the mark {} was wrongly erased from {cell}", it.digit())
            }
            Self::ChangedGiven(it) => write!(f, "the given {} in {cell} was changed", it.digit()),
        }
    }
}
