//! The only place for a digit in a house.

use crate::logic::{Constraint, Deduction, Pattern, Position, Technique};
use crate::puzzle::{House, HouseKind, is_single};

/// The tenths added for a single in a line, which is harder to see than one in a box.
const IN_A_LINE: usize = 3;

pub fn find(position: &Position) -> Option<Deduction> {
    House::all().find_map(|house| {
        let places = position.places_in(house);
        let bit = places.iter().position(|&places| is_single(places))?;
        let candidate = Constraint::digit(house, bit as u8 + 1).first(places[bit]);
        let step =
            Deduction::placing(Technique::HiddenSingle, candidate, Pattern::HiddenSingle(house));
        Some(step.harder_by(if house.kind() == HouseKind::Box { 0 } else { IN_A_LINE }))
    })
}
