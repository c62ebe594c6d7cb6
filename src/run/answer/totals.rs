//! What a run has done.

use std::ops::AddAssign;
use std::time::Duration;

use super::RecordStatus;
use crate::batch::Work;
use crate::message::Message;

/// The cells that a prediction had to fill.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Blanks {
    /// The cells that are no givens.
    pub total: u64,
    /// Those in which the prediction has the digit of the solution that is nearest to it.
    pub correct: u64,
}

impl AddAssign for Blanks {
    fn add_assign(&mut self, other: Self) {
        (self.total, self.correct) = (self.total + other.total, self.correct + other.correct);
    }
}

/// The sums of a run, and how it ended.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Totals {
    statuses: [u64; RecordStatus::ALL.len()],
    /// The effort of all searches.
    pub work: Work,
    /// The time that threads spent on answers, added up.
    pub answering_time: Duration,
    /// The lines of prose that were passed over. Blank lines, comments and frames do not count.
    pub skipped_lines: u64,
    /// The records whose solution a check could not verify, because its column or key was empty.
    pub missing_solutions: u64,
    /// The blanks of all predictions that were scored.
    pub blanks: Blanks,
    /// Whether some puzzle was on a board other than the classic one.
    pub has_other_boards: bool,
    /// Whether the run came to its end, with every input read whole. Records may be malformed.
    pub is_complete: bool,
    /// Whether the [interrupt flag](crate::Solver::interrupt) ended the run.
    pub is_interrupted: bool,
    /// With [`in_place`](crate::WriteOptions::in_place), the first reason why the output must not
    /// replace the input.
    pub loss: Option<Message>,
    /// The notes and warnings on the inputs, unless they were handed over as they came.
    pub messages: Vec<Message>,
}

impl Totals {
    /// The records with this `status`.
    pub fn of(&self, status: RecordStatus) -> u64 {
        self.statuses[status as usize]
    }

    /// All records, valid or not.
    pub fn records(&self) -> u64 {
        self.statuses.iter().sum()
    }

    #[inline]
    pub(crate) fn add(&mut self, status: RecordStatus, work: Work) {
        self.statuses[status as usize] += 1;
        self.work += work;
    }

    /// Counts one of the records so far as wrong, whose solution has come after its verdict.
    pub(crate) fn amend_to_wrong(&mut self) {
        use RecordStatus::{Minimal, Multiple, Redundant, Unique, Wrong};
        let verdicts = [Unique, Minimal, Redundant, Multiple, RecordStatus::None];
        if let Some(verdict) = verdicts.into_iter().find(|&verdict| self.of(verdict) > 0) {
            self.statuses[verdict as usize] -= 1;
            self.statuses[Wrong as usize] += 1;
        }
    }

    /// Adds the answers of one block.
    pub(crate) fn add_block(&mut self, block: &Self) {
        self.statuses.iter_mut().zip(block.statuses).for_each(|(sum, count)| *sum += count);
        self.is_interrupted |= block.of(RecordStatus::Partial) > 0;
        self.has_other_boards |= block.has_other_boards;
        self.work += block.work;
        self.blanks += block.blanks;
        self.answering_time += block.answering_time;
    }
}
