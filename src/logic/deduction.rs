//! A step as data: what it changes, and the pattern that justifies it.

use super::chains::Proof;
use super::techniques::trial::TrialCase;
use super::{Position, Rating, Technique};
use crate::puzzle::{Candidate, Cell, Cells, Digits, House, HouseKind};

/// One step of a solve. It places a digit or removes candidates, never both.
#[derive(Clone, Debug)]
pub struct Deduction {
    pub technique: Technique,
    pub rating: Rating,
    pub placement: Option<Candidate>,
    pub eliminations: Vec<Candidate>,
    pub pattern: Pattern,
}

#[derive(Clone, Debug)]
pub enum Pattern {
    FullHouse(House),
    HiddenSingle(House),
    NakedSingle,
    /// In `base`, `digit` is confined to `cover`. The direct form leaves it one place in `then`.
    Intersection {
        digit: u8,
        base: House,
        cover: House,
        then: Option<House>,
    },
    NakedSubset(Subset),
    HiddenSubset(Subset),
    /// In the lines `bases` of this kind, `digit` is confined to the crossing lines `covers`.
    Fish {
        digit: u8,
        kind: HouseKind,
        bases: u16,
        covers: u16,
    },
    Wing {
        pivot: Cell,
        pincers: [Cell; 2],
        digit: u8,
    },
    /// `cells` must not be left with `pair` alone. `roofs` are those that hold more.
    Loop {
        cells: Vec<Cell>,
        pair: Digits,
        roofs: Cells,
        uniqueness_type: UniquenessType,
    },
    /// One of the `surplus` candidates must be true.
    Grave {
        surplus: Vec<Candidate>,
        uniqueness_type: UniquenessType,
    },
    Exclusion {
        cells: Cells,
        excluders: Cells,
    },
    Chains(Proof),
    /// The refutation of a digit. `None` if the cell had only one candidate, which is placed.
    Trial(Option<TrialCase>),
}

/// As many digits as cells, in one house.
#[derive(Clone, Copy, Debug)]
pub struct Subset {
    pub house: House,
    pub cells: Cells,
    pub digits: Digits,
}

/// What follows from the fact that some cell of a deadly pattern takes an extra digit.
#[derive(Clone, Copy, Debug)]
pub enum UniquenessType {
    /// Type 1: only one cell has extras.
    OneCell,
    /// Type 2: there is only this extra.
    OneDigit(u8),
    /// Type 3: the extras count as one more cell of a naked subset.
    Naked(Subset),
    /// Type 3: the cells with extras count as one more place of a hidden subset.
    Hidden(Subset),
    /// Type 4: one of the two cells with extras must take this digit, which is not an extra.
    Locked(House, u8),
}

impl UniquenessType {
    /// The type as the literature numbers it.
    pub fn number(self) -> u8 {
        match self {
            Self::OneCell => 1,
            Self::OneDigit(_) => 2,
            Self::Naked(_) | Self::Hidden(_) => 3,
            Self::Locked(..) => 4,
        }
    }
}

impl Deduction {
    /// A placement with the lowest rating of `technique`.
    pub fn placing(technique: Technique, candidate: Candidate, pattern: Pattern) -> Self {
        let (rating, placement) = (technique.lowest_rating(), Some(candidate));
        Self { technique, rating, placement, eliminations: Vec::new(), pattern }
    }

    /// A removal with the lowest rating of `technique`, unless there is nothing to remove.
    pub fn removing(
        technique: Technique,
        eliminations: Vec<Candidate>,
        pattern: Pattern,
    ) -> Option<Self> {
        let (rating, placement) = (technique.lowest_rating(), None);
        (!eliminations.is_empty()).then_some(Self {
            technique,
            rating,
            placement,
            eliminations,
            pattern,
        })
    }

    pub fn harder_by(self, tenths: usize) -> Self {
        Self { rating: self.rating.plus(tenths), ..self }
    }

    pub fn apply(&self, position: &mut Position) {
        self.eliminations.iter().for_each(|&candidate| position.remove(candidate));
        self.placement.into_iter().for_each(|candidate| position.place(candidate));
    }
}
