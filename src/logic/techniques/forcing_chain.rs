//! Forcing chains, static and dynamic: what follows in every case is so.
//!
//! The cases are the digits of a cell, the places of a digit in a house, or a candidate and its
//! denial. A dynamic case may also refute itself.

use crate::logic::chains::{Best, Cases, Implications, Node, Workspace};
use crate::logic::{Constraint, Deduction, Position, Technique};
use crate::sudoku::{Candidate, size};

pub fn find(position: &Position, technique: Technique, space: &mut Workspace) -> Option<Deduction> {
    let is_dynamic = technique != Technique::ForcingChain;
    let mut best = Best::new(technique);
    let Workspace { known, spare: denied, .. } = space;
    known.clear();
    let fewest = if is_dynamic { 2 } else { 3 };
    for cell in position.open().filter(|cell| size(position.candidates(cell)) >= fewest) {
        for candidate in position.members(Constraint::cell(cell)) {
            if is_dynamic {
                let assumed = known.follow(position, candidate, technique);
                best.consider_contradiction(position, assumed);
                denied.follow(position, Node::no(candidate), technique);
                best.consider_contradiction(position, denied);
                if size(position.candidates(cell)) > 2 {
                    best.consider_agreement(position, Cases::Either(candidate), &[assumed, denied]);
                }
            }
            for &member in &Constraint::around(candidate)[1..] {
                let is_first = position.options(member.constraint) & (member.bit - 1) == 0;
                if is_first && position.rivals(member) != 0 {
                    known.consider(position, member.constraint, technique, &mut best);
                }
            }
        }
        known.consider(position, Constraint::cell(cell), technique, &mut best);
    }
    best.into_step()
}

/// What follows from each candidate, worked out when it is first needed.
pub struct Known {
    /// For each candidate, its place in `pool`.
    places: [Option<u16>; Candidate::COUNT],
    pool: Vec<Implications>,
    used: usize,
}

impl Default for Known {
    fn default() -> Self {
        Self { places: [None; Candidate::COUNT], pool: Vec::new(), used: 0 }
    }
}

impl Known {
    fn clear(&mut self) {
        self.places.fill(None);
        self.used = 0;
    }

    fn follow(
        &mut self,
        position: &Position,
        candidate: Candidate,
        technique: Technique,
    ) -> &Implications {
        let place = *self.places[candidate.index()].get_or_insert_with(|| {
            self.used += 1;
            self.pool.resize_with(self.pool.len().max(self.used), Implications::default);
            self.pool[self.used - 1].follow(position, Node::yes(candidate), technique);
            self.used as u16 - 1
        });
        &self.pool[usize::from(place)]
    }

    /// Offers `best` what follows from every option of `constraint`.
    fn consider(
        &mut self,
        position: &Position,
        constraint: Constraint,
        technique: Technique,
        best: &mut Best,
    ) {
        for option in position.members(constraint) {
            self.follow(position, option, technique);
        }
        let places = position.members(constraint).filter_map(|option| self.places[option.index()]);
        let cases: Vec<_> = places.map(|place| &self.pool[usize::from(place)]).collect();
        best.consider_agreement(position, Cases::Options(constraint), &cases);
    }
}
