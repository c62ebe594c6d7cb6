//! Gathers lines into puzzles, and finds where one grid ends and the next begins.
//!
//! A grid ends at the line after its last row, so that a row too many is noticed. A damaged grid
//! ends at the first gap that no grid could have there, so that it takes no row from the next.

use std::ops::Range;

use super::grid::{FoundRow, Gap, segments};
use super::plain::{Plain, count_line_ends, first_line, without_line_end};
use super::row::GridRow;
use super::setters::{IssLine, IssRun, SamuraiRows};
use super::wrapped::{Wrapping, unwrapped};
use super::{Cause, Notation, TextLine};
use crate::puzzle::BoardPuzzle;
use crate::text::to_text;

/// Sections of a .sdk file that repeat its puzzle.
const REPEATS: [&str; 2] = ["[state]", "[pencilmarks]"];
/// Grids without gaps between them are turned into puzzles this many at a time.
const LONGEST_RUN: usize = 100;

/// A puzzle or a full grid as it was found in text.
#[derive(Clone)]
pub struct Spelled {
    /// The line where it starts, or where it goes wrong.
    pub line: u64,
    /// Its lines, with the title and the frame of a grid.
    pub span: Range<usize>,
    pub puzzle: Result<BoardPuzzle, Cause>,
    /// The full grids on the same line.
    pub solutions: Vec<Result<BoardPuzzle, Cause>>,
    /// The rest of its line, or the title of its grid.
    pub label: String,
    /// Whether it is lines of ISS text with one rule each, which go with a puzzle right above them.
    pub is_run_of_rules: bool,
}

impl Spelled {
    /// One without a label or solutions.
    pub fn bare(line: u64, span: Range<usize>, puzzle: Result<BoardPuzzle, Cause>) -> Self {
        Self {
            line,
            span,
            puzzle,
            solutions: Vec::new(),
            label: String::new(),
            is_run_of_rules: false,
        }
    }
}

/// What a [`Scanner`] finds, in the order of the text.
#[expect(clippy::large_enum_variant, reason = "a box would allocate for each puzzle")]
pub enum Scanned {
    Puzzle(Spelled),
    /// A line of words that is not the title of a grid.
    Prose,
    /// A title that is a bare number.
    Numbered,
}

type Sink<'a> = &'a mut dyn FnMut(Scanned);

/// The line above a grid, which becomes its label.
struct TitleLine {
    span: Range<usize>,
    is_comment: bool,
}

pub struct Scanner<'a> {
    notation: &'a Notation,
    text: &'a [u8],
    /// The number and the offset of the next line.
    pub next: (u64, usize),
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
    /// Up to this offset each line is known to be a puzzle of its own, of givens in ISS text.
    givens_end: usize,
}

impl<'a> Scanner<'a> {
    pub fn new(notation: &'a Notation, text: &'a [u8], first_line: u64) -> Self {
        Self {
            notation,
            text,
            next: (first_line, 0),
            open_since: None,
            replayed: 0..0,
            title: None,
            frame: None,
            rows: Vec::new(),
            gap: Gap::default(),
            givens_end: 0,
        }
    }

    /// The offset from which the meaning of the text depends on what follows, if there is one.
    pub fn open_since(&self) -> Option<usize> {
        self.open_since.map(|offset| {
            if self.replayed.contains(&offset) { self.replayed.start } else { offset }
        })
    }

    /// Takes the next line. Returns false at the end of the text, or if further text `may_follow` and is
    /// needed to go on.
    pub fn step(&mut self, may_follow: bool, sink: Sink) -> bool {
        let (number, start) = self.next;
        let (rest, line) = (&self.text[start..], first_line(&self.text[start..]));
        if let Some(has_stepped) = self.step_over_setter_lines(may_follow, sink) {
            return has_stepped;
        }
        self.next = match self.notation.wrapping(rest) {
            _ if line.is_empty() => return false,
            Wrapping::Undecided if may_follow => {
                self.open_since.get_or_insert(start);
                return false;
            }
            Wrapping::Upto(length) => {
                self.add(number, start..start + length, &unwrapped(&rest[..length]), sink);
                (number + count_line_ends(&rest[..length]), start + length)
            }
            _ => {
                let end = start + line.len();
                self.add(number, start..end, line, sink).unwrap_or((number + 1, end))
            }
        };
        true
    }

    /// As [`step`](Self::step), if the next lines are a run of ISS text or the rows of a samurai.
    fn step_over_setter_lines(&mut self, may_follow: bool, sink: Sink) -> Option<bool> {
        let ((number, start), notation) = (self.next, self.notation);
        let rest = &self.text[start..];
        let line = first_line(rest).len();
        let run = match start < self.givens_end {
            true => IssLine::of(&rest[..line]).map(|_| IssRun::OnlyGivens(self.givens_end - start)),
            false => IssRun::at(rest, may_follow, notation.is_one_puzzle()),
        };
        let read = |length: usize| notation.read_iss(&to_text(&rest[..length]));
        let found = match run {
            Some(IssRun::Undecided) => None,
            Some(IssRun::Puzzle(length)) => Some((length, read(length), true)),
            Some(IssRun::OnlyGivens(length)) => {
                self.givens_end = start + length;
                Some((line, read(line), false))
            }
            None if self.has_certain_row() => return None,
            None => match notation.samurai_rows(rest, may_follow)? {
                SamuraiRows::Undecided => None,
                SamuraiRows::Whole(length, puzzle) => Some((length, puzzle, false)),
            },
        };
        let Some((length, puzzle, is_run_of_rules)) = found else {
            self.open_since.get_or_insert(start);
            return Some(false);
        };
        let label = if self.rows.is_empty() { self.label() } else { String::new() };
        let title = self.title.take_if(|_| self.rows.is_empty()).map(|title| title.span.start);
        self.finish(sink);
        let span = title.unwrap_or(start)..start + length;
        sink(Scanned::Puzzle(Spelled {
            label,
            is_run_of_rules,
            ..Spelled::bare(number, span, puzzle)
        }));
        self.next = (number + count_line_ends(&rest[..length]).max(1), start + length);
        Some(true)
    }

    pub fn scan_to_end(&mut self, sink: Sink) {
        while self.step(false, sink) {}
        self.finish(sink);
    }

    /// Adds the line with this `number`, at `span` of the text. If it shows that a new grid began
    /// at some row, returns that row's number and offset, from which the lines are replayed.
    fn add(
        &mut self,
        number: u64,
        span: Range<usize>,
        written: &[u8],
        sink: Sink,
    ) -> Option<(u64, usize)> {
        let plain = Plain::new(without_line_end(written));
        let line = self.notation.classify(&plain);
        if matches!(line, TextLine::Rule) && self.frame.is_some() && self.is_one_grid() {
            self.close(Some(span.end), sink);
            return None;
        }
        self.open_since.get_or_insert(span.start);
        match line {
            TextLine::Puzzle(found) => {
                self.finish(sink);
                let label = found.label(&plain);
                let (puzzle, solutions) = (found.puzzle, found.solutions);
                sink(Scanned::Puzzle(Spelled {
                    solutions,
                    label,
                    ..Spelled::bare(number, span, puzzle)
                }));
            }
            // Such a line gets here only with marks that are not ASCII, such as that of the byte order.
            TextLine::IssRule => {
                self.finish(sink);
                let puzzle = self.notation.read_iss(&String::from_utf8_lossy(&plain.bytes));
                sink(Scanned::Puzzle(Spelled {
                    is_run_of_rules: true,
                    ..Spelled::bare(number, span, puzzle)
                }));
            }
            TextLine::Comment => self.set_title(span, true, sink),
            TextLine::Text => self.set_title(span, false, sink),
            // A number that ends the input without a line end is a truncated puzzle.
            TextLine::Number(_) if self.is_between_grids() && written.ends_with(b"\n") => {
                sink(Scanned::Numbered);
                self.set_title(span, false, sink);
            }
            TextLine::Number(row) | TextLine::Row(row) => {
                return self.add_row(row, number, span, sink);
            }
            TextLine::Blank if self.rows.is_empty() => self.finish(sink),
            TextLine::Blank => {
                self.gap.blank_lines += 1;
                if !self.may_go_on() {
                    self.finish(sink);
                }
            }
            TextLine::Rule => {
                self.gap.rules += 1;
                if !self.rows.is_empty() && !self.may_go_on() {
                    self.finish(sink);
                }
                if self.rows.is_empty() {
                    self.open_since.get_or_insert(span.start);
                    self.frame.get_or_insert(span.start);
                }
            }
        }
        None
    }

    /// Turns the rows so far into puzzles, and resets the state.
    pub fn finish(&mut self, sink: Sink) {
        self.close(None, sink);
    }

    fn set_title(&mut self, span: Range<usize>, is_comment: bool, sink: Sink) {
        self.finish(sink);
        self.open_since = Some(span.start);
        self.title = Some(TitleLine { span, is_comment });
    }

    /// The most rows that a check looks at: more than two grids have. This keeps long runs linear.
    fn window(&self) -> usize {
        2 * self.notation.size + 6
    }

    fn has_certain_row(&self) -> bool {
        self.rows.iter().any(|found| !found.row.may_be_filler())
    }

    /// With one row to go, a short number more likely heads the next grid than ends this one.
    fn is_between_grids(&self) -> bool {
        !self.has_certain_row() || self.rows.len() + 1 >= self.notation.size
    }

    fn has_gaps(&self) -> bool {
        self.rows.iter().any(|found| !found.gap.is_empty())
    }

    fn has_filler(&self) -> bool {
        self.rows.iter().any(|found| found.row.may_be_filler())
    }

    fn is_one_grid(&self) -> bool {
        self.notation.is_whole(&self.rows) && (self.has_gaps() || !self.has_filler())
    }

    /// Whether the rows so far would make one grid or more, if no further row came.
    pub fn has_whole_grids(&self) -> bool {
        let is_run = self.rows.len().is_multiple_of(self.notation.size)
            && !self.has_gaps()
            && self.has_certain_row();
        is_run || self.notation.is_whole(&self.rows)
    }

    /// Whether the rows so far and the gap after them can be the start of one grid.
    fn may_go_on(&self) -> bool {
        let Notation { size, band, .. } = *self.notation;
        let lengths = || segments(&self.rows).map(<[_]>::len);
        let is_row_by_row = self.rows.len() < size && lengths().all(|length| length == 1);
        // A band with a row too few or too many goes on too, so that its grid is one error.
        let is_band_by_band =
            lengths().count() < size / band && lengths().all(|it| it.abs_diff(band) <= 1);
        self.gap.rules < 2 && (is_row_by_row || is_band_by_band)
    }

    /// Whether the gap before the next row is unlike the grid's earlier ones.
    fn has_odd_gap(&self) -> bool {
        let first = segments(&self.rows).nth(1).map(|segment| segment[0].gap);
        let ends_band = self.rows.len().is_multiple_of(self.notation.band)
            && self.rows[1..].iter().all(|r| !r.gap.is_empty());
        first.is_some_and(|first| first != self.gap) && !ends_band
    }

    /// Whether `row`, which may be filler, is certainly not a row of this grid.
    fn is_padding(&self, row: &GridRow) -> bool {
        let certain =
            self.rows.iter().take(self.window()).filter(|found| !found.row.may_be_filler());
        let blank = certain.filter_map(|found| found.row.blank).next();
        let last = self.rows.len().checked_sub(self.window()).map(|start| &self.rows[start..]);
        // After so many empty rows, more cannot change how the run is read.
        let is_surplus =
            last.is_some_and(|last| last.iter().all(|found| found.row.may_be_filler()));
        blank.is_some_and(|blank| Some(blank) != row.blank) || is_surplus
    }

    /// The number of leading rows that cannot be in one grid with `row`.
    fn rows_apart_from(&self, row: &GridRow) -> usize {
        match &self.rows[..] {
            [] => 0,
            [only] if self.notation.is_heading(&only.row) && only.row.bars != row.bars => 1,
            rows if !self.gap.is_empty() => usize::from(self.has_odd_gap()) * rows.len(),
            rows @ [_, second, ..] if rows.len() < self.window() && self.has_gaps() => {
                let lengths: Vec<_> = segments(rows).map(<[_]>::len).collect();
                let Notation { size, band, .. } = *self.notation;
                match lengths[..] {
                    // The first band of the next grid may follow the last of this one at once.
                    [ref before @ .., last]
                        if before.iter().sum::<usize>() == size - band
                            && last >= band
                            && before.iter().all(|&it| it == band)
                            && band > 1 =>
                    {
                        usize::from(last > band + 1) * size
                    }
                    [1, ..] if rows.len() == size => size,
                    // A segment longer than the bands or single rows before it starts a new grid.
                    [.., last] if last >= if second.gap.is_empty() { band + 1 } else { 1 } => {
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
        sink: Sink,
    ) -> Option<(u64, usize)> {
        if row.may_be_filler() && self.is_padding(&row) {
            return None;
        } else if let apart @ 1.. = self.rows_apart_from(&row) {
            let first = self.rows.drain(apart..).next();
            self.finish(sink);
            let (line, start) =
                first.map_or((line, span.start), |first| (first.line, first.span.start));
            if !self.replayed.contains(&start) {
                self.replayed.start = start;
            }
            self.replayed.end = self.replayed.end.max(span.end);
            return Some((line, start));
        }
        let is_unbroken =
            self.rows.len() < self.window() && self.gap.is_empty() && !self.has_gaps();
        if is_unbroken && !row.may_be_filler() && row.blank.is_some() {
            self.rows.retain(|p| !p.row.may_be_filler() || p.row.blank == row.blank);
        }
        let gap = std::mem::take(&mut self.gap);
        self.rows.push(FoundRow { row, line, span, gap });
        self.rows[0].gap = Gap::default();

        if is_unbroken {
            self.drop_rules_of_full_grid();
        }
        if self.rows.len() == LONGEST_RUN * self.notation.size
            && !self.has_filler()
            && !self.notation.is_heading(&self.rows[0].row)
        {
            self.finish(sink);
        }
        None
    }

    /// Drops filler once all rows of a grid are full: such a grid has no blanks to tell its rules by.
    fn drop_rules_of_full_grid(&mut self) {
        let certain = || self.rows.iter().filter(|found| !found.row.may_be_filler());
        if certain().all(|p| p.row.blank.is_none()) && certain().count() == self.notation.size {
            self.rows.retain(|found| !found.row.may_be_filler());
        }
    }

    /// Makes puzzles of the rows. `frame_end` is the end of the rule below them, if there is one.
    fn close(&mut self, frame_end: Option<usize>, sink: Sink) {
        let (notation, rows) = (self.notation, std::mem::take(&mut self.rows));
        let is_heading = matches!(&rows[..], [only] if notation.is_heading(&only.row));
        let is_filler = rows.len() != notation.size && rows.iter().all(|it| it.row.may_be_filler());
        let is_repeat = || {
            rows.len() <= notation.size
                && REPEATS.iter().any(|it| self.label().eq_ignore_ascii_case(it))
        };
        if is_heading || is_filler || is_repeat() {
            let title = self.title.take().filter(|title| !title.is_comment);
            title.into_iter().for_each(|_| sink(Scanned::Prose));
            rows.iter().filter(|_| !is_filler).for_each(|_| sink(Scanned::Prose));
        } else if rows.len() > notation.size
            && segments(&rows).count() == 1
            && rows
                .iter()
                .all(|it| it.row.damage.is_none() || rows.len().is_multiple_of(notation.size))
        {
            match notation.divide(&rows) {
                Ok(grids) => {
                    grids.iter().for_each(|it| self.store(it, None, notation.build(it), sink))
                }
                Err(cause) => self.store(&rows, None, Err((rows[0].line, cause)), sink),
            }
        } else {
            // Some bands of a grid, a gap, and then a whole grid.
            let is_whole_last =
                segments(&rows).next_back().is_some_and(|it| it.len() == notation.size);
            let (bands, last) =
                rows.split_at(if is_whole_last { rows.len() - notation.size } else { 0 });
            if !bands.is_empty() {
                self.store(bands, None, notation.build(bands), sink);
            }
            self.store(last, frame_end, notation.build(last), sink);
        }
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
        if super::is_markup(label.trim()) {
            return String::new();
        }
        label.trim().trim_end_matches([',', ';']).into()
    }

    fn store(
        &mut self,
        rows: &[FoundRow],
        frame_end: Option<usize>,
        puzzle: Result<BoardPuzzle, (u64, Cause)>,
        sink: Sink,
    ) {
        let lines = || rows.iter().map(|found| &self.text[found.span.clone()]);
        let jigsaw = (rows.len() == self.notation.size
            && rows[0].span.len() > 2 * self.notation.size)
            .then(|| self.notation.jigsaw_side_by_side(lines()));
        let puzzle =
            jigsaw.flatten().map_or(puzzle, |it| it.map_err(|cause| (rows[0].line, cause)));
        let label = self.label();
        let (first, last) = (&rows[0], &rows[rows.len() - 1]);
        let (title, frame) = (self.title.take(), self.frame.take());
        let start = title.map(|title| title.span.start).or(frame).unwrap_or(first.span.start);
        let span = start..frame_end.unwrap_or(last.span.end);
        let line = puzzle.as_ref().map_or_else(|&(line, _)| line, |_| first.line);
        let puzzle = puzzle.map_err(|(_, cause)| cause);
        sink(Scanned::Puzzle(Spelled { label, ..Spelled::bare(line, span, puzzle) }));
    }
}
