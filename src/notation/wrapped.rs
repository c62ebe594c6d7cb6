//! A flat list of all cells that a program has broken into lines, as NumPy does.

use super::cell::is_separator;
use super::plain::{Plain, first_line, pieces, without_line_end};
use super::{Notation, TextLine};

/// More than a cell of any such list takes.
const BYTES_PER_CELL: usize = 30;

/// Whether the first line of some text starts a list of cells that later lines go on with.
pub enum Wrapping {
    None,
    /// That depends on lines that have not come yet.
    Undecided,
    /// The list ends with the line that ends after so many bytes.
    Upto(usize),
}

/// `lines` as one.
pub fn unwrapped(lines: &[u8]) -> Vec<u8> {
    lines.iter().map(|&byte| if b"\r\n".contains(&byte) { b' ' } else { byte }).collect()
}

impl Notation {
    pub(super) fn wrapping(&self, text: &[u8]) -> Wrapping {
        let is_bracket = |byte: &u8| b"[]{}()".contains(byte);
        let line = without_line_end(first_line(text));
        let Some(open) = memchr::memrchr3(b'[', b'{', b'(', line) else { return Wrapping::None };
        let list = &line[open + 1..];
        let is_number = |word: &[u8]| word.iter().all(|byte| b"0123456789.-".contains(byte));
        let words = || pieces(list, is_separator).map(|range| &list[range]);
        if list.iter().any(is_bracket) || !words().all(is_number) || words().count() <= self.size {
            return Wrapping::None;
        }
        let near = &text[..text.len().min(BYTES_PER_CELL * self.cells)];
        let is_list = |byte: &u8| byte.is_ascii_whitespace() || b"0123456789.-,".contains(byte);
        match near.iter().skip(line.len()).position(|byte| !is_list(byte)).map(|it| line.len() + it)
        {
            None if near.len() < BYTES_PER_CELL * self.cells => Wrapping::Undecided,
            Some(close) if b"]})".contains(&text[close]) => {
                let length = close + first_line(&text[close..]).len();
                match self.classify(&Plain::new(&unwrapped(&text[..length]))) {
                    TextLine::Puzzle(found) if found.puzzle.is_ok() => Wrapping::Upto(length),
                    _ => Wrapping::None,
                }
            }
            _ => Wrapping::None,
        }
    }
}
