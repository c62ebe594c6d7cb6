//! What the arguments name: files, standard input, or puzzles typed out.

use std::ffi::{OsStr, OsString};
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, ensure};
use same_file::Handle;
use sudoku_dlx::internal::wording::{has_setter_form, looks_like_a_puzzle};
use sudoku_dlx::{BoardPuzzle, Input, InputError, Puzzle, Records};

use crate::console;
use crate::flags::InputFlags;
use crate::output::FileEnding;

#[derive(Debug, thiserror::Error)]
#[error("no input was given, and standard input is a terminal")]
pub struct NothingToRead;

enum ArgumentKind {
    Stdin,
    File(PathBuf),
    Typed(String),
}

pub struct Argument {
    /// What messages call it.
    pub name: String,
    kind: ArgumentKind,
}

/// Keeps a puzzle that starts with `-` for a blank from being taken for a flag.
pub fn shield_puzzle(argument: OsString) -> OsString {
    match argument.to_str() {
        Some(text) if text.starts_with('-') && is_typed_puzzle(text) => format!(" {text}").into(),
        _ => argument,
    }
}

/// Whether `argument` is a puzzle or a file, and so was meant to follow a command.
pub fn is_input(argument: &str) -> bool {
    Path::new(argument).is_file() || is_typed_puzzle(argument)
}

/// Whether an argument that names no file is meant as a puzzle, even if as a damaged one.
fn is_typed_puzzle(text: &str) -> bool {
    let cells: Vec<u8> = text.bytes().filter(|byte| !b" \t\r\n|,+".contains(byte)).collect();
    let is_path =
        text.contains(['/', '\\']) || Path::new(text).extension().is_some_and(is_file_type);
    looks_like_a_puzzle(&cells) && !is_path
        || has_setter_form(text.as_bytes())
        || text.parse::<BoardPuzzle>().is_ok()
        || text.starts_with("{\"")
        || text.contains('\n')
}

fn is_file_type(extension: &OsStr) -> bool {
    extension.len() > 1 && extension.as_encoded_bytes().iter().all(u8::is_ascii_alphabetic)
}

impl Argument {
    /// What `argument` names. If that is a typed puzzle, messages call it by its `role`.
    pub fn new(argument: &OsStr, role: &str) -> Self {
        let path = Path::new(argument);
        let (name, kind) = match argument.to_str() {
            Some("-") => ("<stdin>".into(), ArgumentKind::Stdin),
            Some(text) if !path.exists() && is_typed_puzzle(text) => {
                (format!("<{role}>"), ArgumentKind::Typed(format!("{text}\n")))
            }
            _ => (path.display().to_string(), ArgumentKind::File(path.into())),
        };
        Self { name, kind }
    }

    /// A file that is not one of puzzles.
    pub fn file_or_stdin(argument: Option<&OsStr>) -> Result<Self> {
        ensure!(argument.is_some() || !io::stdin().is_terminal(), NothingToRead);
        Ok(match argument.filter(|&path| path != "-").map(Path::new) {
            Some(path) => {
                Self { name: path.display().to_string(), kind: ArgumentKind::File(path.into()) }
            }
            None => Self::new("-".as_ref(), ""),
        })
    }

    /// The inputs that `flags` name, or else standard input unless that is a terminal.
    pub fn list(flags: &InputFlags) -> Result<Vec<Self>> {
        ensure!(!flags.inputs.is_empty() || !io::stdin().is_terminal(), NothingToRead);
        Ok(Self::list_or_ask(flags, "Paste the puzzles, and end with Ctrl-D."))
    }

    /// The same, but a terminal is read too. Its user is told the `prompt` first.
    pub fn list_or_ask(flags: &InputFlags, prompt: &str) -> Vec<Self> {
        let arguments = Self::named_or_stdin(flags);
        if io::stdin().is_terminal()
            && arguments.iter().any(|it| matches!(it.kind, ArgumentKind::Stdin))
        {
            console::say(prompt);
        }
        arguments
    }

    fn named_or_stdin(flags: &InputFlags) -> Vec<Self> {
        if flags.inputs.is_empty() { vec![Self::new("-".as_ref(), "")] } else { Self::named(flags) }
    }

    /// Only the inputs that `flags` name.
    pub fn named(flags: &InputFlags) -> Vec<Self> {
        let resolve = |(number, argument): (usize, &OsString)| {
            Self::new(argument, &format!("argument {number}"))
        };
        (1..).zip(&flags.inputs).map(resolve).collect()
    }

    /// The ending of its file's name, if it is a file.
    pub fn ending(&self) -> FileEnding {
        match &self.kind {
            ArgumentKind::File(path) => FileEnding::of(path),
            _ => FileEnding::default(),
        }
    }

    pub fn input(&self) -> Input<'static> {
        let input = match &self.kind {
            ArgumentKind::Stdin => Input::stdin(),
            ArgumentKind::File(path) => Input::file(path),
            ArgumentKind::Typed(text) => Input::text(text),
        };
        input.name(&self.name)
    }

    /// Whether this is the regular file at `path`, under whatever name.
    pub fn is_file(&self, path: &Path) -> bool {
        // Opening a named pipe just to compare it would disturb it.
        let handle = match &self.kind {
            ArgumentKind::Stdin if path.is_file() => Handle::stdin(),
            ArgumentKind::File(own) if path.is_file() && own.is_file() => Handle::from_path(own),
            _ => return false,
        };
        handle.is_ok_and(|own| Handle::from_path(path).is_ok_and(|other| own == other))
    }

    /// All puzzles of this argument's `input`, as for [`read_classic`]. There must be at least one.
    pub fn read_all(&self, input: Input) -> Result<Vec<Puzzle>> {
        let mut puzzles = Vec::new();
        read_classic(input, |more| {
            puzzles.extend_from_slice(more);
            Ok(())
        })?;
        ensure!(!puzzles.is_empty(), "{}: no puzzle found", self.name);
        Ok(puzzles)
    }
}

/// `FILE:LINE: cause`
pub fn described(error: InputError) -> anyhow::Error {
    anyhow!(console::worded(&error.into()))
}

/// Shows `visit` the records of `input`, block by block. Fails at the first malformed one.
pub fn read_valid(input: Input, mut visit: impl FnMut(&Records) -> Result<()>) -> Result<()> {
    let mut reader = input.without_fields().open().map_err(described)?;
    for records in &mut reader {
        let records = records.map_err(described)?;
        records.iter().try_for_each(|record| record.puzzle().map(drop)).map_err(described)?;
        visit(&records)?;
    }
    reader.messages().iter().for_each(|message| console::say(&console::worded(message)));
    Ok(())
}

/// The same for an input that must be on the classic board.
pub fn read_classic(input: Input, mut visit: impl FnMut(&[Puzzle]) -> Result<()>) -> Result<()> {
    read_valid(input, |records| {
        let puzzles: Option<Vec<_>> = records.puzzles().map(|puzzle| puzzle.classic()).collect();
        let name = records.iter().next().map_or("", |record| record.input());
        visit(
            &puzzles
                .ok_or_else(|| anyhow!("{name}: this command serves only classic 9 x 9 Sudoku"))?,
        )
    })
}
