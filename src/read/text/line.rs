//! What a line is, judged by itself alone.

use super::decoration::{is_labelled_frame, undecorated};
use super::groups::grouped_puzzle;
use super::respelling::{respelled, without_bold};
use super::row::GridRow;
use super::words::{DAMAGED_LENGTH, LinePuzzle, find_puzzle, puzzle_words};
use crate::read::Cause;
use crate::read::cells::{is_cell, is_digit, is_placeholder};
use crate::read::plain::Plain;

#[expect(clippy::large_enum_variant, reason = "a box would allocate for each puzzle")]
pub enum Line {
    Blank,
    Comment,
    /// The top, the bottom or a divider of a frame.
    Rule,
    /// A title or prose.
    Text,
    /// A number or a date. Among the rows of a grid it is a row that has lost cells.
    Number(GridRow),
    /// A row of a grid, or what is left of one.
    Row(GridRow),
    /// A whole puzzle, or what is left of one.
    Puzzle(LinePuzzle),
}

impl Line {
    pub fn classify(plain: &Plain) -> Self {
        let regular = without_bold(&plain.bytes).map(|bytes| plain.with_bytes(bytes));
        let plain = regular.as_ref().unwrap_or(plain);
        let line = Self::as_written(plain);
        let read = |bytes| Self::as_written(&plain.with_bytes(bytes));
        let is_whole = |line: &Self| match line {
            Self::Row(row) => row.damage.is_none(),
            Self::Puzzle(found) => found.is_full().is_some(),
            _ => false,
        };
        if is_whole(&line) || !matches!(line, Self::Text | Self::Row(_) | Self::Puzzle(_)) {
            return line;
        } else if let Some(whole) = respelled(&plain.bytes).map(read).filter(is_whole)
            && !is_labelled_frame(&plain.bytes)
        {
            return whole;
        } else if plain.bytes.trim_ascii() == b">" {
            return Self::Blank;
        }
        // What is cut off a line must not be a second puzzle.
        let is_most = |bare: &Vec<u8>| bare.len() + DAMAGED_LENGTH > plain.bytes.len();
        let spellings = |bare: Vec<u8>| {
            let may_be_puzzle = is_most(&bare);
            [respelled(&bare), Some(bare)].into_iter().flatten().map(read).find(|line| match line {
                Self::Rule => true,
                Self::Puzzle(_) => may_be_puzzle && is_whole(line),
                _ => is_whole(line),
            })
        };
        undecorated(&plain.bytes)
            .find_map(spellings)
            .filter(|_| !has_whole_puzzle(plain))
            .unwrap_or(line)
    }

    fn as_written(plain: &Plain) -> Self {
        // Before trimming: the tabs around the cells of a spreadsheet are its blanks.
        if let Some(row) = GridRow::from_sheet(&plain.bytes) {
            return Self::Row(row);
        }
        let trimmed = plain.bytes.trim_ascii();
        if trimmed.is_empty() {
            return Self::Blank;
        } else if is_placeholder(trimmed) || trimmed.starts_with(b"invalid: ") {
            let word = trimmed.split(|&byte| byte == b':').next().unwrap_or_default();
            let cause = Cause::Placeholder(String::from_utf8_lossy(word).into());
            return Self::Puzzle(LinePuzzle::new(Err(cause), 0..plain.bytes.len()));
        } else if is_comment(trimmed) {
            return Self::Comment;
        } else if is_rule(trimmed) {
            return GridRow::read(plain).map_or(Self::Rule, Self::Row);
        }
        if let Some(found) = find_puzzle(plain) {
            Self::Puzzle(found)
        } else if let Some(row) = GridRow::read(plain) {
            Self::Row(row)
        } else if let Some(found) = grouped_puzzle(plain) {
            Self::Puzzle(found)
        } else {
            match GridRow::damaged_in_sheet(plain).or_else(|| GridRow::damaged(plain)) {
                Some(row) if is_number(trimmed) || is_size(trimmed) => Self::Number(row),
                Some(row) => Self::Row(row),
                None => Self::Text,
            }
        }
    }
}

/// A line that starts with `#` or `//`, unless that is an id such as `#12`, the error value of a
/// spreadsheet, or one of many blanks.
pub fn is_comment(line: &[u8]) -> bool {
    if !matches!(line, [b'#' | b'/', ..]) {
        return false;
    }
    let first = line.split(|byte| b" \t,;:".contains(byte)).next().unwrap_or_default();
    match first {
        [b'#', id @ ..] if (1..9).contains(&id.len()) && id.iter().all(u8::is_ascii_digit) => false,
        [b'#', rest @ ..]
            if rest.len() == 80 && rest.contains(&b'#') && rest.iter().any(|&b| is_digit(b)) =>
        {
            false
        }
        _ => first.starts_with(b"#") && !is_placeholder(first) || first.starts_with(b"//"),
    }
}

/// Whether `plain` has a word that is most of a puzzle or more.
fn has_whole_puzzle(plain: &Plain) -> bool {
    puzzle_words(&plain.bytes).any(|word| word.len() >= DAMAGED_LENGTH)
}

/// The size of the grid or of its boxes, as programs write it above the rows.
fn is_size(line: &[u8]) -> bool {
    let numbers = line.iter().copied().filter(|byte| !b" \t,x".contains(byte));
    line.len() > 2
        && [&b"99"[..], b"33", b"933"].iter().any(|size| numbers.clone().eq(size.iter().copied()))
}

fn is_rule(line: &[u8]) -> bool {
    let count = |set: &[u8]| line.iter().filter(|byte| set.contains(byte)).count();
    let is_frame = |byte: &u8| b"-=+_*~|!.:,'`/\\ \t".contains(byte);
    line.iter().all(is_frame) && count(b"-=+_*~") >= count(b".").max(2)
}

/// Up to three short groups of digits, such as `12`, `3.`, `(4)`, `7.2`, `9x9` or a date.
fn is_number(line: &[u8]) -> bool {
    let line = line.strip_prefix(b"(").or(line.strip_prefix(b"[")).unwrap_or(line);
    let line = match line {
        [number @ .., b'.' | b':' | b')' | b']'] => number,
        _ => line,
    };
    if let [
        b'2',
        b'0',
        b'0'..=b'9',
        b'0'..=b'9',
        b'0' | b'1',
        b'0'..=b'9',
        b'0'..=b'3',
        b'0'..=b'9',
    ] = line
    {
        return true;
    }
    let groups = line.split(|byte| b"-./:x".contains(byte));
    let longest = if line.first().is_some_and(|&b| is_digit(b)) { 6 } else { 4 };
    let is_short =
        |group: &[u8]| (1..=longest).contains(&group.len()) && group.iter().all(u8::is_ascii_digit);
    line.iter().any(|&byte| is_cell(byte))
        && groups.clone().count() <= 3
        && groups.into_iter().all(is_short)
}
