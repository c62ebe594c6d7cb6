//! Tables with one puzzle in each row: CSV, TSV, and the same with semicolons or bars.

mod fields;
mod header;

use std::ops::Range;

pub use fields::{End, Splitter};
pub use header::{Head, split};

use super::Records;
use super::roles::{
    ClaimRank, FieldValue, Frame, FrameField, Interpreter, Meaning, carry_text, is_plain,
};
use crate::notation::plain::{Plain, count_line_ends, first_line, whole_lines, without_line_end};
use crate::notation::{Cause, Notation, TextLine, has_usual_blank, is_comment, read_usual};
use crate::puzzle::CELLS;
use fields::Fields;

/// Where a table keeps what.
#[derive(Clone)]
pub struct Table {
    pub delimiter: u8,
    /// The header line without its end, to know it again where files were joined.
    header: Vec<u8>,
    /// The name of each column, and what it means. No two names are the same.
    names: Vec<String>,
    meanings: Vec<Meaning>,
    pub puzzle: usize,
    /// The first columns of the runs that have a column for each cell. If there are any, one is the puzzle.
    runs: Vec<usize>,
    /// Set if rows may take the usual way, with the column of the solution or prediction that they may have.
    usual: Option<Option<usize>>,
}

impl Table {
    pub fn splitter<'a>(&self, notation: &'a Notation) -> Splitter<'a> {
        Splitter::new(self.delimiter, self.names.len(), notation)
    }

    /// Whether `line` is a row, even if a quote is open before it.
    pub fn is_row(&self, line: &[u8], notation: &Notation) -> bool {
        fields::is_row(line, self.delimiter, self.names.len(), notation)
    }

    /// Whether the solution stands to the left of the puzzle.
    pub fn has_solution_first(&self) -> bool {
        self.meanings[..self.puzzle].iter().any(|it| it.solution.is_some())
    }

    /// The length of the whole rows at the start of `text`.
    pub fn cut(&self, text: &[u8], notation: &Notation) -> usize {
        let (text, mut splitter, mut start) = (whole_lines(text), self.splitter(notation), 0);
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
    pub fn parse(
        &self,
        text: &[u8],
        mut line: u64,
        interpreter: &Interpreter,
        records: &mut Records,
    ) {
        let (mut splitter, mut start) = (self.splitter(interpreter.notation), 0);
        while start < text.len() {
            let rest = &text[start..];
            let end = splitter.split(rest);
            let length = match end {
                End::Row(length) | End::OpenQuote(length) => length,
                End::Unfinished => first_line(rest).len(),
            };
            let (row, span) = (&rest[..length], start..start + length);
            match end {
                End::Row(_) if self.start_usual(row, splitter.fields(row), records) => {
                    records.end_usual(line, span)
                }
                End::Row(_) => {
                    self.add_row(row, splitter.fields(row), line, span, interpreter, records)
                }
                _ if row.starts_with(b"#") && !interpreter.notation.has_puzzle_word(row) => {}
                _ => records.push(line, span, &Err(Cause::OpenQuote)),
            }
            line += if splitter.is_quoted() { count_line_ends(row) } else { 1 };
            start += length;
        }
    }

    /// The short way for a whole row with a classic puzzle, perhaps its solution, and plain fields.
    #[inline(always)]
    fn start_usual(&self, row: &[u8], fields: Fields, records: &mut Records) -> bool {
        let Some(claim) = self.usual else { return false };
        let (cells, grid) = (fields.get(self.puzzle), claim.map(|column| fields.get(column)));
        let is_named = |meaning: &Meaning| {
            meaning.solution == Some(ClaimRank::Named) && !records.info.has_predictions
        };
        // Only a name makes a claim of just any grid. A map of regions repeats its first cell next to it.
        let is_claim = |column: usize| {
            let grid = fields.get(column);
            grid.len() == CELLS
                && (is_named(&self.meanings[column])
                    || records.info.has_predictions
                    || !has_usual_blank(grid) && grid[0] != grid[1] && grid[0] != grid[9])
        };
        let is_usual = |(column, meaning): (usize, &Meaning)| match fields.untrimmed(column) {
            _ if column == self.puzzle => true,
            _ if Some(column) == claim => is_claim(column),
            [] => true,
            field if is_named(meaning) || meaning.topic.is_some_and(|it| it.may_state_a_rule()) => {
                field.trim_ascii().is_empty()
            }
            field => {
                is_plain(field.trim_ascii())
                    || records.info.has_predictions && meaning.solution.is_some()
            }
        };
        let is_started = fields.len() == self.names.len()
            && !row.starts_with(b"#")
            && has_usual_blank(cells)
            && self.meanings.iter().enumerate().all(is_usual)
            && records.start_usual(cells, grid, read_usual);
        if is_started && records.wanted.fields {
            for (column, name) in
                self.names.iter().enumerate().filter(|&(column, _)| column != self.puzzle)
            {
                carry_text(name, fields.written(column), records);
            }
        }
        is_started
    }

    fn add_row(
        &self,
        row: &[u8],
        fields: Fields,
        line: u64,
        span: Range<usize>,
        interpreter: &Interpreter,
        records: &mut Records,
    ) {
        let (found, expected) = (fields.len(), self.names.len());
        let is_comment =
            row.starts_with(b"#") && is_comment(row) && (self.puzzle == 0 || found != expected);
        if is_comment || self.is_filler(row, fields, interpreter.notation, records) {
            return;
        }
        let texts: Vec<_> = (0..expected).map(|column| fields.written(column)).collect();
        let (frame, puzzle) = self.frame(
            &texts,
            without_line_end(fields.untrimmed(self.puzzle)),
            interpreter.notation.board().cells(),
        );
        let value = frame[puzzle].value;
        // A surplus field means that some column has slipped, or that two rows were joined. In a short
        // row, a full grid may be the solution, which has slipped into the puzzle's column.
        let has_slipped = fields.iter().skip(expected).any(|field| !field.is_empty())
            || found <= self.puzzle
            || self.meanings.iter().skip(found).any(|it| it.is_solution())
                && value.read(interpreter.notation).is_ok_and(|it| it.view().is_full());
        let puzzle = match value {
            _ if has_slipped => Err(Cause::FieldCount { found, expected }),
            FieldValue::Text(text) if text.trim_ascii().is_empty() => {
                Err(Cause::NoPuzzleUnder(self.names[self.puzzle].clone()))
            }
            _ => Ok(puzzle),
        };
        let frame = Frame {
            line,
            span,
            fields: &frame,
            puzzle,
            inherited: &[],
            puzzle_field: Some(self.frame_index()),
        };
        interpreter.add(frame, records);
    }

    /// The index of the puzzle among the fields of a [`frame`](Self::frame).
    fn frame_index(&self) -> usize {
        self.runs.iter().position(|&run| run == self.puzzle).unwrap_or(self.puzzle)
    }

    /// The fields of a row with these `texts`, and the index of the puzzle. Each run of `cells` columns is
    /// a field too, and those come first. The puzzle's text is `untrimmed`, since spaces may be blanks.
    fn frame<'a>(
        &'a self,
        texts: &'a [&'a [u8]],
        untrimmed: &'a [u8],
        cells: usize,
    ) -> (Vec<FrameField<'a>>, usize) {
        let field = |column: usize, meaning, value| FrameField {
            name: self.names[column].as_str().into(),
            meaning,
            value,
        };
        let runs = self.runs.iter().map(|&run| {
            field(run, self.meanings[run], FieldValue::Cells(&texts[run..run + cells]))
        });
        let columns = (0..texts.len()).filter_map(|column| {
            match self.runs.iter().find(|&&run| (run..run + cells).contains(&column)) {
                Some(&run) => (run != self.puzzle)
                    .then(|| field(column, Meaning::default(), FieldValue::Text(texts[column]))),
                None => Some(field(
                    column,
                    self.meanings[column],
                    FieldValue::Text(if column == self.puzzle { untrimmed } else { texts[column] }),
                )),
            }
        });
        (runs.chain(columns).collect(), self.frame_index())
    }

    /// Whether a row is empty, the header once more, or a remark.
    fn is_filler(
        &self,
        row: &[u8],
        fields: Fields,
        notation: &Notation,
        records: &mut Records,
    ) -> bool {
        if fields.iter().all(<[u8]>::is_empty) {
            // In a table of one column, only quotes tell an empty field from an empty line.
            return self.names.len() > 1 || !row.contains(&b'"');
        }
        let row = without_line_end(row.strip_prefix("\u{feff}".as_bytes()).unwrap_or(row));
        // A short row may have just its id left, and no remark is one word with a figure.
        let is_id = || !row.contains(&b' ') && row.iter().any(u8::is_ascii_digit);
        let is_remark = fields.len() == 1
            && self.names.len() > 1
            && !is_id()
            && matches!(notation.classify(&Plain::new(row)), TextLine::Text | TextLine::Rule);
        let is_skipped = is_remark || row == self.header;
        records.skipped += u64::from(is_skipped);
        is_skipped
    }
}
