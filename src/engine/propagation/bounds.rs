//! Up to 128 sums whose factors are 1 and -1, all at once, by their bounds alone.
//!
//! A sum has two slacks: how far its total is above the least that its cells can make, and how far below
//! the most. No cell can then rise above its least candidate, or fall below its greatest, by more.
//!
//! The tables have a *sign* for each cell and sum: 0 if the cell is not in it, 1 if it is added and 2 if it is
//! taken away. A vector of signs picks from three bytes in one shuffle.

use fearless_simd::prelude::*;
use fearless_simd::{i8x32, u8x32, u32x8};

use super::node::Node;
use super::panel::{PANEL, Panel};
use super::{Aligned, DeadEnd, aligned, each_one, range_of};
use crate::puzzle::Board;
use crate::puzzle::further::LinearSum;

const LANES: usize = 32;
/// More sums than this save too few guesses to pay for themselves.
pub const MOST_SUMS: usize = 128;
const BLOCKS: usize = MOST_SUMS / LANES;

/// For each sum the slack above the least, and then for each that below the most.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub struct Slack(pub [[[i8; LANES]; BLOCKS]; 2]);

impl Default for Slack {
    fn default() -> Self {
        Self([[[i8::MAX; LANES]; BLOCKS]; 2])
    }
}

pub struct SumLanes {
    /// The slacks while every cell may have every digit.
    pub blank: Slack,
    /// The signs by cell. There are none if there is no sum.
    of_cells: Aligned<[[u8; LANES]; BLOCKS]>,
    /// The signs by sum and panel.
    of_sums: Aligned<[u8; PANEL]>,
    /// A slack of this much narrows no cell.
    widest_span: i8,
}

/// For each of `signs`, the one of `choices` that it names.
#[inline(always)]
fn picked<S: Simd>(simd: S, [none, added, taken]: [u8; 3], signs: u8x32<S>) -> u8x32<S> {
    let choices = u32x8::splat(simd, u32::from_ne_bytes([none, added, taken, 0]));
    choices.bitcast::<u8x32<S>>().swizzle_dyn_within_blocks(signs)
}

impl SumLanes {
    /// Whether a slack of `sum` always fits in its lane.
    pub fn fits(sum: &LinearSum, size: usize) -> bool {
        Self::can_hold(sum, size) && sum.terms.len() * (size - 1) <= i8::MAX as usize
    }

    /// Whether the total is within the bounds of cells that may have any digit.
    pub fn can_hold(sum: &LinearSum, size: usize) -> bool {
        blank_slack(sum, size).iter().all(|&slack| slack >= 0)
    }

    pub fn new(sums: &[LinearSum], board: &Board) -> Self {
        let (panels, mut blank) = (board.cells().div_ceil(PANEL), Slack::default());
        let mut of_cells =
            aligned(if sums.is_empty() { 0 } else { board.cells() }, [[0; LANES]; BLOCKS]);
        let mut of_sums = aligned(sums.len() * panels, [0; PANEL]);
        for (index, sum) in sums.iter().enumerate() {
            for (side, slack) in blank.0.iter_mut().zip(blank_slack(sum, board.size())) {
                side.as_flattened_mut()[index] = slack as i8;
            }
            for &(cell, factor) in &sum.terms {
                let sign = if factor > 0 { 1 } else { 2 };
                of_cells[cell].as_flattened_mut()[index] = sign;
                of_sums[index * panels..].as_flattened_mut()[cell] = sign;
            }
        }
        Self { blank, of_cells, of_sums, widest_span: board.size() as i8 - 1 }
    }

    pub fn is_empty(&self) -> bool {
        self.of_cells.is_empty()
    }

    /// Tells the sums that the `changed` cells of a `panel` of `node` had the candidates `before`.
    #[inline(always)]
    pub fn note<S: Simd>(
        &self,
        simd: S,
        node: &mut Node,
        panel: usize,
        changed: u128,
        before: &Panel,
    ) {
        let (now, spans) = (&node.cells[panel], &mut node.spans[panel]);
        let [mut lost_above, mut lost_below] = [[u8x32::splat(simd, 0); BLOCKS]; 2];
        for place in each_one(changed) {
            let ((was_least, was_greatest), (least, greatest)) =
                (range_of(before[place]), range_of(now[place]));
            spans[place] = greatest - least;
            let (risen, fallen) = (least - was_least, was_greatest - greatest);
            for (block, signs) in self.of_cells[panel * PANEL + place].iter().enumerate() {
                let signs = u8x32::from_slice(simd, signs);
                lost_above[block] += picked(simd, [0, risen, fallen], signs);
                lost_below[block] += picked(simd, [0, fallen, risen], signs);
            }
        }
        for (side, lost) in node.slack.0.iter_mut().zip([lost_above, lost_below]) {
            for (slack, lost) in side.iter_mut().zip(lost) {
                (i8x32::from_slice(simd, slack) - lost.bitcast::<i8x32<S>>()).store_slice(slack);
            }
        }
    }

    /// Narrows the cells of the sums whose slack is small and is not the one that was `applied` before.
    #[inline(always)]
    pub fn narrow<S: Simd>(
        &self,
        simd: S,
        node: &mut Node,
        applied: &mut Slack,
        panels: usize,
    ) -> Result<(), DeadEnd> {
        let (mut least, mut tight) = (i8x32::splat(simd, 0), 0);
        for block in 0..BLOCKS {
            let load = |slack: &Slack, side: usize| i8x32::from_slice(simd, &slack.0[side][block]);
            let (above, below) = (load(&node.slack, 0), load(&node.slack, 1));
            let is_tight = above.simd_ne(load(applied, 0)) & above.simd_lt(self.widest_span)
                | below.simd_ne(load(applied, 1)) & below.simd_lt(self.widest_span);
            tight |= u128::from(is_tight.to_bitmask()) << (block * LANES);
            least = least.min(above).min(below);
        }
        if least.simd_lt(0).any_true() {
            return Err(DeadEnd);
        }
        *applied = node.slack;
        let slack = &applied.0;
        for panel in 0..panels {
            let [mut rise, mut fall] = [[u8x32::splat(simd, u8::MAX); PANEL / LANES]; 2];
            for sum in each_one(tight) {
                let (above, below) =
                    (slack[0].as_flattened()[sum] as u8, slack[1].as_flattened()[sum] as u8);
                for (part, signs) in
                    self.of_sums[sum * panels + panel].as_chunks::<LANES>().0.iter().enumerate()
                {
                    let signs = u8x32::from_slice(simd, signs);
                    rise[part] = rise[part].min(picked(simd, [u8::MAX, above, below], signs));
                    fall[part] = fall[part].min(picked(simd, [u8::MAX, below, above], signs));
                }
            }
            let (mut too_wide, mut limits) = (0, [[0; PANEL]; 2]);
            for (part, spans) in node.spans[panel].as_chunks::<LANES>().0.iter().enumerate() {
                let is_too_wide =
                    u8x32::from_slice(simd, spans).simd_gt(rise[part].min(fall[part]));
                too_wide |= u128::from(is_too_wide.to_bitmask()) << (part * LANES);
                rise[part].store_slice(&mut limits[0][part * LANES..][..LANES]);
                fall[part].store_slice(&mut limits[1][part * LANES..][..LANES]);
            }
            for cell in each_one(too_wide) {
                let digits = &mut node.cells[panel][cell];
                let (least, greatest) = range_of(*digits);
                let up_to = (2_u32 << (least + limits[0][cell].min(15))) - 1;
                *digits &= up_to as u16 & u16::MAX << greatest.saturating_sub(limits[1][cell]);
            }
        }
        Ok(())
    }
}

fn blank_slack(sum: &LinearSum, size: usize) -> [i32; 2] {
    let plus = sum.terms.iter().filter(|term| term.1 > 0).count() as i32;
    let (minus, size) = (sum.terms.len() as i32 - plus, size as i32);
    [sum.total - (plus - minus * size), (plus * size - minus) - sum.total]
}
