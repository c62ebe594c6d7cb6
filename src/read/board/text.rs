//! Puzzles of a known board in running text: one to a line, or as grids.

use std::ops::Range;

use super::line::Line;
use super::rows::{Row, divide};
use crate::puzzle::{AnyPuzzle, Board, BoardPuzzle};
use crate::read::plain::{lines, to_text, without_line_end};
use crate::read::records::Pairing;
use crate::read::{Cause, ParseError, Records};

/// Grids that nothing sets clearly apart are answered this many at a time.
const LONGEST_RUN: usize = 64;

/// Adds the records of `text`, which starts and ends between records.
pub fn parse(board: &Board, text: &[u8], first_line: u64, records: &mut Records) {
    scan(board, text, first_line, records).close(records);
}

/// The length of the longest start of `text` that means the same whatever lines follow it.
pub fn cut(board: &Board, text: &[u8], records: &mut Records) -> usize {
    scan(board, text, 1, records).start.unwrap_or(text.len())
}

/// Whether `text` ends with the last row of a grid, and only a further row could spoil it.
pub fn ends_with_grid(board: &Board, text: &[u8]) -> bool {
    text.ends_with(b"\n") && scan(board, text, 1, &mut Records::default()).sure_rows == board.size()
}

/// Reads text that is exactly one puzzle.
pub fn read_field(board: &Board, text: &[u8]) -> Result<BoardPuzzle, Cause> {
    read_one(board, text).map_err(|(_, cause)| cause)
}

fn read_one(board: &Board, text: &[u8]) -> Result<BoardPuzzle, (Option<u64>, Cause)> {
    let mut records = Records::default();
    parse(board, text, 1, &mut records);
    records.pair(text, Pairing::default());
    records.only_puzzle().map(BoardPuzzle::from)
}

impl Board {
    /// Reads one puzzle: a line or a grid, of symbols or of spaced numbers.
    ///
    /// # Errors
    ///
    /// If `text` is not exactly one puzzle on this board.
    pub fn parse(&self, text: &str) -> Result<BoardPuzzle, ParseError> {
        match self.is_written_as_classic() {
            true => text.parse().map(|puzzle| self.adopt(&puzzle)),
            false => {
                read_one(self, text.as_bytes()).map_err(|it| ParseError::new(text.as_bytes(), it))
            }
        }
    }
}

/// Rows that may make one grid or several, and the title above them.
struct Run<'a> {
    board: &'a Board,
    /// Where the title or else the first row starts.
    start: Option<usize>,
    title: String,
    rows: Vec<Row>,
    /// What has come since the last row, as for [`Row::gap`].
    gap: usize,
    /// The rows that cannot be rules.
    sure_rows: usize,
    /// The sure rows since the last blank line.
    paragraph: usize,
}

fn scan<'a>(board: &'a Board, text: &[u8], first_line: u64, records: &mut Records) -> Run<'a> {
    let mut run = Run::new(board);
    for (number, (offset, line)) in (first_line..).zip(lines(text)) {
        records.note_unusual(number, line);
        run.add(number, offset..offset + line.len(), &to_text(without_line_end(line)), records);
    }
    run
}

impl<'a> Run<'a> {
    fn new(board: &'a Board) -> Self {
        Self {
            board,
            start: None,
            title: String::new(),
            rows: Vec::new(),
            gap: 0,
            sure_rows: 0,
            paragraph: 0,
        }
    }

    fn add(&mut self, line: u64, span: Range<usize>, text: &str, records: &mut Records) {
        let size = self.board.size();
        match Line::classify(self.board, text) {
            Line::Blank if self.paragraph >= size => self.close(records),
            Line::Blank => (self.gap, self.paragraph) = (self.gap + Row::BLANK_LINE, 0),
            Line::Rule => self.gap += 1,
            Line::Comment(title) => self.set_title(span, title, records),
            Line::Number(_) if self.paragraph.is_multiple_of(size) => {
                self.skip(span, text, records)
            }
            Line::Text => self.skip(span, text, records),
            Line::Puzzle { puzzle, solution, label } => {
                self.close(records);
                records.add_label(&label);
                if let Some(solution) = solution {
                    records.add_solution(solution.map(AnyPuzzle::OnBoard));
                }
                records.push(line, span, puzzle.map(AnyPuzzle::OnBoard));
            }
            Line::Row(cells) | Line::Number(cells) => {
                self.start.get_or_insert(span.start);
                let row = Row { line, span, cells, gap: std::mem::take(&mut self.gap) };
                self.sure_rows += usize::from(!row.may_be_a_rule());
                self.paragraph += usize::from(!row.may_be_a_rule());
                self.rows.push(row);
                if self.sure_rows == LONGEST_RUN * size {
                    self.close(records);
                }
            }
        }
    }

    fn skip(&mut self, span: Range<usize>, text: &str, records: &mut Records) {
        records.skipped += 1;
        self.set_title(span, text.trim(), records);
    }

    fn set_title(&mut self, span: Range<usize>, title: &str, records: &mut Records) {
        self.close(records);
        (self.start, self.title) = (Some(span.start), title.into());
    }

    fn close(&mut self, records: &mut Records) {
        let Self { board, mut start, mut title, rows, .. } =
            std::mem::replace(self, Self::new(self.board));
        divide(board, rows, &mut |rows, read| {
            let (first, last) = (&rows[0], &rows[rows.len() - 1]);
            let line = read.as_ref().err().map_or(first.line, |(line, _)| *line);
            records.add_label(&std::mem::take(&mut title));
            let span = start.take().unwrap_or(first.span.start)..last.span.end;
            records.push(line, span, read.map(AnyPuzzle::OnBoard).map_err(|(_, cause)| cause));
        });
    }
}
