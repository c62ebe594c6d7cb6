//! Rows of `csv` and `jsonl`: our columns, then those of the input.

use std::borrow::Cow;
use std::collections::HashMap;
use std::sync::OnceLock;

use super::columns::{Column, Row};
use super::{Value, csv_row, json_object};
use crate::answer::Answer;
use crate::read::{Field, Record};

const PREFIX: &str = "input_";

/// The columns of one run's output.
pub struct Table {
    own: Vec<Column>,
    /// The names of the first record's fields, which fix the header of a CSV.
    carried: OnceLock<Vec<String>>,
    /// The index of each of those names, for records whose fields differ.
    places: OnceLock<HashMap<String, usize>>,
}

impl Table {
    pub fn new(own: Vec<Column>) -> Self {
        Self { own, carried: OnceLock::new(), places: OnceLock::new() }
    }

    /// The input's columns in a CSV. The first call fixes them as those of the record `first`.
    pub fn carry(&self, first: Option<Record>) -> &[String] {
        self.carried.get_or_init(|| others(first).map(|field| field.name.into()).collect())
    }

    /// The name under which a column of the input is written, clear of ours and of each other.
    fn renamed<'a>(&self, name: &'a str) -> Cow<'a, str> {
        let stem = name.trim_start_matches(PREFIX);
        match self.own.iter().any(|own| own.name().eq_ignore_ascii_case(stem)) {
            true => format!("{PREFIX}{name}").into(),
            false => name.into(),
        }
    }

    pub fn csv_header(&self, out: &mut Vec<u8>) {
        let carried = self.carry(None).iter().map(|name| Value::Text(self.renamed(name)));
        csv_row(out, self.own.iter().map(|column| column.name().into()).chain(carried));
    }

    /// One row of a CSV. Fields of the record that the header lacks go into its label.
    pub fn csv(&self, out: &mut Vec<u8>, record: Option<Record>, answer: &Answer) {
        let names = self.carry(record);
        let mut label = Cow::from(label(record).map_or("", |field| field.value));
        let is_in_order = others(record).map(|field| field.name).eq(names);
        let mut placed = vec![Value::Absent; if is_in_order { 0 } else { names.len() }];
        for field in others(record).filter(|_| !is_in_order) {
            match self.places().get(field.name).map(|&place| &mut placed[place]) {
                Some(place @ Value::Absent) => *place = field.into(),
                _ => {
                    let space = if label.is_empty() { "" } else { " " };
                    label.to_mut().extend([space, field.name, "=", field.value]);
                }
            }
        }
        let row = Row { record, answer, label: Some(&Value::Text(label)) };
        let own = self.own.iter().map(|column| column.value(row));
        csv_row(
            out,
            own.chain(others(record.filter(|_| is_in_order)).map(Value::from)).chain(placed),
        );
    }

    fn places(&self) -> &HashMap<String, usize> {
        self.places.get_or_init(|| self.carry(None).iter().cloned().zip(0..).collect())
    }

    pub fn jsonl(&self, out: &mut Vec<u8>, record: Option<Record>, answer: &Answer) {
        let label = label(record).map(Value::from);
        let row = Row { record, answer, label: label.as_ref() };
        let own = self.own.iter().map(|column| (column.name().into(), column.value(row)));
        let carried = others(record).map(|field| (self.renamed(field.name), field.into()));
        json_object(out, own.chain(carried));
    }
}

fn label(record: Option<Record>) -> Option<Field> {
    let label = record?.fields().find(|field| field.name == Field::LABEL);
    label.filter(|field| !field.is_null() && !field.value.is_empty())
}

fn others(record: Option<Record<'_>>) -> impl Iterator<Item = Field<'_>> {
    record.into_iter().flat_map(Record::fields).filter(|field| field.name != Field::LABEL)
}
