//! An answer in one word.

use std::fmt;

use crate::batch::Stop;
use crate::engine::Verdict;

macro_rules! statuses {
    ($($(#[$doc:meta])+ $variant:ident $name:literal,)+) => {
        /// What a [`Task`](crate::Task) found. It displays as in the column `status`.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum RecordStatus {
            $($(#[$doc])+ $variant,)+
        }

        impl RecordStatus {
            /// Every status.
            pub const ALL: &'static [Self] = &[$(Self::$variant),+];

            /// The word, such as `unique`.
            pub fn name(self) -> &'static str {
                [$($name),+][self as usize]
            }
        }
    };
}

statuses! {
    /// The puzzle was read, made or rewritten.
    Ok "ok",
    /// A solution was found.
    Solved "solved",
    /// There is exactly one solution.
    Unique "unique",
    /// There are two solutions or more.
    Multiple "multiple",
    /// There is no solution.
    None "none",
    /// The solution that the record claims, its prediction, or an entry of the position, is wrong.
    Wrong "wrong",
    /// There is one solution, and no clue can go.
    Minimal "minimal",
    /// There is one solution, and some clue can go.
    Redundant "redundant",
    /// An equivalent puzzle came earlier, or is excluded.
    Duplicate "duplicate",
    /// The techniques ran out.
    Stalled "stalled",
    /// The rating is not among those wanted.
    Outside "outside",
    /// The count is complete.
    Exact "exact",
    /// There are at least as many solutions as were counted.
    Limit "limit",
    /// The solutions were estimated.
    Estimate "estimate",
    /// The time for the puzzle ran out.
    Timeout "timeout",
    /// The work was interrupted.
    Partial "partial",
    /// The record is malformed.
    Invalid "invalid",
    /// The prediction solves the puzzle.
    Correct "correct",
    /// The record has no prediction.
    Missing "missing",
    /// The record has a rule that is not applied, or a board that the task does not serve.
    Unsupported "unsupported",
}

impl fmt::Display for RecordStatus {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl From<Stop> for RecordStatus {
    fn from(stop: Stop) -> Self {
        if stop == Stop::Timeout { Self::Timeout } else { Self::Partial }
    }
}

impl From<Verdict> for RecordStatus {
    fn from(verdict: Verdict) -> Self {
        match verdict {
            Verdict::None => Self::None,
            Verdict::Unique => Self::Unique,
            Verdict::Multiple => Self::Multiple,
            Verdict::Stopped(stop) => stop.into(),
        }
    }
}
