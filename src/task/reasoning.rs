//! The tasks that go on from a proof with the techniques.

use super::{Collector, Search};
use crate::answer::{Answer, Detail, RecordStatus as Status};
use crate::batch::{Allowance, Stop, Work};
use crate::engine::{Goal, Outcome, Verdict};
use crate::logic::{Explanation, Mistake, Rating, Ratings, Reduction, Solvable, Techniques};
use crate::puzzle::{AnyPuzzle, Puzzle, PuzzleSlice};
use crate::solver::Solver;
use crate::text::counted;
use crate::write::Format;

const ALREADY_SOLVED: &str = "The grid is already solved.";

/// Finds the candidates of a puzzle from its proof, unless it has no solution.
type Reduce<'a> =
    dyn Fn(&Puzzle, &Outcome, Allowance) -> Result<Option<Reduction>, Stop> + Sync + 'a;

impl Solver {
    /// The verdict of each puzzle, or for a unique one what `answer` makes of it.
    fn answer_unique(
        &self,
        puzzles: &[Puzzle],
        answer: &(dyn Fn(Solvable) -> Result<Answer, Stop> + Sync),
    ) -> Vec<Answer> {
        self.search_then(
            PuzzleSlice::Classic(puzzles),
            Goal::PROVE,
            &|index, outcome, _, allowance| match outcome.verdict() {
                Verdict::Unique => {
                    answer(Solvable::unique(&puzzles[index], &outcome.solutions[0], allowance))
                }
                verdict => Ok(Answer::new(verdict, outcome.work)),
            },
        )
    }

    pub(super) fn rate_block(
        &self,
        wanted: Option<Ratings>,
        scale: Techniques,
        out: &mut Collector,
    ) {
        let shows_steps = matches!(out.format(), None | Some(Format::Csv | Format::Jsonl));
        out.put_all(self.answer_unique(out.records.classic(), &|solvable| {
            let solvable = solvable.on_scale(scale);
            let rated =
                |it| Answer::new(Status::Unique, Work::default()).with(Detail::Difficulty(it));
            if shows_steps && wanted.is_none() {
                return self.strategist.rate(solvable).map(rated);
            }
            let difficulty =
                match self.strategist.rate_within(solvable, wanted.unwrap_or(Ratings::ALL))? {
                    None => return Ok(Answer::new(Status::Outside, Work::default())),
                    // The rating is known where the techniques stall, but the steps go on.
                    Some(it) if shows_steps && it.rating() == Rating::BEYOND => {
                        self.strategist.rate(solvable)?
                    }
                    Some(difficulty) => difficulty,
                };
            Ok(rated(difficulty))
        }));
    }

    pub(super) fn level_block(&self, out: &mut Collector) {
        let records = out.records;
        out.put_all(self.search_then(
            records.slice(),
            Goal::PROVE,
            &|index, outcome, kept, allowance| {
                let mut answer = Search::Check.answer(outcome, kept);
                if let (Status::Unique, Some(puzzle)) =
                    (answer.status, records.classic().get(index))
                {
                    let solvable = Solvable::unique(puzzle, &outcome.solutions[0], allowance);
                    answer.detail = Detail::Level(self.strategist.level(solvable)?);
                }
                Ok(answer)
            },
        ));
    }

    pub(super) fn candidates_block(&self, out: &mut Collector, reduce: &Reduce) {
        let puzzles = out.records.classic();
        out.put_all(self.search_then(
            out.records.slice(),
            Goal::PROVE,
            &|index, outcome, _, allowance| {
                Ok(match reduce(&puzzles[index], outcome, allowance)? {
                    Some(left) => {
                        Answer::new(Status::Ok, outcome.work).with(Detail::Candidates(left.into()))
                    }
                    None => Answer::new(Status::None, outcome.work),
                })
            },
        ));
    }

    pub(super) fn explain_block(&self, techniques: Techniques, out: &mut Collector) {
        out.put_all(self.answer_unique(out.records.classic(), &|solvable| {
            let explanation = self.strategist.explain(solvable, techniques)?;
            let summary = summary_of_solve(&explanation, techniques);
            Ok(steps(explanation, Some(summary)))
        }));
    }

    pub(super) fn hint_block(
        &self,
        techniques: Techniques,
        original: Option<&Puzzle>,
        out: &mut Collector,
    ) {
        let played = out.records.classic();
        let proof = original.map(|original| (original, self.search_one(original, Goal::PROVE)));
        if let Some((_, proof)) = proof.as_ref().filter(|(_, it)| it.verdict() != Verdict::Unique) {
            return out.put_all(vec![Answer::new(proof.verdict(), proof.work); played.len()]);
        }
        let positions: Vec<_> =
            played.iter().map(|it| it.within(original.unwrap_or(&Puzzle::EMPTY))).collect();
        let mut answers = self.answer_unique(&positions, &|solvable| {
            let hint = self.strategist.hint(solvable, techniques)?;
            let summary = match hint.has_stalled() {
                true => Some("The techniques stall before a digit is placed."),
                false => hint.steps().is_empty().then_some(ALREADY_SOLVED),
            };
            Ok(steps(hint, summary.map(String::from)))
        });
        for (index, answer) in answers.iter_mut().enumerate() {
            let of_position = |(original, proof): &(&Puzzle, Outcome)| {
                Mistake::all(original, &proof.solutions[0], &played[index])
            };
            let mistakes = proof.as_ref().map(of_position).unwrap_or_default();
            if !mistakes.is_empty() {
                *answer = Answer::new(Status::Wrong, answer.work).with(Detail::Mistakes(mistakes));
            } else if answer.explanation().is_some() {
                answer.puzzle = Some(AnyPuzzle::Classic(positions[index]));
            }
        }
        out.put_all(answers);
    }
}

fn steps(explanation: Explanation, summary: Option<String>) -> Answer {
    let status = if explanation.has_stalled() { Status::Stalled } else { Status::Unique };
    Answer::new(status, Work::default()).with(Detail::Steps(explanation.into(), summary))
}

fn summary_of_solve(explanation: &Explanation, techniques: Techniques) -> String {
    let difficulty = explanation.difficulty();
    let (steps, rating) = (counted(difficulty.steps() as u64, "step"), difficulty.rating());
    match difficulty.hardest() {
        _ if explanation.has_stalled() => format!("The techniques stall after {steps}."),
        None => ALREADY_SOLVED.into(),
        // With fewer techniques the steps say little about the puzzle's rating.
        Some(hardest) if ![Techniques::ALL, Techniques::WITH_NESTED].contains(&techniques) => {
            format!("Solved in {steps}; hardest technique: {hardest}.")
        }
        Some(hardest) => {
            let level = rating.level();
            format!("Solved in {steps}. Rated {rating}, {level}; hardest technique: {hardest}.")
        }
    }
}
