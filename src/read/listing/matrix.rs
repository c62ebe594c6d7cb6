//! A problem as a matrix of 0 and 1, with a row for each option. docs/cover.md states the format.

use super::Listing;
use crate::read::InputError;
use crate::text::counted;

/// `text` with an empty line for each comment.
pub(super) fn without_comments(text: &str) -> String {
    let lines = text.trim_start_matches('\u{feff}').lines();
    lines.flat_map(|line| [if is_comment(line.trim_start()) { "" } else { line }, "\n"]).collect()
}

/// `text` without comments, and with each row on the line where it starts. NumPy wraps a long row within its brackets,
/// and may end with keywords such as `dtype=uint8`. With it comes the number of brackets that stay open.
fn unwrapped(text: &str) -> (String, usize) {
    let text = without_comments(text);
    let is_keywords =
        |tail: &str| tail.starts_with(',') && tail.contains('=') && tail.trim_end().ends_with(')');
    let end = text.rfind(']').map(|it| it + 1).filter(|&end| is_keywords(&text[end..]));
    let (mut joined, mut depth, mut held_lines) = (String::new(), 0usize, 0);
    for character in text[..end.unwrap_or(text.len())].chars() {
        depth =
            (depth + usize::from(character == '[')).saturating_sub(usize::from(character == ']'));
        let is_held = character == '\n' && depth > 1;
        joined.push(if is_held { ' ' } else { character });
        held_lines += usize::from(is_held);
        if depth <= 1 {
            joined.extend(std::iter::repeat_n('\n', std::mem::take(&mut held_lines)));
        }
    }
    (joined, depth)
}

/// The rows of [`unwrapped`] text with their lines. A closing bracket ends a row too, as in `[[1, 0], [0, 1]]`.
fn rows(text: &str) -> impl Iterator<Item = (u64, &str)> + Clone {
    let lines = (1..).zip(text.lines());
    let rows =
        lines.flat_map(|(number, line)| line.split(']').map(move |row| (number, opened(row))));
    rows.filter(|(_, row)| !row.chars().all(|it| it.is_whitespace() || ",;)".contains(it)))
}

/// A row that starts with a spreadsheet's error, such as `#N/A`, is none.
fn is_comment(line: &str) -> bool {
    let is_error = |rest: &str| rest.starts_with(char::is_uppercase) && is_labelled_row(line);
    line.starts_with('|')
        || line.starts_with("//")
        || line.strip_prefix('#').is_some_and(|rest| !is_error(rest))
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

/// The one or two numbers of a `row` that may state the size of the matrix.
fn sizes(row: &str) -> Option<Vec<usize>> {
    let words = row.split([' ', '\t', ',', ';']).filter(|word| !word.is_empty());
    words.map(|word| word.parse().ok()).collect::<Option<Vec<_>>>().filter(|it| it.len() <= 2)
}

/// Whether the text that has this `start` may be rows, with or without a size or names above them.
pub(super) fn may_fit(start: &str) -> bool {
    is_punctuated(start)
        || rows(&unwrapped(start).0).take(2).any(|(_, row)| is_row(row) || is_labelled_row(row))
}

/// Whether the first line has brackets or separators, as hardly any list of items has.
pub(super) fn is_punctuated(text: &str) -> bool {
    let mut lines = text.trim_start_matches('\u{feff}').lines().map(str::trim_start);
    lines
        .find(|it| !it.is_empty() && !is_comment(it))
        .is_some_and(|it| it.contains(['[', ',', ';']))
}

/// Whether the first row of `text`, after any size, can be no list of items, or none that someone would write.
pub(super) fn is_plainly_a_matrix(text: &str) -> bool {
    let (joined, _) = unwrapped(text);
    let first = rows(&joined).take(2).find(|(_, row)| is_row(row) || sizes(row).is_none());
    is_punctuated(text) || first.is_some_and(|(_, row)| is_row(row) && row.len() > "0 1".len())
}

/// Whether `text` has only 0 and 1, and some row is too long to be a list of different items.
pub(super) fn is_ragged(text: &str) -> bool {
    let (joined, _) = unwrapped(text);
    rows(&joined).all(|(_, row)| is_row(row))
        && rows(&joined).any(|(_, row)| row.matches(',').count() > 1)
}

pub(super) fn read(text: &str) -> Result<Listing, InputError> {
    let ((text, open_brackets), mut listing) = (unwrapped(text), Listing::default());
    if open_brackets > 0 {
        return Err(InputError::new(
            Some(text.lines().count() as u64),
            "the text ends before its last ]",
        ));
    }
    let mut rows = rows(&text).peekable();
    let next_width = rows.clone().nth(1).map(|(_, row)| entries(row).len());
    let is_size = |&(_, row): &(u64, &str)| {
        sizes(row).is_some()
            && next_width.is_some_and(|width| !is_row(row) || entries(row).len() != width)
    };
    let size = rows.next_if(is_size);
    let &(first_line, first) = rows.peek().ok_or_else(|| InputError::new(None, "no rows"))?;
    // An empty first name is that of the rows' labels.
    let names = entries(first);
    let has_labels = names[0].is_empty() && (are_names(&names[1..]) || names == ["", "0", "1"]);
    rows.next_if(|_| has_labels || are_names(&names));
    let items: Vec<_> =
        names[usize::from(has_labels)..].iter().map(|_| listing.problem.primary()).collect();
    let found = [rows.clone().count(), items.len()];
    for (line, row) in rows {
        let (entries, at_line) = (entries(row), |cause: String| InputError::new(Some(line), cause));
        if entries.contains(&"...") {
            return Err(at_line("`...` stands for entries that were left out".into()));
        } else if entries.len() != names.len() {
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
            .push(&option, 0, line, &mut [row.as_bytes()].into_iter())
            .map_err(|error| at_line(error.to_string()))?;
    }
    let fits = |stated: Vec<usize>| match stated[..] {
        [one] => found.contains(&one),
        _ => stated == found || stated.into_iter().rev().eq(found),
    };
    match size {
        Some((line, row)) if !sizes(row).is_some_and(fits) => {
            let [rows, columns] = [(found[0], "row"), (found[1], "column")]
                .map(|(count, noun)| counted(count as u64, noun));
            Err(InputError::new(
                Some(line),
                format!(
                    "`{row:.40}` is neither a row nor the size of the matrix: {rows}, {columns}"
                ),
            ))
        }
        _ => Ok(listing),
    }
}
