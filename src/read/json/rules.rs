//! Which JSON values are puzzles, and which hold some.

use std::borrow::Cow;

use serde_json::value::RawValue;

use super::level::{Level, is_container, level, syntax, text};
use crate::puzzle::AnyPuzzle;
use crate::read::Cause;
use crate::read::cells::looks_like_a_puzzle;
use crate::read::claim::ClaimSource;
use crate::read::grammar::Grammar;
use crate::read::names::{is_goal, is_solution, puzzle_rank};

#[derive(Clone, Copy)]
pub struct JsonRules<'a> {
    /// The key that the user has named for the puzzles.
    pub key: Option<&'a str>,
    pub claims: &'a ClaimSource,
    pub grammar: Grammar<'a>,
}

impl JsonRules<'_> {
    /// An array with this many elements or more is not a row, nor a list of rows.
    fn many(self) -> usize {
        2 * self.grammar.size() + 2
    }

    /// Whether an array is one puzzle, as its cells or its rows, and not a list of puzzles.
    pub(super) fn is_grid(self, elements: &[&str]) -> bool {
        let size = self.grammar.size();
        let is_cell = |json: &&str| !is_container(json) && json.len() < size + 2;
        let is_row = |json: &&&str| match level(json) {
            Ok(Level::Array(cells)) => cells.len() < self.many() && cells.iter().all(is_cell),
            Ok(Level::Scalar(row)) => row.chars().count() < 3 * size + 3,
            _ => false,
        };
        // A damaged grid has mostly rows, and a list with a gap has a whole puzzle.
        let rows = elements.iter().take(size).filter(is_row).count();
        rows > 0
            && (rows == elements.len().min(size)
                || 3 * rows > 2 * size
                    && elements.iter().all(|json| json.len() <= self.grammar.cells()))
    }

    pub(super) fn read_puzzle(self, json: &str) -> Result<AnyPuzzle, Cause> {
        let (grammar, size) = (self.grammar, self.grammar.size());
        let cells = match level(json).map_err(|error| syntax(&error))? {
            Level::Scalar(cells) => return grammar.read_field(cells.as_bytes()),
            Level::Array(cells) if cells.len() > self.many() => cells,
            Level::Array(rows) if rows.len() != size => return Err(grammar.row_count(rows.len())),
            Level::Array(rows) if !is_container(rows[0]) => {
                let rows: Vec<_> = rows.iter().map(|row| text(row)).collect();
                return grammar.read_field(rows.join("\n").as_bytes());
            }
            Level::Array(rows) => {
                let cells = |row| match level(row) {
                    Ok(Level::Array(cells)) if cells.len() == size => Ok(cells),
                    Ok(Level::Array(cells)) => Err(grammar.row_length(cells.len())),
                    _ => Err(grammar.row_length(1)),
                };
                rows.into_iter().map(cells).collect::<Result<Vec<_>, _>>()?.concat()
            }
            Level::Object(_) => return Err(Cause::NoPuzzle),
        };
        let contents = |json| {
            if matches!(json, "null" | "-1" | "-1.0" | "\"?\"") { "".into() } else { text(json) }
        };
        grammar.read_cells(&cells.into_iter().map(contents).collect::<Vec<_>>())
    }

    /// How sure `name` is to stand for the puzzle: 0 is the surest.
    pub(super) fn rank(self, name: &str) -> Option<usize> {
        match self.key {
            _ if self.claims.is_by_name() && self.claims.rank(name).is_some() => None,
            Some(key) => name.eq_ignore_ascii_case(key).then_some(0),
            None => puzzle_rank(name),
        }
    }

    /// Whether `json` is one puzzle, perhaps a damaged one.
    pub(super) fn is_puzzle(self, json: &str) -> bool {
        match level(json) {
            Ok(Level::Scalar(word)) => self.grammar.is_puzzle(&word),
            Ok(Level::Array(elements)) if self.is_grid(&elements) => {
                2 * elements.len() > self.grammar.size() + 1 && is_container(elements[0])
                    || self.read_puzzle(json).is_ok()
            }
            _ => false,
        }
    }

    /// Whether `json` is anything but a full grid.
    pub(super) fn is_open(self, json: &str) -> bool {
        !self.read_puzzle(json).is_ok_and(|puzzle| puzzle.view().is_full())
    }

    pub(super) fn contains_puzzles(self, json: &str) -> bool {
        let has =
            |json: &str| self.is_puzzle(json) || is_container(json) && self.contains_puzzles(json);
        let is_named = |name: &str, json: &str| match self.rank(name) {
            Some(rank) => rank == 0 || looks_like_a_puzzle(text(json).as_bytes()),
            None => false,
        };
        match level(json) {
            Ok(Level::Object(members)) => {
                members.iter().any(|(name, value)| is_named(name, value) || has(value))
            }
            Ok(Level::Array(elements)) => !self.is_grid(&elements) && elements.into_iter().any(has),
            _ => false,
        }
    }

    /// Whether the first entry of the array or object that `json` starts is a full grid.
    pub(super) fn starts_with_full_grid(self, json: &[u8]) -> bool {
        let rest = match json {
            [b'[', rest @ ..] => rest,
            [b'{', ..] => json.splitn(2, |&byte| byte == b':').nth(1).unwrap_or_default(),
            _ => return false,
        };
        let first = serde_json::Deserializer::from_slice(rest).into_iter::<&RawValue>().next();
        matches!(first, Some(Ok(it)) if self.is_puzzle(it.get()) && !self.is_open(it.get()))
    }

    /// Whether the member of a large object that starts with `json` lists solutions.
    pub(super) fn lists_solutions(self, name: &[u8], json: &[u8]) -> bool {
        let name = bare_name(name);
        is_solution(&name)
            || is_goal(&name) && self.rank(&name).is_none() && self.starts_with_full_grid(json)
    }

    /// Whether a member of a large object needs reading. One that is not even JSON does, for its error.
    pub(super) fn holds_puzzles(self, name: &[u8], json: &[u8]) -> bool {
        let is_wanted = !self.lists_solutions(name, json);
        let json = String::from_utf8_lossy(json);
        is_wanted
            && (level(&json).is_err() || self.is_puzzle(&json) || self.contains_puzzles(&json))
    }

    /// Whether a member makes its object a record.
    pub(super) fn is_puzzle_member(self, name: &[u8], json: &[u8]) -> bool {
        self.rank(&bare_name(name)).is_some() && self.is_puzzle(&String::from_utf8_lossy(json))
    }
}

/// The contents of a member's `name`, which still has its quotes and colon.
fn bare_name(name: &[u8]) -> Cow<'_, str> {
    String::from_utf8_lossy(name.split(|&byte| byte == b'"').nth(1).unwrap_or_default())
}
