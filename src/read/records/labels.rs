//! What the words on and above a record of running text say that it is.

use super::Record;
use crate::read::names::{is_solution_word, puzzle_rank};
use crate::read::plain::{first_line, lines};

/// The text around one record.
pub struct Labels<'a> {
    record: Record<'a>,
    /// Its first line: the title of a grid, or the line of its cells.
    own: &'a [u8],
    /// All that stands between the record before it and this one.
    pub gap: &'a [u8],
    before: Option<&'a [u8]>,
}

impl<'a> Labels<'a> {
    /// `text` is the block of `record`.
    pub fn of(record: Record<'a>, text: &'a [u8]) -> Self {
        let span = record.span();
        let before = record.index.checked_sub(1).map(|index| record.records.record(index).span());
        let gap = &text[before.as_ref().map_or(0, |it| it.end.min(span.start))..span.start];
        Self { record, own: first_line(&text[span]), gap, before: before.map(|it| &text[it]) }
    }

    /// Whether they call the record a puzzle, and no solution has come for it yet.
    pub fn expect_a_solution(&self) -> bool {
        let names_a_puzzle = |line: &[u8]| {
            let pieces = line.split(|byte| b" \t:=".contains(byte));
            let pieces = pieces.filter(|piece| piece.iter().any(u8::is_ascii_alphanumeric));
            // Neither a comment nor a link is such a label.
            let mut first = pieces.take(2).take_while(|piece| piece.len() < 16).flat_map(words);
            !line.starts_with(b"# ") && first.any(|word| puzzle_rank(word).is_some())
        };
        self.record.claims().is_empty()
            && self.heading().into_iter().chain([self.own]).any(names_a_puzzle)
    }

    /// Whether they call the record, which is full or damaged, the solution of what is before it.
    pub fn name_a_solution(&self) -> bool {
        let is_damaged = self.record.cause().is_some();
        if !(is_damaged || self.record.is_full()) || self.starts_yaml_item() {
            return false;
        }
        // `solved=yes` is a field of the record.
        let is_field =
            |piece: &[u8]| piece.contains(&b'=') && piece.len() < 32 && !piece.contains(&b'[');
        let names_it = |line: &[u8]| {
            let pieces = line.split(u8::is_ascii_whitespace).filter(|piece| !is_field(piece));
            // A damaged record may be any puzzle, so its label must start with the word.
            pieces
                .flat_map(words)
                .take(if is_damaged { 1 } else { usize::MAX })
                .any(is_solution_word)
        };
        let has_own_name = words(self.own).any(|word| puzzle_rank(word).is_some());
        names_it(self.own)
            || !has_own_name && self.heading().is_some_and(names_it)
            || self.own.starts_with(b"A:") && self.before.is_some_and(|it| it.starts_with(b"Q:"))
    }

    /// The number in a label such as `Puzzle 7` or `Solution #7:`.
    pub fn number(&self) -> Option<u32> {
        // Where every digit is a clue, what looks like a number is the first cells.
        let digits = self.own.iter().filter(|byte| (b'1'..=b'9').contains(byte)).count();
        if self.record.view().is_some_and(|it| it.clues() == digits) {
            return None;
        }
        let pieces = self.own.split(|byte| b" \t\r\n#:".contains(byte));
        let pieces = pieces.map(|it| it.strip_suffix(b".").unwrap_or(it));
        let mut pieces = pieces.filter(|it| !it.is_empty());
        pieces.next().filter(|word| word.iter().all(u8::is_ascii_alphabetic))?;
        str::from_utf8(pieces.next()?).ok()?.parse().ok()
    }

    /// The last line of words above, if it introduces what follows and is no remark on what came
    /// before, such as `1 solution`. A tag or a fence may open a block of code below it.
    fn heading(&self) -> Option<&'a [u8]> {
        let is_markup = |line: &[u8]| {
            line.starts_with(b"```")
                || words(line).all(|word| ["code", "pre", "br"].contains(&word))
        };
        let line = lines(self.gap)
            .map(|(_, line)| line.trim_ascii())
            .filter(|it| !is_markup(it))
            .last()?;
        let is_short = words(line).count() <= 2 && !line[0].is_ascii_digit();
        (is_short || line.iter().rfind(|byte| !b"*_ ".contains(byte)) == Some(&b':'))
            .then_some(line)
    }

    /// Whether a dash parts the record from the one before it. In a list of Markdown, both have one.
    fn starts_yaml_item(&self) -> bool {
        let indent = |line: &[u8]| line.len() - line.trim_ascii_start().len();
        let has_dash = |line: &[u8]| line.trim_ascii_start().starts_with(b"- ");
        has_dash(self.own) && self.before.is_some_and(|it| !has_dash(it))
            || lines(self.gap).any(|(_, line)| has_dash(line) && indent(line) < indent(self.own))
    }
}

fn words(text: &[u8]) -> impl Iterator<Item = &str> {
    let words = text.split(|byte| !byte.is_ascii_alphabetic()).filter(|word| !word.is_empty());
    words.filter_map(|word| str::from_utf8(word).ok())
}
