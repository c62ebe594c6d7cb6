//! Gathers lines into records, and finds where one grid ends and the next begins.
//!
//! A grid ends at the line after its last row, so that a row too many is noticed. A damaged grid
//! ends at the first gap that no grid could have there, so that it takes no row from the next.

use std::ops::Range;

use super::grid::{FoundRow, Gap, build, divide, is_whole, segments};
use super::line::Line;
use super::row::GridRow;
use crate::puzzle::{AnyPuzzle, Puzzle};
use crate::read::plain::{Plain, to_text, without_line_end};
use crate::read::{Cause, Records};

/// Sections of a .sdk file that repeat its puzzle.
const REPEATS: [&str; 2] = ["[state]", "[pencilmarks]"];

/// The most rows that a check looks at: more than two grids have. This keeps long runs linear.
const ROW_WINDOW: usize = 24;

/// A run of grids without gaps between them is turned into records after this many rows.
const LONGEST_RUN: usize = 9 * 100;

/// The line above a grid, which becomes its label.
struct TitleLine {
    span: Range<usize>,
    is_comment: bool,
}

pub struct Assembler<'a> {
    text: &'a [u8],
    /// The offset at which the unfinished record starts, if there is one.
    open_since: Option<usize>,
    /// The lines last replayed. A cut among them would hide the cause of the replay from its start.
    replayed: Range<usize>,
    title: Option<TitleLine>,
    /// The offset of the rule above the rows, if there is one.
    frame: Option<usize>,
    rows: Vec<FoundRow>,
    /// The blank lines and rules since the last row.
    gap: Gap,
}

impl<'a> Assembler<'a> {
    pub fn new(text: &'a [u8]) -> Self {
        Self {
            text,
            open_since: None,
            replayed: 0..0,
            title: None,
            frame: None,
            rows: Vec::new(),
            gap: Gap::default(),
        }
    }

    /// The offset from which the meaning of the text depends on what follows, if there is one.
    pub fn open_since(&self) -> Option<usize> {
        self.open_since.map(|offset| {
            if self.replayed.contains(&offset) { self.replayed.start } else { offset }
        })
    }

    /// Notes that the meaning of the text from `offset` on depends on what follows.
    pub fn hold_from(&mut self, offset: usize) {
        self.open_since.get_or_insert(offset);
    }

    /// Adds the line with this `number`, at `span` of the text. If it shows that a new grid began
    /// at some row, returns that row's number and offset; the caller replays the lines from there.
    pub fn add(
        &mut self,
        number: u64,
        span: Range<usize>,
        written: &[u8],
        records: &mut Records,
    ) -> Option<(u64, usize)> {
        let plain = Plain::new(without_line_end(written));
        let line = Line::classify(&plain);
        if matches!(line, Line::Rule) && self.frame.is_some() && self.is_one_grid() {
            self.close(Some(span.end), records);
            return None;
        }
        self.open_since.get_or_insert(span.start);
        match line {
            Line::Puzzle(found) => {
                self.finish(records);
                found.store(&plain, number, span, records);
            }
            Line::Comment => self.set_title(span, true, records),
            Line::Text => self.set_title(span, false, records),
            // A number that ends the input without a line end is a truncated puzzle.
            Line::Number(_) if self.is_between_grids() && written.ends_with(b"\n") => {
                records.numbered += 1;
                self.set_title(span, false, records);
            }
            Line::Number(row) | Line::Row(row) => {
                return self.add_row(row, number, span, records);
            }
            Line::Blank if self.rows.is_empty() => self.finish(records),
            Line::Blank => {
                self.gap.blank_lines += 1;
                if !self.may_go_on() {
                    self.finish(records);
                }
            }
            Line::Rule => {
                self.gap.rules += 1;
                if !self.rows.is_empty() && !self.may_go_on() {
                    self.finish(records);
                }
                if self.rows.is_empty() {
                    self.open_since.get_or_insert(span.start);
                    self.frame.get_or_insert(span.start);
                }
            }
        }
        None
    }

    /// Turns the rows so far into records, and resets the state.
    pub fn finish(&mut self, records: &mut Records) {
        self.close(None, records);
    }

    fn set_title(&mut self, span: Range<usize>, is_comment: bool, records: &mut Records) {
        self.finish(records);
        self.open_since = Some(span.start);
        self.title = Some(TitleLine { span, is_comment });
    }

    fn has_certain_row(&self) -> bool {
        self.rows.iter().any(|found| !found.row.may_be_filler())
    }

    /// After eight rows, a short number more likely heads the next grid than ends this one.
    fn is_between_grids(&self) -> bool {
        !self.has_certain_row() || self.rows.len() >= 8
    }

    fn has_gaps(&self) -> bool {
        self.rows.iter().any(|found| !found.gap.is_empty())
    }

    fn has_filler(&self) -> bool {
        self.rows.iter().any(|found| found.row.may_be_filler())
    }

    fn is_one_grid(&self) -> bool {
        is_whole(&self.rows) && (self.has_gaps() || !self.has_filler())
    }

    /// Whether the rows so far would make one grid or more, if no further row came.
    pub fn has_whole_grids(&self) -> bool {
        let is_run =
            self.rows.len().is_multiple_of(9) && !self.has_gaps() && self.has_certain_row();
        is_run || is_whole(&self.rows)
    }

    /// Whether the rows so far and the gap after them can be the start of one grid.
    fn may_go_on(&self) -> bool {
        let lengths = || segments(&self.rows).map(<[_]>::len);
        let is_row_by_row = self.rows.len() < 9 && lengths().all(|length| length == 1);
        // A band of two or four rows goes on too, so that its grid is one error and not three.
        let is_band_by_band = lengths().count() < 3 && lengths().all(|n| (2..=4).contains(&n));
        self.gap.rules < 2 && (is_row_by_row || is_band_by_band)
    }

    /// Whether the gap before the next row is unlike the grid's earlier ones.
    fn has_odd_gap(&self) -> bool {
        let first = segments(&self.rows).nth(1).map(|segment| segment[0].gap);
        let ends_band =
            self.rows.len().is_multiple_of(3) && self.rows[1..].iter().all(|r| !r.gap.is_empty());
        first.is_some_and(|first| first != self.gap) && !ends_band
    }

    /// Whether `row`, which may be filler, is certainly not a row of this grid.
    fn is_padding(&self, row: &GridRow) -> bool {
        let certain = self.rows.iter().take(ROW_WINDOW).filter(|found| !found.row.may_be_filler());
        let blank = certain.filter_map(|found| found.row.blank).next();
        let last = self.rows.last_chunk::<ROW_WINDOW>();
        // After so many empty rows, more cannot change how the run is read.
        let is_surplus =
            last.is_some_and(|last| last.iter().all(|found| found.row.may_be_filler()));
        blank.is_some_and(|blank| Some(blank) != row.blank) || is_surplus
    }

    /// The number of leading rows that cannot be in one grid with `row`.
    fn rows_apart_from(&self, row: &GridRow) -> usize {
        match &self.rows[..] {
            [] => 0,
            [only] if only.row.is_heading() && only.row.bars != row.bars => 1,
            rows if !self.gap.is_empty() => usize::from(self.has_odd_gap()) * rows.len(),
            rows @ [_, second, ..] if rows.len() < ROW_WINDOW && self.has_gaps() => {
                let lengths: Vec<_> = segments(rows).map(<[_]>::len).collect();
                match lengths[..] {
                    // The first band of the next grid may follow the last of this one at once.
                    [_, _, 3 | 4] if rows.len() > 7 => 0,
                    [3, 3, 5] => 9,
                    [1, ..] if rows.len() == 9 => 9,
                    // A segment longer than the bands or single rows before it starts a new grid.
                    [.., last] if last >= if second.gap.is_empty() { 4 } else { 1 } => {
                        rows.len() - last
                    }
                    _ => 0,
                }
            }
            _ => 0,
        }
    }

    fn add_row(
        &mut self,
        row: GridRow,
        line: u64,
        span: Range<usize>,
        records: &mut Records,
    ) -> Option<(u64, usize)> {
        if row.may_be_filler() && self.is_padding(&row) {
            return None;
        } else if let apart @ 1.. = self.rows_apart_from(&row) {
            let first = self.rows.drain(apart..).next();
            self.finish(records);
            let (line, start) =
                first.map_or((line, span.start), |first| (first.line, first.span.start));
            if !self.replayed.contains(&start) {
                self.replayed.start = start;
            }
            self.replayed.end = self.replayed.end.max(span.end);
            return Some((line, start));
        }
        let is_unbroken = self.rows.len() < ROW_WINDOW && self.gap.is_empty() && !self.has_gaps();
        if is_unbroken && !row.may_be_filler() && row.blank.is_some() {
            self.rows.retain(|p| !p.row.may_be_filler() || p.row.blank == row.blank);
        }
        let gap = std::mem::take(&mut self.gap);
        self.rows.push(FoundRow { row, line, span, gap });
        self.rows[0].gap = Gap::default();

        if is_unbroken {
            self.drop_rules_of_full_grid();
        }
        if self.rows.len() == LONGEST_RUN && !self.has_filler() && !self.rows[0].row.is_heading() {
            self.finish(records);
        }
        None
    }

    /// Drops filler once nine rows are full: such a grid has no blanks to tell its rules by.
    fn drop_rules_of_full_grid(&mut self) {
        let certain = || self.rows.iter().filter(|found| !found.row.may_be_filler());
        if certain().all(|p| p.row.blank.is_none()) && certain().count() == 9 {
            self.rows.retain(|found| !found.row.may_be_filler());
        }
    }

    /// Makes records of the rows. `frame_end` is the end of the rule below them, if there is one.
    fn close(&mut self, frame_end: Option<usize>, records: &mut Records) {
        let is_decoration = match &self.rows[..] {
            [only] if only.row.is_heading() => {
                records.skipped += 1;
                true
            }
            rows => rows.len() != 9 && !self.has_certain_row(),
        };
        if is_decoration {
            records.skipped +=
                u64::from(self.title.as_ref().is_some_and(|title| !title.is_comment));
        } else if self.rows.len() <= 9
            && REPEATS.iter().any(|name| self.label().eq_ignore_ascii_case(name))
        {
            records.skipped += 1 + self.rows.len() as u64;
        } else if self.rows.len() > 9
            && !self.has_gaps()
            && self.rows.iter().all(|p| p.row.damage.is_none() || self.rows.len().is_multiple_of(9))
        {
            match divide(&self.rows) {
                Ok(grids) => {
                    grids.iter().for_each(|rows| self.store(rows, None, build(rows), records))
                }
                Err(cause) => {
                    self.store(&self.rows.clone(), None, Err((self.rows[0].line, cause)), records)
                }
            }
        } else {
            let rows = std::mem::take(&mut self.rows);
            self.store(&rows, frame_end, build(&rows), records);
            self.rows = rows;
        }
        self.rows.clear();
        (self.open_since, self.title, self.frame) = (None, None, None);
        self.gap = Gap::default();
    }

    fn label(&self) -> String {
        let Some(TitleLine { span, is_comment }) = &self.title else {
            return String::new();
        };
        let title = to_text(&self.text[span.clone()]);
        let label =
            if *is_comment { title.trim().strip_prefix("# ").unwrap_or("") } else { &title };
        label.trim().trim_end_matches([',', ';']).into()
    }

    fn store(
        &mut self,
        rows: &[FoundRow],
        frame_end: Option<usize>,
        puzzle: Result<Puzzle, (u64, Cause)>,
        records: &mut Records,
    ) {
        records.add_label(&self.label());
        let (first, last) = (&rows[0], &rows[rows.len() - 1]);
        let (title, frame) = (self.title.take(), self.frame.take());
        let start = title.map(|title| title.span.start).or(frame).unwrap_or(first.span.start);
        let span = start..frame_end.unwrap_or(last.span.end);
        match puzzle {
            Ok(puzzle) => records.push(first.line, span, Ok(AnyPuzzle::Classic(puzzle))),
            Err((line, cause)) => records.push(line, span, Err(cause)),
        }
    }
}
