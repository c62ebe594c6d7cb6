//! Finds the records of an XML file.

use std::sync::Arc;

use quick_xml::events::{BytesStart, Event};

use super::read::leaves;
use super::{Enclosure, is_well_formed, puzzle_attribute, reader};
use crate::message::Setting;
use crate::notation::{Cause, Notation};
use crate::read::InputError;
use crate::read::pending::{DEPTH_LIMIT, Pending};
use crate::read::roles::{Content, FieldValue, Interpreter, Topic};
use crate::read::source::{Stretch, StretchKind};
use crate::text::to_text;

/// The most bytes of an element's children that are read with it.
const MOST_CHILDREN: usize = 16 << 10;

/// The elements that are open at some place of a document, but for `game`, whose end tag may be missing.
#[derive(Default)]
pub struct OpenElements {
    /// The name and the start tag of each.
    tags: Vec<(String, String)>,
    enclosure: Arc<Enclosure>,
}

impl OpenElements {
    fn change(&mut self, change: impl FnOnce(&mut Vec<(String, String)>)) {
        change(&mut self.tags);
        self.enclosure = Arc::new(Enclosure::of(&self.tags));
    }
}

/// Adds the whole records at the start of `pending` to `parts`, and returns how far it got.
pub fn cut(
    pending: Pending,
    interpreter: &Interpreter,
    open: &mut OpenElements,
    parts: &mut Vec<Stretch>,
) -> Result<usize, InputError> {
    // The structure is ASCII, and this way no encoding and no cut character can disturb the parser.
    let text: Vec<u8> =
        pending.bytes.iter().map(|&it| if it.is_ascii() { it } else { b'?' }).collect();
    let (key, notation) = (interpreter.options.column.as_deref(), interpreter.notation);
    let is_game = |element: &BytesStart| {
        element.local_name().as_ref() == "game" || puzzle_attribute(element, key).is_some()
    };
    pending.take_steps(|start| {
        let rest = &text[start..];
        // No tag holds a `<`, so one that has lost a quote cannot swallow the next.
        let next = memchr::memchr(b'<', rest.get(1..).unwrap_or_default()).map(|index| index + 1);
        let is_tag = matches!(rest, [b'<', b'a'..=b'z' | b'A'..=b'Z', ..]);
        let mut reader = reader(&rest[..next.filter(|_| is_tag).unwrap_or(rest.len())]);
        let (event, mut end) = match rest {
            [b'<', ..] | [] => {
                (reader.read_event().map(Some), start + reader.buffer_position() as usize)
            }
            _ if next.is_none() && !pending.is_last => return Ok(None),
            _ => (Ok(None), start + next.unwrap_or(rest.len())),
        };
        let mut kind = None;
        let of_text = |content: &[u8]| match open.tags.last().map(|it| interpreter.meaning(&it.0)) {
            _ if !is_puzzle(content, notation) => None,
            Some(name) if name.is_solution() => Some(StretchKind::Solutions),
            _ => Some(StretchKind::Records),
        };
        match event {
            Ok(None) => kind = of_text(&pending.bytes[start..end]),
            Ok(Some(Event::CData(_))) => {
                kind = of_text(&pending.bytes[start + "<![CDATA[".len()..end - "]]>".len()])
            }
            Ok(Some(Event::Start(_) | Event::Empty(_))) if open.tags.len() == DEPTH_LIMIT => {
                return Err(pending.too_deep(start));
            }
            Ok(Some(Event::Empty(element))) if is_game(&element) => {
                kind = Some(StretchKind::Records)
            }
            Ok(Some(Event::Empty(element))) => refuse_rule(&element, interpreter)
                .map_err(|it| pending.error(start, it).settled_by(Setting::Ignore))?,
            Ok(Some(Event::Start(element))) => {
                let Some(length) = children(&element, &text[end..], pending.is_last) else {
                    return Ok(None);
                };
                let (name, is_game) = (element.local_name().as_ref().to_owned(), is_game(&element));
                let is_whole = length > 0
                    && is_one_record(&pending.bytes[start..end + length], is_game, interpreter);
                let is_empty_game = puzzle_attribute(&element, key).is_none()
                    && length > 0
                    && !is_whole
                    && notation.has_puzzle_word(&text[end..end + length]);
                if is_whole || is_game && !is_empty_game {
                    (kind, end) =
                        (Some(StretchKind::Records), if is_whole { end + length } else { end });
                } else {
                    refuse_rule(&element, interpreter)
                        .map_err(|it| pending.error(start, it).settled_by(Setting::Ignore))?;
                }
                if !is_whole && name != "game" {
                    let tag = to_text(&pending.bytes[start..end]).into();
                    parts.extend(kind.take().map(|kind| Stretch {
                        span: start..end,
                        kind,
                        enclosure: Some(open.enclosure.clone()),
                    }));
                    open.change(|tags| tags.push((name, tag)));
                }
            }
            Ok(Some(Event::End(element))) if element.local_name().as_ref() != "game" => {
                open.change(|tags| _ = tags.pop())
            }
            Err(_) if is_tag && next.is_some() => {
                (kind, end) = (Some(StretchKind::Records), start + next.unwrap_or_default())
            }
            Ok(Some(Event::Eof)) | Err(_) if !pending.is_last => return Ok(None),
            Ok(Some(Event::Eof)) if open.tags.is_empty() => return Ok(None),
            Ok(Some(Event::Eof)) => {
                return Err(pending.error(start, "the XML ends inside an element"));
            }
            Err(error) => return Err(pending.error(start, format!("bad XML: {error}"))),
            Ok(_) => {}
        }
        let span = end - text[start..end].trim_ascii_start().len()..end;
        parts.extend(kind.map(|kind| Stretch {
            span,
            kind,
            enclosure: Some(open.enclosure.clone()),
        }));
        Ok(Some(end))
    })
}

/// Fails if an `element` that is in no record states a rule, by its name or in an attribute.
fn refuse_rule(element: &BytesStart, interpreter: &Interpreter) -> Result<(), Cause> {
    let name = element.local_name().as_ref().to_owned();
    let of_attribute = |it: quick_xml::events::attributes::Attribute| {
        let value = FieldValue::Text(it.value.as_bytes());
        interpreter.rule_in_field(
            it.key.0,
            interpreter.meaning(it.key.0).topic,
            value,
            interpreter.notation.board(),
        )
    };
    let own = (interpreter.meaning(&name).topic == Some(Topic::Rule)).then_some(name);
    own.or_else(|| element.attributes().map_while(Result::ok).find_map(of_attribute))
        .map_or(Ok(()), |it| Err(Cause::Rule(it)))
}

/// Whether the text of an element is a puzzle, perhaps a damaged one.
fn is_puzzle(text: &[u8], notation: &Notation) -> bool {
    let cells = || text.iter().filter(|&&byte| notation.is_cell(byte)).count();
    let is_grid =
        || 4 * cells() >= 3 * notation.board().cells() && !text.iter().any(u8::is_ascii_lowercase);
    text.len() >= 12 && (notation.has_puzzle_word(text) || is_grid())
}

/// Whether a whole `element` is one record: it has one puzzle, and either `is_game` or has solutions or
/// rules beside it.
fn is_one_record(element: &[u8], is_game: bool, interpreter: &Interpreter) -> bool {
    let Ok((leaves, _)) = leaves(&to_text(element), interpreter.options.column.as_deref()) else {
        return false;
    };
    let named = leaves
        .iter()
        .map(|(name, value)| (interpreter.meaning(name), FieldValue::Text(value.as_bytes())));
    let (claims, others): (Vec<_>, Vec<_>) = named.partition(|it| {
        it.0.is_solution()
            || it.0.prediction.is_some()
            || it.0.topic.is_some_and(Topic::may_state_a_rule)
    });
    let puzzles = others
        .iter()
        .map(|it| it.1.content(interpreter.notation))
        .filter(|&it| it >= Content::Damaged && (!is_game || it != Content::Full));
    // A child that has its puzzle in an attribute is a record of its own.
    let has_game = leaves[1..].iter().any(|(name, value)| {
        name == "game"
            || value.contains("=\"") && interpreter.notation.has_puzzle_word(value.as_bytes())
    });
    let count = puzzles.count();
    !has_game && if is_game { count <= 1 } else { count == 1 && !claims.is_empty() }
}

/// The length of the children and the end tag of `element`, which `rest` follows. It is 0 if the end tag
/// is missing or far off, and `None` if it takes more text to tell.
fn children(element: &BytesStart, rest: &[u8], is_last: bool) -> Option<usize> {
    let (name, near) = (element.name().0, &rest[..rest.len().min(MOST_CHILDREN)]);
    let (start, end) = (format!("<{name}"), format!("</{name}>"));
    let is_start = |tag: &[u8]| {
        tag.strip_prefix(start.as_bytes())
            .is_some_and(|it| it.first().is_some_and(|it| !it.is_ascii_alphanumeric()))
    };
    let Some(at) = memchr::memchr_iter(b'<', near)
        .find(|&at| is_start(&near[at..]) || near[at..].starts_with(end.as_bytes()))
    else {
        return (is_last || near.len() == MOST_CHILDREN).then_some(0);
    };
    Some(if near[at..].starts_with(end.as_bytes()) && is_well_formed(&near[..at]) {
        at + end.len()
    } else {
        0
    })
}
