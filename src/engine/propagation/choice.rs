//! Where to guess: at the cell or cage with the most weight for each of its ways. A dead end adds weight
//! to the cells of the constraint that failed, and later dead ends count for more.

use fearless_simd::Simd;

use super::node::Node;
use super::settle::{Culprit, without_choice};
use super::{Model, PANEL, each_one, has_several};
use crate::engine::tune;

/// Leaves only some of the bits in one place of a node.
#[derive(Clone, Copy)]
pub enum Guess {
    Digits {
        cell: usize,
        kept: u16,
    },
    /// `place` is that of the live sets of a group.
    Sets {
        place: usize,
        kept: u16,
    },
}

impl Guess {
    #[inline(always)]
    pub fn apply(self, node: &mut Node) {
        match self {
            Self::Digits { cell, kept } => node.candidates()[cell] &= kept,
            Self::Sets { place, kept } => node.lanes.as_flattened_mut()[place] &= kept,
        }
    }

    #[inline(always)]
    pub fn opposite(self) -> Self {
        match self {
            Self::Digits { cell, kept } => Self::Digits { cell, kept: !kept },
            Self::Sets { place, kept } => Self::Sets { place, kept: !kept },
        }
    }
}

#[derive(Clone, Default)]
pub struct CellWeights {
    of_cells: Vec<f32>,
    /// The weight that the next dead end adds.
    gain: f32,
    open: Vec<f32>,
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
        self.open.resize(model.weights.len(), 0.0);
        self.gain = 1.0;
    }

    #[inline(always)]
    pub fn blame(&mut self, model: &Model, culprit: Culprit) {
        match culprit {
            Culprit::Cell(cell) => self.add([cell].into_iter()),
            Culprit::Pair(cells) => self.add(cells.into_iter()),
            Culprit::Group(it) => self.add(model.groups.cells[it].iter().map(|&it| it.into())),
            Culprit::Sum(it) => self.add(model.sums.sums[it].terms.iter().map(|term| term.0)),
            Culprit::Propagator(it) => {
                self.add(model.propagators.cells(it).iter().map(|&it| it.into()))
            }
        }
        self.gain *= 1.0 + tune("D", 10) as f32 / 10000.0;
        if self.gain > 1e15 {
            // The floor keeps weights from becoming subnormal numbers, which are slow.
            self.of_cells.iter_mut().for_each(|weight| *weight = (*weight * 1e-15).max(1e-20));
            self.gain *= 1e-15;
        }
    }

    #[inline(always)]
    fn add(&mut self, cells: impl ExactSizeIterator<Item = usize>) {
        let share = self.gain / cells.len() as f32;
        cells.for_each(|cell| self.of_cells[cell] += share);
    }

    /// The best guess at a settled `node`, unless it is a solution.
    #[inline(always)]
    pub fn choose<S: Simd>(&mut self, simd: S, model: &Model, node: &Node) -> Option<Guess> {
        // Positive floats are ordered as their bits are, so a score and an index make one key.
        let key = |weight: f32, ways: u16, index: usize| {
            let score = weight * RECIPROCALS[ways.count_ones() as usize];
            u64::from(score.to_bits()) << 32 | u64::from(!(index as u32))
        };
        let mut best = 0;
        self.open.fill(0.0);
        for (panel, cells) in node.cells.iter().enumerate() {
            for place in each_one(without_choice(simd, cells) ^ ((1 << PANEL) - 1)) {
                let cell = panel * PANEL + place;
                self.open[cell] = self.of_cells[cell];
                best = best.max(key(self.of_cells[cell], cells[place], cell));
            }
        }
        if best == 0 {
            return None;
        }
        let (lanes, mut best_group) = (node.lanes.as_flattened(), 0);
        for &(group, place) in &model.groups.branched {
            let live = lanes[place as usize];
            if has_several(live) {
                let cells = model.groups.cells[usize::from(group)].iter();
                let weight: f32 = cells.map(|&cell| self.open[usize::from(cell)]).sum();
                best_group =
                    best_group.max(key(weight * tune("C", 10) as f32 / 10.0, live, place as usize));
            }
        }
        let lowest = |bits: u16| bits & bits.wrapping_neg();
        Some(if best_group > best {
            let place = !(best_group as u32) as usize;
            Guess::Sets { place, kept: lowest(lanes[place]) }
        } else {
            let cell = !(best as u32) as usize;
            Guess::Digits { cell, kept: lowest(node.cells.as_flattened()[cell]) }
        })
    }
}
