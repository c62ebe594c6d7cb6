//! Puzzles from a seed, in numbered attempts that any thread can make.

use super::full_grid::full_grid;
use super::pruner::{Draft, without};
use super::{CheckedRecipe, Method, Pruner};
use crate::batch::{Allowance, Budget, Clock, Stop, Vectors};
use crate::logic::{Rating, Solvable, Strategist};
use crate::puzzle::{Board, Cell, Cells, Class, Grid, Puzzle};
use crate::random::Random;

/// The puzzles that an attempt draws: enough to fill the lanes of the planes kernel. Changing it
/// changes the puzzles of every seed.
const DRAWS: usize = 256;
/// Rating takes far longer than drawing, so fewer are drawn if they are to be rated.
const RATED_DRAWS: usize = 32;

/// From this rating up, rating is so slow and hits are so rare that drafts are first screened by
/// [`Strategist::hardness_estimate`].
const EXTREME: Rating = Rating::from_tenths(90);

/// A generated puzzle.
#[derive(Clone, Debug)]
pub struct GeneratedPuzzle {
    /// The puzzle.
    pub puzzle: Puzzle,
    /// Its only solution.
    pub solution: Grid,
    /// Its equivalence class, used to drop it if an earlier puzzle was equivalent.
    pub class: Class,
}

/// Makes the puzzles of one recipe and seed.
pub struct Generator {
    pub(super) recipe: CheckedRecipe,
    pub(super) groups: Vec<Cells>,
    pub(super) pruner: Pruner,
    seed: u64,
    strategist: Strategist,
}

impl Generator {
    /// The searches for uniqueness are bounded by the size of the board, so they run without a
    /// budget.
    pub fn new(recipe: CheckedRecipe, seed: u64, vectors: Vectors) -> Self {
        let cells = |group: Vec<usize>| group.into_iter().map(Cell::at).collect();
        let groups = recipe.symmetry.groups(Board::classic()).into_iter().map(cells).collect();
        let pruner = Pruner::new(vectors, Budget::default());
        Self { recipe, groups, pruner, seed, strategist: Strategist::default() }
    }

    /// Whether no clue of the puzzles is redundant.
    pub fn is_minimal(&self) -> bool {
        self.recipe.is_minimal
    }

    /// The puzzles of the attempt with this `number`: those of some random draws that meet the
    /// recipe, or else what a search near the best of them finds. There may be none.
    pub fn attempt(&self, number: u64, allowance: Allowance) -> Result<Vec<GeneratedPuzzle>, Stop> {
        allowance.check()?;
        let random = &mut Random::stream(self.seed, number);
        let drafts = match self.recipe.pattern {
            Some(cells) => self.fill(cells, random, allowance)?,
            None => self.draw_and_climb(random, allowance)?,
        };
        let made = |Draft { puzzle, solution, .. }| GeneratedPuzzle {
            puzzle,
            solution,
            class: Class::of(&puzzle),
        };
        Ok(drafts.into_iter().map(made).collect())
    }

    fn draw_and_climb(
        &self,
        random: &mut Random,
        allowance: Allowance,
    ) -> Result<Vec<Draft>, Stop> {
        let count = if self.recipe.ratings.is_some() { RATED_DRAWS } else { DRAWS };
        let mut drafts: Vec<_> = (0..count).map(|_| self.draw(random)).collect();
        if self.recipe.method == Method::Reveal {
            drafts = self.reveal(drafts, random)?;
        }
        let judged = self.finish(drafts, allowance)?;
        let (mut hits, misses): (Vec<_>, Vec<_>) =
            judged.into_iter().partition(|(gap, _)| *gap == 0);
        if hits.is_empty() {
            hits.extend(self.climb(misses, random, allowance)?);
        }
        Ok(hits.into_iter().map(|(_, draft)| draft).collect())
    }

    fn draw(&self, random: &mut Random) -> Draft {
        let solution = full_grid(random);
        let mut draft = Draft::new(solution.into(), solution, &self.groups, random);
        match &self.recipe.counts {
            _ if self.recipe.is_minimal => {}
            Some(counts) => draft.fewest = counts[random.below(counts.len())],
            None => draft.stops_early = true,
        }
        draft
    }

    /// Reveals the groups of each full draft in its order, until there is one solution.
    fn reveal(&self, drafts: Vec<Draft>, random: &mut Random) -> Result<Vec<Draft>, Stop> {
        let showing = |draft: &Draft, groups: usize| {
            without(draft.puzzle, draft.untried[groups..].iter().copied().collect())
        };
        // More clues never add a solution, so the first unique puzzle can be found by binary
        // search.
        let mut bounds = vec![(0, self.groups.len()); drafts.len()];
        while bounds.iter().any(|(few, enough)| few + 1 < *enough) {
            let middle = |&(few, enough): &(usize, usize)| (few + enough).div_ceil(2);
            let probes: Vec<_> =
                drafts.iter().zip(&bounds).map(|(draft, it)| showing(draft, middle(it))).collect();
            for (it, outcome) in
                bounds.iter_mut().zip(self.pruner.search(&probes, 2, Clock::EachPuzzle(None))?)
            {
                *it = if outcome.count == 1 { (it.0, middle(it)) } else { (middle(it), it.1) };
            }
        }
        let revealed = |(full, (_, mut groups)): (Draft, _)| {
            while full.untried[..groups].iter().map(|group| group.len()).sum::<usize>()
                < full.fewest
            {
                groups += 1;
            }
            let rest = if full.stops_early { &[][..] } else { &self.groups };
            let mut draft = Draft::new(showing(&full, groups), full.solution, rest, random);
            draft.fewest = full.fewest;
            draft
        };
        Ok(drafts.into_iter().zip(bounds).map(revealed).collect())
    }

    /// Prunes the drafts, and gives each with its distance from the recipe.
    pub(super) fn finish(
        &self,
        mut drafts: Vec<Draft>,
        allowance: Allowance,
    ) -> Result<Vec<(usize, Draft)>, Stop> {
        self.pruner.prune(&mut drafts, Clock::EachPuzzle(None));
        drafts.into_iter().map(|draft| Ok((self.gap(&draft, allowance)?, draft))).collect()
    }

    pub(super) fn gap(&self, draft: &Draft, allowance: Allowance) -> Result<usize, Stop> {
        /// The distance for each clue too many or too few. It outweighs any difference in rating,
        /// because counting clues is far cheaper than rating.
        const CLUE: usize = 1000;
        let clue_gap = self.recipe.clue_gap(draft.givens().len());
        let Some(ratings) = self.recipe.ratings.filter(|_| clue_gap == 0) else {
            return Ok(CLUE * clue_gap);
        };
        let solvable = Solvable::unique(&draft.puzzle, &draft.solution, allowance);
        if ratings.low >= EXTREME {
            let wanted = if ratings.low > Rating::from_tenths(93) { 215 } else { 170 };
            let hardness_estimate = self.strategist.hardness_estimate(solvable)?;
            if hardness_estimate < wanted {
                return Ok(CLUE / 2 + wanted - hardness_estimate);
            }
        }
        Ok(self.recipe.rating_gap(&self.strategist.rate_up_to(solvable, ratings.ceiling())?))
    }
}
