//! The techniques. Each reads a position and returns steps as data.
//!
//! Which of several steps comes first changes the rest of the solve, and so the rating. Hence every
//! scan has the order of Sudoku Explainer: boxes, columns, rows; cells in reading order; digits
//! ascending; subsets by ascending bit mask.
//!
//! A `scan` offers each of its steps to a [`Visitor`], until the visitor returns one.

mod aligned_exclusion;
mod bug;
pub(super) mod chain;
pub(super) mod fish;
pub(super) mod forcing_chain;
mod full_house;
mod hidden_single;
pub(super) mod hidden_subset;
pub(super) mod intersection;
mod naked_single;
pub(super) mod naked_subset;
pub(super) mod nested;
mod nishio;
mod subsets;
pub(super) mod trial;
mod unique_loop;
mod wing;

use super::chains::{ChainScratch, ChainSettings, Forcing};
use super::{Deduction, Position, Technique, Techniques};

/// Returns a step to accept it and end the scan, or `None` to see the next.
pub trait Visitor: FnMut(Deduction) -> Option<Deduction> {}

impl<F: FnMut(Deduction) -> Option<Deduction>> Visitor for F {}

/// The step of the first allowed technique that has one. It is never a nested chain or a trial.
pub fn easiest(
    position: &Position,
    allowed: Techniques,
    settings: ChainSettings,
    space: &mut ChainScratch,
) -> Option<Deduction> {
    use Technique as T;
    // Some techniques share one search, which runs at the first of them that is allowed.
    let leads = |technique, group: &[T]| {
        group.iter().find(|&&member| allowed.contains(member)) == Some(&technique)
    };
    allowed.iter().find_map(|technique| match technique {
        T::FullHouse => full_house::find(position),
        T::HiddenSingle => hidden_single::find(position),
        T::NakedSingle => naked_single::find(position),
        T::DirectPointing | T::DirectClaiming | T::Pointing | T::Claiming => {
            intersection::scan(position, technique, Some)
        }
        T::DirectHiddenPair
        | T::DirectHiddenTriple
        | T::HiddenPair
        | T::HiddenTriple
        | T::HiddenQuad => hidden_subset::scan(position, technique, Some),
        T::NakedPair | T::NakedTriple | T::NakedQuad => {
            naked_subset::scan(position, technique, Some)
        }
        T::XWing | T::Swordfish | T::Jellyfish => fish::scan(position, technique, Some),
        T::XyWing | T::XyzWing => wing::find(position, technique),
        T::UniqueRectangle | T::UniqueLoop => {
            if !leads(technique, &unique_loop::KINDS) {
                return None;
            }
            unique_loop::find(position, allowed)
        }
        T::Bug => bug::find(position),
        T::AlignedPairExclusion => aligned_exclusion::find_pair(position),
        T::XCycle | T::YCycle | T::XChain | T::MixedCycle | T::MixedChain => {
            if !leads(technique, &chain::KINDS) {
                return None;
            }
            chain::find(position, allowed, settings.ties, &mut space.graph)
        }
        T::AlignedTripletExclusion => aligned_exclusion::find_triplet(position),
        T::Nishio => nishio::find(position, settings, space),
        T::ForcingChain | T::DynamicChain | T::DynamicPlus => {
            forcing_chain::find(position, &Forcing::of(technique), settings, space)
        }
        T::NestedChain | T::Trial => None,
    })
}
