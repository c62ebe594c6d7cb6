//! Generating through a [`Solver`].

use std::fmt;

use super::attempts::Maker;
use super::{Attempts, Solver, classic};
use crate::batch::Stop;
use crate::generate::{BoardGenerator, Impossible, Recipe};
use crate::puzzle::{Board, BoardPuzzle, Puzzle};

impl Solver {
    /// Puzzles that meet `recipe`, without end. Each has one solution, and no two are equivalent.
    ///
    /// A seed gives the same puzzles as the command does, at any number of threads, on any CPU and
    /// in later releases.
    ///
    /// ```
    /// use sudoku_dlx::{Level, Recipe, Solver, Symmetry};
    ///
    /// let solver = Solver::new();
    /// let recipe = Recipe::new().level(Level::Hard).symmetry(Symmetry::HalfTurn);
    /// for puzzle in solver.generate(&recipe, 7)?.take(3) {
    ///     assert_eq!(solver.rate(&puzzle).unique().unwrap().level(), Level::Hard);
    /// }
    /// assert!(solver.generate(&Recipe::new().clues(10..=16), 7).is_err());
    /// # Ok::<(), sudoku_dlx::Impossible>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If no puzzle can meet the recipe. One that is merely hopeless needs a [`timeout`](Self::timeout).
    pub fn generate(&self, recipe: &Recipe, seed: u64) -> Result<Generated<Puzzle>, Impossible> {
        let attempts = Attempts::on(Board::classic(), recipe, seed, self)?;
        Ok(Generated { attempts: Ok(attempts), typed: |puzzle| classic(puzzle.view()) })
    }

    /// Puzzles on any board that meet `recipe`, as [`generate`](Self::generate) makes them on the
    /// classic one. By default they are minimal only up to 16 x 16, and if no number of clues is given.
    ///
    /// # Errors
    ///
    /// If the recipe asks for a difficulty, or no puzzle can meet it.
    pub fn generate_on_board(
        &self,
        board: &Board,
        recipe: &Recipe,
        seed: u64,
    ) -> Result<Generated<BoardPuzzle>, Impossible> {
        let generator = BoardGenerator::new(board, recipe, seed, self.settings.vectors)?;
        Ok(Generated {
            attempts: Ok(Attempts::new(self, Maker::General(generator))),
            typed: |it| it,
        })
    }
}

/// The iterator of [`Solver::generate`] and [`Solver::generate_on_board`]. It ends when a puzzle runs
/// out of time, at an interrupt, or if a small board has no further puzzle.
pub struct Generated<P> {
    attempts: Result<Attempts, Stop>,
    typed: fn(BoardPuzzle) -> P,
}

impl<P> Generated<P> {
    /// What has stopped the iterator, if anything has.
    pub fn stopped(&self) -> Option<Stop> {
        self.attempts.as_ref().err().copied()
    }
}

impl<P> Iterator for Generated<P> {
    type Item = P;

    fn next(&mut self) -> Option<P> {
        let made = self.attempts.as_mut().ok()?.next()?;
        Some((self.typed)(made.inspect_err(|&stop| self.attempts = Err(stop)).ok()?.puzzle))
    }
}

impl<P> fmt::Debug for Generated<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Generated").field("stopped", &self.stopped()).finish_non_exhaustive()
    }
}
