//! A sum with any factors: by bounds that know which cells differ, and exactly once few cells are open.

use std::ops::Range;

use super::super::cell_set::Peers;
use super::super::{has_several, range_of};
use crate::puzzle::each_bit;
use crate::puzzle::further::LinearSum;

pub struct ExactSum {
    /// The cells in runs that have one factor and all differ.
    runs: Vec<Clique>,
    total: i64,
}

struct Clique {
    cells: Range<usize>,
    factor: i64,
}

/// The lowest different digits that are no lower than the least of each of `digits`, as bits.
#[inline(always)]
fn lowest_apart(digits: impl Iterator<Item = u16>) -> u32 {
    digits.fold(0, |taken: u32, it| taken | (taken + (1 << it.trailing_zeros())))
}

/// The lowest and the greatest different digits that a `run` can hold. The greatest have their bits reversed.
#[inline(always)]
fn extremes(run: &[u16]) -> (u32, u32) {
    let reversed = run.iter().map(|it| 1 << it.leading_zeros());
    (lowest_apart(run.iter().copied()), lowest_apart(reversed))
}

/// The sum of the places of the bits of `set`.
#[inline(always)]
fn places_sum(set: u32) -> i64 {
    let with_bit = [0xaaaa_aaaa, 0xcccc_cccc, 0xf0f0_f0f0, 0xff00_ff00, 0xffff_0000_u32];
    (0..5).map(|bit| i64::from((set & with_bit[bit]).count_ones()) << bit).sum()
}

impl ExactSum {
    /// The cells in the order that [`narrow`](Self::narrow) takes them, and the sum.
    pub fn new(sum: &LinearSum, peers: &Peers) -> (Vec<usize>, Self) {
        let (mut left, mut cells, mut runs) = (sum.terms.clone(), Vec::new(), Vec::new());
        while !left.is_empty() {
            let clique_of = |&(first, factor): &(usize, i32)| {
                let mut clique = vec![first];
                for &(cell, _) in left.iter().filter(|term| term.1 == factor) {
                    if clique.len() < 16 && clique.iter().all(|&it| peers.of(cell).contains(it)) {
                        clique.push(cell);
                    }
                }
                (clique, factor)
            };
            let largest = left.iter().map(clique_of).max_by_key(|(clique, _)| clique.len());
            let (clique, factor) = largest.expect("a term is left");
            left.retain(|term| !clique.contains(&term.0));
            runs.push(Clique {
                cells: cells.len()..cells.len() + clique.len(),
                factor: factor.into(),
            });
            cells.extend(clique);
        }
        // Digits count from 0 below.
        let total = i64::from(sum.total) - sum.terms.iter().map(|it| i64::from(it.1)).sum::<i64>();
        (cells, Self { runs, total })
    }

    /// Narrows `digits`, and tells whether the sum can hold.
    #[inline(always)]
    pub fn narrow(&self, digits: &mut [u16]) -> bool {
        let (mut above, mut below) = (self.total, -self.total);
        for Clique { cells, factor } in &self.runs {
            let (low, high) = extremes(&digits[cells.clone()]);
            let (low, high) = (places_sum(low), 15 * cells.len() as i64 - places_sum(high));
            let (least, most) = if *factor > 0 { (low, high) } else { (high, low) };
            (above, below) = (above - factor * least, below + factor * most);
        }
        if above < 0 || below < 0 {
            return false;
        }
        for Clique { cells, factor } in &self.runs {
            let (rise, fall) = if *factor > 0 { (above, below) } else { (below, above) };
            let scaled = |slack: i64| if factor.abs() == 1 { slack } else { slack / factor.abs() };
            let (rise, fall) = (scaled(rise).min(16) as u32, scaled(fall).min(16) as u32);
            if rise.min(fall) >= 15 {
                continue;
            }
            let run = &mut digits[cells.clone()];
            let (low, high) = extremes(run);
            // The others make room for a cell at most up to the end of the stretch of bits that it is in.
            let reach = |taken: u32, own: u32| own + (taken >> own).trailing_ones() - 1;
            for digits in run {
                let top = reach(low, digits.trailing_zeros()) + rise;
                let bottom = 15_u32.saturating_sub(reach(high, digits.leading_zeros()) + fall);
                *digits &= ((2_u64 << top) - (1 << bottom.min(top + 1))) as u16;
                if *digits == 0 {
                    return false;
                }
            }
        }
        self.narrow_exactly(digits)
    }

    /// If at most three cells are open, keeps just the digits with which they can make the total.
    #[inline(always)]
    fn narrow_exactly(&self, digits: &mut [u16]) -> bool {
        const MOST_OPEN: usize = 3;
        if digits.iter().filter(|&&it| has_several(it)).count() > MOST_OPEN {
            return true;
        }
        // Each open cell with its factor, and what it adds at the least.
        let (mut open, mut count, mut wanted, mut width) =
            ([(0, 0, 0); MOST_OPEN], 0, self.total, 0);
        for Clique { cells, factor } in &self.runs {
            for cell in cells.clone() {
                let (least, greatest) = range_of(digits[cell]);
                let base = factor * i64::from(if *factor > 0 { least } else { greatest });
                (wanted, width) =
                    (wanted - base, width + factor.abs() * i64::from(greatest - least));
                if least != greatest {
                    open[count] = (cell, *factor, base);
                    count += 1;
                }
            }
        }
        if !(0..=width).contains(&wanted) || width >= 128 {
            return (0..=width).contains(&wanted);
        }
        let gain = |&(_, factor, base): &(usize, i64, i64), bit: usize| factor * bit as i64 - base;
        // For each open cell, the sums that those before it can make, as bits.
        let mut made = [1_u128; MOST_OPEN];
        for index in 1..count {
            let term = &open[index - 1];
            let shifted =
                each_bit(digits[term.0].into()).map(|it| made[index - 1] << gain(term, it));
            made[index] = shifted.fold(0, |all, sums| all | sums);
        }
        let mut needed = 1_u128 << wanted;
        for (term, made) in open[..count].iter().zip(made).rev() {
            let (mut kept, mut before) = (0, 0);
            for bit in each_bit(digits[term.0].into()) {
                let rest = needed >> gain(term, bit);
                kept |= u16::from(rest & made != 0) << bit;
                before |= rest;
            }
            (digits[term.0], needed) = (kept, before);
        }
        true
    }
}
