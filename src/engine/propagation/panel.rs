//! The candidates of 96 cells, and the sets of those cells that pass a test, as bits.

use fearless_simd::prelude::*;
use fearless_simd::u16x32;

pub const PANEL: usize = 96;
/// Enough for a samurai.
pub const MOST_PANELS: usize = 4;
pub const ALL_CELLS: u128 = (1 << PANEL) - 1;

/// A value for each of 96 cells. A board has as many panels as its cells need.
pub type Panel = [u16; PANEL];

/// The cells at which `test` of the values in two panels is 0.
#[inline(always)]
fn zero_at<S: Simd>(
    simd: S,
    [one, other]: [&Panel; 2],
    test: impl Fn(u16x32<S>, u16x32<S>) -> u16x32<S>,
) -> u128 {
    let mut bits = 0;
    for part in 0..PANEL / 32 {
        let one = u16x32::from_slice(simd, &one[32 * part..][..32]);
        let other = u16x32::from_slice(simd, &other[32 * part..][..32]);
        bits |= u128::from(test(one, other).simd_eq(0).to_bitmask()) << (32 * part);
    }
    bits
}

#[inline(always)]
pub fn differing<S: Simd>(simd: S, one: &Panel, other: &Panel) -> u128 {
    zero_at(
        simd,
        [one, other],
        #[inline(always)]
        |one, other| one ^ other,
    ) ^ ALL_CELLS
}

#[inline(always)]
pub fn has_empty_cell<S: Simd>(simd: S, cells: &Panel) -> bool {
    let mut least = u16x32::splat(simd, 1);
    for part in cells.as_chunks::<32>().0 {
        least = least.min(u16x32::from_slice(simd, part));
    }
    least.simd_eq(0).any_true()
}

/// The cells with one candidate, or none.
#[inline(always)]
pub fn without_choice<S: Simd>(simd: S, cells: &Panel) -> u128 {
    zero_at(
        simd,
        [cells; 2],
        #[inline(always)]
        |digits, _| digits & (digits - 1),
    )
}
