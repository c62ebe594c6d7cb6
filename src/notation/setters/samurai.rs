//! A samurai: five grids within 21 rows of 21 cells. Its gaps are written as blanks, or not at all.

use super::syntax;
use crate::notation::cell::is_separator;
use crate::notation::plain::{Plain, lines, without_line_end};
use crate::notation::{Cause, Notation};
use crate::puzzle::{Board, BoardPuzzle, Rule};

const SIDE: usize = 21;
const CELLS: usize = 369;

/// What the lines at the start of some text are, if they start as a samurai does.
pub enum SamuraiRows {
    /// That depends on lines that have not come yet.
    Undecided,
    /// They take so many bytes.
    Whole(usize, Result<BoardPuzzle, Cause>),
}

fn is_cell(byte: u8) -> bool {
    byte.is_ascii_digit() || b".-_*xX".contains(&byte)
}

/// The number of cells that a row has between its gaps.
fn cells_in(row: usize) -> usize {
    [18, 18, 21, 9, 21, 18, 18][row / 3]
}

/// The cells that `line` has, unless it has anything else.
fn written_cells(line: &[u8]) -> Option<Vec<u8>> {
    let line = Plain::new(without_line_end(line)).bytes;
    let mut splits = b",;\t".iter().map(|&delimiter| line.split(move |&byte| byte == delimiter));
    let cells: Option<Vec<_>> = match splits.find(|fields| fields.clone().count() == SIDE) {
        Some(fields) => (fields.map(<[u8]>::trim_ascii))
            .map(|field| if field.len() > 1 { None } else { Some(*field.first().unwrap_or(&b'.')) })
            .collect(),
        None => Some(line.iter().copied().filter(|&byte| !is_separator(byte)).collect()),
    };
    cells.filter(|cells| cells.iter().all(|&cell| is_cell(cell)))
}

impl Notation {
    /// The samurai that `text` starts with, perhaps below its size.
    pub(in crate::notation) fn samurai_rows(
        &self,
        text: &[u8],
        may_follow: bool,
    ) -> Option<SamuraiRows> {
        let mut rest = lines(text).peekable();
        let first = rest.peek().map(|(_, line)| line.trim_ascii()).filter(|_| self.size == 9)?;
        if [&b"21 21"[..], b"21x21", b"21 x 21", b"21,21"].contains(&first) {
            rest.next();
        } else if !(18..=8 * SIDE).contains(&first.len())
            || ![18, SIDE].contains(&first.iter().filter(|&&it| is_cell(it)).count())
                && first.iter().filter(|it| b",;\t".contains(it)).count() != SIDE - 1
        {
            return None;
        }
        let (mut rows, mut skipped) = (Vec::<Vec<u8>>::new(), 0);
        for (offset, line) in rest {
            let has_gaps = rows.first().map(|first| first.len() == SIDE);
            let fits = |cells: &Vec<u8>| match has_gaps {
                None => [SIDE, cells_in(0)].contains(&cells.len()),
                Some(true) => cells.len() == SIDE,
                Some(false) => cells.len() == cells_in(rows.len()),
            };
            match written_cells(line).filter(fits) {
                Some(cells) => rows.push(cells),
                // A blank line or a rule may stand between two bands.
                None if !rows.is_empty()
                    && rows.len().is_multiple_of(3)
                    && skipped < rows.len() / 3
                    && !line.iter().any(u8::is_ascii_alphanumeric) =>
                {
                    skipped += 1
                }
                None => return None,
            }
            if rows.len() == SIDE {
                return Some(SamuraiRows::Whole(
                    offset + line.len(),
                    self.samurai(&rows.concat())?,
                ));
            }
        }
        may_follow.then_some(SamuraiRows::Undecided)
    }

    /// The samurai of a character for each cell, with or without those of the gaps.
    pub(in crate::notation) fn samurai(
        &self,
        written: &[u8],
    ) -> Option<Result<BoardPuzzle, Cause>> {
        let has_gaps = written.len() == SIDE * SIDE;
        if self.size != 9
            || !has_gaps && written.len() != CELLS
            || !written.iter().all(|&it| is_cell(it))
        {
            return None;
        }
        let board = self.setter_options.rules.clone().rule(Rule::Samurai).board(9);
        Some(board.map_err(|it| syntax(it.to_string())).and_then(|board| {
            let cells = if has_gaps { without_gaps(&board, written)? } else { written.into() };
            Self::new(&board).read_cells(cells.chunks(1))
        }))
    }
}

fn without_gaps(board: &Board, written: &[u8]) -> Result<Vec<u8>, Cause> {
    let mut cells = Vec::with_capacity(CELLS);
    for (place, &sign) in written.iter().enumerate() {
        let (row, column) = (place / SIDE, place % SIDE);
        match board.cell_at((row, column)) {
            Some(_) => cells.push(sign),
            None if matches!(sign, b'1'..=b'9') => {
                let (row, column) = (row + 1, column + 1);
                return Err(syntax(format!(
                    "a digit at r{row}c{column}, in a gap between the grids of a samurai"
                )));
            }
            None => {}
        }
    }
    Ok(cells)
}
