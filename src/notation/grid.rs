//! Turns a run of rows into puzzles.

use std::ops::Range;

use super::row::GridRow;
use super::{Cause, Notation};
use crate::puzzle::BoardPuzzle;

/// What lies between a row and the one before it.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Gap {
    pub blank_lines: usize,
    pub rules: usize,
}

impl Gap {
    pub fn is_empty(self) -> bool {
        self == Self::default()
    }
}

/// A row with its position in the text, and the gap before it.
#[derive(Clone)]
pub struct FoundRow {
    pub row: GridRow,
    pub line: u64,
    pub span: Range<usize>,
    pub gap: Gap,
}

/// Splits `rows` into the segments between gaps.
pub fn segments(rows: &[FoundRow]) -> impl DoubleEndedIterator<Item = &[FoundRow]> + Clone {
    rows.chunk_by(|_, next| next.gap.is_empty())
}

impl Notation {
    /// Whether `rows` are those of one grid: in one segment, in bands, or each by itself.
    pub(super) fn is_whole(&self, rows: &[FoundRow]) -> bool {
        let has_even = |length| segments(rows).all(|segment| segment.len() == length);
        rows.len() == self.size && [self.size, self.band, 1].into_iter().any(has_even)
    }

    pub fn row_count(&self, found: usize) -> Cause {
        Cause::RowCount { found, expected: self.size }
    }

    /// The puzzle of `rows`, or what is wrong with them and on which line.
    pub(super) fn build(&self, rows: &[FoundRow]) -> Result<BoardPuzzle, (u64, Cause)> {
        let (first, width) = (rows[0].line, rows.iter().find_map(|found| found.row.box_width));
        for FoundRow { row, line, .. } in rows {
            if let Some(cause) = &row.damage {
                return Err((*line, cause.clone()));
            } else if row.box_width.is_some() && row.box_width != width {
                return Err((*line, Cause::Misaligned));
            }
        }
        if rows.len() != self.size {
            return Err((first, self.row_count(rows.len())));
        } else if !self.is_whole(rows) {
            return Err((first, Cause::UnevenBands));
        } else if 2 * rows.iter().filter(|found| found.row.has_map_beside).count() > self.size {
            let cause = "the letters beside the rows are no map of regions; if they mark cages, those are not applied";
            return Err((first, Cause::Unserved(cause.into())));
        }
        let start = self.first_column(rows)?;
        let cells = rows.iter().flat_map(|found| &found.row.cells[start..start + self.size]);
        self.puzzle(&cells.copied().collect::<Vec<_>>()).map_err(|cause| (first, cause))
    }

    /// The index of the grid's first column among the columns of a spreadsheet.
    fn first_column(&self, rows: &[FoundRow]) -> Result<usize, (u64, Cause)> {
        let (size, length) = (self.size, |found: &&FoundRow| found.row.cells.len());
        let shortest = rows.iter().map(|found| length(&found)).min().unwrap_or(size);
        let longest = rows.iter().max_by_key(length).unwrap_or(&rows[0]);
        let too_long = (longest.line, Cause::RowLength { found: length(&longest), expected: size });
        // Rows of a list literal differ in a final comma, but then every cell is written.
        let is_written_out =
            rows.iter().all(|found| found.row.written.count_ones() as usize >= size);
        if shortest != length(&longest) && !is_written_out {
            return Err(too_long);
        } else if shortest == size + 1
            && self.counts_up(rows.iter().map(|found| found.row.cells[0]))
        {
            // A data frame numbers its rows.
            return Ok(1);
        }
        let written = rows.iter().fold(0, |all, found| all | found.row.written);
        let mut starts =
            (0..=shortest - size).filter(|start| written & !(((1 << size) - 1) << start) == 0);
        match (starts.next(), starts.next()) {
            (Some(start), None) => Ok(start),
            (Some(_), Some(_)) => Err((rows[0].line, Cause::AmbiguousColumns)),
            (None, _) => Err(too_long),
        }
    }

    /// Divides a run of rows without gaps into grids. Possible filler may be a rule or lie between
    /// grids, and the first row may number the columns. Fails unless there is exactly one reading.
    pub(super) fn divide(&self, rows: &[FoundRow]) -> Result<Vec<Vec<FoundRow>>, Cause> {
        let (size, ruled) = (self.size, self.size + self.size / self.band - 1);
        let is_rule_place = |offset: &usize| offset % (self.band + 1) == self.band;
        let may_be_filler = |index: usize| rows[index].row.may_be_filler();
        // The steps from `start`: skip one row, or take a grid, without or with rules between its bands.
        let steps = |start: usize| {
            let lengths = [1, size].into_iter().chain((ruled > size).then_some(ruled));
            lengths.filter(move |&length| match length {
                _ if start + length > rows.len() => false,
                1 => may_be_filler(start) || start == 0 && self.is_heading(&rows[0].row),
                _ if (start..start + length).all(may_be_filler) => false,
                _ => {
                    length == size
                        || (0..length).filter(is_rule_place).all(|it| may_be_filler(start + it))
                }
            })
        };
        let mut readings = vec![1u8; rows.len() + 1];
        for start in (0..rows.len()).rev() {
            readings[start] =
                steps(start).map(|length| readings[start + length]).sum::<u8>().min(2);
        }
        match readings[0] {
            0 => return Err(self.row_count(rows.len())),
            1 => {}
            _ => return Err(Cause::AmbiguousRows),
        }
        let (mut grids, mut start) = (Vec::new(), 0);
        while let Some(length) = steps(start).find(|length| readings[start + length] == 1) {
            let offsets = (0..length).filter(|offset| length == size || !is_rule_place(offset));
            if length > 1 {
                grids.push(offsets.map(|offset| rows[start + offset].clone()).collect());
            }
            start += length;
        }
        Ok(grids)
    }
}
