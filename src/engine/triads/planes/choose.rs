//! Where each lane branches, by the rule in [`triads`](crate::engine::triads).
//!
//! A number is an array of planes here, with its lowest bit first.

use fearless_simd::prelude::*;

use super::gates::{any, parity, several};
use super::row::{CHUTE_BITS, DIGIT_BITS, SPLIT_AT};
use super::{CHUTES, ChutePlanes, Plane};
use crate::engine::triads::unrolled::three;

/// A set of lanes for each digit.
pub type PerDigit<S> = [Plane<S>; 9];

pub struct LaneFlags<S: Simd> {
    /// The lanes in which some digit has no permutation left in some chute.
    pub dead: Plane<S>,
    /// The lanes in which some digit has several permutations in some chute.
    pub open: Plane<S>,
}

/// Finds the dead and open lanes. With `SPLITS`, also writes each lane's split at [`SPLIT_AT`].
#[inline(never)]
pub fn classify<S: Simd, const SPLITS: bool>(
    simd: S,
    chutes: &mut [ChutePlanes<S>; CHUTES],
    pointing: &[PerDigit<S>; CHUTES],
) -> LaneFlags<S> {
    simd.vectorize(
        #[inline(always)]
        || {
            let none = Plane::<S>::splat(simd, 0);
            let mut flags = LaneFlags::<S> { dead: none, open: none };
            let (mut least_rank, mut split) = ([!none; 5], [none; DIGIT_BITS + CHUTE_BITS]);
            for (number, (chute, pointing)) in chutes.iter().zip(pointing).enumerate() {
                let (mut open, mut wide, mut is_open) = ([none; 9], [none; 9], none);
                for digit in 0..9 {
                    let even = three!(j => chute[9 * j + digit]);
                    let odd = three!(j => chute[9 * (3 + j) + digit]);
                    let (is_mixed, has_two_alike) =
                        (any::<S>(even) & any::<S>(odd), several::<S>(even) | several::<S>(odd));
                    flags.dead |= !(any::<S>(even) | any::<S>(odd));
                    // Three permutations of one parity cover all triads, so all six would be left.
                    (open[digit], wide[digit]) =
                        (is_mixed | has_two_alike, is_mixed & has_two_alike);
                    is_open |= open[digit];
                }
                flags.open |= is_open;
                if SPLITS {
                    let rank = sum::<S>(&open, pointing);
                    let is_better = is_open & is_less::<S>(&rank, &least_rank);
                    let digits =
                        if_possible_without::<S>(&if_possible_without::<S>(&open, pointing), &wide);
                    replace::<S>(&mut least_rank, &rank, is_better);
                    replace::<S>(&mut split, &first::<S>(&digits), is_better);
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
            flags
        },
    )
}

/// The sum and the carry of three bits.
#[inline(always)]
fn add<S: Simd>(bits: [Plane<S>; 3]) -> (Plane<S>, Plane<S>) {
    (parity::<S>(bits), several::<S>(bits))
}

/// The number of `digits`, as one bit worth 1, two worth 2, and one worth 4.
#[inline(always)]
fn count<S: Simd>(digits: &PerDigit<S>) -> [Plane<S>; 4] {
    let groups = three!(i => add::<S>(three!(j => digits[3 * i + j])));
    let ((one, two), (other_two, four)) =
        (add::<S>(three!(i => groups[i].0)), add::<S>(three!(i => groups[i].1)));
    [one, two, other_two, four]
}

/// The number of digits in `a` plus that in `b`.
#[inline(always)]
fn sum<S: Simd>(a: &PerDigit<S>, b: &PerDigit<S>) -> [Plane<S>; 5] {
    let (a, b) = (count::<S>(a), count::<S>(b));
    let (two, four_a) = add::<S>([a[0] & b[0], a[1], a[2]]);
    let (two, four_b) = add::<S>([two, b[1], b[2]]);
    let (four, eight_a) = add::<S>([a[3], b[3], four_a]);
    let eight_b = four & four_b;
    [a[0] ^ b[0], two, four ^ four_b, eight_a ^ eight_b, eight_a & eight_b]
}

#[inline(always)]
fn is_less<S: Simd>(a: &[Plane<S>; 5], b: &[Plane<S>; 5]) -> Plane<S> {
    let mut borrow = !a[0] & b[0];
    for bit in 1..5 {
        borrow = several::<S>([!a[bit], b[bit], borrow]);
    }
    borrow
}

#[inline(always)]
fn replace<S: Simd>(old: &mut [Plane<S>], new: &[Plane<S>], lanes: Plane<S>) {
    for (old, &new) in old.iter_mut().zip(new) {
        *old ^= (*old ^ new) & lanes;
    }
}

#[inline(always)]
fn if_possible_without<S: Simd>(digits: &PerDigit<S>, avoided: &PerDigit<S>) -> PerDigit<S> {
    let is_possible =
        any::<S>(three!(i => any::<S>(three!(j => digits[3 * i + j] & !avoided[3 * i + j]))));
    let mut left = *digits;
    three!(i => three!(j => left[3 * i + j] &= !(avoided[3 * i + j] & is_possible)));
    left
}

/// The index, from 0, of the first of the `digits`.
#[inline(always)]
fn first<S: Simd>(digits: &PerDigit<S>) -> [Plane<S>; DIGIT_BITS] {
    let none = Plane::<S>::splat(digits[0].token(), 0);
    let (mut number, mut seen) = ([none; DIGIT_BITS], none);
    three!(i => three!(j => {
        let digit = 3 * i + j;
        for (bit, plane) in number.iter_mut().enumerate() {
            if digit >> bit & 1 == 1 {
                *plane |= digits[digit] & !seen;
            }
        }
        seen |= digits[digit];
    }));
    number
}
