//! A puzzle on any board as clauses for a SAT solver.
//!
//! The variable `size * cell + digit` says that a cell, from 0, holds a digit, from 1. As in DIMACS, a
//! literal is the number of a variable, or its negative.

use std::fmt::Write;

use super::{Board, BoardError, BoardPuzzle, PuzzleView, each_bit};

impl Board {
    pub(crate) fn variables(&self) -> usize {
        self.cells() * self.size()
    }

    /// The literal that puts `digit`, from 0, in `cell`.
    pub(crate) fn literal(&self, cell: usize, digit: usize) -> i32 {
        (cell * self.size() + digit + 1) as i32
    }

    /// Each cell has just one digit, and each house has each digit just once.
    fn each_rule(&self, clause: &mut dyn FnMut(&[i32])) {
        let digits = 0..self.size();
        for cell in 0..self.cells() {
            let literals: Vec<_> = digits.clone().map(|digit| self.literal(cell, digit)).collect();
            clause(&literals);
            pairs(&literals).for_each(|(one, other)| clause(&[-one, -other]));
        }
        for (index, house) in self.houses().iter().enumerate() {
            // Two cells that share several houses need their clauses only once.
            let is_first_shared = |&(one, other): &(usize, usize)| {
                self.houses_of(one).iter().find(|it| self.houses_of(other).contains(it))
                    == Some(&index)
            };
            let rivals: Vec<_> = pairs(&house.cells).filter(is_first_shared).collect();
            for digit in digits.clone() {
                let literal = |cell: usize| self.literal(cell, digit);
                clause(&house.cells.iter().map(|&cell| literal(cell)).collect::<Vec<_>>());
                rivals.iter().for_each(|&(one, other)| clause(&[-literal(one), -literal(other)]));
            }
        }
    }
}

fn pairs<T: Copy>(all: &[T]) -> impl Iterator<Item = (T, T)> {
    (0..all.len()).flat_map(move |later| all[..later].iter().map(move |&it| (it, all[later])))
}

impl PuzzleView<'_> {
    /// The clauses of the givens and pencil marks, and then those of the rules.
    pub(crate) fn each_clause(self, clause: &mut dyn FnMut(&[i32])) {
        let board = self.board;
        for (cell, digits) in self.cells().enumerate() {
            match self.given(cell) {
                Some(digit) => clause(&[board.literal(cell, digit)]),
                None => each_bit(board.all_digits() & !digits)
                    .for_each(|it| clause(&[-board.literal(cell, it)])),
            }
        }
        board.each_rule(clause);
    }

    /// The clause that some given of this grid is false.
    pub(crate) fn exclusion(self) -> Vec<i32> {
        let denied = |cell: usize| Some(-self.board.literal(cell, self.given(cell)?));
        (0..self.board.cells()).filter_map(denied).collect()
    }

    /// The puzzle in the DIMACS format, with a model for each solution that is not among `excluded`.
    ///
    /// On a board of `n` rows, the variable `n * n * row + n * column + digit` puts a digit, from 1, in
    /// a row and a column, from 0. There are no other variables, and nothing is deduced beforehand.
    ///
    /// ```
    /// use sudoku_dlx::Rules;
    ///
    /// let board = Rules::new().board(4)?;
    /// let (puzzle, grid) = (board.parse("1... ..2. .3.. ...4")?, board.parse("1243 3421 4312 2134")?);
    /// assert!(puzzle.view().dimacs(&[grid])?.contains("\np cnf 64 389\n1 0\n"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the puzzle has further rules, or an excluded grid does not solve it: to exclude that would prove nothing.
    pub fn dimacs(self, excluded: &[BoardPuzzle]) -> Result<String, BoardError> {
        if let Some(rule) = self.further_rules().first() {
            return Err(BoardError(format!(
                "the clauses state only houses, and not {}",
                rule.described(self.board)
            )));
        }
        let (mut count, mut clauses) = (0, String::new());
        let mut write = |clause: &[i32]| {
            count += 1;
            clause.iter().for_each(|literal| _ = write!(clauses, "{literal} "));
            clauses += "0\n";
        };
        self.each_clause(&mut write);
        let mut comments = format!("c Sudoku {self}\n");
        for grid in excluded.iter().map(BoardPuzzle::view) {
            if let Some(fault) = grid.fault(self) {
                return Err(BoardError(format!("the grid to exclude is no solution: {fault}")));
            }
            write(&grid.exclusion());
            comments += &format!("c Other than {grid}\n");
        }
        Ok(format!("{comments}p cnf {} {count}\n{clauses}", self.board.variables()))
    }
}
