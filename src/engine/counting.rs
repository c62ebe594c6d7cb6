//! The choice between listing a puzzle's solutions and counting them by bands.

use super::bands::{BandCount, Summed};
use super::job::{Bulky, Suspended};
use super::{Engine, Goal, Outcome, Runner};
use crate::batch::Allowance;
use crate::cover::Probes;
use crate::names::known_by_name;
use crate::puzzle::Puzzle;

/// Enough to tell a number of solutions to within a few times.
const PROBES: u64 = 1000;

/// A way to count the solutions of a classic puzzle. All give the same counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum CountMethod {
    /// Searches, and changes to the bands once they will be quicker. The engines
    /// [`DlxPlain`](Engine::DlxPlain) and [`Backtrack`](Engine::Backtrack) never change.
    #[default]
    Auto,
    /// Lists the solutions with the engine.
    Search,
    /// Adds up the ways to complete the bands, without listing them. Each clue makes it three times
    /// as quick, and no grid of givens takes more than seconds.
    Bands,
}

impl CountMethod {
    /// Every method.
    pub const ALL: &'static [Self] = &[Self::Auto, Self::Search, Self::Bands];

    /// The name on the command line.
    pub fn name(self) -> &'static str {
        ["auto", "search", "bands"][self as usize]
    }
}

known_by_name!(CountMethod, CountMethod::ALL);

impl Runner {
    /// Counts the rest of a suspended `puzzle` on all threads.
    pub(super) fn finish_count(
        &self,
        puzzle: &Puzzle,
        Suspended { parts, time_left, .. }: Suspended,
        outcome: &mut Outcome,
        goal: Goal,
    ) {
        let allowance = self.budget.start_with(time_left);
        // The vector operations of the bands that take as long as to list one solution.
        let cost_of_solution = match (goal.method, self.engine) {
            (CountMethod::Auto, Engine::Simd) => 12,
            (CountMethod::Auto, Engine::Dlx) => 128,
            _ => return self.tally(parts, outcome, goal.limit, allowance),
        };
        let is_listed_within = |cost: u64, parts, outcome: &mut Outcome| {
            let bound = cost / cost_of_solution;
            self.tally(parts, outcome, goal.limit.min(bound), allowance);
            outcome.count < bound || outcome.count == goal.limit
        };
        if is_listed_within(self.sharing.cost_before_bands, parts, outcome) {
            return;
        }
        let bands = BandCount::new(puzzle);
        let break_even = bands.cost() / cost_of_solution;
        // Pencil marks can leave a huge sum and few solutions. If the probes misjudge that, the
        // search still loses no more time than the bands take.
        if outcome.count < break_even && self.seems_below(break_even, puzzle, goal.limit, allowance)
        {
            let listed_before = std::mem::take(&mut outcome.count);
            let is_over = is_listed_within(bands.cost(), vec![*puzzle], outcome);
            outcome.count = outcome.count.max(listed_before);
            if is_over {
                return;
            }
        }
        self.count_by_bands(&bands, outcome, goal, allowance);
    }

    /// Whether a count up to `limit` is likely to stay below `bound`.
    fn seems_below(&self, bound: u64, puzzle: &Puzzle, limit: u64, allowance: Allowance) -> bool {
        limit < bound
            || match self.probe(puzzle, Probes::new(PROBES, 0), allowance) {
                Ok((Some(estimate), _)) => estimate.value < bound as f64,
                Ok((None, _)) | Err(_) => true,
            }
    }

    /// Gives `outcome` the count of `bands`. What a search has found before stays as a lower bound.
    pub(super) fn count_by_bands(
        &self,
        bands: &BandCount,
        outcome: &mut Outcome,
        Goal { limit, is_capped, .. }: Goal,
        allowance: Allowance,
    ) {
        let (progress, listed) = (&self.budget.progress, u128::from(outcome.count));
        let narrowed = |solutions: u128| solutions.max(listed).min(limit.into()) as u64;
        let is_below_limit = |solutions| !is_capped || solutions < limit.into();
        let (summed, stop) = bands.run(self.vectors, allowance, &|Summed { solutions, share }| {
            progress.set_count(narrowed(solutions), share);
            is_below_limit(solutions)
        });
        progress.set_solutions(0);
        outcome.count = narrowed(summed.solutions);
        outcome.stop = stop.filter(|_| is_below_limit(summed.solutions));
        outcome.bulky = Some(Box::new(Bulky::Summed(summed)));
    }
}
