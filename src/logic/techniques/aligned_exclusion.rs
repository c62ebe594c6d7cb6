//! Aligned pair and triplet exclusion.
//!
//! Two or three cells cannot take digits that leave a common peer, an *excluder*, without a
//! candidate. A candidate is removed if every way to fill the cells that uses it empties an
//! excluder.

use crate::logic::{Constraint, Deduction, Pattern, Position, Technique};
use crate::puzzle::{ALL_DIGITS, Cell, Cells, Digits, House, bits, is_single};

pub fn find_pair(position: &Position) -> Option<Deduction> {
    let small = position.cells_of_size(2);
    pairs(position, small).find_map(|(cells, common)| exclude(position, cells, common))
}

pub fn find_triplet(position: &Position) -> Option<Deduction> {
    let small = position.cells_of_size(2) | position.cells_of_size(3);
    pairs(position, small).find_map(|([first, second], common)| {
        let mut left = small - first.into() - second.into();
        [first, second].into_iter().flat_map(House::around).find_map(|house| {
            let thirds = left & house.into();
            left = left - thirds;
            thirds.into_iter().find_map(|third| {
                let common = common & Cells::peers(third);
                if !common.has_several() {
                    return None;
                }
                exclude(position, [first, second, third], common)
            })
        })
    })
}

/// The pairs of open cells that have two or more common peers among `small`, with those peers.
fn pairs(position: &Position, small: Cells) -> impl Iterator<Item = ([Cell; 2], Cells)> {
    let open = position.open().filter(|cell| !is_single(position.candidates(cell)));
    open.into_iter().flat_map(move |second| {
        let near = small & Cells::peers(second);
        let pair = move |first| ([first, second], near & Cells::peers(first));
        open.before(second).into_iter().map(pair).filter(|(_, common)| common.has_several())
    })
}

fn exclude<const N: usize>(
    position: &Position,
    cells: [Cell; N],
    common: Cells,
) -> Option<Deduction> {
    let candidates = cells.map(|cell| position.candidates(cell));
    let all = candidates.iter().fold(0, |all, digits| all | digits);
    let excluders = common.filter(|peer| position.candidates(peer) & !all == 0);
    if excluders.is_empty() {
        return None;
    }
    let mut fillings = Fillings { position, cells, excluders, chosen: [0; N], unused: candidates };
    fillings.fill(0);
    let removed = (0..N).flat_map(|n| Constraint::cell(cells[n]).members(fillings.unused[n]));
    let technique =
        if N == 2 { Technique::AlignedPairExclusion } else { Technique::AlignedTripletExclusion };
    let pattern = Pattern::Exclusion { cells: cells.into_iter().collect(), excluders };
    Deduction::removing(technique, removed.collect(), pattern)
}

/// Enumerates the ways to fill the cells that leave every excluder a candidate.
struct Fillings<'a, const N: usize> {
    position: &'a Position,
    cells: [Cell; N],
    excluders: Cells,
    chosen: [Digits; N],
    /// The candidates of each cell that no such way has used yet.
    unused: [Digits; N],
}

impl<const N: usize> Fillings<'_, N> {
    fn fill(&mut self, index: usize) {
        let (cell, mut allowed, mut used) = (self.cells[index], ALL_DIGITS, 0);
        for (&earlier, &digit) in self.cells.iter().zip(&self.chosen[..index]) {
            used |= digit;
            allowed &= if Cells::peers(cell).contains(earlier) { !digit } else { ALL_DIGITS };
        }
        for excluder in self.excluders {
            let left = self.position.candidates(excluder) & !used;
            allowed &= if is_single(left) { !left } else { ALL_DIGITS };
        }
        allowed &= self.position.candidates(cell);
        if index + 1 < N {
            for bit in bits(allowed) {
                self.chosen[index] = 1 << bit;
                self.fill(index + 1);
            }
        } else if allowed != 0 {
            self.chosen[index] = allowed;
            self.unused = std::array::from_fn(|n| self.unused[n] & !self.chosen[n]);
        }
    }
}
