//! The candidates that are in some solution.

use super::{Goal, Outcome, Runner, Solved};
use crate::batch::{Allowance, Stop};
use crate::puzzle::{CELLS, Puzzle};

impl Runner {
    /// The union of the solutions of `puzzle`, if it has any. `proof` is its outcome for [`Goal::PROVE`].
    pub(crate) fn union_of_solutions(
        &self,
        puzzle: &Puzzle,
        proof: &Outcome,
        allowance: Allowance,
    ) -> Result<Option<Puzzle>, Stop> {
        let mut union = match proof.solved() {
            Solved::Solution(grid) if proof.count == 1 => return Ok(Some(grid.into())),
            Solved::Solution(grid) => Puzzle::from(grid),
            Solved::None => return Ok(None),
            Solved::Stopped(stop) => return Err(stop),
        };
        // Each cell that is settled narrows the searches for the later ones.
        let mut narrowed = *puzzle;
        for cell in 0..CELLS {
            while let unseen @ 1.. = puzzle.candidates[cell] & !union.candidates[cell] {
                narrowed.candidates[cell] = unseen;
                match self.search_one(&narrowed, Goal::SOLVE, allowance).solved() {
                    Solved::Solution(grid) => union = union.or(&grid.into()),
                    Solved::None => break,
                    Solved::Stopped(stop) => return Err(stop),
                }
            }
            narrowed.candidates[cell] = union.candidates[cell];
        }
        Ok(Some(union))
    }
}
