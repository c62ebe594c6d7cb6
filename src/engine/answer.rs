//! What a [`Solver`](crate::Solver) answers. Running out of time is an answer too, and is never
//! merged with another.

use std::fmt;

use crate::batch::Stop;
use crate::engine::Outcome;
use crate::puzzle::{BoardPuzzle, Grid, Puzzle, PuzzleView};

/// The result of looking for one solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Solved {
    /// The first solution found. There may be others.
    Solution(Grid),
    /// There is no solution.
    None,
    /// The search was cut short.
    Stopped(Stop),
}

impl Solved {
    /// The solution, if one was found.
    pub fn grid(self) -> Option<Grid> {
        match self {
            Self::Solution(grid) => Some(grid),
            Self::None | Self::Stopped(_) => None,
        }
    }
}

/// Whether a puzzle is a proper one. It displays as `none`, `unique` or `multiple`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Verdict {
    /// No solution.
    None,
    /// Exactly one solution.
    Unique,
    /// Two solutions or more.
    Multiple,
    /// The search was cut short.
    Stopped(Stop),
}

/// The number of a puzzle's solutions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Count {
    /// There are exactly this many.
    Exact(u64),
    /// The count reached this limit, or without one [`u64::MAX`]. There may be more.
    AtLeast(u64),
    /// The search was cut short after this many.
    Stopped(Stop, u64),
}

/// The result of [`Solver::search`](crate::Solver::search).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Found {
    /// The number of solutions.
    pub count: Count,
    /// The first two of them, or as many as there are.
    pub solutions: Vec<BoardPuzzle>,
}

/// The number of a puzzle's solutions, with room for those of the empty grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum WideCount {
    /// There are exactly this many.
    Exact(u128),
    /// The count was cut short after this many.
    Stopped(Stop, u128),
}

impl WideCount {
    /// The solutions that were found. There may be more, unless the count is exact.
    pub fn found(self) -> u128 {
        let (Self::Exact(count) | Self::Stopped(_, count)) = self;
        count
    }
}

impl Outcome {
    /// The answer to [`Goal::SOLVE`](crate::engine::Goal::SOLVE).
    #[inline]
    pub fn solved(&self) -> Solved {
        match (self.stop, self.count) {
            (Some(stop), _) => Solved::Stopped(stop),
            (None, 0) => Solved::None,
            (None, _) => Solved::Solution(self.solutions[0]),
        }
    }

    /// The answer to a goal with a limit of two or more.
    #[inline]
    pub fn verdict(&self) -> Verdict {
        match (self.stop, self.count) {
            (Some(stop), _) => Verdict::Stopped(stop),
            (None, 0) => Verdict::None,
            (None, 1) => Verdict::Unique,
            (None, _) => Verdict::Multiple,
        }
    }

    /// Does `work` on the solution that [`Goal::PROVE`](crate::engine::Goal::PROVE) found, if it is
    /// the only one.
    pub fn if_unique<T>(&self, work: impl FnOnce(PuzzleView) -> Result<T, Stop>) -> IfUnique<T> {
        match self.verdict() {
            Verdict::Unique => {
                work(self.solution(0)).map_or_else(IfUnique::Stopped, IfUnique::Unique)
            }
            Verdict::None => IfUnique::None,
            Verdict::Multiple => IfUnique::Multiple,
            Verdict::Stopped(stop) => IfUnique::Stopped(stop),
        }
    }

    /// The answer to a goal with this `limit`.
    #[inline]
    pub fn counted(&self, limit: u64) -> Count {
        Count::new(self.count, limit, self.stop)
    }

    /// The answer to a goal without a limit.
    #[inline]
    pub fn counted_wide(&self) -> WideCount {
        self.stop
            .map_or(WideCount::Exact(self.total()), |stop| WideCount::Stopped(stop, self.total()))
    }
}

impl Count {
    /// The solutions that were found. There may be more, unless the count is exact.
    pub fn found(self) -> u64 {
        let (Self::Exact(count) | Self::AtLeast(count) | Self::Stopped(_, count)) = self;
        count
    }

    #[inline]
    pub(crate) fn new(found: u64, limit: u64, stop: Option<Stop>) -> Self {
        match stop {
            Some(stop) => Self::Stopped(stop, found),
            None if found >= limit => Self::AtLeast(limit),
            None => Self::Exact(found),
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::None => f.pad("none"),
            Self::Unique => f.pad("unique"),
            Self::Multiple => f.pad("multiple"),
            Self::Stopped(stop) => stop.fmt(f),
        }
    }
}

/// The answer to a question that needs a puzzle with exactly one solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum IfUnique<T> {
    /// The puzzle has one solution, and this is the answer.
    Unique(T),
    /// It has no solution.
    None,
    /// It has two solutions or more.
    Multiple,
    /// The work was cut short.
    Stopped(Stop),
}

impl<T> IfUnique<T> {
    /// The answer, if there is one.
    pub fn unique(self) -> Option<T> {
        match self {
            Self::Unique(answer) => Some(answer),
            _ => None,
        }
    }

    /// The same case, with what `change` makes of the answer.
    pub fn map<U>(self, change: impl FnOnce(T) -> U) -> IfUnique<U> {
        match self {
            Self::Unique(answer) => IfUnique::Unique(change(answer)),
            Self::None => IfUnique::None,
            Self::Multiple => IfUnique::Multiple,
            Self::Stopped(stop) => IfUnique::Stopped(stop),
        }
    }

    /// Which case it is.
    pub fn verdict(&self) -> Verdict {
        match *self {
            Self::Unique(_) => Verdict::Unique,
            Self::None => Verdict::None,
            Self::Multiple => Verdict::Multiple,
            Self::Stopped(stop) => Verdict::Stopped(stop),
        }
    }
}

/// The result of applying techniques until they stall.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reduced<P = Puzzle> {
    /// The candidates that are left, as pencil marks.
    Candidates(P),
    /// The puzzle has no solution.
    None,
    /// The work was cut short.
    Stopped(Stop),
}
