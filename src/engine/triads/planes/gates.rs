//! Logic with three inputs on planes. AVX-512 has an instruction for any such function, but the compiler
//! finds only some of them: it spends three instructions on [`several`].

use fearless_simd::prelude::*;

use super::Plane;
use crate::engine::triads::unrolled::three;

/// Applies an expression in three variables to three planes.
macro_rules! gate {
    ($inputs:expr, |$a:ident, $b:ident, $c:ident| $logic:expr) => {{
        const TRUTH_TABLE: i32 = {
            let ($a, $b, $c) = (0xf0, 0xcc, 0xaa);
            $logic & 0xff
        };
        let [$a, $b, $c] = $inputs;
        match super::gates::by_table::<S, TRUTH_TABLE>([$a, $b, $c]) {
            Some(output) => output,
            None => $logic,
        }
    }};
}
pub(super) use gate;

#[cfg(target_arch = "x86_64")]
fearless_simd::kernel!(
    #[inline(always)]
    fn ternary<const TRUTH_TABLE: i32>(simd: Avx512, inputs: [&[u64]; 3]) -> [u64; 8] {
        let [a, b, c] = three!(it => fearless_simd::u64x8::from_slice(simd, inputs[it]).into());
        let output = std::arch::x86_64::_mm512_ternarylogic_epi64::<TRUTH_TABLE>(a, b, c);
        *fearless_simd::u64x8::simd_from(simd, output)
    }
);

/// `None` without AVX-512.
#[inline(always)]
pub fn by_table<S: Simd, const TRUTH_TABLE: i32>(inputs: [Plane<S>; 3]) -> Option<Plane<S>> {
    #[cfg(target_arch = "x86_64")]
    if const { Plane::<S>::LEN == 8 } {
        let (simd, slices) = (inputs[0].token(), three!(it => inputs[it].as_slice()));
        let output = ternary::<TRUTH_TABLE>(simd.level().as_avx512()?, slices);
        return Some(Plane::<S>::from_slice(simd, &output));
    }
    _ = inputs;
    None
}

/// The lanes that are in at least one of three planes.
#[inline(always)]
pub fn any<S: Simd>(planes: [Plane<S>; 3]) -> Plane<S> {
    gate!(planes, |a, b, c| a | b | c)
}

/// The lanes that are in at least two of three planes.
#[inline(always)]
pub fn several<S: Simd>(planes: [Plane<S>; 3]) -> Plane<S> {
    gate!(planes, |a, b, c| a & b | c & (a | b))
}

/// The lanes that are in one of three planes, or in all.
#[inline(always)]
pub fn parity<S: Simd>(planes: [Plane<S>; 3]) -> Plane<S> {
    gate!(planes, |a, b, c| a ^ b ^ c)
}

/// The lanes of `sum`, and those that are in both `a` and `b`.
#[inline(always)]
pub fn or_both<S: Simd>(sum: Plane<S>, a: Plane<S>, b: Plane<S>) -> Plane<S> {
    gate!([sum, a, b], |sum, a, b| sum | a & b)
}
