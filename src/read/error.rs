//! The one error of all readers.

use std::io;
use std::sync::Arc;

use crate::message::{Message, Setting, Severity};

/// A malformed record, or an input that cannot be read any further. It displays the line and the
/// cause. As a [`Message`] it names the input too.
#[derive(Debug, thiserror::Error)]
#[error("{}{cause}", line.map(|line| format!("line {line}: ")).unwrap_or_default())]
pub struct InputError {
    pub(crate) input: Option<Arc<str>>,
    pub(crate) line: Option<u64>,
    cause: String,
    setting: Option<Setting>,
    /// Whether a limit on size or depth was exceeded, after which no further input is read.
    pub(crate) is_over_limit: bool,
    pub(crate) is_unsupported: bool,
    #[source]
    source: Option<io::Error>,
}

impl InputError {
    pub(crate) fn new(line: Option<u64>, cause: impl ToString) -> Self {
        let cause = cause.to_string();
        Self {
            input: None,
            line,
            cause,
            setting: None,
            is_over_limit: false,
            is_unsupported: false,
            source: None,
        }
    }

    pub(crate) fn over_limit(line: u64, cause: impl ToString) -> Self {
        Self { is_over_limit: true, ..Self::new(Some(line), cause) }
    }

    pub(crate) fn settled_by(self, setting: impl Into<Option<Setting>>) -> Self {
        Self { setting: setting.into(), ..self }
    }

    pub(crate) fn of_input(self, name: &Arc<str>) -> Self {
        Self { input: Some(Arc::clone(name)), ..self }
    }

    /// The line, from 1, if the trouble is in one.
    pub fn line(&self) -> Option<u64> {
        self.line
    }

    /// What is wrong.
    pub fn cause(&self) -> &str {
        &self.cause
    }

    /// Whether the input has a rule that is not applied, rather than being malformed.
    pub fn is_unsupported(&self) -> bool {
        self.is_unsupported || self.setting == Some(Setting::Ignore)
    }

    /// The setting that would settle it, if there is one.
    pub fn setting(&self) -> Option<Setting> {
        self.setting
    }
}

impl From<io::Error> for InputError {
    fn from(error: io::Error) -> Self {
        let described = Self::new(None, &error);
        Self { source: Some(error), ..described }
    }
}

impl From<InputError> for Message {
    fn from(InputError { input, line, cause, setting, .. }: InputError) -> Self {
        Self { severity: Severity::Error, input, line, text: cause, setting }
    }
}
