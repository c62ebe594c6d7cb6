//! Where one puzzle branches, by the rule in [`triads`](crate::engine::triads).

use fearless_simd::prelude::*;

use super::{Sets, Triads, in_chute, rotate};
use crate::engine::triads::unrolled::several;
use crate::puzzle::Digits;

/// The chute number of each lane's band (0 to 2) and stack (3 to 5), or 7 for none.
const BANDS: [u16; 16] = [0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 2, 7, 7, 7, 7];
const STACKS: [u16; 16] = [3, 4, 5, 7, 3, 4, 5, 7, 3, 4, 5, 7, 7, 7, 7, 7];

impl<S: Simd> Triads<S> {
    /// Takes the first branch of a settled state, and returns the second. `None` if it is solved.
    #[inline(always)]
    pub fn split(&mut self) -> Option<Self> {
        if self.is_solved() {
            return None;
        }
        let (band_ranks, band_digits) = rank_chutes::<S, false>(self.rows, self.columns);
        let (stack_ranks, stack_digits) = rank_chutes::<S, true>(self.columns, self.rows);
        let best = band_ranks.min(stack_ranks).reduce_min();
        Some(Self {
            rows: branch::<S, false>(&mut self.rows, where_equal(band_ranks, best, band_digits)),
            columns: branch::<S, true>(
                &mut self.columns,
                where_equal(stack_ranks, best, stack_digits),
            ),
        })
    }

    /// As [`split`](Self::split), but on a given `digit`, which must be open in `chute`.
    #[inline(always)]
    pub fn split_on(&mut self, chute: u16, digit: Digits) -> Self {
        let simd = self.rows[0].simd;
        let (bands, stacks) = (Sets::simd_from(simd, BANDS), Sets::simd_from(simd, STACKS));
        let digit = Sets::splat(simd, digit);
        Self {
            rows: branch::<S, false>(&mut self.rows, where_equal(bands, chute, digit)),
            columns: branch::<S, true>(&mut self.columns, where_equal(stacks, chute, digit)),
        }
    }
}

/// For each band, or each `STACK`, a unique rank (the least is split) and the digit to split on.
#[inline(always)]
fn rank_chutes<S: Simd, const STACK: bool>(
    own: [Sets<S>; 3],
    across: [Sets<S>; 3],
) -> (Sets<S>, Sets<S>) {
    let open = in_chute::<S, STACK>(several(own));
    let pointing = in_chute::<S, STACK>(several(own) & !several(across));
    let wide = in_chute::<S, STACK>(own[0] & own[1] & own[2]);
    let number = Sets::simd_from(open.simd, if STACK { STACKS } else { BANDS });
    // For a chute without open digits, the subtraction wraps round to the greatest ranks.
    let rank = (open.count_ones() + pointing.count_ones() - 1) << 3 | number;
    let digits = if_possible_without(if_possible_without(open, pointing), wide);
    (rank, digits & !(digits - 1))
}

#[inline(always)]
fn if_possible_without<S: Simd>(digits: Sets<S>, avoided: Sets<S>) -> Sets<S> {
    (digits & !avoided).simd_eq(0).select(digits, digits & !avoided)
}

#[inline(always)]
fn where_equal<S: Simd>(numbers: Sets<S>, wanted: u16, sets: Sets<S>) -> Sets<S> {
    numbers.simd_eq(wanted).select(sets, Sets::splat(sets.simd, 0))
}

/// Keeps the first branch and returns the second. `digit` is zero outside the chute to split.
#[inline(always)]
fn branch<S: Simd, const STACK: bool>(triads: &mut [Sets<S>; 3], digit: Sets<S>) -> [Sets<S>; 3] {
    // An open digit has several triads in two boxes or all three, so the split is never in the
    // third box.
    let (places, first) = if STACK { (BANDS, 0) } else { (STACKS, 3) };
    let (places, unconfined) = (Sets::simd_from(digit.simd, places), several(*triads));
    let in_second = where_equal(places, first + 1, !rotate::<S, STACK, 2>(unconfined));
    let digit = digit & (where_equal(places, first, unconfined) | in_second);

    let [first, second, third] = *triads;
    *triads = [first, second & !(digit & first), third & !digit];
    [first & !digit, second & !(digit & !first), third]
}
