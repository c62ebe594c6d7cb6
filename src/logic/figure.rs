//! What to mark in a picture of a step.

use super::chains::Inference;
use super::techniques::trial::TrialCase;
use super::{Constraint, Deduction, Pattern, Position, Requirement, UniquenessType};
use crate::puzzle::{ALL_DIGITS, Candidate, Cell, Cells, House, bits, digit_bit};

/// One inference in a chain: what is known of one candidate settles another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Link {
    /// The candidate that the inference starts from.
    pub from: Candidate,
    /// The candidate that it settles.
    pub to: Candidate,
    /// Whether it makes `to` true. A weak link makes it false.
    pub is_strong: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Figure {
    pub houses: Vec<House>,
    /// The cells of the pattern.
    pub cells: Cells,
    /// The candidates of the pattern, or those that a chain makes true.
    pub marked: Vec<Candidate>,
    /// The candidates that a chain makes false.
    pub denied: Vec<Candidate>,
    pub links: Vec<Link>,
}

impl Figure {
    pub(super) fn of(step: &Deduction, position: &Position) -> Self {
        let pattern = |houses: Vec<House>, cells: Cells, digits| {
            let marked = position.among(cells, digits);
            let cells = marked.iter().map(|candidate| candidate.cell()).collect();
            Self { houses, cells, marked, ..Self::default() }
        };
        match step.pattern {
            Pattern::FullHouse(house) => Self { houses: vec![house], ..Self::default() },
            Pattern::HiddenSingle(house) => {
                let cells =
                    step.placement.map_or(Cells::NONE, |it| position.cross_hatching(house, it).0);
                Self { houses: vec![house], cells, ..Self::default() }
            }
            Pattern::NakedSingle | Pattern::Trial(None) => Self::default(),
            Pattern::Intersection { digit, base, cover, then } => pattern(
                [base, cover].into_iter().chain(then).collect(),
                base.into(),
                digit_bit(digit),
            ),
            Pattern::NakedSubset(subset) | Pattern::HiddenSubset(subset) => {
                pattern(vec![subset.house], subset.cells, subset.digits)
            }
            Pattern::Fish { digit, kind, bases, .. } => {
                let lines: Vec<_> = bits(bases).map(|line| kind.house(line)).collect();
                pattern(lines.clone(), lines.into_iter().collect(), digit_bit(digit))
            }
            Pattern::Wing { pivot, pincers: [one, other], .. } => {
                pattern(Vec::new(), [pivot, one, other].into_iter().collect(), ALL_DIGITS)
            }
            Pattern::Loop { ref cells, pair, uniqueness_type, .. } => {
                pattern(Vec::new(), cells.iter().copied().collect(), pair)
                    .with_uniqueness_type(uniqueness_type, position)
            }
            Pattern::Grave { ref surplus, uniqueness_type } => {
                let cells = surplus.iter().map(|candidate| candidate.cell()).collect();
                Self { cells, marked: surplus.clone(), ..Self::default() }
                    .with_uniqueness_type(uniqueness_type, position)
            }
            Pattern::Exclusion { cells, excluders } => {
                Self { cells, marked: position.among(excluders, ALL_DIGITS), ..Self::default() }
            }
            Pattern::Chains(ref proof) => Self::of_chains(proof.branches().iter().flatten()),
            Pattern::Trial(Some(ref case)) => Self::of_trial(case),
        }
    }

    fn with_uniqueness_type(
        mut self,
        uniqueness_type: UniquenessType,
        position: &Position,
    ) -> Self {
        match uniqueness_type {
            UniquenessType::Naked(subset) | UniquenessType::Hidden(subset) => {
                self.houses.push(subset.house);
                self.marked.extend(position.among(subset.cells, subset.digits));
            }
            UniquenessType::Locked(house, _) => self.houses.push(house),
            UniquenessType::OneCell | UniquenessType::OneDigit(_) => {}
        }
        self
    }

    pub(super) fn of_chains<'a>(inferences: impl Iterator<Item = &'a Inference>) -> Self {
        let mut figure = Self::default();
        for Inference { node, parents, .. } in inferences {
            let (to, is_true) = (node.candidate(), node.is_true());
            if is_true { &mut figure.marked } else { &mut figure.denied }.push(to);
            let sources = parents.iter().map(|parent| parent.candidate());
            figure.links.extend(sources.map(|from| Link { from, to, is_strong: is_true }));
        }
        figure
    }

    /// Shows a trial only up to its contradiction or first case split. Its cases would clutter the
    /// grid.
    fn of_trial(case: &TrialCase) -> Self {
        let marked = [case.supposed].into_iter().chain(case.forced.iter().map(|it| it.0)).collect();
        Self { marked, ..Self::default() }.within(case.broken)
    }

    pub(super) fn in_cell(cell: Cell) -> Self {
        Self { cells: cell.into(), ..Self::default() }
    }

    /// This figure with the cell or the house of `constraint` picked out.
    pub(super) fn within(mut self, constraint: Constraint) -> Self {
        match constraint.requirement() {
            Requirement::Cell(cell) => self.cells |= cell.into(),
            Requirement::Digit(house, _) => self.houses.push(house),
        }
        self
    }

    /// The part of this figure of `step` that shows where to look, without revealing the step.
    pub(super) fn outline(&self, step: &Deduction) -> Self {
        let starts = |branch: &Vec<Inference>| branch[0].node.candidate().cell();
        let cells = match &step.pattern {
            Pattern::Chains(proof) => proof.branches().iter().map(starts).collect(),
            Pattern::Trial(Some(case)) => case.supposed.cell().into(),
            _ if !self.houses.is_empty() => {
                return Self { houses: self.houses.clone(), ..Self::default() };
            }
            _ => step.placement.map_or(self.cells, |it| it.cell().into()),
        };
        Self { cells, ..Self::default() }
    }
}
