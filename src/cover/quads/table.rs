//! The arrays that make up the arena.

use std::ops::{Index, IndexMut, Range};

use super::ROW;

/// An array for nodes or items. It lies inline, so that all tables share one base register.
///
/// `CAPACITY` is a power of two, so that an index is brought into range with one AND, and needs neither
/// a bounds check nor `unsafe`.
#[repr(C, align(64))]
pub struct Table<T, const CAPACITY: usize> {
    values: [T; CAPACITY],
    /// Tables whose distance is a multiple of 4 KiB look alike to the CPU's store buffer.
    padding: [u8; 832],
}

impl<T: Copy + Default, const CAPACITY: usize> Table<T, CAPACITY> {
    pub fn new() -> Self {
        Self { values: [T::default(); _], padding: [0; _] }
    }

    #[inline(always)]
    pub fn slice(&self, range: Range<usize>) -> &[T] {
        &self.values[range]
    }

    /// The values in a row, by its number.
    #[inline(always)]
    pub fn row(&mut self, number: usize) -> &mut [T; ROW] {
        &mut self.values.as_chunks_mut().0[number % (CAPACITY / ROW)]
    }

    #[inline(always)]
    pub fn slice_mut(&mut self, range: Range<usize>) -> &mut [T] {
        &mut self.values[range]
    }
}

impl<T, const CAPACITY: usize> Index<u16> for Table<T, CAPACITY> {
    type Output = T;

    #[inline(always)]
    fn index(&self, index: u16) -> &T {
        debug_assert!(usize::from(index) < CAPACITY);
        &self.values[usize::from(index) % CAPACITY]
    }
}

impl<T, const CAPACITY: usize> IndexMut<u16> for Table<T, CAPACITY> {
    #[inline(always)]
    fn index_mut(&mut self, index: u16) -> &mut T {
        debug_assert!(usize::from(index) < CAPACITY);
        &mut self.values[usize::from(index) % CAPACITY]
    }
}
