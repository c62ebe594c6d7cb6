//! JSON objects, one to a line.

use super::{Value, number};

/// One object, with its line end.
pub fn json_object<'a>(
    out: &mut Vec<u8>,
    members: impl IntoIterator<Item = (impl AsRef<str>, Value<'a>)>,
) {
    object(out, members);
    out.push(b'\n');
}

fn object<'a>(out: &mut Vec<u8>, members: impl IntoIterator<Item = (impl AsRef<str>, Value<'a>)>) {
    out.push(b'{');
    for (index, (name, value)) in members.into_iter().enumerate() {
        if index > 0 {
            out.push(b',');
        }
        string(out, name.as_ref());
        out.push(b':');
        match value {
            Value::Absent => out.extend_from_slice(b"null"),
            Value::Text(text) => string(out, text),
            Value::Number(count) => number(out, count),
            Value::Counts(named) => counts(out, named),
            // Strings cannot hold a line end, so whatever borders on one is mere layout.
            Value::Json(json) => {
                json.lines().for_each(|line| out.extend(line.trim_ascii().bytes()))
            }
            Value::Puzzle(puzzle) => quoted(out, |out| puzzle.write_line(out)),
            Value::OnBoard(puzzle) => string(out, &puzzle.to_string()),
            Value::Grid(grid) => quoted(out, |out| out.extend_from_slice(&grid.line())),
        }
    }
    out.push(b'}');
}

pub(super) fn counts(out: &mut Vec<u8>, counts: &[(&str, u64)]) {
    object(out, counts.iter().map(|&(name, count)| (name, Value::Number(count))));
}

fn string(out: &mut Vec<u8>, text: &str) {
    serde_json::to_writer(out, text).expect("writing a string to memory cannot fail");
}

fn quoted(out: &mut Vec<u8>, write: impl FnOnce(&mut Vec<u8>)) {
    out.push(b'"');
    write(out);
    out.push(b'"');
}
