//! Digits for a pattern of clues, by a best-first search over changes of one digit.
//!
//! A *filling* gives each cell of the pattern a digit. Of those that random grids give to 24 cells,
//! hardly one in a million has a unique solution. The search first lowers the number of solutions
//! to 1, and then the distance from the wanted rating.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use super::Generator;
use super::full_grid::full_grid;
use super::pruner::{Draft, without};
use crate::batch::{Allowance, Clock, Stop};
use crate::engine::Goal;
use crate::puzzle::{ALL_DIGITS, Cells, Puzzle, bits};
use crate::random::Random;

const DRAWS: usize = 64;
/// How many of the best fillings are expanded in one round.
const PARENTS: usize = 4;
/// The rounds without a closer filling after which an attempt gives up.
const MOST_IDLE_ROUNDS: usize = 200;
const FIRST_LIMIT: u64 = 1 << 8;
/// The highest limit when counting a filling's solutions. A round cannot be interrupted, and with a
/// higher limit it would take seconds.
const HIGHEST_LIMIT: u64 = 1 << 16;

/// A filling's number of solutions and, if that is 1, its distance from the recipe.
type Distance = (u64, usize);
const HIT: Distance = (1, 0);

impl Generator {
    /// Puzzles with clues in just these `cells` that meet the recipe. There may be none.
    pub(super) fn fill(
        &self,
        cells: Cells,
        random: &mut Random,
        allowance: Allowance,
    ) -> Result<Vec<Draft>, Stop> {
        let draw = |_| without(full_grid(random).into(), Cells::ALL - cells);
        let mut children: Vec<_> = (0..DRAWS).map(draw).collect();
        let (mut judged, mut waiting, mut seen) = (Vec::new(), BinaryHeap::new(), HashSet::new());
        let (mut closest, mut idle_rounds, mut limit) = ((u64::MAX, 0), 0, FIRST_LIMIT);
        while idle_rounds < MOST_IDLE_ROUNDS {
            allowance.check()?;
            let (outcomes, mut hits) =
                (self.pruner.search(&children, limit, Clock::EachPuzzle(None))?, Vec::new());
            for (&child, outcome) in
                children.iter().zip(outcomes).filter(|(_, it)| (1..limit).contains(&it.count))
            {
                let unique = (outcome.count == 1)
                    .then(|| self.judge(child, random, allowance))
                    .transpose()?;
                let distance = (outcome.count, unique.as_ref().map_or(0, |&(gap, _)| gap));
                hits.extend(unique.filter(|_| distance == HIT).map(|(_, draft)| draft));
                // Among equals the newest goes first, so that the search moves on along a plateau.
                waiting.push((Reverse(distance), judged.len()));
                judged.push(child);
            }
            if !hits.is_empty() {
                // Hits that descend from the same fillings are too alike, so only one is kept.
                hits.truncate(if seen.is_empty() { DRAWS } else { 1 });
                return Ok(hits);
            } else if judged.is_empty() && limit < HIGHEST_LIMIT {
                limit *= 4;
                continue;
            }
            let parents: Vec<_> = std::iter::from_fn(|| waiting.pop()).take(PARENTS).collect();
            let Some((&(Reverse(best), _), &(Reverse(worst), _))) =
                parents.first().zip(parents.last())
            else {
                break;
            };
            (closest, idle_rounds) =
                if best < closest { (best, 0) } else { (closest, idle_rounds + 1) };
            // Somewhat worse fillings are kept too, so that the search can leave a local minimum.
            limit = (worst.0 + worst.0.min(best.0 + 8) + 8).min(HIGHEST_LIMIT);
            children.clear();
            parents
                .iter()
                .for_each(|&(_, index)| push_changes(&judged[index], cells, &mut children));
            children.retain(|&child| seen.insert(child));
            random.shuffle(&mut children);
        }
        Ok(Vec::new())
    }

    /// The draft of a unique filling, with its distance from the recipe.
    fn judge(
        &self,
        puzzle: Puzzle,
        random: &mut Random,
        allowance: Allowance,
    ) -> Result<(usize, Draft), Stop> {
        /// The distance for each redundant group of clues. It outweighs any difference in rating.
        const REDUNDANT: usize = 1000;
        let solution = self.pruner.0.search_one(&puzzle, Goal::SOLVE, allowance);
        let draft = Draft::new(
            puzzle,
            solution.stop.map_or(Ok(solution.solutions[0]), Err)?,
            &self.groups,
            random,
        );
        let groups = if self.recipe.is_minimal { &draft.untried[..] } else { &[] };
        let probes: Vec<_> = groups.iter().map(|&group| without(puzzle, group)).collect();
        let outcomes = self.pruner.search(&probes, 2, Clock::EachPuzzle(None))?;
        Ok(match outcomes.iter().filter(|outcome| outcome.count == 1).count() {
            0 => (self.gap(&draft, allowance)?, draft),
            redundant => (REDUNDANT * redundant, draft),
        })
    }
}

/// Adds each puzzle that has another digit in one of the `cells`, and no clash.
fn push_changes(puzzle: &Puzzle, cells: Cells, changes: &mut Vec<Puzzle>) {
    for cell in cells {
        let seen = (cells & Cells::peers(cell) | cell.into()).into_iter();
        for bit in bits(seen.fold(ALL_DIGITS, |left, it| left & !puzzle.candidates[it.index()])) {
            let mut changed = *puzzle;
            changed.candidates[cell.index()] = 1 << bit;
            changes.push(changed);
        }
    }
}
