//! Where one grid ends and the next begins.
//!
//! Rows are parted at their widest gaps first. A damaged grid then stays in its own part, and where no
//! gap tells the grids apart, none of them is trusted.

use std::ops::Range;

use super::cells::miscount;
use crate::puzzle::{Board, BoardPuzzle};
use crate::read::Cause;

pub struct Row {
    pub line: u64,
    pub span: Range<usize>,
    pub cells: Vec<String>,
    /// The rules since the last row, and more for each blank line.
    pub gap: usize,
}

impl Row {
    pub const BLANK_LINE: usize = 4;

    /// Dashes alone are a row only where dashes are the blanks.
    pub fn may_be_a_rule(&self) -> bool {
        self.cells.iter().all(|cell| cell.starts_with('-'))
    }
}

/// A grid, or the line and the cause of what is wrong with it.
type Read = Result<BoardPuzzle, (u64, Cause)>;

/// Gives `found` each record of `rows`, with its rows.
pub fn divide(board: &Board, mut rows: Vec<Row>, found: &mut dyn FnMut(&[Row], Read)) {
    let has_dashes =
        |row: &Row| !row.may_be_a_rule() && row.cells.iter().any(|cell| cell.starts_with('-'));
    if !rows.iter().any(has_dashes) {
        let mut gap = 0;
        rows.retain_mut(|row| {
            row.gap += std::mem::take(&mut gap);
            gap = if row.may_be_a_rule() { row.gap + 1 } else { 0 };
            gap == 0
        });
    }
    drop_labels(board.size(), &mut rows);
    if !rows.is_empty() {
        split(board, &rows, found);
    }
}

/// Drops the labels of a lone grid: a first column and a first row that count up, from 0, 1 or A.
fn drop_labels(size: usize, rows: &mut Vec<Row>) {
    fn counts_up<'a>(labels: impl Iterator<Item = &'a String> + Clone) -> bool {
        let place = |label: &String| match label.as_bytes() {
            [letter] if letter.is_ascii_alphabetic() => Some(usize::from(letter & 31)),
            _ => label.parse().ok(),
        };
        [0, 1].iter().any(|&first| labels.clone().zip(first..).all(|(it, n)| place(it) == Some(n)))
    }
    if let [top, rest @ ..] = &mut rows[..]
        && rest.len() == size
        && top
            .cells
            .len()
            .checked_sub(size)
            .is_some_and(|it| it <= 1 && counts_up(top.cells[it..].iter()))
    {
        rest[0].span.start = top.span.start;
        rows.remove(0);
    }
    let is_labelled = rows.len() == size && rows.iter().all(|row| row.cells.len() == size + 1);
    if is_labelled && counts_up(rows.iter().map(|row| &row.cells[0])) {
        rows.iter_mut().for_each(|row| _ = row.cells.remove(0));
    }
}

fn split(board: &Board, rows: &[Row], found: &mut dyn FnMut(&[Row], Read)) {
    let size = board.size();
    let widest = rows[1..].iter().map(|row| row.gap).max().unwrap_or(0).max(1);
    let parts = rows.chunk_by(|_, next| next.gap < widest);
    if parts.clone().count() > 1 && parts.clone().any(|part| part.len() >= size) {
        parts.for_each(|part| split(board, part, found));
    } else if rows.len().is_multiple_of(size) {
        rows.chunks(size).for_each(|grid| found(grid, read(board, grid)));
    } else {
        let count = || (rows[0].line, wrong_row_count(rows.len(), size));
        found(rows, Err(damage(size, rows).filter(|_| rows.len() == 1).unwrap_or_else(count)));
    }
}

pub fn wrong_row_count(rows: usize, size: usize) -> Cause {
    Cause::Syntax(format!("{rows} rows, but a grid has {size}"))
}

fn damage(size: usize, rows: &[Row]) -> Option<(u64, Cause)> {
    let row = rows.iter().find(|row| row.cells.len() != size)?;
    Some((row.line, miscount("a row of ", row.cells.len(), size)))
}

fn read(board: &Board, rows: &[Row]) -> Read {
    damage(board.size(), rows).map_or(Ok(()), Err)?;
    // Gaps repeat with the bands. Those of a jigsaw may be anywhere.
    let band = board.boxes().map_or(1, |(rows, _)| rows);
    let is_even = |index: usize| {
        rows[index].gap == rows[if index.is_multiple_of(band) { band } else { 1 }].gap
    };
    if board.boxes().is_some() && !(1..rows.len()).all(is_even) {
        return Err((
            rows[0].line,
            Cause::Misfit(format!(
                "a grid whose rules or blank lines do not part it into bands of {band} rows"
            )),
        ));
    }
    let cells: Vec<_> = rows.iter().flat_map(|row| &row.cells).collect();
    let stray =
        || rows.iter().find(|row| row.cells.iter().any(|cell| board.read_cell(cell).is_none()));
    board.read_cells(&cells).map_err(|cause| (stray().unwrap_or(&rows[0]).line, cause))
}
