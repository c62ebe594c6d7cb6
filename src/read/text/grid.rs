//! Turns a run of rows into puzzles.

use std::ops::Range;

use super::row::{GridRow, counts_up};
use crate::puzzle::{ALL_DIGITS, CELLS, Cell, Puzzle, digit_bit, is_single};
use crate::read::Cause;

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

/// Whether `rows` are nine rows: in one segment, in three bands, or each by itself.
pub fn is_whole(rows: &[FoundRow]) -> bool {
    let has_even = |length| segments(rows).all(|segment| segment.len() == length);
    rows.len() == 9 && [9, 3, 1].into_iter().any(has_even)
}

/// The puzzle of `rows`, or what is wrong with them and on which line.
pub fn build(rows: &[FoundRow]) -> Result<Puzzle, (u64, Cause)> {
    let first = &rows[0];
    let width = rows.iter().find_map(|found| found.row.box_width);
    for FoundRow { row, line, .. } in rows {
        if let Some(cause) = &row.damage {
            return Err((*line, cause.clone()));
        } else if row.box_width.is_some() && row.box_width != width {
            return Err((*line, Cause::Misaligned));
        }
    }
    if !is_whole(rows) {
        let cause = if rows.len() == 9 { Cause::UnevenBands } else { Cause::RowCount(rows.len()) };
        return Err((first.line, cause));
    }
    let start = first_column(rows)?;
    let puzzle = Puzzle {
        candidates: std::array::from_fn(|cell| rows[cell / 9].row.cells[start + cell % 9]),
    };
    let has_blanks = rows.iter().any(|found| found.row.blank.is_some());
    // In a wider sheet, zeros may number the rows and empty fields lie outside the grid.
    let nines = || rows.iter().map(|found| &found.row).filter(|row| row.length == 9);
    let has_both = nines().any(|row| row.has_zero) && nines().any(|row| row.has_missing);
    (refuse_digits_from_zero(puzzle, has_both))
        .and_then(|puzzle| refuse_marks_among_blanks(puzzle, has_blanks))
        .map_err(|cause| (first.line, cause))
}

/// The index of the grid's first column among the columns of a spreadsheet.
fn first_column(rows: &[FoundRow]) -> Result<usize, (u64, Cause)> {
    let too_long = |found: &FoundRow| (found.line, Cause::RowLength(found.row.length));
    let by_length = |found: &&FoundRow| found.row.length;
    let shortest = rows.iter().min_by_key(by_length).unwrap_or(&rows[0]);
    let longest = rows.iter().max_by_key(by_length).unwrap_or(&rows[0]);
    // Rows of a list literal differ in a final comma, but then every cell is written.
    let is_written_out = rows.iter().all(|found| found.row.written.count_ones() >= 9);
    if shortest.row.length != longest.row.length && !is_written_out {
        return Err(too_long(longest));
    }
    let written = rows.iter().fold(0, |all, found| all | found.row.written);
    if shortest.row.length == 10 && counts_up(rows.iter().map(|found| found.row.cells[0])) {
        // A data frame numbers its rows.
        return Ok(1);
    }
    let mut starts = (0..=shortest.row.length - 9).filter(|start| written & !(0x1ff << start) == 0);
    match (starts.next(), starts.next()) {
        (Some(start), None) => Ok(start),
        (Some(_), Some(_)) => Err((rows[0].line, Cause::AmbiguousColumns)),
        (None, _) => Err(too_long(longest)),
    }
}

/// Refuses a puzzle without a 9 that `has_both` zeros and missing values: its digits may be 0 to 8.
pub fn refuse_digits_from_zero(puzzle: Puzzle, has_both: bool) -> Result<Puzzle, Cause> {
    if has_both && !puzzle.candidates.contains(&digit_bit(9)) {
        Err(Cause::DigitsFromZero(9))
    } else {
        Ok(puzzle)
    }
}

/// Refuses pencil marks in a grid with blanks, where two digits are more likely a lost space.
pub fn refuse_marks_among_blanks(puzzle: Puzzle, has_blanks: bool) -> Result<Puzzle, Cause> {
    let is_marked = |&cell: &usize| {
        !is_single(puzzle.candidates[cell]) && puzzle.candidates[cell] != ALL_DIGITS
    };
    match (0..CELLS).find(is_marked).filter(|_| has_blanks) {
        Some(cell) => Err(Cause::MarksAmongBlanks(Cell::at(cell))),
        None => Ok(puzzle),
    }
}

/// Divides a run of rows without gaps into grids. Possible filler may be a rule or lie between
/// grids, and the first row may number the columns. Fails unless there is exactly one reading.
pub fn divide(rows: &[FoundRow]) -> Result<Vec<Vec<FoundRow>>, Cause> {
    const RULES: [usize; 2] = [3, 7];
    let may_be_filler = |index: usize| rows[index].row.may_be_filler();
    // The steps from `start`: skip one row, or take a grid of 9 rows, or of 11 with its two rules.
    let steps = |start: usize| {
        [1, 9, 11].into_iter().filter(move |&length| {
            start + length <= rows.len()
                && match length {
                    1 => may_be_filler(start) || start == 0 && rows[0].row.is_heading(),
                    _ if (start..start + length).all(may_be_filler) => false,
                    9 => true,
                    _ => RULES.iter().all(|rule| may_be_filler(start + rule)),
                }
        })
    };
    let mut readings = vec![1u8; rows.len() + 1];
    for start in (0..rows.len()).rev() {
        readings[start] = steps(start).map(|length| readings[start + length]).sum::<u8>().min(2);
    }
    match readings[0] {
        0 => return Err(Cause::RowCount(rows.len())),
        1 => {}
        _ => return Err(Cause::AmbiguousRows),
    }
    let (mut grids, mut start) = (Vec::new(), 0);
    while let Some(length) = steps(start).find(|length| readings[start + length] == 1) {
        let offsets = (0..length).filter(|offset| length == 9 || !RULES.contains(offset));
        if length > 1 {
            grids.push(offsets.map(|offset| rows[start + offset].clone()).collect());
        }
        start += length;
    }
    Ok(grids)
}
