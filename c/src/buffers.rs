//! The caller's buffers, checked as far as that can be done.

use std::slice;

use crate::answers::Place;
use crate::failure::{Code, Failure};

/// A buffer that is not null, unless it is empty, and that is not too long to exist.
#[derive(Clone, Copy)]
pub struct Buffer {
    name: &'static str,
    start: *mut u8,
    length: usize,
}

impl Buffer {
    /// The buffer with `count` items of `width` bytes, which the header calls `name`.
    pub fn new(
        name: &'static str,
        start: *const u8,
        count: usize,
        width: usize,
    ) -> Result<Self, Failure> {
        let fits = |&length: &usize| {
            length <= isize::MAX as usize && start.addr().checked_add(length).is_some()
        };
        let length = count.checked_mul(width).filter(fits);
        let length =
            length.ok_or_else(|| Code::Argument.because(format!("`{name}` cannot be so long")))?;
        if start.is_null() && length > 0 {
            return Err(Code::Argument.because(format!("`{name}` is null")));
        }
        let start = if length == 0 { std::ptr::dangling() } else { start };
        Ok(Self { name, start: start.cast_mut(), length })
    }

    /// Fails if any two of `buffers` overlap.
    pub fn check_apart(buffers: &[Self]) -> Result<(), Failure> {
        let end = |it: &Self| it.start.addr() + it.length;
        for (index, one) in buffers.iter().enumerate() {
            let overlaps =
                |other: &&Self| one.start.addr() < end(other) && other.start.addr() < end(one);
            if let Some(other) = buffers[..index].iter().find(overlaps) {
                return Err(
                    Code::Argument.because(format!("`{}` overlaps `{}`", one.name, other.name))
                );
            }
        }
        Ok(())
    }

    /// # Safety
    ///
    /// The bytes must be readable, and nothing may change them while the slice is used.
    pub unsafe fn bytes<'a>(self) -> &'a [u8] {
        // SAFETY: `new` has checked the pointer and the length, and the caller vouches for the rest.
        unsafe { slice::from_raw_parts(self.start, self.length) }
    }

    /// # Safety
    ///
    /// The bytes must be writable, and nothing else may touch them while the slice is used.
    pub unsafe fn places<'a>(self) -> &'a mut [Place] {
        // SAFETY: as in `bytes`. A `Place` need not hold a value.
        unsafe { slice::from_raw_parts_mut(self.start.cast(), self.length) }
    }
}
