//! Tells from a table's header and first rows which column is which.

use std::collections::HashSet;

use super::{End, Splitter, Table};
use crate::message::Setting;
use crate::notation::plain::without_line_end;
use crate::notation::{Notation, is_placeholder};
use crate::read::roles::{ClaimRank, Content, FieldValue, Meaning, Topic, choose_puzzle};
use crate::read::schema::ReadOptions;
use crate::text::to_text;

/// The rows by which the puzzle's column is told, where its name does not tell it.
const SAMPLE_ROWS: usize = 64;

type Refusal = (String, Setting);

/// The first row of `text` as text fields, and its length. There are no fields if a quote is left open.
pub fn split(
    text: &[u8],
    delimiter: u8,
    columns: usize,
    notation: &Notation,
) -> (Vec<String>, usize) {
    let mut splitter = Splitter::new(delimiter, columns, notation);
    match splitter.split(text) {
        End::Row(length) => {
            (splitter.fields(text).iter().map(|it| to_text(it).into()).collect(), length)
        }
        End::OpenQuote(length) => (Vec::new(), length),
        End::Unfinished => (Vec::new(), text.len()),
    }
}

/// A line that may be a header, and the row below it.
pub struct Head<'a> {
    pub delimiter: u8,
    pub names: Vec<String>,
    pub row: Vec<String>,
    pub notation: &'a Notation,
    pub options: &'a ReadOptions,
}

impl Head<'_> {
    /// Whether some column has the name that was asked for, or else a usual name for puzzles.
    pub fn names_a_puzzle(&self) -> bool {
        self.names.iter().any(|name| match &self.options.column {
            Some(column) if column.parse::<usize>().is_err() => name.eq_ignore_ascii_case(column),
            _ => Meaning::usual(name).puzzle.is_some(),
        })
    }

    /// The first column of each run that has one for each cell, under names that are numbered alike.
    pub fn runs_of_cells(&self) -> Vec<usize> {
        let stem = |name: &String| {
            let is_number = |c: char| c.is_ascii_digit();
            name.contains(is_number).then(|| name.replace(is_number, ""))
        };
        // As in `A1` to `I9`.
        let are_squares =
            |a: &String, b: &String| a.len() == 2 && b.len() == 2 && stem(b).is_some();
        let (cells, mut runs, mut start) = (self.notation.board().cells(), Vec::new(), 0);
        for run in self
            .names
            .chunk_by(|a, b| stem(a).is_some() && (stem(a) == stem(b) || are_squares(a, b)))
        {
            if run.len().is_multiple_of(cells) && run.iter().collect::<HashSet<_>>().len() >= cells
            {
                runs.extend((start..start + run.len()).step_by(cells));
            }
            start += run.len();
        }
        runs
    }

    /// Whether the row has a field for each name, one of them is a puzzle, and the names are not just
    /// another row that has lost its puzzle.
    pub fn fits(&self) -> bool {
        let pairs = || self.names.iter().zip(&self.row);
        let is_number = |text: &str| text.parse::<f64>().is_ok();
        // A data frame without names numbers its columns.
        let is_numbered = self
            .names
            .iter()
            .filter(|it| !it.is_empty())
            .zip(0..)
            .all(|(it, number)| it.parse() == Ok(number));
        let is_puzzle = |field: &str| self.notation.looks_like_a_puzzle(field.as_bytes());
        self.names.len() == self.row.len()
            && pairs().any(|(name, field)| {
                is_puzzle(field) && !name.is_empty() && !is_placeholder(name.as_bytes())
            })
            && (is_numbered
                || !pairs()
                    .any(|(name, field)| is_number(name) && is_number(field) && !is_puzzle(field)))
    }

    /// The table whose `rows` follow `header`, or what keeps it from being read. `None` if the puzzle's
    /// column could yet change, and further rows `may_come`.
    pub fn into_table(
        mut self,
        header: &[u8],
        mut rows: &[u8],
        may_come: bool,
    ) -> Result<Option<Table>, Refusal> {
        let (notation, options) = (self.notation, self.options);
        let runs = if options.column.is_none() { self.runs_of_cells() } else { Vec::new() };
        let content = |field: Option<&String>| {
            field.map_or(Content::Missing, |it| FieldValue::Text(it.as_bytes()).content(notation))
        };
        // R writes no name above its row names.
        let named = self.names.iter().position(|name| Meaning::usual(name).puzzle.is_some());
        let has_cells = |column: usize| content(self.row.get(column)) >= Content::Damaged;
        if self.row.len() == self.names.len() + 1
            && named.is_some_and(|it| !has_cells(it) && has_cells(it + 1))
        {
            self.names.insert(0, String::new());
        }
        let (meanings, names) = (self.meanings(&runs)?, distinct(self.names.clone()));

        let (mut columns, mut count): (Vec<_>, _) =
            (meanings.iter().map(|&it| (it, Content::Missing)).collect(), 0);
        let best_name = meanings.iter().filter_map(|it| it.puzzle).min();
        // No later row can outweigh a puzzle under the best name.
        let is_certain = |columns: &[(Meaning, Content)]| {
            columns
                .iter()
                .any(|it| best_name.is_some() && it.0.puzzle == best_name && it.1 == Content::Open)
        };
        while !rows.is_empty() && count < SAMPLE_ROWS && runs.is_empty() && !is_certain(&columns) {
            let (fields, length) = split(rows, self.delimiter, names.len(), notation);
            columns
                .iter_mut()
                .enumerate()
                .for_each(|(column, it)| it.1 = it.1.max(content(fields.get(column))));
            (rows, count) = (&rows[length..], count + 1);
        }
        let puzzle = match (
            meanings.iter().position(|it| options.column.is_some() && it.puzzle.is_some()),
            &runs[..],
        ) {
            (Some(asked), _) => asked,
            (_, [first, ..]) => runs
                .iter()
                .copied()
                .find(|&it| meanings[it].solution.or(meanings[it].prediction).is_none())
                .unwrap_or(*first),
            _ if may_come && count < SAMPLE_ROWS && !is_certain(&columns) => return Ok(None),
            _ => choose_puzzle(&columns).map_err(|rivals| {
                match rivals.map(|it| it.map(|column| &names[column])) {
                    Some([first, second]) => (
                        format!("columns {first:?} and {second:?} both hold puzzles"),
                        Setting::Column,
                    ),
                    None => ("cannot tell which column holds the puzzles".into(), Setting::Column),
                }
            })?,
        };
        let usual = self.usual_claim(&meanings, puzzle, &names)?.filter(|_| runs.is_empty());
        Ok(Some(Table {
            delimiter: self.delimiter,
            header: without_line_end(header).into(),
            names,
            meanings,
            puzzle,
            runs,
            usual,
        }))
    }

    /// The meaning of each column, with the roles that the user has given by name or number.
    fn meanings(&self, runs: &[usize]) -> Result<Vec<Meaning>, Refusal> {
        let name = |column: usize| match runs.contains(&column) {
            true => {
                self.names[column].trim_end_matches(|it: char| it.is_ascii_digit() || it == '_')
            }
            false => &self.names[column],
        };
        let mut meanings: Vec<_> =
            (0..self.names.len()).map(|it| Meaning::of(name(it), self.options)).collect();
        let ReadOptions { column, solution, prediction, .. } = self.options;
        let mut puzzle = None;
        for (asked, setting) in [
            (column, Setting::Column),
            (solution, Setting::Solution),
            (prediction, Setting::Prediction),
        ] {
            let Some(asked) = asked else { continue };
            let exact = self.names.iter().position(|name| name == asked);
            let similar = || (0..self.names.len()).find(|&it| name(it).eq_ignore_ascii_case(asked));
            let numbered =
                || asked.parse::<usize>().ok()?.checked_sub(1).filter(|&it| it < self.names.len());
            let missing = || match self.names.iter().all(String::is_empty) {
                true => {
                    format!("no column {asked:?}; without a header, a column has only a number")
                }
                false => format!(
                    "no column {asked:?}; the columns are {:?}",
                    distinct(self.names.clone())
                ),
            };
            let place =
                exact.or_else(similar).or_else(numbered).ok_or_else(|| (missing(), setting))?;
            let is_only_puzzle =
                column.is_none()
                    && self.names.iter().enumerate().all(|(it, name)| {
                        (it == place) == (Meaning::usual(name).puzzle == Some(0))
                    });
            if puzzle == Some(place) || is_only_puzzle {
                return Err((format!("column {:?} holds the puzzles", self.names[place]), setting));
            }
            for (column, meaning) in meanings.iter_mut().enumerate() {
                let claim = (column == place).then_some(ClaimRank::Named);
                match setting {
                    Setting::Column => (meaning.puzzle, puzzle) = (claim.map(|_| 0), Some(place)),
                    Setting::Solution => meaning.solution = claim,
                    _ => meaning.prediction = claim,
                }
            }
        }
        Ok(meanings)
    }

    /// See [`Table::usual`]. It fails if predictions are to be read, and no name tells them.
    fn usual_claim(
        &self,
        meanings: &[Meaning],
        puzzle: usize,
        names: &[String],
    ) -> Result<Option<Option<usize>>, Refusal> {
        let others = || (0..meanings.len()).filter(|&column| column != puzzle);
        let is_full = |&column: &usize| {
            self.row.get(column).is_some_and(|it| {
                FieldValue::Text(it.as_bytes()).content(self.notation) == Content::Full
            })
        };
        let claim = if self.options.reads_predictions {
            let ranks: Vec<_> =
                others().filter_map(|it| Some((meanings[it].prediction?, it))).collect();
            match ranks[..] {
                [] => {
                    let cause = format!(
                        "cannot tell which column holds the predictions; the columns are {names:?}"
                    );
                    return Err((cause, Setting::Prediction));
                }
                [(rank, column)] if rank < ClaimRank::Doubtful => Some(column),
                _ => return Ok(None),
            }
        } else {
            let named = others().find(|&it| {
                meanings[it].solution == Some(ClaimRank::Named)
                    && (self.row.is_empty() || is_full(&it))
            });
            let has_named = others().any(|it| meanings[it].solution == Some(ClaimRank::Named))
                || self.options.solution.is_some();
            let unnamed = || others().find(|it| is_full(it) && meanings[*it].topic.is_none());
            let Some(claim) = (if has_named { named.map(Some) } else { Some(unnamed()) }) else {
                return Ok(None);
            };
            claim
        };
        let is_ignored = meanings.iter().any(|it| it.topic == Some(Topic::Ignored));
        Ok((self.notation.board().is_classic() && !is_ignored).then_some(claim))
    }
}

/// The names, with `column3` for an empty third one and `note_3` for a third that repeats `note`.
fn distinct(mut names: Vec<String>) -> Vec<String> {
    let mut seen = HashSet::new();
    for (name, number) in names.iter_mut().zip(1..) {
        if name.is_empty() {
            *name = format!("column{number}");
        }
        while !seen.insert(name.clone()) {
            *name = format!("{name}_{number}");
        }
    }
    names
}
