//! Finding what of a block would be lost if its records were written back.

use super::{Field, Record, Records};
use crate::notation::plain::count_line_ends;
use crate::read::{Form, xml};

/// What an output holds of each record.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Extent {
    Puzzle,
    PuzzleAndLabel,
    PuzzleAndFields,
    AsWritten,
}

impl Records {
    /// The line of the first thing in `text`, which these records were read from and which starts on
    /// `first_line`, that an output of this `extent` lacks.
    pub(in crate::read) fn first_loss(
        &self,
        text: &[u8],
        first_line: u64,
        extent: Extent,
    ) -> Option<u64> {
        let in_gap = |start: usize, end: usize| {
            let gap = text.get(start..end)?;
            let is_empty = |byte: &u8| {
                byte.is_ascii_whitespace() || self.info.form == Form::Csv && b",;".contains(byte)
            };
            let offset = match self.info.form {
                Form::Xml if extent == Extent::AsWritten => {
                    xml::first_uncopied(gap, &self.info.header)?
                }
                _ => gap.iter().position(|byte| !is_empty(byte))?,
            };
            Some(first_line + count_line_ends(&text[..start + offset]))
        };
        let mut end = 0;
        let in_records = self.iter().find_map(|record| {
            let before = in_gap(end, record.span().start);
            end = end.max(record.span().end);
            before.or_else(|| (!record.fits(extent)).then(|| record.line_in_block()))
        });
        in_records.or_else(|| in_gap(end, text.len()))
    }
}

impl Record<'_> {
    /// Whether an output of this `extent` has all that the record says.
    fn fits(self, extent: Extent) -> bool {
        let is_written = |field: Field| match extent {
            _ if field.value.is_empty() || field.is_null() => true,
            Extent::Puzzle => false,
            Extent::PuzzleAndLabel => field.name == Field::LABEL,
            _ => true,
        };
        // In running text, a solution is no field.
        let loses_solution = self.has_claim()
            && (extent < Extent::PuzzleAndFields
                || self.info().form == Form::Text
                    && !self.fields().any(|it| it.value.len() >= self.board().cells()));
        extent == Extent::AsWritten
            || self.fields().all(is_written)
                && !loses_solution
                && self.records.uncarried.binary_search(&self.index).is_err()
    }
}
