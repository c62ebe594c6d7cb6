//! Tables with one puzzle in each row: CSV, TSV, and the same with semicolons or bars.

use std::ops::Range;

use super::cells::{is_formula, is_placeholder, read_usual};
use super::fields::{End, Fields, Splitter};
use super::grammar::Grammar;
use super::info::Remark;
use super::plain::{Plain, count_line_ends, first_line, to_text, whole_lines, without_line_end};
use super::text::{Line, has_puzzle_word, is_comment};
use super::{Cause, Records};
use crate::puzzle::AnyPuzzle;

/// Where a table keeps what.
#[derive(Clone)]
pub struct Table {
    pub delimiter: u8,
    /// The header line without its end, to know it again where files were joined.
    pub header: Vec<u8>,
    /// The name of each column. No two are the same.
    pub names: Vec<String>,
    pub puzzle: usize,
    pub solution: Option<usize>,
    /// Whether that column has a model's answers, which may be anything.
    pub has_predictions: bool,
    /// The columns that a grid takes from its first on: 1, or one for each cell.
    pub width: usize,
    /// The rule of a variant that some column brings.
    pub own_rule: Option<&'static str>,
}

impl Table {
    /// The length of the whole rows at the start of `text`.
    pub fn cut(&self, text: &[u8]) -> usize {
        let text = whole_lines(text);
        let mut splitter = Splitter::new(self.delimiter, self.names.len());
        let mut start = 0;
        while let Some(quote) = memchr::memchr(b'"', &text[start..]) {
            start += whole_lines(&text[start..start + quote]).len();
            match splitter.split(&text[start..]) {
                End::Row(length) | End::OpenQuote(length) => start += length,
                End::Unfinished => return start,
            }
        }
        text.len()
    }

    /// Adds the records of `text`, which is whole rows.
    pub fn parse(&self, text: &[u8], mut line: u64, grammar: Grammar, records: &mut Records) {
        let mut splitter = Splitter::new(self.delimiter, self.names.len());
        let mut start = 0;
        self.own_rule.into_iter().for_each(|rule| records.remark(line, Remark::OwnRules(rule)));
        while start < text.len() {
            let rest = &text[start..];
            let end = splitter.split(rest);
            let length = match end {
                End::Row(length) | End::OpenQuote(length) => length,
                End::Unfinished => first_line(rest).len(),
            };
            let (row, span) = (&rest[..length], start..start + length);
            match end {
                End::Row(_)
                    if matches!(grammar, Grammar::Classic)
                        && self.push_usual(row, splitter.fields(row), line, &span, records) => {}
                End::Row(_) => {
                    if let Some(puzzle) = self.read_row(row, splitter.fields(row), grammar, records)
                    {
                        records.push(line, span, puzzle);
                    }
                }
                _ if row.starts_with(b"#") && !has_puzzle_word(row) => {}
                _ => records.push(line, span, Err(Cause::OpenQuote)),
            }
            line += if splitter.is_quoted() { count_line_ends(row) } else { 1 };
            start += length;
        }
    }

    /// The short way for a whole row with a puzzle that has blanks, when no other column is wanted.
    #[inline(always)]
    fn push_usual(
        &self,
        row: &[u8],
        fields: Fields,
        line: u64,
        span: &Range<usize>,
        records: &mut Records,
    ) -> bool {
        let field = |column: usize| fields.get(column);
        let cells = field(self.puzzle);
        fields.len() == self.names.len()
            && self.width == 1
            && !records.extras.fields
            && !row.starts_with(b"#")
            && memchr::memchr2(b'.', b'0', cells).is_some()
            && records.push_usual(line, span.clone(), cells, self.solution.map(field), read_usual)
    }

    /// The puzzle of a row, unless the row is no record. Its other columns go to `records`.
    fn read_row(
        &self,
        row: &[u8],
        fields: Fields,
        grammar: Grammar,
        records: &mut Records,
    ) -> Option<Result<AnyPuzzle, Cause>> {
        let read = |first: usize| match self.width {
            1 => grammar.read_field(fields.get(first)),
            _ => {
                let cells = fields.iter().skip(first).take(self.width);
                let cells = cells
                    .map(|cell| if matches!(cell, b"-1" | b"-1.0" | b"?") { b"" } else { cell });
                grammar.read_cells(&cells.map(to_text).collect::<Vec<_>>())
            }
        };
        let (found, expected) = (fields.len(), self.names.len());
        let mut puzzle = read(self.puzzle);
        let is_comment =
            row.starts_with(b"#") && is_comment(row) && (self.puzzle == 0 || found != expected);
        if is_comment || (puzzle.is_err() || self.width > 1) && self.is_filler(row, fields, records)
        {
            return None;
        }
        // A surplus field means that some column has slipped, or that two rows were joined.
        if fields.iter().skip(expected).any(|field| !field.is_empty()) || found <= self.puzzle {
            puzzle = Err(Cause::FieldCount { found, expected });
        }
        match &puzzle {
            // A full grid may be the solution, which has slipped into the puzzle's column.
            Ok(grid) if grid.view().is_full() && !self.has_predictions => {
                if self.solution.is_some_and(|column| column >= found) {
                    puzzle = Err(Cause::FieldCount { found, expected });
                } else if self
                    .solution
                    .is_some_and(|column| read(column).is_ok_and(|it| !it.view().is_full()))
                {
                    puzzle = Err(Cause::SwappedColumns);
                }
            }
            Err(Cause::NoPuzzle) => {
                puzzle = Err(Cause::NoPuzzleUnder(self.names[self.puzzle].clone()))
            }
            _ => {}
        }
        if records.extras.fields {
            let own = self.puzzle..self.puzzle + self.width;
            for (column, name) in
                self.names.iter().enumerate().filter(|(column, _)| !own.contains(column))
            {
                records.add_text(name, &to_text(unguarded(fields.get(column))));
            }
        }
        let is_filled =
            |&column: &usize| !fields.get(column).is_empty() && !is_placeholder(fields.get(column));
        match self.solution.filter(|_| records.extras.solutions) {
            Some(column) if !(column..column + self.width).any(|it| is_filled(&it)) => {
                records.empty_solutions += u64::from(puzzle.is_ok());
            }
            Some(column) if self.has_predictions => {
                records.add_solution(grammar.or_in_reply(read(column), fields.get(column)))
            }
            Some(column) => records.add_solution(read(column)),
            None => {}
        }
        Some(puzzle)
    }

    /// Whether a row without a puzzle is empty, the header once more, or a remark.
    #[cold]
    fn is_filler(&self, row: &[u8], fields: Fields, records: &mut Records) -> bool {
        if fields.iter().all(<[u8]>::is_empty) {
            return true;
        }
        let row = without_line_end(row.strip_prefix("\u{feff}".as_bytes()).unwrap_or(row));
        let is_remark = fields.len() == 1
            && self.names.len() > 1
            && matches!(Line::classify(&Plain::new(row)), Line::Text | Line::Rule);
        let is_skipped = is_remark || row == self.header;
        records.skipped += u64::from(is_skipped);
        is_skipped
    }
}

/// Undoes the apostrophe that keeps a spreadsheet from taking a field for a formula.
fn unguarded(field: &[u8]) -> &[u8] {
    match field {
        [b'\'', rest @ ..] if is_formula(rest) => rest,
        _ => field,
    }
}
