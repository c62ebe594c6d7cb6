//! From the bytes of a file to UTF-8 whose lines end in LF or CRLF.

use std::fmt;
use std::io::{self, Cursor, ErrorKind, Read};
use std::str::FromStr;

use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::decompress::{decompressed, is_compressed};
use super::foreign::foreign;
use super::plain::first_line;
use crate::names::NameError;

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
pub fn decode(input: Bytes<'_>, named: Option<Encoding>) -> io::Result<(Bytes<'_>, Storage)> {
    let (start, input) = peek(input)?;
    let was_compressed = is_compressed(&start);
    let (start, mut input) =
        if was_compressed { peek(decompressed(&start, input)?)? } else { (start, input) };
    let (encoding, mark) = match (encoding_rs::Encoding::for_bom(&start), named, &start[..]) {
        (Some(marked), ..) => marked,
        (None, Some(Encoding(named)), _) => (named, 0),
        (None, None, [1..=0xff, 0, 1..=0xff, 0, ..]) => (UTF_16LE, 0),
        (None, None, [0, 1..=0xff, 0, 1..=0xff, ..]) => (UTF_16BE, 0),
        _ => (UTF_8, 0),
    };
    if let Some(cause) = foreign(first_line(&start), [UTF_16LE, UTF_16BE].contains(&encoding)) {
        return Err(io::Error::new(ErrorKind::InvalidData, cause));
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

/// Turns a lone CR into LF.
pub fn with_usual_line_ends(input: Bytes<'_>) -> Bytes<'_> {
    Box::new(LineEnds { input, held: None })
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

/// Turns a lone CR into LF. It needs buffers of two bytes or more.
struct LineEnds<'a> {
    input: Bytes<'a>,
    /// A CR that ended the last read, and may yet be followed by LF.
    held: Option<u8>,
}

impl Read for LineEnds<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let start = usize::from(self.held.is_some());
            let read = self.input.read(&mut buffer[start..])?;
            if let Some(byte) = self.held.take() {
                buffer[0] = if read == 0 { b'\n' } else { byte };
            }
            let bytes = &mut buffer[..start + read];
            if memchr::memchr(b'\r', bytes).is_some() {
                replace_lone_returns(bytes);
            }
            self.held = bytes.last().copied().filter(|&last| last == b'\r');
            let length = bytes.len() - usize::from(self.held.is_some());
            if length > 0 || read == 0 {
                return Ok(length);
            }
        }
    }
}

fn replace_lone_returns(bytes: &mut [u8]) {
    let is_lone = |byte: u8, next: u8| (byte == b'\r') & (next != b'\n');
    // A search without an early exit is vectorised, and in a CRLF file it finds nothing.
    if (bytes.iter().zip(&bytes[1..])).fold(false, |any, (&a, &b)| any | is_lone(a, b)) {
        for index in 1..bytes.len() {
            if is_lone(bytes[index - 1], bytes[index]) {
                bytes[index - 1] = b'\n';
            }
        }
    }
}
