//! Small building blocks of both vector kernels.

use std::ops::{BitAnd, BitOr};

use fearless_simd::prelude::*;

/// `[body(0), body(1), body(2)]`. Unlike a loop or a closure, this is sure to be unrolled and
/// inlined, which keeps the arrays in registers.
macro_rules! three {
    ($index:ident => $body:expr) => {
        [three!(@ $index 0 $body), three!(@ $index 1 $body), three!(@ $index 2 $body)]
    };
    (@ $index:ident $value:literal $body:expr) => {{
        let $index: usize = $value;
        $body
    }};
}
pub(super) use three;

/// The bits that are in at least one of three sets.
#[inline(always)]
pub fn any<T: BitOr<Output = T>>([a, b, c]: [T; 3]) -> T {
    a | b | c
}

/// The bits that are in at least two of three sets.
#[inline(always)]
pub fn several<T: Copy + BitAnd<Output = T> + BitOr<Output = T>>([a, b, c]: [T; 3]) -> T {
    (a & b) | (c & (a | b))
}

/// The bits that are in either of the two sets other than the one at `index`.
#[inline(always)]
pub fn others<T: Copy + BitOr<Output = T>>(sets: [T; 3], index: usize) -> T {
    sets[(index + 1) % 3] | sets[(index + 2) % 3]
}

/// Converts between the CPU's byte order and the little-endian order that the shuffles assume.
#[inline(always)]
pub fn little_endian<S: Simd, V: SimdInt<S>>(vector: V) -> V {
    if cfg!(target_endian = "big") { vector.swap_bytes() } else { vector }
}
