//! One puzzle's solutions as an iterator.

use std::time::Duration;

use super::Runner;
use super::job::Walker;
use crate::batch::{Allowance, Stop, Work};
use crate::cover::SearchEvent;
use crate::puzzle::{Grid, Puzzle};

/// An iterator over the solutions of one puzzle, which finds them as they are asked for.
pub trait Walk: Iterator {
    /// Why the walk ended early, if it did.
    fn stop(&self) -> Option<Stop>;

    /// The work so far.
    fn work(&self) -> Work;

    /// Gives back `time` that the caller spent waiting.
    fn grant(&mut self, time: Duration);
}

impl Runner {
    /// The solutions of `puzzle`, on the calling thread. Their time starts now.
    pub(crate) fn walk(&self, puzzle: &Puzzle) -> ClassicWalk<'_> {
        let mut walker = (self.walkers.take()).unwrap_or_else(|| self.engine.walker(self.vectors));
        walker.start(puzzle);
        let allowance = self.budget.start();
        ClassicWalk { runner: self, walker: Some(walker), allowance, stop: None, is_over: false }
    }
}

/// The [`Walk`] of a classic puzzle.
pub struct ClassicWalk<'a> {
    runner: &'a Runner,
    /// The walker is present until the walk is dropped, and then goes back into the pool.
    walker: Option<Box<dyn Walker>>,
    allowance: Allowance<'a>,
    stop: Option<Stop>,
    is_over: bool,
}

impl Walk for ClassicWalk<'_> {
    fn stop(&self) -> Option<Stop> {
        self.stop
    }

    fn work(&self) -> Work {
        self.walker.as_ref().map(|walker| walker.work()).unwrap_or_default()
    }

    fn grant(&mut self, time: Duration) {
        self.allowance.grant(time);
    }
}

impl Iterator for ClassicWalk<'_> {
    type Item = Grid;

    fn next(&mut self) -> Option<Grid> {
        let walker = self.walker.as_mut()?;
        while !self.is_over {
            self.stop = self.allowance.check().err();
            match self.stop.is_none().then(|| walker.advance()) {
                Some(SearchEvent::Solution) => return Some(walker.solution()),
                Some(SearchEvent::Paused) => {}
                Some(SearchEvent::Exhausted) | None => self.is_over = true,
            }
        }
        None
    }
}

impl Drop for ClassicWalk<'_> {
    fn drop(&mut self) {
        if let Some(walker) = self.walker.take() {
            self.runner.walkers.put(walker);
        }
    }
}
