//! Converts between planes and lane rows, in place.
//!
//! Each third of the memory is 128 vectors, and each 128-bit block of them is a square bit matrix.
//! It is transposed in two stages: the bits within 8 x 8 squares, and the squares as bytes.

use fearless_simd::{prelude::*, u8x16};

use super::{CHUTES, ChutePlanes, Plane};
use crate::engine::triads::unrolled::little_endian;

/// The groups of eight planes that hold the permutations of a chute.
const USED_GROUPS: usize = 7;

type Pairs<S> = [(Plane<S>, Plane<S>); 4];

#[inline(never)]
pub fn to_rows<S: Simd>(simd: S, chutes: &mut [ChutePlanes<S>; CHUTES]) {
    simd.vectorize(
        #[inline(always)]
        || {
            transpose_used_bits::<S>(chutes);
            transpose_bytes(simd, chutes);
        },
    );
}

#[inline(never)]
pub fn to_planes<S: Simd>(simd: S, chutes: &mut [ChutePlanes<S>; CHUTES]) {
    simd.vectorize(
        #[inline(always)]
        || {
            transpose_bytes(simd, chutes);
            transpose_used_bits::<S>(chutes);
        },
    );
}

#[inline(always)]
fn transpose_used_bits<S: Simd>(chutes: &mut [ChutePlanes<S>; CHUTES]) {
    for (number, chute) in chutes.iter_mut().enumerate() {
        // The first chute has one more group, which holds the split.
        for group in &mut chute.as_chunks_mut().0[..USED_GROUPS + usize::from(number == 0)] {
            transpose_bits::<S>(group);
        }
    }
}

/// Bit `i` of each byte of vector `k` changes places with bit `k` of that byte in vector `i`.
#[inline(always)]
fn transpose_bits<S: Simd>(group: &mut [Plane<S>; 8]) {
    let [a, b, c, d, e, f, g, h] = *group;
    let [(a, b), (c, d), (e, f), (g, h)] = exchange::<S>([(a, b), (c, d), (e, f), (g, h)], 1, 0x55);
    let [(a, c), (b, d), (e, g), (f, h)] = exchange::<S>([(a, c), (b, d), (e, g), (f, h)], 2, 0x33);
    let [(a, e), (b, f), (c, g), (d, h)] = exchange::<S>([(a, e), (b, f), (c, g), (d, h)], 4, 0x0f);
    *group = [a, b, c, d, e, f, g, h];
}

/// In each pair, swaps the bits of the second vector that `pattern` selects in each byte with the
/// bits of the first vector that are `distance` higher.
#[inline(always)]
fn exchange<S: Simd>(mut pairs: Pairs<S>, distance: u32, pattern: u8) -> Pairs<S> {
    for (first, second) in &mut pairs {
        let (a, b, low) = (*first, *second, u64::from_ne_bytes([pattern; 8]));
        // AVX-512 selects bits in one instruction. Elsewhere that takes three.
        (*first, *second) = if Plane::<S>::LEN == 8 {
            (a & low | b << distance & !low, a >> distance & low | b & !low)
        } else {
            let differences = (a >> distance ^ b) & low;
            (a ^ differences << distance, b ^ differences)
        };
    }
    pairs
}

#[inline(always)]
fn transpose_bytes<S: Simd>(simd: S, chutes: &mut [ChutePlanes<S>; CHUTES]) {
    for third in chutes.as_chunks_mut::<2>().0 {
        for offset in 0..8 {
            let mut vectors = [S::u8s::splat(simd, 0); 16];
            for (index, vector) in vectors.iter_mut().enumerate() {
                *vector = little_endian(third[index / 8][index % 8 * 8 + offset]).bitcast();
            }
            // Four perfect shuffles of 256 bytes exchange the two halves of their index.
            let vectors = shuffle::<S>(shuffle::<S>(shuffle::<S>(shuffle::<S>(vectors))));
            for (index, vector) in vectors.iter().enumerate() {
                third[index / 8][index % 8 * 8 + offset] =
                    little_endian(vector.bitcast::<Plane<S>>());
            }
        }
    }
}

#[inline(always)]
fn shuffle<S: Simd>(old: [S::u8s; 16]) -> [S::u8s; 16] {
    let mut new = old;
    for index in 0..8 {
        (new[2 * index], new[2 * index + 1]) =
            interleave_blocks::<S, 1>(old[index], old[index + 8]);
    }
    new
}

/// Interleaves the elements of `SIZE` bytes within each 128-bit block of `a` and `b`. The compiler
/// makes that one instruction for each half.
#[inline(always)]
pub fn interleave_blocks<S: Simd, const SIZE: usize>(a: S::u8s, b: S::u8s) -> (S::u8s, S::u8s) {
    let (sources, from_b) = const {
        let (mut sources, mut from_b, mut to) = ([0; 16], [0; 16], 0);
        while to < 16 {
            sources[to] = (to / (2 * SIZE) * SIZE + to % SIZE) as u8;
            from_b[to] = (to / SIZE % 2 * 0xff) as u8;
            to += 1;
        }
        (sources, from_b)
    };
    let low = S::u8s::block_splat(u8x16::simd_from(a.token(), sources));
    let (high, from_b) = (low + 8, S::u8s::block_splat(u8x16::simd_from(a.token(), from_b)));
    match (S::u8s::LEN, SIZE) {
        (16, 1) => a.interleave(b),
        (16, 2) => {
            let (low, high) = a.bitcast::<S::u16s>().interleave(b.bitcast::<S::u16s>());
            (low.bitcast(), high.bitcast())
        }
        _ => (
            a.swizzle_dyn_within_blocks(low) & !from_b | b.swizzle_dyn_within_blocks(low) & from_b,
            a.swizzle_dyn_within_blocks(high) & !from_b
                | b.swizzle_dyn_within_blocks(high) & from_b,
        ),
    }
}
