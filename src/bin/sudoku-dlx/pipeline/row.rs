//! An answer in columns.

use sudoku_dlx::internal::write::{self, Value};
use sudoku_dlx::internal::{Record, Work};

use super::style::Style;
use super::{Answer, Column};
use crate::flags::Format;

/// `rate` has one for each technique.
const MOST_COLUMNS: usize = 48;

/// Writes `answer` as a row of `csv` or `jsonl`. The record is from the input with this `name`.
pub fn write(
    out: &mut Vec<u8>,
    style: &Style,
    format: Format,
    name: &str,
    record: Record,
    answer: &Answer,
) {
    let reason = answer.reason(record.puzzle().ok().map(|(_, puzzle)| puzzle));
    let Work { guesses, iterations } = answer.work;
    let bounds = answer.estimate.map(write::estimate_bounds);
    let bound = |index: usize| bounds.as_ref().map(|bounds| Value::Json(&bounds[index]));
    let solution = |index| {
        let on_board = || answer.board_solutions.get(index).map(Value::OnBoard);
        answer.solutions.get(index).map(Value::Grid).or_else(on_board)
    };
    let stats = [("guesses", guesses), ("iterations", iterations)];

    let (mut values, mut own) = ([Value::Absent; MOST_COLUMNS], answer.values.iter().copied());
    for (value, column) in values.iter_mut().zip(&style.added) {
        let content = match column {
            Column::Status => Some(Value::Text(answer.kind.word())),
            Column::Solution => solution(0),
            Column::SecondSolution => solution(1),
            Column::Count => answer.count.map(Value::Number),
            Column::Estimate => bound(0),
            Column::Low => bound(1),
            Column::High => bound(2),
            Column::Reason => reason.as_deref().map(Value::Text),
            Column::Stats => Some(Value::Counts(&stats)),
            Column::Guesses => Some(Value::Number(guesses)),
            Column::Iterations => Some(Value::Number(iterations)),
            Column::File => Some(Value::Text(name)),
            Column::Result(_) => answer.result.map(Value::Puzzle),
            Column::Own(_) => own.next(),
        };
        *value = content.unwrap_or(Value::Absent);
    }
    let (columns, values) = (style.columns(), &values[..style.added.len()]);
    match format {
        Format::Csv => columns.csv(out, record, values),
        _ => columns.jsonl(out, record, values),
    }
}
