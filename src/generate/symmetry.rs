//! Symmetries of the pattern of clues.

use crate::names::known_by_name;
use crate::puzzle::Board;

/// A symmetry of the cells that hold clues. It displays as its name, such as `half-turn`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Symmetry {
    /// Any pattern.
    #[default]
    None,
    /// The pattern is the same upside down.
    HalfTurn,
    /// The pattern is the same after a turn of 90 degrees.
    QuarterTurn,
    /// The pattern is the same with left and right exchanged.
    Mirror,
    /// The pattern is the same with rows and columns exchanged.
    Diagonal,
}

impl Symmetry {
    /// Every symmetry.
    pub const ALL: &'static [Self] =
        &[Self::None, Self::HalfTurn, Self::QuarterTurn, Self::Mirror, Self::Diagonal];

    /// The name on the command line.
    pub fn name(self) -> &'static str {
        ["none", "half-turn", "quarter-turn", "mirror", "diagonal"][self as usize]
    }

    /// The groups of cells of `board` that are all clues or all blank.
    pub(crate) fn groups(self, board: &Board) -> Vec<Vec<usize>> {
        let (rows, columns) = board.extent();
        let image = |&cell: &usize| {
            let (row, column) = board.position(cell);
            board.cell_at(match self {
                Self::None => (row, column),
                Self::HalfTurn => (rows - 1 - row, columns - 1 - column),
                Self::QuarterTurn => (column, rows - 1 - row),
                Self::Mirror => (row, columns - 1 - column),
                Self::Diagonal => (column, row),
            })
        };
        let group = |first: usize| -> Vec<_> {
            std::iter::successors(Some(first), |cell| image(cell).filter(|&next| next != first))
                .collect()
        };
        (0..board.cells()).map(group).filter(|group| group.iter().min() == group.first()).collect()
    }
}

known_by_name!(Symmetry, Self::ALL);
