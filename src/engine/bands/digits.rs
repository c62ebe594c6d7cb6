//! Digits that have the same candidate cells, such as those that no clue uses, can be swapped.

use std::array::from_fn;

use super::chute::BoxPartition;
use crate::puzzle::{ALL_DIGITS, Digits, bits};

/// The classes of interchangeable digits. Digits are from 0 here.
pub struct DigitClasses {
    /// The digit by which each [`ChuteWays`](super::chute::ChuteWays) orders its lines. It is in a
    /// class of its own, since a swap would upset that order.
    pub marker: usize,
    /// For each digit, the next lower one of its class.
    previous: [Option<usize>; 9],
}

/// The ways of a chute that differ only by swaps of digits.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Orbit {
    /// The digits that take the same lines as the previous one of their class. In another chute
    /// these can still be swapped.
    pub ties: Digits,
    pub size: u32,
}

impl DigitClasses {
    pub fn new(cells: &[Digits; 81]) -> Self {
        let class = |digit: usize| {
            let like = |cell: Digits| if cell >> digit & 1 == 1 { cell } else { !cell };
            cells.iter().fold(ALL_DIGITS, |class, &cell| class & like(cell))
        };
        let marker = (0..9).min_by_key(|&digit| class(digit).count_ones()).unwrap_or_default();
        let previous =
            |digit: usize| bits(class(digit) & !(1 << marker)).filter(|&it| it < digit).last();
        Self { marker, previous: from_fn(|digit| previous(digit).filter(|_| digit != marker)) }
    }

    /// The orbit of a way under swaps of the digits in `ties`. `None` unless the way is the first
    /// of its orbit, so that each orbit is counted once.
    pub fn orbit(&self, ties: Digits, [first, second, _]: [BoxPartition; 3]) -> Option<Orbit> {
        let route = |digit: usize| (first.line_of(digit), second.line_of(digit));
        let mut orbit = Orbit { ties: 0, size: 1 };
        // The size is a product of multinomial coefficients. Each digit multiplies it by its rank
        // in its class, and divides it by its rank among the digits that it is tied with.
        let (mut in_class, mut in_tie) = ([1; 9], [1; 9]);
        for digit in bits(ties) {
            let Some(previous) = self.previous[digit] else { continue };
            if route(previous) > route(digit) {
                return None;
            } else if route(previous) == route(digit) {
                in_tie[digit] = in_tie[previous] + 1;
                orbit.ties |= 1 << digit;
            }
            in_class[digit] = in_class[previous] + 1;
            orbit.size = orbit.size * in_class[digit] / in_tie[digit];
        }
        Some(orbit)
    }
}
