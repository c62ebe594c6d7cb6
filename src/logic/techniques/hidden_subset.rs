//! Hidden pairs, triples and quads: some digits fit only as many cells of a house.

use super::{Visitor, subsets};
use crate::logic::{Constraint, Deduction, Pattern, Position, Subset, Technique};
use crate::puzzle::{ALL_DIGITS, House, each_digit, is_single};

pub fn scan(
    position: &Position,
    technique: Technique,
    mut visit: impl Visitor,
) -> Option<Deduction> {
    let (count, is_direct) = match technique {
        Technique::DirectHiddenPair => (2, true),
        Technique::DirectHiddenTriple => (3, true),
        Technique::HiddenPair => (2, false),
        Technique::HiddenTriple => (3, false),
        _ => (4, false),
    };
    House::all().filter(|&house| position.open_count(house) > count).find_map(|house| {
        let places = position.places_in(house);
        subsets::find(&places, count, |digits, taken| {
            if subsets::of_others(&places, digits) & taken == 0 {
                return None;
            }
            let (cells, others) = (house.cells_at(taken), ALL_DIGITS & !digits);
            let pattern = Pattern::HiddenSubset(Subset { house, cells, digits });
            if !is_direct {
                let removed = position.among(cells, others);
                return visit(Deduction::removing(technique, removed, pattern)?);
            }
            let single = each_digit(others).find_map(|digit| {
                let places = position.places(house, digit);
                (places & taken != 0 && is_single(places & !taken))
                    .then(|| Constraint::digit(house, digit).first(places & !taken))
            })?;
            visit(Deduction::placing(technique, single, pattern))
        })
    })
}
