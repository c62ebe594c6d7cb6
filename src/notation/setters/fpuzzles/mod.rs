//! A puzzle from an f-puzzles document: JSON with `size`, `grid` and a key for each kind of rule.

mod entry;
mod rules;

use std::collections::BTreeSet;

use serde_json::{Map, Value};

use super::draft::{PuzzleDraft, in_rule, is_kropki, is_x_or_v, position, short};
use super::{SetterOptions, syntax};
use crate::notation::rule_signs::names_a_cell;
use crate::notation::{Cause, Notation};
use crate::puzzle::further::SetterForm;
use crate::puzzle::further::kinds::*;
use crate::puzzle::{BoardPuzzle, FurtherRule, Rules, usual_boxes};
use entry::{RuleEntry, is_nothing, text_of};

/// The rules that are on or off, or a list of names.
const SWITCHES: [&str; 7] = [
    "diagonal+",
    "diagonal-",
    "antiknight",
    "antiking",
    "disjointgroups",
    "nonconsecutive",
    "negative",
];
const DRAWINGS: [&str; 5] = ["line", "cage", "text", "circle", "rectangle"];
/// The other keys that are part of the form, and no field of a record.
const PARTS: [&str; 6] =
    ["size", "grid", "ruleset", "highlightConflicts", "disabledlogic", "truecandidatesoptions"];
/// The keys of a cell that state something, and then those of a player's marks and colours.
const CELL_KEYS: [&str; 11] = [
    "value",
    "given",
    "givenPencilMarks",
    "region",
    "parity",
    "c",
    "cArray",
    "highlight",
    "centerPencilMarks",
    "cornerPencilMarks",
    "candidates",
];

/// Whether a document's key is read as part of its puzzle.
pub fn is_fpuzzles_key(key: &str) -> bool {
    [&SWITCHES[..], &DRAWINGS, &PARTS].iter().any(|keys| keys.contains(&key))
        || rules::reader(key).is_some()
}

pub fn parse(json: &str) -> Result<Value, Cause> {
    serde_json::from_str(json).map_err(|error| syntax(error.to_string()))
}

fn cells(document: &Value) -> impl Iterator<Item = &Value> + Clone {
    document["grid"].as_array().into_iter().flatten().filter_map(Value::as_array).flatten()
}

/// Whether `json` is such a document. Other programs have objects for cells too, and a value that they
/// give is a clue without being marked as one.
pub fn is_fpuzzles(json: &str) -> bool {
    let may_be = json.starts_with('{') && json.contains("\"grid\"") && json.contains("\"size\"");
    let Some(Ok(document)) = may_be.then(|| parse(json)) else { return false };
    let has_rule = |keys: &Map<String, Value>| {
        keys.keys().any(|it| is_fpuzzles_key(it) && !PARTS[..2].contains(&&**it))
    };
    let keys =
        cells(&document).filter_map(Value::as_object).flat_map(Map::keys).map(String::as_str);
    let keys: BTreeSet<_> = keys.collect();
    document["size"].is_u64()
        && document["grid"][0][0].is_object()
        && (document.as_object().is_some_and(has_rule)
            || keys.iter().all(|key| CELL_KEYS.contains(key))
                && (keys.contains("given") || !keys.contains("value")))
}

pub fn read(mut document: Value, options: &SetterOptions) -> Result<BoardPuzzle, Cause> {
    let keys = document.as_object_mut().ok_or_else(|| syntax("this is no f-puzzles document"))?;
    keys.retain(|key, _| !options.ignores(key));
    let rows = keys.get_mut("grid").and_then(Value::as_array_mut).into_iter().flatten();
    for cell in rows.filter_map(Value::as_array_mut).flatten().filter_map(Value::as_object_mut) {
        cell.retain(|key, _| !options.ignores(key));
    }
    let stated: Vec<_> = keys.iter().filter(|(_, value)| !is_nothing(value)).collect();
    if let Some((key, _)) =
        stated.iter().find(|(key, value)| !is_fpuzzles_key(key) && may_be_rule(value))
    {
        return Err(Cause::Rule(short(key)));
    }
    let mut draft = board(&document)?;
    for (cell, keys) in cells(&document).enumerate() {
        let name = draft.board.cell_name(cell);
        read_cell(&mut draft, cell, keys).map_err(|cause| in_rule(&name, cause))?;
    }
    let mut ruled = BTreeSet::new();
    for (key, value) in document.as_object().into_iter().flatten().filter(|it| !is_nothing(it.1)) {
        let Some(add) = rules::reader(key) else { continue };
        let entries = value.as_array().ok_or_else(|| syntax(format!("{key} is no list")))?;
        for (number, own) in (1..).zip(entries) {
            let entry = RuleEntry { own, all: entries };
            add(&mut draft, entry).map_err(|cause| in_rule(&format!("{key} {number}"), cause))?;
            ruled.extend(positions_in(own));
        }
    }
    ruled.extend(read_switches(&mut draft, &document)?);
    let stray = stray_drawing(&document, &ruled);
    draft.finish(SetterForm::FPuzzles(document), stray, options)
}

/// Whether the `value` of an unknown key is more than a remark, such as an id or a list of tags.
fn may_be_rule(value: &Value) -> bool {
    match value {
        Value::Array(entries) => {
            entries.iter().any(Value::is_object) || !positions_in(value).is_empty()
        }
        Value::Object(_) => !positions_in(value).is_empty(),
        other => *other == Value::Bool(true),
    }
}

/// The row and the column, from 1, of each cell that is named at any depth of `value`.
fn positions_in(value: &Value) -> Vec<(usize, usize)> {
    match value {
        Value::String(text) if names_a_cell(text.as_bytes()) => {
            position(text).into_iter().collect()
        }
        Value::Array(values) => values.iter().flat_map(positions_in).collect(),
        Value::Object(members) => members.values().flat_map(positions_in).collect(),
        _ => Vec::new(),
    }
}

/// The draft with the document's board. A `region` moves a cell out of its box, which at a prime size is its row.
fn board(document: &Value) -> Result<PuzzleDraft, Cause> {
    let size = text_of(&document["size"]).parse().map_err(|_| syntax("the size is no number"))?;
    let size = PuzzleDraft::checked_size(size, "size")?;
    let is_row = |row: &Value| {
        row.as_array().is_some_and(|it| it.len() == size && it.iter().all(Value::is_object))
    };
    if !document["grid"].as_array().is_some_and(|it| it.len() == size && it.iter().all(is_row)) {
        return Err(syntax(format!("the grid is not {size} rows of {size} objects")));
    }
    let (rows, columns) = usual_boxes(size).unwrap_or((1, size));
    let box_of = |(rows, columns), cell: usize| cell / size / rows * rows + cell % size / columns;
    let region = |(cell, keys): (usize, &Value)| match keys.get("region") {
        None => Ok(box_of((rows, columns), cell)),
        Some(region) => text_of(region).parse().ok().filter(|&it| it < size).ok_or_else(|| {
            Cause::Unserved(format!("r{}c{} is in no region", cell / size + 1, cell % size + 1))
        }),
    };
    let regions = cells(document).enumerate().map(region).collect::<Result<Vec<_>, _>>()?;
    let is_shape =
        |&shape: &(usize, usize)| (0..size * size).all(|it| regions[it] == box_of(shape, it));
    let own = match [(rows, columns), (columns, rows)].into_iter().find(is_shape) {
        Some((rows, columns)) => Rules::new().boxes(rows, columns),
        None => {
            Rules::new().regions(&regions.iter().map(|it| format!("{it:x}")).collect::<String>())
        }
    };
    PuzzleDraft::new(own, size)
}

fn read_cell(draft: &mut PuzzleDraft, cell: usize, keys: &Value) -> Result<(), Cause> {
    let is_unknown =
        |(key, value): &(&String, &Value)| !CELL_KEYS.contains(&&***key) && !is_nothing(value);
    if let Some((key, _)) = keys.as_object().into_iter().flatten().find(is_unknown) {
        return Err(Cause::Rule(short(key)));
    }
    if !is_nothing(&keys["given"]) && !is_nothing(&keys["value"]) {
        draft.restrict(cell, &[draft.digit(&text_of(&keys["value"]))?]);
    }
    if !is_nothing(&keys["givenPencilMarks"]) {
        let marks =
            keys["givenPencilMarks"].as_array().ok_or_else(|| syntax("its marks are no list"))?;
        let digits: Result<Vec<_>, _> = marks.iter().map(|it| draft.digit(&text_of(it))).collect();
        draft.restrict(cell, &digits?);
    }
    match &*text_of(&keys["parity"]).to_ascii_lowercase() {
        parity @ ("odd" | "even") => draft.add(Parity { cell, is_odd: parity == "odd" }),
        "" | "none" => Ok(()),
        other => Err(syntax(format!("{:?} is no parity", short(other)))),
    }
}

/// Adds the rules of the whole board, and gives the positions of the diagonals among them.
fn read_switches(draft: &mut PuzzleDraft, document: &Value) -> Result<Vec<(usize, usize)>, Cause> {
    let mut diagonals = Vec::new();
    for key in SWITCHES.into_iter().filter(|&key| !is_nothing(&document[key])) {
        match (key, &document[key]) {
            ("negative", Value::Array(names)) => {
                names.iter().try_for_each(|name| add_negative(draft, &text_of(name)))?
            }
            ("diagonal+" | "diagonal-", Value::Bool(_)) => {
                diagonals.extend(draft.add_diagonal(key == "diagonal+")?)
            }
            ("antiknight", Value::Bool(_)) => draft.add(ChessMove::Knight)?,
            ("antiking", Value::Bool(_)) => draft.add(ChessMove::King)?,
            ("disjointgroups", Value::Bool(_)) => {
                draft.add_disjoint_sets().map_err(|it| in_rule(key, it))?
            }
            ("nonconsecutive", Value::Bool(_)) => {
                draft.add_no_dots(Relation::WHITE_DOT, is_kropki)?
            }
            (_, value) => {
                return Err(syntax(format!("{key} cannot be {}", short(&value.to_string()))));
            }
        }
    }
    Ok(diagonals
        .into_iter()
        .map(|cell| (cell / draft.size() + 1, cell % draft.size() + 1))
        .collect())
}

fn add_negative(draft: &mut PuzzleDraft, name: &str) -> Result<(), Cause> {
    let is_other_ratio = |rule: &FurtherRule| matches!(rule, FurtherRule::Dot(Dot { relation: Relation::Ratio(ratio), .. }) if *ratio != 2);
    match name {
        "ratio" if draft.has_rule(is_other_ratio) => Err(Cause::Unserved(
            "negative ratio beside ratios other than 2, of which it may speak too".into(),
        )),
        "ratio" => draft.add_no_dots(Relation::BLACK_DOT, is_kropki),
        "xv" => [Relation::X, Relation::V]
            .into_iter()
            .try_for_each(|it| draft.add_no_dots(it, is_x_or_v)),
        other => Err(Cause::Unserved(format!("negative {:?} is not applied", short(other)))),
    }
}

/// The first drawing that has a cell which no rule has, in words.
fn stray_drawing(document: &Value, ruled: &BTreeSet<(usize, usize)>) -> Option<String> {
    DRAWINGS.into_iter().find_map(|key| {
        let mut positions = positions_in(&document[key]).into_iter();
        let (row, column) = positions.find(|position| !ruled.contains(position))?;
        Some(format!("the drawing {key:?} at r{row}c{column}"))
    })
}

/// The solution that `document` claims. One that is all blanks claims nothing.
pub fn solution(document: &Value, notation: &Notation) -> Option<Result<BoardPuzzle, Cause>> {
    let grid = match &document["solution"] {
        nothing if is_nothing(nothing) => return None,
        Value::Array(cells) => {
            let rows =
                cells.iter().map(|it| it.as_array().map_or(std::slice::from_ref(it), |row| row));
            notation.read_cells(rows.flatten().map(text_of))
        }
        other => notation.read_field(text_of(other).as_bytes()),
    };
    Some(grid).filter(|grid| !grid.as_ref().is_ok_and(|it| it.view().clues() == 0))
}
