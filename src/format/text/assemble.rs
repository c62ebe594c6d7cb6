//! Gathers lines into records, and finds where one grid ends and the next begins.
//!
//! A grid is answered at its ninth row, or at the rule that closes its frame. A damaged one ends at
//! the first gap that no grid could have there, so that it takes no row from the next.

use std::ops::Range;

use super::grid::{Gap, Placed, build, divide, is_whole, stretches};
use super::line::Line;
use super::row::Row;
use crate::format::plain::{Plain, to_text, without_line_end};
use crate::format::{Cause, Records};
use crate::sudoku::Puzzle;

/// Sections of a .sdk file that repeat its puzzle.
const REPEATS: [&str; 3] = ["[state]", "[solution]", "[pencilmarks]"];

/// More rows than two grids have. Looking no further keeps long runs linear.
const HORIZON: usize = 24;

/// The line above a grid, which becomes its label.
struct Title {
    span: Range<usize>,
    is_comment: bool,
}

pub struct Assembler<'a> {
    text: &'a [u8],
    /// The last offset at which nothing was open, if something is now.
    open_since: Option<usize>,
    title: Option<Title>,
    /// Where the rule above the rows starts.
    frame: Option<usize>,
    rows: Vec<Placed>,
    /// What has come since the last row.
    gap: Gap,
}

impl<'a> Assembler<'a> {
    pub fn new(text: &'a [u8]) -> Self {
        Self {
            text,
            open_since: None,
            title: None,
            frame: None,
            rows: Vec::new(),
            gap: Gap::default(),
        }
    }

    /// Where the text starts whose meaning depends on what follows, if there is any.
    pub fn open_since(&self) -> Option<usize> {
        self.open_since
    }

    /// Takes the line with this `number`, at `span` of the text.
    pub fn add(&mut self, number: u64, span: Range<usize>, records: &mut Records) {
        let written = &self.text[span.clone()];
        let plain = Plain::new(without_line_end(written));
        let line = Line::classify(&plain);
        if self.awaits_bottom_rule() {
            let closes = matches!(line, Line::Rule);
            self.close(closes.then_some(span.end), records);
            if closes {
                return;
            }
        }
        self.open_since.get_or_insert(span.start);
        match line {
            Line::Puzzle(found) => {
                self.finish(records);
                found.store(&plain, number, span, records);
            }
            Line::Comment if self.has_sure_row() => {}
            Line::Comment => self.set_title(span, true, records),
            Line::Text => self.set_title(span, false, records),
            // A number that ends the input without a line end is the stump of a puzzle.
            Line::Number(_) if !self.has_sure_row() && written.ends_with(b"\n") => {
                records.numbered += 1;
                self.set_title(span, false, records);
            }
            Line::Number(row) | Line::Row(row) => self.add_row(row, number, span, records),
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
    }

    /// Ends whatever is open.
    pub fn finish(&mut self, records: &mut Records) {
        self.close(None, records);
    }

    fn set_title(&mut self, span: Range<usize>, is_comment: bool, records: &mut Records) {
        self.finish(records);
        self.open_since = Some(span.start);
        self.title = Some(Title { span, is_comment });
    }

    fn has_sure_row(&self) -> bool {
        self.rows.iter().any(|placed| !placed.row.is_doubtful())
    }

    fn awaits_bottom_rule(&self) -> bool {
        self.frame.is_some() && self.is_complete()
    }

    /// Doubtful rows without a gap can only be told from rules once their run has ended.
    fn is_undecided(&self) -> bool {
        self.rows.iter().any(|placed| placed.row.is_doubtful())
            && self.rows.iter().all(|placed| placed.gap.is_empty())
    }

    fn is_complete(&self) -> bool {
        is_whole(&self.rows) && !self.is_undecided()
    }

    /// Whether the rows so far and the gap after them can be the start of one grid.
    fn may_go_on(&self) -> bool {
        let lengths = || stretches(&self.rows).map(<[_]>::len);
        let is_row_by_row = self.rows.len() < 9 && lengths().all(|length| length == 1);
        // A band of two or four rows goes on too, so that its grid is one error and not three.
        let is_band_by_band = lengths().count() < 3 && lengths().all(|n| (2..=4).contains(&n));
        self.gap.rules < 2 && (is_row_by_row || is_band_by_band)
    }

    /// Whether the gap before the next row is unlike the grid's earlier ones.
    fn has_odd_gap(&self) -> bool {
        let first = stretches(&self.rows).nth(1).map(|stretch| stretch[0].gap);
        let ends_band =
            self.rows.len().is_multiple_of(3) && self.rows[1..].iter().all(|r| !r.gap.is_empty());
        first.is_some_and(|first| first != self.gap) && !ends_band
    }

    fn add_row(&mut self, row: Row, line: u64, span: Range<usize>, records: &mut Records) {
        let mut sure_blanks = self
            .rows
            .iter()
            .take(HORIZON)
            .filter(|p| !p.row.is_doubtful())
            .filter_map(|p| p.row.blank);
        if row.is_doubtful() && sure_blanks.next().is_some_and(|blank| Some(blank) != row.blank) {
            // The grid writes its blanks another way, so this is a rule or padding.
            return;
        } else if row.is_doubtful()
            && self
                .rows
                .last_chunk::<HORIZON>()
                .is_some_and(|last| last.iter().all(|p| p.row.is_doubtful()))
        {
            // Further empty rows cannot change how the run is read.
            return;
        } else if !row.is_doubtful() && row.blank.is_some() && self.rows.len() < HORIZON {
            self.rows.retain(|p| !p.row.is_doubtful() || p.row.blank == row.blank);
        }

        let last_stretch = stretches(&self.rows[self.rows.len().saturating_sub(9)..])
            .next_back()
            .map_or(0, <[_]>::len);
        let is_divided = self.rows.len() <= 12 && last_stretch < self.rows.len();
        let is_heading = matches!(&self.rows[..], [only] if only.row.is_one_to_nine() && only.row.bars != row.bars);
        if is_heading || !self.rows.is_empty() && !self.gap.is_empty() && self.has_odd_gap() {
            self.finish_before(self.rows.len(), span.start, records);
        } else if self.gap.is_empty() && is_divided && last_stretch >= self.longest_stretch() {
            self.finish_before(self.rows.len() - last_stretch, span.start, records);
        }
        let gap = std::mem::take(&mut self.gap);
        self.rows.push(Placed { row, line, span, gap });
        self.rows[0].gap = Gap::default();

        self.drop_rules_of_full_grid();
        if self.is_complete() && self.frame.is_none() {
            self.finish(records);
        }
    }

    /// How long the last stretch of a divided grid may grow before it is the start of another.
    fn longest_stretch(&self) -> usize {
        if self.rows[1].gap.is_empty() { 4 } else { 1 }
    }

    /// A grid without blanks gives no sign of how they are written, but nine full rows are enough.
    fn drop_rules_of_full_grid(&mut self) {
        let sure = || self.rows.iter().filter(|placed| !placed.row.is_doubtful());
        if self.rows.len() < HORIZON && sure().all(|p| p.row.blank.is_none()) && sure().count() == 9
        {
            self.rows.retain(|placed| !placed.row.is_doubtful());
        }
    }

    /// Ends the first `count` rows, and keeps the others as the start of the next grid.
    fn finish_before(&mut self, count: usize, offset: usize, records: &mut Records) {
        let (kept, open_since) = (self.rows.split_off(count), self.open_since);
        self.finish(records);
        self.open_since = if kept.is_empty() { Some(offset) } else { open_since };
        self.rows = kept;
    }

    /// Makes records of the rows. `frame_end` is the end of a rule below them.
    fn close(&mut self, frame_end: Option<usize>, records: &mut Records) {
        let is_decoration = match &self.rows[..] {
            [only] if only.row.is_one_to_nine() => {
                records.skipped += 1;
                true
            }
            rows => rows.len() != 9 && !self.has_sure_row(),
        };
        if is_decoration {
            records.skipped +=
                u64::from(self.title.as_ref().is_some_and(|title| !title.is_comment));
        } else if REPEATS.iter().any(|name| self.label().eq_ignore_ascii_case(name)) {
            records.skipped += 1 + self.rows.len() as u64;
        } else if self.is_undecided() && self.rows.len() != 9 {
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
        let Some(Title { span, is_comment }) = &self.title else {
            return String::new();
        };
        let title = to_text(&self.text[span.clone()]);
        let label =
            if *is_comment { title.trim().strip_prefix("# ").unwrap_or("") } else { &title };
        label.trim().trim_end_matches([',', ';']).into()
    }

    fn store(
        &mut self,
        rows: &[Placed],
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
            Ok(puzzle) => records.push(first.line, span, Ok(puzzle)),
            Err((line, cause)) => records.push(line, span, Err(cause)),
        }
    }
}
