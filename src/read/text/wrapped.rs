//! A flat list of 81 cells that a program has broken into lines, as NumPy does.

use super::line::Line;
use super::row::is_separator;
use super::words::pieces;
use crate::read::plain::{Plain, first_line, without_line_end};

/// More than any such list takes.
const LONGEST: usize = 2500;

/// Whether the first line of some text starts a list of cells that later lines go on with.
pub enum Wrapping {
    None,
    /// That depends on lines that have not come yet.
    Undecided,
    /// The list ends with the line that ends after so many bytes.
    Upto(usize),
}

pub fn wrapping(text: &[u8]) -> Wrapping {
    let is_bracket = |byte: &u8| b"[]{}()".contains(byte);
    let line = without_line_end(first_line(text));
    let Some(open) = memchr::memrchr3(b'[', b'{', b'(', line) else { return Wrapping::None };
    let list = &line[open + 1..];
    let is_number = |word: &[u8]| word.iter().all(|byte| b"0123456789.-".contains(byte));
    let words = || pieces(list, is_separator).map(|range| &list[range]);
    if list.iter().any(is_bracket) || !words().all(is_number) || words().count() < 10 {
        return Wrapping::None;
    }
    let near = &text[..text.len().min(LONGEST)];
    let is_list = |byte: &u8| byte.is_ascii_whitespace() || b"0123456789.-,".contains(byte);
    match near.iter().skip(line.len()).position(|byte| !is_list(byte)).map(|it| line.len() + it) {
        None if near.len() < LONGEST => Wrapping::Undecided,
        Some(close) if b"]})".contains(&text[close]) => {
            let length = close + first_line(&text[close..]).len();
            match Line::classify(&Plain::new(&unwrapped(&text[..length]))) {
                Line::Puzzle(found) if found.is_full().is_some() => Wrapping::Upto(length),
                _ => Wrapping::None,
            }
        }
        _ => Wrapping::None,
    }
}

/// `lines` as one.
pub fn unwrapped(lines: &[u8]) -> Vec<u8> {
    lines.iter().map(|&byte| if b"\r\n".contains(&byte) { b' ' } else { byte }).collect()
}
