//! What a line is, judged by itself alone.

use super::row::Row;
use super::words::{Found, find_puzzle, spaced_puzzle};
use crate::format::cells::{is_cell, is_digit};
use crate::format::plain::Plain;

#[expect(clippy::large_enum_variant, reason = "a box would allocate for each puzzle")]
pub enum Line {
    Blank,
    Comment,
    /// The top, the bottom or a divider of a frame.
    Rule,
    /// A title or prose.
    Text,
    /// A number or a date. Among the rows of a grid it is a row that has lost cells.
    Number(Row),
    /// A row of a grid, or what is left of one.
    Row(Row),
    /// A whole puzzle, or what is left of one.
    Puzzle(Found),
}

impl Line {
    pub fn classify(plain: &Plain) -> Self {
        // Before trimming: the tabs around the cells of a spreadsheet are its blanks.
        if let Some(row) = Row::from_sheet(&plain.bytes) {
            return Self::Row(row);
        }
        let trimmed = plain.bytes.trim_ascii();
        if trimmed.is_empty() {
            return Self::Blank;
        } else if trimmed.starts_with(b"#") || trimmed.starts_with(b"//") {
            return Self::Comment;
        } else if is_rule(trimmed) {
            return Row::read(plain).map_or(Self::Rule, Self::Row);
        }
        if let Some(found) = find_puzzle(plain) {
            Self::Puzzle(found)
        } else if let Some(row) = Row::read(plain) {
            Self::Row(row)
        } else if let Some(found) = spaced_puzzle(plain) {
            Self::Puzzle(found)
        } else {
            match Row::damaged(plain) {
                Some(row) if is_number(trimmed) => Self::Number(row),
                Some(row) => Self::Row(row),
                None => Self::Text,
            }
        }
    }
}

fn is_rule(line: &[u8]) -> bool {
    let count = |set: &[u8]| line.iter().filter(|byte| set.contains(byte)).count();
    let is_frame = |byte: &u8| b"-=+_*~|!.:,'`/\\ \t".contains(byte);
    line.iter().all(is_frame) && count(b"-=+_*~") >= count(b".").max(2)
}

/// Up to three short groups of digits, such as `12`, `3.`, `(4)`, `7.2` or `2024-03-09`.
fn is_number(line: &[u8]) -> bool {
    let line = line.strip_prefix(b"(").or(line.strip_prefix(b"[")).unwrap_or(line);
    let line = match line {
        [number @ .., b'.' | b':' | b')' | b']'] => number,
        _ => line,
    };
    let groups = line.split(|byte| b"-./:".contains(byte));
    let longest = if line.first().is_some_and(|&b| is_digit(b)) { 6 } else { 4 };
    let is_short =
        |group: &[u8]| (1..=longest).contains(&group.len()) && group.iter().all(u8::is_ascii_digit);
    line.iter().any(|&byte| is_cell(byte))
        && groups.clone().count() <= 3
        && groups.into_iter().all(is_short)
}
