//! Reads one record of an XML file.

use std::ops::Range;

use quick_xml::XmlVersion;
use quick_xml::escape::unescape;
use quick_xml::events::Event;

use super::{puzzle_attribute, reader};
use crate::puzzle::AnyPuzzle;
use crate::read::claim::ClaimSource;
use crate::read::grammar::Grammar;
use crate::read::plain::to_text;
use crate::read::{Cause, Records};

/// Adds the record in `span` of `block`, which starts on `line`.
pub fn parse(
    block: &[u8],
    line: u64,
    span: Range<usize>,
    key: Option<&str>,
    claims: &ClaimSource,
    grammar: Grammar,
    records: &mut Records,
) {
    let puzzle = read(&to_text(&block[span.clone()]), key, claims, grammar, records);
    let syntax = |error| Err(Cause::Syntax(format!("bad XML: {error}")));
    records.push(line, span, puzzle.unwrap_or_else(syntax));
}

fn read(
    text: &str,
    key: Option<&str>,
    claims: &ClaimSource,
    grammar: Grammar,
    records: &mut Records,
) -> quick_xml::Result<Result<AnyPuzzle, Cause>> {
    if !text.starts_with('<') {
        return Ok(grammar.read_field(unescape(text).unwrap_or(text.into()).as_bytes()));
    }
    let mut puzzle = Err(Cause::NoPuzzleUnder(key.unwrap_or("data").into()));
    match reader(text.as_bytes()).read_event()? {
        Event::CData(content) => puzzle = grammar.read_field(content.as_bytes()),
        Event::Start(element) | Event::Empty(element) => {
            let key = puzzle_attribute(&element, key);
            for attribute in element.attributes() {
                let attribute = attribute?;
                let (name, value) =
                    (attribute.key.0, attribute.normalized_value(XmlVersion::Implicit1_0)?);
                if Some(name) == key.as_deref() {
                    puzzle = read_saved_game(&value, grammar)
                        .unwrap_or_else(|| grammar.read_field(value.as_bytes()));
                    continue;
                }
                let is_claim = if claims.is_by_name() {
                    claims.rank(name).is_some()
                } else {
                    name == "solution"
                };
                if is_claim && value.is_empty() {
                    records.empty_solutions += 1;
                } else if is_claim {
                    records.add_solution(grammar.read_field(value.as_bytes()));
                }
                if records.extras.fields {
                    records.add_text(name, &value);
                }
            }
        }
        _ => {}
    }
    Ok(puzzle)
}

/// The givens of a game as OpenSudoku exports it: `version: 1`, and then for each cell its digit, its
/// notes and whether the player may change it, each with a `|` after it.
fn read_saved_game(value: &str, grammar: Grammar) -> Option<Result<AnyPuzzle, Cause>> {
    let (_, cells) = value.strip_prefix("version: ")?.split_once(char::is_whitespace)?;
    let fields: Vec<_> = cells.trim().split_terminator('|').collect();
    let each = fields.len() / grammar.cells();
    if each < 2 || each * grammar.cells() != fields.len() {
        let cause =
            format!("a saved game of {} fields, which do not divide into its cells", fields.len());
        return Some(Err(Cause::Syntax(cause)));
    }
    let givens = fields.chunks(each).map(|cell| if cell[each - 1] == "0" { cell[0] } else { "0" });
    Some(grammar.read_cells(&givens.collect::<Vec<_>>()))
}
