//! How a run ends.

use std::process::ExitCode;

use sudoku_dlx::{RecordStatus, Totals};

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

impl Status {
    /// The status of a run with these `totals`, in which some answers count as `negative`.
    pub fn of(totals: &Totals, negative: &[RecordStatus]) -> Self {
        let causes = [
            (totals.is_interrupted, Self::Interrupted),
            (
                !totals.is_complete
                    || totals.of(RecordStatus::Invalid) + totals.of(RecordStatus::Unsupported) > 0,
                Self::Trouble,
            ),
            (totals.of(RecordStatus::Timeout) > 0, Self::OutOfTime),
            (negative.iter().any(|&status| totals.of(status) > 0), Self::Negative),
        ];
        causes.into_iter().find(|&(applies, _)| applies).map_or(Self::Good, |(_, status)| status)
    }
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
