//! A puzzle on one line, among ids, names, ratings, solutions or the rest of an address.

use std::ops::Range;

use super::plain::{Plain, pieces};
use super::{Cause, Notation, is_placeholder};
use crate::puzzle::BoardPuzzle;

/// The puzzle found in a line, with the full grids beside it.
pub struct LinePuzzle {
    pub puzzle: Result<BoardPuzzle, Cause>,
    pub solutions: Vec<Result<BoardPuzzle, Cause>>,
    /// The position of the puzzle in the line. The rest of the line is its label.
    pub range: Range<usize>,
}

impl LinePuzzle {
    pub fn new(puzzle: Result<BoardPuzzle, Cause>, range: Range<usize>) -> Self {
        Self { puzzle, solutions: Vec::new(), range }
    }

    /// What its `line` has beside the puzzle.
    pub fn label(&self, line: &Plain) -> String {
        let is_edge = |c: char| c.is_whitespace() || ",;:|".contains(c);
        let (before, after) =
            (line.text(0..self.range.start), line.text(self.range.end..line.bytes.len()));
        let unquoted = |quote| Some((before.strip_suffix(quote)?, after.strip_prefix(quote)?));
        let (before, after) = unquoted('"').or(unquoted('\'')).unwrap_or((&before, &after));
        match [before, after].map(|side| side.trim_matches(is_edge)) {
            ["[", "]"] => String::new(),
            ["", side] | [side, ""] => side.into(),
            sides => sides.join(" "),
        }
    }
}

fn is_delimiter(byte: u8) -> bool {
    static DELIMITERS: [bool; 256] = {
        let (mut table, set, mut index) = ([false; 256], b" \0\t\r\n,;:|=&?!/#\"'`()[]{}<>$", 0);
        while index < set.len() {
            (table[set[index] as usize], index) = (true, index + 1);
        }
        table
    };
    DELIMITERS[usize::from(byte)]
}

/// Whether the last field of `start`, which ends with a delimiter, is empty or a placeholder.
fn follows_empty_field(start: &[u8]) -> bool {
    let [fields @ .., delimiter @ (b',' | b';' | b'\t')] =
        start.strip_suffix(b"\"").unwrap_or(start)
    else {
        return false;
    };
    let field = fields.rsplit(|byte| byte == delimiter).next().unwrap_or_default();
    // Tabs at the start of a line indent it.
    let is_indent = *delimiter == b'\t' && fields.trim_ascii().is_empty();
    !is_indent && field.iter().all(|&byte| byte == b'"') || is_placeholder(field)
}

impl Notation {
    /// The words of `line` that look like puzzles.
    pub fn puzzle_words(&self, line: &[u8]) -> impl Iterator<Item = Range<usize>> {
        let words = pieces(line, is_delimiter).map(|word| self.bare(line, word));
        words.filter(|word| word.len() >= 5 && self.is_puzzle_like(&line[word.clone()]))
    }

    pub fn has_puzzle_word(&self, line: &[u8]) -> bool {
        self.puzzle_words(line).next().is_some()
    }

    /// The `word` of `line` without the markup of emphasis, the stop of a sentence or a page's ending.
    #[inline]
    fn bare(&self, line: &[u8], word: Range<usize>) -> Range<usize> {
        let text = &line[word.clone()];
        let lead = text.iter().take(3).take_while(|byte| b"*_".contains(byte)).count();
        let Some((cells, tail)) = text.get(lead..).and_then(|it| it.split_at_checked(self.cells))
        else {
            return word;
        };
        let is_full = || cells.iter().all(|&cell| self.is_symbol(cell));
        match tail {
            [] | [_, _, _, _, ..] if text.ends_with(b".html") => {
                word.start..word.end - ".html".len()
            }
            b"**" | b"**." if text.starts_with(b"**") => word.start + lead..word.end - tail.len(),
            [_, ..]
                if tail.len() <= 4 && tail.iter().all(|it| b"*_.".contains(it)) && is_full() =>
            {
                word.start + lead..word.end - tail.len()
            }
            _ => word,
        }
    }

    /// Finds the puzzle of a line: the word with blanks. Full grids beside it are its solutions.
    pub(super) fn find_puzzle(&self, plain: &Plain) -> Option<LinePuzzle> {
        let (mut open, mut has_two, mut full) = (None, false, Vec::new());
        // The first damaged word that is too long for an id, or else the first of any length.
        let mut damaged: Option<(Range<usize>, Cause, bool)> = None;
        for word in self.puzzle_words(&plain.bytes) {
            match self.read_word(plain, word.clone()) {
                Ok(grid) if grid.view().is_full() => full.push((word, grid)),
                Ok(puzzle) => has_two |= open.replace((word, puzzle)).is_some(),
                Err(cause) => {
                    let is_sure = word.len() >= self.damaged_length()
                        || matches!(cause, Cause::Scientific(_));
                    if damaged.as_ref().is_none_or(|&(_, _, was_sure)| is_sure && !was_sure) {
                        damaged = Some((word, cause, is_sure));
                    }
                }
            }
        }
        let mut solutions = Vec::new();
        let (range, puzzle) = match (open, damaged) {
            (Some((range, _)), _) if has_two => (range, Err(Cause::TwoPuzzles)),
            // Blanks in the damaged word make it a second puzzle, probably after a lost line end.
            (Some((range, _)), Some((word, cause, true)))
                if plain.bytes[word.clone()].contains(&b'.')
                    && !matches!(cause, Cause::Scientific(_)) =>
            {
                (range, Err(cause))
            }
            (Some((range, puzzle)), damaged) => {
                solutions.extend(damaged.filter(|it| it.2).map(|(_, cause, _)| Err(cause)));
                (range, Ok(puzzle))
            }
            // A solution must not pass for the puzzle that was damaged or lost beside it.
            (None, Some((range, cause, _))) => (range, Err(cause)),
            (None, None) if full.is_empty() => return None,
            (None, None) => {
                let (range, grid) = full.remove(0);
                let is_lone = full.is_empty() && follows_empty_field(&plain.bytes[..range.start]);
                (range, if is_lone { Err(Cause::LoneSolution) } else { Ok(grid) })
            }
        };
        solutions.extend(full.into_iter().map(|(_, grid)| Ok(grid)));
        let puzzle = puzzle.and_then(|it| self.without_deleted(it, &plain.bytes, range.clone()));
        Some(LinePuzzle { puzzle, solutions, range })
    }
}
