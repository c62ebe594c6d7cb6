//! Where to cut running text. A grid waits for the line after it, and a puzzle for its solution,
//! but neither keeps someone waiting who has typed or piped it in.

use std::time::Duration;

use super::{FIRST_READ, Source, Supply};
use crate::read::grammar::Grammar;
use crate::read::pending::MOST_PENDING;
use crate::read::plain::{first_line, lines, whole_lines};
use crate::read::records::{LONGEST_GAP, Labels, Pairing};
use crate::read::{Extras, Record, Records};

impl Source<'_> {
    /// How much of `text`, which is not the end of the input, makes the next block.
    pub(super) fn cut_text(&mut self, text: &[u8]) -> usize {
        let (grammar, mut records) = (self.schema.grammar(), Records::default());
        records.extras = Extras { fields: false, solutions: true };
        let start = grammar.late_start(whole_lines(text));
        let tail = &text[start..];
        let mut length = grammar.cut(tail, &mut records);
        if matches!(self.supply, Supply::Stream(_))
            && grammar.ends_with_grid(&tail[length..])
            && self.supply.stays_silent(Supply::PAUSE)
        {
            records.clear();
            grammar.parse(tail, 1, &mut records);
            length = tail.len();
        }
        let follows_puzzle = self.follows_puzzle && start == 0;
        records.pair(tail, Pairing { is_asked: self.schema.is_paired, follows_puzzle });
        let Some(last) = records.iter().last() else {
            // The label of a late solution must stay with it.
            self.follows_puzzle = follows_puzzle && length <= LONGEST_GAP;
            return if self.follows_puzzle { 0 } else { length };
        };
        let is_open = !last.is_full() && length.saturating_sub(last.span().end) <= LONGEST_GAP;
        if is_open && text.len() < MOST_PENDING && self.waits_for(last, tail) {
            // A small input stays one block.
            let reads_on = text.len() < FIRST_READ && !self.supply.has_paused(Duration::ZERO);
            let length = if reads_on { 0 } else { start + cut_before(grammar, tail, &records) };
            self.follows_puzzle &= length == 0;
            return length;
        }
        self.follows_puzzle = is_open;
        // The first words after the record may be that label.
        let end = last.span().end.min(length);
        let words =
            lines(&tail[end..length]).find(|(_, line)| line.iter().any(u8::is_ascii_alphabetic));
        start + words.filter(|_| is_open).map_or(length, |(offset, _)| end + offset)
    }

    /// Whether to hold back the `last` record of `text` until the next one has come.
    fn waits_for(&self, last: Record, text: &[u8]) -> bool {
        let is_expected = Labels::of(last, text).expect_a_solution()
            || self.schema.is_paired && last.solution().is_none();
        let has_begun_more = !text[last.span().end..].trim_ascii().is_empty();
        let patience = if has_begun_more { Supply::PAUSE } else { Duration::ZERO };
        self.waits_for_solutions && (is_expected || !self.supply.has_paused(patience))
    }
}

/// The latest cut before the last of the `records` of `text` that parts no puzzle from its solution.
fn cut_before(grammar: Grammar, text: &[u8], records: &Records) -> usize {
    let (mut cut, mut spans) = (None, (0..records.len()).rev().map(|it| records.record(it).span()));
    while let Some(span) = spans.find(|span| cut.is_none_or(|cut| span.start < cut))
        && cut.is_none_or(|cut| cut < span.end)
    {
        let first_end = span.start + first_line(&text[span.start..]).len();
        let start = grammar.late_start(&text[..first_end]);
        let length = grammar.cut(&text[start..first_end], &mut Records::default());
        cut = Some(span.start.min(start + length));
    }
    cut.unwrap_or(0)
}
