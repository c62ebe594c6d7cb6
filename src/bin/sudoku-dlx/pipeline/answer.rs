//! The answer to one record, whatever the command and the format.

use sudoku_dlx::internal::write::Value;
use sudoku_dlx::internal::{Estimate, Outcome, Work};
use sudoku_dlx::{BoardPuzzle, Grid, Puzzle, Stop, Verdict};

/// The `status` of a record.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Ok,
    Solved,
    Unique,
    Multiple,
    None,
    Wrong,
    Minimal,
    Redundant,
    Duplicate,
    Stalled,
    Outside,
    Exact,
    Limit,
    Estimate,
    Timeout,
    Partial,
    Invalid,
}

impl Kind {
    /// The word of each kind, in the order of the variants.
    pub const WORDS: [&'static str; 17] = [
        "ok",
        "solved",
        "unique",
        "multiple",
        "none",
        "wrong",
        "minimal",
        "redundant",
        "duplicate",
        "stalled",
        "outside",
        "exact",
        "limit",
        "estimate",
        "timeout",
        "partial",
        "invalid",
    ];

    pub fn word(self) -> &'static str {
        Self::WORDS[self as usize]
    }
}

impl From<Stop> for Kind {
    fn from(stop: Stop) -> Self {
        if stop == Stop::Timeout { Self::Timeout } else { Self::Partial }
    }
}

impl From<Verdict> for Kind {
    fn from(verdict: Verdict) -> Self {
        match verdict {
            Verdict::None => Self::None,
            Verdict::Unique => Self::Unique,
            Verdict::Stopped(stop) => stop.into(),
            _ => Self::Multiple,
        }
    }
}

/// A column of `csv` and `jsonl`.
#[derive(Clone, Copy)]
pub enum Column {
    Status,
    Solution,
    SecondSolution,
    Count,
    Estimate,
    Low,
    High,
    Reason,
    Stats,
    Guesses,
    Iterations,
    File,
    /// The answer's `result`, under this name.
    Result(&'static str),
    /// One that only this command has. Its answers bring the values, in order.
    Own(&'static str),
}

impl Column {
    pub fn name(self) -> &'static str {
        match self {
            Self::Status => "status",
            Self::Solution => "solution",
            Self::SecondSolution => "second_solution",
            Self::Count => "count",
            Self::Estimate => "estimate",
            Self::Low => "low",
            Self::High => "high",
            Self::Reason => "reason",
            Self::Stats => "stats",
            Self::Guesses => "guesses",
            Self::Iterations => "iterations",
            Self::File => "file",
            Self::Result(name) | Self::Own(name) => name,
        }
    }
}

pub struct Answer<'a> {
    pub kind: Kind,
    /// None, one, or two that differ.
    pub solutions: &'a [Grid],
    pub board_solutions: &'a [BoardPuzzle],
    /// The puzzle to show in place of the record's.
    pub result: Option<&'a Puzzle>,
    pub count: Option<u64>,
    pub estimate: Option<Estimate>,
    /// What is wrong with the record, or with the solution that it brought.
    pub fault: Option<&'a str>,
    pub work: Work,
    /// The answer as the command has set it, for a format without columns. It ends in a line end.
    pub text: Option<&'a [u8]>,
    /// The values of the command's own columns.
    pub values: &'a [Value<'a>],
}

impl Answer<'_> {
    pub fn new(kind: Kind, work: Work) -> Self {
        Self {
            kind,
            solutions: &[],
            count: None,
            estimate: None,
            fault: None,
            work,
            board_solutions: &[],
            result: None,
            text: None,
            values: &[],
        }
    }

    /// An answer of this `kind`, unless the search was cut short.
    #[inline]
    pub fn of(outcome: &Outcome, kind: Kind) -> Self {
        Self::new(outcome.stop.map_or(kind, Kind::from), outcome.work)
    }

    /// The answer in one word, as `line` has it for all but solutions and puzzles.
    pub fn brief(&self) -> String {
        match (self.estimate, self.count, self.kind) {
            (Some(estimate), ..) => estimate.to_string(),
            (_, Some(count), Kind::Exact) => count.to_string(),
            (_, Some(count), _) => format!("{count}+"),
            (_, None, kind) => kind.word().into(),
        }
    }

    /// The answer with its reason, for a format that has room.
    pub fn in_full(&self, puzzle: Option<&Puzzle>) -> String {
        let unit = match (self.count, self.kind) {
            (Some(1), Kind::Exact) => " solution",
            (Some(_), _) | (_, Kind::Estimate) => " solutions",
            (None, _) => "",
        };
        let reason = self.reason(puzzle).map(|reason| format!(": {reason}"));
        format!("{}{unit}{}", self.brief(), reason.unwrap_or_default())
    }

    pub fn has_no_solution(&self) -> bool {
        self.kind == Kind::None || self.kind == Kind::Exact && self.count == Some(0)
    }

    /// Why the answer is what it is, where that is not plain.
    pub fn reason(&self, puzzle: Option<&Puzzle>) -> Option<String> {
        match self.solutions {
            &[first, second] => {
                self.reason_from(&[first, second].map(|it| Puzzle::from(it).into()), || None)
            }
            _ => self.reason_from(&[], || puzzle?.clash().map(|clash| clash.to_string())),
        }
    }

    /// The same, given the `solutions` found and a way to look for a `clash`.
    pub fn reason_from(
        &self,
        solutions: &[BoardPuzzle],
        clash: impl FnOnce() -> Option<String>,
    ) -> Option<String> {
        match (self.fault, solutions) {
            (Some(fault), _) => Some(fault.into()),
            (_, [first, second]) => {
                Some(format!("two solutions differ at {}", first.differences(second).join(" ")))
            }
            _ if self.has_no_solution() => {
                clash().or(Some("no givens clash, but every way to fill the grid fails".into()))
            }
            _ => (self.kind == Kind::Timeout).then(|| "no answer in the time allowed".into()),
        }
    }
}
