//! Pointing and claiming: in one house, a digit is confined to where another house crosses it.

use super::Visitor;
use crate::logic::{Constraint, Deduction, Pattern, Position, Technique};
use crate::puzzle::{Candidate, Cells, House, HouseKind, Places, digit_bit, is_single, size};

/// Three places in a row of a box, or in one box of a line.
const ADJACENT: Places = 0b111;
/// Three places in a column of a box.
const STACKED: Places = 0b001_001_001;

/// Whether a set of places has several, which are all adjacent, or all stacked.
static IS_CONFINED: [[bool; 512]; 2] = {
    let (mut table, mut places) = ([[false; 512]; 2], 1);
    while places < 512 {
        let (first, has_several) = (Places::trailing_zeros(places), !is_single(places));
        table[0][places as usize] = has_several && places & !(ADJACENT << (first / 3 * 3)) == 0;
        table[1][places as usize] = has_several && places & !(STACKED << (first % 3)) == 0;
        places += 1;
    }
    table
};

pub fn scan(
    position: &Position,
    technique: Technique,
    mut visit: impl Visitor,
) -> Option<Deduction> {
    let crossings = match technique {
        Technique::Pointing | Technique::DirectPointing => {
            [(HouseKind::Box, HouseKind::Column), (HouseKind::Box, HouseKind::Row)]
        }
        _ => [(HouseKind::Column, HouseKind::Box), (HouseKind::Row, HouseKind::Box)],
    };
    for (base_shape, cover_shape) in crossings {
        let is_confined = &IS_CONFINED[usize::from(cover_shape == HouseKind::Column)];
        for index in 0..81 {
            let (digit, base) = (index as u8 / 9 + 1, base_shape.house(index % 9));
            let places = position.places(base, digit);
            if !is_confined[usize::from(places % 512)] {
                continue;
            }
            let first = places.trailing_zeros() as usize;
            let cover = House::at(base.cell(first).houses()[cover_shape as usize]);
            if size(position.places(cover, digit)) == size(places) {
                continue;
            }
            let step = deduce(position, technique, digit, base, cover).and_then(&mut visit);
            if step.is_some() {
                return step;
            }
        }
    }
    None
}

fn deduce(
    position: &Position,
    technique: Technique,
    digit: u8,
    base: House,
    cover: House,
) -> Option<Deduction> {
    let pattern = |then| Pattern::Intersection { digit, base, cover, then };
    if matches!(technique, Technique::Pointing | Technique::Claiming) {
        let removed = position.among(Cells::from(cover) - base.into(), digit_bit(digit));
        return Deduction::removing(technique, removed, pattern(None));
    }
    let single_in = |house: House| -> Option<Candidate> {
        let places = position.places(house, digit);
        let left = places & !house.places_of(cover.into());
        (left != places && is_single(left)).then(|| Constraint::digit(house, digit).first(left))
    };
    let crosses = |&house: &House| house != base && !(Cells::from(house) & cover.into()).is_empty();
    let mut others = base.kind().houses().filter(crosses);
    others
        .find_map(|then| Some(Deduction::placing(technique, single_in(then)?, pattern(Some(then)))))
}
