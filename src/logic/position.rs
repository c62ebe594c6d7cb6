//! The state of a partly solved puzzle, as the techniques read it.

use super::constraint::{Constraint, Membership, OptionsAround, Requirement};
use crate::puzzle::{
    CELLS, Candidate, Cell, Cells, Digits, House, HouseKind, Places, Puzzle, bits, digit_bit,
    each_digit, size,
};

/// The digits placed so far, and the candidates of the other cells.
#[derive(Clone)]
pub struct Position {
    /// For each constraint, its remaining candidates as bits. A constraint that is met has none.
    options: [u16; Constraint::COUNT],
    /// The digits placed in each house.
    placed: [Digits; 27],
    digits: [u8; CELLS],
    open: Cells,
}

impl Position {
    /// The starting position of `puzzle`, whose givens must not clash.
    pub fn new(puzzle: &Puzzle) -> Self {
        Self::with_open(puzzle, Cells::NONE)
    }

    /// As [`new`](Self::new), but the cells `unfilled` stay open even if they have just one
    /// candidate.
    pub fn with_open(puzzle: &Puzzle, unfilled: Cells) -> Self {
        let mut position = Self {
            options: [0; Constraint::COUNT],
            placed: [0; 27],
            digits: [0; CELLS],
            open: Cells::ALL,
        };
        for (cell, digit) in Cell::all().zip(puzzle.digits()) {
            if digit != 0 && !unfilled.contains(cell) {
                position.fill(Candidate::of(cell, digit));
            }
        }
        for cell in position.open {
            let seen = cell.houses().iter().fold(0, |seen, &house| seen | position.placed[house]);
            for digit in each_digit(puzzle.candidates[cell.index()] & !seen) {
                for member in Constraint::around(Candidate::of(cell, digit)) {
                    position.options[member.constraint.index()] |= member.bit;
                }
            }
        }
        position
    }

    pub fn to_puzzle(&self) -> Puzzle {
        let candidates = |index| match self.digits[index] {
            0 => self.options[index],
            digit => digit_bit(digit),
        };
        Puzzle { candidates: std::array::from_fn(candidates) }
    }

    pub fn options(&self, constraint: Constraint) -> u16 {
        self.options[constraint.index()]
    }

    pub fn members(
        &self,
        constraint: Constraint,
    ) -> impl Iterator<Item = Candidate> + Clone + use<> {
        constraint.members(self.options(constraint))
    }

    /// The other remaining options of the member's constraint.
    pub fn rivals(&self, member: Membership) -> u16 {
        self.options(member.constraint) & !member.bit
    }

    /// The [`rivals`](Self::rivals) of `candidate` in all four of its constraints.
    #[inline(always)]
    pub fn rivals_around(&self, candidate: Candidate) -> OptionsAround {
        let [a, b, c, d] =
            Constraint::around(candidate).map(|member| u64::from(self.rivals(member)));
        OptionsAround(a | b << 16 | c << 32 | d << 48)
    }

    pub fn is_met(&self, constraint: Constraint) -> bool {
        match constraint.requirement() {
            Requirement::Cell(cell) => self.digit(cell).is_some(),
            Requirement::Digit(house, digit) => self.placed(house) & digit_bit(digit) != 0,
        }
    }

    pub fn candidates(&self, cell: Cell) -> Digits {
        self.options[cell.index()]
    }

    pub fn has(&self, candidate: Candidate) -> bool {
        self.candidates(candidate.cell()) & digit_bit(candidate.digit()) != 0
    }

    pub fn all_candidates(&self) -> impl Iterator<Item = Candidate> {
        self.open.into_iter().flat_map(|cell| self.members(Constraint::cell(cell)))
    }

    /// The candidates of `digits` that are left in `cells`.
    pub fn among(&self, cells: Cells, digits: Digits) -> Vec<Candidate> {
        let left = |cell| Constraint::cell(cell).members(self.candidates(cell) & digits);
        (cells & self.open).into_iter().flat_map(left).collect()
    }

    pub fn places(&self, house: House, digit: u8) -> Places {
        self.options(Constraint::digit(house, digit))
    }

    /// The places of each digit in `house`.
    pub fn places_in(&self, house: House) -> [Places; 9] {
        std::array::from_fn(|bit| self.places(house, bit as u8 + 1))
    }

    /// The candidates of each cell of `house`.
    pub fn candidates_in(&self, house: House) -> [Digits; 9] {
        std::array::from_fn(|place| self.candidates(house.cell(place)))
    }

    /// The cells that have `digit` as a candidate.
    pub fn cells_with(&self, digit: u8) -> Cells {
        HouseKind::Row.houses().map(|row| row.cells_at(self.places(row, digit))).collect()
    }

    /// The open cells with this many candidates.
    pub fn cells_of_size(&self, count: usize) -> Cells {
        self.open.filter(|cell| size(self.candidates(cell)) == count)
    }

    pub fn digit(&self, cell: Cell) -> Option<u8> {
        Some(self.digits[cell.index()]).filter(|&digit| digit != 0)
    }

    pub fn placed(&self, house: House) -> Digits {
        self.placed[house.index()]
    }

    pub fn open(&self) -> Cells {
        self.open
    }

    /// The number of open cells in `house`.
    pub fn open_count(&self, house: House) -> usize {
        9 - size(self.placed(house))
    }

    /// Cross-hatching for a hidden `single`: a few cells with its digit that see the other open
    /// cells of `house`, and the open cells that none of them sees.
    pub fn cross_hatching(&self, house: House, single: Candidate) -> (Cells, Cells) {
        let holders = Cells::ALL.filter(|cell| self.digit(cell) == Some(single.digit()));
        let (mut cross_hatching, mut left) =
            (Cells::NONE, (self.open & house.into()) - single.cell().into());
        loop {
            let crossed = |cell: Cell| (left & Cells::peers(cell)).len();
            let best = holders.into_iter().max_by_key(|&holder| crossed(holder));
            let Some(best) = best.filter(|&holder| crossed(holder) > 0) else {
                return (cross_hatching, left);
            };
            (cross_hatching, left) = (cross_hatching | best.into(), left - Cells::peers(best));
        }
    }

    pub fn remove(&mut self, candidate: Candidate) {
        for member in Constraint::around(candidate) {
            self.options[member.constraint.index()] &= !member.bit;
        }
    }

    pub fn place(&mut self, candidate: Candidate) {
        self.place_reporting(candidate, |_| {});
    }

    /// Places `candidate`, and calls `removed` for it and for each candidate that this removes.
    pub fn place_reporting(&mut self, candidate: Candidate, mut removed: impl FnMut(Candidate)) {
        for member in Constraint::around(candidate) {
            for bit in bits(self.options(member.constraint)) {
                let rival = member.constraint.first(1 << bit);
                self.remove(rival);
                removed(rival);
            }
        }
        self.fill(candidate);
    }

    fn fill(&mut self, candidate: Candidate) {
        let (cell, digit) = (candidate.cell(), candidate.digit());
        self.digits[cell.index()] = digit;
        self.open = self.open - cell.into();
        cell.houses().into_iter().for_each(|house| self.placed[house] |= digit_bit(digit));
    }
}
