//! Turning a lone CR into LF, for files from old Macs.

use std::io::{self, Read};

use super::Bytes;

/// It needs buffers of two bytes or more.
pub fn with_usual_line_ends(input: Bytes<'_>) -> Bytes<'_> {
    Box::new(LineEnds { input, has_held_return: false, has_line_feeds: false, is_in_quotes: false })
}

struct LineEnds<'a> {
    input: Bytes<'a>,
    /// Whether a CR ended the last read, which may yet be followed by LF.
    has_held_return: bool,
    /// Once a file has shown that its lines end in LF, a CR within quotes belongs to a field.
    has_line_feeds: bool,
    is_in_quotes: bool,
}

impl Read for LineEnds<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let start = usize::from(self.has_held_return);
            let read = self.input.read(&mut buffer[start..])?;
            if self.has_held_return {
                buffer[0] = if read == 0 { b'\n' } else { b'\r' };
            }
            let bytes = &mut buffer[..start + read];
            self.replace_lone_returns(bytes);
            self.has_held_return = bytes.last() == Some(&b'\r');
            let length = bytes.len() - usize::from(self.has_held_return);
            if length > 0 || read == 0 {
                return Ok(length);
            }
        }
    }
}

impl LineEnds<'_> {
    fn replace_lone_returns(&mut self, bytes: &mut [u8]) {
        let is_lone = |byte: u8, next: u8| (byte == b'\r') & (next != b'\n');
        // A search without an early exit is vectorised, and in a CRLF file it finds nothing.
        let has_lone = |bytes: &[u8]| {
            bytes.iter().zip(&bytes[1..]).fold(false, |any, (&a, &b)| any | is_lone(a, b))
        };
        if let Some(first) = memchr::memchr2(b'\r', b'"', bytes) {
            if memchr::memchr(b'\r', bytes).is_some() && has_lone(bytes) {
                for index in 0..bytes.len() {
                    let is_data = self.has_line_feeds && self.is_in_quotes;
                    self.has_line_feeds |= bytes[index] == b'\n';
                    self.is_in_quotes ^= bytes[index] == b'"';
                    if !is_data
                        && bytes.get(index + 1).is_some_and(|&next| is_lone(bytes[index], next))
                    {
                        bytes[index] = b'\n';
                    }
                }
                return;
            }
            self.is_in_quotes ^= memchr::memchr_iter(b'"', &bytes[first..]).count() % 2 == 1;
        }
        self.has_line_feeds = self.has_line_feeds || bytes.contains(&b'\n');
    }
}
