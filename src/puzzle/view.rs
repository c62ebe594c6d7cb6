//! A borrowed puzzle, and all that can be seen in one without a search.

use std::fmt;
use std::sync::Arc;

use super::{Board, BoardPuzzle, FurtherRule, FurtherRules, Grid, Puzzle, each_bit};

/// A borrowed puzzle or solution on any board. It displays as one line.
///
/// It comes from a reference to a [`Puzzle`], a [`Grid`] or a [`BoardPuzzle`], and converts into a
/// `BoardPuzzle`.
#[derive(Clone, Copy)]
pub struct PuzzleView<'a> {
    pub(super) board: &'a Board,
    pub(super) candidates: Candidates<'a>,
    pub(crate) further: Option<&'a Arc<FurtherRules>>,
}

/// For each cell, a bit for each digit that it may have. They are packed just on the classic board.
#[derive(Clone, Copy)]
pub(super) enum Candidates<'a> {
    Packed(Classic<'a>),
    Wide(&'a [u32]),
}

/// The two packed forms that the fast paths work on.
#[derive(Clone, Copy)]
pub enum Classic<'a> {
    Puzzle(&'a Puzzle),
    Grid(&'a Grid),
}

impl<'a> PuzzleView<'a> {
    /// The board.
    #[inline]
    pub fn board(self) -> &'a Board {
        self.board
    }

    pub(crate) fn further_rules(self) -> &'a [FurtherRule] {
        self.further.map_or(&[], |further| further.rules())
    }

    /// Whether it has rules beyond the houses of its board, such as cages or thermometers.
    pub fn has_further_rules(self) -> bool {
        !self.further_rules().is_empty()
    }

    /// The same board and candidates, without further rules.
    #[must_use]
    pub fn without_further_rules(self) -> Self {
        Self { further: None, ..self }
    }

    /// The packed form, if the board is the classic one and there is no further rule.
    #[inline]
    pub(crate) fn as_classic(self) -> Option<Classic<'a>> {
        match self.candidates {
            Candidates::Packed(classic) if self.further.is_none() => Some(classic),
            _ => None,
        }
    }

    /// The puzzle, if it is classic 9 x 9 Sudoku.
    #[inline]
    pub fn classic(self) -> Option<Puzzle> {
        self.as_classic().map(|classic| match classic {
            Classic::Puzzle(&puzzle) => puzzle,
            Classic::Grid(&grid) => grid.into(),
        })
    }

    /// A bit for each digit that `cell` may have.
    #[inline]
    pub(crate) fn candidates(self, cell: usize) -> u32 {
        match self.candidates {
            Candidates::Packed(Classic::Puzzle(puzzle)) => puzzle.candidates[cell].into(),
            Candidates::Packed(Classic::Grid(grid)) => 1 << (grid.digit(cell) - 1),
            Candidates::Wide(cells) => cells[cell],
        }
    }

    /// The candidates of each cell, in reading order.
    pub(crate) fn cells(self) -> impl ExactSizeIterator<Item = u32> + Clone {
        (0..self.board.cells()).map(move |cell| self.candidates(cell))
    }

    /// The given of `cell`, from 0.
    #[inline]
    pub(crate) fn given(self, cell: usize) -> Option<usize> {
        let digits = self.candidates(cell);
        digits.is_power_of_two().then(|| digits.trailing_zeros() as usize)
    }

    /// The cells that have a given, in reading order.
    pub(crate) fn clue_cells(self) -> impl Iterator<Item = usize> {
        (0..self.board.cells()).filter(move |&cell| self.given(cell).is_some())
    }

    /// The givens in reading order, from 1, with 0 for each cell that has not exactly one candidate.
    pub fn digits(self) -> Vec<u8> {
        let mut digits = vec![0; self.board.cells()];
        self.write_digits(&mut digits);
        digits
    }

    /// The same without allocating, for as many cells as `digits` has room.
    #[inline]
    pub fn write_digits(self, digits: &mut [u8]) {
        let cells = self.board.cells().min(digits.len());
        let digits = &mut digits[..cells];
        match self.candidates {
            Candidates::Packed(Classic::Puzzle(it)) => {
                digits.copy_from_slice(&it.digits()[..cells])
            }
            Candidates::Packed(Classic::Grid(it)) => digits.copy_from_slice(&it.digits()[..cells]),
            Candidates::Wide(_) => digits.iter_mut().enumerate().for_each(|(cell, digit)| {
                *digit = self.given(cell).map_or(0, |bit| bit as u8 + 1);
            }),
        }
    }

    /// The number of givens.
    #[inline]
    pub fn clues(self) -> usize {
        match self.candidates {
            Candidates::Packed(Classic::Puzzle(puzzle)) => puzzle.clues(),
            Candidates::Packed(Classic::Grid(_)) => self.board.cells(),
            Candidates::Wide(_) => self.clue_cells().count(),
        }
    }

    #[inline]
    pub(crate) fn is_full(self) -> bool {
        self.clues() == self.board.cells()
    }

    pub(crate) fn has_pencil_marks(self) -> bool {
        self.cells().any(|digits| !digits.is_power_of_two() && digits != self.board.all_digits())
    }

    /// The symbols of the candidates of `cell`, or `∅` if it has none.
    pub(crate) fn symbols_at(self, cell: usize) -> String {
        match self.candidates(cell) {
            0 => "∅".into(),
            digits => each_bit(digits).map(|bit| char::from(self.board.symbols()[bit])).collect(),
        }
    }

    /// The first two givens that clash, in words.
    pub(crate) fn clash(self) -> Option<String> {
        self.board.houses().iter().find_map(|house| {
            let mut holders = [None; u32::BITS as usize];
            house.cells.iter().find_map(|&cell| {
                let earlier = holders[self.given(cell)?].replace(cell)?;
                let [first, second] = [earlier, cell].map(|it| self.board.cell_name(it));
                Some(format!("{first} and {second} both hold {} in {house}", self.symbols_at(cell)))
            })
        })
    }

    /// What keeps this grid from solving `puzzle`, if anything does. It shares no code with the search.
    pub(crate) fn fault(self, puzzle: PuzzleView) -> Option<String> {
        if self.board != puzzle.board {
            return Some("the grid is on another board".into());
        }
        let at_cell = (0..self.board.cells()).find_map(|cell| {
            let fault = match self.given(cell) {
                None => "is blank".into(),
                Some(bit) if puzzle.candidates(cell) >> bit & 1 != 0 => return None,
                Some(_) => format!("holds {}, which the puzzle rules out", self.symbols_at(cell)),
            };
            Some(format!("{} {fault}", self.board.cell_name(cell)))
        });
        let of_rules = || puzzle.further?.fault(self);
        at_cell.or_else(|| self.clash()).or_else(of_rules)
    }

    /// Whether this is a full grid that keeps the givens and the rules of `puzzle`.
    #[inline]
    pub fn solves(self, puzzle: PuzzleView) -> bool {
        match (self.as_classic(), puzzle.as_classic()) {
            (Some(Classic::Puzzle(grid)), Some(Classic::Puzzle(it))) => it.is_solved_by(grid),
            _ => self.fault(puzzle).is_none(),
        }
    }

    /// Appends what [`Display`](fmt::Display) shows: a symbol or `.` for each cell, or with pencil marks
    /// for each candidate.
    #[inline]
    pub(crate) fn write_line(self, out: &mut Vec<u8>) {
        match self.as_classic() {
            Some(Classic::Grid(grid)) => out.extend_from_slice(&grid.line()),
            Some(Classic::Puzzle(it)) if !it.has_pencil_marks() => {
                out.extend_from_slice(&it.line())
            }
            _ if self.further.is_some() => {
                out.extend(self.further.iter().flat_map(|it| it.line(self).into_bytes()));
            }
            _ if self.has_pencil_marks() => self.write_marks(out),
            _ => {
                let symbol = |cell| self.given(cell).map_or(b'.', |it| self.board.symbols()[it]);
                out.extend((0..self.board.cells()).map(symbol));
            }
        }
    }

    pub(crate) fn write_marks(self, out: &mut Vec<u8>) {
        for digits in self.cells() {
            let mark =
                |(bit, &symbol): (usize, _)| if digits >> bit & 1 != 0 { symbol } else { b'.' };
            out.extend(self.board.symbols().iter().enumerate().map(mark));
        }
    }

    /// The pencil marks, even if a character for each cell would do: for each cell and digit, the
    /// digit's symbol or `.`.
    pub fn marks(self) -> String {
        let mut out = Vec::new();
        self.write_marks(&mut out);
        out.into_iter().map(char::from).collect()
    }
}

impl<'a> From<Classic<'a>> for PuzzleView<'a> {
    #[inline]
    fn from(classic: Classic<'a>) -> Self {
        let candidates = Candidates::Packed(classic);
        Self { board: Board::classic(), candidates, further: None }
    }
}

impl<'a> From<&'a Puzzle> for PuzzleView<'a> {
    #[inline]
    fn from(puzzle: &'a Puzzle) -> Self {
        Classic::Puzzle(puzzle).into()
    }
}

impl<'a> From<&'a Grid> for PuzzleView<'a> {
    #[inline]
    fn from(grid: &'a Grid) -> Self {
        Classic::Grid(grid).into()
    }
}

impl<'a> From<&'a BoardPuzzle> for PuzzleView<'a> {
    #[inline]
    fn from(puzzle: &'a BoardPuzzle) -> Self {
        puzzle.view()
    }
}

impl PartialEq for PuzzleView<'_> {
    fn eq(&self, other: &Self) -> bool {
        (self.board, self.further_rules()) == (other.board, other.further_rules())
            && self.cells().eq(other.cells())
    }
}

impl fmt::Display for PuzzleView<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut line = Vec::with_capacity(self.board.cells());
        self.write_line(&mut line);
        f.pad(&String::from_utf8_lossy(&line))
    }
}

impl fmt::Debug for PuzzleView<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "PuzzleView({self})")
    }
}
