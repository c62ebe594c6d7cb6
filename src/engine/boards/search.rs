//! The solutions of a puzzle on any board: from its tree, or from a SAT solver where that is stuck.

use std::collections::HashSet;

use super::links::{BoardLinks, Reached};
use super::sat::{SatAnswer, SatSearch};
use super::tree::BoardTree;
use crate::batch::{Allowance, Stop, Vectors, Work};
use crate::engine::propagation::Propagation;
use crate::puzzle::{Board, BoardPuzzle, PuzzleView};

/// A SAT solver must be told each solution so far, and slows with each. Past this many, the tree goes on.
pub(super) const MOST_SOLUTIONS_FOR_SAT: usize = 1000;

/// The guesses without a solution after which a search counts as stuck. On any size of board that is
/// a little under half a second. On the classic one it never does.
pub fn guesses_until_stuck(board: &Board) -> Option<u64> {
    (!board.is_classic()).then(|| 20_000_000 / board.cells() as u64)
}

/// The search for the solutions of a puzzle on any board, one after the other.
///
/// Once the tree is stuck, it and the SAT solver take turns that double in length. So a puzzle that
/// suits either takes only a few times as long as on that one alone.
pub struct BoardSearch<'a> {
    pub(super) tree: BoardTree,
    /// The puzzle for a SAT solver, if that is not the one that the links have.
    puzzle: Option<BoardPuzzle>,
    /// The guesses in the first turn of the tree, while a SAT solver may help.
    pub(super) first_turn: Option<u64>,
    sat: Option<Box<SatSearch<'a>>>,
    pub(super) is_sat_turn: bool,
    /// The solutions that the SAT solver has yet to be told.
    untold: Vec<BoardPuzzle>,
    /// Its own solutions, which the tree must pass over.
    found_by_sat: HashSet<Vec<u32>>,
    found: usize,
}

impl<'a> BoardSearch<'a> {
    /// On the links. It reduces `puzzle` first. A SAT solver may help, except on the classic board.
    pub fn new(puzzle: PuzzleView, vectors: Vectors) -> Self {
        let first_turn = guesses_until_stuck(puzzle.board());
        Self { first_turn, ..Self::of(links(puzzle.reduced(), vectors)) }
    }

    pub(super) fn on_links_alone(puzzle: PuzzleView, vectors: Vectors) -> Self {
        Self::of(links(puzzle.clash().is_none().then(|| puzzle.into()), vectors))
    }

    /// A SAT solver knows no further rules, and so helps only without them.
    pub(super) fn propagating(puzzle: PuzzleView, search: Box<Propagation>) -> Self {
        let first_turn =
            guesses_until_stuck(puzzle.board()).filter(|_| !puzzle.has_further_rules());
        let puzzle = first_turn.map(|_| puzzle.without_further_rules().into());
        Self { first_turn, puzzle, ..Self::of(BoardTree::Propagating(search)) }
    }

    fn of(tree: BoardTree) -> Self {
        Self {
            tree,
            puzzle: None,
            first_turn: None,
            sat: None,
            is_sat_turn: false,
            untold: Vec::new(),
            found_by_sat: HashSet::new(),
            found: 0,
        }
    }

    fn advance(&mut self, allowance: Allowance<'a>) -> Result<Option<BoardPuzzle>, Stop> {
        let mut turn = self.first_turn.unwrap_or(u64::MAX);
        loop {
            if self.is_sat_turn {
                let puzzle = match (&self.tree, &self.puzzle) {
                    (BoardTree::Links(Some(links)), _) => links.encoded.start(),
                    (_, Some(puzzle)) => puzzle,
                    // Only a puzzle that plainly has no solution has neither.
                    _ => return Ok(None),
                };
                let start = || Box::new(SatSearch::new(puzzle, None, allowance));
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
            match self.tree.advance(self.tree.work().guesses.saturating_add(turn), allowance)? {
                Reached::Solution(grid)
                    if !self.found_by_sat.is_empty()
                        && self.found_by_sat.contains(&Vec::from_iter(grid.view().cells())) => {}
                Reached::Solution(grid) => return Ok(Some(grid)),
                Reached::End => return Ok(None),
                Reached::GuessLimit => self.is_sat_turn = true,
            }
        }
    }

    pub fn work(&self) -> Work {
        let mut work = self.sat.as_ref().map(|sat| sat.work()).unwrap_or_default();
        work += self.tree.work();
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

fn links(puzzle: Option<BoardPuzzle>, vectors: Vectors) -> BoardTree {
    BoardTree::Links(puzzle.map(|puzzle| Box::new(BoardLinks::new(puzzle, None, vectors))))
}
