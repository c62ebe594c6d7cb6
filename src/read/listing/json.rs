//! A problem as a JSON list of options, each a list of items. docs/cover.md states the format.

use std::collections::HashMap;

use serde_json::Value;
use serde_json::value::RawValue;

use super::{Listing, matrix, quoted};
use crate::cover::ProblemError;
use crate::read::InputError;

/// Whether `text` is better taken for JSON with any items than for a matrix with a fault.
pub(super) fn may_fit(text: &str) -> bool {
    let text = matrix::without_comments(text);
    let is_json = || serde_json::from_str::<&RawValue>(&text).is_ok();
    text.trim_start().starts_with(['[', '{'])
        && (text.contains(',') || is_json())
        && !matrix::is_ragged(&text)
}

pub(super) fn read(text: &str) -> Result<Listing, InputError> {
    let text = matrix::without_comments(text);
    let options: Vec<&RawValue> = serde_json::from_str(&text).map_err(|error| {
        InputError::new(Some(error.line() as u64), format!("no JSON list of options: {error}"))
    })?;
    let (mut listing, mut known) = (Listing::default(), HashMap::new());
    let (mut line, mut passed) = (1, 0);
    for (index, written) in options.into_iter().map(RawValue::get).enumerate() {
        let start = written.as_ptr().addr() - text.as_ptr().addr();
        line += text[std::mem::replace(&mut passed, start)..start].matches('\n').count() as u64;
        let fault = |cause: String| {
            InputError::new(Some(line), format!("the option at index {index} {cause}"))
        };
        let values: Vec<Value> =
            serde_json::from_str(written).map_err(|_| fault("is no list of items".into()))?;
        let names = Vec::from_iter(values.iter().map(Value::to_string));
        if let Some(odd) = values.iter().find(|it| !is_name(it)) {
            let odd = quoted(odd.to_string().as_bytes());
            return Err(fault(format!(
                "has {odd}, expected a string, a whole number or a list of those"
            )));
        }
        let item =
            |name: &String| *known.entry(name.clone()).or_insert_with(|| listing.problem.primary());
        let items = Vec::from_iter(names.iter().map(item));
        let shown = format!("[{}]", names.join(","));
        listing.push(&items, 0, line, &mut [shown.as_bytes()].into_iter()).map_err(|error| {
            let name = |index| items.iter().zip(&names).find(|it| it.0.index() == index);
            match error {
                ProblemError::RepeatedItem(item) => fault(format!(
                    "has the item {} twice",
                    quoted(name(item).map_or(&[], |it| it.1.as_bytes()))
                )),
                error => InputError::new(Some(line), error),
            }
        })?;
    }
    if known.is_empty() {
        Err(InputError::new(None, "no items: no option names one"))
    } else {
        Ok(listing)
    }
}

/// Fractions are no names, since `1.0` may or may not mean `1`.
fn is_name(value: &Value) -> bool {
    match value {
        Value::Array(parts) => parts.iter().all(is_name),
        value => value.is_string() || value.is_i64() || value.is_u64(),
    }
}
