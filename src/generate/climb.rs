//! Hill climbing for a recipe that random draws rarely meet, by mutating the puzzles closest to it.
//!
//! A puzzle with a clue or two moved or changed seldom has exactly one solution. But that is cheap
//! to check, and such a puzzle is much like its parent in clues and in difficulty.

use std::collections::HashSet;

use super::Generator;
use super::pruner::{Draft, without};
use crate::batch::{Allowance, Stop};
use crate::engine::{Goal, Outcome};
use crate::puzzle::{ALL_DIGITS, Cells, Puzzle, bits, size};
use crate::random::Random;

/// The number of closest puzzles that are kept for the next round to mutate.
const PARENTS: usize = 16;
const CHILDREN: usize = 512;
/// The rounds without a closer puzzle after which an attempt gives up.
const MOST_IDLE_ROUNDS: usize = 400;

impl Generator {
    /// Climbs from `parents`, each with its distance from the recipe, to a draft that meets it.
    pub(super) fn climb(
        &self,
        mut parents: Vec<(usize, Draft)>,
        random: &mut Random,
        allowance: Allowance,
    ) -> Result<Option<(usize, Draft)>, Stop> {
        let (mut closest, mut idle_rounds, mut seen) = (usize::MAX, 0, HashSet::new());
        let mut outcomes = vec![Outcome::default(); CHILDREN];
        while idle_rounds < MOST_IDLE_ROUNDS {
            allowance.check()?;
            // Among equals the newer drafts stay, so that the search keeps moving on a plateau.
            parents.sort_by_key(|&(distance, _)| distance);
            parents.truncate(PARENTS);
            match parents[0].0 {
                0 => return Ok(Some(parents.swap_remove(0))),
                distance if distance < closest => (closest, idle_rounds) = (distance, 0),
                _ => idle_rounds += 1,
            }

            let child = |_| self.mutated(&parents[random.below(parents.len())].1, random);
            let children: Vec<_> = (0..CHILDREN).filter_map(child).collect();
            let outcomes = &mut outcomes[..children.len()];
            self.pruner.0.search(&children, outcomes, Goal::PROVE);
            let groups = if self.recipe.is_minimal { &self.groups[..] } else { &[] };
            let proper = children
                .into_iter()
                .zip(&*outcomes)
                .filter(|(child, it)| it.count == 1 && seen.insert(*child));
            let drafts =
                proper.map(|(child, it)| Draft::new(child, it.solutions[0], groups, random));
            let mut judged = self.finish(drafts.collect(), allowance)?;
            judged.retain(|(_, new)| parents.iter().all(|(_, old)| old.puzzle != new.puzzle));
            parents.splice(..0, judged);
        }
        Ok(None)
    }

    /// `parent` with one or two groups of clues removed, and one or two added that do not clash.
    fn mutated(&self, parent: &Draft, random: &mut Random) -> Option<Puzzle> {
        let (fewer, more) =
            [(1, 1), (1, 1), (1, 1), (1, 1), (1, 2), (1, 2), (2, 1), (2, 2)][random.below(8)];
        let (mut puzzle, mut givens) = (parent.puzzle, parent.givens());
        for _ in 0..fewer {
            let group = self.random_group(givens, random)?;
            (puzzle, givens) = (without(puzzle, group), givens - group);
        }
        for _ in 0..more {
            for cell in self.random_group(Cells::ALL - givens, random)? {
                let seen = (givens & Cells::peers(cell)).into_iter();
                let left =
                    seen.fold(ALL_DIGITS, |left, peer| left & !puzzle.candidates[peer.index()]);
                puzzle.candidates[cell.index()] = 1 << bits(left).nth(random.below(size(left)))?;
                givens |= cell.into();
            }
        }
        Some(puzzle).filter(|&child| child != parent.puzzle)
    }

    fn random_group(&self, within: Cells, random: &mut Random) -> Option<Cells> {
        if within.is_empty() {
            return None;
        }
        let mut draws = std::iter::repeat_with(|| self.groups[random.below(self.groups.len())]);
        draws.find(|&group| (group - within).is_empty())
    }
}
