//! A block of whole records: where it may end, and what it holds.

use std::ops::Range;
use std::sync::Arc;

use crate::notation::plain::count_line_ends;
use crate::read::json::{self, JsonReader, OpenContainer};
use crate::read::pending::Pending;
use crate::read::roles::Interpreter;
use crate::read::schema::{Schema, Syntax};
use crate::read::text::{Pairing, TextItem, TextReader};
use crate::read::xml::{self, Enclosure, OpenElements};
use crate::read::{InputError, Records, Wanted};

/// A stretch of JSON or XML that has to be read.
pub struct Stretch {
    pub span: Range<usize>,
    pub kind: StretchKind,
    /// In XML, the elements around it.
    pub enclosure: Option<Arc<Enclosure>>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum StretchKind {
    Records,
    /// Solutions that stand too far from their puzzles to be paired with them.
    Solutions,
}

/// What is open where a block of JSON or XML starts.
#[derive(Default)]
pub struct Nesting {
    json: Vec<OpenContainer>,
    xml: OpenElements,
}

/// A run of whole records. It can be filled again and again without allocating.
#[derive(Default)]
pub struct Block {
    pub(super) schema: Option<Arc<Schema>>,
    /// The buffer is longer than the text, so that a read needs no zeroing first.
    pub(super) buffer: Vec<u8>,
    pub(super) length: usize,
    pub(super) first_line: u64,
    pub(super) parts: Vec<Stretch>,
    /// See [`Pairing`].
    pub(super) earlier: Arc<Vec<TextItem>>,
    pub(super) key_end: usize,
}

impl Block {
    /// The records as they were written, in UTF-8.
    pub(super) fn text(&self) -> &[u8] {
        &self.buffer[..self.length]
    }

    /// As [`parse`](Self::parse), but `records` take the text too. The block is left with their old
    /// buffer, to be filled again.
    pub fn parse_into(&mut self, wanted: Wanted, records: &mut Records) {
        self.parse(wanted, records);
        std::mem::swap(&mut self.buffer, &mut records.written);
        self.length = 0;
    }

    /// The records of this block, for a look at all but their text.
    pub fn records(&self, wanted: Wanted) -> Records {
        let mut records = Records::default();
        self.parse(wanted, &mut records);
        records
    }

    pub(super) fn parse(&self, wanted: Wanted, records: &mut Records) {
        records.clear();
        let Some(schema) = &self.schema else { return };
        let (text, interpreter) =
            (self.text(), &Interpreter::new(&schema.options, &schema.notation));
        (records.wanted, records.info) = (wanted, Arc::clone(&schema.info));
        match &schema.syntax {
            Syntax::Text(layout) => {
                let pairing = Pairing { earlier: &self.earlier, key_end: self.key_end };
                TextReader { interpreter, layout, text, pairing }.parse(self.first_line, records);
            }
            Syntax::Table(table) => table.parse(text, self.first_line, interpreter, records),
            Syntax::Json | Syntax::Xml => self.parse_parts(interpreter, records),
        }
        records.first_left_out =
            wanted.left_out.and_then(|extent| records.first_loss(text, self.first_line, extent));
        records.has_only_text = records.is_empty() && !text.trim_ascii().is_empty();
    }

    fn parse_parts(&self, interpreter: &Interpreter, records: &mut Records) {
        let (text, mut line, mut counted) = (self.text(), self.first_line, 0);
        for Stretch { span, kind, enclosure } in &self.parts {
            line += count_line_ends(&text[std::mem::replace(&mut counted, span.start)..span.start]);
            match (kind, enclosure) {
                (StretchKind::Solutions, None) => {
                    let cause = "solutions listed apart from their puzzles in over 8 MiB; write an object for each puzzle";
                    records.unpaired(line, span.clone(), cause);
                }
                (StretchKind::Solutions, _) => records.unpaired(
                    line,
                    span.clone(),
                    "a solution outside the element of its puzzle",
                ),
                (_, None) => JsonReader::parse(text, line, span.clone(), interpreter, records),
                (_, Some(_)) => xml::parse(text, line, span.clone(), interpreter, records),
            }
            if let Some(enclosure) = enclosure {
                records.enclosures.resize(records.len(), Arc::clone(enclosure));
            }
        }
    }
}

/// The length of the longest start of `pending` that can be parsed without what follows, unless it is
/// running text that more may follow.
pub fn cut(
    schema: &Schema,
    pending: Pending,
    nesting: &mut Nesting,
    parts: &mut Vec<Stretch>,
) -> Result<usize, InputError> {
    let interpreter = &Interpreter::new(&schema.options, &schema.notation);
    match &schema.syntax {
        Syntax::Table(table) if !pending.is_last => Ok(table.cut(pending.bytes, &schema.notation)),
        Syntax::Text(layout) if !pending.is_last => {
            Ok(TextReader { interpreter, layout, text: pending.bytes, pairing: Pairing::default() }
                .whole_length())
        }
        Syntax::Text(_) | Syntax::Table(_) => Ok(pending.bytes.len()),
        Syntax::Json => json::cut(pending, interpreter, &mut nesting.json, parts),
        Syntax::Xml => xml::cut(pending, interpreter, &mut nesting.xml, parts),
    }
}

/// The whole records at the start of `bytes`, for a look ahead. Their lines count from there.
pub fn records_of(schema: &Schema, bytes: &[u8], is_last: bool) -> Records {
    let (mut parts, mut records) = (Vec::new(), Records::default());
    // With no room for more, the records of an unfinished document are found too.
    let pending = Pending { limit: bytes.len(), ..Pending::new(bytes, 1, is_last) };
    let length = cut(schema, pending, &mut Nesting::default(), &mut parts).unwrap_or(0);
    let schema = Some(Arc::new(schema.clone()));
    Block { schema, buffer: bytes.into(), length, first_line: 1, parts, ..Block::default() }
        .parse_into(Wanted::default(), &mut records);
    records
}
