//! The arena behind the links.

use std::ops::{Index, IndexMut, Range};

/// An array with a place for every `u16`, so that indexing needs no bounds check and no `unsafe`.
///
/// Only the few kilobytes in use ever reach the cache.
pub struct Table<T>(Box<[T; 1 << 16]>);

impl<T: Copy + Default> Table<T> {
    pub fn new() -> Self {
        let entries = vec![T::default(); 1 << 16].try_into();
        Self(entries.unwrap_or_else(|_| unreachable!("the length is that of the array")))
    }

    #[inline(always)]
    pub fn slice(&self, range: Range<usize>) -> &[T] {
        &self.0[range]
    }

    #[inline(always)]
    pub fn slice_mut(&mut self, range: Range<usize>) -> &mut [T] {
        &mut self.0[range]
    }
}

impl<T> Index<u16> for Table<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, index: u16) -> &T {
        &self.0[usize::from(index)]
    }
}

impl<T> IndexMut<u16> for Table<T> {
    #[inline(always)]
    fn index_mut(&mut self, index: u16) -> &mut T {
        &mut self.0[usize::from(index)]
    }
}
