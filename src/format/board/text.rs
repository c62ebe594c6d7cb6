//! Puzzles of a known board in running text: one to a line, or as grids.

use std::ops::Range;

use super::cells::{is_rule, words};
use crate::format::plain::{lines, to_text, whole_lines};
use crate::format::{Cause, ParseError, Records};
use crate::sudoku::{Board, BoardPuzzle};

/// Adds the records of `text`, which starts and ends between records.
pub fn parse(board: &Board, text: &[u8], first_line: u64, records: &mut Records) {
    scan(board, text, first_line, records).close(records);
}

/// The length of the longest start of `text` that means the same whatever follows it.
pub fn cut(board: &Board, text: &[u8]) -> usize {
    let text = whole_lines(text);
    let open = scan(board, text, 1, &mut Records::default());
    open.start.unwrap_or(text.len())
}

/// Reads text that is exactly one puzzle.
pub fn read_field(board: &Board, text: &[u8]) -> Result<BoardPuzzle, Cause> {
    let mut records = Records::default();
    parse(board, text, 1, &mut records);
    match (records.first_malformed(), records.on_board()) {
        (Some((_, cause)), _) => Err(cause.clone()),
        (None, [puzzle]) => Ok(puzzle.clone()),
        (None, []) => Err(Cause::NoPuzzle),
        (None, several) => Err(Cause::PuzzleCount(several.len())),
    }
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
                read_field(self, text.as_bytes()).map_err(|cause| ParseError { line: None, cause })
            }
        }
    }
}

/// A grid whose rows are being gathered, and the title above it.
struct Open<'a> {
    board: &'a Board,
    /// Where the title or else the first row starts.
    start: Option<usize>,
    end: usize,
    title: String,
    first_line: u64,
    rows: usize,
    cells: Vec<String>,
    /// The rows that a blank line came after.
    gaps: Vec<usize>,
    damage: Option<(u64, Cause)>,
}

fn scan<'a>(board: &'a Board, text: &[u8], first_line: u64, records: &mut Records) -> Open<'a> {
    let mut open = Open::new(board);
    for (number, (offset, line)) in (first_line..).zip(lines(text)) {
        open.add(number, offset..offset + line.len(), to_text(line).trim(), records);
    }
    open
}

impl<'a> Open<'a> {
    fn new(board: &'a Board) -> Self {
        let (title, cells, gaps) = Default::default();
        Self {
            board,
            start: None,
            end: 0,
            title,
            first_line: 0,
            rows: 0,
            cells,
            gaps,
            damage: None,
        }
    }

    fn add(&mut self, number: u64, span: Range<usize>, line: &str, records: &mut Records) {
        let (board, words) = (self.board, words(line));
        let (size, cells) = (board.size(), board.split_cells(&words));
        let is_cell = |cell: &&&str| {
            board.read_cell(cell).is_some() || cell.bytes().all(|byte| byte.is_ascii_digit())
        };
        let is_mostly_cells =
            |cells: &[&str]| 4 * cells.iter().filter(is_cell).count() >= 3 * cells.len();
        let is_whole = |word: &&str| {
            word.chars().count() == board.cells() && is_mostly_cells(&board.split_cells(&[word]))
        };
        let is_prose = line.contains(char::is_lowercase)
            && words.iter().any(|word| word.len() > 2 && word.chars().all(char::is_alphabetic))
            && cells.len() != size;

        if line.is_empty() {
            self.add_gap(records);
        } else if let Some(comment) = line.strip_prefix('#') {
            self.close(records);
            if !comment.contains('|') && !is_rule(comment) {
                (self.start, self.title) = (Some(span.start), comment.trim().into());
            }
        } else if is_rule(line)
            && (line.contains('+') || ![size, board.cells()].contains(&cells.len()))
        {
        } else if words.iter().any(is_whole) {
            let (whole, others): (Vec<&str>, Vec<&str>) = words.iter().copied().partition(is_whole);
            let mut grids = whole.iter().map(|word| board.read_cells(&board.split_cells(&[word])));
            let (puzzle, claim) = (grids.next().unwrap_or(Err(Cause::NoPuzzle)), grids.next());
            let is_solution =
                grids.len() == 0 && !matches!(&claim, Some(Ok(grid)) if !grid.is_full());
            self.close(records);
            records.add_label(&others.join(" "));
            records.push_on_board(
                number,
                span,
                if is_solution { puzzle } else { Err(Cause::TwoPuzzles) },
                claim,
            );
        } else if 2 * cells.len() > 3 * size
            && !is_prose
            && words.iter().any(|word| is_mostly_cells(&board.split_cells(&[word])))
        {
            self.close(records);
            let longest =
                words.iter().map(|word| word.chars().count()).max().filter(|&length| length > size);
            let found = longest.filter(|_| cells.len() != board.cells()).unwrap_or(cells.len());
            let puzzle = if found == board.cells() {
                board.read_cells(&cells)
            } else {
                Err(miscount("", found, board.cells()))
            };
            records.push_on_board(number, span, puzzle, None);
        } else if 2 * cells.len() > size && is_mostly_cells(&cells) && !is_prose {
            self.add_row(number, span, &cells, records);
        } else {
            self.close(records);
            (self.start, self.title, records.skipped) =
                (Some(span.start), line.into(), records.skipped + 1);
        }
    }

    fn add_row(&mut self, number: u64, span: Range<usize>, cells: &[&str], records: &mut Records) {
        let size = self.board.size();
        if self.rows == 0 {
            (self.start, self.first_line) = (self.start.or(Some(span.start)), number);
        }
        if cells.len() != size {
            self.damage.get_or_insert((number, miscount("a row of ", cells.len(), size)));
        }
        self.cells.extend(cells.iter().map(|&cell| cell.into()));
        (self.rows, self.end) = (self.rows + 1, span.end);
        if self.rows == size {
            self.close(records);
        }
    }

    /// A blank line may stand between all rows or all bands. Anywhere else it ends a grid that is short.
    fn add_gap(&mut self, records: &mut Records) {
        let band = self.board.boxes().map_or(1, |(rows, _)| rows);
        let stride = self.gaps.first().copied().unwrap_or(if self.rows == 1 { 1 } else { band });
        if self.rows == stride * (self.gaps.len() + 1) {
            self.gaps.push(self.rows);
        } else if self.rows > 0 {
            self.close(records);
        }
    }

    fn close(&mut self, records: &mut Records) {
        let (board, size) = (self.board, self.board.size());
        let Self { start, end, title, first_line, rows, cells, gaps, damage, .. } =
            std::mem::replace(self, Self::new(board));
        let (line, puzzle) = match damage {
            _ if rows == 0 => return,
            Some((line, cause)) => (line, Err(cause)),
            None if rows < size => (
                first_line,
                Err(Cause::Syntax(format!("a grid that ends after row {rows}, expected {size}"))),
            ),
            None if gaps.first().is_some_and(|stride| stride * (gaps.len() + 1) != size) => {
                (first_line, Err(Cause::UnevenBands))
            }
            None => (first_line, board.read_cells(&cells)),
        };
        records.add_label(&title);
        records.push_on_board(line, start.unwrap_or(end)..end, puzzle, None);
    }
}

fn miscount(what: &str, found: usize, expected: usize) -> Cause {
    Cause::Syntax(format!("{what}{found} cells, expected {expected}"))
}
