//! The fixed-size arrays of [`Quads`](super::Quads).

use std::ops::{Index, IndexMut, Range};

use super::ROW;

/// An array indexed by node or item. It is stored inline, so that all such arrays share one base
/// register.
///
/// `CAPACITY` is a power of two, so one AND brings an index into range, without a bounds check or
/// `unsafe`. Making the arrays so large that no index needs a mask gains under 5%.
#[repr(C, align(64))]
pub struct MaskedArray<T, const CAPACITY: usize> {
    values: [T; CAPACITY],
    /// Keeps arrays from lying a multiple of 4 KiB apart, which the CPU's store buffer confuses.
    padding: [u8; 832],
}

impl<T: Copy + Default, const CAPACITY: usize> MaskedArray<T, CAPACITY> {
    pub fn new() -> Self {
        Self { values: [T::default(); _], padding: [0; _] }
    }

    #[inline(always)]
    pub fn slice(&self, range: Range<usize>) -> &[T] {
        &self.values[range]
    }

    /// The [`ROW`] values that start at `ROW * number`.
    #[inline(always)]
    pub fn row(&mut self, number: usize) -> &mut [T; ROW] {
        &mut self.values.as_chunks_mut().0[number % (CAPACITY / ROW)]
    }

    #[inline(always)]
    pub fn slice_mut(&mut self, range: Range<usize>) -> &mut [T] {
        &mut self.values[range]
    }
}

impl<T, const CAPACITY: usize> Index<u16> for MaskedArray<T, CAPACITY> {
    type Output = T;

    #[inline(always)]
    fn index(&self, index: u16) -> &T {
        debug_assert!(usize::from(index) < CAPACITY);
        &self.values[usize::from(index) % CAPACITY]
    }
}

impl<T, const CAPACITY: usize> IndexMut<u16> for MaskedArray<T, CAPACITY> {
    #[inline(always)]
    fn index_mut(&mut self, index: u16) -> &mut T {
        debug_assert!(usize::from(index) < CAPACITY);
        &mut self.values[usize::from(index) % CAPACITY]
    }
}
