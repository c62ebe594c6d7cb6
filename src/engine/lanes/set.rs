//! Sets of lanes, as bits.

use std::ops::{BitAnd, BitOr, Sub};

use fearless_simd::prelude::*;

/// The most lanes of any vector.
pub const MOST_LANES: usize = 32;

/// A set of lanes. It iterates in ascending order.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct LaneSet(u64);

impl LaneSet {
    #[inline(always)]
    pub fn all<S: Simd>() -> Self {
        Self((1 << S::u16s::LEN) - 1)
    }

    #[inline(always)]
    pub fn of<S: Simd>(mask: S::mask16s) -> Self {
        Self(mask.to_bitmask())
    }

    #[inline(always)]
    pub fn mask<S: Simd>(self, simd: S) -> S::mask16s {
        S::mask16s::from_bitmask(simd, self.0)
    }

    pub fn only(lane: usize) -> Self {
        Self(1 << lane)
    }

    /// The first `count` lanes.
    #[inline(always)]
    pub fn first(self, count: usize) -> Self {
        match self.len() as usize <= count {
            true => self,
            false => self.take(count).collect(),
        }
    }

    /// The lanes from `8 * group` on, as eight bits.
    pub fn group(self, group: usize) -> u8 {
        (self.0 >> (8 * group)) as u8
    }

    pub fn len(self) -> u64 {
        self.0.count_ones().into()
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn contains(self, lane: usize) -> bool {
        self.0 >> lane & 1 != 0
    }
}

impl Iterator for LaneSet {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        let lane = (self.0 != 0).then(|| self.0.trailing_zeros() as usize);
        self.0 &= self.0.wrapping_sub(1);
        lane
    }
}

impl FromIterator<usize> for LaneSet {
    fn from_iter<I: IntoIterator<Item = usize>>(lanes: I) -> Self {
        lanes.into_iter().fold(Self::default(), |set, lane| set | Self::only(lane))
    }
}

impl BitAnd for LaneSet {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for LaneSet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Sub for LaneSet {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}
