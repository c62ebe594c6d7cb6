//! The answer to one record, whatever the task, the board and the format.

mod reason;
mod status;
mod totals;

use std::borrow::Cow;
use std::fmt;

pub use status::RecordStatus;
pub use totals::{Blanks, Totals};

use crate::batch::{Stop, Work};
use crate::cover::{Estimate, Estimated};
use crate::engine::Outcome;
use crate::logic::{Difficulty, Explanation, Level, Mistake, Rating};
use crate::puzzle::{BoardPuzzle, PuzzleView};
use crate::solver::CandidatesLeft;

/// What a [`Task`](crate::Task) found out about one puzzle. Each task tells which parts it fills in.
///
/// It displays as a count, an estimate or else its status.
#[derive(Clone)]
pub struct Answer {
    pub(crate) status: RecordStatus,
    pub(crate) index: usize,
    pub(crate) work: Work,
    pub(crate) solutions: [Option<BoardPuzzle>; 2],
    /// The puzzle that was made, or that is shown in place of the record's.
    pub(crate) puzzle: Option<BoardPuzzle>,
    pub(crate) detail: Detail,
    pub(crate) reason: Option<Cow<'static, str>>,
    /// Whether the reason points at cells of the record, and so is worth a message of its own.
    pub(crate) blames_cells: bool,
    pub(crate) facts: Option<Box<Facts>>,
}

/// What the extra columns of a task show of the record's puzzle.
#[derive(Clone)]
pub struct Facts {
    pub solution: Option<BoardPuzzle>,
    pub rating: Option<Rating>,
    /// Set if the work on them was cut short.
    pub stopped: Option<RecordStatus>,
}

/// The part of an answer that only some tasks give.
#[derive(Clone)]
pub enum Detail {
    None,
    Count(u128),
    /// What a count had found when its time ran out, and the share done if it was by bands.
    Unfinished(u128, Option<f64>),
    Estimate(Estimate),
    Level(Level),
    Score(Blanks),
    /// What the record is sorted by.
    Key(u64),
    /// The solutions that the record claims, as they are for the puzzle that was made.
    Carried(Vec<BoardPuzzle>),
    Difficulty(Difficulty),
    /// The steps, and a sentence to end them with.
    Steps(Box<Explanation>, Option<String>),
    Candidates(Box<CandidatesLeft>),
    Redundant(Vec<(usize, usize, u8)>),
    Mistakes(Vec<Mistake>),
    /// Further rules that cannot hold together, in words.
    Conflict(Vec<String>),
}

impl Answer {
    #[inline]
    pub(crate) fn new(status: impl Into<RecordStatus>, work: Work) -> Self {
        Self {
            status: status.into(),
            index: 0,
            work,
            solutions: [None, None],
            puzzle: None,
            detail: Detail::None,
            reason: None,
            blames_cells: false,
            facts: None,
        }
    }

    #[inline]
    pub(crate) fn with(mut self, detail: Detail) -> Self {
        self.detail = detail;
        self
    }

    /// A count up to `limit`. One that ran out of time is not shown as a count: it says more about the
    /// machine than about the puzzle.
    #[inline]
    pub(crate) fn counted(outcome: &Outcome, limit: Option<u64>) -> Self {
        let (total, limit) = (outcome.total(), limit.map_or(u128::MAX, u128::from));
        let (status, detail) = match outcome.stop {
            Some(Stop::Timeout) => (
                RecordStatus::Timeout,
                Detail::Unfinished(total, outcome.summed().map(|it| it.share)),
            ),
            Some(Stop::Interrupt) => (RecordStatus::Partial, Detail::Count(total)),
            None if total < limit => (RecordStatus::Exact, Detail::Count(total)),
            None => (RecordStatus::Limit, Detail::Count(limit)),
        };
        Self::new(status, outcome.work).with(detail)
    }

    /// The estimate, or without one the solutions that were really found.
    pub(crate) fn estimated(Estimated { estimate, found, stop, work }: Estimated) -> Self {
        let (status, detail) = match (estimate, stop) {
            (Some(estimate), _) => (RecordStatus::Estimate, Detail::Estimate(estimate)),
            (None, Some(Stop::Timeout)) => (RecordStatus::Timeout, Detail::None),
            (None, Some(_)) => (RecordStatus::Partial, Detail::Count(found.into())),
            (None, None) => (RecordStatus::Limit, Detail::Count(found.into())),
        };
        Self::new(status, work).with(detail)
    }

    /// The answer in one word.
    pub fn status(&self) -> RecordStatus {
        self.status
    }

    /// The place of its puzzle or record among all of the run, from 0.
    pub fn index(&self) -> usize {
        self.index
    }

    /// The effort of the search for solutions.
    pub fn work(&self) -> Work {
        self.work
    }

    /// The first solution. With a puzzle that was made, it is the record's own, changed to match.
    pub fn solution(&self) -> Option<PuzzleView<'_>> {
        self.solutions[0].as_ref().map(BoardPuzzle::view)
    }

    /// A solution other than the first.
    pub fn second_solution(&self) -> Option<PuzzleView<'_>> {
        self.solutions[1].as_ref().map(BoardPuzzle::view)
    }

    /// The puzzle that was made, or the position that steps start from.
    pub fn puzzle(&self) -> Option<PuzzleView<'_>> {
        self.puzzle.as_ref().map(BoardPuzzle::view)
    }

    /// The solutions that were counted. The status tells whether there may be more.
    pub fn count(&self) -> Option<u128> {
        if let Detail::Count(count) = self.detail { Some(count) } else { None }
    }

    /// The solutions that a count had found when it ran out of time. There may be more.
    pub fn count_at_timeout(&self) -> Option<u128> {
        if let Detail::Unfinished(count, _) = self.detail { Some(count) } else { None }
    }

    /// The estimate of the solutions.
    pub fn estimate(&self) -> Option<Estimate> {
        if let Detail::Estimate(estimate) = self.detail { Some(estimate) } else { None }
    }

    /// How many blanks the prediction has right.
    pub fn blanks(&self) -> Option<Blanks> {
        if let Detail::Score(blanks) = self.detail { Some(blanks) } else { None }
    }

    /// How hard the puzzle is.
    pub fn difficulty(&self) -> Option<&Difficulty> {
        if let Detail::Difficulty(difficulty) = &self.detail { Some(difficulty) } else { None }
    }

    /// The puzzle's level.
    pub fn level(&self) -> Option<Level> {
        let of_rating = self.difficulty().map(Difficulty::level);
        if let Detail::Level(level) = self.detail { Some(level) } else { of_rating }
    }

    /// The steps.
    pub fn explanation(&self) -> Option<&Explanation> {
        if let Detail::Steps(explanation, _) = &self.detail { Some(explanation) } else { None }
    }

    /// The candidates that are left, as pencil marks.
    pub fn candidates(&self) -> Option<PuzzleView<'_>> {
        if let Detail::Candidates(left) = &self.detail { Some(left.marks.view()) } else { None }
    }

    /// The row, the column and the digit, all from 1, of each clue that could go.
    pub fn redundant_clues(&self) -> Option<&[(usize, usize, u8)]> {
        if let Detail::Redundant(clues) = &self.detail { Some(clues) } else { None }
    }

    /// Where a position has left the solution of its original.
    pub fn mistakes(&self) -> &[Mistake] {
        if let Detail::Mistakes(mistakes) = &self.detail { mistakes } else { &[] }
    }

    /// Why the status is what it is, where that is not plain. The wording may change between releases.
    pub fn reason(&self) -> Option<&str> {
        self.reason.as_deref()
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.detail, self.status) {
            (Detail::Estimate(estimate), _) => estimate.fmt(f),
            (Detail::Count(count), RecordStatus::Exact) => count.fmt(f),
            (Detail::Count(count), _) => write!(f, "{count}+"),
            (_, status) => status.fmt(f),
        }
    }
}

impl fmt::Debug for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Answer({self})")
    }
}
