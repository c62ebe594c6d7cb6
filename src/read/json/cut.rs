//! Finds the values of a JSON stream, and steps into those that are too large to take whole.

use std::ops::Range;

use serde::de::IgnoredAny;

use super::JsonRules;
use super::chat::may_start_a_turn;
use crate::input_error::InputError;
use crate::read::pending::{DEPTH_LIMIT, Pending};
use crate::read::plain::first_line;

/// A string of this many bytes is a puzzle, and not a row or a cell.
const LONG_STRING: usize = 40;
/// A mark in the nesting, below the bracket of a container of solutions, which are passed over.
const SOLUTIONS: u8 = b's';

/// Adds the whole values at the start of `pending` to `spans`, and returns where they end.
/// `nesting` has the closing bracket of each array and object that has been stepped into.
pub fn cut(
    pending: Pending,
    rules: JsonRules,
    nesting: &mut Vec<u8>,
    spans: &mut Vec<Range<usize>>,
) -> Result<usize, InputError> {
    pending.take_steps(|start| step(pending, start, rules, nesting, spans))
}

/// Takes one separator, bracket or value at `start`. `None` if it needs more text.
fn step(
    pending: Pending,
    start: usize,
    rules: JsonRules,
    nesting: &mut Vec<u8>,
    spans: &mut Vec<Range<usize>>,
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
        || nesting.pop_if(|close| *close == first).is_some()
    {
        nesting.pop_if(|mark| *mark == SOLUTIONS);
        return Ok(Some(start + 1));
    }
    let is_member = nesting.last() == Some(&b'}');
    let value = match is_member {
        true => member_value(pending, start)?,
        false => Some(start),
    };
    let Some(value) = value else { return Ok(None) };

    let is_list = nesting.is_empty() && is_list_of_records(&text[value..]);
    let end = if is_list { None } else { value_end(pending, value, nesting.len())? };
    if let Some(end) = end {
        let (name, bytes) = (&text[start..value], &text[value..end]);
        if is_member && rules.is_puzzle_member(name, bytes) {
            return Err(pending.too_long(start));
        }
        if text[value] != b'#'
            && !nesting.contains(&SOLUTIONS)
            && (!is_member || rules.holds_puzzles(name, bytes))
        {
            spans.push(value..end);
        }
        return Ok(Some(end));
    }
    let is_too_large = start == 0 && pending.is_full();
    let has_containers = matches!(text[value + 1..].trim_ascii_start(), [b'[' | b'{' | b'"', ..]);
    if matches!(text[value], b'[' | b'{') && (is_list || is_too_large && has_containers) {
        if rules.lists_solutions(&text[start..value], &text[value..]) {
            nesting.push(SOLUTIONS);
        }
        nesting.push(if text[value] == b'[' { b']' } else { b'}' });
        return Ok(Some(value + 1));
    }
    Ok(None)
}

/// Whether `text` opens an array of puzzle strings, or of objects that are not turns of a conversation.
fn is_list_of_records(text: &[u8]) -> bool {
    match text.strip_prefix(b"[").map(<[u8]>::trim_ascii_start) {
        Some([b'{', object @ ..]) => match object.trim_ascii_start() {
            [b'"', key @ ..] => {
                memchr::memchr(b'"', key).is_some_and(|end| !may_start_a_turn(&key[..end]))
            }
            rest => !rest.is_empty(),
        },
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
                let mut values = serde_json::Deserializer::from_slice(&text[start..]).into_iter();
                match values.next() {
                    Some(Ok(IgnoredAny)) => may_be_cut = false,
                    Some(Err(error)) if error.is_eof() && !pending.is_last => return Ok(None),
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
