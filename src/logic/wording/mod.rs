//! Steps in English: the name of the pattern, the reason, and what follows.

mod chains;
mod lines;
mod patterns;
mod phrases;
mod trial;
mod uniqueness;

pub use lines::{ProofLine, lines};
pub use phrases::effect;

use super::{Deduction, Figure, Pattern, Position};
use phrases::{all, capitalized};

/// Where to look, for someone who wants to find the step alone.
pub fn pointer(place: &Figure) -> String {
    match place.houses.is_empty() {
        true => format!("Look at {}.", all(place.cells)),
        false => format!("Look at {}.", all(&place.houses)),
    }
}

/// The text of `step`, which was found in `position`.
pub fn text(step: &Deduction, position: &Position) -> String {
    let name = match &step.pattern {
        Pattern::Chains(proof) => chains::name(step.technique, proof, Some(position)),
        Pattern::Loop { uniqueness_type, .. } | Pattern::Grave { uniqueness_type, .. } => {
            format!("{}, type {}", phrases::name(step.technique), uniqueness_type.number())
        }
        _ => phrases::name(step.technique),
    };
    let reason = match step.pattern {
        Pattern::FullHouse(house) => patterns::full_house(step, house),
        Pattern::HiddenSingle(house) => patterns::hidden_single(step, position, house),
        Pattern::NakedSingle => patterns::naked_single(step, position),
        Pattern::Intersection { digit, base, cover, then } => {
            patterns::intersection(position, digit, [base, cover], then)
        }
        Pattern::NakedSubset(subset) => patterns::naked_subset(subset),
        Pattern::HiddenSubset(subset) => patterns::hidden_subset(step, subset),
        Pattern::Fish { digit, kind, bases, covers } => patterns::fish(digit, kind, bases, covers),
        Pattern::Wing { pivot, pincers, digit } => patterns::wing(position, pivot, pincers, digit),
        Pattern::Exclusion { cells, excluders } => {
            patterns::exclusion(step, position, cells, excluders)
        }
        Pattern::Loop { ref cells, pair, roofs, uniqueness_type } => {
            uniqueness::unique_loop(position, cells, pair, roofs, uniqueness_type)
        }
        Pattern::Grave { ref surplus, uniqueness_type } => {
            uniqueness::grave(surplus, uniqueness_type)
        }
        Pattern::Chains(ref proof) => chains::reason(proof, ""),
        Pattern::Trial(ref case) => trial::reason(case.as_ref()),
    };
    let text = concluded(&capitalized(&name), &reason, step);
    match &step.pattern {
        Pattern::Chains(proof) => text + &chains::inner_reasons(proof, ""),
        _ => text,
    }
}

fn concluded(title: &str, reason: &str, step: &Deduction) -> String {
    let ends_in_a_case = reason.lines().last().is_some_and(|line| line.starts_with(' '));
    let gap = if ends_in_a_case { '\n' } else { ' ' };
    format!("{title}: {reason}{gap}So {}.", effect(step))
}
