//! Equivalent puzzles through a [`Solver`].

use super::Solver;
use crate::engine::{Goal, IfUnique};
use crate::puzzle::{Puzzle, to_smallest_solution};

impl Solver {
    /// Of the [equivalents](Puzzle::canonical) of `puzzle` whose solution is the smallest, the
    /// smallest. Puzzles from equivalent grids thus have the very same solution.
    pub fn canonical_by_solution(&self, puzzle: &Puzzle) -> IfUnique<Puzzle> {
        let proof = self.search_one(puzzle, Goal::PROVE);
        proof.if_unique(|solution| Ok(to_smallest_solution(puzzle, solution).apply(puzzle)))
    }
}
