//! Where the data goes: standard output, or a file that appears whole or not at all.

mod ending;

use std::io::{self, IsTerminal, Write};
use std::path::Path;

use anyhow::{Context, Result};
use sudoku_dlx::internal::wording::descriptor;
use sudoku_dlx::{Format, OutputFile, WriteOptions};

use crate::console;
pub use ending::FileEnding;

pub struct Output {
    name: String,
    /// Without one, it is standard output.
    file: Option<OutputFile>,
}

impl Output {
    /// The file at `path`, or standard output for `-` or no path.
    pub fn open(path: Option<&Path>) -> Result<Self> {
        let Some(path) = path.filter(|&path| path != "-" && descriptor(path) != Some(1)) else {
            return Ok(Self { name: "standard output".into(), file: None });
        };
        let name = path.display().to_string();
        let file = OutputFile::create(path).with_context(|| format!("cannot write {name}"))?;
        Ok(Self { name, file: Some(file) })
    }

    pub fn is_terminal(&self) -> bool {
        self.file.is_none() && io::stdout().is_terminal()
    }

    /// `options`, with `format` and what suits this output. Colour follows the conventions of
    /// `NO_COLOR` and `CLICOLOR_FORCE`. Prose is as wide as the terminal, within what is good to read.
    pub fn options(&self, options: WriteOptions, format: Option<Format>) -> WriteOptions {
        let has_colour = self.file.is_none()
            && anstream::AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never;
        let columns =
            terminal_size::terminal_size_of(io::stdout()).map(|(width, _)| width.0.into());
        let options = format.into_iter().fold(options, WriteOptions::format);
        options
            .terminal(self.is_terminal())
            .colour(has_colour)
            .width(columns.unwrap_or(100).clamp(40, 100))
    }

    /// Leaves a file as it was, and says `why`.
    pub fn discard(self, why: &str) {
        if self.file.is_some_and(|file| file.is_discardable()) {
            console::say(&format!("{}: not written, because {why}", self.name));
        }
    }

    /// Makes the file appear.
    pub fn finish(self) -> Result<()> {
        let finished = self.file.map_or(Ok(()), OutputFile::finish);
        finished.with_context(|| format!("cannot write {}", self.name))
    }

    /// Writes all of `bytes` and makes the file appear.
    pub fn write_whole(mut self, bytes: &[u8]) -> Result<()> {
        self.write_all(bytes)?;
        self.finish()
    }
}

/// Each write is whole and unbuffered, and its error names the output.
impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = match &mut self.file {
            Some(file) => file.write_all(bytes),
            None => io::stdout().write_all(bytes).and_then(|()| io::stdout().flush()),
        };
        let named = |error: io::Error| {
            io::Error::new(error.kind(), format!("cannot write {}: {error}", self.name))
        };
        written.map(|()| bytes.len()).map_err(named)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
