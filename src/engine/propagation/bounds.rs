//! Many sums whose factors are 1 and -1, 32 at a time, by their bounds alone.
//!
//! A sum has two slacks: how far its total is above the least that its cells can make, and how far below
//! the most. No cell can then rise above its least candidate, or fall below its greatest, by more.

use fearless_simd::prelude::*;
use fearless_simd::{i8x32, u8x32};

use super::node::Node;
use super::{PANEL, each_one, range_of};
use crate::puzzle::Board;
use crate::puzzle::further::LinearSum;

const LANES: usize = 32;

/// The slack above the least, and that below the most, of 32 sums.
pub type Slack = [[i8; LANES]; 2];

pub struct SumLanes {
    pub sums: Vec<LinearSum>,
    /// For each cell and each 32 sums: all ones where it is added, and where it is taken away.
    signs: Vec<[[i8; LANES]; 2]>,
    /// For each sum and panel: 0 where a cell is added, and where it is taken away. All ones elsewhere.
    members: Vec<[[u8; PANEL]; 2]>,
    /// A slack of this much narrows no cell.
    widest_span: i8,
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

    pub fn new(sums: Vec<LinearSum>, board: &Board) -> Self {
        let (blocks, panels) = (sums.len().div_ceil(LANES), board.cells().div_ceil(PANEL));
        let mut signs = vec![[[0; LANES]; 2]; board.cells() * blocks];
        let mut members = vec![[[u8::MAX; PANEL]; 2]; sums.len() * panels];
        for (index, sum) in sums.iter().enumerate() {
            for &(cell, factor) in &sum.terms {
                let side = usize::from(factor < 0);
                signs[cell * blocks + index / LANES][side][index % LANES] = -1;
                members[index * panels + cell / PANEL][side][cell % PANEL] = 0;
            }
        }
        Self { sums, signs, members, widest_span: board.size() as i8 - 1 }
    }

    pub fn is_empty(&self) -> bool {
        self.sums.is_empty()
    }

    /// The state while every cell may have every digit.
    pub fn blank(&self, board: &Board) -> Vec<Slack> {
        let mut state = vec![[[i8::MAX; LANES]; 2]; self.sums.len().div_ceil(LANES)];
        for (index, sum) in self.sums.iter().enumerate() {
            for (side, slack) in blank_slack(sum, board.size()).into_iter().enumerate() {
                state[index / LANES][side][index % LANES] = slack as i8;
            }
        }
        state
    }

    /// Tells the sums of `cell` that its candidates have gone from `before` to `now`.
    #[inline(always)]
    pub fn note<S: Simd>(&self, simd: S, node: &mut Node, cell: usize, before: u16, now: u16) {
        let ((was_least, was_greatest), (least, greatest)) = (range_of(before), range_of(now));
        node.spans.as_flattened_mut()[cell] = greatest - least;
        let risen = i8x32::splat(simd, (least - was_least) as i8);
        let fallen = i8x32::splat(simd, (was_greatest - greatest) as i8);
        let signs = &self.signs[cell * node.slack.len()..];
        for ([above, below], [plus, minus]) in node.slack.iter_mut().zip(signs) {
            let (plus, minus) = (i8x32::from_slice(simd, plus), i8x32::from_slice(simd, minus));
            (i8x32::from_slice(simd, above) - (plus & risen | minus & fallen)).store_slice(above);
            (i8x32::from_slice(simd, below) - (plus & fallen | minus & risen)).store_slice(below);
        }
    }

    /// The first sum that cannot hold.
    #[inline(always)]
    pub fn broken<S: Simd>(&self, simd: S, node: &Node) -> Option<usize> {
        for (block, [above, below]) in node.slack.iter().enumerate() {
            let is_broken =
                (i8x32::from_slice(simd, above) | i8x32::from_slice(simd, below)).simd_lt(0);
            if is_broken.any_true() {
                return Some(block * LANES + is_broken.to_bitmask().trailing_zeros() as usize);
            }
        }
        None
    }

    /// Narrows the cells of the sums whose slack is small and is not the one that was `applied` before.
    /// No sum may be broken. Tells whether any cell was narrowed.
    #[inline(always)]
    pub fn narrow<S: Simd>(&self, simd: S, node: &mut Node, applied: &mut [Slack]) -> bool {
        let (panels, mut has_narrowed) = (node.cells.len(), false);
        for panel in 0..panels {
            let [mut rise, mut fall] = [[u8x32::splat(simd, u8::MAX); PANEL / LANES]; 2];
            for (block, (slack, applied)) in node.slack.iter().zip(&*applied).enumerate() {
                let mut tight = 0;
                for (slack, applied) in slack.iter().zip(applied) {
                    let slack = i8x32::from_slice(simd, slack);
                    let is_new = slack.simd_ne(i8x32::from_slice(simd, applied));
                    tight |= (is_new & slack.simd_lt(self.widest_span)).to_bitmask();
                }
                for lane in each_one(tight.into()) {
                    let above = u8x32::splat(simd, slack[0][lane % LANES] as u8);
                    let below = u8x32::splat(simd, slack[1][lane % LANES] as u8);
                    let [plus, minus] = &self.members[(block * LANES + lane) * panels + panel];
                    for part in 0..PANEL / LANES {
                        let plus = u8x32::from_slice(simd, &plus[part * LANES..][..LANES]);
                        let minus = u8x32::from_slice(simd, &minus[part * LANES..][..LANES]);
                        rise[part] = rise[part].min((plus | above) & (minus | below));
                        fall[part] = fall[part].min((plus | below) & (minus | above));
                    }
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
            has_narrowed |= too_wide != 0;
            for cell in each_one(too_wide) {
                let digits = &mut node.cells[panel][cell];
                let (least, greatest) = range_of(*digits);
                let up_to = (2_u32 << (least + limits[0][cell].min(15))) - 1;
                *digits &= up_to as u16 & u16::MAX << greatest.saturating_sub(limits[1][cell]);
            }
        }
        applied.copy_from_slice(&node.slack);
        has_narrowed
    }
}

fn blank_slack(sum: &LinearSum, size: usize) -> [i32; 2] {
    let plus = sum.terms.iter().filter(|term| term.1 > 0).count() as i32;
    let (minus, size) = (sum.terms.len() as i32 - plus, size as i32);
    [sum.total - (plus - minus * size), (plus * size - minus) - sum.total]
}
