//! Other boards through a [`Solver`].

use std::fmt;

use super::Solver;
use crate::batch::Stop;
use crate::cover::Unsupported;
use crate::engine::{BoardWalk, Count, CountMethod, Engine, Walk};
use crate::puzzle::BoardPuzzle;

impl Solver {
    /// The solutions of a puzzle on any board, found as they are asked for.
    ///
    /// ```
    /// use sudoku_dlx::{Rules, Solver};
    ///
    /// let puzzle = Rules::new().board(4)?.parse("1... ..2. .3.. ...4")?;
    /// let solution = Solver::new().solutions_on_board(&puzzle)?.next().expect("it has one");
    /// assert!(solution.solves(&puzzle));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Unless the engine is one of the dancing links.
    pub fn solutions_on_board(
        &self,
        puzzle: &BoardPuzzle,
    ) -> Result<BoardSolutions<'_>, Unsupported> {
        self.board_engine()?;
        Ok(BoardSolutions(self.runner.walk_on_board(puzzle, self.settings.budget.start())))
    }

    /// The number of solutions of a puzzle on any board, up to `limit`. A limit of 2 checks that it
    /// is unique.
    ///
    /// # Errors
    ///
    /// Unless the engine is one of the dancing links, or if the method is the bands.
    pub fn count_on_board(
        &self,
        puzzle: &BoardPuzzle,
        limit: Option<u64>,
    ) -> Result<Count, Unsupported> {
        self.board_engine().and(self.counts_on_boards())?;
        let ((goal, limit), allowance) = (self.counting(limit), self.settings.budget.start());
        Ok(self.in_pool(|| self.runner.search_on_board(puzzle, goal, allowance)).0.counted(limit))
    }

    /// Fails if the solver insists on a method of counting that serves only the classic board.
    pub(crate) fn counts_on_boards(&self) -> Result<(), Unsupported> {
        match self.settings.count_method {
            CountMethod::Bands => {
                Err(Unsupported("the method bands serves only classic 9 x 9 Sudoku".into()))
            }
            CountMethod::Auto | CountMethod::Search => Ok(()),
        }
    }

    /// The engine that searches boards other than the classic one.
    ///
    /// # Errors
    ///
    /// If the solver insists on an engine that is not one of the dancing links.
    pub fn board_engine(&self) -> Result<Engine, Unsupported> {
        self.on_engine(|engine| match engine {
            Engine::Dlx | Engine::DlxPlain => Ok(engine),
            _ => Err(engine.only_classic()),
        })
    }
}

/// The iterator of [`Solver::solutions_on_board`]. A timeout runs from its creation.
pub struct BoardSolutions<'a>(BoardWalk<'a>);

impl BoardSolutions<'_> {
    /// Why the iterator ended early. If it has ended and this is `None`, it gave every solution.
    pub fn stopped(&self) -> Option<Stop> {
        self.0.stop()
    }
}

impl Iterator for BoardSolutions<'_> {
    type Item = BoardPuzzle;

    fn next(&mut self) -> Option<BoardPuzzle> {
        self.0.next()
    }
}

impl fmt::Debug for BoardSolutions<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("BoardSolutions").field("stopped", &self.stopped()).finish_non_exhaustive()
    }
}
