//! The candidates of one position, numbered without gaps, so that a set of them is a few words.

use std::array::from_fn;
use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

use crate::logic::{Constraint, Position};
use crate::puzzle::Candidate;

/// Enough for any puzzle of givens that is known to need nested chains.
const WORDS: usize = 5;
pub const MOST_CANDIDATES: usize = 64 * WORDS;

/// A set of candidates, by their numbers in a [`Numbering`].
#[derive(Clone, Copy, Default, PartialEq)]
pub struct DenseSet([u64; WORDS]);

impl DenseSet {
    pub const NONE: Self = Self([0; WORDS]);
    pub const ALL: Self = Self([u64::MAX; WORDS]);

    pub fn insert(&mut self, number: usize) {
        self.0[number / 64] |= 1 << (number % 64);
    }

    pub fn remove(&mut self, number: usize) {
        self.0[number / 64] &= !(1 << (number % 64));
    }

    pub fn contains(&self, number: usize) -> bool {
        self.0[number / 64] >> (number % 64) & 1 != 0
    }

    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline(always)]
    pub fn for_each(self, mut visit: impl FnMut(usize)) {
        for (index, mut word) in self.0.into_iter().enumerate() {
            while word != 0 {
                visit(64 * index + word.trailing_zeros() as usize);
                word &= word - 1;
            }
        }
    }
}

impl BitAnd for DenseSet {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl BitOr for DenseSet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(from_fn(|word| self.0[word] | other.0[word]))
    }
}

impl BitOrAssign for DenseSet {
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl Sub for DenseSet {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(from_fn(|word| self.0[word] & !other.0[word]))
    }
}

pub struct Numbering {
    numbers: [u16; Candidate::COUNT],
    pub candidates: Vec<Candidate>,
    /// For each candidate, the others that share a constraint with it.
    pub rivals: Vec<DenseSet>,
    pub all: DenseSet,
}

impl Numbering {
    /// Fails if `position` has too many candidates.
    pub fn new(position: &Position) -> Option<Self> {
        let candidates: Vec<_> = position.all_candidates().collect();
        if candidates.len() > MOST_CANDIDATES {
            return None;
        }
        let (mut numbers, mut all) = ([0; Candidate::COUNT], DenseSet::NONE);
        for (number, candidate) in candidates.iter().enumerate() {
            numbers[candidate.index()] = number as u16;
            all.insert(number);
        }
        let rivals_of = |&candidate: &Candidate| {
            let mut rivals = DenseSet::NONE;
            for &member in Constraint::around(candidate) {
                let others = member.constraint.members(position.rivals(member));
                others.for_each(|rival| rivals.insert(numbers[rival.index()].into()));
            }
            rivals
        };
        let rivals = candidates.iter().map(rivals_of).collect();
        Some(Self { numbers, candidates, rivals, all })
    }

    pub fn number(&self, candidate: Candidate) -> usize {
        self.numbers[candidate.index()].into()
    }
}
