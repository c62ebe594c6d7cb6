//! The candidates that techniques leave, and those that are in some solution.

use super::{Solver, classic};
use crate::batch::{Allowance, Stop, Work};
use crate::cover::Unsupported;
use crate::engine::{Goal, Outcome, Reduced, Verdict};
use crate::logic::{Reduction, Solvable, Techniques};
use crate::puzzle::{BoardPuzzle, Puzzle, PuzzleList, PuzzleView};

/// What is left of the candidates of a puzzle that has a solution.
#[derive(Clone)]
pub struct CandidatesLeft {
    pub marks: BoardPuzzle,
    /// For a classic puzzle, what has gone and which cells are ready to fill.
    pub reduction: Option<Reduction>,
}

impl Solver {
    /// The candidates that are left when `techniques` stall. No trial is made, and the uniqueness
    /// techniques are used only if `puzzle` has one solution.
    pub fn candidates(&self, puzzle: &Puzzle, techniques: Techniques) -> Reduced {
        self.reduced(puzzle.into(), Some(techniques), |marks| classic(marks.view()))
    }

    /// The candidates of `puzzle` that are in some solution.
    pub fn exact_candidates(&self, puzzle: &Puzzle) -> Reduced {
        self.reduced(puzzle.into(), None, |marks| classic(marks.view()))
    }

    /// The same on any board, and under any further rules. The candidates come without those rules.
    ///
    /// ```
    /// use sudoku_dlx::{BoardPuzzle, Reduced, Solver};
    ///
    /// let puzzle: BoardPuzzle = ".Shape~4x4.Cage~3~R1C1~R1C2".parse()?;
    /// let Reduced::Candidates(left) = Solver::new().exact_candidates_on_board(&puzzle)? else { panic!() };
    /// assert!(left.view().marks().starts_with("12..12....34..34"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`search`](Self::search).
    pub fn exact_candidates_on_board<'a>(
        &self,
        puzzle: impl Into<PuzzleView<'a>>,
    ) -> Result<Reduced<BoardPuzzle>, Unsupported> {
        Ok(self.reduced(self.searchable(puzzle.into())?, None, |marks| marks))
    }

    fn reduced<P>(
        &self,
        puzzle: PuzzleView,
        techniques: Option<Techniques>,
        typed: fn(BoardPuzzle) -> P,
    ) -> Reduced<P> {
        match self.on_one(puzzle, |list| self.candidates_each(list, techniques)).0 {
            Ok(Some(left)) => Reduced::Candidates(typed(left.marks)),
            Ok(None) => Reduced::None,
            Err(stop) => Reduced::Stopped(stop),
        }
    }

    /// What `techniques` leave of each classic puzzle. Without any, the candidates that are in some
    /// solution, on any board. With each comes the work of the search for its first solutions.
    pub(crate) fn candidates_each(
        &self,
        puzzles: &PuzzleList,
        techniques: Option<Techniques>,
    ) -> Vec<(Result<Option<CandidatesLeft>, Stop>, Work)> {
        let left = |puzzle: PuzzleView, proof: &Outcome, allowance: Allowance| {
            let (marks, reduction) = match (proof.verdict(), techniques) {
                (Verdict::Stopped(stop), _) => return Err(stop),
                (Verdict::None, _) => return Ok(None),
                (_, None) => {
                    let marks = self.union_of_solutions(puzzle, proof, allowance)?;
                    let both = puzzle.classic().zip(marks.view().classic());
                    (marks, both.map(|(start, left)| Reduction::new(&start, &left)))
                }
                (verdict, Some(techniques)) => {
                    let puzzle = &classic(puzzle);
                    let solvable = match verdict {
                        Verdict::Unique => Solvable::unique(puzzle, &proof.solutions[0], allowance),
                        _ => Solvable::ambiguous(puzzle, allowance),
                    };
                    let reduction = self.strategist.reduce(solvable, techniques)?;
                    (reduction.left().into(), Some(reduction))
                }
            };
            Ok(Some(CandidatesLeft { marks, reduction }))
        };
        self.runner.search_then(puzzles, Goal::PROVE, &|index, proof, allowance| {
            (left(puzzles.get(index), proof, allowance), proof.work)
        })
    }

    /// The union of the solutions of `puzzle`, of which `proof` has the first.
    pub(crate) fn union_of_solutions(
        &self,
        puzzle: PuzzleView,
        proof: &Outcome,
        allowance: Allowance,
    ) -> Result<BoardPuzzle, Stop> {
        let mut union: Vec<_> = proof.solution(0).cells().collect();
        // Each cell that is settled narrows the searches for the later ones.
        let mut narrowed = BoardPuzzle::from(puzzle);
        for cell in (0..union.len()).filter(|_| proof.count > 1) {
            while let unseen @ 1.. = puzzle.candidates(cell) & !union[cell] {
                narrowed.set(cell, unseen);
                let outcome = self.runner.search_one(&narrowed, Goal::SOLVE, allowance);
                outcome.stop.map_or(Ok(()), Err)?;
                if outcome.count == 0 {
                    break;
                }
                union
                    .iter_mut()
                    .zip(outcome.solution(0).cells())
                    .for_each(|(all, one)| *all |= one);
            }
            narrowed.set(cell, union[cell]);
        }
        Ok(puzzle.board().with_candidates(union))
    }
}
