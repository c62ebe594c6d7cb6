//! A block of whole records: where it may end, and what it holds.

use std::ops::Range;
use std::sync::Arc;

use crate::input_error::InputError;
use crate::read::json::JsonRules;
use crate::read::pending::Pending;
use crate::read::plain::count_line_ends;
use crate::read::records::Pairing;
use crate::read::sniff::{Schema, Syntax};
use crate::read::{Extras, Records, json, xml};

/// A run of whole records. It can be filled again and again without allocating.
#[derive(Default)]
pub struct Block {
    pub(super) schema: Arc<Schema>,
    /// The buffer is longer than the text, so that a read needs no zeroing first.
    pub(super) buffer: Vec<u8>,
    pub(super) length: usize,
    pub(super) first_line: u64,
    /// In JSON and XML, where the records stand among the rest.
    pub(super) spans: Vec<Range<usize>>,
    /// See [`Pairing`].
    pub(super) follows_puzzle: bool,
}

impl Block {
    /// The records as they were written, in UTF-8.
    pub(super) fn text(&self) -> &[u8] {
        &self.buffer[..self.length]
    }

    /// As [`parse`](Self::parse), but `records` take the text too. The block is left with their old
    /// buffer, to be filled again.
    pub fn parse_into(&mut self, extras: Extras, records: &mut Records) {
        self.parse(extras, records);
        std::mem::swap(&mut self.buffer, &mut records.written);
        self.length = 0;
    }

    /// Replaces `records` with those of this block, for a look at all but their text.
    pub fn parse(&self, extras: Extras, records: &mut Records) {
        records.clear();
        (records.extras, records.info) = (extras, Arc::clone(&self.schema.info));
        let (text, mut line, mut counted) = (self.text(), self.first_line, 0);
        let values = self.spans.iter().map(|span| {
            line += count_line_ends(&text[std::mem::replace(&mut counted, span.start)..span.start]);
            (line, span.clone())
        });
        match (&self.schema.syntax, self.schema.grammar()) {
            (Syntax::Text, grammar) => {
                grammar.parse(text, self.first_line, records);
                let (is_asked, follows_puzzle) = (self.schema.is_paired, self.follows_puzzle);
                records.pair(text, Pairing { is_asked, follows_puzzle });
            }
            (Syntax::Table(table), grammar) => table.parse(text, self.first_line, grammar, records),
            (Syntax::Json { key }, grammar) => {
                let rules = JsonRules { key: key.as_deref(), claims: &self.schema.claims, grammar };
                values.for_each(|(line, span)| json::parse(text, line, span, rules, records));
            }
            (Syntax::Xml { key }, grammar) => {
                values.for_each(|(line, span)| {
                    xml::parse(
                        text,
                        line,
                        span,
                        key.as_deref(),
                        &self.schema.claims,
                        grammar,
                        records,
                    )
                });
            }
        }
        if let Some(board) = self.schema.info.board.as_ref().filter(|it| it.is_written_as_classic())
        {
            records.move_to(board);
        }
        records.has_only_text = records.is_empty() && !text.trim_ascii().is_empty();
    }
}

/// The length of the longest start of `pending` that can be parsed without what follows.
pub fn cut(
    schema: &Schema,
    pending: Pending,
    nesting: &mut Vec<u8>,
    spans: &mut Vec<Range<usize>>,
) -> Result<usize, InputError> {
    match (&schema.syntax, schema.grammar()) {
        (Syntax::Text | Syntax::Table(_), _) if pending.is_last => Ok(pending.bytes.len()),
        (Syntax::Text, grammar) => Ok(grammar.cut(pending.bytes, &mut Records::default())),
        (Syntax::Table(table), _) => Ok(table.cut(pending.bytes)),
        (Syntax::Json { key }, grammar) => json::cut(
            pending,
            JsonRules { key: key.as_deref(), claims: &schema.claims, grammar },
            nesting,
            spans,
        ),
        (Syntax::Xml { key }, grammar) => {
            xml::cut(pending, key.as_deref(), grammar, nesting, spans)
        }
    }
}

/// The whole records at the start of `bytes`, for a look ahead. Their lines count from there.
pub fn records_of(schema: Arc<Schema>, bytes: &[u8], is_last: bool) -> Records {
    let (mut spans, mut records) = (Vec::new(), Records::default());
    let pending = Pending { bytes, first_line: 1, is_last };
    let length = cut(&schema, pending, &mut Vec::new(), &mut spans).unwrap_or(0);
    let block =
        Block { schema, buffer: bytes.into(), length, first_line: 1, spans, follows_puzzle: false };
    block.parse(Extras::default(), &mut records);
    records
}
