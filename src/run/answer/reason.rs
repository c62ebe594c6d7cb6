//! Why an answer is what it is.

use super::{Answer, Detail, RecordStatus};
use crate::message::Severity;
use crate::read::Record;
use crate::text::counted;

impl Answer {
    /// Works out the reason, unless the answer is one that needs none.
    #[inline]
    pub(crate) fn add_reason(&mut self, record: Record) {
        if !matches!(
            self.status,
            RecordStatus::Ok | RecordStatus::Solved | RecordStatus::Unique | RecordStatus::Correct
        ) {
            self.find_reason(record);
        }
    }

    fn find_reason(&mut self, record: Record) {
        let reason = match (self.status, &self.detail, &self.solutions) {
            (RecordStatus::Invalid | RecordStatus::Unsupported, ..) => {
                record.puzzle().err().map(|error| error.cause().to_owned())
            }
            (RecordStatus::Timeout, ..) => Some("no answer in the time allowed".into()),
            (_, Detail::Estimate(estimate), _) => estimate.doubt().map(String::from),
            (_, Detail::Mistakes(mistakes), _) => {
                Some(mistakes.iter().map(|it| it.to_string()).collect::<Vec<_>>().join("; "))
            }
            (RecordStatus::Wrong, Detail::Score(_), _) => {
                fault_of_claim(record).map(|fault| format!("in the prediction, {fault}"))
            }
            (RecordStatus::Wrong, ..) => {
                self.blames_cells = true;
                fault_of_claim(record).map(|fault| format!("in the solution given, {fault}"))
            }
            (RecordStatus::Redundant, Detail::Redundant(clues), _) => {
                let cells = clues.iter().map(|(row, column, _)| format!(" r{row}c{column}"));
                Some(format!("any one of these clues can go:{}", cells.collect::<String>()))
            }
            (.., [Some(first), Some(second)]) => {
                let (board, [first, second]) = (first.board(), [first.view(), second.view()]);
                let differing =
                    (0..board.cells()).filter(|&it| first.candidates(it) != second.candidates(it));
                let cells: Vec<_> = differing.map(|cell| board.cell_name(cell)).collect();
                Some(format!("two solutions differ at {}", cells.join(" ")))
            }
            (RecordStatus::None, Detail::Conflict(rules), _) if !rules.is_empty() => {
                self.blames_cells = true;
                let has_givens =
                    record.view().is_some_and(|it| it.clues() > 0 || it.has_pencil_marks());
                let start = if has_givens { "with these givens, " } else { "" };
                Some(match &rules[..] {
                    [only] => format!("{start}{only} cannot hold"),
                    _ => format!("{start}these rules cannot hold together: {}", rules.join(", ")),
                })
            }
            (RecordStatus::None, ..) | (RecordStatus::Exact, Detail::Count(0), _) => {
                self.reason = Some("no givens clash, but every way to fill the grid fails".into());
                let clash = record.view().and_then(|puzzle| puzzle.clash());
                self.blames_cells = clash.is_some();
                clash
            }
            _ => None,
        };
        if let Some(reason) = reason {
            self.reason = Some(reason.into());
        }
    }

    /// What must be said of the answer in any format.
    #[inline]
    pub(crate) fn remark(&self) -> Option<(Severity, String)> {
        match self.detail {
            Detail::Unfinished(count, share) => {
                let done = share
                    .map(|share| format!(", with {}% of the count done", (100.0 * share).floor()));
                let found = counted(count, "solution");
                Some((
                    Severity::Detail,
                    format!("timeout after {found}{}", done.unwrap_or_default()),
                ))
            }
            Detail::Estimate(estimate) => Some((Severity::Warning, estimate.doubt()?.into())),
            _ => None,
        }
    }

    /// The answer with its reason, for a format that has room.
    pub(crate) fn in_full(&self) -> String {
        let unit = match (&self.detail, self.status) {
            (Detail::Count(1), RecordStatus::Exact) => " solution",
            (Detail::Count(_) | Detail::Estimate(_), _) => " solutions",
            _ => "",
        };
        let reason = self.reason().map(|reason| format!(": {reason}"));
        format!("{self}{unit}{}", reason.unwrap_or_default())
    }
}

fn fault_of_claim(record: Record) -> Option<String> {
    match record.solution()? {
        Ok(claim) => claim.fault(record.view()?),
        Err(error) => Some(error.cause().into()),
    }
}
