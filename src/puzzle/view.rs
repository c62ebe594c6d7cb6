//! One view of a puzzle, whatever its board.

use std::borrow::Cow;
use std::fmt;

use super::{Board, BoardPuzzle, Grid, Puzzle, is_single};

/// A borrowed puzzle or solution on any board. It displays as one line.
///
/// It comes from a reference to a [`Puzzle`], a [`Grid`] or a [`BoardPuzzle`], and converts into a
/// `BoardPuzzle`.
#[derive(Clone, Copy)]
pub struct PuzzleView<'a>(pub(crate) View<'a>);

#[derive(Clone, Copy)]
pub(crate) enum View<'a> {
    Classic(&'a Puzzle),
    Grid(&'a Grid),
    OnBoard(&'a BoardPuzzle),
}

/// The puzzles of one block, which are all classic or all on other boards.
#[derive(Clone, Copy)]
pub enum PuzzleSlice<'a> {
    Classic(&'a [Puzzle]),
    OnBoard(&'a [BoardPuzzle]),
}

/// What a [`PuzzleView`] borrows.
#[derive(Clone, Debug, PartialEq)]
pub enum AnyPuzzle {
    Classic(Puzzle),
    Grid(Grid),
    OnBoard(BoardPuzzle),
}

impl AnyPuzzle {
    pub fn of(view: PuzzleView) -> Self {
        match view.0 {
            View::Classic(&puzzle) => Self::Classic(puzzle),
            View::Grid(&grid) => Self::Grid(grid),
            View::OnBoard(puzzle) => Self::OnBoard(puzzle.clone()),
        }
    }

    #[inline]
    pub fn view(&self) -> PuzzleView<'_> {
        match self {
            Self::Classic(puzzle) => puzzle.into(),
            Self::Grid(grid) => grid.into(),
            Self::OnBoard(puzzle) => puzzle.into(),
        }
    }
}

impl<'a> PuzzleView<'a> {
    /// The board.
    pub fn board(self) -> &'a Board {
        if let View::OnBoard(puzzle) = self.0 { puzzle.board() } else { Board::classic() }
    }

    /// The puzzle, if its board is the classic one.
    pub fn classic(self) -> Option<Puzzle> {
        match self.0 {
            View::Classic(puzzle) => Some(*puzzle),
            View::Grid(&grid) => Some(grid.into()),
            View::OnBoard(puzzle) => puzzle.board().is_classic().then(|| Puzzle {
                candidates: std::array::from_fn(|cell| puzzle.candidates[cell] as u16),
            }),
        }
    }

    /// The givens in reading order, from 1, with 0 for each cell that has not exactly one candidate.
    pub fn digits(self) -> Vec<u8> {
        let mut digits = vec![0; self.board().cells()];
        self.write_digits(&mut digits);
        digits
    }

    /// The same without allocating, for as many cells as `digits` has room.
    #[inline]
    pub fn write_digits(self, digits: &mut [u8]) {
        let mut copy = |own: &[u8]| {
            let cells = own.len().min(digits.len());
            digits[..cells].copy_from_slice(&own[..cells]);
        };
        match self.0 {
            View::Classic(puzzle) => copy(&puzzle.digits()),
            View::Grid(grid) => copy(&grid.digits()),
            View::OnBoard(puzzle) => copy(&puzzle.digits()),
        }
    }

    /// The number of givens.
    pub fn clues(self) -> usize {
        match self.0 {
            View::Classic(puzzle) => {
                puzzle.candidates.iter().map(|&it| u16::from(is_single(it))).sum::<u16>().into()
            }
            _ => self.digits().into_iter().filter(|&digit| digit != 0).count(),
        }
    }

    /// In how many of its blanks `prediction` has the digit of `solution`.
    pub(crate) fn blanks_agreeing(self, prediction: Self, solution: Self) -> usize {
        let count = |[own, predicted, solved]: [&[u8]; 3]| {
            let cells = own.iter().zip(predicted).zip(solved);
            cells
                .map(|((&own, predicted), solved)| u16::from((own == 0) & (predicted == solved)))
                .sum::<u16>()
                .into()
        };
        match (self.0, prediction.0, solution.0) {
            (View::Classic(own), View::Classic(it), View::Grid(grid)) => {
                count([&own.digits(), &it.digits(), &grid.digits()])
            }
            _ => count([&self.digits(), &prediction.digits(), &solution.digits()]),
        }
    }

    /// The puzzle's exact-cover problem, as [`BoardPuzzle::matrix`] writes it.
    pub fn matrix(self) -> String {
        self.on_board().matrix()
    }

    /// The general form, for work that is too rare to need the speed of the classic one.
    pub(crate) fn on_board(self) -> Cow<'a, BoardPuzzle> {
        match self.0 {
            View::Classic(&puzzle) => Cow::Owned(puzzle.into()),
            View::Grid(&grid) => Cow::Owned(Puzzle::from(grid).into()),
            View::OnBoard(puzzle) => Cow::Borrowed(puzzle),
        }
    }

    pub(crate) fn is_full(self) -> bool {
        if let View::Classic(puzzle) = self.0 {
            puzzle.is_full()
        } else {
            self.on_board().is_full()
        }
    }

    /// Whether this is a full grid that keeps the givens of `puzzle` and the rules of its board.
    #[inline]
    pub(crate) fn solves(self, puzzle: Self) -> bool {
        match (self.0, puzzle.0) {
            (View::Classic(grid), View::Classic(it)) => grid.is_full() && it.is_solved_by(grid),
            _ => self.on_board().solves(&puzzle.on_board()),
        }
    }

    /// The first two givens that clash, in words.
    pub(crate) fn clash(self) -> Option<String> {
        match self.0 {
            View::Classic(puzzle) => puzzle.clash().map(|clash| clash.to_string()),
            _ => self.on_board().clash(),
        }
    }

    /// Appends what [`Display`](fmt::Display) shows.
    #[inline]
    pub(crate) fn write_line(self, out: &mut Vec<u8>) {
        match self.0 {
            View::Classic(puzzle) => puzzle.write_line(out),
            View::Grid(grid) => out.extend_from_slice(&grid.line()),
            View::OnBoard(puzzle) => out.extend_from_slice(puzzle.to_string().as_bytes()),
        }
    }
}

impl<'a> From<&'a Puzzle> for PuzzleView<'a> {
    #[inline]
    fn from(puzzle: &'a Puzzle) -> Self {
        Self(View::Classic(puzzle))
    }
}

impl<'a> From<&'a Grid> for PuzzleView<'a> {
    #[inline]
    fn from(grid: &'a Grid) -> Self {
        Self(View::Grid(grid))
    }
}

impl<'a> From<&'a BoardPuzzle> for PuzzleView<'a> {
    #[inline]
    fn from(puzzle: &'a BoardPuzzle) -> Self {
        Self(View::OnBoard(puzzle))
    }
}

impl From<PuzzleView<'_>> for BoardPuzzle {
    fn from(view: PuzzleView) -> Self {
        view.on_board().into_owned()
    }
}

impl fmt::Display for PuzzleView<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            View::Classic(puzzle) => fmt::Display::fmt(puzzle, f),
            View::Grid(grid) => fmt::Display::fmt(grid, f),
            View::OnBoard(puzzle) => fmt::Display::fmt(puzzle, f),
        }
    }
}

impl fmt::Debug for PuzzleView<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "PuzzleView({self})")
    }
}
