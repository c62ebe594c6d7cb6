//! One entry in the list of a kind of rule, such as `{"cells": ["R1C1", "R1C2"], "value": "7"}`.

use serde_json::Value;

use super::super::draft::{PuzzleDraft, number, position, short};
use super::super::syntax;
use crate::notation::Cause;

#[derive(Clone, Copy)]
pub struct RuleEntry<'a> {
    pub own: &'a Value,
    /// All entries of its kind.
    pub all: &'a [Value],
}

/// Whether `value` is absent, off or empty.
pub fn is_nothing(value: &Value) -> bool {
    match value {
        Value::Null | Value::Bool(false) => true,
        Value::String(text) => text.trim().is_empty(),
        Value::Array(entries) => entries.is_empty(),
        other => *other == 0,
    }
}

/// A string as it is, and any other value as JSON. Null is empty.
pub fn text_of(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        other => other.to_string(),
    }
}

fn names<'a>(list: &'a Value, key: &str) -> Result<Vec<&'a str>, Cause> {
    let names = list.as_array().and_then(|it| it.iter().map(Value::as_str).collect());
    names.ok_or_else(|| syntax(format!("its {key:?} is no list of cells")))
}

impl<'a> RuleEntry<'a> {
    /// The names of the cells under `key`.
    pub fn names(self, key: &str) -> Result<Vec<&'a str>, Cause> {
        names(&self.own[key], key)
    }

    /// Its one `cell`, by name.
    fn name(self) -> Result<&'a str, Cause> {
        self.own["cell"].as_str().ok_or_else(|| syntax("it has no cell"))
    }

    pub fn cell(self, draft: &PuzzleDraft) -> Result<usize, Cause> {
        draft.cell(self.name()?)
    }

    /// Its `lines`, each of `fewest` cells or more.
    pub fn lines(self, draft: &PuzzleDraft, fewest: usize) -> Result<Vec<Vec<usize>>, Cause> {
        let lines = self.own["lines"].as_array().ok_or_else(|| syntax("it has no lines"))?;
        lines.iter().map(|line| draft.cells(&names(line, "lines")?, fewest)).collect()
    }

    /// Its `value`, unless that was left empty. Other text, such as `<10`, is a rule that is not applied.
    pub fn value(self) -> Result<Option<i32>, Cause> {
        match text_of(&self.own["value"]).trim() {
            "" => Ok(None),
            text if text.trim_start_matches('-').bytes().all(|it| it.is_ascii_digit()) => {
                number(text).map(Some)
            }
            text => Err(Cause::Unserved(format!("the value {:?} is not applied", short(text)))),
        }
    }

    /// The cells from its `cell`, which is just outside the board, in steps of `direction`. Without one
    /// they go straight in.
    pub fn ray(
        self,
        draft: &PuzzleDraft,
        direction: Option<(isize, isize)>,
    ) -> Result<Vec<usize>, Cause> {
        let (name, outside) = (self.name()?, draft.size() + 1);
        let (row, column) = position(name)?;
        let inwards = |index: usize| isize::from(index == 0) - isize::from(index == outside);
        let straight = (inwards(row), inwards(column));
        let step = direction.unwrap_or(straight);
        let is_outside =
            straight != (0, 0) && (direction.is_some() || straight.0 * straight.1 == 0);
        let index = |index: usize, step: isize| index.wrapping_add_signed(step - 1);
        let first = draft.board.cell_at((index(row, step.0), index(column, step.1)));
        let first = first.filter(|_| is_outside);
        Ok(draft.ray(first.ok_or_else(|| syntax(format!("{name} does not face the board")))?, step))
    }
}
