//! One puzzle's solutions as an iterator.

use std::time::Duration;

use super::Runner;
use super::boards::BoardSearch;
use super::job::Walker;
use crate::batch::{Allowance, Stop, Work};
use crate::cover::SearchEvent;
use crate::puzzle::{BoardPuzzle, PuzzleView};

/// An iterator over the solutions of one puzzle, which finds them as they are asked for.
pub struct Walk<'a> {
    runner: &'a Runner,
    /// Present until the walk is dropped, when a classic walker goes back into the runner's pool.
    kernel: Option<WalkKernel<'a>>,
    allowance: Allowance<'a>,
    /// How the walk has ended, once it has.
    end: Option<Result<(), Stop>>,
}

enum WalkKernel<'a> {
    Classic(Box<dyn Walker>),
    General(Box<BoardSearch<'a>>),
}

impl Runner {
    /// The solutions of `puzzle`, on the calling thread. Their time starts now.
    pub(crate) fn walk<'a>(&self, puzzle: impl Into<PuzzleView<'a>>) -> Walk<'_> {
        let puzzle = puzzle.into();
        let kernel = match puzzle.classic() {
            Some(classic) => {
                let mut walker =
                    self.walkers.take().unwrap_or_else(|| self.engine.walker(self.vectors));
                walker.start(&classic);
                WalkKernel::Classic(walker)
            }
            None => WalkKernel::General(Box::new(self.board_search(puzzle, None))),
        };
        Walk { runner: self, kernel: Some(kernel), allowance: self.budget.start(), end: None }
    }
}

impl Walk<'_> {
    /// Why the walk ended early, if it did.
    pub fn stop(&self) -> Option<Stop> {
        self.end?.err()
    }

    /// The work so far.
    pub fn work(&self) -> Work {
        match &self.kernel {
            Some(WalkKernel::Classic(walker)) => walker.work(),
            Some(WalkKernel::General(search)) => search.work(),
            None => Work::default(),
        }
    }

    /// Gives back `time` that the caller spent waiting.
    pub fn grant(&mut self, time: Duration) {
        self.allowance.grant(time);
    }

    #[inline]
    fn advance(&mut self) -> Result<Option<BoardPuzzle>, Stop> {
        match &mut self.kernel {
            Some(WalkKernel::General(search)) => search.next(self.allowance),
            Some(WalkKernel::Classic(walker)) => loop {
                self.allowance.check()?;
                match walker.advance() {
                    SearchEvent::Solution => return Ok(Some(walker.solution().into())),
                    SearchEvent::Exhausted => return Ok(None),
                    SearchEvent::Paused => {}
                }
            },
            None => Ok(None),
        }
    }
}

impl Iterator for Walk<'_> {
    type Item = BoardPuzzle;

    #[inline]
    fn next(&mut self) -> Option<BoardPuzzle> {
        if self.end.is_none() {
            match self.advance() {
                Ok(Some(solution)) => return Some(solution),
                end => self.end = Some(end.map(drop)),
            }
        }
        None
    }
}

impl Drop for Walk<'_> {
    fn drop(&mut self) {
        if let Some(WalkKernel::Classic(walker)) = self.kernel.take() {
            self.runner.walkers.put(walker);
        }
    }
}
