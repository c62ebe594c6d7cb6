//! A puzzle on one line, among ids, names, ratings, a solution or the rest of a URL.

use std::ops::Range;

use super::hodoku::without_deleted;
use crate::puzzle::{AnyPuzzle, CELLS, Puzzle};
use crate::read::cells::{is_placeholder, looks_like_a_puzzle, read_word};
use crate::read::plain::Plain;
use crate::read::{Cause, Records};

/// A word this long that fails to read is a damaged puzzle, and not a long id.
pub const DAMAGED_LENGTH: usize = 50;

/// The puzzle found in a line, with its solution if the line has one.
pub struct LinePuzzle {
    puzzle: Result<Puzzle, Cause>,
    solution: Option<Result<Puzzle, Cause>>,
    /// The position of the puzzle in the line. The rest of the line is its label.
    range: Range<usize>,
}

impl LinePuzzle {
    pub fn new(puzzle: Result<Puzzle, Cause>, range: Range<usize>) -> Self {
        Self { puzzle, solution: None, range }
    }

    /// Whether the puzzle has no blank, if it is valid.
    pub fn is_full(&self) -> Option<bool> {
        self.puzzle.as_ref().ok().map(Puzzle::is_full)
    }

    pub fn store(self, plain: &Plain, line: u64, span: Range<usize>, records: &mut Records) {
        if records.extras.fields {
            let is_edge = |c: char| c.is_whitespace() || ",;:|".contains(c);
            let before = plain.text(0..self.range.start);
            let after = plain.text(self.range.end..plain.bytes.len());
            let unquoted = |quote| Some((before.strip_suffix(quote)?, after.strip_prefix(quote)?));
            let (before, after) = unquoted('"').or(unquoted('\'')).unwrap_or((&before, &after));
            let sides = [before, after].map(|side| side.trim_matches(is_edge));
            records.add_label(sides.join(" ").trim());
        }
        if let Some(solution) = self.solution {
            records.add_solution(solution.map(AnyPuzzle::Classic));
        }
        records.push(line, span, self.puzzle.map(AnyPuzzle::Classic));
    }
}

fn is_delimiter(byte: u8) -> bool {
    static DELIMITERS: [bool; 256] = {
        let (mut table, set, mut index) = ([false; 256], b" \0\t\r\n,;:|=&?!/#\"'`()[]{}<>", 0);
        while index < set.len() {
            (table[set[index] as usize], index) = (true, index + 1);
        }
        table
    };
    DELIMITERS[usize::from(byte)]
}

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

/// The words of `line` that look like puzzles.
pub fn puzzle_words(line: &[u8]) -> impl Iterator<Item = Range<usize>> {
    let bare = |word: Range<usize>| match &line[word.clone()] {
        [b'*', b'*', cells @ .., b'*', b'*'] if cells.len() == CELLS => {
            word.start + 2..word.end - 2
        }
        [cells @ .., b'.', b'h', b't', b'm', b'l'] => word.start..word.start + cells.len(),
        _ => word,
    };
    pieces(line, is_delimiter).map(bare).filter(|word| looks_like_a_puzzle(&line[word.clone()]))
}

pub fn has_puzzle_word(line: &[u8]) -> bool {
    puzzle_words(line).next().is_some()
}

/// Whether the last field of `start`, which ends with a delimiter, is empty or a placeholder.
fn follows_empty_field(start: &[u8]) -> bool {
    let [fields @ .., delimiter @ (b',' | b';')] = start.strip_suffix(b"\"").unwrap_or(start)
    else {
        return false;
    };
    let field = fields.rsplit(|byte| byte == delimiter).next().unwrap_or_default();
    field.iter().all(|&byte| byte == b'"') || is_placeholder(field)
}

/// Finds the puzzle of a line: the word with blanks. A full grid beside it is its solution.
pub fn find_puzzle(plain: &Plain) -> Option<LinePuzzle> {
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
            // Blanks in the damaged word make it a second puzzle, probably after a lost line end.
            match plain.bytes[word].contains(&b'.') && !matches!(cause, Cause::Scientific(_)) {
                true => (range, Err(cause), None),
                false => (range, Ok(puzzle), Some(Err(cause))),
            }
        }
        (Some((range, puzzle)), ..) => (range, Ok(puzzle), None),
        // A solution must not pass for the puzzle that was damaged beside it.
        (None, _, Some((range, cause, _))) => (range, Err(cause), None),
        (None, Some((range, _)), None)
            if second_full.is_none() && follows_empty_field(&plain.bytes[..range.start]) =>
        {
            (range, Err(Cause::LoneSolution), None)
        }
        (None, Some((range, grid)), None) => (range, Ok(grid), second_full.map(Ok)),
        (None, None, None) => return None,
    };
    let puzzle = puzzle.and_then(|puzzle| without_deleted(puzzle, &plain.bytes, range.clone()));
    Some(LinePuzzle { puzzle, solution, range })
}
