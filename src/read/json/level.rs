//! Parsing a JSON value one level at a time.

use std::borrow::Cow;
use std::fmt;

use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use crate::notation::Cause;

/// Stands for `NaN`, which Python writes and JSON lacks. It is as long, and so moves no other value.
const NOT_A_NUMBER: &str = "0E0";

/// A name, and its value as JSON.
pub type Member<'a> = (Cow<'a, str>, &'a str);

/// One level of a value. What it contains stays text, so that records can be copied as written.
pub enum JsonLevel<'a> {
    Object(Vec<Member<'a>>),
    Array(Vec<&'a str>),
    /// A string's contents, or a number, `true`, `false` or `null` as written.
    Scalar(Cow<'a, str>),
}

struct RawMembers<'a>(Vec<(&'a RawValue, &'a RawValue)>);

impl<'a> Deserialize<'a> for RawMembers<'a> {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self(Vec::new()))
    }
}

impl<'a> Visitor<'a> for RawMembers<'a> {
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

pub fn level(json: &str) -> serde_json::Result<JsonLevel<'_>> {
    Ok(match json.as_bytes().first() {
        Some(b'{') => {
            let members = serde_json::from_str::<RawMembers>(json)?.0.into_iter();
            JsonLevel::Object(
                members.map(|(name, value)| (text(name.get()), value.get())).collect(),
            )
        }
        Some(b'[') => {
            let elements: Vec<&RawValue> = serde_json::from_str(json)?;
            JsonLevel::Array(elements.into_iter().map(RawValue::get).collect())
        }
        _ => JsonLevel::Scalar(text(serde_json::from_str::<&RawValue>(json)?.get())),
    })
}

/// The contents of a string; any other value as it is written.
pub fn text(json: &str) -> Cow<'_, str> {
    match json.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
        Some(contents) if !contents.contains('\\') => contents.into(),
        Some(contents) => serde_json::from_str(json).map_or(contents.into(), |s: String| s.into()),
        None if json == NOT_A_NUMBER => "null".into(),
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

/// The members of an object, or the elements of an array with empty names.
pub fn entries(json: &str) -> Vec<Member<'_>> {
    match is_container(json).then(|| level(json)) {
        Some(Ok(JsonLevel::Object(members))) => members,
        Some(Ok(JsonLevel::Array(elements))) => {
            elements.into_iter().map(|it| ("".into(), it)).collect()
        }
        _ => Vec::new(),
    }
}

/// The places of `word` in `json`, outside its strings.
fn places_outside_strings<'a>(json: &'a [u8], word: &'a str) -> impl Iterator<Item = usize> {
    let (mut is_in_string, mut is_escaped, mut seen) = (false, false, 0);
    memchr::memmem::find_iter(json, word).filter(move |&at| {
        for &byte in &json[std::mem::replace(&mut seen, at)..at] {
            is_in_string ^= byte == b'"' && !is_escaped;
            is_escaped = byte == b'\\' && !is_escaped;
        }
        !is_in_string && !json[..at].last().is_some_and(|it| it.is_ascii_digit() || *it == b'.')
    })
}

/// `json` with valid values of the same length for those that Python writes for a missing or endless number.
pub fn with_missing_values(json: &[u8]) -> Cow<'_, [u8]> {
    let mut valid = Cow::from(json);
    if memchr::memchr2(b'N', b'I', json).is_some() {
        for (word, stand_in) in [("NaN", NOT_A_NUMBER), ("Infinity", "1.0e+999")] {
            places_outside_strings(json, word).for_each(|at| {
                valid.to_mut()[at..at + word.len()].copy_from_slice(stand_in.as_bytes())
            });
        }
    }
    valid
}

/// The value of a field as it is carried over: the contents of a string, or else JSON.
pub fn carried(json: &str) -> Cow<'_, str> {
    let mut value = text(json);
    if is_container(json) {
        let places: Vec<_> = places_outside_strings(json.as_bytes(), NOT_A_NUMBER).collect();
        places
            .into_iter()
            .rev()
            .for_each(|at| value.to_mut().replace_range(at..at + NOT_A_NUMBER.len(), "null"));
    }
    value
}
