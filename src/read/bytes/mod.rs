//! From the bytes of a file to UTF-8 whose lines end in LF or CRLF.

mod decompress;
mod delivery;
mod foreign;
mod line_ends;
mod parquet;

use std::fmt;
use std::fs::File;
use std::io::{self, Cursor, ErrorKind, Read, Seek};
use std::str::FromStr;

use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;

pub use delivery::Delivery;
pub use line_ends::with_usual_line_ends;
pub use parquet::PARQUET_THREAD;

use super::InputError;
use crate::message::Setting;
use crate::names::NameError;
use crate::notation::plain::first_line;
use decompress::{decompressed, is_compressed};
use foreign::foreign;

pub type Bytes<'a> = Box<dyn Read + Send + 'a>;

/// A text encoding. It parses from its [WHATWG label](https://encoding.spec.whatwg.org/#names-and-labels),
/// such as `windows-1251` or `shift_jis`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Encoding(&'static encoding_rs::Encoding);

impl FromStr for Encoding {
    type Err = NameError;

    fn from_str(label: &str) -> Result<Self, NameError> {
        let known = encoding_rs::Encoding::for_label_no_replacement(label.as_bytes()).map(Self);
        known.ok_or_else(|| NameError::new(label, "an encoding such as windows-1251 or shift_jis"))
    }
}

impl fmt::Display for Encoding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.0.name())
    }
}

/// How the text lies in the bytes of a file.
#[derive(Clone, Copy, PartialEq)]
pub enum Storage {
    /// Byte for byte, after a byte-order mark of this length.
    Plain(u64),
    Compressed,
    Encoded(Encoding),
}

/// Undoes compression and the encoding, drops a byte-order mark, and turns a lone CR into LF.
pub fn decode(
    input: Bytes<'_>,
    named: Option<Encoding>,
) -> Result<(Bytes<'_>, Storage), InputError> {
    let (start, input) = peek(input)?;
    let was_compressed = is_compressed(&start);
    let (start, mut input) =
        if was_compressed { peek(decompressed(&start, input)?)? } else { (start, input) };
    if start.starts_with(parquet::MAGIC) {
        return Ok((parquet::rows_of_stream(input)?, Storage::Compressed));
    }
    let (encoding, mark) = match (encoding_rs::Encoding::for_bom(&start), named) {
        (Some(marked), ..) => marked,
        (None, Some(Encoding(named))) => (named, 0),
        _ => (UTF_8, 0),
    };
    if let Some(cause) = foreign(first_line(&start), [UTF_16LE, UTF_16BE].contains(&encoding)) {
        return Err(InputError::new(None, cause));
    }
    // In UTF-16, every other byte of plain letters and figures is zero.
    let is_wide = |pair: &[u8]| (pair[0] == 0) != (pair[1] == 0);
    if named.is_none()
        && mark == 0
        && start.len() >= 4
        && start.chunks_exact(2).take(8).all(is_wide)
    {
        let order = if start[0] == 0 { "be" } else { "le" };
        let cause = format!(
            "the text is not UTF-8; if it is UTF-16 without a mark, its encoding is utf-16{order}"
        );
        return Err(InputError::new(None, cause).settled_by(Setting::Encoding));
    }
    input.read_exact(&mut [0; 3][..mark])?;
    let (text, storage): (Bytes, _) = if encoding == UTF_8 {
        (input, Storage::Plain(mark as u64))
    } else {
        let decoder = DecodeReaderBytesBuilder::new().encoding(Some(encoding)).build(input);
        (Box::new(decoder), Storage::Encoded(Encoding(encoding)))
    };
    Ok((with_usual_line_ends(text), if was_compressed { Storage::Compressed } else { storage }))
}

/// The bytes of a regular `file`, or the rows of one in Parquet.
pub fn of_stored(mut file: File) -> io::Result<Bytes<'static>> {
    let mut start = Vec::new();
    (&file).take(parquet::MAGIC.len() as u64).read_to_end(&mut start)?;
    file.seek_relative(-(start.len() as i64))?;
    if start == parquet::MAGIC { parquet::rows_of(file) } else { Ok(Box::new(file)) }
}

/// The first bytes, and an input that still has them. It waits for no more of a pipe than one line.
fn peek(mut input: Bytes<'_>) -> io::Result<(Vec<u8>, Bytes<'_>)> {
    /// A tar archive names itself after 257 bytes.
    const MOST: usize = 512;
    let (mut start, mut length, mut has_ended) = (vec![0; MOST], 0, false);
    while !has_ended && (length < 4 || length < MOST && !start[..length].contains(&b'\n')) {
        match input.read(&mut start[length..]) {
            Ok(read) => (length, has_ended) = (length + read, read == 0),
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
    }
    start.truncate(length);
    let again = Cursor::new(start.clone());
    // A terminal reports its end only once, so it must not be asked again.
    let input: Bytes = if has_ended { Box::new(again) } else { Box::new(again.chain(input)) };
    Ok((start, input))
}
