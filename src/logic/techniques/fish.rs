//! X-wing, swordfish and jellyfish: in some lines, a digit is confined to as many crossing lines.

use super::{Visitor, subsets};
use crate::logic::{Deduction, Pattern, Position, Technique};
use crate::puzzle::{Cells, HouseKind, bits, digit_bit};

pub fn scan(
    position: &Position,
    technique: Technique,
    mut visit: impl Visitor,
) -> Option<Deduction> {
    let count = match technique {
        Technique::XWing => 2,
        Technique::Swordfish => 3,
        _ => 4,
    };
    [HouseKind::Column, HouseKind::Row].into_iter().find_map(|kind| {
        let mut found = Vec::new();
        for digit in 1..=9 {
            let places = std::array::from_fn(|line| position.places(kind.house(line), digit));
            subsets::find(&places, count, |bases, covers| -> Option<()> {
                if subsets::of_others(&places, bases) & covers != 0 {
                    found.push((bases, digit, covers));
                }
                None
            });
        }
        found.sort_unstable();
        found.into_iter().find_map(|(bases, digit, covers)| {
            let others: Cells =
                bits(0x1ff & !bases).map(|n| kind.house(n).cells_at(covers)).collect();
            let pattern = Pattern::Fish { digit, kind, bases, covers };
            let removed = position.among(others, digit_bit(digit));
            visit(Deduction::removing(technique, removed, pattern)?)
        })
    })
}
