//! What can be asked of each puzzle of a run.

use std::num::NonZero;
use std::sync::Arc;

use super::{Extra, SortKey};
use crate::cover::Probes;
use crate::generate::Neighbourhood;
use crate::logic::{Ratings, Technique, Techniques};
use crate::puzzle::{Classes, Puzzle};
#[cfg(doc)]
use crate::{Answer, RecordStatus::*, Solver};

/// A question to ask of each puzzle. [`Solver::answer`], [`Solver::stream`] and [`Solver::pipe`] ask it.
///
/// A task serves only the classic board, unless it says otherwise. One that needs a unique puzzle
/// answers [`None`] or [`Multiple`] for any other. Each may answer [`Timeout`], [`Partial`], [`Invalid`]
/// or [`Unsupported`].
#[derive(Clone, Debug)]
#[must_use]
pub struct Task {
    pub(super) kind: TaskKind,
    pub(crate) nth: Option<NonZero<u64>>,
    pub(super) extras: Vec<Extra>,
    /// The techniques by which it rates.
    pub(super) scale: Techniques,
}

#[derive(Clone, Debug)]
pub enum TaskKind {
    Convert,
    Search(PlainSearch),
    SolveAll {
        limit: Option<u64>,
    },
    CheckMinimal,
    Estimate(Probes),
    Rate {
        wanted: Option<Ratings>,
    },
    Level,
    Explain(Techniques),
    Hint {
        techniques: Techniques,
        original: Option<Box<Puzzle>>,
    },
    /// Without techniques, those that are in some solution.
    Candidates(Option<Techniques>),
    Minimize {
        seed: u64,
    },
    Shuffle {
        seed: u64,
        copies: NonZero<u64>,
    },
    Score,
    Sort {
        key: SortKey,
        is_reversed: bool,
    },
    Canonical,
    CanonicalBySolution,
    Vary(Neighbourhood),
    Dedupe {
        excluded: Arc<Classes>,
        by_solution: bool,
    },
}

/// The questions that one search answers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PlainSearch {
    Solve,
    Check,
    Count { limit: Option<u64> },
}

impl Task {
    fn new(kind: TaskKind) -> Self {
        Self { kind, nth: None, extras: Vec::new(), scale: Techniques::ALL }
    }

    /// Nothing but [`Ok`], on any board: for writing puzzles in another format.
    pub fn convert() -> Self {
        Self::new(TaskKind::Convert)
    }

    /// [`Solved`] with the first [solution](Answer::solution), or [`None`], on any board.
    pub fn solve() -> Self {
        Self::new(TaskKind::Search(PlainSearch::Solve))
    }

    /// As [`solve`](Self::solve), with an answer for each solution up to `limit`, which is at least 1.
    pub fn solve_all(limit: Option<u64>) -> Self {
        Self::new(TaskKind::SolveAll { limit: limit.map(|limit| limit.max(1)) })
    }

    /// [`None`], [`Unique`] or [`Multiple`] with up to two solutions, on any board. It is [`Wrong`]
    /// if the record claims a solution that is not one.
    pub fn check() -> Self {
        Self::new(TaskKind::Search(PlainSearch::Check))
    }

    /// As [`check`](Self::check), but a unique puzzle is [`Minimal`], or else [`Redundant`] with the
    /// [clues that could go](Answer::redundant_clues).
    pub fn check_minimal() -> Self {
        Self::new(TaskKind::CheckMinimal)
    }

    /// The [count](Answer::count), [`Exact`] or at the [`Limit`], which is at least 1, on any board.
    /// A classic puzzle is counted by the solver's [method](Solver::count_method).
    pub fn count(limit: Option<u64>) -> Self {
        Self::new(TaskKind::Search(PlainSearch::Count { limit: limit.map(|limit| limit.max(1)) }))
    }

    /// An [estimate](Answer::estimate) of the solutions, on any board. If there are many and no probe
    /// reaches one, the answer is a count at a [`Limit`].
    pub fn estimate(probes: Probes) -> Self {
        Self::new(TaskKind::Estimate(probes))
    }

    /// [`Unique`] with the [difficulty](Answer::difficulty).
    pub fn rate() -> Self {
        Self::new(TaskKind::Rate { wanted: None })
    }

    /// As [`rate`](Self::rate), but it stops with [`Outside`] once the rating cannot be one of those
    /// `wanted`. Only puzzles within them are written.
    pub fn rate_within(wanted: Ratings) -> Self {
        Self::new(TaskKind::Rate { wanted: Some(wanted) })
    }

    /// [`Unique`] with the solution, on any board, and on the classic one with the
    /// [level](Answer::level). For hard puzzles that is far quicker than a rating.
    pub fn level() -> Self {
        Self::new(TaskKind::Level)
    }

    /// [`Unique`] or [`Stalled`] with the [explanation](Answer::explanation) by these `techniques`.
    pub fn explain(techniques: Techniques) -> Self {
        Self::new(TaskKind::Explain(techniques))
    }

    /// As [`explain`](Self::explain), up to the next placement.
    pub fn hint(techniques: Techniques) -> Self {
        Self::new(TaskKind::Hint { techniques, original: None })
    }

    /// As [`hint`](Self::hint), for positions that were played from `original`, whose givens still
    /// hold. One with [mistakes](Answer::mistakes) is [`Wrong`]. If the original is not unique, every
    /// answer is its verdict.
    pub fn hint_against(original: &Puzzle, techniques: Techniques) -> Self {
        Self::new(TaskKind::Hint { techniques, original: Some(Box::new(*original)) })
    }

    /// [`Ok`] with the [candidates](Answer::candidates) that `techniques` leave, or [`None`].
    pub fn candidates(techniques: Techniques) -> Self {
        Self::new(TaskKind::Candidates(Some(techniques)))
    }

    /// [`Ok`] with the [candidates](Answer::candidates) that are in some solution, or [`None`], on
    /// any board.
    pub fn exact_candidates() -> Self {
        Self::new(TaskKind::Candidates(None))
    }

    /// [`Ok`] with the [puzzle](Answer::puzzle) that [`Solver::minimize`] makes, on any board.
    pub fn minimize(seed: u64) -> Self {
        Self::new(TaskKind::Minimize { seed })
    }

    /// [`Ok`] with a random equivalent [puzzle](Answer::puzzle). It depends on `seed`, the puzzle, its
    /// line and the place of its input. It serves any board that has boxes and no further rule.
    pub fn shuffle(seed: u64) -> Self {
        Self::shuffle_copies(seed, NonZero::<u64>::MIN)
    }

    /// As [`shuffle`](Self::shuffle), with this many answers for each puzzle. The first is that one's.
    pub fn shuffle_copies(seed: u64, copies: NonZero<u64>) -> Self {
        Self::new(TaskKind::Shuffle { seed, copies })
    }

    /// [`Correct`], [`Wrong`] or [`Missing`] for the [prediction](crate::Input::prediction) of each
    /// record, with its [blanks](Answer::blanks), on any board. Any solution is correct.
    pub fn score() -> Self {
        Self::new(TaskKind::Score)
    }

    /// [`Ok`] for each puzzle that has a `key`. [`Solver::pipe`] writes all records as they were, in
    /// the stable order of their keys, and last those without one. It holds them in
    /// [memory](crate::WriteOptions::memory).
    pub fn sort(key: SortKey) -> Self {
        Self::new(TaskKind::Sort { key, is_reversed: false })
    }

    /// As [`sort`](Self::sort), with the highest key first.
    pub fn sort_descending(key: SortKey) -> Self {
        Self::new(TaskKind::Sort { key, is_reversed: true })
    }

    /// [`Ok`] with the [canonical](Puzzle::canonical) form as its [puzzle](Answer::puzzle).
    pub fn canonical() -> Self {
        Self::new(TaskKind::Canonical)
    }

    /// [`Ok`] with the [puzzle](Answer::puzzle) that [`Solver::canonical_by_solution`] makes.
    pub fn canonical_by_solution() -> Self {
        Self::new(TaskKind::CanonicalBySolution)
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
        Self::new(TaskKind::Vary(Neighbourhood { remove, add, only_minimal: false }))
    }

    /// As [`vary`](Self::vary), for just the puzzles of which no clue can go.
    pub fn vary_minimal(remove: usize, add: usize) -> Self {
        Self::new(TaskKind::Vary(Neighbourhood { remove, add, only_minimal: true }))
    }

    /// [`Ok`] for the first puzzle of each class that is not `excluded`. The others are
    /// [`Duplicate`], and are not written.
    pub fn dedupe(excluded: Classes) -> Self {
        Self::new(TaskKind::Dedupe { excluded: Arc::new(excluded), by_solution: false })
    }

    /// As [`dedupe`](Self::dedupe), but a unique puzzle stands for its solution. Any other stands for
    /// itself. [`Solver::insert_solutions`] fills `excluded` to match.
    pub fn dedupe_by_solution(excluded: Classes) -> Self {
        Self::new(TaskKind::Dedupe { excluded: Arc::new(excluded), by_solution: true })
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
        if let TaskKind::Explain(techniques) | TaskKind::Hint { techniques, .. } = &mut self.kind {
            *techniques = techniques.with(Technique::NestedChain);
        }
        Self { scale: Techniques::WITH_NESTED, ..self }
    }

    /// Answers only the record with this number, counted from 1 across all inputs.
    pub fn nth(self, number: NonZero<u64>) -> Self {
        Self { nth: Some(number), ..self }
    }
}
