//! CSV that a spreadsheet opens as text.

use super::{Value, number};

/// One row, with its line end.
pub fn csv_row<'a>(out: &mut Vec<u8>, values: impl IntoIterator<Item = Value<'a>>) {
    for (index, value) in values.into_iter().enumerate() {
        if index > 0 {
            out.push(b',');
        }
        match value {
            Value::Absent => {}
            Value::Text(text) | Value::Json(text) => field(out, text.as_bytes()),
            Value::Number(count) => number(out, count),
            Value::Counts(named) => {
                let mut json = Vec::new();
                super::jsonl::counts(&mut json, named);
                field(out, &json);
            }
            Value::Puzzle(puzzle) => puzzle.write_line(out),
            Value::OnBoard(puzzle) => out.extend(puzzle.to_string().bytes()),
            Value::Grid(grid) => out.extend_from_slice(&grid.line()),
        }
    }
    out.push(b'\n');
}

/// Whether a spreadsheet would run `field`. Text that looks guarded counts too, so that the guard
/// can be taken off again without doubt.
pub fn is_formula(field: &[u8]) -> bool {
    let is_number =
        || str::from_utf8(field).is_ok_and(|text| text.parse::<f64>().is_ok_and(f64::is_finite));
    let first = field.iter().find(|&&byte| byte != b'\'' && !byte.is_ascii_whitespace());
    matches!(first, Some(b'=' | b'+' | b'-' | b'@')) && !is_number()
}

fn field(out: &mut Vec<u8>, text: &[u8]) {
    let needs_quotes = text.iter().any(|byte| b",;\t\"\r\n".contains(byte));
    out.extend(needs_quotes.then_some(b'"'));
    out.extend(is_formula(text).then_some(b'\''));
    for part in text.split_inclusive(|&byte| byte == b'"') {
        out.extend_from_slice(part);
        out.extend(part.ends_with(b"\"").then_some(b'"'));
    }
    out.extend(needs_quotes.then_some(b'"'));
}
