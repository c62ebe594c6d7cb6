//! Explaining and rating through a [`Solver`].

use super::{Proved, Solver, classic};
use crate::batch::Stop;
use crate::engine::{Goal, IfUnique};
use crate::logic::{Difficulty, Explanation, Mistake, Solvable, Techniques};
use crate::puzzle::{Puzzle, PuzzleList};

/// What the techniques make of a classic puzzle with one solution.
type Reasoning<'a, T> = &'a (dyn Fn(Solvable) -> Result<T, Stop> + Sync);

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
        self.rate_batch(std::slice::from_ref(puzzle)).remove(0)
    }

    /// [`rate`](Self::rate) for each puzzle, in order.
    pub fn rate_batch(&self, puzzles: &[Puzzle]) -> Vec<IfUnique<Difficulty>> {
        self.reason_batch(puzzles, &|solvable| self.strategist.rate(solvable))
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
        self.explain_batch(std::slice::from_ref(puzzle), techniques).remove(0)
    }

    /// [`explain`](Self::explain) for each puzzle, in order.
    pub fn explain_batch(
        &self,
        puzzles: &[Puzzle],
        techniques: Techniques,
    ) -> Vec<IfUnique<Explanation>> {
        self.reason_batch(puzzles, &|solvable| self.strategist.explain(solvable, techniques))
    }

    /// The steps from a part-played `position` up to the next placement.
    pub fn hint(&self, position: &Puzzle, techniques: Techniques) -> IfUnique<Explanation> {
        self.reason_batch(&[*position], &|it| self.strategist.hint(it, techniques)).remove(0)
    }

    /// The wrong entries and wrongly erased marks of a `position` that was played from `original`.
    pub fn mistakes(&self, original: &Puzzle, position: &Puzzle) -> IfUnique<Vec<Mistake>> {
        let outcome = self.search_one(original, Goal::PROVE);
        outcome.if_unique(|_| Ok(Mistake::all(original, &outcome.solutions[0], position)))
    }

    /// Proves each classic puzzle unique, and goes on with `reasoning` within the same time.
    pub(crate) fn reason_each<T: Send>(
        &self,
        puzzles: &PuzzleList,
        reasoning: Reasoning<T>,
    ) -> Vec<Proved<T>> {
        self.if_unique_each(puzzles, &|index, proof, allowance| {
            reasoning(Solvable::unique(
                &classic(puzzles.get(index)),
                &proof.solutions[0],
                allowance,
            ))
        })
    }

    fn reason_batch<T: Send>(
        &self,
        puzzles: &[Puzzle],
        reasoning: Reasoning<T>,
    ) -> Vec<IfUnique<T>> {
        let answers = self.in_pool(|| self.reason_each(&puzzles.iter().collect(), reasoning));
        answers.into_iter().map(|(answer, _)| answer).collect()
    }
}
