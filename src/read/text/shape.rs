//! What the start of running text tells about all of it.

use crate::notation::plain::without_line_end;
use crate::notation::{Notation, is_placeholder};

#[derive(Clone, Default, PartialEq)]
pub struct TextLayout {
    /// Whether solutions stand before their puzzles, as in YAML with sorted keys.
    pub has_solutions_first: bool,
    /// Set for a table without a header.
    pub row_shape: Option<RowShape>,
    /// A rule that is stated above all puzzles.
    pub rule: Option<String>,
}

/// The fields of the first line that has a puzzle.
#[derive(Clone, Copy, PartialEq)]
pub struct RowShape {
    delimiter: u8,
    fields: usize,
    /// The index of the puzzle's field.
    puzzle: usize,
}

/// The fields of `line`, of which a quoted one may hold the `delimiter`.
fn fields(line: &[u8], delimiter: u8) -> Vec<&[u8]> {
    let mut is_quoted = false;
    let is_end = |&byte: &u8| {
        is_quoted ^= byte == b'"';
        byte == delimiter && !is_quoted
    };
    let fields =
        without_line_end(line).split(is_end).filter(|it| delimiter != b' ' || !it.is_empty());
    fields.map(<[u8]>::trim_ascii).collect()
}

impl RowShape {
    /// The shape of `line`, if it has several fields and one of them is just a puzzle.
    pub fn of(line: &[u8], notation: &Notation) -> Option<Self> {
        b",;\t| ".iter().find_map(|&delimiter| {
            let fields = fields(line, delimiter);
            let is_puzzle = |field: &&[u8]| {
                let cells = field
                    .strip_prefix(b"\"")
                    .and_then(|it| it.strip_suffix(b"\""))
                    .unwrap_or(field);
                notation.puzzle_words(cells).next() == Some(0..cells.len())
            };
            let puzzle = fields.iter().position(is_puzzle).filter(|_| fields.len() > 1)?;
            Some(Self { delimiter, fields: fields.len(), puzzle })
        })
    }

    /// What stands in place of the puzzle, if `line` has this shape. The line has no puzzle.
    pub fn lost_puzzle(self, line: &[u8], is_above_all: bool) -> Option<&[u8]> {
        let fields = fields(line, self.delimiter);
        let found = *fields.get(self.puzzle).filter(|_| fields.len() == self.fields)?;
        // Prose has spaces between its words and after its commas, and a header has names.
        let is_prose = is_above_all
            || self.delimiter == b' '
            || line.windows(2).any(|it| it == [self.delimiter, b' ']);
        let is_row = fields.iter().any(|it| !it.is_empty())
            && (!is_prose || found.is_empty() || is_placeholder(found));
        let is_header =
            crate::read::roles::is_puzzle_word(String::from_utf8_lossy(found).trim_matches('"'));
        (is_row && !is_header).then_some(found)
    }
}
