//! Finds the records of an XML file.

use std::ops::Range;

use quick_xml::events::{BytesStart, Event};

use super::{is_well_formed, puzzle_attribute, reader};
use crate::input_error::InputError;
use crate::read::cells::is_cell;
use crate::read::grammar::Grammar;
use crate::read::names::is_solution;
use crate::read::pending::{DEPTH_LIMIT, Pending};
use crate::read::plain::to_text;
use crate::read::text::has_puzzle_word;

/// The most bytes of an element's children that are copied with it.
const MOST_CHILDREN: usize = 16 << 10;

/// In the nesting, the marks of an element that holds a solution and of any other.
const SOLUTION: u8 = b's';
const OTHER: u8 = b'>';

/// Adds the whole records at the start of `pending` to `spans`, and returns how far it got.
/// `nesting` has a mark for each open element but `game`, whose end tag may be missing.
pub fn cut(
    pending: Pending,
    key: Option<&str>,
    grammar: Grammar,
    nesting: &mut Vec<u8>,
    spans: &mut Vec<Range<usize>>,
) -> Result<usize, InputError> {
    // The structure is ASCII, and this way no encoding and no cut character can disturb the parser.
    let text: Vec<u8> =
        pending.bytes.iter().map(|&b| if b.is_ascii() { b } else { b'?' }).collect();
    let is_record = |element: &BytesStart| {
        element.local_name().as_ref() == "game" || puzzle_attribute(element, key).is_some()
    };
    pending.take_steps(|start| {
        let rest = &text[start..];
        // No tag holds a `<`, so one that has lost a quote cannot swallow the next.
        let next = memchr::memchr(b'<', rest.get(1..).unwrap_or_default()).map(|index| index + 1);
        let is_tag = matches!(rest, [b'<', b'a'..=b'z' | b'A'..=b'Z', ..]);
        let mut reader = reader(&rest[..next.filter(|_| is_tag).unwrap_or(rest.len())]);
        let event = match rest {
            [b'<', ..] | [] => reader.read_event(),
            _ if next.is_none() && !pending.is_last => return Ok(None),
            _ => {
                let end = start + next.unwrap_or(rest.len());
                if nesting.last() != Some(&SOLUTION)
                    && is_puzzle(&pending.bytes[start..end], grammar)
                {
                    spans.push(end - text[start..end].trim_ascii_start().len()..end);
                }
                return Ok(Some(end));
            }
        };
        let mut end = start + reader.buffer_position() as usize;
        match event {
            Ok(Event::Start(_) | Event::Empty(_)) if nesting.len() == DEPTH_LIMIT => {
                return Err(pending.too_deep(start));
            }
            Ok(Event::Start(element)) => {
                let mut has_ended = element.local_name().as_ref() == "game";
                if is_record(&element) {
                    let Some(length) = children(&element, &text[end..], pending.is_last) else {
                        return Ok(None);
                    };
                    (end, has_ended) = (end + length, has_ended || length > 0);
                    spans.push(start..end);
                }
                if !has_ended {
                    let is_solution = is_solution(element.local_name().as_ref());
                    nesting.push(if is_solution { SOLUTION } else { OTHER });
                }
            }
            Ok(Event::Empty(element)) if is_record(&element) => spans.push(start..end),
            Ok(Event::CData(_)) if nesting.last() != Some(&SOLUTION) => {
                if is_puzzle(&pending.bytes[start + "<![CDATA[".len()..end - "]]>".len()], grammar)
                {
                    spans.push(start..end);
                }
            }
            Ok(Event::End(element)) if element.local_name().as_ref() != "game" => _ = nesting.pop(),
            Err(_) if is_tag && next.is_some() => {
                end = start + next.unwrap_or_default();
                spans.push(start..end);
            }
            Ok(Event::Eof) | Err(_) if !pending.is_last => return Ok(None),
            Ok(Event::Eof) if nesting.is_empty() => return Ok(None),
            Ok(Event::Eof) => return Err(pending.error(start, "the XML ends inside an element")),
            Err(error) => return Err(pending.error(start, format!("bad XML: {error}"))),
            Ok(_) => {}
        }
        Ok(Some(end))
    })
}

/// Whether the text of an element is a puzzle, perhaps a damaged one.
fn is_puzzle(text: &[u8], grammar: Grammar) -> bool {
    let cells = || text.iter().filter(|&&byte| is_cell(byte)).count();
    let is_grid = || 4 * cells() >= 3 * grammar.cells() && !text.iter().any(u8::is_ascii_lowercase);
    text.len() >= 12
        && (has_puzzle_word(text) || is_grid() || grammar.is_puzzle(to_text(text).trim()))
}

/// The length of the children and the end tag of the record `element`, which `rest` follows. It is 0
/// if the end tag is missing or the children hold a puzzle, and `None` if it takes more text to tell.
fn children(element: &BytesStart, rest: &[u8], is_last: bool) -> Option<usize> {
    let (name, near) = (element.name().0, &rest[..rest.len().min(MOST_CHILDREN)]);
    let (start, end) = (format!("<{name}"), format!("</{name}>"));
    let mut tags = memchr::memchr_iter(b'<', near);
    let Some(at) =
        tags.find(|&at| [&start, &end].iter().any(|it| near[at..].starts_with(it.as_bytes())))
    else {
        return (is_last || near.len() == MOST_CHILDREN).then_some(0);
    };
    let has_blanks =
        |piece: &[u8]| has_puzzle_word(piece) && memchr::memchr2(b'.', b'0', piece).is_some();
    let is_whole = near[at..].starts_with(end.as_bytes())
        && is_well_formed(&near[..at])
        && !near[..at]
            .split(|&byte| byte == b'<')
            .any(|it| has_blanks(it) || it.iter().filter(|&&b| b == b'\n').count() > 7);
    Some(if is_whole { at + end.len() } else { 0 })
}
