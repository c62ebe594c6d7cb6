//! Rules beyond a board's houses, such as cages and thermometers.
//!
//! Each has a file of its own, which says twice what it means: plainly, in [`RuleMeaning::holds`], and as
//! [`Constraints`] for the search. The two share no code, so that each checks the other.

mod arrow;
mod as_options;
mod automaton;
mod between;
mod cage;
mod chess;
mod clashes;
mod classes;
mod constraints;
mod copies;
mod distinct;
mod dot;
mod index;
mod order;
mod outside;
mod parity;
mod quadruple;
mod region_sum;
mod renban;
mod sandwich;
mod set;
mod sum;
mod whisper;
mod zipper;

pub use as_options::RuleOptions;
pub use automaton::{Automaton, Transition};
pub use constraints::{Constraints, DigitGroup, LinearSum, PairTable};
pub use set::{FurtherRules, SetterForm, iss_cell};

use super::Board;

/// The kinds of [`FurtherRule`].
pub mod kinds {
    pub use super::arrow::{Arrow, DoubleArrow};
    pub use super::between::{BetweenLine, LockoutLine};
    pub use super::cage::Cage;
    pub use super::chess::ChessMove;
    pub use super::classes::{ClassLine, DigitPartition};
    pub use super::copies::{Palindrome, SameDigits};
    pub use super::distinct::{Distinct, DistinctShape};
    pub use super::dot::{Dot, NoDots, Relation};
    pub use super::index::Indexer;
    pub use super::order::{Inequality, Thermometer};
    pub use super::outside::{OutsideClue, OutsideKind};
    pub use super::parity::Parity;
    pub use super::quadruple::Quadruple;
    pub use super::region_sum::RegionSumLine;
    pub use super::renban::Renban;
    pub use super::sandwich::Sandwich;
    pub use super::sum::CellSum;
    pub use super::whisper::Whisper;
    pub use super::zipper::Zipper;
}

/// A grid with a digit, from 1, in each cell of a square board.
pub struct FullGrid<'a> {
    pub board: &'a Board,
    pub digits: Vec<i32>,
}

impl FullGrid<'_> {
    fn at(&self, cell: usize) -> i32 {
        self.digits[cell]
    }

    fn along(&self, cells: &[usize]) -> Vec<i32> {
        cells.iter().map(|&cell| self.at(cell)).collect()
    }

    fn sum(&self, cells: &[usize]) -> i32 {
        cells.iter().map(|&cell| self.at(cell)).sum()
    }

    fn has_repeat(&self, cells: &[usize]) -> bool {
        let digits = self.along(cells);
        (0..digits.len()).any(|place| digits[..place].contains(&digits[place]))
    }
}

/// What a kind of rule means.
pub trait RuleMeaning {
    /// What setters call it, such as `cage`.
    fn name(&self) -> &'static str;

    /// The cells on which it is drawn. A rule of the whole board has none.
    fn cells(&self) -> &[usize];

    fn holds(&self, grid: &FullGrid) -> bool;

    /// Adds constraints that the same grids meet.
    fn constrain(&self, constraints: &mut Constraints);
}

macro_rules! further_rules {
    ($($kind:ident),*) => {
        /// A rule that a solution must keep, beside the houses of its board. Its cells are on that
        /// board, which is a square of at most 16 rows.
        #[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum FurtherRule {
            $($kind(kinds::$kind)),*
        }

        impl FurtherRule {
            pub fn meaning(&self) -> &dyn RuleMeaning {
                match self {
                    $(Self::$kind(rule) => rule),*
                }
            }
        }

        $(impl From<kinds::$kind> for FurtherRule {
            fn from(rule: kinds::$kind) -> Self {
                Self::$kind(rule)
            }
        })*
    };
}

further_rules! {
    Distinct, ChessMove, NoDots, Cage, CellSum, Arrow, DoubleArrow, Thermometer, Dot, Inequality, Parity,
    Whisper, Renban, Palindrome, SameDigits, BetweenLine, LockoutLine, Zipper, RegionSumLine, ClassLine,
    Quadruple, Sandwich, OutsideClue, Indexer
}

impl FurtherRule {
    /// The largest board on which there can be further rules.
    pub const LARGEST_SIZE: usize = 16;

    /// `the cage at r1c1`, or `the anti-knight rule`.
    pub fn described(&self, board: &Board) -> String {
        let rule = self.meaning();
        match rule.cells().first() {
            Some(&cell) => format!("the {} at {}", rule.name(), board.cell_name(cell)),
            None => format!("the {} rule", rule.name()),
        }
    }
}
