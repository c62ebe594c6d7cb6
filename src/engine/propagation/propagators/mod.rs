//! The constraints that run one at a time, when one of their cells has changed.

mod copies;
mod line;
mod sum;

use std::sync::Arc;

use super::cell_set::Peers;
use super::{DeadEnd, each_one};
use crate::puzzle::further::{Automaton, Constraints, LinearSum};
use line::Walks;
use sum::ExactSum;

/// A line's walks go over so many of its transitions in the time that a sum takes for a cell.
const TRANSITIONS_PER_CELL: usize = 8;

pub struct Propagators {
    /// The cheapest first.
    all: Vec<Propagator>,
    /// For each cell, `words` words with a bit for each propagator that has it.
    watchers: Vec<u64>,
    words: usize,
}

struct Propagator {
    cells: Vec<u16>,
    mechanism: Mechanism,
}

enum Mechanism {
    Sum(ExactSum),
    /// The two halves of the cells hold the same digits.
    Copies,
    Line(Arc<Automaton>),
}

/// The propagators that are due, and the memory that they work in.
#[derive(Default)]
pub struct Agenda {
    due: Vec<u64>,
    /// The candidates of the cells of the one that is running.
    digits: Vec<u16>,
    walks: Walks,
    /// For each line, the candidates that it left last. It can take nothing more from those.
    left_last: Vec<Vec<u16>>,
    /// The propagators' work since it was last charged to a work limit. A sum adds 1 for each of its cells.
    pub effort: usize,
}

impl Propagators {
    pub fn new(constraints: &Constraints, sums: Vec<LinearSum>, peers: &Peers) -> Self {
        let with = |cells: &[usize], mechanism| Propagator {
            cells: cells.iter().map(|&cell| cell as u16).collect(),
            mechanism,
        };
        let sums = sums.iter().map(|sum| ExactSum::new(sum, peers));
        let mut all: Vec<_> = sums.map(|(cells, sum)| with(&cells, Mechanism::Sum(sum))).collect();
        all.sort_by_key(|sum| sum.cells.len());
        all.extend(constraints.copies.iter().map(|parts| with(&parts.concat(), Mechanism::Copies)));
        all.extend(constraints.lines.iter().map(|it| with(&it.0, Mechanism::Line(it.1.clone()))));
        let words = all.len().div_ceil(64);
        let mut watchers = vec![0; constraints.board.cells() * words];
        for (index, propagator) in all.iter().enumerate() {
            for &cell in &propagator.cells {
                watchers[usize::from(cell) * words + index / 64] |= 1 << (index % 64);
            }
        }
        Self { all, watchers, words }
    }

    /// Makes them all due, or none.
    #[inline(always)]
    pub fn reset(&self, agenda: &mut Agenda, are_due: bool) {
        agenda.due.clear();
        agenda.due.resize(self.words, 0);
        agenda.left_last.resize(self.all.len(), Vec::new());
        if are_due {
            (0..self.all.len()).for_each(|index| agenda.due[index / 64] |= 1 << (index % 64));
        }
    }

    /// Makes due those that have one of the `changed` cells of the panel that starts at `first`.
    #[inline(always)]
    pub fn wake(&self, agenda: &mut Agenda, first: usize, changed: u128) {
        for (word, due) in agenda.due.iter_mut().enumerate() {
            for cell in each_one(changed) {
                *due |= self.watchers[(first + cell) * self.words + word];
            }
        }
    }

    /// Runs those that are due, and tells whether any narrowed a cell.
    #[inline(always)]
    pub fn run(&self, agenda: &mut Agenda, cells: &mut [u16]) -> Result<bool, DeadEnd> {
        let mut lost = 0;
        while let Some(word) = agenda.due.iter().position(|&word| word != 0) {
            let index = 64 * word + agenda.due[word].trailing_zeros() as usize;
            agenda.due[word] &= agenda.due[word] - 1;
            let (Propagator { cells: own, mechanism }, digits) =
                (&self.all[index], &mut agenda.digits);
            digits.clear();
            digits.extend(own.iter().map(|&cell| cells[usize::from(cell)]));
            agenda.effort += own.len();
            let can_hold = match mechanism {
                Mechanism::Sum(sum) => sum.narrow(digits),
                Mechanism::Copies => copies::narrow(digits),
                Mechanism::Line(_) if agenda.left_last[index] == *digits => continue,
                Mechanism::Line(automaton) => {
                    let can_hold = agenda.walks.narrow(automaton, digits);
                    agenda.effort += automaton.transition_count() / TRANSITIONS_PER_CELL;
                    if can_hold {
                        agenda.left_last[index].clone_from(digits);
                    }
                    can_hold
                }
            };
            let mut is_empty = false;
            for (&cell, &left) in own.iter().zip(&*digits) {
                let cell = &mut cells[usize::from(cell)];
                lost |= *cell & !left;
                *cell &= left;
                is_empty |= *cell == 0;
            }
            if !can_hold || is_empty {
                return Err(DeadEnd);
            } else if lost != 0 && matches!(mechanism, Mechanism::Line(_)) {
                // Lines are slow, so the cheaper mechanisms go on before the next.
                break;
            }
        }
        Ok(lost != 0)
    }
}
