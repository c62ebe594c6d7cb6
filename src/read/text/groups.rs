//! A puzzle on one line whose cells are written in groups, or one to a field.

use std::ops::Range;

use super::grid::{refuse_digits_from_zero, refuse_marks_among_blanks};
use super::row::{is_missing_value, is_separator, read_cell};
use super::words::{LinePuzzle, pieces};
use crate::puzzle::{ALL_DIGITS, CELLS, Cell, Puzzle};
use crate::read::Cause;
use crate::read::cells::{is_cell, is_digit, read_word, stray};
use crate::read::plain::{Plain, to_text};

/// A line with this many cells is a puzzle, if a damaged one. A row of marks rarely has as many.
const MANY_CELLS: usize = 70;

fn ends_group(byte: u8) -> bool {
    is_separator(byte) || byte == b'/' || byte == b'='
}

pub fn grouped_puzzle(plain: &Plain) -> Option<LinePuzzle> {
    let line = &plain.bytes[..];
    if line.len() < MANY_CELLS {
        return None;
    }
    let whole_line = |puzzle| Some(LinePuzzle::new(puzzle, 0..line.len()));
    let written = || line.iter().enumerate().filter(|&(_, &byte)| !ends_group(byte));
    let mut strays = written().filter(|&(_, &byte)| !is_cell(byte));
    let (count, stray_count) = (written().count(), strays.clone().count());

    let mut fields = b",;\t".iter().map(|&delimiter| line.split(move |&byte| byte == delimiter));
    let fields = fields.find(|fields| fields.clone().count() == CELLS).map(puzzle_from_cells);
    let groups: Vec<_> = pieces(line, ends_group).collect();
    let is_marks = groups.len() == CELLS && count > CELLS;
    match fields.or(is_marks.then(|| puzzle_from_cells(groups.iter().map(|g| &line[g.clone()])))) {
        Some(puzzle) if puzzle.is_ok() || stray_count <= 2 => return whole_line(puzzle),
        _ => {}
    }

    let is_cells = |group: &Range<usize>| line[group.clone()].iter().all(|&byte| is_cell(byte));
    let mut runs = groups.chunk_by(|a, b| a.len() == b.len() && is_cells(a) && is_cells(b));
    if let Some(run) = runs.find(|run| run.len() > 1 && run.len() * run[0].len() == CELLS) {
        let cells: Vec<u8> = run.iter().flat_map(|group| &line[group.clone()]).copied().collect();
        let puzzle = read_word(&Plain::new(&cells), 0..CELLS).map_err(|_| Cause::MixedBlanks);
        return Some(LinePuzzle::new(puzzle, run[0].start..run[run.len() - 1].end));
    }

    let cells: usize = groups.iter().filter(|group| is_cells(group)).map(Range::len).sum();
    let digits = line.iter().filter(|&&byte| is_digit(byte)).count();
    let first_stray = strays.next();
    // One strange symbol throughout is a kind of blank that we do not know.
    let has_strange_blanks = digits >= 8
        && count.abs_diff(CELLS) < 4
        && strays.all(|(_, byte)| Some(byte) == first_stray.map(|s| s.1));
    match first_stray {
        Some((index, _)) if count >= MANY_CELLS && (stray_count <= 2 || has_strange_blanks) => {
            whole_line(Err(stray(plain, index)))
        }
        _ if cells < MANY_CELLS || 2 * cells < count => None,
        _ if cells == CELLS => whole_line(Err(Cause::UnevenGroups)),
        _ => whole_line(Err(Cause::CellCount(cells))),
    }
}

/// The puzzle of 81 fields, each a digit, a blank or pencil marks.
pub fn puzzle_from_cells(fields: impl Iterator<Item = impl AsRef<[u8]>>) -> Result<Puzzle, Cause> {
    let (mut puzzle, mut has_blanks) = (Puzzle::EMPTY, false);
    let (mut has_zero, mut has_missing) = (false, false);
    for (index, (digits, field)) in puzzle.candidates.iter_mut().zip(fields).enumerate() {
        let cell = read_cell(field.as_ref()).ok_or_else(|| Cause::CellValue {
            cell: Cell::at(index),
            value: to_text(field.as_ref()).chars().take(20).collect(),
        })?;
        has_blanks |= cell.is_none();
        has_zero |= cell.is_none() && field.as_ref().contains(&b'0');
        has_missing |= cell.is_none() && is_missing_value(field.as_ref());
        *digits = cell.unwrap_or(ALL_DIGITS);
    }
    refuse_marks_among_blanks(refuse_digits_from_zero(puzzle, has_zero && has_missing)?, has_blanks)
}
