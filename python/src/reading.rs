//! `read`.

use std::error::Error;
use std::io;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, mpsc};

use pyo3::exceptions::PyOSError;
use pyo3::prelude::*;
use sudoku_dlx::{Board, BoardPuzzle, Encoding, Input, InputError, Message, PuzzleView, Setting};

use crate::call::{Settings, wait_for};
use crate::{os_error, value_error};

/// How to read a file.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Source {
    path: PathBuf,
    column: Option<String>,
    encoding: Option<String>,
    ignore: Vec<String>,
    pair: bool,
    records: bool,
}

/// The solution that a record claims, and the name and value of each field, with whether
/// that is JSON.
type Rest = (Option<String>, Vec<(String, String, bool)>);

/// The puzzles, the rest of their records if that is wanted, and the notes and warnings.
type Read = (Vec<Option<String>>, Vec<Rest>, Vec<String>);

/// A message of the library, with the keyword that would settle it.
fn worded(message: &Message) -> String {
    let keyword = match message.setting {
        Some(Setting::Column) => "column",
        Some(Setting::Ignore) => "ignore",
        Some(Setting::Encoding) => "encoding",
        Some(Setting::Paired) => "pair",
        Some(Setting::Boxes) => "box",
        Some(Setting::Symbols) => "symbols",
        _ => return message.to_string(),
    };
    format!("{message}; see {keyword}=")
}

#[pyfunction]
pub fn read(py: Python, source: Source, settings: &Settings) -> PyResult<Read> {
    let Source { path, column, encoding, ignore, pair, records } = source;
    let name = path.display().to_string();
    let input = Input::file(path).name(&name).rules(settings.rules.clone());
    let encoding =
        encoding.map(|label| label.parse::<Encoding>()).transpose().map_err(value_error)?;
    let input = encoding.into_iter().fold(input, Input::encoding);
    let input = column.as_deref().into_iter().fold(input, Input::column);
    let input = ignore.iter().fold(input, |input, name| input.ignore(name));
    let input = if pair { input.paired() } else { input };
    let input = if records { input } else { input.without_fields() };

    // Nobody waits for this thread, which may be stuck on a silent pipe.
    let (abandoned, (sender, receiver)) = (Arc::new(AtomicBool::new(false)), mpsc::channel());
    let (is_abandoned, coerces) = (Arc::clone(&abandoned), settings.coerces);
    std::thread::Builder::new()
        .spawn(move || _ = sender.send(read_all(input, &name, records, coerces, &is_abandoned)))?;
    wait_for(py, receiver).inspect_err(|_| abandoned.store(true, Relaxed))
}

/// Whether the line of `puzzle` leaves out rules that it has, and that the `board` of its file has not.
fn loses_rules(puzzle: PuzzleView, board: &Board) -> bool {
    let reads_back =
        || puzzle.to_string().parse::<BoardPuzzle>().is_ok_and(|it| it.view() == puzzle);
    puzzle.board() != board && puzzle.board().rules_as_text().is_some() && !reads_back()
}

fn read_all(
    input: Input,
    name: &str,
    wants_rest: bool,
    coerces: bool,
    abandoned: &AtomicBool,
) -> PyResult<Read> {
    let failed =
        |error: InputError| match error.source().and_then(|it| it.downcast_ref::<io::Error>()) {
            Some(cause) if cause.raw_os_error().is_some() => os_error(cause, name),
            Some(_) => PyOSError::new_err(worded(&error.into())),
            None => value_error(worded(&error.into())),
        };
    let (mut reader, mut puzzles, mut rests) =
        (input.open().map_err(failed)?, Vec::new(), Vec::new());
    let board = reader.board().clone();
    for records in reader.by_ref().take_while(|_| !abandoned.load(Relaxed)) {
        for record in records.map_err(failed)?.iter() {
            puzzles.push(match record.puzzle() {
                // A bare string would be answered without the rules of its record.
                Ok(puzzle) if !wants_rest && loses_rules(puzzle, &board) => {
                    if !coerces {
                        let (line, rules) = (record.line(), puzzle.board().rules_as_text().unwrap_or_default());
                        return Err(value_error(format!("{name}:{line}: the record has its own rules, {rules}; give them as keywords, or see records=")));
                    }
                    None
                }
                Ok(puzzle) => Some(puzzle.to_string()),
                Err(_) if coerces => None,
                Err(error) => return Err(failed(error)),
            });
            if wants_rest {
                let fields =
                    record.fields().map(|it| (it.name.into(), it.value.into(), it.is_json));
                let solution = record.solution().and_then(Result::ok).map(|it| it.to_string());
                rests.push((solution, fields.collect()));
            }
        }
    }
    Ok((puzzles, rests, reader.messages().iter().map(worded).collect()))
}
