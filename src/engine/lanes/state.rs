//! The lanes' candidates, now and at the forks that a search can return to.
//!
//! A fork does not copy its lane out. Every sweep writes a fresh sheet anyway, so the fork just
//! keeps that sheet from reuse.

use fearless_simd::prelude::*;

use super::set::LaneSet;
use super::split::{Branch, Splits};
use super::sweep::{CHUTES, Cuts, NO_LINE, Open, Sheet, Status, Vector, sweep};
use super::transfer::{GROUP, copy, load, load_group};
use crate::sudoku::{Digits, Grid, Puzzle};

/// The branch of a split that was not taken. It must be resumed, exported or discarded, and not
/// before the next sweep if resumed.
pub struct Fork {
    sheet: u32,
    lane: u32,
    branch: Branch,
}

/// As many puzzles as a vector has lanes.
pub struct Lanes<S: Simd> {
    pub(super) simd: S,
    sheets: Vec<Sheet<S>>,
    /// For each sheet, how many forks need it, plus one if it is the current one.
    holders: Vec<u32>,
    /// The sheets without a holder are the first `spare_count`. There is room for all and one more.
    spare: Vec<u32>,
    spare_count: usize,
    current: u32,
    cuts: Cuts<S>,
    pub(super) open: [Open<S>; CHUTES],
}

/// One lane, to read.
#[derive(Clone, Copy)]
pub struct Lane<'a, S: Simd> {
    sheet: &'a Sheet<S>,
    index: usize,
}

impl<S: Simd> Lane<'_, S> {
    #[inline(always)]
    pub(super) fn cell(self, cell: usize) -> Digits {
        at::<S>(&self.sheet[cell], self.index)
    }

    #[inline(always)]
    pub(super) fn copy_to(self, sheet: &mut Sheet<S>, lane: usize) {
        copy::<S>(self.sheet, self.index, sheet, lane);
    }

    pub fn puzzle(self) -> Puzzle {
        Puzzle { candidates: std::array::from_fn(|cell| self.cell(cell)) }
    }

    #[inline(always)]
    pub fn grid(self) -> Grid {
        Grid::from_candidates(|cell| self.cell(cell))
    }
}

impl<S: Simd> Lanes<S> {
    pub fn new(simd: S) -> Self {
        let zero = Vector::<S>::splat(simd, 0);
        Self {
            simd,
            sheets: vec![[zero; _]],
            holders: vec![1],
            spare: vec![0; 2],
            spare_count: 0,
            current: 0,
            cuts: Cuts { line: !zero, digits: [zero; 3] },
            open: [Open { in_line: [zero; 2], wide: zero, in_first_triad: [zero; 2] }; _],
        }
    }

    #[inline(always)]
    pub(super) fn lane(&self, index: usize) -> Lane<'_, S> {
        self.lane_on(self.current, index)
    }

    #[inline(always)]
    pub(super) fn sheet(&self) -> &Sheet<S> {
        &self.sheets[self.current as usize]
    }

    #[inline(always)]
    pub(super) fn sheet_mut(&mut self) -> &mut Sheet<S> {
        &mut self.sheets[self.current as usize]
    }

    #[inline(always)]
    fn lane_on(&self, sheet: u32, index: usize) -> Lane<'_, S> {
        Lane { sheet: &self.sheets[sheet as usize], index }
    }

    /// Sweeps all lanes. Those that are not `busy` may hold anything. Without `BRANCHES`, no lane
    /// may have taken one. `TRIPLES` is as for [`sweep`].
    #[inline(never)]
    pub(super) fn sweep<const BRANCHES: bool, const TRIPLES: bool>(
        &mut self,
        busy: LaneSet,
    ) -> Status {
        if self.spare_count == 0 {
            self.add_sheet();
        }
        self.spare_count -= 1;
        let fresh = self.spare[self.spare_count];
        let old = std::mem::replace(&mut self.current, fresh);
        self.holders[fresh as usize] = 1;
        self.release(old);
        let (from, to) = pair(&mut self.sheets, old, fresh);
        self.simd.vectorize(
            #[inline(always)]
            || {
                let status = sweep::<S, TRIPLES>(
                    self.simd,
                    from,
                    to,
                    BRANCHES.then_some(&self.cuts),
                    &mut self.open,
                    busy,
                );
                self.cuts.line = Vector::<S>::splat(self.simd, NO_LINE);
                status
            },
        )
    }

    #[cold]
    fn add_sheet(&mut self) {
        self.sheets.push(self.sheets[0]);
        self.holders.push(1);
        self.spare.push(0);
        self.release(self.sheets.len() as u32 - 1);
    }

    /// Without a branch, which would be mispredicted.
    #[inline(always)]
    fn release(&mut self, sheet: u32) {
        let holders = &mut self.holders[sheet as usize];
        *holders -= 1;
        self.spare[self.spare_count] = sheet;
        self.spare_count += usize::from(*holders == 0);
    }

    #[inline(always)]
    pub(super) fn load(&mut self, lane: usize, puzzle: &Puzzle) {
        load::<S>(self.sheet_mut(), lane, puzzle);
        self.cuts.line[lane % Vector::<S>::LEN] = NO_LINE;
    }

    /// Loads the first of `puzzles` into the first of the `idle` lanes, and returns those lanes.
    #[inline(always)]
    pub(super) fn fill(&mut self, idle: LaneSet, mut puzzles: &[Puzzle]) -> LaneSet {
        let filled = idle.first(puzzles.len());
        if filled.is_empty() {
            return filled;
        }
        let sheet = &mut self.sheets[self.current as usize];
        for group in 0..Vector::<S>::LEN / GROUP {
            let lanes = filled.group(group);
            let (own, rest) = puzzles.split_at(lanes.count_ones() as usize);
            match own {
                [] => {}
                [puzzle] => {
                    load::<S>(sheet, GROUP * group + lanes.trailing_zeros() as usize, puzzle)
                }
                _ => load_group(self.simd, sheet, group, lanes, own),
            }
            puzzles = rest;
        }
        self.cuts.line =
            filled.mask(self.simd).select(Vector::<S>::splat(self.simd, NO_LINE), self.cuts.line);
        filled
    }

    /// Has `lane` take `branch` in the next sweep.
    #[inline(always)]
    pub(super) fn take(&mut self, lane: usize, branch: Branch) {
        let lane = lane % Vector::<S>::LEN;
        self.cuts.line[lane] = branch.line;
        for (cut, digits) in self.cuts.digits.iter_mut().zip(branch.digits) {
            cut[lane] = digits;
        }
    }

    /// Has all lanes of `splits` take their first branch in the next sweep.
    #[inline(always)]
    pub(super) fn take_first(&mut self, splits: &Splits<S>) {
        let (is_split, first) = (splits.lanes.mask(self.simd), splits.first_branches());
        self.cuts.line = is_split.select(first.line, self.cuts.line);
        for (cut, digits) in self.cuts.digits.iter_mut().zip(first.digits) {
            *cut = is_split.select(digits, *cut);
        }
    }

    /// Keeps the present state of `lane`, to take `branch` from there later.
    #[inline(always)]
    pub(super) fn fork(&mut self, lane: usize, branch: Branch) -> Fork {
        self.holders[self.current as usize] += 1;
        Fork { sheet: self.current, lane: lane as u32, branch }
    }

    #[inline(always)]
    pub(super) fn resume(&mut self, lane: usize, fork: Fork) {
        let (from, to) = pair(&mut self.sheets, fork.sheet, self.current);
        copy::<S>(from, fork.lane as usize, to, lane);
        self.take(lane, fork.branch);
        self.discard(fork);
    }

    /// The puzzle that `lane` is about to sweep.
    pub(super) fn pending(&self, lane: usize) -> Puzzle {
        Branch::of(&self.cuts, lane).applied_to(self.lane(lane).puzzle())
    }

    /// The puzzle that `fork` leads to.
    pub(super) fn behind(&self, fork: &Fork) -> Puzzle {
        fork.branch.applied_to(self.lane_on(fork.sheet, fork.lane as usize).puzzle())
    }

    pub(super) fn export(&mut self, fork: Fork) -> Puzzle {
        let puzzle = self.behind(&fork);
        self.discard(fork);
        puzzle
    }

    #[inline(always)]
    pub(super) fn discard(&mut self, fork: Fork) {
        self.release(fork.sheet);
    }
}

/// One lane of a vector. The remainder changes nothing, but spares a bounds check.
#[inline(always)]
pub(super) fn at<S: Simd>(vector: &Vector<S>, lane: usize) -> u16 {
    vector[lane % Vector::<S>::LEN]
}

#[inline(always)]
fn pair<T>(items: &mut [T], from: u32, to: u32) -> (&T, &mut T) {
    let sheets = items.get_disjoint_mut([from as usize, to as usize]);
    let [from, to] = sheets.expect("a sheet is read only after it has stopped being current");
    (from, to)
}
