//! Parsing a JSON value one level at a time.

use std::borrow::Cow;
use std::fmt;

use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use crate::read::Cause;

/// One level of a value. What it contains stays text, so that records can be copied as written.
pub enum Level<'a> {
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

pub fn level(json: &str) -> serde_json::Result<Level<'_>> {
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
pub fn text(json: &str) -> Cow<'_, str> {
    match json.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
        Some(contents) if !contents.contains('\\') => contents.into(),
        Some(contents) => serde_json::from_str(json).map_or(contents.into(), |s: String| s.into()),
        None => json.into(),
    }
}

pub fn is_container(json: &str) -> bool {
    json.starts_with(['[', '{'])
}

pub fn syntax(error: &serde_json::Error) -> Cause {
    let message = error.to_string();
    let problem = message.split(" at line ").next().unwrap_or_default();
    Cause::Syntax(format!("bad JSON: {problem} at column {}", error.column()))
}
