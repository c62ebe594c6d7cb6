//! Text as one ASCII byte per character, so that the readers need not know Unicode.

use std::borrow::Cow;
use std::ops::Range;

use crate::text::to_text;

/// Stands for every character that has no ASCII look-alike.
const OTHER: u8 = 0x80;
const FILLER: char = '\u{e000}';
const FULL_WIDTH_OFFSET: u32 = '０' as u32 - '0' as u32;
const ESCAPE: u8 = 0x1b;

/// Some text, with frames, spaces and blanks replaced by their ASCII look-alikes.
pub struct Plain<'a> {
    pub bytes: Cow<'a, [u8]>,
    /// The characters as written, unless they are the bytes.
    characters: Option<Vec<char>>,
}

impl<'a> Plain<'a> {
    pub fn new(text: &'a [u8]) -> Self {
        if is_plain_ascii(text) {
            return Self { bytes: text.into(), characters: None };
        }
        let is_visible = |c: &char| !matches!(c, '\u{feff}' | '\u{200b}'..='\u{200f}');
        // Word processors join three dots into one character; fillers give it its width back.
        let text = without_colours(&to_text(text)).replace('…', &format!("…{FILLER}{FILLER}"));
        let characters: Vec<char> = text.replace('\0', " ").chars().filter(is_visible).collect();
        Self {
            bytes: characters.iter().copied().map(look_alike).collect(),
            characters: Some(characters),
        }
    }

    /// The same text with other `bytes`, which are no longer.
    pub fn with_bytes(&self, bytes: Vec<u8>) -> Plain<'static> {
        Plain { bytes: bytes.into(), characters: self.characters.clone() }
    }

    /// The character at `index`, as written.
    pub fn character(&self, index: usize) -> char {
        match &self.characters {
            Some(characters) => characters[index],
            None => self.bytes[index].into(),
        }
    }

    /// The characters in `range`, as written.
    pub fn text(&self, range: Range<usize>) -> Cow<'_, str> {
        match &self.characters {
            Some(characters) => {
                characters[range].iter().copied().filter(|&c| c != FILLER).collect()
            }
            None => String::from_utf8_lossy(&self.bytes[range]),
        }
    }
}

/// Whether each byte of `text` stands for itself.
pub fn is_plain_ascii(text: &[u8]) -> bool {
    text.is_ascii() && memchr::memchr2(0, ESCAPE, text).is_none()
}

/// `text` without the codes that colour it on a terminal.
fn without_colours(text: &str) -> String {
    let mut pieces = text.split("\x1b[");
    let mut rest = String::from(pieces.next().unwrap_or_default());
    for piece in pieces {
        match piece.trim_start_matches(|c: char| c.is_ascii_digit() || c == ';').strip_prefix('m') {
            Some(after) => rest += after,
            None => rest.extend(["\x1b[", piece]),
        }
    }
    rest
}

/// The ASCII character that `character` looks like, or a byte above those.
pub fn look_alike(character: char) -> u8 {
    match character {
        '\0'..='\x7f' => character as u8,
        '│' | '┃' | '║' | '┆' | '┇' | '┊' | '┋' | '╎' | '╏' | '¦' | '‖' | '｜' => {
            b'|'
        }
        '\u{2500}'..='\u{257f}' | '¯' | '‾' => b'=',
        '…' | FILLER | '·' | '•' | '∙' | '⋅' | '□' | '．' => b'.',
        '‐'..='―' | '−' => b'-',
        '“' | '”' => b'"',
        '‘' | '’' => b'\'',
        '∅' => NO_CANDIDATES,
        '０'..='９' | 'Ａ'..='Ｚ' | 'ａ'..='ｚ' => {
            (character as u32 - FULL_WIDTH_OFFSET) as u8
        }
        _ if character.is_whitespace() => b' ',
        _ => OTHER,
    }
}

/// Stands for `∅`, a cell of a pencil-mark grid whose digits are all struck out.
pub const NO_CANDIDATES: u8 = 0x81;

/// The ranges of the non-empty pieces of `line` between delimiters.
pub fn pieces(
    line: &[u8],
    is_delimiter: impl Fn(u8) -> bool,
) -> impl Iterator<Item = Range<usize>> {
    let mut start = 0;
    let pieces = line.split(move |&byte| is_delimiter(byte)).map(move |piece| {
        start += piece.len() + 1;
        start - 1 - piece.len()..start - 1
    });
    pieces.filter(|piece| !piece.is_empty())
}

/// The lines of `text` with their offsets and their line ends.
pub fn lines(text: &[u8]) -> impl Iterator<Item = (usize, &[u8])> {
    let mut start = 0;
    std::iter::from_fn(move || {
        let (offset, line) = (start, first_line(&text[start..]));
        start += line.len();
        (!line.is_empty()).then_some((offset, line))
    })
}

/// The first line of `text`, with its line end.
pub fn first_line(text: &[u8]) -> &[u8] {
    memchr::memchr(b'\n', text).map_or(text, |end| &text[..=end])
}

/// `text` without a last line that has no end yet.
pub fn whole_lines(text: &[u8]) -> &[u8] {
    &text[..memchr::memrchr(b'\n', text).map_or(0, |end| end + 1)]
}

pub fn without_line_end(line: &[u8]) -> &[u8] {
    let line = line.strip_suffix(b"\n").unwrap_or(line);
    line.strip_suffix(b"\r").unwrap_or(line)
}

pub fn count_line_ends(text: &[u8]) -> u64 {
    memchr::memchr_iter(b'\n', text).count() as u64
}
