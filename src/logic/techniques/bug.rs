//! The bivalue universal grave.
//!
//! If every open cell had two candidates, and every digit two places in each house, then the
//! candidates that a solution does not use would form a second solution. So where a few *surplus*
//! candidates are all that prevents this, one of them is true.

use super::subsets;
use crate::logic::{Constraint, Deduction, Pattern, Position, Subset, Technique, UniquenessType};
use crate::puzzle::{
    ALL_DIGITS, Candidate, Cells, Digits, House, digit_bit, is_single, lowest_digit, size,
};

pub fn find(position: &Position) -> Option<Deduction> {
    let surplus = surplus(position)?;
    let mut grave = position.clone();
    surplus.iter().for_each(|&candidate| grave.remove(candidate));
    if Constraint::all().any(|c| size(grave.options(c)) != 2 && !grave.is_met(c)) {
        return None;
    }

    let cells: Cells = surplus.iter().map(|candidate| candidate.cell()).collect();
    let extras = surplus.iter().fold(0, |all, candidate| all | digit_bit(candidate.digit()));
    let step = |uniqueness_type, added, removed| {
        let pattern = Pattern::Grave { surplus: surplus.clone(), uniqueness_type };
        Some(Deduction::removing(Technique::Bug, removed, pattern)?.harder_by(added))
    };
    if cells.len() == 1 {
        return step(UniquenessType::OneCell, 0, position.among(cells, ALL_DIGITS & !extras));
    }
    let one_digit = || {
        let uniqueness_type = UniquenessType::OneDigit(lowest_digit(extras));
        if !is_single(extras) {
            return None;
        }
        step(uniqueness_type, 1, position.among(cells.common_peers(), extras))
    };
    let locked = || {
        let shared = cells.into_iter().fold(!extras, |all, cell| all & position.candidates(cell));
        let house =
            cells.shared_houses().next().filter(|_| cells.len() == 2 && is_single(shared))?;
        let removed = grave.among(cells, ALL_DIGITS & !shared);
        step(UniquenessType::Locked(house, lowest_digit(shared)), 1, removed)
    };
    let naked = || {
        let mut choices = (2..=6).flat_map(|n| cells.shared_houses().map(move |house| (n, house)));
        choices.find_map(|(count, house)| {
            naked_subsets(position, house, count, cells, extras, |subset| {
                let rest = Cells::from(house) - cells - subset.cells;
                step(UniquenessType::Naked(subset), count, position.among(rest, subset.digits))
            })
        })
    };
    one_digit().or_else(locked).or_else(|| if is_single(extras) { None } else { naked() })
}

/// The surplus candidates, found wherever a digit has neither zero nor two places in a house.
fn surplus(position: &Position) -> Option<Vec<Candidate>> {
    let (mut certain, mut suspects, mut digits) = (Vec::new(), Vec::new(), 0);
    for (house, digit) in House::all().flat_map(|house| (1..=9).map(move |digit| (house, digit))) {
        if matches!(size(position.places(house, digit)), 0 | 2) {
            continue;
        }
        let members = position.members(Constraint::digit(house, digit));
        let before = suspects.len();
        suspects.extend(members.filter(|member| size(position.candidates(member.cell())) > 2));
        match suspects[before..] {
            [] => return None,
            [only] => certain.push(only),
            _ => {}
        }
        digits |= digit_bit(digit);
    }
    let mut surplus = if is_single(digits) { suspects } else { certain };
    surplus.sort_unstable();
    surplus.dedup();
    Some(surplus).filter(|surplus| !surplus.is_empty())
}

/// Visits each set of `count - 1` other cells that hold `count` digits, including all `extras`.
fn naked_subsets(
    position: &Position,
    house: House,
    count: usize,
    surplus: Cells,
    extras: Digits,
    mut visit: impl FnMut(Subset) -> Option<Deduction>,
) -> Option<Deduction> {
    let candidates = std::array::from_fn(|place| match house.cell(place) {
        cell if surplus.contains(cell) => 0,
        cell => position.candidates(cell),
    });
    let stand_in = 1 << house.places_of(surplus).trailing_zeros();
    subsets::find_with(&candidates, count, (stand_in, extras), |places, digits| {
        let cells = house.cells_at(places & !stand_in);
        let held = cells.into_iter().fold(0, |held, cell| held | position.candidates(cell));
        if held == digits { visit(Subset { house, cells, digits }) } else { None }
    })
}
