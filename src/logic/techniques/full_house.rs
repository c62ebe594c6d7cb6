//! The last open cell of a house.

use crate::logic::{Deduction, Pattern, Position, Technique};
use crate::puzzle::{ALL_DIGITS, Candidate, Cells, House, is_single, lowest_digit};

pub fn find(position: &Position) -> Option<Deduction> {
    let missing = |house| ALL_DIGITS & !position.placed(house);
    let house = House::all().find(|&house| is_single(missing(house)))?;
    let cell = (position.open() & Cells::from(house)).first()?;
    let candidate = Candidate::of(cell, lowest_digit(missing(house)));
    Some(Deduction::placing(Technique::FullHouse, candidate, Pattern::FullHouse(house)))
}
