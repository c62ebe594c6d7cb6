//! OpenSudoku XML: each `game` element is a record, with the puzzle in an attribute.

use std::ops::Range;

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::error::DEPTH_LIMIT;
use super::plain::to_text;
use super::source::Pending;
use super::text::read_field;
use super::{Cause, ReadError, Records};
use crate::sudoku::Puzzle;

fn reader(text: &[u8]) -> Reader<&[u8]> {
    let mut reader = Reader::from_reader(text);
    // The text starts and ends anywhere in the document.
    let config = reader.config_mut();
    config.check_end_names = false;
    config.allow_unmatched_ends = true;
    config.allow_dangling_amp = true;
    reader
}

fn is_record(element: &BytesStart, key: &str) -> bool {
    element.local_name().as_ref() == "game"
        || element.try_get_attribute(key).is_ok_and(|a| a.is_some())
}

/// Adds the whole records at the start of `pending` to `spans`, and returns how far it got.
/// `nesting` has an entry for each open element.
pub fn cut(
    pending: Pending,
    key: &str,
    nesting: &mut Vec<u8>,
    spans: &mut Vec<Range<usize>>,
) -> Result<usize, ReadError> {
    // The structure is ASCII, and this way no encoding and no cut character can disturb the parser.
    let text: Vec<u8> =
        pending.bytes.iter().map(|&b| if b.is_ascii() { b } else { b'?' }).collect();
    let mut reader = reader(&text);
    let (mut done, mut depth, mut record_depth) = (0, nesting.len(), None);
    let error = loop {
        match reader.read_event() {
            Ok(Event::Start(_) | Event::Empty(_)) if depth == DEPTH_LIMIT => {
                break Some(ReadError::TooDeep { line: pending.line_at(done) });
            }
            Ok(Event::Start(element)) => {
                record_depth = record_depth.or(is_record(&element, key).then_some(depth));
                depth += 1;
            }
            Ok(Event::Empty(element)) => {
                record_depth = record_depth.or(is_record(&element, key).then_some(depth))
            }
            Ok(Event::End(_)) if depth == 0 => {
                break Some(pending.error(done, "an XML end tag without a start"));
            }
            Ok(Event::End(_)) => depth -= 1,
            Ok(Event::Eof) | Err(_) if !pending.is_last => break None,
            Ok(Event::Eof) => {
                break (depth > 0).then(|| pending.error(done, "the XML ends inside an element"));
            }
            Err(error) => break Some(pending.error(done, format!("bad XML: {error}"))),
            Ok(_) => {}
        }
        let end = reader.buffer_position() as usize;
        if record_depth.take_if(|record_depth| *record_depth == depth).is_some() {
            spans.push(done..end);
        }
        if record_depth.is_none() {
            done = end;
            nesting.resize(depth, b'>');
        }
    };
    error.filter(|_| done == 0).map_or(Ok(done), Err)
}

/// Adds the record in `span` of `block`, which starts on `line`.
pub fn parse(block: &[u8], line: u64, span: Range<usize>, key: &str, records: &mut Records) {
    let puzzle = read(&to_text(&block[span.clone()]), key, records);
    let syntax = |error| Err(Cause::Syntax(format!("bad XML: {error}")));
    records.push(line, span, puzzle.unwrap_or_else(syntax));
}

fn read(text: &str, key: &str, records: &mut Records) -> quick_xml::Result<Result<Puzzle, Cause>> {
    let mut puzzle = Err(Cause::NoPuzzle);
    if let Event::Start(element) | Event::Empty(element) = reader(text.as_bytes()).read_event()? {
        for attribute in element.attributes() {
            let attribute = attribute?;
            let (name, value) =
                (attribute.key.0, attribute.normalized_value(XmlVersion::Implicit1_0)?);
            if name == key {
                puzzle = read_field(value.as_bytes());
                continue;
            } else if name == "solution" && !value.is_empty() {
                records.add_solution(read_field(value.as_bytes()));
            }
            if records.wants.fields {
                records.add_text(name, &value);
            }
        }
    }
    Ok(puzzle)
}
