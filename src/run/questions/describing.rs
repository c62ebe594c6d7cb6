//! The extra columns of a task, and the keys by which records are sorted.

use super::if_unique;
use crate::batch::{Stop, Work, map_in_parallel};
use crate::engine::{Goal, Verdict};
use crate::logic::{Rating, Solvable, Techniques};
use crate::names::known_by_name;
use crate::puzzle::PuzzleList;
use crate::run::answer::{Answer, Detail, Facts, RecordStatus};
use crate::run::collector::Collector;
use crate::solver::{Solver, classic};

/// A column that [`Task::with`](crate::Task::with) adds. It describes the record's own puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Extra {
    /// The number of givens.
    Clues,
    /// The first solution, if there is one.
    Solution,
    /// The rating of a unique classic puzzle.
    Rating,
    /// The [automorphisms](crate::Puzzle::automorphisms) of a classic puzzle.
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

/// What [`Task::sort`](crate::Task::sort) orders records by.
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

/// For each puzzle, what the `extras` show that takes a search.
pub fn facts(
    solver: &Solver,
    extras: &[Extra],
    scale: Techniques,
    puzzles: &PuzzleList,
) -> Vec<Facts> {
    let rates = extras.contains(&Extra::Rating);
    if !rates && !extras.contains(&Extra::Solution) {
        return Vec::new();
    }
    let goal = if rates { Goal::PROVE } else { Goal::SOLVE };
    solver.runner.search_then(puzzles, goal, &|index, outcome, allowance| {
        let rate = || {
            let puzzle = classic(puzzles.get(index));
            rating(solver, Solvable::unique(&puzzle, &outcome.solutions[0], allowance), scale)
        };
        let rated = (rates && outcome.verdict() == Verdict::Unique).then(rate).transpose();
        let (stop, [solution, _]) = (outcome.stop.or(rated.err()), outcome.kept(goal));
        let solution = solution.filter(|_| stop.is_none());
        Facts { solution, rating: rated.ok().flatten(), stopped: stop.map(RecordStatus::from) }
    })
}

/// The rating alone, which unlike a difficulty needs no step beyond the first trial.
fn rating(solver: &Solver, solvable: Solvable, scale: Techniques) -> Result<Rating, Stop> {
    Ok(solver.strategist.rate_up_to(solvable.on_scale(scale), Rating::BEYOND)?.rating())
}

pub fn sort_keys(solver: &Solver, key: SortKey, scale: Techniques, out: &mut Collector) {
    let keyed = |key: u64, work| Answer::new(RecordStatus::Ok, work).with(Detail::Key(key));
    let puzzles = out.puzzles();
    out.sorts = true;
    match key {
        SortKey::Clues => out.for_each(|out, record, index| {
            out.put(record, &mut keyed(puzzles.get(index).clues() as u64, Work::default()));
        }),
        SortKey::Rating => {
            let ratings = solver.reason_each(puzzles, &|solvable| rating(solver, solvable, scale));
            let answer = |rating: Rating| keyed(rating.tenths().into(), Work::default());
            out.put_all(ratings.into_iter().map(|it| if_unique(it, answer)));
        }
        // Each puzzle by itself, since in a batch its guesses depend on the others.
        SortKey::Guesses => out.put_all(map_in_parallel(puzzles.len(), &|index| {
            let mut walk = solver.runner.walk(puzzles.get(index));
            walk.nth(1);
            let work = walk.work();
            walk.stop().map_or_else(|| keyed(work.guesses, work), |stop| Answer::new(stop, work))
        })),
    }
}
