//! Rows of `csv` and `jsonl`: the run's own columns, then the fields that are carried over from the input.

use std::borrow::Cow;
use std::collections::HashMap;
use std::sync::OnceLock;

use super::{Value, csv_row, json_object};

const PREFIX: &str = "input_";

/// The columns of one run's output.
pub struct OutputTable {
    own: Vec<&'static str>,
    /// The names of the first row's carried fields, which fix the header of a CSV.
    carried: OnceLock<Vec<String>>,
    /// The index of each of those names, for rows whose fields differ.
    places: OnceLock<HashMap<String, usize>>,
}

/// The names and values of the fields that a row carries over.
pub trait Carried<'a>: Iterator<Item = (&'a str, Value<'a>)> + Clone {}
impl<'a, T: Iterator<Item = (&'a str, Value<'a>)> + Clone> Carried<'a> for T {}

impl OutputTable {
    pub fn new(own: Vec<&'static str>) -> Self {
        Self { own, carried: OnceLock::new(), places: OnceLock::new() }
    }

    /// The carried columns of a CSV. The first call fixes them as those of `fields`.
    pub fn carry<'a>(&self, fields: impl Carried<'a>) -> &[String] {
        self.carried.get_or_init(|| fields.map(|(name, _)| name.into()).collect())
    }

    /// The name under which a carried field is written, clear of the run's own and of each other.
    fn renamed<'a>(&self, name: &'a str) -> Cow<'a, str> {
        let stem = name.trim_start_matches(PREFIX);
        match self.own.iter().any(|own| own.eq_ignore_ascii_case(stem)) {
            true => format!("{PREFIX}{name}").into(),
            false => name.into(),
        }
    }

    pub fn csv_header(&self, out: &mut Vec<u8>) {
        let carried = self.carry(std::iter::empty()).iter().map(|it| Value::Text(self.renamed(it)));
        csv_row(out, self.own.iter().map(|&name| name.into()).chain(carried));
    }

    /// One row of a CSV, with a value for each own column. Fields that the header lacks go into the
    /// column `label`, as `name=value`.
    pub fn csv<'a>(
        &self,
        out: &mut Vec<u8>,
        own: impl Iterator<Item = Value<'a>>,
        fields: impl Carried<'a>,
    ) {
        let names = self.carry(fields.clone());
        if fields.clone().map(|(name, _)| name).eq(names) {
            return csv_row(out, own.chain(fields.map(|(_, value)| value)));
        }
        let places = self.places.get_or_init(|| names.iter().cloned().zip(0..).collect());
        let mut row: Vec<_> = own.chain(names.iter().map(|_| Value::Absent)).collect();
        let label = self.own.iter().position(|&name| name == "label");
        for (name, value) in fields {
            match (places.get(name).map(|place| self.own.len() + place), label) {
                (Some(place), _) if matches!(row[place], Value::Absent) => row[place] = value,
                (_, Some(label)) => {
                    let space = if row[label].text().is_empty() { "" } else { " " };
                    let text = format!("{}{space}{name}={}", row[label].text(), value.text());
                    row[label] = Value::Text(text.into());
                }
                (_, None) => {}
            }
        }
        csv_row(out, row);
    }

    pub fn jsonl<'a>(
        &self,
        out: &mut Vec<u8>,
        own: impl Iterator<Item = Value<'a>>,
        fields: impl Carried<'a>,
    ) {
        let own = self.own.iter().map(|&name| Cow::from(name)).zip(own);
        json_object(out, own.chain(fields.map(|(name, value)| (self.renamed(name), value))));
    }
}
