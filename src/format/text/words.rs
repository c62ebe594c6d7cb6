//! A puzzle on one line, among ids, names, ratings, a solution or the rest of a URL.

use std::ops::Range;

use super::grid::refuse_marks_among_blanks;
use super::row::{is_separator, read_cell};
use crate::format::cells::{is_cell, looks_like_a_puzzle, read_word, stray};
use crate::format::plain::{Plain, to_text};
use crate::format::{Cause, Records};
use crate::sudoku::{ALL_DIGITS, CELLS, Cell, Puzzle};

/// From this length on, a word that fails to read was a puzzle, and not a long id.
const DAMAGED_LENGTH: usize = 50;

/// The puzzle of a line.
pub struct Found {
    puzzle: Result<Puzzle, Cause>,
    solution: Option<Result<Puzzle, Cause>>,
    /// Where the puzzle stands. The rest of the line is its label.
    range: Range<usize>,
}

impl Found {
    pub fn store(self, plain: &Plain, line: u64, span: Range<usize>, records: &mut Records) {
        if records.wants.fields {
            let is_edge = |c: char| c.is_whitespace() || ",;:|".contains(c);
            let before = plain.text(0..self.range.start);
            let after = plain.text(self.range.end..plain.bytes.len());
            let unquoted = |quote| Some((before.strip_suffix(quote)?, after.strip_prefix(quote)?));
            let (before, after) = unquoted('"').or(unquoted('\'')).unwrap_or((&before, &after));
            let sides = [before, after].map(|side| side.trim_matches(is_edge));
            records.add_label(sides.join(" ").trim());
        }
        if let Some(solution) = self.solution {
            records.add_solution(solution);
        }
        records.push(line, span, self.puzzle);
    }
}

fn is_delimiter(byte: u8) -> bool {
    static DELIMITERS: [bool; 256] = {
        let (mut table, set, mut index) = ([false; 256], b" \t\r\n,;:|=&?/#\"'`()[]{}<>", 0);
        while index < set.len() {
            (table[set[index] as usize], index) = (true, index + 1);
        }
        table
    };
    DELIMITERS[usize::from(byte)]
}

/// The words of `line` that look like puzzles.
fn puzzle_words(line: &[u8]) -> impl Iterator<Item = Range<usize>> {
    let mut start = 0;
    let words = line.split(|&byte| is_delimiter(byte)).map(move |word| {
        start += word.len() + 1;
        start - 1 - word.len()..start - 1
    });
    words.filter(|word| looks_like_a_puzzle(&line[word.clone()]))
}

pub fn has_puzzle_word(line: &[u8]) -> bool {
    puzzle_words(line).next().is_some()
}

/// The word with blanks is the puzzle, and a full one is its solution.
pub fn find_puzzle(plain: &Plain) -> Option<Found> {
    let (mut open, mut full, mut second_full) = (None, None, None);
    let mut damaged: Option<(Range<usize>, Cause, bool)> = None;
    let mut has_two = false;
    for word in puzzle_words(&plain.bytes) {
        match read_word(plain, word.clone()) {
            Ok(grid) if grid.is_full() && full.is_some() => second_full = Some(grid),
            Ok(grid) if grid.is_full() => full = Some((word, grid)),
            Ok(puzzle) => has_two |= open.replace((word, puzzle)).is_some(),
            Err(cause) => {
                let is_sure = word.len() >= DAMAGED_LENGTH || matches!(cause, Cause::Scientific(_));
                if damaged.as_ref().is_none_or(|&(_, _, was_sure)| is_sure && !was_sure) {
                    damaged = Some((word, cause, is_sure));
                }
            }
        }
    }
    let (range, puzzle, solution) = match (open, full, damaged) {
        (Some((range, _)), ..) if has_two => (range, Err(Cause::TwoPuzzles), None),
        (Some((range, puzzle)), Some((_, grid)), _) => (range, Ok(puzzle), Some(Ok(grid))),
        (Some((range, puzzle)), None, Some((word, cause, true))) => {
            // Blanks in the damaged word make it a second puzzle, most likely after a lost line end.
            match plain.bytes[word].contains(&b'.') && !matches!(cause, Cause::Scientific(_)) {
                true => (range, Err(cause), None),
                false => (range, Ok(puzzle), Some(Err(cause))),
            }
        }
        (Some((range, puzzle)), ..) => (range, Ok(puzzle), None),
        // A solution must not pass for the puzzle that was damaged beside it.
        (None, _, Some((range, cause, _))) => (range, Err(cause), None),
        (None, Some((range, grid)), None) => (range, Ok(grid), second_full.map(Ok)),
        (None, None, None) => return None,
    };
    Some(Found { puzzle, solution, range })
}

/// A line that is nothing but a puzzle in even groups, or 81 fields.
pub fn spaced_puzzle(plain: &Plain) -> Option<Found> {
    let line = &plain.bytes[..];
    let is_gap = |&byte: &u8| is_separator(byte) || byte == b'/';
    let cells: Vec<u8> = line.iter().copied().filter(|byte| !is_gap(byte)).collect();
    let fields = b",;\t".iter().map(|&delimiter| line.split(move |&byte| byte == delimiter));
    let fields = fields.into_iter().find(|fields| fields.clone().count() == CELLS);
    let strays = cells.iter().filter(|&&byte| !is_cell(byte)).count();
    if strays > 2 || fields.is_none() && cells.len() < 70 {
        return None;
    }
    let mut groups = line.split(is_gap).filter(|group| !group.is_empty());
    let length = groups.clone().next().map_or(0, <[u8]>::len);
    let puzzle = match fields {
        Some(fields) => puzzle_from_cells(fields),
        None if groups.clone().count() == CELLS && cells.len() > CELLS => puzzle_from_cells(groups),
        None => match read_word(&Plain::new(&cells), 0..cells.len()) {
            Err(Cause::Stray { .. }) => {
                let index = line.iter().position(|byte| !is_gap(byte) && !is_cell(*byte));
                Err(index.map_or(Cause::MixedBlanks, |index| stray(plain, index)))
            }
            Ok(_) if !groups.all(|group| group.len() == length) => Err(Cause::UnevenGroups),
            result => result,
        },
    };
    Some(Found { puzzle, solution: None, range: 0..line.len() })
}

/// The puzzle of 81 fields, each a digit, a blank or pencil marks.
pub fn puzzle_from_cells(fields: impl Iterator<Item = impl AsRef<[u8]>>) -> Result<Puzzle, Cause> {
    let (mut puzzle, mut has_blanks) = (Puzzle::EMPTY, false);
    for (index, (digits, field)) in puzzle.candidates.iter_mut().zip(fields).enumerate() {
        let cell = read_cell(field.as_ref()).ok_or_else(|| Cause::CellValue {
            cell: Cell::at(index),
            value: to_text(field.as_ref()).chars().take(20).collect(),
        })?;
        has_blanks |= cell.is_none();
        *digits = cell.unwrap_or(ALL_DIGITS);
    }
    refuse_marks_among_blanks(puzzle, has_blanks)
}
