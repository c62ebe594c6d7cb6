//! What can be asked of each puzzle of a run, and how a [`Solver`] answers a block.

mod answering;
mod collector;
mod describing;
mod plan;
mod rearranging;
mod reasoning;
mod scoring;
mod searching;
mod varying;

use std::num::NonZero;
use std::sync::Arc;

pub use collector::{BlockOutput, Collector};
pub use describing::{Extra, SortKey};

use crate::cover::Probes;
use crate::generate::Neighbourhood;
use crate::logic::{Ratings, Technique, Techniques};
use crate::puzzle::{Classes, Puzzle};
#[cfg(doc)]
use crate::{Answer, RecordStatus::*, Solver};

/// A question to ask of each puzzle. [`Solver::answer`], [`Solver::stream`] and [`Solver::pipe`] ask it.
///
/// A task serves only the classic board, unless it says otherwise. One that needs a unique puzzle
/// answers [`None`] or [`Multiple`] for any other. Each may answer [`Timeout`], [`Partial`] or [`Invalid`].
#[derive(Clone, Debug)]
#[must_use]
pub struct Task {
    pub(crate) question: Question,
    pub(crate) nth: Option<NonZero<u64>>,
    extras: Vec<Extra>,
    /// The techniques by which it rates.
    scale: Techniques,
}

#[derive(Clone, Debug)]
pub enum Question {
    Convert,
    Search(Search),
    SolveAll { limit: u64 },
    CheckMinimal,
    Estimate(Probes),
    Rate { wanted: Option<Ratings> },
    Level,
    Explain(Techniques),
    Hint { techniques: Techniques, original: Option<Box<Puzzle>> },
    Candidates(Techniques),
    ExactCandidates,
    Minimize { seed: u64 },
    Shuffle { seed: u64, copies: NonZero<u64> },
    Score,
    Sort { key: SortKey, is_reversed: bool },
    Canonical,
    CanonicalBySolution,
    Vary(Neighbourhood),
    Dedupe { excluded: Arc<Classes> },
}

/// The questions that one search answers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Search {
    Solve,
    Check,
    Count { limit: Option<u64> },
}

impl Task {
    fn new(question: Question) -> Self {
        Self { question, nth: None, extras: Vec::new(), scale: Techniques::ALL }
    }

    /// Nothing but [`Ok`], on any board: for writing puzzles in another format.
    pub fn convert() -> Self {
        Self::new(Question::Convert)
    }

    /// [`Solved`] with the first [solution](Answer::solution), or [`None`], on any board.
    pub fn solve() -> Self {
        Self::new(Question::Search(Search::Solve))
    }

    /// As [`solve`](Self::solve), with an answer for each solution up to `limit`, which is at least 1.
    pub fn solve_all(limit: Option<u64>) -> Self {
        Self::new(Question::SolveAll { limit: limit.unwrap_or(u64::MAX).max(1) })
    }

    /// [`None`], [`Unique`] or [`Multiple`] with up to two solutions, on any board. It is [`Wrong`]
    /// if the record claims a solution that is not one.
    pub fn check() -> Self {
        Self::new(Question::Search(Search::Check))
    }

    /// As [`check`](Self::check), but a unique puzzle is [`Minimal`], or else [`Redundant`] with the
    /// [clues that could go](Answer::redundant_clues).
    pub fn check_minimal() -> Self {
        Self::new(Question::CheckMinimal)
    }

    /// The [count](Answer::count), [`Exact`] or at the [`Limit`], which is at least 1, on any board.
    /// A classic puzzle is counted by the solver's [method](Solver::count_method).
    pub fn count(limit: Option<u64>) -> Self {
        Self::new(Question::Search(Search::Count { limit: limit.map(|limit| limit.max(1)) }))
    }

    /// An [estimate](Answer::estimate) of the solutions, on any board. If there are many and no probe
    /// reaches one, the answer is a count at a [`Limit`].
    pub fn estimate(probes: Probes) -> Self {
        Self::new(Question::Estimate(probes))
    }

    /// [`Unique`] with the [difficulty](Answer::difficulty).
    pub fn rate() -> Self {
        Self::new(Question::Rate { wanted: None })
    }

    /// As [`rate`](Self::rate), but it stops with [`Outside`] once the rating cannot be one of those
    /// `wanted`. Only puzzles within them are written.
    pub fn rate_within(wanted: Ratings) -> Self {
        Self::new(Question::Rate { wanted: Some(wanted) })
    }

    /// [`Unique`] with the solution, on any board, and on the classic one with the
    /// [level](Answer::level). For hard puzzles that is far quicker than a rating.
    pub fn level() -> Self {
        Self::new(Question::Level)
    }

    /// [`Unique`] or [`Stalled`] with the [explanation](Answer::explanation) by these `techniques`.
    pub fn explain(techniques: Techniques) -> Self {
        Self::new(Question::Explain(techniques))
    }

    /// As [`explain`](Self::explain), up to the next placement.
    pub fn hint(techniques: Techniques) -> Self {
        Self::new(Question::Hint { techniques, original: None })
    }

    /// As [`hint`](Self::hint), for positions that were played from `original`, whose givens still
    /// hold. One with [mistakes](Answer::mistakes) is [`Wrong`]. If the original is not unique, every
    /// answer is its verdict.
    pub fn hint_against(original: &Puzzle, techniques: Techniques) -> Self {
        Self::new(Question::Hint { techniques, original: Some(Box::new(*original)) })
    }

    /// [`Ok`] with the [candidates](Answer::candidates) that `techniques` leave, or [`None`].
    pub fn candidates(techniques: Techniques) -> Self {
        Self::new(Question::Candidates(techniques))
    }

    /// [`Ok`] with the [candidates](Answer::candidates) that are in some solution, or [`None`].
    pub fn exact_candidates() -> Self {
        Self::new(Question::ExactCandidates)
    }

    /// [`Ok`] with the [puzzle](Answer::puzzle) that [`Solver::minimize`] makes.
    pub fn minimize(seed: u64) -> Self {
        Self::new(Question::Minimize { seed })
    }

    /// [`Ok`] with a random equivalent [puzzle](Answer::puzzle). It depends on `seed`, the puzzle, its
    /// line and the place of its input. It serves any board that has boxes and no further rule.
    pub fn shuffle(seed: u64) -> Self {
        Self::shuffle_copies(seed, NonZero::<u64>::MIN)
    }

    /// As [`shuffle`](Self::shuffle), with this many answers for each puzzle. The first is that one's.
    pub fn shuffle_copies(seed: u64, copies: NonZero<u64>) -> Self {
        Self::new(Question::Shuffle { seed, copies })
    }

    /// [`Correct`], [`Wrong`] or [`Missing`] for the [prediction](crate::Input::prediction) of each
    /// record, with its [blanks](Answer::blanks), on any board. Any solution is correct.
    pub fn score() -> Self {
        Self::new(Question::Score)
    }

    /// [`Ok`] for each puzzle that has a `key`. [`Solver::pipe`] writes all records as they were, in
    /// the stable order of their keys, and last those without one. It holds them in
    /// [memory](crate::WriteOptions::memory).
    pub fn sort(key: SortKey) -> Self {
        Self::new(Question::Sort { key, is_reversed: false })
    }

    /// As [`sort`](Self::sort), with the highest key first.
    pub fn sort_descending(key: SortKey) -> Self {
        Self::new(Question::Sort { key, is_reversed: true })
    }

    /// [`Ok`] with the [canonical](Puzzle::canonical) form as its [puzzle](Answer::puzzle).
    pub fn canonical() -> Self {
        Self::new(Question::Canonical)
    }

    /// [`Ok`] with the [puzzle](Answer::puzzle) that [`Solver::canonical_by_solution`] makes.
    pub fn canonical_by_solution() -> Self {
        Self::new(Question::CanonicalBySolution)
    }

    /// An answer [`Ok`] for each unique [puzzle](Answer::puzzle), other than the record's, that results
    /// from taking out `remove` clues and then putting `add` into open cells. There may be none. Each
    /// comes once, with its solution, in an order that does not depend on the machine.
    ///
    /// ```
    /// use sudoku_dlx::{Puzzle, Solver, Task};
    ///
    /// let puzzle: Puzzle =
    ///     "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79".parse()?;
    /// let with_one_more = Solver::new().answer(&Task::vary(0, 1), [&puzzle])?;
    /// assert_eq!(with_one_more.len(), 51);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn vary(remove: usize, add: usize) -> Self {
        Self::new(Question::Vary(Neighbourhood { remove, add, only_minimal: false }))
    }

    /// As [`vary`](Self::vary), for just the puzzles of which no clue can go.
    pub fn vary_minimal(remove: usize, add: usize) -> Self {
        Self::new(Question::Vary(Neighbourhood { remove, add, only_minimal: true }))
    }

    /// [`Ok`] for the first puzzle of each class that is not `excluded`. The others are
    /// [`Duplicate`], and are not written.
    pub fn dedupe(excluded: Classes) -> Self {
        Self::new(Question::Dedupe { excluded: Arc::new(excluded) })
    }

    /// Adds a column to `csv` and `jsonl`, unless the task has one of that name.
    pub fn with(mut self, extra: Extra) -> Self {
        if !self.extras.contains(&extra) {
            self.extras.push(extra);
        }
        self
    }

    /// Takes [nested chains](Technique::NestedChain) in place of trials, wherever the task rates,
    /// explains or hints. A puzzle that needs them may take seconds.
    pub fn nested(mut self) -> Self {
        if let Question::Explain(techniques) | Question::Hint { techniques, .. } =
            &mut self.question
        {
            *techniques = techniques.with(Technique::NestedChain);
        }
        Self { scale: Techniques::WITH_NESTED, ..self }
    }

    /// Answers only the record with this number, counted from 1 across all inputs.
    pub fn nth(self, number: NonZero<u64>) -> Self {
        Self { nth: Some(number), ..self }
    }
}
