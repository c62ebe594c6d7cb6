//! Reading gzip and zstd.

use std::io::{self, BufRead, BufReader, Read};

use flate2::bufread::GzDecoder;

use super::Bytes;

const GZIP: &[u8] = &[0x1f, 0x8b];
/// That of `zstd --long=31`. Memory is taken only as a file's own window asks for it.
const LARGEST_WINDOW_LOG: u32 = if usize::BITS > 32 { 31 } else { 30 };

pub fn is_compressed(start: &[u8]) -> bool {
    // The second pattern is a skippable frame, with which `pzstd` starts.
    start.starts_with(GZIP)
        || matches!(start, [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..])
}

/// The contents of a compressed `input` that begins with `start`, to its last member or frame.
pub fn decompressed<'a>(start: &[u8], input: Bytes<'a>) -> io::Result<Bytes<'a>> {
    if start.starts_with(GZIP) {
        let first = GzDecoder::new(BufReader::with_capacity(32 << 10, input));
        return Ok(Box::new(Named("gzip", Members(Some(first)))));
    }
    let mut decoder = zstd::Decoder::new(input)?;
    decoder.window_log_max(LARGEST_WINDOW_LOG)?;
    Ok(Box::new(Named("zstd", decoder)))
}

/// As `MultiGzDecoder`, which refuses the zeros that a tape or `dd` puts after a member.
struct Members<R>(Option<GzDecoder<R>>);

impl<R: BufRead> Read for Members<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(member) = &mut self.0 {
            if let read @ 1.. = member.read(buffer)? {
                return Ok(read);
            }
            let rest = member.get_mut().fill_buf()?;
            match rest.iter().take_while(|&&byte| byte == 0).count() {
                _ if rest.is_empty() => self.0 = None,
                0 => self.0 = self.0.take().map(|member| GzDecoder::new(member.into_inner())),
                zeros => member.get_mut().consume(zeros),
            }
        }
        Ok(0)
    }
}

/// Says in an error which decompressor met it.
struct Named<R>(&'static str, R);

impl<R: Read> Read for Named<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.1.read(buffer).map_err(|error| {
            let message = format!("the {} data is cut short or damaged: {error}", self.0);
            io::Error::new(error.kind(), message)
        })
    }
}
