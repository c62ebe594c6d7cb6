//! A validated recipe, and the distance of a puzzle from it.

use std::ops::RangeInclusive;

use super::{Method, Recipe, Symmetry};
use crate::logic::{Difficulty, Level, Rating, Ratings, Technique};
use crate::puzzle::{Board, Cell, Cells, House, HouseKind};

/// No puzzle with fewer clues has just one solution (McGuire, Tugemann and Civario, 2012).
pub(super) const FEWEST_CLUES: usize = 17;
const RARELY_MINIMAL: usize = 30;
/// The fewest clues of a puzzle that full houses alone solve. They fill at most 21 cells, as each
/// uses up one of the 21 independent equations for the sums of the houses.
const FEWEST_FOR_FULL_HOUSES: usize = 60;
/// With more clues than this, some house always has just one blank.
const MOST_BEYOND_FULL_HOUSES: usize = 77;

/// A request that no puzzle can meet. It displays the reason.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Impossible(pub(crate) String);

/// A recipe, checked and with its defaults filled in.
#[derive(Clone, Debug)]
pub struct CheckedRecipe {
    pub(super) method: Method,
    pub(super) symmetry: Symmetry,
    pub(super) is_minimal: bool,
    pub(super) pattern: Option<Cells>,
    /// The allowed numbers of clues, ascending, if the recipe limits them.
    pub(super) counts: Option<Vec<usize>>,
    /// The allowed ratings, if puzzles must be rated.
    pub(super) ratings: Option<Ratings>,
    needs: Option<Technique>,
    must_be_hardest: bool,
}

macro_rules! require {
    ($condition:expr, $($reason:tt)+) => {
        if !$condition {
            return Err(Impossible(format!($($reason)+)));
        }
    };
}

impl CheckedRecipe {
    /// Fails if no puzzle can meet `recipe`, as far as that is known beforehand.
    pub fn new(recipe: &Recipe) -> Result<Self, Impossible> {
        let &Recipe { method, symmetry, needs, .. } = recipe;
        let pattern = recipe.pattern.map(|pattern| pattern.0);
        pattern.map_or(Ok(()), |cells| check_pattern(cells, recipe))?;
        require!(
            needs != Some(Technique::NestedChain),
            "puzzles are rated without nested chains while they are made; ask for one that needs a trial"
        );
        let clues =
            pattern.map(|it| it.len()..=it.len()).or(recipe.clues.clone()).unwrap_or(0..=81);
        let (fewest, most) = (*clues.start(), *clues.end());
        let is_minimal = recipe.is_minimal.unwrap_or(fewest < RARELY_MINIMAL && pattern.is_none());
        require!(most >= FEWEST_CLUES, "no puzzle with fewer than 17 clues has just one solution");
        let counts = symmetry.clue_counts(Board::classic(), fewest.max(FEWEST_CLUES)..=most)?;
        require!(
            !is_minimal || counts[0] <= MOST_BEYOND_FULL_HOUSES,
            "no puzzle with {fewest} clues is minimal"
        );

        let must_be_hardest = recipe.level.is_none() && recipe.ratings.is_none();
        let ratings = match (recipe.level.map(Level::ratings), recipe.ratings) {
            (Some(level), Some(ratings)) => {
                let both = Ratings::new(level.low.max(ratings.low), level.high.min(ratings.high));
                require!(
                    both.low <= both.high,
                    "no rating in {ratings} is of that level, which is {level}"
                );
                Some(both)
            }
            (level, ratings) => level.or(ratings).or(needs.map(ratings_as_hardest)),
        };
        if let Some(ratings) = ratings {
            check_ratings(ratings, needs, &counts, is_minimal)?;
        }
        let counts = recipe.clues.is_some().then_some(counts);
        let must_be_hardest = must_be_hardest && needs != Some(Technique::FullHouse);
        Ok(Self { method, symmetry, is_minimal, pattern, counts, ratings, needs, must_be_hardest })
    }

    /// The distance from `clues` to the nearest allowed number of clues.
    pub(super) fn clue_gap(&self, clues: usize) -> usize {
        self.counts.iter().flatten().map(|count| count.abs_diff(clues)).min().unwrap_or(0)
    }

    /// Roughly how many tenths `difficulty` is from the wanted one. It is 0 only if the recipe's
    /// ratings and technique are met.
    pub(super) fn rating_gap(&self, difficulty: &Difficulty) -> usize {
        /// Rating stops at the first step that is too hard, so how much too hard is not known.
        const TOO_HARD: usize = 3;
        const TECHNIQUE_UNUSED: usize = 4;
        let (ratings, rating) = (self.ratings.unwrap_or(Ratings::ALL), difficulty.rating());
        let outside = match ratings.contains(rating) {
            true => 0,
            false if rating > ratings.high => TOO_HARD,
            false => ratings.low.tenths_above(rating).max(1),
        };
        let lacking = self.needs.map_or(0, |technique| match difficulty.uses(technique) {
            0 => TECHNIQUE_UNUSED,
            _ => usize::from(self.must_be_hardest && difficulty.hardest() != Some(technique)),
        });
        outside + lacking
    }
}

impl Symmetry {
    /// The numbers of clues in `wanted` that a pattern on `board` can have.
    pub(crate) fn clue_counts(
        self,
        board: &Board,
        wanted: RangeInclusive<usize>,
    ) -> Result<Vec<usize>, Impossible> {
        let (fewest, most, cells) = (*wanted.start(), *wanted.end(), board.cells());
        require!(fewest <= cells, "the grid has only {cells} cells");
        let mut is_possible = vec![false; cells + 1];
        is_possible[0] = true;
        for group in self.groups(board) {
            (group.len()..=cells)
                .rev()
                .for_each(|count| is_possible[count] |= is_possible[count - group.len()]);
        }
        let counts: Vec<_> =
            (fewest..=most.min(cells)).filter(|&count| is_possible[count]).collect();
        require!(
            !counts.is_empty(),
            "no pattern with symmetry {self} has from {fewest} to {most} clues"
        );
        Ok(counts)
    }
}

fn check_pattern(cells: Cells, recipe: &Recipe) -> Result<(), Impossible> {
    let (count, symmetry) = (cells.len(), recipe.symmetry);
    require!(
        count >= FEWEST_CLUES,
        "the pattern has {count} of the 17 clues that a puzzle with one solution needs"
    );
    for kind in [HouseKind::Row, HouseKind::Column] {
        let empty: Vec<_> =
            (0..9).filter(|&line| (cells & kind.house(line).into()).is_empty()).collect();
        if let Some(pair) = empty.windows(2).find(|pair| pair[0] / 3 == pair[1] / 3) {
            let (lines, first, second) = (kind.name(), pair[0] + 1, pair[1] + 1);
            return Err(Impossible(format!(
                "{lines}s {first} and {second} of the pattern are empty, so they could change places in any solution"
            )));
        }
    }
    require!(
        recipe.clues.as_ref().is_none_or(|clues| clues.contains(&count)),
        "the pattern has {count} clues, which is not the number that is asked for"
    );
    let groups = symmetry
        .groups(Board::classic())
        .into_iter()
        .map(|it| it.into_iter().map(Cell::at).collect());
    let is_split = |group: Cells| !(group & cells).is_empty() && !(group - cells).is_empty();
    require!(
        !groups.into_iter().any(is_split),
        "the pattern does not have the symmetry {symmetry}"
    );
    let must_lose_no_cell = recipe.is_minimal == Some(true) && symmetry == Symmetry::None;
    match House::all().find(|&house| must_lose_no_cell && (Cells::from(house) - cells).is_empty()) {
        Some(house) => {
            Err(Impossible(format!("{house} of the pattern is full, so no such puzzle is minimal")))
        }
        None => Ok(()),
    }
}

fn ratings_as_hardest(technique: Technique) -> Ratings {
    match technique {
        // Only a nearly full grid needs nothing but full houses, so any easy puzzle will do.
        Technique::FullHouse => Level::Easy.ratings(),
        _ => technique.ratings(),
    }
}

fn check_ratings(
    ratings: Ratings,
    needs: Option<Technique>,
    counts: &[usize],
    is_minimal: bool,
) -> Result<(), Impossible> {
    let occurs = |technique: &&Technique| **technique != Technique::DirectClaiming;
    if let Some(technique) = needs {
        require!(
            occurs(&&technique),
            "no puzzle needs {technique}: direct pointing always gets there first"
        );
        let lowest = technique.lowest_rating();
        require!(
            lowest <= ratings.ceiling(),
            "{technique} is rated {lowest}, above {}",
            ratings.high
        );
    }
    let steps = Technique::ALL.iter().filter(occurs).flat_map(|technique| technique.each_rating());
    let possible: Vec<_> =
        steps.chain([Rating::ZERO]).filter(|&rating| ratings.contains(rating)).collect();
    require!(!possible.is_empty(), "no technique has a rating in {ratings}");
    let lowest = Technique::HiddenSingle.lowest_rating();
    let (fewest, most) = (counts[0], counts[counts.len() - 1]);
    require!(
        ratings.high >= lowest || !is_minimal && most >= FEWEST_FOR_FULL_HOUSES,
        "a rating below {lowest} takes {FEWEST_FOR_FULL_HOUSES} clues or more",
    );
    require!(
        ratings.low <= Technique::FullHouse.lowest_rating() || fewest <= MOST_BEYOND_FULL_HOUSES,
        "with {fewest} clues or more, every step is a full house, rated 1.0",
    );
    Ok(())
}
