//! The two ways to search the tree of a puzzle on any board.

use super::links::{BoardLinks, Reached};
use crate::batch::{Allowance, Stop, Work};
use crate::engine::propagation::Propagation;

pub enum BoardTree {
    /// The general links. There are none if the puzzle plainly has no solution.
    Links(Option<Box<BoardLinks>>),
    Propagating(Box<Propagation>),
}

impl BoardTree {
    pub fn work(&self) -> Work {
        match self {
            Self::Links(links) => links.as_ref().map(|it| it.work()).unwrap_or_default(),
            Self::Propagating(search) => search.work,
        }
    }

    /// Searches on, until it has made about `guess_limit` guesses since its start.
    pub fn advance(&mut self, guess_limit: u64, allowance: Allowance) -> Result<Reached, Stop> {
        let search = match self {
            Self::Links(None) => return Ok(Reached::End),
            Self::Links(Some(links)) => return links.advance(guess_limit, allowance),
            Self::Propagating(search) => search,
        };
        loop {
            match search.take_solution() {
                Some(grid) => return Ok(Reached::Solution(grid)),
                None if search.has_ended() => return Ok(Reached::End),
                None if search.work.guesses >= guess_limit => return Ok(Reached::GuessLimit),
                None => search.advance(search.found + 1, u64::MAX, allowance)?,
            }
        }
    }
}
