//! A puzzle on any board.

use std::fmt;
use std::sync::LazyLock;

use super::{Board, BoardError, Rules, each_bit};
use crate::puzzle::Puzzle;

/// A puzzle on any [`Board`], or its solution. It displays as one line, with `.` for a blank.
#[derive(Clone, PartialEq, Eq)]
pub struct BoardPuzzle {
    pub(crate) board: Board,
    /// For each cell, a bit for each digit that it may have.
    pub(crate) candidates: Vec<u32>,
}

impl Board {
    /// The board of a [`Puzzle`].
    pub fn classic() -> &'static Self {
        static CLASSIC: LazyLock<Board> =
            LazyLock::new(|| Rules::new().build(9).expect("the usual rules fit"));
        &CLASSIC
    }

    /// The puzzle without givens.
    pub fn empty(&self) -> BoardPuzzle {
        BoardPuzzle { board: self.clone(), candidates: vec![self.all_digits(); self.cells()] }
    }

    /// The puzzle with these givens, in reading order, with 0 for a blank.
    ///
    /// # Errors
    ///
    /// If there is not one for each cell, or one is above the board's size.
    pub fn puzzle(&self, digits: &[u8]) -> Result<BoardPuzzle, BoardError> {
        if digits.len() != self.cells() {
            return Err(BoardError(format!("{} cells, expected {}", digits.len(), self.cells())));
        } else if let Some(cell) = digits.iter().position(|&digit| usize::from(digit) > self.size())
        {
            let (name, size) = (self.cell_name(cell), self.size());
            return Err(BoardError(format!("{name} holds {}, expected 0 to {size}", digits[cell])));
        }
        let candidates =
            |&digit: &u8| if digit == 0 { self.all_digits() } else { 1 << (digit - 1) };
        Ok(BoardPuzzle { board: self.clone(), candidates: digits.iter().map(candidates).collect() })
    }

    /// The givens and pencil marks of `puzzle` on this board, which has nine rows.
    pub(crate) fn adopt(&self, puzzle: &Puzzle) -> BoardPuzzle {
        debug_assert_eq!(self.size(), 9);
        BoardPuzzle { board: self.clone(), candidates: puzzle.candidates.map(u32::from).into() }
    }
}

impl From<Puzzle> for BoardPuzzle {
    fn from(puzzle: Puzzle) -> Self {
        Board::classic().adopt(&puzzle)
    }
}

impl BoardPuzzle {
    /// The board.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The givens in reading order, from 1, with 0 for each cell that has not exactly one candidate.
    pub fn digits(&self) -> Vec<u8> {
        (0..self.candidates.len())
            .map(|cell| self.given(cell).map_or(0, |bit| bit as u8 + 1))
            .collect()
    }

    /// The given of `cell`, from 0.
    pub(crate) fn given(&self, cell: usize) -> Option<usize> {
        self.candidates[cell]
            .is_power_of_two()
            .then(|| self.candidates[cell].trailing_zeros() as usize)
    }

    pub(crate) fn is_full(&self) -> bool {
        self.candidates.iter().all(|digits| digits.is_power_of_two())
    }

    pub(crate) fn has_pencil_marks(&self) -> bool {
        self.candidates
            .iter()
            .any(|&digits| !digits.is_power_of_two() && digits != self.board.all_digits())
    }

    /// The symbols of the candidates of `cell`, or `∅` if it has none.
    pub(crate) fn symbols_at(&self, cell: usize) -> String {
        let mut text = String::new();
        self.write_symbols(cell, &mut text);
        text
    }

    pub(crate) fn write_symbols(&self, cell: usize, text: &mut String) {
        match self.candidates[cell] {
            0 => text.push('∅'),
            digits => {
                text.extend(each_bit(digits).map(|bit| char::from(self.board.symbols()[bit])))
            }
        }
    }

    /// The first two givens that clash, in words.
    pub(crate) fn clash(&self) -> Option<String> {
        self.board.houses().iter().find_map(|house| {
            let mut holders = [None; 32];
            house.cells.iter().find_map(|&cell| {
                let earlier = holders[self.given(cell)?].replace(cell)?;
                let ([first, second], symbol) =
                    ([earlier, cell].map(|it| self.board.cell_name(it)), self.symbols_at(cell));
                Some(format!(
                    "{first} and {second} both hold {symbol} in {} {}",
                    house.kind, house.number
                ))
            })
        })
    }

    /// What keeps this grid from solving `puzzle`, if anything does. It shares no code with the search.
    pub(crate) fn fault(&self, puzzle: &Self) -> Option<String> {
        let mut faults = (0..self.candidates.len()).filter_map(|cell| match self.given(cell) {
            None => Some((cell, "is blank".into())),
            Some(bit) if puzzle.candidates[cell] >> bit & 1 != 0 => None,
            Some(_) => {
                Some((cell, format!("holds {}, which the puzzle rules out", self.symbols_at(cell))))
            }
        });
        let fault = faults
            .next()
            .map(|(cell, fault): (_, String)| format!("{} {fault}", self.board.cell_name(cell)));
        fault.or_else(|| self.clash())
    }

    /// Whether this is a full grid that keeps the givens of `puzzle` and the rules of its board.
    pub fn solves(&self, puzzle: &Self) -> bool {
        self.board == puzzle.board && self.fault(puzzle).is_none()
    }

    /// The names of the cells in which the two differ.
    pub(crate) fn differences(&self, other: &Self) -> Vec<String> {
        let differing = (0..self.candidates.len())
            .filter(|&cell| self.candidates[cell] != other.candidates[cell]);
        differing.map(|cell| self.board.cell_name(cell)).collect()
    }

    /// This puzzle with any digit in `cell` but its given.
    pub(crate) fn denying(&self, cell: usize) -> Self {
        let mut other = self.clone();
        other.candidates[cell] ^= self.board.all_digits();
        other
    }
}

impl fmt::Display for BoardPuzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (symbols, cells) = (self.board.symbols(), 0..self.candidates.len());
        let shown = |bit: Option<usize>| bit.map_or('.', |bit| symbols[bit].into());
        let marks = |cell: usize| {
            (0..symbols.len())
                .map(move |bit| shown((self.candidates[cell] >> bit & 1 != 0).then_some(bit)))
        };
        f.pad(&match self.has_pencil_marks() {
            true => cells.flat_map(marks).collect::<String>(),
            false => cells.map(|cell| shown(self.given(cell))).collect(),
        })
    }
}

impl fmt::Debug for BoardPuzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "BoardPuzzle({self})")
    }
}
