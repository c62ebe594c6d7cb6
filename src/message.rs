//! What a run has to tell its user beside the answers.

use std::fmt;
use std::sync::Arc;

/// A setting that would settle what an error or a [`Message`] is about. A front end names it in its
/// own terms, such as a flag or a keyword.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Setting {
    /// [`Input::column`](crate::Input::column)
    Column,
    /// [`Input::solution`](crate::Input::solution)
    Solution,
    /// [`Input::prediction`](crate::Input::prediction)
    Prediction,
    /// [`Input::ignore`](crate::Input::ignore)
    Ignore,
    /// [`Input::encoding`](crate::Input::encoding)
    Encoding,
    /// [`WriteOptions::memory`](crate::WriteOptions::memory)
    Memory,
    /// [`Input::shard`](crate::Input::shard)
    Shard,
    /// [`Input::paired`](crate::Input::paired)
    Paired,
    /// [`Rules::boxes`](crate::Rules::boxes)
    Boxes,
    /// [`Rules::symbols`](crate::Rules::symbols)
    Symbols,
    /// [`Task::nth`](crate::Task::nth)
    Nth,
    /// [`Task::solve_all`](crate::Task::solve_all)
    SolveAll,
    /// The form given to [`Input::listing`](crate::Input::listing)
    From,
}

/// How much a [`Message`] matters, from least to most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Severity {
    /// A part of an answer that the format has no room for.
    Detail,
    /// Something was assumed.
    Note,
    /// The answers are right, but may not be what was meant.
    Warning,
    /// A record or an input could not be read.
    Error,
}

/// A remark on a record, an input or a run. It displays as `puzzles.txt:3: 80 cells, expected 81`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Message {
    /// How much it matters.
    pub severity: Severity,
    /// The name of the input that it is about, if any.
    pub input: Option<Arc<str>>,
    /// The line of that input, from 1, if it is about one.
    pub line: Option<u64>,
    /// What it says. The wording may change between releases.
    pub text: String,
    /// The setting that would settle it, if there is one.
    pub setting: Option<Setting>,
}

impl Message {
    pub(crate) fn new(severity: Severity, text: impl Into<String>) -> Self {
        Self { severity, input: None, line: None, text: text.into(), setting: None }
    }
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.input, self.line) {
            (Some(input), Some(line)) => write!(f, "{input}:{line}: ")?,
            (Some(input), None) => write!(f, "{input}: ")?,
            (None, _) => {}
        }
        match self.severity {
            Severity::Note => write!(f, "note: {}", self.text),
            Severity::Warning => write!(f, "warning: {}", self.text),
            Severity::Detail | Severity::Error => f.write_str(&self.text),
        }
    }
}
