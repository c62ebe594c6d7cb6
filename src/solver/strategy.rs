//! Explaining and rating through a [`Solver`].

use super::Solver;
use crate::batch::{Allowance, Stop};
use crate::engine::{Goal, IfUnique, Outcome, Reduced, Verdict};
use crate::logic::{Difficulty, Explanation, Mistake, Reduction, Solvable, Techniques};
use crate::puzzle::Puzzle;

impl Solver {
    /// How hard `puzzle` is for a person.
    ///
    /// ```
    /// use sudoku_dlx::{Level, Solver, Technique};
    ///
    /// let puzzle =
    ///     "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79".parse()?;
    /// let difficulty = Solver::new().rate(&puzzle).unique().expect("it has one solution");
    /// assert_eq!(difficulty.rating().to_string(), "1.2");
    /// assert_eq!(difficulty.level(), Level::Easy);
    /// assert_eq!(difficulty.hardest(), Some(Technique::HiddenSingle));
    /// # Ok::<(), sudoku_dlx::ParseError>(())
    /// ```
    pub fn rate(&self, puzzle: &Puzzle) -> IfUnique<Difficulty> {
        self.if_unique(puzzle, |solvable| self.strategist.rate(solvable))
    }

    /// [`rate`](Self::rate) for each puzzle, in order.
    pub fn rate_batch(&self, puzzles: &[Puzzle]) -> Vec<IfUnique<Difficulty>> {
        self.if_unique_batch(puzzles, &|solvable| self.strategist.rate(solvable))
    }

    /// The steps that solve `puzzle` by these `techniques`, always the easiest first.
    ///
    /// ```
    /// use sudoku_dlx::{Solver, Techniques};
    ///
    /// let puzzle =
    ///     "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79".parse()?;
    /// let explanation = Solver::new().explain(&puzzle, Techniques::ALL).unique().unwrap();
    /// assert_eq!(explanation.steps().len(), 51);
    /// assert!(explanation.steps()[0].text().starts_with("Hidden single: in box 2, 8 fits only r1c6"));
    /// # Ok::<(), sudoku_dlx::ParseError>(())
    /// ```
    pub fn explain(&self, puzzle: &Puzzle, techniques: Techniques) -> IfUnique<Explanation> {
        self.if_unique(puzzle, |solvable| self.strategist.explain(solvable, techniques))
    }

    /// [`explain`](Self::explain) for each puzzle, in order.
    pub fn explain_batch(
        &self,
        puzzles: &[Puzzle],
        techniques: Techniques,
    ) -> Vec<IfUnique<Explanation>> {
        self.if_unique_batch(puzzles, &|solvable| self.strategist.explain(solvable, techniques))
    }

    /// The steps from a part-played `position` up to the next placement.
    pub fn hint(&self, position: &Puzzle, techniques: Techniques) -> IfUnique<Explanation> {
        self.if_unique(position, |solvable| self.strategist.hint(solvable, techniques))
    }

    /// The wrong entries and wrongly erased marks of a `position` that was played from `original`.
    pub fn mistakes(&self, original: &Puzzle, position: &Puzzle) -> IfUnique<Vec<Mistake>> {
        let outcome = self.search_one(original, Goal::PROVE);
        outcome.if_unique(|solution| Ok(Mistake::all(original, solution, position)))
    }

    /// The candidates that are left when `techniques` stall. No trial is made, and the uniqueness
    /// techniques are used only if `puzzle` has one solution.
    pub fn candidates(&self, puzzle: &Puzzle, techniques: Techniques) -> Reduced {
        let allowance = self.settings.budget.start();
        let outcome = self.runner.search_one(puzzle, Goal::PROVE, allowance);
        match self.reduce(puzzle, &outcome, techniques, allowance) {
            Ok(reduction) => reduction.map_or(Reduced::None, |it| Reduced::Candidates(it.left())),
            Err(stop) => Reduced::Stopped(stop),
        }
    }

    /// The candidates of `puzzle` that are in some solution.
    pub fn exact_candidates(&self, puzzle: &Puzzle) -> Reduced {
        let allowance = self.settings.budget.start();
        let proof = self.runner.search_one(puzzle, Goal::PROVE, allowance);
        let union = self.runner.union_of_solutions(puzzle, &proof, allowance);
        union.map_or_else(Reduced::Stopped, |it| it.map_or(Reduced::None, Reduced::Candidates))
    }

    /// What `techniques` leave of a puzzle with this `outcome`, unless it has no solution.
    pub(crate) fn reduce(
        &self,
        puzzle: &Puzzle,
        outcome: &Outcome,
        techniques: Techniques,
        allowance: Allowance,
    ) -> Result<Option<Reduction>, Stop> {
        let solvable = match outcome.verdict() {
            Verdict::Unique => Solvable::unique(puzzle, &outcome.solutions[0], allowance),
            Verdict::Multiple => Solvable::ambiguous(puzzle, allowance),
            Verdict::None => return Ok(None),
            Verdict::Stopped(stop) => return Err(stop),
        };
        self.strategist.reduce(solvable, techniques).map(Some)
    }

    fn if_unique<T>(
        &self,
        puzzle: &Puzzle,
        work: impl FnOnce(Solvable) -> Result<T, Stop>,
    ) -> IfUnique<T> {
        let allowance = self.settings.budget.start();
        let outcome = self.runner.search_one(puzzle, Goal::PROVE, allowance);
        outcome.if_unique(|solution| work(Solvable::unique(puzzle, solution, allowance)))
    }

    fn if_unique_batch<T: Send>(
        &self,
        puzzles: &[Puzzle],
        work: &(dyn Fn(Solvable) -> Result<T, Stop> + Sync),
    ) -> Vec<IfUnique<T>> {
        let each = |index: usize, outcome: &Outcome, allowance: Allowance| {
            outcome.if_unique(|grid| work(Solvable::unique(&puzzles[index], grid, allowance)))
        };
        self.in_pool(|| self.runner.search_then(puzzles, Goal::PROVE, &each))
    }
}
