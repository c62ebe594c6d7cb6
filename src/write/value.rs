//! One row of values, as CSV that a spreadsheet opens as text, or as a JSON object.

use std::borrow::Cow;

use crate::batch::Work;
use crate::puzzle::PuzzleView;
use crate::text::is_formula;

/// What a column holds.
#[derive(Clone, Default)]
pub enum Value<'a> {
    /// Nothing: `null`, or an empty field.
    #[default]
    Absent,
    /// Any text.
    Text(Cow<'a, str>),
    /// A count.
    Number(u64),
    /// JSON, to be copied.
    Json(Cow<'a, str>),
    /// A puzzle or a solution, on one line.
    Puzzle(PuzzleView<'a>),
    /// Both counts of a search, which only JSON can hold in one column.
    Work(Work),
}

impl<'a> From<&'a str> for Value<'a> {
    fn from(text: &'a str) -> Self {
        Self::Text(text.into())
    }
}

impl Value<'_> {
    /// The text or the JSON, or else nothing.
    pub(super) fn text(&self) -> &str {
        if let Self::Text(text) | Self::Json(text) = self { text } else { "" }
    }
}

/// Appends `number` in decimal.
#[inline]
pub fn number(out: &mut Vec<u8>, number: impl itoa::Integer) {
    out.extend_from_slice(itoa::Buffer::new().format(number).as_bytes());
}

/// One row, with its line end.
pub fn csv_row<'a>(out: &mut Vec<u8>, values: impl IntoIterator<Item = Value<'a>>) {
    for (index, value) in values.into_iter().enumerate() {
        if index > 0 {
            out.push(b',');
        }
        match value {
            Value::Absent | Value::Work(_) => {}
            Value::Text(text) | Value::Json(text) => csv_field(out, text.as_bytes()),
            Value::Number(count) => number(out, count),
            Value::Puzzle(puzzle) => puzzle.write_line(out),
        }
    }
    out.push(b'\n');
}

/// Semicolons and tabs are quoted too, since some spreadsheets split at them.
fn csv_field(out: &mut Vec<u8>, text: &[u8]) {
    let guard = if is_formula(text) { "'" } else { "" };
    if !text.iter().any(|byte| b",;\t\"\r\n".contains(byte)) {
        out.extend_from_slice(guard.as_bytes());
        return out.extend_from_slice(text);
    }
    out.push(b'"');
    out.extend_from_slice(guard.as_bytes());
    let start = out.len();
    out.resize(start + 2 * text.len(), 0);
    let (_, _, written) = csv_core::quote(text, &mut out[start..], b'"', b'\\', true);
    out.truncate(start + written);
    out.push(b'"');
}

/// One object, with its line end.
pub fn json_object<'a>(
    out: &mut Vec<u8>,
    members: impl IntoIterator<Item = (impl AsRef<str>, Value<'a>)>,
) {
    out.push(b'{');
    for (index, (name, value)) in members.into_iter().enumerate() {
        if index > 0 {
            out.push(b',');
        }
        json_member(out, name.as_ref(), &value);
    }
    out.extend_from_slice(b"}\n");
}

fn json_member(out: &mut Vec<u8>, name: &str, value: &Value) {
    json_string(out, name);
    out.push(b':');
    match value {
        Value::Absent => out.extend_from_slice(b"null"),
        Value::Text(text) => json_string(out, text),
        Value::Number(count) => number(out, *count),
        // Strings cannot hold a line end, so whatever borders on one is mere layout.
        Value::Json(json) => json.lines().for_each(|line| out.extend(line.trim_ascii().bytes())),
        // Symbols are letters and digits, which need no escape.
        Value::Puzzle(puzzle) => {
            out.push(b'"');
            puzzle.write_line(out);
            out.push(b'"');
        }
        Value::Work(Work { guesses, iterations }) => {
            let counts = [("guesses", guesses), ("iterations", iterations)];
            json_object(out, counts.map(|(name, &count)| (name, Value::Number(count))));
            out.pop();
        }
    }
}

fn json_string(out: &mut Vec<u8>, text: &str) {
    // Most strings of a row are the names of its columns and its status.
    if text.bytes().all(|byte| byte.is_ascii_lowercase()) {
        out.push(b'"');
        out.extend_from_slice(text.as_bytes());
        return out.push(b'"');
    }
    serde_json::to_writer(out, text).expect("writing a string to memory cannot fail");
}
