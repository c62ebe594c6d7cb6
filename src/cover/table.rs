//! The arrays that make up the arena.

use std::ops::{Index, IndexMut, Range};

/// A power of two, so that an index is brought into range with one AND, and needs neither a bounds
/// check nor `unsafe`.
pub const CAPACITY: usize = 1 << 12;
/// Unused. Tables whose distance is a multiple of 4 KiB look alike to the CPU's store buffer.
const PADDING: usize = 416;

/// An array for nodes or items. It lies inline, so that all tables share one base register.
#[repr(align(64))]
pub struct Table<T>([T; CAPACITY + PADDING]);

impl<T: Copy + Default> Table<T> {
    pub fn new() -> Self {
        Self([T::default(); _])
    }

    #[inline(always)]
    pub fn slice(&self, range: Range<usize>) -> &[T] {
        &self.0[..CAPACITY][range]
    }

    #[inline(always)]
    pub fn slice_mut(&mut self, range: Range<usize>) -> &mut [T] {
        &mut self.0[..CAPACITY][range]
    }
}

impl<T> Index<u16> for Table<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, index: u16) -> &T {
        debug_assert!(usize::from(index) < CAPACITY);
        &self.0[usize::from(index) % CAPACITY]
    }
}

impl<T> IndexMut<u16> for Table<T> {
    #[inline(always)]
    fn index_mut(&mut self, index: u16) -> &mut T {
        debug_assert!(usize::from(index) < CAPACITY);
        &mut self.0[usize::from(index) % CAPACITY]
    }
}
