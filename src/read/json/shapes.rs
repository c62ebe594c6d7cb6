//! Which JSON values are puzzles, and which hold some.

use std::borrow::Cow;

use super::level::{JsonLevel, Member, entries, is_container, level, syntax, text};
use crate::names::letters;
use crate::notation::setters::is_fpuzzles;
use crate::notation::{Cause, Notation};
use crate::puzzle::BoardPuzzle;
use crate::read::roles::{Content, FieldValue, Interpreter, Meaning, Topic};

/// The keys of a cell that is an object: for its digit, for whether that is a given, and for its place.
const VALUE_KEYS: [&str; 8] = ["value", "val", "digit", "v", "number", "num", "n", "d"];
const GIVEN_KEYS: [&str; 9] =
    ["given", "isgiven", "fixed", "isfixed", "clue", "isclue", "readonly", "locked", "initial"];
const ROW_KEYS: [&str; 3] = ["row", "r", "y"];
const COLUMN_KEYS: [&str; 4] = ["col", "column", "c", "x"];

fn member<'a>(members: &[Member<'a>], keys: &[&str]) -> Option<&'a str> {
    members.iter().find(|(name, _)| keys.contains(&&*letters(name))).map(|it| it.1)
}

/// Whether `json` is an object that stands for one cell, as `{"value": 5}` or `{}` does.
pub fn is_cell_object(json: &str) -> bool {
    let is_cell = |members: Vec<Member>| match member(&members, &VALUE_KEYS) {
        Some(value) => {
            value.len() <= 4
                && members
                    .iter()
                    .all(|(_, it)| it.len() < 16 || it.starts_with('[') && it.len() < 32)
        }
        None => members
            .iter()
            .all(|(name, _)| matches!(&*letters(name), "region" | "c") || name.ends_with("arks")),
    };
    json.starts_with('{')
        && json.len() < 300
        && matches!(level(json), Ok(JsonLevel::Object(it)) if is_cell(it.clone()))
}

/// An array with this many elements or more is not a row, nor a list of rows.
fn many(notation: &Notation) -> usize {
    2 * notation.board().size() + 2
}

/// Whether `json` is an array that is one puzzle, as its cells or its rows, and not a list of puzzles.
pub fn is_grid(notation: &Notation, json: &str) -> bool {
    json.starts_with('[')
        && matches!(level(json), Ok(JsonLevel::Array(elements)) if are_cells_or_rows(notation, &elements))
}

pub fn are_cells_or_rows(notation: &Notation, elements: &[&str]) -> bool {
    let (size, cells) = (notation.board().size(), notation.board().cells());
    let is_cell =
        |json: &&str| if is_container(json) { is_cell_object(json) } else { json.len() < size + 3 };
    let is_row = |json: &&&str| match level(json) {
        Ok(JsonLevel::Array(row)) => row.len() < many(notation) && row.iter().all(is_cell),
        Ok(JsonLevel::Scalar(row)) => {
            row.chars().count() < (3 * size + 3).min(cells - 2).max(size + 1)
        }
        _ => is_cell_object(json),
    };
    // A damaged grid has mostly rows, and a list with a gap has a whole puzzle.
    let rows = elements.iter().take(size).filter(is_row).count();
    rows > 0
        && (rows == elements.len().min(size)
            || 3 * rows > 2 * size && elements.iter().all(|it| it.len() <= cells))
}

/// Whether `json` is a grid of rows or of cells, however damaged, and no mere list of numbers.
pub fn is_like_a_grid(notation: &Notation, json: &str) -> bool {
    let (size, cells) = (notation.board().size(), notation.board().cells());
    let Some(Ok(JsonLevel::Array(elements))) = json.starts_with('[').then(|| level(json)) else {
        return false;
    };
    let is_long_row = |json: &str| json.starts_with('[') && 2 * entries(json).len() > size + 1;
    let is_cell = |json: &&str| json.len() <= 2 || is_cell_object(json);
    are_cells_or_rows(notation, &elements)
        && (2 * elements.len() > size + 1 && is_long_row(elements[0])
            || elements.len().abs_diff(cells) <= 2 && elements.iter().all(is_cell))
}

pub fn read_puzzle(notation: &Notation, json: &str) -> Result<BoardPuzzle, Cause> {
    let size = notation.board().size();
    let cells = match level(json).map_err(|error| syntax(&error))? {
        JsonLevel::Scalar(cells) => return notation.read_field(cells.as_bytes()),
        JsonLevel::Array(cells) if cells.len() > many(notation) => cells,
        JsonLevel::Array(rows) if rows.len() != size => return Err(notation.row_count(rows.len())),
        JsonLevel::Array(rows) if !is_container(rows[0]) => {
            let rows: Vec<_> = rows.iter().map(|row| text(row)).collect();
            return notation.read_field(rows.join("\n").as_bytes());
        }
        JsonLevel::Array(rows) => {
            let cells = |row| match level(row) {
                Ok(JsonLevel::Array(cells)) if cells.len() == size => Ok(cells),
                Ok(JsonLevel::Array(cells)) => {
                    Err(Cause::RowLength { found: cells.len(), expected: size })
                }
                _ => Err(Cause::RowLength { found: 1, expected: size }),
            };
            rows.into_iter().map(cells).collect::<Result<Vec<_>, _>>()?.concat()
        }
        JsonLevel::Object(_) if is_fpuzzles(json) => return notation.read_fpuzzles(json),
        JsonLevel::Object(_) => return Err(Cause::NoPuzzle),
    };
    let cells = if cells.iter().any(|it| it.starts_with('{')) {
        digits_of_objects(notation, &cells)?
    } else {
        cells
    };
    notation.read_cells(cells.into_iter().map(|json| match text(json) {
        Cow::Borrowed(cell) => Cow::Borrowed(cell.as_bytes()),
        Cow::Owned(cell) => Cow::Owned(cell.into_bytes()),
    }))
}

/// The digits of `cells` that are objects, each in its place. Where some are marked as givens, the others
/// are a player's entries, and count as blanks.
fn digits_of_objects<'a>(notation: &Notation, cells: &[&'a str]) -> Result<Vec<&'a str>, Cause> {
    let objects: Vec<_> = cells.iter().map(|cell| entries(cell)).collect();
    let is_given =
        |members: &Vec<Member>| matches!(member(members, &GIVEN_KEYS), Some("true" | "1"));
    let (has_givens, mut digits) = (objects.iter().any(is_given), Vec::new());
    for (index, (members, &cell)) in objects.iter().zip(cells).enumerate() {
        let is_rule = |(name, value): &&Member| {
            matches!(Meaning::usual(name).topic, Some(Topic::Rule | Topic::RuleOrWord))
                && !["null", "false"].contains(value)
                || name == "givenPencilMarks" && *value != "[]"
        };
        if let Some((name, _)) = members.iter().find(is_rule) {
            return Err(Cause::Rule(name.to_string()));
        }
        let number = |keys: &[&str]| member(members, keys)?.parse::<usize>().ok();
        let digit = match member(members, &VALUE_KEYS) {
            _ if !cell.starts_with('{') => cell,
            None if !is_cell_object(cell) && number(&ROW_KEYS).is_none() => cell,
            digit => digit.filter(|_| !has_givens || is_given(members)).unwrap_or("null"),
        };
        digits.push((number(&ROW_KEYS).zip(number(&COLUMN_KEYS)), index, digit));
    }
    digits.sort_unstable();
    let has_places = digits.iter().any(|it| it.0.is_some());
    let first = digits[0].0.map_or(0, |(row, _)| row);
    let is_in_place = |(cell, it): (usize, &(Option<_>, _, _))| {
        let (row, column) = notation.board().position(cell);
        it.0 == Some((row + first, column + first))
    };
    if has_places
        && digits.len() == notation.board().cells()
        && !digits.iter().enumerate().all(is_in_place)
    {
        return Err(Cause::Syntax(
            "the rows and columns of the cells do not make up the grid".into(),
        ));
    }
    Ok(digits.into_iter().map(|it| it.2).collect())
}

impl Interpreter<'_> {
    /// Whether `json` is one puzzle, perhaps a damaged one.
    pub(super) fn is_puzzle(&self, json: &str) -> bool {
        FieldValue::Json(json).content(self.notation) >= Content::Damaged
    }

    pub(super) fn is_full_grid(&self, json: &str) -> bool {
        FieldValue::Json(json).content(self.notation) == Content::Full
    }

    pub(super) fn contains_puzzles(&self, json: &str) -> bool {
        let is_named = |name: &str, json: &str| match self.meaning(name).puzzle {
            Some(rank) => rank == 0 || crate::read::looks_like_a_puzzle(text(json).as_bytes()),
            None => false,
        };
        let members = entries(json);
        let is_sized =
            members.iter().any(|(name, _)| self.meaning(name).topic == Some(Topic::Size));
        !is_grid(self.notation, json)
            && members.iter().any(|(name, value)| {
                is_named(name, value)
                    || is_sized && self.meaning(name).puzzle.is_some()
                    || self.is_puzzle(value)
                    || self.contains_puzzles(value)
            })
    }
}
