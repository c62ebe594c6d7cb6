//! A file that appears whole or not at all, compressed if its name says so.

mod links;
mod replacement;

use std::borrow::Cow;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::Path;

pub use links::descriptor;
use links::duplicate;
use replacement::Replacement;

/// The endings of binary formats and of compressions that nothing here writes.
const UNWRITTEN: &str = "parquet pq npy npz xlsx xls ods arrow feather orc avro h5 hdf5 pkl pickle pt \
    sqlite db xz lzma bz2 lz4 br zip 7z rar tar tgz png jpg jpeg gif webp doc docx odt";

#[derive(Clone, Copy, Debug)]
enum Compression {
    Gzip,
    Zstd,
}

/// The end of a name such as `out.CSV.gz`: `csv`, and the compression.
fn ending_of(path: &Path) -> (String, Option<Compression>) {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let (name, compression) = match name.rsplit_once('.') {
        Some((rest, "gz")) => (rest, Some(Compression::Gzip)),
        Some((rest, "zst")) => (rest, Some(Compression::Zstd)),
        _ => (&*name, None),
    };
    (name.rsplit_once('.').map_or("", |(_, kind)| kind).into(), compression)
}

/// The ending of a file's name before any `.gz` or `.zst`, in lower case and without its dot.
pub fn kind_of(path: &Path) -> String {
    ending_of(path).0
}

/// A file that is written as the command's `-o` writes it.
///
/// It gets its name only at [`finish`](Self::finish), so until then an older file of that name stays as it
/// is. The new file keeps that one's mode, owner and access list, and a symbolic link is followed. A device
/// or a pipe is written to at once.
///
/// A name that ends in `.gz` or `.zst` is compressed. Each write is unbuffered and compressed apart, so
/// write large pieces.
///
/// ```
/// use std::io::Write;
/// use sudoku_dlx::{Input, OutputFile};
///
/// let folder = tempfile::tempdir()?;
/// let path = folder.path().join("small.txt.gz");
/// let mut file = OutputFile::create(&path)?;
/// file.write_all(b"1..4.41.2..3.32.\n")?;
/// assert!(!path.exists());
/// file.finish()?;
/// assert_eq!(Input::file(path).puzzle()?.view().clues(), 8);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct OutputFile {
    destination: Destination,
    compression: Option<Compression>,
    is_empty: bool,
}

#[derive(Debug)]
enum Destination {
    /// A device, a pipe or an open descriptor, which must be written to and not replaced.
    Direct(File),
    Replaced(Replacement),
}

impl OutputFile {
    /// Starts the file at `path`.
    ///
    /// # Errors
    ///
    /// If it cannot be written, or if its name promises a format that text is not, such as `.parquet`.
    pub fn create(path: impl AsRef<Path>) -> io::Result<Self> {
        let (path, (kind, compression)) = (path.as_ref(), ending_of(path.as_ref()));
        if UNWRITTEN.split(' ').any(|it| it == kind) {
            let advice = "use .txt, .csv or .jsonl, which .gz or .zst may follow";
            return Err(io::Error::new(
                ErrorKind::InvalidInput,
                format!(".{kind} is not written; {advice}"),
            ));
        }
        let destination = match (descriptor(path), fs::metadata(path)) {
            (Some(number), _) => Destination::Direct(duplicate(number)?),
            (_, Ok(metadata)) if !metadata.is_file() => {
                Destination::Direct(File::options().write(true).open(path)?)
            }
            _ => Destination::Replaced(Replacement::new(path)?),
        };
        Ok(Self { destination, compression, is_empty: true })
    }

    /// Whether to drop it would leave no trace. That is not so for a device or a pipe.
    pub fn is_discardable(&self) -> bool {
        matches!(self.destination, Destination::Replaced(_))
    }

    /// Makes the file appear, once all of it is on the disk.
    ///
    /// # Errors
    ///
    /// If that fails. An older file then stays as it was.
    pub fn finish(mut self) -> io::Result<()> {
        if self.is_empty {
            // A compressed file needs at least one member.
            _ = self.write(b"")?;
        }
        match self.destination {
            Destination::Direct(file) => close(file),
            Destination::Replaced(file) => file.publish(),
        }
    }
}

impl Write for OutputFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.is_empty = false;
        match &mut self.destination {
            Destination::Direct(file) => file.write_all(bytes)?,
            Destination::Replaced(it) => {
                it.file().write_all(&compressed(self.compression, bytes)?)?
            }
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// `bytes` as one gzip member or zstd frame, of which a file may have many.
fn compressed(compression: Option<Compression>, bytes: &[u8]) -> io::Result<Cow<'_, [u8]>> {
    Ok(match compression {
        Some(Compression::Gzip) => {
            let mut encoder =
                flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
            encoder.write_all(bytes)?;
            encoder.finish()?.into()
        }
        Some(Compression::Zstd) => {
            let mut compressor = zstd::bulk::Compressor::new(1)?;
            compressor.include_checksum(true)?;
            compressor.compress(bytes)?.into()
        }
        None => bytes.into(),
    })
}

/// A network file system may report a failed write only here.
fn close(file: File) -> io::Result<()> {
    #[cfg(unix)]
    return close_err::Closable::close(file);
    #[cfg(not(unix))]
    Ok(drop(file))
}
