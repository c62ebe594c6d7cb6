//! Where one puzzle branches, by the rule in [`triads`](crate::engine::triads).

use fearless_simd::prelude::*;

use super::{Sets, Triads, in_chute, turn};
use crate::engine::triads::unrolled::several;

/// The number of each lane's band, and of its stack. Stacks come after bands.
const BANDS: [u16; 16] = [0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 2, 7, 7, 7, 7];
const STACKS: [u16; 16] = [3, 4, 5, 7, 3, 4, 5, 7, 3, 4, 5, 7, 7, 7, 7, 7];

impl<S: Simd> Triads<S> {
    /// Takes the first branch of a settled state, and returns the second. `None` if it is solved.
    #[inline(always)]
    pub fn split(&mut self) -> Option<Self> {
        if self.is_solved() {
            return None;
        }
        let bands = Chutes::<S, false>::survey(self.rows);
        let stacks = Chutes::<S, true>::survey(self.columns);
        let best = bands.rank.min(stacks.rank).reduce_min();
        Some(Self {
            rows: branch(&mut self.rows, bands.chosen_digit(best)),
            columns: branch(&mut self.columns, stacks.chosen_digit(best)),
        })
    }
}

/// What the choice needs to know of the bands, or of the `STACK`s.
struct Chutes<S: Simd, const STACK: bool> {
    /// The digits with several triads in each box.
    roaming: Sets<S>,
    /// In each box, the digits of its chute that are open, and those that are wide.
    open: Sets<S>,
    wide: Sets<S>,
    /// The least is that of the chute to split. No two chutes have the same.
    rank: Sets<S>,
}

impl<S: Simd, const STACK: bool> Chutes<S, STACK> {
    #[inline(always)]
    fn survey(triads: [Sets<S>; 3]) -> Self {
        let roaming = several(triads);
        let open = in_chute::<S, STACK>(roaming);
        let wide = in_chute::<S, STACK>(triads[0] & triads[1] & triads[2]);
        let number = Sets::simd_from(open.simd, if STACK { STACKS } else { BANDS });
        // A closed chute wraps round to the greatest ranks.
        let rank = ((open.count_ones() << 1) + wide.count_ones() - 1) << 3 | number;
        Self { roaming, open, wide, rank }
    }

    /// The digit to split, in the box where it is split, if the chute of rank `best` is one of these.
    #[inline(always)]
    fn chosen_digit(&self, best: u16) -> Sets<S> {
        let none = Sets::splat(self.open.simd, 0);
        let narrow = self.open & !self.wide;
        let digits = narrow.simd_eq(0).select(self.open, narrow);
        let digit = self.rank.simd_eq(best).select(digits & (none - digits), none);
        // An open digit roams in two boxes or all three, so the first of them is never the third.
        let place = Sets::simd_from(none.simd, if STACK { BANDS } else { STACKS });
        let place = place - if STACK { 0 } else { 3 };
        let in_second = digit & !turn::<S, STACK, 2>(self.roaming);
        place.simd_eq(0).select(digit & self.roaming, place.simd_eq(1).select(in_second, none))
    }
}

/// Keeps `digit` in the first of its `triads`, and returns them with the digit in its others.
#[inline(always)]
fn branch<S: Simd>(triads: &mut [Sets<S>; 3], digit: Sets<S>) -> [Sets<S>; 3] {
    let [first, second, third] = *triads;
    *triads = [first, second & !(digit & first), third & !digit];
    [first & !digit, second & !(digit & !first), third]
}
