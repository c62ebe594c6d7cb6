//! Generating through a [`Solver`].

use super::Solver;
use super::generation::{Generation, Maker};
use crate::answer::RecordStatus;
use crate::batch::Stop;
use crate::generate::{BoardGenerator, CheckedRecipe, Generator, Impossible, Recipe};
use crate::puzzle::{AnyPuzzle, Board, BoardPuzzle, Puzzle};
use std::marker::PhantomData;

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
    pub fn generate(&self, recipe: &Recipe, seed: u64) -> Result<Generated<'_>, Impossible> {
        Ok(Generated(UntilStopped::new(self.generation(Board::classic(), recipe, seed)?)))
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
    ) -> Result<BoardGenerated<'_>, Impossible> {
        let generator = BoardGenerator::new(board, recipe, seed, self.settings.vectors)?;
        Ok(BoardGenerated(UntilStopped::new(Generation::new(self, Maker::OnBoard(generator)))))
    }

    /// The puzzles of [`generate`](Self::generate) on the classic board, and those of
    /// [`generate_on_board`](Self::generate_on_board) on any other, with their solutions.
    ///
    /// # Errors
    ///
    /// As for those.
    pub fn generation(
        &self,
        board: &Board,
        recipe: &Recipe,
        seed: u64,
    ) -> Result<Generation, Impossible> {
        let vectors = self.settings.vectors;
        let maker = match board.is_classic() {
            true => {
                Maker::Classic(Box::new(Generator::new(CheckedRecipe::new(recipe)?, seed, vectors)))
            }
            false => Maker::OnBoard(BoardGenerator::new(board, recipe, seed, vectors)?),
        };
        Ok(Generation::new(self, maker))
    }
}

/// The puzzles of a generation, up to its first timeout or interrupt.
#[derive(Debug)]
struct UntilStopped<'a> {
    generation: Result<Generation, Stop>,
    solver: PhantomData<&'a Solver>,
}

impl UntilStopped<'_> {
    fn new(generation: Generation) -> Self {
        Self { generation: Ok(generation), solver: PhantomData }
    }

    fn next(&mut self) -> Option<AnyPuzzle> {
        let answer = self.generation.as_mut().ok()?.next()?;
        match answer.status {
            RecordStatus::Timeout => self.generation = Err(Stop::Timeout),
            RecordStatus::Partial => self.generation = Err(Stop::Interrupt),
            _ => {}
        }
        answer.puzzle
    }
}

/// The iterator of [`Solver::generate`]. It ends only when a puzzle runs out of time, or at an interrupt.
#[derive(Debug)]
pub struct Generated<'a>(UntilStopped<'a>);

impl Generated<'_> {
    /// Why the iterator has ended, if it has.
    pub fn stopped(&self) -> Option<Stop> {
        self.0.generation.as_ref().err().copied()
    }
}

impl Iterator for Generated<'_> {
    type Item = Puzzle;

    fn next(&mut self) -> Option<Puzzle> {
        self.0.next()?.view().classic()
    }
}

/// The iterator of [`Solver::generate_on_board`]. It ends if it is stopped, or if the board has no
/// further puzzle.
#[derive(Debug)]
pub struct BoardGenerated<'a>(UntilStopped<'a>);

impl BoardGenerated<'_> {
    /// What has stopped the iterator, if anything has.
    pub fn stopped(&self) -> Option<Stop> {
        self.0.generation.as_ref().err().copied()
    }
}

impl Iterator for BoardGenerated<'_> {
    type Item = BoardPuzzle;

    fn next(&mut self) -> Option<BoardPuzzle> {
        Some(self.0.next()?.view().into())
    }
}
