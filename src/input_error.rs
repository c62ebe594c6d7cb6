//! The one error of all readers.

use std::io;

/// A malformed record, or an input that cannot be read any further. It displays the line and the cause.
#[derive(Debug, thiserror::Error)]
#[error("{}{cause}", line.map(|line| format!("line {line}: ")).unwrap_or_default())]
pub struct InputError {
    line: Option<u64>,
    cause: String,
    #[source]
    source: Option<io::Error>,
}

impl InputError {
    pub(crate) fn new(line: Option<u64>, cause: impl ToString) -> Self {
        Self { line, cause: cause.to_string(), source: None }
    }

    /// The line, from 1, if the trouble is in one.
    pub fn line(&self) -> Option<u64> {
        self.line
    }

    /// What is wrong.
    pub fn cause(&self) -> &str {
        &self.cause
    }
}

impl From<io::Error> for InputError {
    fn from(error: io::Error) -> Self {
        Self { line: None, cause: error.to_string(), source: Some(error) }
    }
}
