//! Rating a puzzle.

use super::{
    Constraint, Deduction, Level, Rating, Ratings, Solvable, Strategist, Technique, Techniques,
};
use crate::batch::Stop;
use crate::puzzle::size;

/// How hard a puzzle is for a person, on the scale of Sudoku Explainer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Difficulty {
    rating: Rating,
    hardest: Option<Technique>,
    first_placement: Option<Rating>,
    first_step: Option<Rating>,
    uses: [u16; Technique::COUNT],
}

impl Difficulty {
    pub(super) const NONE: Self = Self {
        rating: Rating::ZERO,
        hardest: None,
        first_placement: None,
        first_step: None,
        uses: [0; Technique::COUNT],
    };

    /// The highest rating of any step: ER.
    pub fn rating(&self) -> Rating {
        self.rating
    }

    /// The level of the rating.
    pub fn level(&self) -> Level {
        self.rating.level()
    }

    /// The technique of the first step that has the highest rating. A full grid has none.
    pub fn hardest(&self) -> Option<Technique> {
        self.hardest
    }

    /// The highest rating up to the first placement: EP.
    pub fn first_placement(&self) -> Rating {
        self.first_placement.unwrap_or(self.rating)
    }

    /// The rating of the first step: ED.
    pub fn first_step(&self) -> Rating {
        self.first_step.unwrap_or(self.rating)
    }

    /// The number of steps.
    pub fn steps(&self) -> usize {
        self.uses.iter().copied().map(usize::from).sum()
    }

    /// The number of steps by `technique`.
    pub fn uses(&self, technique: Technique) -> usize {
        self.uses[technique as usize].into()
    }

    pub(super) fn add(&mut self, step: &Deduction) {
        if step.rating > self.rating {
            (self.rating, self.hardest) = (step.rating, Some(step.technique));
        }
        self.first_step.get_or_insert(step.rating);
        self.first_placement = self.first_placement.or(step.placement.map(|_| self.rating));
        self.uses[step.technique as usize] += 1;
    }
}

impl Strategist {
    /// The difficulty of a unique puzzle.
    pub fn rate(&self, solvable: Solvable) -> Result<Difficulty, Stop> {
        let mut difficulty = Difficulty::NONE;
        self.follow(solvable, solvable.scale, |step, _| {
            difficulty.add(&step);
            true
        })?;
        Ok(difficulty)
    }

    /// The difficulty of a unique puzzle, if its rating is among `wanted`. For a puzzle beyond the
    /// techniques, the steps count only up to the first trial.
    pub fn rate_within(
        &self,
        solvable: Solvable,
        wanted: Ratings,
    ) -> Result<Option<Difficulty>, Stop> {
        let (wanted, ceiling) = match solvable.scale.nests() {
            // With nested chains every puzzle has a numeric rating, so `9.5+` means 9.5 or more.
            true => (Ratings::new(wanted.low.lower_bound(), wanted.high), wanted.high),
            false => (wanted, wanted.ceiling()),
        };
        let difficulty = self.rate_up_to(solvable, ceiling)?;
        Ok(Some(difficulty).filter(|it| it.rating <= ceiling && wanted.contains(it.rating)))
    }

    /// The level of a unique puzzle. Rating stops above `Hard`, so the slow techniques never run.
    pub fn level(&self, solvable: Solvable) -> Result<Level, Stop> {
        Ok(self.rate_up_to(solvable, Level::Hard.ratings().high)?.level())
    }

    /// A cheap score that is high for extreme puzzles: the candidates that the simple techniques
    /// leave, minus one for each constraint with two options, since chains are made of those.
    pub(crate) fn hardness_estimate(&self, solvable: Solvable) -> Result<usize, Stop> {
        let end = self.follow(
            solvable,
            up_to(Techniques::ALL, Technique::HiddenPair.lowest_rating()),
            |_, _| true,
        )?;
        let links = Constraint::all().filter(|&constraint| size(end.options(constraint)) == 2);
        Ok(end.all_candidates().count().saturating_sub(links.count()))
    }

    /// Rates until a step is above `ceiling`, or the techniques stall. Either counts as a trial.
    pub(crate) fn rate_up_to(
        &self,
        solvable: Solvable,
        ceiling: Rating,
    ) -> Result<Difficulty, Stop> {
        let mut difficulty = Difficulty::NONE;
        let end = self.follow(solvable, up_to(solvable.scale, ceiling), |step, _| {
            difficulty.add(&step);
            step.rating <= ceiling
        })?;
        if !end.open().is_empty() {
            (difficulty.rating, difficulty.hardest) = (Rating::BEYOND, Some(Technique::Trial));
            difficulty.uses[Technique::Trial as usize] = 1;
        }
        Ok(difficulty)
    }
}

/// The techniques of `scale` up to the last whose lowest rating is within `ceiling`. Earlier ones
/// stay even if rated higher, since leaving one out would change the path of the solve.
fn up_to(scale: Techniques, ceiling: Rating) -> Techniques {
    let allowed = scale.without(Technique::Trial);
    let last = allowed.iter().filter(|technique| technique.lowest_rating() <= ceiling).last();
    allowed.filter(|technique| last.is_some_and(|last| technique as usize <= last as usize))
}
