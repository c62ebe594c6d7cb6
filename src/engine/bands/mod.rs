//! Counting the solutions of a classic grid without listing them.
//!
//! A *partition* of a box says which three digits lie in each of its columns. A *way* of a stack is a
//! partition for each of its boxes, with no digit twice in a column. Once each stack has a way, every
//! column is right, and the three bands can be completed independently. So the count is
//!
//! ```text
//!     the sum, over the ways x, y and z of the stacks, of
//!         band₀[x₀, y₀, z₀] · band₁[x₁, y₁, z₁] · band₂[x₂, y₂, z₂]
//! ```
//!
//! where each factor is the number of ways to complete a band with those partitions. A clue divides the
//! terms by 3, where it divides the solutions by 9. With few clues there are symmetries instead:
//! digits and lines that have the same candidates can be swapped. Six or seven clues leave the most
//! terms, about 2e11.

mod chute;
mod digits;
mod plan;
mod sharing;
mod sum;
mod table;

#[cfg(test)]
mod tests;

use fearless_simd::dispatch;

use crate::batch::{Allowance, Stop, Vectors};
use crate::puzzle::{Puzzle, PuzzleView};
use plan::Plan;
use sum::Sum;

/// A count that is ready to run, and whose cost is known.
pub struct BandCount {
    /// `None` if the puzzle is seen to have no solution without counting.
    plan: Option<Plan>,
}

/// How far a count by bands has got.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Summed {
    /// The solutions in the terms so far.
    pub solutions: u128,
    /// The share of the terms that are done.
    pub share: f64,
}

impl BandCount {
    pub fn new(puzzle: &Puzzle) -> Self {
        // The reduction removes the candidates that the givens rule out, and keeps every symmetry.
        let reduced = PuzzleView::from(puzzle).reduced();
        let plan = reduced
            .map(|it| Plan::new(&std::array::from_fn(|cell| it.view().candidates(cell) as u16)));
        Self { plan: plan.filter(|plan| plan.cost > 0) }
    }

    /// The number of vector operations that the count takes.
    pub fn cost(&self) -> u64 {
        self.plan.as_ref().map_or(0, |plan| plan.cost)
    }

    /// Counts on all threads. `goes_on` is called after each part of the sum, and ends the count by
    /// returning false.
    pub fn run(
        &self,
        vectors: Vectors,
        allowance: Allowance,
        goes_on: &(dyn Fn(Summed) -> bool + Sync),
    ) -> (Summed, Option<Stop>) {
        let Some(plan) = &self.plan else { return (Summed { solutions: 0, share: 1.0 }, None) };
        let sum = Sum::new(plan);
        dispatch!(vectors.level(), simd => sharing::add_up(simd, &sum, allowance, goes_on))
    }
}
