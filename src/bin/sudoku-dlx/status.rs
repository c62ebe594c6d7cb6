//! How a run ends.

use std::process::ExitCode;

/// The exit statuses. Of two, the later one wins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    #[default]
    Good,
    /// Some record got a negative answer.
    Negative,
    OutOfTime,
    /// Malformed input, wrong usage or failed I/O.
    Trouble,
    Interrupted,
}

impl From<Status> for ExitCode {
    fn from(status: Status) -> Self {
        Self::from(match status {
            Status::Good => 0,
            Status::Negative => 1,
            Status::Trouble => 2,
            Status::OutOfTime => 3,
            Status::Interrupted => 130,
        })
    }
}
