//! Naked pairs, triples and quads: some cells of a house hold only as many digits.

use super::{Visitor, subsets};
use crate::logic::{Deduction, Pattern, Position, Subset, Technique};
use crate::puzzle::{Cells, House};

pub fn scan(
    position: &Position,
    technique: Technique,
    mut visit: impl Visitor,
) -> Option<Deduction> {
    let count = match technique {
        Technique::NakedPair => 2,
        Technique::NakedTriple => 3,
        _ => 4,
    };
    House::all().filter(|&house| position.open_count(house) > count).find_map(|house| {
        let candidates = position.candidates_in(house);
        subsets::find(&candidates, count, |places, digits| {
            if subsets::of_others(&candidates, places) & digits == 0 {
                return None;
            }
            let cells = house.cells_at(places);
            let removed = position.among(Cells::from(house) - cells, digits);
            let pattern = Pattern::NakedSubset(Subset { house, cells, digits });
            visit(Deduction::removing(technique, removed, pattern)?)
        })
    })
}
