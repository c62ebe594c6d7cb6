//! Puzzles in running text: one to a line, or as grids, among titles, comments and prose.

mod assemble;
mod decoration;
mod grid;
mod groups;
mod hodoku;
mod line;
mod respelling;
mod row;
mod words;
mod wrapped;

use std::str::FromStr;

use fearless_simd::{Level, Simd, dispatch};

pub use decoration::{label_length, remark_start};
pub use groups::puzzle_from_cells;
pub use line::{Line, is_comment};
pub use respelling::whole_numbers;
pub use words::has_puzzle_word;

use super::cells::{read_usual, read_usual_with};
use super::plain::{Plain, count_line_ends, first_line, is_plain_ascii, without_line_end};
use super::records::Pairing;
use super::{Cause, ParseError, Records};
use crate::puzzle::{CELLS, Puzzle};
use assemble::Assembler;
use wrapped::{Wrapping, unwrapped, wrapping};

/// Adds the records of `text`, which starts and ends between records.
pub fn parse(text: &[u8], first_line: u64, records: &mut Records) {
    scan(text, first_line, true, records).finish(records);
}

/// The length of the longest start of `text` that means the same whatever lines follow it.
pub fn cut(text: &[u8], records: &mut Records) -> usize {
    scan(text, 1, false, records).open_since().unwrap_or(text.len())
}

/// Where one of the last lines starts that ends whatever came before it, or else 0. Such a line is a
/// puzzle with blanks and not under a label, or a bare full grid below another.
pub fn late_start(text: &[u8]) -> usize {
    const LINES_BACK: usize = 8;
    let line_starts = memchr::memrchr_iter(b'\n', text).skip(1).map(|end| end + 1);
    let line_at = |start: usize| without_line_end(first_line(&text[start..]));
    let is_full = |start| match Line::classify(&Plain::new(line_at(start))) {
        Line::Puzzle(found) => found.is_full(),
        _ => None,
    };
    let pairs = line_starts.clone().zip(line_starts.skip(1));
    let mut starts = pairs.take(LINES_BACK).filter(|&(start, above)| match is_full(start) {
        Some(false) => !line_at(above).trim_ascii_end().ends_with(b":"),
        Some(true) => line_at(start).len() == CELLS && is_full(above) == Some(true),
        None => false,
    });
    starts.next().map_or(0, |(start, _)| start)
}

/// Whether `text` ends with the last row of a grid, and only a further row could spoil it.
pub fn ends_with_grid(text: &[u8]) -> bool {
    text.ends_with(b"\n") && scan(text, 1, false, &mut Records::default()).has_whole_grids()
}

fn scan<'a>(
    text: &'a [u8],
    mut number: u64,
    is_whole: bool,
    records: &mut Records,
) -> Assembler<'a> {
    let mut assembler = Assembler::new(text);
    let mut start = 0;
    while start < text.len() {
        if assembler.open_since().is_none() && text.len() - start > CELLS {
            (number, start) = dispatch!(Level::new(), simd => add_usual_lines(simd, text, number, start, records));
        }
        let line = first_line(&text[start..]);
        let end = start + line.len();
        if line.is_empty() {
            break;
        }
        records.note_unusual(number, line);
        (number, start) = match wrapping(&text[start..]) {
            Wrapping::Undecided if !is_whole => {
                assembler.hold_from(start);
                break;
            }
            Wrapping::Upto(length) => {
                let lines = &text[start..start + length];
                assembler.add(number, start..start + length, &unwrapped(lines), records);
                (number + count_line_ends(lines), start + length)
            }
            _ => assembler.add(number, start..end, line, records).unwrap_or((number + 1, end)),
        };
    }
    assembler
}

/// Adds puzzles in the usual spelling, and returns the number and the start of the first other line.
#[inline(always)]
fn add_usual_lines<S: Simd>(
    simd: S,
    text: &[u8],
    mut number: u64,
    mut start: usize,
    records: &mut Records,
) -> (u64, usize) {
    let drops_labels = !records.extras.fields;
    while let Some(length) = usual_length(&text[start..], drops_labels)
        && records.push_usual(
            number,
            start..start + length,
            &text[start..start + CELLS],
            None,
            #[inline(always)]
            |cells, puzzle| read_usual_with(simd, cells, puzzle),
        )
    {
        (number, start) = (number + 1, start + length);
    }
    (number, start)
}

/// The length of the first line, if all that matters in it is its first 81 bytes.
#[inline(always)]
fn usual_length(text: &[u8], drops_labels: bool) -> Option<usize> {
    match text.get(CELLS..)? {
        [b'\n', ..] => Some(CELLS + 1),
        [b'\r', b'\n', ..] => Some(CELLS + 2),
        // The label of a full grid may call it a solution.
        rest @ [b' ' | b'\t' | b',' | b';', ..]
            if drops_labels && memchr::memchr2(b'.', b'0', &text[..CELLS]).is_some() =>
        {
            let label = first_line(rest);
            let is_plain = is_plain_ascii(label) && !has_puzzle_word(label);
            is_plain.then_some(CELLS + label.len())
        }
        _ => None,
    }
}

/// Reads a field of a table, a JSON string or the like, which is exactly one puzzle.
#[inline]
pub fn read_field(field: &[u8]) -> Result<Puzzle, Cause> {
    let mut puzzle = Puzzle::EMPTY;
    if read_usual(field, &mut puzzle) {
        return Ok(puzzle);
    }
    read_one(field).map_err(|(_, cause)| cause)
}

fn read_one(text: &[u8]) -> Result<Puzzle, (Option<u64>, Cause)> {
    let mut records = Records::default();
    parse(text, 1, &mut records);
    records.pair(text, Pairing::default());
    records.only_puzzle()?;
    Ok(records.classic()[0])
}

/// Reads one puzzle: a line of 81 cells, a grid of nine rows, or pencil marks.
impl FromStr for Puzzle {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        read_one(text.as_bytes()).map_err(|fault| ParseError::new(text.as_bytes(), fault))
    }
}
