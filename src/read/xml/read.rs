//! Reads one record of an XML file.

use std::ops::Range;

use quick_xml::XmlVersion;
use quick_xml::escape::unescape;
use quick_xml::events::Event;

use super::{puzzle_attribute, reader};
use crate::notation::{Cause, Notation};
use crate::read::Records;
use crate::read::roles::{FieldValue, Frame, FrameField, Interpreter, choose_puzzle};
use crate::text::to_text;

/// The name of an attribute or element, and its text.
type Leaf = (String, String);

/// The attributes of an element and of all within it, and the text of each, by name. With them comes the
/// index of the attribute that holds the puzzle, if the element has one.
pub fn leaves(text: &str, key: Option<&str>) -> quick_xml::Result<(Vec<Leaf>, Option<usize>)> {
    let (mut reader, mut leaves, mut puzzle) = (reader(text.as_bytes()), Vec::<Leaf>::new(), None);
    // The index among the leaves of each element that is open.
    let mut open = Vec::new();
    loop {
        let event = reader.read_event()?;
        let content = match &event {
            Event::Start(element) | Event::Empty(element) => {
                let key = puzzle_attribute(element, key).filter(|_| leaves.is_empty());
                let is_child = !open.is_empty();
                open.push(leaves.len());
                // A child has a value even if it has only attributes, as `<cage sum="3"/>` has.
                let attributes =
                    String::from_utf8_lossy(element.attributes_raw().as_ref()).trim().to_owned();
                leaves.push((
                    element.local_name().as_ref().into(),
                    if is_child { attributes } else { String::new() },
                ));
                for attribute in element.attributes() {
                    let attribute = attribute?;
                    puzzle = puzzle
                        .or((Some(attribute.key.0) == key.as_deref()).then_some(leaves.len()));
                    leaves.push((
                        attribute.key.0.into(),
                        attribute.normalized_value(XmlVersion::Implicit1_0)?.into(),
                    ));
                }
                open.pop_if(|_| matches!(event, Event::Empty(_)));
                continue;
            }
            Event::End(_) => {
                open.pop();
                continue;
            }
            Event::Text(_) | Event::GeneralRef(_) | Event::CData(_) => content_of(&event),
            Event::Eof => return Ok((leaves, puzzle)),
            _ => continue,
        };
        match open.last() {
            Some(&index) if leaves[index].1.contains("=\"") && !content.trim().is_empty() => {
                leaves[index].1 = content
            }
            Some(&index) => leaves[index].1 += &content,
            None => leaves.push((String::new(), content)),
        }
    }
}

fn content_of(event: &Event) -> String {
    match event {
        Event::Text(text) => String::from_utf8_lossy(text.as_bytes()).into(),
        Event::CData(data) => String::from_utf8_lossy(data.as_bytes()).into(),
        Event::GeneralRef(name) => {
            let written = format!("&{};", String::from_utf8_lossy(name.as_bytes()));
            unescape(&written).map_or(written.clone(), String::from)
        }
        _ => String::new(),
    }
}

/// Adds the record in `span` of `block`, which starts on `line`.
pub fn parse(
    block: &[u8],
    line: u64,
    span: Range<usize>,
    interpreter: &Interpreter,
    records: &mut Records,
) {
    let (text, key) = (to_text(&block[span.clone()]), interpreter.options.column.as_deref());
    let read = match text.starts_with('<') {
        true => leaves(&text, key),
        false => {
            Ok((vec![(String::new(), unescape(&text).unwrap_or(text.clone()).into())], Some(0)))
        }
    };
    let (mut leaves, attribute) = match read {
        Ok(read) => read,
        Err(error) => {
            return records.push(line, span, &Err(Cause::Syntax(format!("bad XML: {error}"))));
        }
    };
    let mut puzzle = attribute.ok_or(Cause::NoPuzzleUnder(key.unwrap_or("data").into()));
    if let Some(index) = attribute
        && let Some(givens) = givens_of_saved_game(&leaves[index].1, interpreter.notation)
    {
        records.mark_uncarried();
        puzzle = givens.map(|givens| leaves[index].1 = givens).and(puzzle);
    }
    let fields = leaves.iter().enumerate().map(|(index, (name, value))| FrameField {
        // The element itself is a field only if it has text.
        name: if index == 0 && value.trim().is_empty() { "" } else { name }.into(),
        meaning: interpreter.meaning(if value.trim().is_empty() && index == 0 { "" } else { name }),
        value: FieldValue::Text(value.as_bytes()),
    });
    let fields: Vec<_> = fields.collect();
    if attribute.is_none() && !text.starts_with("<game ") && !text.starts_with("<game/") {
        let columns: Vec<_> =
            fields.iter().map(|it| (it.meaning, it.value.content(interpreter.notation))).collect();
        puzzle = choose_puzzle(&columns).or(puzzle);
    }
    let puzzle_field = puzzle.as_ref().ok().copied().or(attribute);
    interpreter
        .add(Frame { line, span, fields: &fields, puzzle, puzzle_field, inherited: &[] }, records);
}

/// The givens of a game as OpenSudoku exports it: `version: 1`, and then for each cell its digit, its
/// notes and whether the player may change it, each with a `|` after it.
fn givens_of_saved_game(value: &str, notation: &Notation) -> Option<Result<String, Cause>> {
    let (_, cells) = value.strip_prefix("version: ")?.split_once(char::is_whitespace)?;
    let (fields, cells): (Vec<_>, _) =
        (cells.trim().split_terminator('|').collect(), notation.board().cells());
    let each = fields.len() / cells;
    if each < 2 || each * cells != fields.len() {
        let cause =
            format!("a saved game of {} fields, which do not divide into its cells", fields.len());
        return Some(Err(Cause::Syntax(cause)));
    }
    let givens = fields.chunks(each).map(|cell| if cell[each - 1] == "0" { cell[0] } else { "0" });
    Some(Ok(givens.collect::<Vec<_>>().join(",")))
}
