//! The 324 constraints: a digit for each cell, and a place for each digit in each house.

use crate::puzzle::{CELLS, Candidate, Cell, House, bits, encoding};

/// Nine candidates of which exactly one is true: an item of the exact-cover matrix.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Constraint(u16);

/// One of a candidate's four constraints, with its position in that constraint.
#[derive(Clone, Copy)]
pub struct Membership {
    pub constraint: Constraint,
    /// The candidate's bit among the constraint's options.
    pub bit: u16,
}

/// What a constraint asks for.
pub enum Requirement {
    Cell(Cell),
    Digit(House, u8),
}

static MEMBERS: [[Candidate; 9]; Constraint::COUNT] = {
    let (mut members, mut index) = ([[Candidate::at(0); 9]; Constraint::COUNT], 0);
    while index < 9 * Constraint::COUNT {
        members[index / 9][index % 9] = match Constraint::at(index / 9).requirement() {
            Requirement::Cell(cell) => Candidate::of(cell, (index % 9) as u8 + 1),
            Requirement::Digit(house, digit) => Candidate::of(house.cell(index % 9), digit),
        };
        index += 1;
    }
    members
};

static MEMBERSHIPS: [[Membership; 4]; Candidate::COUNT] = {
    let unset = Membership { constraint: Constraint(0), bit: 0 };
    let (mut table, mut index) = ([[unset; 4]; Candidate::COUNT], 0);
    while index < 9 * Constraint::COUNT {
        let constraint = Constraint::at(index / 9);
        let order = [0, 2, 3, 1][constraint.index() / CELLS];
        table[MEMBERS[index / 9][index % 9].index()][order] =
            Membership { constraint, bit: 1 << (index % 9) };
        index += 1;
    }
    table
};

impl Constraint {
    pub const COUNT: usize = encoding::ITEMS;

    pub const fn at(index: usize) -> Self {
        Self(index as u16)
    }

    pub const fn index(self) -> usize {
        self.0 as usize
    }

    pub fn all() -> impl Iterator<Item = Self> {
        (0..Self::COUNT).map(Self::at)
    }

    pub const fn cell(cell: Cell) -> Self {
        Self::at(cell.index())
    }

    pub const fn digit(house: House, digit: u8) -> Self {
        Self::at(CELLS + 9 * house.index() + digit as usize - 1)
    }

    /// The candidate's cell, box, row and column constraints, in the order in which chains link.
    pub fn around(candidate: Candidate) -> &'static [Membership; 4] {
        &MEMBERSHIPS[candidate.index()]
    }

    pub const fn requirement(self) -> Requirement {
        match self.index().checked_sub(CELLS) {
            None => Requirement::Cell(Cell::at(self.index())),
            Some(rest) => Requirement::Digit(House::at(rest / 9), (rest % 9) as u8 + 1),
        }
    }

    pub fn is_cell(self) -> bool {
        self.index() < CELLS
    }

    /// The candidate of the lowest bit in `options`.
    pub fn first(self, options: u16) -> Candidate {
        MEMBERS[self.index()][options.trailing_zeros() as usize]
    }

    pub fn members(self, options: u16) -> impl Iterator<Item = Candidate> + Clone {
        let members = &MEMBERS[self.index()];
        bits(options).map(|bit| members[bit])
    }
}

/// Some options of the four constraints [around](Constraint::around) one candidate, 16 bits for
/// each. One loop over all of them mispredicts far less often than a loop for each.
#[derive(Clone, Copy)]
pub struct OptionsAround(pub u64);

impl OptionsAround {
    /// Drops the options of the row and the column that lie in the box, so that each rival comes
    /// once.
    #[inline(always)]
    pub fn once_each(self, candidate: Candidate) -> Self {
        let [_, _, row, column] = Constraint::around(candidate)
            .map(|member| u64::from(0b111_u16 << (member.bit.trailing_zeros() / 3 * 3)));
        Self(self.0 & !(row << 32 | column << 48))
    }

    /// The options that are the only one of their constraint.
    #[inline(always)]
    pub fn lone(self) -> Self {
        const LOW: u64 = 0x0001_0001_0001_0001;
        const HIGH: u64 = LOW << 15;
        let beyond_first = self.0 & ((self.0 | HIGH) - LOW);
        let has_one = (HIGH - beyond_first) & HIGH;
        Self(self.0 & (has_one - (has_one >> 15)))
    }

    /// Each option with its constraint, in the order in which chains link.
    #[inline(always)]
    pub fn each(mut self, candidate: Candidate) -> impl Iterator<Item = (Constraint, Candidate)> {
        std::iter::from_fn(move || {
            if self.0 == 0 {
                return None;
            }
            let bit = self.0.trailing_zeros() as usize;
            self.0 &= self.0 - 1;
            let constraint = Constraint::around(candidate)[bit / 16].constraint;
            Some((constraint, MEMBERS[constraint.index()][bit % 16]))
        })
    }
}
