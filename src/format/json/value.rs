//! Reads the records in one JSON value.

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;

use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use crate::format::cells::looks_like_a_puzzle;
use crate::format::names::{is_solution, puzzle_rank};
use crate::format::plain::count_line_ends;
use crate::format::text::{puzzle_from_cells, read_field};
use crate::format::{Cause, Field, Records};
use crate::sudoku::{CELLS, Puzzle};

/// One level of a value. What it contains stays text, so that records can be copied as written.
enum Level<'a> {
    Object(Vec<(Cow<'a, str>, &'a str)>),
    Array(Vec<&'a str>),
    /// A string's contents, or a number, `true`, `false` or `null` as written.
    Scalar(Cow<'a, str>),
}

struct Members<'a>(Vec<(&'a RawValue, &'a RawValue)>);

impl<'a> Deserialize<'a> for Members<'a> {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self(Vec::new()))
    }
}

impl<'a> Visitor<'a> for Members<'a> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<M: MapAccess<'a>>(mut self, mut map: M) -> Result<Self, M::Error> {
        while let Some(member) = map.next_entry()? {
            self.0.push(member);
        }
        Ok(self)
    }
}

fn level(json: &str) -> serde_json::Result<Level<'_>> {
    Ok(match json.as_bytes().first() {
        Some(b'{') => {
            let members = serde_json::from_str::<Members>(json)?.0.into_iter();
            Level::Object(members.map(|(name, value)| (text(name.get()), value.get())).collect())
        }
        Some(b'[') => {
            let elements: Vec<&RawValue> = serde_json::from_str(json)?;
            Level::Array(elements.into_iter().map(RawValue::get).collect())
        }
        _ => Level::Scalar(text(serde_json::from_str::<&RawValue>(json)?.get())),
    })
}

/// The contents of a string; any other value as it is written.
fn text(json: &str) -> Cow<'_, str> {
    match json.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
        Some(contents) if !contents.contains('\\') => contents.into(),
        Some(contents) => serde_json::from_str(json).map_or(contents.into(), |s: String| s.into()),
        None => json.into(),
    }
}

fn is_container(json: &str) -> bool {
    json.starts_with(['[', '{'])
}

/// Whether an array is one puzzle, as its cells or its rows, and not a list of puzzles.
fn is_grid(elements: &[&str]) -> bool {
    let is_cell = |json: &str| !is_container(json) && json.len() < 9 + 2;
    let is_row = |json: &str| match level(json) {
        Ok(Level::Array(cells)) => {
            cells.len() < 20 && cells.first().is_none_or(|cell| is_cell(cell))
        }
        Ok(Level::Scalar(row)) => row.len() < 30,
        _ => false,
    };
    elements.first().is_some_and(|first| is_row(first))
}

fn read_puzzle(json: &str) -> Result<Puzzle, Cause> {
    match level(json).map_err(|error| syntax(&error))? {
        Level::Scalar(cells) => read_field(cells.as_bytes()),
        Level::Array(cells) if cells.len() > 20 => read_cells(&cells),
        Level::Array(rows) if rows.len() != 9 => Err(Cause::RowCount(rows.len())),
        Level::Array(rows) if !is_container(rows[0]) => {
            let rows: Vec<_> = rows.iter().map(|row| text(row)).collect();
            read_field(rows.join("\n").as_bytes())
        }
        Level::Array(rows) => {
            let mut cells = Vec::with_capacity(CELLS);
            for row in rows {
                match level(row) {
                    Ok(Level::Array(row)) if row.len() == 9 => cells.extend(row),
                    Ok(Level::Array(row)) => return Err(Cause::RowLength(row.len())),
                    _ => return Err(Cause::RowLength(1)),
                }
            }
            read_cells(&cells)
        }
        Level::Object(_) => Err(Cause::NoPuzzle),
    }
}

fn read_cells(cells: &[&str]) -> Result<Puzzle, Cause> {
    if cells.len() != CELLS {
        return Err(Cause::CellCount(cells.len()));
    }
    let contents = |json: &str| match json {
        "null" | "-1" => String::new(),
        _ => text(json).into(),
    };
    puzzle_from_cells(cells.iter().map(|json| contents(json)))
}

fn syntax(error: &serde_json::Error) -> Cause {
    let message = error.to_string();
    let problem = message.split(" at line ").next().unwrap_or_default();
    Cause::Syntax(format!("bad JSON: {problem} at column {}", error.column()))
}

fn rank(name: &str, key: Option<&str>) -> Option<usize> {
    match key {
        Some(key) => name.eq_ignore_ascii_case(key).then_some(0),
        None => puzzle_rank(name),
    }
}

/// Whether `json` is one puzzle, perhaps a damaged one.
fn is_puzzle(json: &str) -> bool {
    match level(json) {
        Ok(Level::Scalar(word)) => {
            looks_like_a_puzzle(word.as_bytes()) && word.len() > 40
                || word.len() >= CELLS && read_field(word.as_bytes()).is_ok()
        }
        Ok(Level::Array(elements)) if is_grid(&elements) => {
            elements.len() > 5 && is_container(elements[0]) || read_puzzle(json).is_ok()
        }
        _ => false,
    }
}

fn contains_puzzles(json: &str, key: Option<&str>) -> bool {
    let has = |json: &str| is_puzzle(json) || is_container(json) && contains_puzzles(json, key);
    match level(json) {
        Ok(Level::Object(members)) => {
            members.iter().any(|(name, value)| rank(name, key) == Some(0) || has(value))
        }
        Ok(Level::Array(elements)) => !is_grid(&elements) && elements.into_iter().any(has),
        _ => false,
    }
}

/// Whether a member of a large object needs reading. One that is not even JSON does, for its error.
pub fn holds_puzzles(json: &[u8], key: Option<&str>) -> bool {
    let json = String::from_utf8_lossy(json);
    level(&json).is_err() || is_puzzle(&json) || contains_puzzles(&json, key)
}

/// Whether a member, whose `name` still has its quotes and colon, makes its object a record.
pub fn is_puzzle_member(name: &[u8], json: &[u8], key: Option<&str>) -> bool {
    let name = String::from_utf8_lossy(name);
    rank(name.split('"').nth(1).unwrap_or_default(), key).is_some()
        && is_puzzle(&String::from_utf8_lossy(json))
}

/// Adds the records in `span` of `block`, which starts on `line`.
pub fn parse(
    block: &[u8],
    line: u64,
    span: Range<usize>,
    key: Option<&str>,
    records: &mut Records,
) {
    match str::from_utf8(&block[span.clone()]) {
        Ok(json) => {
            let mut walk = Walk { block, key, line, offset: span.start, records };
            walk.value(json);
        }
        Err(_) => records.push(line, span, Err(Cause::Syntax("JSON that is not UTF-8".into()))),
    }
}

/// Goes through nested values in their order.
struct Walk<'a> {
    block: &'a [u8],
    key: Option<&'a str>,
    /// The line at `offset`.
    line: u64,
    offset: usize,
    records: &'a mut Records,
}

impl Walk<'_> {
    fn value(&mut self, json: &str) {
        match level(json) {
            Ok(Level::Object(members)) => self.object(json, &members),
            Ok(Level::Array(list)) if !is_grid(&list) => {
                list.iter().for_each(|json| self.value(json))
            }
            Ok(_) => self.push(json, 0, read_puzzle(json)),
            Err(error) => self.push(json, error.line().saturating_sub(1), Err(syntax(&error))),
        }
    }

    fn object(&mut self, json: &str, members: &[(Cow<str>, &str)]) {
        let (key, all) = (self.key, 0..members.len());
        let ranked = all.clone().filter_map(|index| Some((rank(&members[index].0, key)?, index)));
        let named = ranked.clone().filter(|&(_, index)| is_puzzle(members[index].1)).min();
        let mut unnamed = all.clone().filter(|&index| {
            let (name, value) = &members[index];
            key.is_none() && !is_solution(name) && is_puzzle(value)
        });
        let nested =
            all.clone().map(|index| members[index].1).filter(|value| contains_puzzles(value, key));

        let (place, puzzle) = if let Some(index) = named.map(|(_, index)| index) {
            (Some(index), read_puzzle(members[index].1))
        } else if nested.clone().next().is_some() {
            return nested.for_each(|value| self.value(value));
        } else if let Some(first) = unnamed.next() {
            // A full grid beside a puzzle is its solution.
            let is_open =
                |&index: &usize| !read_puzzle(members[index].1).is_ok_and(|p| p.is_full());
            match std::iter::once(first).chain(unnamed).filter(is_open).collect::<Vec<_>>()[..] {
                [] => (Some(first), read_puzzle(members[first].1)),
                [index] => (Some(index), read_puzzle(members[index].1)),
                _ => (None, Err(Cause::TwoPuzzles)),
            }
        } else {
            let index = ranked.min().map(|(_, index)| index);
            (index, index.map_or(Err(Cause::NoPuzzle), |index| read_puzzle(members[index].1)))
        };

        for (name, value) in all.filter(|&index| Some(index) != place).map(|index| &members[index])
        {
            if self.records.wants.solutions && is_solution(name) && is_puzzle(value) {
                self.records.add_solution(read_puzzle(value));
            }
            if self.records.wants.fields {
                let (is_json, value) = (!value.starts_with('"'), &text(value));
                self.records.add_field(Field { name, value, is_json });
            }
        }
        self.push(json, 0, puzzle);
    }

    /// Ends the record `json`, which is a slice of the block.
    fn push(&mut self, json: &str, lines_in: usize, puzzle: Result<Puzzle, Cause>) {
        let start = json.as_ptr().addr() - self.block.as_ptr().addr();
        self.line += count_line_ends(&self.block[self.offset..start]);
        self.offset = start;
        self.records.push(self.line + lines_in as u64, start..start + json.len(), puzzle);
    }
}
