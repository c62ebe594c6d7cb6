//! What a line is, judged by itself alone.

use super::line_puzzle::LinePuzzle;
use super::plain::Plain;
use super::row::GridRow;
use super::{Cause, Notation, is_placeholder};

pub enum TextLine {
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
    /// One rule of ISS text, which the lines around it may go with.
    IssRule,
}

impl TextLine {
    /// Whether it is a row or a puzzle without a fault.
    pub fn is_whole(&self) -> bool {
        match self {
            Self::Row(row) => row.damage.is_none(),
            Self::Puzzle(found) => found.puzzle.is_ok(),
            _ => false,
        }
    }
}

impl Notation {
    /// What `plain` is as it stands, or else in another spelling of its cells, or else without decoration.
    pub fn classify(&self, plain: &Plain) -> TextLine {
        if !is_comment(plain.bytes.trim_ascii_start())
            && let Some(line) = self.setter_line(plain)
        {
            return line;
        }
        let bare = self.without_bold(&plain.bytes).or_else(|| self.without_latex(&plain.bytes));
        let bare = bare.map(|bytes| plain.with_bytes(bytes));
        let plain = bare.as_ref().unwrap_or(plain);
        let (line, read) =
            (self.as_written(plain), |bytes| self.as_written(&plain.with_bytes(bytes)));
        if line.is_whole()
            || !matches!(line, TextLine::Text | TextLine::Row(_) | TextLine::Puzzle(_))
        {
            return line;
        } else if let Some(row) = self.row_beside_a_map(&plain.bytes) {
            return TextLine::Row(row);
        } else if let Some(whole) =
            self.respelled(&plain.bytes).map(read).filter(TextLine::is_whole)
            && !self.is_labelled_frame(&plain.bytes)
        {
            return whole;
        } else if plain.bytes.trim_ascii() == b">" {
            return TextLine::Blank;
        } else if self.puzzle_words(&plain.bytes).any(|word| word.len() >= self.damaged_length()) {
            return line;
        }
        let spellings = |bare: Vec<u8>| {
            // What is cut off a line must not be a second puzzle.
            let may_be_puzzle = bare.len() + self.damaged_length() > plain.bytes.len();
            [self.respelled(&bare), Some(bare)].into_iter().flatten().map(read).find(|line| {
                match line {
                    TextLine::Rule => true,
                    TextLine::Puzzle(_) => may_be_puzzle && line.is_whole(),
                    _ => line.is_whole(),
                }
            })
        };
        self.undecorated(&plain.bytes).find_map(spellings).unwrap_or(line)
    }

    fn as_written(&self, plain: &Plain) -> TextLine {
        // Before trimming: the tabs around the cells of a spreadsheet are its blanks.
        if let Some(row) = self.sheet_row(&plain.bytes) {
            return TextLine::Row(row);
        }
        let trimmed = plain.bytes.trim_ascii();
        if trimmed.is_empty() {
            return TextLine::Blank;
        } else if is_placeholder(trimmed)
            || trimmed.starts_with(b"invalid: ")
            || trimmed.starts_with(b"unsupported: ")
        {
            let word = trimmed.split(|&byte| byte == b':').next().unwrap_or_default();
            let cause = Cause::Placeholder(String::from_utf8_lossy(word).into());
            return TextLine::Puzzle(LinePuzzle::new(Err(cause), 0..plain.bytes.len()));
        } else if is_comment(trimmed) {
            return TextLine::Comment;
        } else if is_rule(trimmed) {
            return self.read_row(&plain.bytes).map_or(TextLine::Rule, TextLine::Row);
        }
        let is_number = is_number(trimmed) || self.is_size(trimmed);
        if !is_number
            && let Some(found) = self.puzzle_like_a_row(plain).or_else(|| self.find_puzzle(plain))
        {
            TextLine::Puzzle(found)
        } else if let Some(row) = self.read_row(&plain.bytes) {
            TextLine::Row(row)
        } else if let Some(found) = self.grouped_puzzle(plain) {
            TextLine::Puzzle(found)
        } else {
            match self.damaged_in_sheet(&plain.bytes).or_else(|| self.damaged_row(plain)) {
                Some(row) if is_number => TextLine::Number(row),
                Some(row) => TextLine::Row(row),
                None => TextLine::Text,
            }
        }
    }

    /// Whether `line` is the size of the grid or of its boxes, as programs write it above the rows.
    fn is_size(&self, line: &[u8]) -> bool {
        let Self { size, band, stack, .. } = *self;
        let words = line.split(|byte| b" \t,x".contains(byte)).filter(|word| !word.is_empty());
        let numbers = words.map(|word| str::from_utf8(word).ok()?.parse::<usize>().ok());
        let is = |sizes: &[usize]| numbers.clone().eq(sizes.iter().copied().map(Some));
        line.len() < 12 && (is(&[size, size]) || is(&[band, stack]) || is(&[size, band, stack]))
    }
}

/// A line that starts with `#` or `//`, unless that is an id such as `#12` or `#2.`, the error value of a
/// spreadsheet, or one of many blanks.
pub fn is_comment(line: &[u8]) -> bool {
    if !matches!(line, [b'#' | b'/', ..]) {
        return false;
    }
    let first = line.split(|byte| b" \t,;:".contains(byte)).next().unwrap_or_default();
    match first {
        [b'#', id @ .., b'.' | b')'] | [b'#', id @ ..]
            if (1..9).contains(&id.len()) && id.iter().all(u8::is_ascii_digit) =>
        {
            false
        }
        [b'#', rest @ ..]
            if rest.len() == 80 && rest.contains(&b'#') && rest.iter().any(u8::is_ascii_digit) =>
        {
            false
        }
        _ => first.starts_with(b"#") && !is_placeholder(first) || first.starts_with(b"//"),
    }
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
    // A date such as 20240309.
    if let [b'2', b'0', _, _, b'0' | b'1', _, b'0'..=b'3', _] = line
        && line.iter().all(u8::is_ascii_digit)
    {
        return true;
    }
    let groups = line.split(|byte| b"-./:x".contains(byte));
    let longest = if matches!(line, [b'1'..=b'9', ..]) { 6 } else { 4 };
    let is_short =
        |group: &[u8]| (1..=longest).contains(&group.len()) && group.iter().all(u8::is_ascii_digit);
    groups.clone().count() <= 3 && groups.into_iter().all(is_short)
}
