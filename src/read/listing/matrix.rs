//! A problem as a matrix of 0 and 1, with a row for each option. docs/cover.md states the format.

use super::Listing;
use crate::read::InputError;
use crate::text::{counted, to_text};

/// The rows of `text` with their lines. A closing bracket ends a row too, as in `[[1, 0], [0, 1]]`.
fn rows(text: &str) -> impl Iterator<Item = (u64, &str)> {
    let lines = (1..).zip(text.lines()).filter(|(_, line)| !is_comment(line.trim_start()));
    let rows =
        lines.flat_map(|(number, line)| line.split(']').map(move |row| (number, opened(row))));
    rows.filter(|(_, row)| !row.chars().all(|it| it.is_whitespace() || ",;)".contains(it)))
}

/// A row that starts with a spreadsheet's error, such as `#N/A`, is none.
fn is_comment(line: &str) -> bool {
    let is_error = |rest: &str| rest.starts_with(char::is_uppercase) && is_labelled_row(line);
    line.starts_with('|') || line.strip_prefix('#').is_some_and(|rest| !is_error(rest))
}

/// `row` without what leads up to its opening bracket, such as `array([[`.
fn opened(row: &str) -> &str {
    let is_lead = |(lead, _): &(&str, &str)| !lead.contains(|it: char| it.is_ascii_digit());
    row.rsplit_once('[').filter(is_lead).map_or(row, |(_, rest)| rest).trim_matches([' ', '\r'])
}

/// The entries of a row: between commas, semicolons or tabs, else between spaces, else its characters.
fn entries(row: &str) -> Vec<&str> {
    match row.trim_end() {
        row if row.contains([',', ';', '\t']) => row
            .trim_end_matches([',', ';'])
            .split([',', ';', '\t'])
            .map(|it| it.trim().trim_matches('"'))
            .collect(),
        row if row.bytes().all(|byte| byte.is_ascii_digit()) => {
            row.split_inclusive(|_| true).collect()
        }
        row => row.split_whitespace().collect(),
    }
}

fn value(entry: &str) -> Option<bool> {
    match entry {
        "0" | "false" | "False" | "FALSE" => Some(false),
        "1" | "true" | "True" | "TRUE" => Some(true),
        _ => entry.parse::<f64>().ok().filter(|it| [0.0, 1.0].contains(it)).map(|it| it == 1.0),
    }
}

fn is_row(row: &str) -> bool {
    entries(row).into_iter().all(|entry| value(entry).is_some())
}

/// Whether `row` has separators, and after a first field only entries.
fn is_labelled_row(row: &str) -> bool {
    row.contains([',', ';', '\t']) && entries(row).into_iter().skip(1).all(|it| value(it).is_some())
}

/// Whether `names` are words, or count from 0 as those of pandas do.
fn are_names(names: &[&str]) -> bool {
    names.iter().all(|it| it.parse::<f64>().is_err() && value(it).is_none())
        || names.len() > 2 && names.iter().zip(0..).all(|(it, number)| it.parse() == Ok(number))
}

/// Whether the text that has this `start` may be a matrix, with or without names above and beside it.
pub(super) fn may_be_a_matrix(start: &[u8]) -> bool {
    rows(&to_text(start)).take(2).any(|(_, row)| is_row(row) || is_labelled_row(row))
}

/// Whether the first row of `text` can be no list of items, or none that someone would write.
pub(super) fn is_plainly_a_matrix(text: &[u8]) -> bool {
    rows(&to_text(text))
        .next()
        .is_some_and(|(_, row)| row.contains([',', ';']) || is_row(row) && row.len() > "0 1".len())
}

pub(super) fn read(text: &[u8]) -> Result<Listing, InputError> {
    let (text, mut listing) = (to_text(text), Listing::default());
    let mut rows = rows(text.trim_start_matches('\u{feff}')).peekable();
    let &(first_line, first) = rows.peek().ok_or_else(|| InputError::new(None, "no rows"))?;
    // An empty first name is that of the rows' labels.
    let names = entries(first);
    let has_labels = names[0].is_empty() && (are_names(&names[1..]) || names == ["", "0", "1"]);
    rows.next_if(|_| has_labels || are_names(&names));
    let items: Vec<_> =
        names[usize::from(has_labels)..].iter().map(|_| listing.problem.primary()).collect();
    for (line, row) in rows {
        let (entries, at_line) = (entries(row), |cause: String| InputError::new(Some(line), cause));
        if entries.len() != names.len() {
            let found = counted(entries.len() as u64, "column");
            return Err(at_line(format!(
                "a row of {found}, but line {first_line} has {}",
                names.len()
            )));
        }
        let mut option = Vec::new();
        for ((entry, &item), column) in
            entries[usize::from(has_labels)..].iter().zip(&items).zip(1..)
        {
            if value(entry).ok_or_else(|| {
                at_line(format!("column {column} holds `{entry:.20}`, expected 0 or 1"))
            })? {
                option.push(item);
            }
        }
        listing
            .push(&option, line, &mut [row.as_bytes()].into_iter())
            .map_err(|error| at_line(error.to_string()))?;
    }
    Ok(listing)
}
