//! Taking one branch of a split, in all lanes at once.

use fearless_simd::prelude::*;

use super::gates::{or_both, several};
use super::row::{CHUTE_BITS, DIGIT_BITS, SPLIT_AT};
use super::{CHUTES, ChutePlanes, Plane};
use crate::engine::triads::unrolled::three;

/// Takes the first branch of each lane's split in the lanes `first`, and the second in `second`.
#[inline(never)]
pub fn branch<S: Simd>(
    simd: S,
    chutes: &mut [ChutePlanes<S>; CHUTES],
    first: Plane<S>,
    second: Plane<S>,
) {
    simd.vectorize(
        #[inline(always)]
        || {
            let split = &chutes[0][SPLIT_AT..];
            let is_digit: [_; 9] = decode::<S, _>(&split[..DIGIT_BITS], first | second);
            let is_chute: [_; CHUTES] =
                decode::<S, _>(&split[DIGIT_BITS..][..CHUTE_BITS], first | second);
            let mut chosen = [Plane::<S>::splat(simd, 0); 6];
            for (chute, is_chute) in chutes.iter().zip(is_chute) {
                for (chosen, digits) in chosen.iter_mut().zip(chute.as_chunks::<9>().0) {
                    let mut picked = digits[0] & is_digit[0];
                    three!(i => three!(j => if i + j > 0 {
                        picked = or_both::<S>(picked, digits[3 * i + j], is_digit[3 * i + j]);
                    }));
                    *chosen = or_both::<S>(*chosen, picked, is_chute);
                }
            }
            let in_first = first_branch::<S>(chosen);
            for (chute, is_chute) in chutes.iter_mut().zip(is_chute) {
                for (digits, in_first) in chute.as_chunks_mut::<9>().0.iter_mut().zip(in_first) {
                    let lost = (in_first ^ first) & is_chute;
                    three!(i => three!(j => digits[3 * i + j] &= !(lost & is_digit[3 * i + j])));
                }
            }
        },
    );
}

/// For each value, the `lanes` in which `number` equals it. `number` has its lowest bit first.
#[inline(always)]
fn decode<S: Simd, const VALUES: usize>(
    number: &[Plane<S>],
    lanes: Plane<S>,
) -> [Plane<S>; VALUES] {
    let mut is_value = [lanes; VALUES];
    for (value, lanes) in is_value.iter_mut().enumerate() {
        for (bit, &plane) in number.iter().enumerate() {
            *lanes &= if value >> bit & 1 == 1 { plane } else { !plane };
        }
    }
    is_value
}

/// Which of the six permutations go through the triad that an open digit is split on.
#[inline(always)]
fn first_branch<S: Simd>(digit: [Plane<S>; 6]) -> [Plane<S>; 6] {
    let triads = three!(place => three!(line => {
        digit[(place + 2 * line) % 3] | digit[3 + (place + line) % 3]
    }));
    let is_in_first_box = several::<S>(triads[0]);
    let mut through = [Plane::<S>::splat(digit[0].token(), 0); 6];
    // The split is in one of the first two boxes, and on one of the first two triads there.
    for (place, is_box) in [is_in_first_box, !is_in_first_box].into_iter().enumerate() {
        for (line, is_line) in [triads[place][0], !triads[place][0]].into_iter().enumerate() {
            through[(place + 2 * line) % 3] |= is_box & is_line;
            through[3 + (place + line) % 3] |= is_box & is_line;
        }
    }
    through
}
