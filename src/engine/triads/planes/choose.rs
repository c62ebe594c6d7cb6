//! Where each lane branches, by the rule in [`triads`](crate::engine::triads).
//!
//! A number is an array of planes here, with its lowest bit first.

use fearless_simd::prelude::*;

use super::{CHUTES, Chute, Plane};
use crate::engine::triads::unrolled::{any, parity, several, three};

/// The planes of the first chute that name the digit to split, and then its chute.
const SPLIT_AT: usize = 56;
const DIGIT_BITS: usize = 4;
const CHUTE_BITS: usize = 3;

pub struct Survey<S: Simd> {
    /// Some digit has no permutation in some chute.
    pub dead: Plane<S>,
    /// Some digit has several.
    pub open: Plane<S>,
}

/// With `SPLITS`, it also writes the digit and the chute to split into the spare planes.
#[inline(never)]
pub fn survey<S: Simd, const SPLITS: bool>(simd: S, chutes: &mut [Chute<S>; CHUTES]) -> Survey<S> {
    simd.vectorize(
        #[inline(always)]
        || {
            let none = Plane::<S>::splat(simd, 0);
            let mut survey = Survey::<S> { dead: none, open: none };
            let (mut least_rank, mut split) = ([!none; 5], [none; DIGIT_BITS + CHUTE_BITS]);
            for (number, chute) in chutes.iter().enumerate() {
                let (mut open, mut wide, mut is_open) = ([none; 9], [none; 9], none);
                for digit in 0..9 {
                    let even = three!(j => chute[9 * j + digit]);
                    let odd = three!(j => chute[9 * (3 + j) + digit]);
                    let (is_mixed, has_two_alike) =
                        (any(even) & any(odd), several(even) | several(odd));
                    survey.dead |= !(any(even) | any(odd));
                    // Two even permutations and the third would leave every triad, and all six.
                    (open[digit], wide[digit]) =
                        (is_mixed | has_two_alike, is_mixed & has_two_alike);
                    is_open |= open[digit];
                }
                survey.open |= is_open;
                if SPLITS {
                    let rank = rank::<S>(&open, &wide);
                    let is_better = is_open & is_less::<S>(&rank, &least_rank);
                    replace::<S>(&mut least_rank, &rank, is_better);
                    replace::<S>(&mut split, &digit_to_split::<S>(&open, &wide), is_better);
                    for (bit, plane) in split[DIGIT_BITS..].iter_mut().enumerate() {
                        *plane = if number >> bit & 1 == 1 {
                            *plane | is_better
                        } else {
                            *plane & !is_better
                        };
                    }
                }
            }
            if SPLITS {
                chutes[0][SPLIT_AT..][..split.len()].copy_from_slice(&split);
            }
            survey
        },
    )
}

/// The sum and the carry of three bits.
#[inline(always)]
fn add<S: Simd>(bits: [Plane<S>; 3]) -> (Plane<S>, Plane<S>) {
    (parity(bits), several(bits))
}

/// The number of `digits`, as one bit worth 1 and four that are each worth 2.
#[inline(always)]
fn count<S: Simd>(digits: &[Plane<S>; 9]) -> (Plane<S>, [Plane<S>; 3], Plane<S>) {
    let groups = three!(i => add::<S>(three!(j => digits[3 * i + j])));
    let (one, carry) = add::<S>(three!(i => groups[i].0));
    (one, three!(i => groups[i].1), carry)
}

/// Twice the open digits, plus the wide ones.
#[inline(always)]
fn rank<S: Simd>(open: &[Plane<S>; 9], wide: &[Plane<S>; 9]) -> [Plane<S>; 5] {
    let (one, twos, two_a) = count::<S>(wide);
    let (two_b, fours, four_a) = count::<S>(open);
    let (two_c, four_b) = add::<S>(twos);
    let (two, four_c) = add::<S>([two_a, two_b, two_c]);
    let (four_d, eight_a) = add::<S>(fours);
    let (four_e, eight_b) = add::<S>([four_a, four_b, four_c]);
    let (eight, sixteen) = add::<S>([eight_a, eight_b, four_d & four_e]);
    [one, two, four_d ^ four_e, eight, sixteen]
}

#[inline(always)]
fn is_less<S: Simd>(a: &[Plane<S>; 5], b: &[Plane<S>; 5]) -> Plane<S> {
    let mut borrow = !a[0] & b[0];
    for bit in 1..5 {
        borrow = several([!a[bit], b[bit], borrow]);
    }
    borrow
}

#[inline(always)]
fn replace<S: Simd>(old: &mut [Plane<S>], new: &[Plane<S>], lanes: Plane<S>) {
    for (old, &new) in old.iter_mut().zip(new) {
        *old ^= (*old ^ new) & lanes;
    }
}

/// The first digit with two permutations, or if there is none, the first that is open.
#[inline(always)]
fn digit_to_split<S: Simd>(open: &[Plane<S>; 9], wide: &[Plane<S>; 9]) -> [Plane<S>; DIGIT_BITS] {
    let has_narrow = any(three!(i => any(three!(j => open[3 * i + j] & !wide[3 * i + j]))));
    let none = Plane::<S>::splat(has_narrow.token(), 0);
    let (mut number, mut seen) = ([none; DIGIT_BITS], none);
    three!(i => three!(j => {
        let digit = 3 * i + j;
        let is_first = open[digit] & !(wide[digit] & has_narrow) & !seen;
        seen |= is_first;
        for (bit, plane) in number.iter_mut().enumerate() {
            if digit >> bit & 1 == 1 {
                *plane |= is_first;
            }
        }
    }));
    number
}

/// Takes the first branch of the split that they name in some lanes, and the second in others.
#[inline(never)]
pub fn branch<S: Simd>(
    simd: S,
    chutes: &mut [Chute<S>; CHUTES],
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
                    let picked =
                        three!(i => any(three!(j => digits[3 * i + j] & is_digit[3 * i + j])));
                    *chosen |= any(picked) & is_chute;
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

/// For each value, those of the `lanes` in which `number` has it.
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
    let triads = three!(place => three!(line => digit[(place + 2 * line) % 3] | digit[3 + (place + line) % 3]));
    let roams_in_first_box = several(triads[0]);
    let mut through = [Plane::<S>::splat(digit[0].token(), 0); 6];
    // An open digit roams in two boxes or all three, and it has a triad before the last there.
    for (place, is_box) in [roams_in_first_box, !roams_in_first_box].into_iter().enumerate() {
        for (line, is_line) in [triads[place][0], !triads[place][0]].into_iter().enumerate() {
            through[(place + 2 * line) % 3] |= is_box & is_line;
            through[3 + (place + line) % 3] |= is_box & is_line;
        }
    }
    through
}
