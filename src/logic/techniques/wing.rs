//! XY-wing and XYZ-wing: whatever the pivot takes, it or one of its two pincers takes a digit z.

use crate::logic::{Deduction, Pattern, Position, Technique};
use crate::puzzle::{Cells, is_single, lowest_digit};

pub fn find(position: &Position, technique: Technique) -> Option<Deduction> {
    let (bivalue, pivot_holds_z) = (position.cells_of_size(2), technique == Technique::XyzWing);
    let pivots = if pivot_holds_z { position.cells_of_size(3) } else { bivalue };
    pivots.into_iter().find_map(|pivot| {
        let near = Cells::peers(pivot) & bivalue;
        let mut pairs = near.into_iter().flat_map(|a| near.into_iter().map(move |b| [a, b]));
        pairs.find_map(|pincers| {
            let [xz, yz] = pincers.map(|pincer| position.candidates(pincer));
            let z = xz & yz;
            let wanted = if pivot_holds_z { xz | yz } else { xz ^ yz };
            if !is_single(z) || position.candidates(pivot) != wanted {
                return None;
            }
            let mut holders: Cells = pincers.into_iter().collect();
            if pivot_holds_z {
                holders |= pivot.into();
            }
            let pattern = Pattern::Wing { pivot, pincers, digit: lowest_digit(z) };
            Deduction::removing(technique, position.among(holders.common_peers(), z), pattern)
        })
    })
}
