//! A model's predictions in a file of their own, one for each record of another input.

use std::io::{BufRead, BufReader, Read};
use std::sync::Arc;

use super::InputError;
use super::bytes::Bytes;
use super::json::{entries, is_container, is_grid};
use super::pending::MOST_PENDING;
use super::roles::{FieldValue, Meaning};
use super::schema::ReadOptions;
use super::table::{End, Splitter, split};
use crate::message::Setting;
use crate::notation::plain::{Plain, without_line_end};
use crate::notation::{Notation, TextLine};
use crate::puzzle::Board;
use crate::text::{counted, to_text};

/// The most bytes of one JSON document of predictions, which is held in memory.
const LARGEST_DOCUMENT: u64 = 256 << 20;

/// One prediction, as it was written.
pub enum Prediction {
    Text(Vec<u8>),
    Json(String),
}

impl Prediction {
    pub(super) fn value(&self) -> FieldValue<'_> {
        match self {
            Self::Text(text) => FieldValue::Text(text),
            Self::Json(json) => FieldValue::Json(json),
        }
    }
}

enum PredictionLayout {
    /// One on each line. An empty line is a missing one.
    Lines,
    /// Grids, with blank lines between them.
    Paragraphs,
    JsonLines,
    /// The elements of one list.
    JsonList(std::vec::IntoIter<String>),
    Table {
        delimiter: u8,
        columns: usize,
        column: usize,
    },
}

pub struct PredictionReader<'a> {
    name: Arc<str>,
    input: BufReader<Bytes<'a>>,
    options: ReadOptions,
    notation: Notation,
    layout: PredictionLayout,
    /// The line that was read to tell the layout, until it is taken.
    first: Option<Vec<u8>>,
    line: u64,
    taken: u64,
}

impl<'a> PredictionReader<'a> {
    pub(super) fn open(
        name: Arc<str>,
        input: Bytes<'a>,
        options: ReadOptions,
        board: &Board,
    ) -> Result<Self, InputError> {
        let (input, notation, layout) =
            (BufReader::new(input), Notation::new(board), PredictionLayout::Lines);
        let mut reader =
            Self { name, input, options, notation, layout, first: None, line: 0, taken: 0 };
        reader.layout = reader.layout().map_err(|error| error.of_input(&reader.name))?;
        Ok(reader)
    }

    /// The next `count` predictions.
    pub fn take(&mut self, count: usize) -> Result<Vec<Prediction>, InputError> {
        let mut take = || {
            let next = self.next().map_err(|error| error.of_input(&self.name))?;
            let cause = || {
                format!("only {}, but there are more records", counted(self.taken, "prediction"))
            };
            next.ok_or_else(|| InputError::new(None, cause()).of_input(&self.name))
                .inspect(|_| self.taken += 1)
        };
        (0..count).map(|_| take()).collect()
    }

    /// Fails if any prediction is left.
    pub fn finish(mut self) -> Result<(), InputError> {
        while let Some(left) = self.next().map_err(|error| error.of_input(&self.name))? {
            if !matches!(left, Prediction::Text(text) if text.trim_ascii().is_empty()) {
                let cause = format!("more predictions than the {}", counted(self.taken, "record"));
                return Err(InputError::new(None, cause).of_input(&self.name));
            }
        }
        Ok(())
    }

    fn layout(&mut self) -> Result<PredictionLayout, InputError> {
        let mut first = Vec::new();
        self.input.by_ref().take(LARGEST_DOCUMENT).read_until(b'\n', &mut first)?;
        self.line = 1;
        let (text, is_alone) =
            (to_text(&first).trim().to_owned(), self.input.fill_buf()?.is_empty());
        let is_json = text.starts_with(['{', '[', '"']) && is_valid_json(&text);
        let kind = self.notation.classify(&Plain::new(text.as_bytes()));
        let is_grid_start = matches!(kind, TextLine::Rule | TextLine::Row(_))
            && (kind.is_whole() || matches!(kind, TextLine::Rule));
        if text.starts_with('[')
            && if is_json {
                is_alone && !is_grid(&self.notation, &text)
            } else {
                text.len() < 3 || text.starts_with("[{")
            }
        {
            self.input.by_ref().take(LARGEST_DOCUMENT).read_to_end(&mut first)?;
            let document = to_text(&first);
            if !is_valid_json(&document) {
                return Err(self.error(
                    "not a whole JSON list of at most 256 MiB; write one prediction on each line",
                ));
            }
            let elements: Vec<String> =
                entries(document.trim()).into_iter().map(|it| it.1.into()).collect();
            return Ok(PredictionLayout::JsonList(elements.into_iter()));
        }
        let headers =
            b"\t,;".map(|delimiter| (delimiter, split(&first, delimiter, 0, &self.notation).0));
        let (delimiter, names) =
            headers.into_iter().max_by_key(|(_, names)| names.len()).unwrap_or_default();
        let is_name = |name: &String| {
            name.len() < 40 && !name.trim().contains(' ') && !name.contains(['{', '['])
        };
        let has_roles = names
            .iter()
            .map(|it| Meaning::of(it, &self.options))
            .any(|it| it.puzzle.is_some() || it.prediction.is_some() || it.solution.is_some());
        if has_roles && names.iter().all(is_name)
            || self.options.prediction.is_some() && !text.starts_with('{')
        {
            return Ok(PredictionLayout::Table {
                delimiter,
                columns: names.len(),
                column: self.choose(&names)?,
            });
        }
        self.first = Some(first).filter(|it| !it.is_empty());
        Ok(match () {
            _ if is_grid_start => PredictionLayout::Paragraphs,
            _ if is_json || text.starts_with('{') => PredictionLayout::JsonLines,
            _ => PredictionLayout::Lines,
        })
    }

    /// Which of the columns or keys with these `names` holds the prediction.
    fn choose(&self, names: &[impl AsRef<str>]) -> Result<usize, InputError> {
        let ranks: Vec<_> =
            names.iter().map(|it| Meaning::of(it.as_ref(), &self.options).prediction).collect();
        let best = ranks.iter().flatten().min().copied();
        let is_only = names.len() == 1 && self.options.prediction.is_none();
        let mut places =
            (0..names.len()).filter(|&place| is_only || best.is_some() && ranks[place] == best);
        match (places.next(), places.next()) {
            (Some(only), None) => Ok(only),
            _ => Err(self
                .error("cannot tell which column or key holds the prediction")
                .settled_by(Setting::Prediction)),
        }
    }

    fn next(&mut self) -> Result<Option<Prediction>, InputError> {
        let is_blank = |line: &[u8]| line.trim_ascii().is_empty();
        if let PredictionLayout::JsonList(elements) = &mut self.layout {
            return elements.next().map(|json| self.of_json(&json)).transpose();
        }
        let mut text = Vec::new();
        while self.read_line(&mut text)? {
            match self.layout {
                PredictionLayout::Lines => {
                    return Ok(Some(Prediction::Text(without_line_end(&text).into())));
                }
                PredictionLayout::Table { columns: 1, .. } if is_blank(&text) => break,
                _ if is_blank(&text) => text.clear(),
                PredictionLayout::Table { delimiter, columns, column } => {
                    let mut splitter = Splitter::new(delimiter, columns, &self.notation);
                    match splitter.split(&text) {
                        End::Unfinished => {}
                        End::Row(_) if splitter.fields(&text).len() == columns => {
                            return Ok(Some(Prediction::Text(
                                splitter.fields(&text).get(column).into(),
                            )));
                        }
                        _ => return Err(self.error("the row does not fit the header")),
                    }
                }
                PredictionLayout::Paragraphs
                    if text.ends_with(b"\n\n") || text.ends_with(b"\n\r\n") =>
                {
                    break;
                }
                PredictionLayout::Paragraphs => {}
                _ => return self.of_json(to_text(&text).trim()).map(Some),
            }
        }
        match self.layout {
            PredictionLayout::Table { .. } if !is_blank(&text) => {
                Err(self.error("a quote is not closed"))
            }
            _ => Ok((!text.is_empty()).then_some(Prediction::Text(text))),
        }
    }

    fn of_json(&self, json: &str) -> Result<Prediction, InputError> {
        if !is_valid_json(json) {
            return Err(self.error("the line is not one JSON value"));
        }
        let (keys, values): (Vec<_>, Vec<_>) =
            if json.starts_with('{') { entries(json) } else { Vec::new() }.into_iter().unzip();
        let json = if json.starts_with('{') { values[self.choose(&keys)?] } else { json };
        let is_reply = |value: &str| {
            value.len() > self.notation.board().cells() && !is_container(value)
                || is_grid(&self.notation, value)
        };
        if json.starts_with('[')
            && !is_grid(&self.notation, json)
            && entries(json).iter().any(|it| is_reply(it.1))
        {
            return Err(
                self.error("a list of predictions for one record; put it beside its puzzle")
            );
        }
        Ok(Prediction::Json(json.into()))
    }

    /// Appends a line, unless the input has ended.
    fn read_line(&mut self, text: &mut Vec<u8>) -> Result<bool, InputError> {
        if let Some(first) = self.first.take() {
            text.extend(first);
            return Ok(true);
        }
        self.line += 1;
        let read = self.input.by_ref().take(MOST_PENDING as u64).read_until(b'\n', text)?;
        if text.len() >= MOST_PENDING {
            return Err(self.error(&format!("a prediction of {} MiB or more", MOST_PENDING >> 20)));
        }
        Ok(read > 0)
    }

    fn error(&self, cause: &str) -> InputError {
        InputError::new(Some(self.line), cause)
    }
}

fn is_valid_json(text: &str) -> bool {
    serde_json::from_slice::<serde::de::IgnoredAny>(&super::json::with_missing_values(
        text.as_bytes(),
    ))
    .is_ok()
}
