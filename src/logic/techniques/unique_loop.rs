//! Unique rectangles and loops.
//!
//! Take a closed walk of cells that all hold two digits, with one odd and one even cell in each
//! house that it touches. If the solution had only those digits there, swapping them would give a
//! second. So one of the *roofs*, the cells with extra candidates, takes an extra.

use super::subsets;
use crate::logic::{Deduction, Pattern, Position, Subset, Technique, Techniques, UniquenessType};
use crate::puzzle::{
    ALL_DIGITS, Cell, Cells, Digits, House, bits, digit_bit, each_digit, is_single, lowest_digit,
    size,
};

pub const KINDS: [Technique; 2] = [Technique::UniqueRectangle, Technique::UniqueLoop];

/// The step with the lowest rating, then the lowest type.
pub fn find(position: &Position, allowed: Techniques) -> Option<Deduction> {
    let holders: [Cells; 9] = std::array::from_fn(|bit| position.cells_with(bit as u8 + 1));
    let (eligible, walk) = (Cells::NONE, Vec::new());
    let mut search = LoopSearch { position, allowed, pair: 0, eligible, walk, best: None };
    let mut earlier = Cells::NONE;
    for start in position.cells_of_size(2) {
        search.pair = position.candidates(start);
        // A loop through an earlier start was found from there.
        search.eligible =
            bits(search.pair).fold(Cells::ALL - earlier, |all, bit| all & holders[bit]);
        search.enter(start, LoopState::default());
        earlier |= start.into();
    }
    search.best.map(|(step, _)| step)
}

struct LoopSearch<'a> {
    position: &'a Position,
    allowed: Techniques,
    pair: Digits,
    eligible: Cells,
    walk: Vec<Cell>,
    best: Option<(Deduction, u8)>,
}

#[derive(Clone, Copy, Default)]
struct LoopState {
    /// The peers of the cells at even positions of the walk, and of those at odd positions.
    blocked: [Cells; 2],
    /// The houses of the cells at even and at odd positions, as bits.
    houses: [u32; 2],
    walked: Cells,
    roofs: Cells,
    extras: Digits,
}

impl LoopSearch<'_> {
    fn enter(&mut self, cell: Cell, mut state: LoopState) {
        let extras = self.position.candidates(cell) & !self.pair;
        state.extras |= extras;
        state.roofs |= if extras == 0 { Cells::NONE } else { cell.into() };
        if state.roofs.len() > 2 && !is_single(state.extras) {
            return;
        }
        let parity = self.walk.len() % 2;
        state.walked |= cell.into();
        state.blocked[parity] |= Cells::peers(cell);
        state.houses[parity] |= cell.houses().iter().map(|house| 1 << house).sum::<u32>();
        self.walk.push(cell);

        let is_closed =
            state.houses[0] == state.houses[1] && Cells::peers(cell).contains(self.walk[0]);
        if is_closed {
            self.deduce(state);
        }
        let mut open = self.eligible - state.walked - state.blocked[1 - parity];
        for house in House::around(cell) {
            (open & house.into()).into_iter().for_each(|next| self.enter(next, state));
            open = open - house.into();
        }
        self.walk.pop();
    }

    fn deduce(&mut self, LoopState { roofs, extras, .. }: LoopState) {
        let (position, pair) = (self.position, self.pair);
        if roofs.len() == 1 {
            return self.offer(roofs, UniquenessType::OneCell, 0, roofs, pair);
        }
        if is_single(extras) {
            let uniqueness_type = UniquenessType::OneDigit(lowest_digit(extras));
            self.offer(roofs, uniqueness_type, 0, roofs.common_peers(), extras);
        }
        if roofs.len() != 2 {
            return;
        }
        if !is_single(extras) {
            // Beyond four members, the complementary subset of the other kind is the smaller one.
            for (count, house) in (2..=4).flat_map(|n| roofs.shared_houses().map(move |h| (n, h))) {
                self.naked_subsets(house, count, roofs, extras);
                self.hidden_subsets(house, count, roofs, extras);
            }
        }
        let mut choices = each_digit(pair).flat_map(|d| roofs.shared_houses().map(move |h| (d, h)));
        if let Some((digit, house)) =
            choices.find(|&(d, house)| size(position.places(house, d)) == 2)
        {
            self.offer(
                roofs,
                UniquenessType::Locked(house, digit),
                0,
                roofs,
                pair & !digit_bit(digit),
            );
        }
    }

    fn naked_subsets(&mut self, house: House, count: usize, roofs: Cells, extras: Digits) {
        if self.position.open_count(house) < 2 * count {
            return;
        }
        let (mut candidates, roof_places) =
            (self.position.candidates_in(house), house.places_of(roofs));
        let in_both = bits(roof_places).fold(extras, |both, place| both & candidates[place]);
        bits(roof_places).for_each(|place| candidates[place] = 0);
        let one_roof = 1 << roof_places.trailing_zeros();
        let start = (one_roof, extras);
        subsets::find_with(&candidates, count, start, |places, digits| -> Option<()> {
            if bits(places).fold(in_both, |held, place| held | candidates[place]) == digits {
                let cells = house.cells_at(places & !one_roof);
                let uniqueness_type = UniquenessType::Naked(Subset { house, cells, digits });
                self.offer(
                    roofs,
                    uniqueness_type,
                    count - 1,
                    Cells::from(house) - cells - roofs,
                    digits,
                );
            }
            None
        });
    }

    fn hidden_subsets(&mut self, house: House, count: usize, roofs: Cells, extras: Digits) {
        if self.position.open_count(house) <= 2 * count {
            return;
        }
        let (mut places, roof_places) = (self.position.places_in(house), house.places_of(roofs));
        // The two roofs count as one place of the pair's digits, and the extras are left out.
        let second_roof = roof_places & (roof_places - 1);
        bits(self.pair).for_each(|bit| places[bit] &= !second_roof);
        bits(extras).for_each(|bit| places[bit] = 0);
        if bits(self.pair).any(|bit| size(places[bit]) < 2) {
            return;
        }
        let start = (self.pair, bits(self.pair).fold(0, |union, bit| union | places[bit]));
        subsets::find_with(&places, count, start, |digits, taken| -> Option<()> {
            let cells = house.cells_at(taken) - roofs;
            let uniqueness_type = UniquenessType::Hidden(Subset { house, cells, digits });
            self.offer(roofs, uniqueness_type, count - 2, cells, ALL_DIGITS & !digits);
            None
        });
    }

    /// Keeps the step that removes `digits` from `cells` if it is the best so far.
    fn offer(
        &mut self,
        roofs: Cells,
        uniqueness_type: UniquenessType,
        added: usize,
        cells: Cells,
        digits: Digits,
    ) {
        let (technique, length_tenths) = match self.walk.len() {
            4 => (Technique::UniqueRectangle, 0),
            6 => (Technique::UniqueLoop, 0),
            8 => (Technique::UniqueLoop, 1),
            _ => (Technique::UniqueLoop, 4),
        };
        let rank =
            (technique.lowest_rating().plus(length_tenths + added), uniqueness_type.number());
        let is_better =
            self.best.as_ref().is_none_or(|(best, number)| rank < (best.rating, *number));
        if !is_better || !self.allowed.contains(technique) {
            return;
        }
        let pattern =
            Pattern::Loop { cells: self.walk.clone(), pair: self.pair, roofs, uniqueness_type };
        if let Some(step) =
            Deduction::removing(technique, self.position.among(cells, digits), pattern)
        {
            self.best = Some((step.harder_by(length_tenths + added), uniqueness_type.number()));
        }
    }
}
