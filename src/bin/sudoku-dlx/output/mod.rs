//! Where the data goes: standard output, or a file that appears whole or not at all.

mod draft;

use std::borrow::Cow;
use std::fs::{self, File};
use std::io::{self, IsTerminal, Write};
use std::path::Path;

use anyhow::{Context, Result};
use same_file::Handle;

use draft::Draft;

enum Target {
    Stdout,
    /// A device or a pipe, which must be written to and not replaced.
    Direct(File),
    Draft(Draft),
}

/// A file is compressed if its name says so. Each write makes a member or frame of its own.
fn compressed<'a>(name: &str, bytes: &'a [u8]) -> io::Result<Cow<'a, [u8]>> {
    Ok(if name.ends_with(".gz") {
        let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
        encoder.write_all(bytes)?;
        encoder.finish()?.into()
    } else if name.ends_with(".zst") {
        zstd::bulk::compress(bytes, 1)?.into()
    } else {
        bytes.into()
    })
}

pub struct Output {
    name: String,
    target: Target,
}

impl Output {
    /// The file at `path`, or standard output for `-` or no path.
    pub fn open(path: Option<&Path>) -> Result<Self> {
        let Some(path) = path.filter(|&path| path != "-" && !is_stdout(path)) else {
            let (name, target) = ("standard output".into(), Target::Stdout);
            return Ok(Self { name, target });
        };
        let name = path.display().to_string();
        let target = match fs::metadata(path) {
            Ok(metadata) if !metadata.is_file() => {
                File::options().write(true).open(path).map(Target::Direct)
            }
            _ => Draft::new(path).map(Target::Draft),
        };
        let target = target.with_context(|| format!("cannot write {name}"))?;
        Ok(Self { name, target })
    }

    pub fn is_terminal(&self) -> bool {
        matches!(self.target, Target::Stdout) && io::stdout().is_terminal()
    }

    /// Whether nothing that is written shows before [`finish`](Self::finish).
    pub fn is_draft(&self) -> bool {
        matches!(self.target, Target::Draft(_))
    }

    /// Whether to use colour, by the conventions of `NO_COLOR` and `CLICOLOR_FORCE`.
    pub fn has_colour(&self) -> bool {
        matches!(self.target, Target::Stdout)
            && anstream::AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never
    }

    pub fn write(&mut self, bytes: &[u8]) -> Result<()> {
        let written = match &mut self.target {
            Target::Stdout => io::stdout().write_all(bytes).and_then(|()| io::stdout().flush()),
            Target::Direct(file) => file.write_all(bytes),
            Target::Draft(draft) => {
                compressed(&self.name, bytes).and_then(|bytes| draft.file().write_all(&bytes))
            }
        };
        written.with_context(|| format!("cannot write {}", self.name))
    }

    /// Makes the file appear. If it `replaces_input`, the data is on the disk before the old is gone.
    pub fn finish(self, replaces_input: bool) -> Result<()> {
        let Target::Draft(mut draft) = self.target else {
            return Ok(());
        };
        let synced = if replaces_input { draft.file().sync_all() } else { Ok(()) };
        (synced.and_then(|()| draft.publish()))
            .with_context(|| format!("cannot write {}", self.name))
    }

    /// Writes all of `bytes` and makes the file appear.
    pub fn write_whole(mut self, bytes: &[u8]) -> Result<()> {
        self.write(bytes)?;
        self.finish(false)
    }
}

/// `-o /dev/stdout` must not replace the file that the shell has opened.
fn is_stdout(path: &Path) -> bool {
    path.starts_with("/dev")
        && path.is_file()
        && Handle::from_path(path).is_ok_and(|file| Handle::stdout().is_ok_and(|out| file == out))
}
