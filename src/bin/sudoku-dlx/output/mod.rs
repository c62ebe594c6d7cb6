//! Where the data goes: standard output, or a file that appears whole or not at all.

mod ending;
mod links;
mod replacement;

use std::borrow::Cow;
use std::fs::{self, File};
use std::io::{self, IsTerminal, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use sudoku_dlx::{Format, WriteOptions};

use crate::console;
use ending::Compression;
pub use ending::FileEnding;
use links::{descriptor, duplicate};
use replacement::Replacement;

enum Destination {
    Stdout,
    /// A device, a pipe or an open descriptor, which must be written to and not replaced.
    Direct(File),
    Replaced(Replacement),
}

/// A file is compressed if its name says so. Each write makes a member or frame of its own.
fn compressed(compression: Option<Compression>, bytes: &[u8]) -> io::Result<Cow<'_, [u8]>> {
    Ok(if compression == Some(Compression::Gzip) {
        let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
        encoder.write_all(bytes)?;
        encoder.finish()?.into()
    } else if compression == Some(Compression::Zstd) {
        let mut compressor = zstd::bulk::Compressor::new(1)?;
        compressor.include_checksum(true)?;
        compressor.compress(bytes)?.into()
    } else {
        bytes.into()
    })
}

/// A network file system may report a failed write only here.
fn close(file: File) -> io::Result<()> {
    #[cfg(unix)]
    return close_err::Closable::close(file);
    #[cfg(not(unix))]
    Ok(drop(file))
}

pub struct Output {
    name: String,
    destination: Destination,
    compression: Option<Compression>,
    is_empty: bool,
}

impl Output {
    /// The file at `path`, or standard output for `-` or no path.
    pub fn open(path: Option<&Path>) -> Result<Self> {
        let descriptor = path.and_then(descriptor);
        let Some(path) = path.filter(|&path| path != "-" && descriptor != Some(1)) else {
            return Ok(Self {
                name: "standard output".into(),
                destination: Destination::Stdout,
                compression: None,
                is_empty: true,
            });
        };
        let (name, ending) = (path.display().to_string(), FileEnding::of(path));
        ensure!(
            !ending.is_never_written(),
            "cannot write {name}: .{} is not written; use .txt, .csv or .jsonl, which .gz or .zst may follow",
            ending.kind()
        );
        let destination = match (descriptor, fs::metadata(path)) {
            (Some(number), _) => duplicate(number).map(Destination::Direct),
            (_, Ok(metadata)) if !metadata.is_file() => {
                File::options().write(true).open(path).map(Destination::Direct)
            }
            _ => Replacement::new(path).map(Destination::Replaced),
        };
        let destination = destination.with_context(|| format!("cannot write {name}"))?;
        Ok(Self { name, destination, compression: ending.compression, is_empty: true })
    }

    pub fn is_terminal(&self) -> bool {
        matches!(self.destination, Destination::Stdout) && io::stdout().is_terminal()
    }

    /// `options`, with `format` and what suits this output. Colour follows the conventions of
    /// `NO_COLOR` and `CLICOLOR_FORCE`. Prose is as wide as the terminal, within what is good to read.
    pub fn options(&self, options: WriteOptions, format: Option<Format>) -> WriteOptions {
        let has_colour = matches!(self.destination, Destination::Stdout)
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
        if let Destination::Replaced(_) = self.destination {
            console::say(&format!("{}: not written, because {why}", self.name));
        }
    }

    /// Makes the file appear.
    pub fn finish(mut self) -> Result<()> {
        if self.is_empty {
            // A compressed file needs at least one member.
            _ = self.write(b"")?;
        }
        let finished = match self.destination {
            Destination::Stdout => Ok(()),
            Destination::Direct(file) => close(file),
            Destination::Replaced(file) => file.publish(),
        };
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
        self.is_empty = false;
        let written = match &mut self.destination {
            Destination::Stdout => {
                io::stdout().write_all(bytes).and_then(|()| io::stdout().flush())
            }
            Destination::Direct(file) => file.write_all(bytes),
            Destination::Replaced(file) => {
                compressed(self.compression, bytes).and_then(|bytes| file.file().write_all(&bytes))
            }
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
