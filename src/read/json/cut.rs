//! Finds the values of a JSON stream, and steps into those that are too large to take whole.

use serde::de::IgnoredAny;
use serde_json::value::RawValue;

use super::chat::may_start_a_turn;
use super::level::{entries, level, with_missing_values};
use super::shapes::is_cell_object;
use crate::message::Setting;
use crate::notation::plain::{first_line, lines};
use crate::notation::{Cause, is_comment};
use crate::read::InputError;
use crate::read::pending::{DEPTH_LIMIT, MOST_PENDING, Pending};
use crate::read::roles::{FieldValue, Interpreter, Topic};
use crate::read::source::{Stretch, StretchKind};

/// The most bytes of an object that lists puzzles and solutions apart, and so must be read whole.
pub const LARGEST_COLUMNS: usize = 8 << 20;
/// A string of this many bytes is a puzzle, and not a row or a cell.
const LONG_STRING: usize = 40;

/// An array or object that has been stepped into.
pub struct OpenContainer {
    closing: u8,
    /// Whether it is or lies within a list of solutions, which is passed over.
    has_solutions: bool,
}

/// Adds the whole values at the start of `pending` to `parts`, and returns where they end.
pub fn cut(
    pending: Pending,
    interpreter: &Interpreter,
    nesting: &mut Vec<OpenContainer>,
    parts: &mut Vec<Stretch>,
) -> Result<usize, InputError> {
    pending.take_steps(|start| step(pending, start, interpreter, nesting, parts))
}

/// Takes one separator, bracket or value at `start`. `None` if it needs more text.
fn step(
    pending: Pending,
    start: usize,
    interpreter: &Interpreter,
    nesting: &mut Vec<OpenContainer>,
    parts: &mut Vec<Stretch>,
) -> Result<Option<usize>, InputError> {
    let text = pending.bytes;
    let Some(&first) = text.get(start) else {
        return match pending.is_last && !nesting.is_empty() {
            true => Err(pending.error(start, "the JSON ends inside an array or object")),
            false => Ok(None),
        };
    };
    if first.is_ascii_whitespace()
        || first == b','
        || nesting.pop_if(|open| open.closing == first).is_some()
    {
        return Ok(Some(start + 1));
    }
    let is_member = nesting.last().is_some_and(|open| open.closing == b'}');
    let value = match is_member {
        true => member_value(pending, start)?,
        false => Some(start),
    };
    let Some(value) = value else { return Ok(None) };

    let is_list = nesting.is_empty() && is_list_of_records(&text[value..]);
    let end = if is_list { None } else { value_end(pending, value, nesting.len())? };
    // Only a value at the top may be read whole beyond the limit of a record, and only if it has columns.
    let length = end.unwrap_or(text.len()) - value;
    let may_have_columns = nesting.is_empty()
        && text[value] == b'{'
        && end.map_or(!pending.is_full(), |end| has_columns(&text[value..end]));
    let is_too_large = length >= MOST_PENDING && !may_have_columns
        || end.is_none() && start == 0 && pending.is_full();
    let name = String::from_utf8_lossy(
        text[start..value].split(|&byte| byte == b'"').nth(1).unwrap_or_default(),
    );
    let (meaning, is_passed_over) =
        (interpreter.meaning(&name), nesting.last().is_some_and(|open| open.has_solutions));
    let lists_solutions = || {
        meaning.is_solution()
            || meaning.puzzle.is_none()
                && meaning.solution.is_some()
                && starts_with_full_grid(&text[value..], interpreter)
    };
    let refusal =
        |rule: String| Err(pending.error(start, Cause::Rule(rule)).settled_by(Setting::Ignore));
    let mut add = |span, kind| parts.push(Stretch { span, kind, enclosure: None });
    match end {
        Some(end) if !is_too_large => {
            if !is_member || is_passed_over {
                let is_remark = text[value] == b'#' && is_comment(&text[value..end]);
                if !is_remark && !is_passed_over {
                    add(value..end, StretchKind::Records);
                }
                return Ok(Some(end));
            }
            let json = String::from_utf8_lossy(&text[value..end]);
            let has_puzzles = interpreter.is_puzzle(&json) || interpreter.contains_puzzles(&json);
            let rule = || {
                interpreter.rule_in_field(
                    &name,
                    meaning.topic,
                    FieldValue::Json(&json),
                    interpreter.notation.board(),
                )
            };
            if meaning.puzzle.is_some() && interpreter.is_puzzle(&json) {
                return Err(pending.too_long(start));
            } else if let Some(rule) =
                (!has_puzzles || meaning.topic == Some(Topic::Rule)).then(rule).flatten()
            {
                return refusal(rule);
            } else if has_puzzles || level(&json).is_err() {
                add(
                    value..end,
                    if lists_solutions() { StretchKind::Solutions } else { StretchKind::Records },
                );
            }
            Ok(Some(end))
        }
        _ if meaning.topic == Some(Topic::Rule) && is_too_large => refusal(name.into()),
        _ if is_list
            || is_too_large
                && matches!(&text[value..], [b'[' | b'{', rest @ ..] if matches!(rest.trim_ascii_start(), [b'[' | b'{' | b'"', ..])) =>
        {
            let has_solutions =
                is_passed_over || lists_solutions() || meaning.topic == Some(Topic::Ignored);
            if !is_passed_over && lists_solutions() {
                add(value..value + 1, StretchKind::Solutions);
            }
            nesting.push(OpenContainer {
                closing: if text[value] == b'[' { b']' } else { b'}' },
                has_solutions,
            });
            Ok(Some(value + 1))
        }
        _ if is_too_large => Err(pending.too_long(start)),
        _ => Ok(None),
    }
}

/// Whether the object `json` has several large members, which may be columns of one table.
fn has_columns(json: &[u8]) -> bool {
    let is_large = |member: &&(_, &str)| {
        member.1.len() > MOST_PENDING / 16 && member.1.starts_with(['[', '{'])
    };
    json.len() >= MOST_PENDING
        && entries(&String::from_utf8_lossy(&with_missing_values(json)))
            .iter()
            .filter(is_large)
            .count()
            > 1
}

/// The first value in `text`, if it is whole.
fn first_value(text: &[u8]) -> Option<&str> {
    Some(serde_json::Deserializer::from_slice(text).into_iter::<&RawValue>().next()?.ok()?.get())
}

/// Whether the first entry of the array or object that `text` starts with is a full grid.
fn starts_with_full_grid(text: &[u8], interpreter: &Interpreter) -> bool {
    let rest = if text[0] == b'[' {
        Some(&text[1..])
    } else {
        text.splitn(2, |&byte| byte == b':').nth(1)
    };
    rest.and_then(first_value).is_some_and(|json| interpreter.is_full_grid(json))
}

/// Whether `text` opens an array of puzzle strings, or of objects that are neither cells nor turns of a
/// conversation.
fn is_list_of_records(text: &[u8]) -> bool {
    match text.strip_prefix(b"[").map(<[u8]>::trim_ascii_start) {
        Some(first @ [b'{', object @ ..]) => {
            let key = object
                .trim_ascii_start()
                .strip_prefix(b"\"")
                .and_then(|it| it.split(|&byte| byte == b'"').next());
            // An object that does not end within so many bytes is no cell.
            let is_record = first_value(&first[..first.len().min(300)])
                .map_or(first.len() >= 300, |it| !is_cell_object(it));
            is_record && !key.is_some_and(may_start_a_turn)
        }
        Some([b'"', string @ ..]) => {
            string.get(..LONG_STRING).is_some_and(|start| !start.contains(&b'"'))
        }
        _ => false,
    }
}

/// Where the value starts after the name at `start`.
fn member_value(pending: Pending, start: usize) -> Result<Option<usize>, InputError> {
    let text = pending.bytes;
    let after_name = string_end(text, start).map(|end| text[end..].trim_ascii_start());
    match after_name {
        Some([b':', rest @ ..]) if text[start] == b'"' && !rest.trim_ascii_start().is_empty() => {
            Ok(Some(text.len() - rest.trim_ascii_start().len()))
        }
        None | Some([] | [b':', ..]) if text[start] == b'"' && !pending.is_last => Ok(None),
        _ => Err(pending.error(start, "expected a name and a value in a JSON object")),
    }
}

/// The end of the string at `start`: after its closing quote, or before a line end that breaks it.
fn string_end(text: &[u8], start: usize) -> Option<usize> {
    let mut index = start + 1;
    loop {
        index += memchr::memchr3(b'"', b'\\', b'\n', text.get(index..)?)?;
        match text[index] {
            b'"' => return Some(index + 1),
            b'\n' => return Some(index),
            _ => index += if text.get(index + 1) == Some(&b'\n') { 1 } else { 2 },
        }
    }
}

/// The end of the value at `start`, which lies within `depth` arrays and objects.
fn value_end(pending: Pending, start: usize, depth: usize) -> Result<Option<usize>, InputError> {
    let text = pending.bytes;
    let end = match text[start] {
        b'"' => string_end(text, start),
        b'[' | b'{' => container_end(pending, start, depth)?,
        _ => {
            let ends: &[u8] = if depth == 0 { b"\n" } else { b",]}\n" };
            (start + 1..text.len()).find(|&index| ends.contains(&text[index]))
        }
    };
    Ok(end.or(pending.is_last.then_some(text.len())))
}

fn container_end(
    pending: Pending,
    start: usize,
    depth: usize,
) -> Result<Option<usize>, InputError> {
    let text = pending.bytes;
    let (mut index, mut open) = (start, 0);
    // In JSON lines, a record that is cut short must not swallow those after it.
    let line = first_line(&text[start..]);
    let mut may_be_cut = depth == 0;
    while let Some(&byte) = text.get(index) {
        match byte {
            b'"' => match string_end(text, index) {
                Some(end) => index = end - 1,
                None => break,
            },
            b'[' | b'{' if depth + open == DEPTH_LIMIT => {
                return Err(pending.too_deep(index));
            }
            b'[' | b'{' => open += 1,
            b']' | b'}' if open == 1 => return Ok(Some(index + 1)),
            b']' | b'}' => open -= 1,
            b'\n' if may_be_cut && starts_alike(line, &text[index + 1..]) => {
                // So many lines show whether the value goes on, and keep many cut lines linear.
                let near: usize =
                    lines(&text[start..]).take(DEPTH_LIMIT + 8).map(|it| it.1.len()).sum();
                let (near, is_all) =
                    (with_missing_values(&text[start..start + near]), start + near == text.len());
                let count =
                    |brackets: &[u8]| near.iter().filter(|byte| brackets.contains(byte)).count();
                match serde_json::Deserializer::from_slice(&near).into_iter::<IgnoredAny>().next() {
                    Some(Ok(IgnoredAny)) => may_be_cut = false,
                    Some(Err(error)) if error.is_eof() && is_all && !pending.is_last => {
                        return Ok(None);
                    }
                    Some(Err(error))
                        if error.is_eof()
                            && !is_all
                            && count(b"[{") < count(b"]}") + DEPTH_LIMIT =>
                    {
                        may_be_cut = false
                    }
                    _ => return Ok(Some(start + line.len() - 1)),
                }
            }
            _ => {}
        }
        index += 1;
    }
    Ok(None)
}

/// Whether the `next` line of a value may instead be a record like the one on its `first` line.
fn starts_alike(first: &[u8], next: &[u8]) -> bool {
    let (opening, inside) = (first[0], first[1..].trim_ascii());
    let indent = next.iter().take_while(|byte| b" \t".contains(byte)).count();
    // The lines of an indented document, and the rows of a grid, open alike too.
    let may_be_indented =
        !inside.is_empty() && (opening == b'{' || next.get(indent + 1) == inside.first());
    next.get(indent) == Some(&opening) && (indent == 0 || may_be_indented)
}
