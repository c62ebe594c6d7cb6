//! Why a puzzle has no solution, and drawings that may stand for unknown rules.

use super::Solver;
use crate::batch::{Allowance, Stop};
use crate::cover::Unsupported;
use crate::engine::{Goal, Verdict};
use crate::puzzle::further::SetterForm;
use crate::puzzle::{BoardPuzzle, FurtherRule, FurtherRules, PuzzleView};

/// A longer list of rules would not help a setter to find the fault.
const MOST_NAMED: usize = 12;
/// The guesses for finding them: this many times those of the first search, but at least the second number.
const GUESSES: [u64; 2] = [4, 20_000];
/// Each try is a search with a model of its own.
const MOST_TRIES: usize = 200;

impl Solver {
    /// A few further rules of `puzzle` that no grid with its givens keeps all at once, in words such as
    /// `the cage at r1c1`. There are none if it has a solution, if its givens alone have none, or if finding a
    /// short list takes more than a few times as long as the first search.
    ///
    /// ```
    /// use sudoku_dlx::{BoardPuzzle, Solver};
    ///
    /// let puzzle: BoardPuzzle = ".Cage~3~R1C1~R1C2.Cage~4~R1C8~R1C9.Thermo~R5C5~R5C6".parse()?;
    /// assert_eq!(Solver::new().conflict(&puzzle), ["the cage at r1c1", "the cage at r1c8"]);
    /// # Ok::<(), sudoku_dlx::ParseError>(())
    /// ```
    pub fn conflict<'a>(&self, puzzle: impl Into<PuzzleView<'a>>) -> Vec<String> {
        let (puzzle, allowance) = (puzzle.into(), self.settings.budget.start());
        self.in_pool(|| {
            let outcome = self.runner.search_one(puzzle, Goal::count(1), allowance);
            match outcome.verdict() {
                Verdict::None => self.conflict_in(puzzle, outcome.work.guesses, allowance),
                _ => Vec::new(),
            }
        })
    }

    /// The same for a puzzle that so many `guesses` have shown to have no solution.
    pub(crate) fn conflict_in(
        &self,
        puzzle: PuzzleView,
        guesses: u64,
        allowance: Allowance,
    ) -> Vec<String> {
        let rules = self.fewer_rules(puzzle, guesses, allowance).unwrap_or_default();
        let named = rules.iter().filter(|_| rules.len() <= MOST_NAMED);
        named.map(|rule| rule.described(puzzle.board())).collect()
    }

    /// The givens of a `puzzle` without a solution whose removal alone gives it one.
    pub(crate) fn blocking_givens(
        &self,
        puzzle: PuzzleView,
        allowance: Allowance,
    ) -> Result<Vec<usize>, Stop> {
        let mut cells = Vec::new();
        for cell in puzzle.clue_cells() {
            match self.runner.search_one(&puzzle.denying(cell), Goal::count(1), allowance).verdict()
            {
                Verdict::Stopped(stop) => return Err(stop),
                Verdict::None => {}
                _ => cells.push(cell),
            }
        }
        Ok(cells)
    }

    /// Leaves out ever shorter runs of the rules, wherever the rest still have no solution.
    fn fewer_rules(
        &self,
        puzzle: PuzzleView,
        guesses: u64,
        allowance: Allowance,
    ) -> Result<Vec<FurtherRule>, Stop> {
        let mut rules = puzzle.further_rules().to_vec();
        let (mut left, mut tries) = (guesses.saturating_mul(GUESSES[0]).max(GUESSES[1]), 0);
        let mut length = rules.len();
        while length > 0 {
            let mut start = 0;
            while start < rules.len() && tries < MOST_TRIES {
                let rest = [&rules[..start], &rules[rules.len().min(start + length)..]].concat();
                let further = FurtherRules::new(rest.clone(), SetterForm::Iss(String::new()));
                let fewer = BoardPuzzle::from(puzzle).with_further(Some(further));
                // No one try may use up what the others need.
                let mut share = left / 4;
                let (had, is_refuted) =
                    (share, self.runner.refutes(fewer.view(), &mut share, allowance)?);
                (left, tries) = (left - (had - share), tries + 1);
                if is_refuted { rules = rest } else { start += length }
            }
            length /= 2;
        }
        Ok(rules)
    }

    /// `puzzle` as it is [understood](Self::understood), unless the engine cannot search it.
    pub(crate) fn searchable<'a>(
        &self,
        puzzle: PuzzleView<'a>,
    ) -> Result<PuzzleView<'a>, Unsupported> {
        if puzzle.as_classic().is_none() {
            self.searches(puzzle)?;
        }
        self.understood(puzzle)
    }

    /// `puzzle`, unless it has a drawing that shows no rule, and several solutions: then the drawing may
    /// well stand for a rule that cannot be read. With one solution or none, the drawing changes nothing.
    pub(crate) fn understood<'a>(
        &self,
        puzzle: PuzzleView<'a>,
    ) -> Result<PuzzleView<'a>, Unsupported> {
        let Some(drawing) = puzzle.further.and_then(|it| it.stray_drawing.as_ref()) else {
            return Ok(puzzle);
        };
        let doubt = match self
            .runner
            .search_one(puzzle, Goal::CHECK, self.settings.budget.start())
            .verdict()
        {
            Verdict::Multiple => "without it there are several solutions",
            Verdict::Stopped(_) => "the puzzle was not shown in time to need none",
            _ if puzzle.board().is_classic() && !puzzle.has_further_rules() => {
                return Ok(puzzle.without_further_rules());
            }
            _ => return Ok(puzzle),
        };
        Err(Unsupported(format!("{drawing} may stand for a rule that cannot be read, and {doubt}")))
    }
}
