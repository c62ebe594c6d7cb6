//! The solutions of a puzzle on any board: from the links, or from a SAT solver where they are stuck.

use std::collections::HashSet;

use super::links::{BoardLinks, Reached};
use super::sat::{SatAnswer, SatSearch};
use crate::batch::{Allowance, Stop, Vectors, Work};
use crate::puzzle::{Board, BoardPuzzle, PuzzleView};

/// A SAT solver must be told each solution so far, and slows with each. Past this many, the links go on.
pub(super) const MOST_SOLUTIONS_FOR_SAT: usize = 1000;

/// The guesses without a solution after which the links count as stuck. On any size of board that is
/// a little under half a second. On the classic one they never do.
pub fn guesses_until_stuck(board: &Board) -> Option<u64> {
    (!board.is_classic()).then(|| 20_000_000 / board.cells() as u64)
}

/// The search for the solutions of a puzzle on any board, one after the other.
///
/// Once the links are stuck, they and the SAT solver take turns that double in length. So a puzzle that
/// suits either takes only a few times as long as on that one alone.
pub struct BoardSearch<'a> {
    /// There are none if the puzzle plainly has no solution.
    pub(super) links: Option<BoardLinks>,
    /// The guesses in the first turn of the links, while a SAT solver may help.
    pub(super) first_turn: Option<u64>,
    sat: Option<Box<SatSearch<'a>>>,
    pub(super) is_sat_turn: bool,
    /// The solutions that the SAT solver has yet to be told.
    untold: Vec<BoardPuzzle>,
    /// Its own solutions, which the links must pass over.
    found_by_sat: HashSet<Vec<u32>>,
    found: usize,
}

impl<'a> BoardSearch<'a> {
    /// Reduces `puzzle` first. A SAT solver may help, except on the classic board.
    pub fn new(puzzle: PuzzleView, vectors: Vectors) -> Self {
        let first_turn = guesses_until_stuck(puzzle.board());
        Self { first_turn, ..Self::on_links_alone(puzzle.reduced(), vectors) }
    }

    pub(super) fn on_links_alone(puzzle: Option<BoardPuzzle>, vectors: Vectors) -> Self {
        Self {
            links: puzzle.map(|puzzle| BoardLinks::new(puzzle, None, vectors)),
            first_turn: None,
            sat: None,
            is_sat_turn: false,
            untold: Vec::new(),
            found_by_sat: HashSet::new(),
            found: 0,
        }
    }

    fn advance(&mut self, allowance: Allowance<'a>) -> Result<Option<BoardPuzzle>, Stop> {
        let Some(links) = &mut self.links else { return Ok(None) };
        let mut turn = self.first_turn.unwrap_or(u64::MAX);
        loop {
            if self.is_sat_turn {
                let start = || Box::new(SatSearch::new(links.encoded.start(), None, allowance));
                let sat = self.sat.get_or_insert_with(start);
                self.untold.drain(..).for_each(|solution| sat.exclude(&solution));
                match sat.solve(turn, allowance)? {
                    SatAnswer::Solution(grid) => {
                        self.found_by_sat.insert(grid.view().cells().collect());
                        return Ok(Some(grid));
                    }
                    SatAnswer::NoSolution => return Ok(None),
                    SatAnswer::Unknown => {
                        (self.is_sat_turn, turn) = (false, turn.saturating_mul(2))
                    }
                }
            }
            match links.advance(links.work().guesses.saturating_add(turn), allowance)? {
                Reached::Solution(grid)
                    if self.found_by_sat.contains(&Vec::from_iter(grid.view().cells())) => {}
                Reached::Solution(grid) => return Ok(Some(grid)),
                Reached::End => return Ok(None),
                Reached::GuessLimit => self.is_sat_turn = true,
            }
        }
    }

    pub fn work(&self) -> Work {
        let mut work = self.sat.as_ref().map(|sat| sat.work()).unwrap_or_default();
        self.links.iter().for_each(|links| work += links.work());
        work
    }

    /// The next solution, if there is one.
    pub fn next(&mut self, allowance: Allowance<'a>) -> Result<Option<BoardPuzzle>, Stop> {
        let Some(solution) = self.advance(allowance)? else { return Ok(None) };
        self.found += 1;
        if self.found >= MOST_SOLUTIONS_FOR_SAT {
            (self.first_turn, self.is_sat_turn) = (None, false);
        } else if self.first_turn.is_some() {
            self.untold.push(solution.clone());
        }
        Ok(Some(solution))
    }
}
