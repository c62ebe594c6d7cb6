//! A puzzle that owns its candidates.

use std::fmt;
use std::sync::Arc;

use super::view::{Candidates, Classic};
use super::{Board, BoardError, FurtherRules, Grid, Puzzle, PuzzleView};

/// A puzzle on any [`Board`], or its solution. It displays as one line: its cells with `.` for a blank,
/// or if it came in a setter's form, ISS text or an f-puzzles link.
#[derive(Clone)]
pub struct BoardPuzzle {
    board: Board,
    candidates: StoredCandidates,
    further: Option<Arc<FurtherRules>>,
}

/// The owner of [`Candidates`]. On the classic board they are packed, and need no allocation.
#[derive(Clone)]
enum StoredCandidates {
    Puzzle(Puzzle),
    Grid(Grid),
    Wide(Vec<u32>),
}

impl Board {
    /// The puzzle without givens.
    pub fn empty(&self) -> BoardPuzzle {
        self.with_candidates(vec![self.all_digits(); self.cells()])
    }

    /// The puzzle with these givens, in reading order, with 0 for a blank.
    ///
    /// # Errors
    ///
    /// If there is not one for each cell, or one is above the board's size.
    pub fn puzzle(&self, digits: &[u8]) -> Result<BoardPuzzle, BoardError> {
        let size = self.size();
        if digits.len() != self.cells() {
            return Err(BoardError(format!("{} cells, expected {}", digits.len(), self.cells())));
        } else if let Some(cell) = digits.iter().position(|&digit| usize::from(digit) > size) {
            let name = self.cell_name(cell);
            return Err(BoardError(format!("{name} holds {}, expected 0 to {size}", digits[cell])));
        }
        let candidates =
            |&digit: &u8| if digit == 0 { self.all_digits() } else { 1 << (digit - 1) };
        Ok(self.with_candidates(digits.iter().map(candidates).collect()))
    }

    /// The puzzle in which each cell may have these digits, as bits.
    pub(crate) fn with_candidates(&self, candidates: Vec<u32>) -> BoardPuzzle {
        debug_assert_eq!(candidates.len(), self.cells());
        if self.is_classic() {
            return Puzzle { candidates: std::array::from_fn(|it| candidates[it] as u16) }.into();
        }
        let candidates = StoredCandidates::Wide(candidates);
        BoardPuzzle { board: self.clone(), candidates, further: None }
    }
}

impl PuzzleView<'_> {
    /// The same board and rules with other `candidates`.
    pub(crate) fn with_candidates(self, candidates: Vec<u32>) -> BoardPuzzle {
        BoardPuzzle { further: self.further.cloned(), ..self.board.with_candidates(candidates) }
    }

    /// The same puzzle with these `digits` in `cell`.
    pub(crate) fn with_cell(self, cell: usize, digits: u32) -> BoardPuzzle {
        let mut puzzle = BoardPuzzle::from(self);
        puzzle.set(cell, digits);
        puzzle
    }

    /// The same puzzle with any digit in `cell` but its given.
    pub(crate) fn denying(self, cell: usize) -> BoardPuzzle {
        self.with_cell(cell, self.board.all_digits() ^ self.candidates(cell))
    }
}

impl BoardPuzzle {
    /// A view of it, which has the ways to look at a puzzle.
    #[inline]
    pub fn view(&self) -> PuzzleView<'_> {
        let candidates = match &self.candidates {
            StoredCandidates::Puzzle(puzzle) => Candidates::Packed(Classic::Puzzle(puzzle)),
            StoredCandidates::Grid(grid) => Candidates::Packed(Classic::Grid(grid)),
            StoredCandidates::Wide(cells) => Candidates::Wide(cells),
        };
        PuzzleView { board: &self.board, candidates, further: self.further.as_ref() }
    }

    /// The board.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// Whether this is a full grid that keeps the givens and the rules of `puzzle`.
    pub fn solves(&self, puzzle: &Self) -> bool {
        self.view().solves(puzzle.view())
    }

    /// The same board and candidates with other further rules, or with none.
    pub(crate) fn with_further(self, further: Option<FurtherRules>) -> Self {
        Self { further: further.map(Arc::new), ..self }
    }

    /// Gives `cell` these candidates.
    pub(crate) fn set(&mut self, cell: usize, digits: u32) {
        match &mut self.candidates {
            StoredCandidates::Puzzle(puzzle) => puzzle.candidates[cell] = digits as u16,
            StoredCandidates::Wide(cells) => cells[cell] = digits,
            &mut StoredCandidates::Grid(grid) => {
                self.candidates = StoredCandidates::Puzzle(grid.into());
                self.set(cell, digits);
            }
        }
    }
}

impl From<PuzzleView<'_>> for BoardPuzzle {
    #[inline]
    fn from(PuzzleView { board, candidates, further }: PuzzleView) -> Self {
        let candidates = match candidates {
            Candidates::Packed(Classic::Puzzle(&puzzle)) => StoredCandidates::Puzzle(puzzle),
            Candidates::Packed(Classic::Grid(&grid)) => StoredCandidates::Grid(grid),
            Candidates::Wide(cells) => StoredCandidates::Wide(cells.into()),
        };
        Self { board: board.clone(), candidates, further: further.cloned() }
    }
}

impl From<Puzzle> for BoardPuzzle {
    #[inline]
    fn from(puzzle: Puzzle) -> Self {
        PuzzleView::from(&puzzle).into()
    }
}

impl From<Grid> for BoardPuzzle {
    #[inline]
    fn from(grid: Grid) -> Self {
        PuzzleView::from(&grid).into()
    }
}

impl PartialEq for BoardPuzzle {
    fn eq(&self, other: &Self) -> bool {
        self.view() == other.view()
    }
}

impl Eq for BoardPuzzle {}

impl fmt::Display for BoardPuzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.view().fmt(f)
    }
}

impl fmt::Debug for BoardPuzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "BoardPuzzle({self})")
    }
}
