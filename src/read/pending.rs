//! Bytes that have been read and not yet cut into a block, and the limits on them.

use crate::notation::plain::count_line_ends;
use crate::read::InputError;

/// The bytes of the longest record that is allowed, with its CRLF.
pub const MOST_PENDING: usize = (1 << 20) + 2;
/// The deepest nesting in JSON and XML.
pub const DEPTH_LIMIT: usize = 32;

#[derive(Clone, Copy)]
pub struct Pending<'a> {
    pub bytes: &'a [u8],
    pub first_line: u64,
    /// Whether the input ends with these bytes.
    pub is_last: bool,
    /// The most bytes that may wait for the end of a record.
    pub limit: usize,
}

impl<'a> Pending<'a> {
    pub fn new(bytes: &'a [u8], first_line: u64, is_last: bool) -> Self {
        Self { bytes, first_line, is_last, limit: MOST_PENDING }
    }

    pub fn line_at(&self, offset: usize) -> u64 {
        self.first_line + count_line_ends(&self.bytes[..offset])
    }

    /// Whether a record that starts with these bytes and is still not complete is too long.
    pub fn is_full(&self) -> bool {
        self.bytes.len() >= self.limit
    }

    /// Calls `step` with the offset at which it last stopped, until it needs more text, has
    /// enough for a block, or fails.
    /// An error waits for the next cut, so that the records before it are answered.
    pub fn take_steps(
        &self,
        mut step: impl FnMut(usize) -> Result<Option<usize>, InputError>,
    ) -> Result<usize, InputError> {
        let mut done = 0;
        loop {
            match step(done) {
                Ok(Some(end)) if end >= MOST_PENDING => return Ok(end),
                Ok(Some(end)) => done = end,
                Err(error) if done == 0 => return Err(error),
                Ok(None) | Err(_) => return Ok(done),
            }
        }
    }

    pub fn error(&self, offset: usize, problem: impl ToString) -> InputError {
        InputError::new(Some(self.line_at(offset)), problem)
    }

    pub fn too_long(&self, offset: usize) -> InputError {
        InputError::over_limit(self.line_at(offset), "a record of over 1 MiB")
    }

    pub fn too_deep(&self, offset: usize) -> InputError {
        InputError::over_limit(self.line_at(offset), format!("nesting deeper than {DEPTH_LIMIT}"))
    }
}
