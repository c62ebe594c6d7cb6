//! Where to guess: at the cell with the most weight for each of its candidates.
//!
//! A dead end shares one unit of weight among the cells that were placed on the way to it, since the last
//! guess. That takes a half to a quarter of the guesses of blaming the cells of the constraint that failed.
//!
//! Tried and dropped: guessing a cage's set of digits (1.4 times as fast on some killers, and as much slower
//! on others), halving the candidates, and weight for the guessed cell or for cells that were merely narrowed.

use fearless_simd::Simd;

use super::node::Node;
use super::panel::{ALL_CELLS, MOST_PANELS, PANEL, without_choice};
use super::{Model, each_one};

/// Each dead end weighs this much more than the one before.
const GROWTH: f32 = 1.003;
/// A cell with a digit that has two places in a house counts almost as one with two candidates.
const PAIRED_SHARE: f32 = 0.45;

/// Leaves a cell only some of its candidates.
#[derive(Clone, Copy)]
pub struct Guess {
    pub cell: usize,
    pub kept: u16,
}

#[derive(Clone, Default)]
pub struct CellWeights {
    of_cells: Vec<f32>,
    /// The weight of the next dead end.
    gain: f32,
}

static RECIPROCALS: [f32; 32] = {
    let (mut table, mut count) = ([0.0; 32], 2);
    while count < 32 {
        table[count] = 1.0 / count as f32;
        count += 1;
    }
    table
};

impl CellWeights {
    pub fn reset(&mut self, model: &Model) {
        self.of_cells.clone_from(&model.weights);
        self.gain = 1.0;
    }

    /// `placed` has for each panel the cells that were placed since the last guess.
    #[inline(always)]
    pub fn note_dead_end(&mut self, placed: &[u128]) {
        let share = self.gain / placed.iter().map(|it| it.count_ones()).sum::<u32>().max(1) as f32;
        for (weights, &placed) in self.of_cells.chunks_exact_mut(PANEL).zip(placed) {
            each_one(placed).for_each(|cell| weights[cell] += share);
        }
        self.gain *= GROWTH;
        if self.gain > 1e15 {
            // The floor keeps weights from becoming subnormal numbers, which are slow.
            self.of_cells.iter_mut().for_each(|weight| *weight = (*weight * 1e-15).max(1e-20));
            self.gain *= 1e-15;
        }
    }

    /// The best guess at a settled `node`, unless it is a solution.
    #[inline(always)]
    pub fn choose<S: Simd>(&self, simd: S, model: &Model, node: &Node) -> Option<Guess> {
        let mut open = [0; MOST_PANELS];
        for (open, cells) in open.iter_mut().zip(&node.cells[..model.panels]) {
            *open = without_choice(simd, cells) ^ ALL_CELLS;
        }
        if open == [0; MOST_PANELS] {
            return None;
        }
        let mut paired = [[0; PANEL]; MOST_PANELS];
        // This saves lines two thirds of their guesses, and killers and plain boards none.
        if model.sums.is_empty() && !model.has_only_houses {
            model.groups.add_paired_digits(simd, &node.lanes, paired.as_flattened_mut());
        }
        // Positive floats are ordered as their bits are, so a score and a cell make one key.
        let mut best = 0;
        for (panel, weights) in self.of_cells.chunks_exact(PANEL).enumerate() {
            for place in each_one(open[panel]) {
                let share = RECIPROCALS[node.cells[panel][place].count_ones() as usize];
                let share = if paired[panel][place] != 0 && share < PAIRED_SHARE {
                    PAIRED_SHARE
                } else {
                    share
                };
                let cell = (panel * PANEL + place) as u32;
                best = best
                    .max(u64::from((weights[place] * share).to_bits()) << 32 | u64::from(!cell));
            }
        }
        let cell = !(best as u32) as usize;
        let digits = match paired.as_flattened()[cell] {
            0 => node.cells.as_flattened()[cell],
            paired => paired,
        };
        Some(Guess { cell, kept: digits & digits.wrapping_neg() })
    }
}
