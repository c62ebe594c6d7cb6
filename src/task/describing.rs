//! The extra columns of a task, and the keys by which records are sorted.

use super::{Collector, Search};
use crate::answer::{Answer, Detail, Facts, RecordStatus as Status};
use crate::batch::{Allowance, Stop, Work, map_in_parallel};
use crate::engine::{Goal, Outcome, Verdict, Walk};
use crate::logic::{Rating, Solvable, Techniques};
use crate::names::known_by_name;
use crate::puzzle::{Puzzle, PuzzleSlice};
use crate::read::Records;
use crate::solver::Solver;

/// A column that [`Task::with`](super::Task::with) adds. It describes the record's own puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Extra {
    /// The number of givens.
    Clues,
    /// The first solution, if there is one.
    Solution,
    /// The rating of a unique classic puzzle.
    Rating,
    /// The [automorphisms](Puzzle::automorphisms) of a classic puzzle.
    Automorphisms,
}

impl Extra {
    /// Every extra column.
    pub const ALL: &'static [Self] =
        &[Self::Clues, Self::Solution, Self::Rating, Self::Automorphisms];

    /// The name of the column.
    pub fn name(self) -> &'static str {
        ["clues", "solution", "rating", "automorphisms"][self as usize]
    }
}

known_by_name!(Extra, Self::ALL);

/// What [`Task::sort`](super::Task::sort) orders records by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SortKey {
    /// The number of givens.
    Clues,
    /// The rating of a unique classic puzzle.
    Rating,
    /// The guesses that the engine needs to prove a puzzle unique, or to find that it is not.
    Guesses,
}

impl SortKey {
    /// Every key.
    pub const ALL: &'static [Self] = &[Self::Clues, Self::Rating, Self::Guesses];

    /// The name on the command line.
    pub fn name(self) -> &'static str {
        ["clues", "rating", "guesses"][self as usize]
    }
}

known_by_name!(SortKey, Self::ALL);

impl Solver {
    /// For each valid record, what the `extras` show that takes a search.
    pub(super) fn facts(
        &self,
        extras: &[Extra],
        scale: Techniques,
        records: &Records,
    ) -> Vec<Facts> {
        let rates = extras.contains(&Extra::Rating);
        if !rates && !extras.contains(&Extra::Solution) {
            return Vec::new();
        }
        let goal = if rates { Goal::PROVE } else { Goal::SOLVE };
        let answers =
            self.search_then(records.slice(), goal, &|index, outcome, kept, allowance| {
                let answer = Search::Solve.answer(outcome, kept);
                let Some(puzzle) = records.classic().get(index).filter(|_| rates) else {
                    return Ok(answer);
                };
                let rating = self.rating_of(puzzle, outcome, scale, allowance)?;
                Ok(answer.with(rating.map_or(Detail::None, Detail::Rating)))
            });
        let facts = |Answer { status, solutions: [solution, _], detail, .. }| Facts {
            solution,
            rating: if let Detail::Rating(rating) = detail { Some(rating) } else { None },
            stopped: Some(status).filter(|it| matches!(it, Status::Timeout | Status::Partial)),
        };
        answers.into_iter().map(facts).collect()
    }

    /// The rating alone, which unlike a difficulty needs no step beyond the first trial.
    fn rating_of(
        &self,
        puzzle: &Puzzle,
        proof: &Outcome,
        scale: Techniques,
        allowance: Allowance,
    ) -> Result<Option<Rating>, Stop> {
        if proof.verdict() != Verdict::Unique {
            return Ok(None);
        }
        let solvable = Solvable::unique(puzzle, &proof.solutions[0], allowance).on_scale(scale);
        Ok(Some(self.strategist.rate_up_to(solvable, Rating::BEYOND)?.rating()))
    }

    pub(super) fn sort_key_block(&self, key: SortKey, scale: Techniques, out: &mut Collector) {
        let (records, keyed) =
            (out.records, |key: u64, work| Answer::new(Status::Ok, work).with(Detail::Key(key)));
        match key {
            SortKey::Clues => out.for_each(|out, record, index| {
                out.put(record, &mut keyed(records.puzzle(index).clues() as u64, Work::default()));
            }),
            SortKey::Rating => out.put_all(self.search_then(
                records.slice(),
                Goal::PROVE,
                &|index, proof, _, allowance| {
                    Ok(
                        match self.rating_of(&records.classic()[index], proof, scale, allowance)? {
                            Some(rating) => keyed(rating.tenths().into(), proof.work),
                            None => Answer::new(proof.verdict(), proof.work),
                        },
                    )
                },
            )),
            // Each puzzle by itself, since in a batch its guesses depend on the others.
            SortKey::Guesses => out.put_all(map_in_parallel(records.puzzles().count(), &|index| {
                let (work, stop) = match records.slice() {
                    PuzzleSlice::Classic(all) => proof_of(self.runner.walk(&all[index])),
                    PuzzleSlice::OnBoard(all) => proof_of(
                        self.runner.walk_on_board(&all[index], self.settings.budget.start()),
                    ),
                };
                stop.map_or_else(|| keyed(work.guesses, work), |stop| Answer::new(stop, work))
            })),
        }
    }
}

fn proof_of(mut walk: impl Walk) -> (Work, Option<Stop>) {
    walk.nth(1);
    (walk.work(), walk.stop())
}
