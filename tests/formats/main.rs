//! The readers: on sample files, on single kinds of trouble, and on generated input.

mod foreign;
mod kinds;
mod laws;
mod parquet;
mod properties;
mod solutions;
mod spelling;

use std::io::{self, Read};
use std::path::Path;

use sudoku_dlx::{Input, InputError};

/// One record: its puzzle, or `LINE: cause`.
#[derive(Debug, PartialEq)]
struct Entry {
    puzzle: Result<String, String>,
    line: u64,
    fields: Vec<(String, String)>,
    solution: Option<String>,
    written: String,
}

/// All that reading an input gives.
#[derive(Debug, Default, PartialEq)]
struct Reading {
    entries: Vec<Entry>,
    skipped: u64,
    messages: Vec<String>,
    error: Option<String>,
}

impl Reading {
    /// The puzzles and causes in order, with the error that ended the reading last.
    fn texts(&self) -> Vec<&str> {
        let texts =
            self.entries.iter().map(|entry| entry.puzzle.as_ref().unwrap_or_else(|cause| cause));
        texts.chain(&self.error).map(String::as_str).collect()
    }
}

/// Gives its bytes a few at a time, as a slow pipe does. Each read may end a block.
struct Trickle<'a>(&'a [u8], usize);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = buffer.len().min(self.1);
        self.0.read(&mut buffer[..length])
    }
}

fn read(bytes: impl AsRef<[u8]>) -> Reading {
    read_in_pieces(bytes.as_ref(), usize::MAX, true)
}

fn read_in_pieces(bytes: &[u8], read_size: usize, fields: bool) -> Reading {
    let input = Input::reader(Trickle(bytes, read_size));
    read_input(if fields { input } else { input.without_fields() })
}

fn read_input(input: Input) -> Reading {
    let described = |error: InputError| {
        let flag = error.setting().map(|it| format!("; --{it:?}")).unwrap_or_default();
        format!("{}: {}{flag}", error.line().unwrap_or(0), error.cause())
    };
    let mut reading = Reading::default();
    let mut reader = match input.open() {
        Ok(reader) => reader,
        Err(error) => return Reading { error: Some(described(error)), ..reading },
    };
    for records in &mut reader {
        match records {
            Ok(records) => reading.entries.extend(records.iter().map(|record| Entry {
                puzzle: record.puzzle().map(|puzzle| puzzle.to_string()).map_err(described),
                line: record.line(),
                fields: record.fields().map(|it| (it.name.into(), it.value.into())).collect(),
                solution:
                    record.solution().map(|it| it.map_or_else(described, |it| it.to_string())),
                written: record.as_written().escape_ascii().to_string(),
            })),
            Err(error) => reading.error = Some(described(error)),
        }
    }
    let messages = reader.messages().iter().map(ToString::to_string).collect();
    Reading { skipped: reader.skipped_lines(), messages, ..reading }
}

/// Each sample file's name and bytes, and the lines of its `.want` file.
fn samples() -> Vec<(String, Vec<u8>, Vec<String>)> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/formats/samples");
    let mut paths: Vec<_> = folder.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| path.extension().unwrap() == "want");
    paths.sort();
    let sample = |want: &std::path::PathBuf| {
        let name = want.file_stem().unwrap().to_string_lossy().into_owned();
        let lines = std::fs::read_to_string(want).unwrap().lines().map(String::from).collect();
        (name, std::fs::read(want.with_extension("")).unwrap(), lines)
    };
    paths.iter().map(sample).collect()
}

/// A `.want` file holds each puzzle, with any pencil marks, or `error` and patterns for the message.
#[test]
fn sample_files_are_read_as_their_want_files_say() {
    assert!(samples().len() >= 50);
    for (name, bytes, want) in samples() {
        let reading = read(bytes);
        if want[0] == "error" {
            let causes = reading.entries.iter().filter_map(|entry| entry.puzzle.as_ref().err());
            let message: String =
                causes.chain(&reading.error).map(|cause| format!(":{cause}\n")).collect();
            for pattern in &want[1..] {
                assert!(
                    regex::Regex::new(&format!("(?i){pattern}")).unwrap().is_match(&message),
                    "{name}: {message}"
                );
            }
        } else {
            assert_eq!(reading.texts(), want, "{name}");
        }
    }
}
