//! Links a set of options, 27 lists at a time. No branch depends on which options there are.

use fearless_simd::{mask8x32, prelude::*, u8x32, u16x16, u64x4};

use super::lists::{DOWN, LENGTH, LINK_UNIT, Lists, UP};
use super::shape::{HEAD, LANES, OptionSets, SLOTS};

/// Where the low byte of a 16-bit lane lies.
const LOW: usize = cfg!(target_endian = "big") as usize;
/// A byte of an unused lane of [`OptionSets`], and so zero, in either half of a vector.
const ZERO: u8 = 6;

/// For lane `9 * group + slot`, the byte of three groups that has the slot's bit, and that bit.
const SLOT_BITS: [[u8; LANES]; 2] = {
    let (mut bytes, mut bits, mut lane) = ([ZERO; LANES], [1; LANES], 0);
    while lane < 3 * SLOTS {
        let (group, slot) = (lane / SLOTS, lane % SLOTS);
        (bytes[lane], bits[lane]) = ((2 * group + ((slot / 8) ^ LOW)) as u8, 1 << (slot % 8));
        lane += 1;
    }
    [bytes, bits]
};

/// The shuffle that exchanges the coordinates `a` and `c`.
const TRANSPOSED: [u8; LANES] = {
    let (mut bytes, mut byte) = ([0; LANES], 0);
    while byte < LANES {
        bytes[byte] = (8 * (byte / 2 % 4) + 2 * (byte / 8) + byte % 2) as u8;
        byte += 1;
    }
    bytes
};

/// For each `d`, the shuffle that brings one `byte` of each group to the lane of that group's own item.
const fn to_own_items(byte: usize) -> [[u8; LANES]; 3] {
    let (mut bytes, mut lane) = ([[ZERO; LANES]; 3], 0);
    while lane < 27 {
        bytes[lane % 3][lane] = (2 * (4 * (lane / 9) + lane / 3 % 3) + (byte ^ LOW)) as u8;
        lane += 1;
    }
    bytes
}

/// The low or the high `BYTE` of the groups with one `b`, in the lanes of their own items.
#[inline(always)]
pub fn by_own_item<S: Simd, const BYTE: usize>(sets: &[u16x16<S>; 3]) -> u8x32<S> {
    let simd = sets[0].simd;
    let mut bytes = u8x32::splat(simd, 0);
    for (sets, shuffle) in sets.iter().zip(const { to_own_items(BYTE) }) {
        bytes |= sets.bitcast::<u8x32<S>>().swizzle_dyn(u8x32::simd_from(simd, shuffle));
    }
    bytes
}

/// Makes `lists` hold exactly these `options`.
#[inline(never)]
pub fn link<S: Simd>(lists: &mut Lists, options: &OptionSets<S>) {
    let simd = options[0][0].simd;
    simd.vectorize(
        #[inline(always)]
        || {
            let (mut by_a, mut by_c) = ([[[0; 4]; 3]; 3], [[[0; 4]; 3]; 3]);
            for (b, sets) in options.iter().enumerate() {
                for (d, sets) in sets.iter().enumerate() {
                    by_a[b][d] = *sets.bitcast::<u64x4<S>>();
                    let transposed = sets.swizzle_dyn(u8x32::simd_from(simd, TRANSPOSED));
                    by_c[b][d] = *transposed.bitcast::<u64x4<S>>();
                }
            }
            let mut is_linked = [mask8x32::splat(simd, false); SLOTS];
            for (third, sets) in options.iter().enumerate() {
                let bytes = [by_own_item::<S, 0>(sets), by_own_item::<S, 1>(sets)];
                for (slot, is_linked) in is_linked.iter_mut().enumerate() {
                    *is_linked = (bytes[slot / 8] & 1 << (slot % 8)).simd_ne(0);
                }
                chain(simd, lists.rows(third), &is_linked);
                for (place, is_linked) in is_linked.iter_mut().enumerate() {
                    *is_linked = slots_of(simd, by_c[third][place % 3][place / 3]);
                }
                chain(simd, lists.rows(3 + third), &is_linked);
                for (place, is_linked) in is_linked.iter_mut().enumerate() {
                    *is_linked = slots_of(simd, by_a[place % 3][third][place / 3]);
                }
                chain(simd, lists.rows(6 + third), &is_linked);
                for (place, is_linked) in is_linked.iter_mut().enumerate() {
                    *is_linked = slots_of(simd, by_a[place / 3][place % 3][third]);
                }
                chain(simd, lists.rows(9 + third), &is_linked);
            }
        },
    );
}

/// A lane for each slot of three `groups`, which are three 16-bit lanes and an unused one.
#[inline(always)]
fn slots_of<S: Simd>(simd: S, groups: u64) -> mask8x32<S> {
    let (bytes, bits) =
        (u8x32::simd_from(simd, SLOT_BITS[0]), u8x32::simd_from(simd, SLOT_BITS[1]));
    (u64x4::splat(simd, groups).bitcast::<u8x32<S>>().swizzle_dyn_within_blocks(bytes) & bits)
        .simd_eq(bits)
}

/// Writes the links and the lengths of one bundle.
#[inline(always)]
fn chain<S: Simd>(simd: S, rows: &mut [[u8; LANES]], is_linked: &[mask8x32<S>; SLOTS]) {
    let head = u8x32::splat(simd, (LINK_UNIT * HEAD) as u8);
    let (mut above, mut below, mut length) = (head, head, u8x32::splat(simd, 0));
    for place in 0..SLOTS {
        let opposite = SLOTS - 1 - place;
        (rows[UP + place], rows[DOWN + opposite]) = (*above, *below);
        above = is_linked[place].select(u8x32::splat(simd, (LINK_UNIT * place) as u8), above);
        below = is_linked[opposite].select(u8x32::splat(simd, (LINK_UNIT * opposite) as u8), below);
        length -= is_linked[place].to_vector().cast_unsigned();
    }
    (rows[UP + HEAD], rows[DOWN + HEAD], rows[LENGTH]) = (*above, *below, *length);
}
