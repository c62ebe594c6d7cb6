//! Gives the links a whole search that the boxes have begun.
//!
//! The boxes branch on triads, which cannot express most pencil marks. On hard marks the links are ten times
//! as fast. They start from the root, because the first choices of the boxes are poor ones too.

use fearless_simd::Simd;

use super::dlx::{CheckedLinks, checked_links};
use super::job::{Divisible, Walker};
use crate::cover::SearchEvent;
use crate::puzzle::{CELLS, Grid, Puzzle};

/// Few searches with marks get this far, and those that do mostly go much further.
pub const GUESSES_BEFORE_HANDOVER: u64 = 512;

pub struct Handover<S: Simd> {
    pub links: CheckedLinks<S>,
    /// The solution that the boxes have reported, until the links have passed it.
    known: Option<Grid>,
}

impl<S: Simd> Handover<S> {
    pub fn new(simd: S, puzzle: &Puzzle, known: Option<Grid>) -> Box<Self> {
        let mut links = checked_links(simd);
        links.start(puzzle);
        Box::new(Self { links, known })
    }

    pub fn advance(&mut self) -> SearchEvent {
        match self.links.advance() {
            SearchEvent::Solution if self.known == Some(self.links.solution()) => {
                self.known = None;
                SearchEvent::Paused
            }
            event => event,
        }
    }

    /// As [`Divisible::frontier`]. The part with the known solution is split by the first cell that differs from it.
    pub fn frontier(&self, parts: &mut Vec<Puzzle>) {
        let start = parts.len();
        self.links.frontier(parts);
        let Some(known) = self.known.map(|grid| Puzzle::from(grid).candidates) else { return };
        let holds = |part: &Puzzle| (0..CELLS).all(|cell| part.candidates[cell] & known[cell] != 0);
        let Some(index) = parts[start..].iter().position(holds) else { return };
        let mut rest = parts.remove(start + index);
        for (cell, digit) in known.into_iter().enumerate() {
            rest.candidates[cell] &= !digit;
            if rest.candidates[cell] != 0 {
                parts.push(rest);
            }
            rest.candidates[cell] = digit;
        }
    }
}
