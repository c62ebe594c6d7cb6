//! The search for every puzzle that is not classic: it propagates [`Constraints`], and guesses where
//! dead ends have been.
//!
//! A cell's candidates are 16 bits, and 96 cells make a [`Panel`](panel::Panel) of six vectors. A [`Model`] holds
//! what never changes for one board and set of rules, and a [`Node`](node::Node) what does.
//!
//! | Mechanism | Runs on |
//! | --- | --- |
//! | A placed digit leaves the cells that see it | All cells at once |
//! | [`groups`]: houses, and cages with their sets of digits | 16 groups at once |
//! | [`bounds`]: the sums that houses and cages imply | All of them at once |
//! | [`pairs`]: a table between two cells | Each cell that changes |
//! | [`propagators`]: stated sums, automata and copies | One at a time, once all else is still |
//!
//! [`settle`] runs those, [`subtree`] guesses, and [`waves`] shares a long search among threads.

mod bounds;
mod cell_set;
mod choice;
mod groups;
mod implied;
mod model;
mod node;
mod pairs;
mod panel;
mod propagators;
mod settle;
mod subtree;
#[cfg(test)]
mod tests;
mod waves;

pub use waves::Propagation;

#[cfg(doc)]
use crate::puzzle::further::Constraints;
use model::Model;

/// A list that starts at a cache line, so that no vector of it lies across two.
type Aligned<T> = aligned_vec::AVec<T>;

fn aligned<T: Clone>(length: usize, value: T) -> Aligned<T> {
    Aligned::from_iter(0, std::iter::repeat_n(value, length))
}

/// The constraints cannot all hold.
pub struct DeadEnd;

/// The places of the bits of `set`, ascending.
#[inline(always)]
fn each_one(mut set: u128) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(lowest)
    })
}

/// The least and the greatest of `digits`, from 0. There must be one.
#[inline(always)]
fn range_of(digits: u16) -> (u8, u8) {
    (digits.trailing_zeros() as u8, 15_u8.wrapping_sub(digits.leading_zeros() as u8))
}

#[inline(always)]
fn has_several(digits: u16) -> bool {
    digits & digits.wrapping_sub(1) != 0
}
