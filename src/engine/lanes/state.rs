//! The lanes' candidates, now and at the forks that a search can return to.
//!
//! Moving one lane in or out takes 81 scalar stores, a fourth of a sweep's time. A fork avoids the
//! move out: every sweep writes a fresh sheet anyway, so the fork just keeps that sheet from reuse.

use fearless_simd::prelude::*;

use super::set::LaneSet;
use super::split::{Branch, Split};
use super::sweep::{CHUTES, Open, Sheet, Status, Vector, sweep};
use crate::sudoku::{Digits, Grid, Puzzle};

/// The branch of a split that was not taken. It must be resumed, exported or discarded, and not
/// before the next sweep if resumed.
pub struct Fork {
    sheet: u32,
    lane: u8,
    branch: Branch,
}

/// As many puzzles as a vector has lanes.
pub struct Lanes<S: Simd> {
    pub(super) simd: S,
    sheets: Vec<Sheet<S>>,
    /// For each sheet, how many forks need it, plus one if it is the current one.
    holders: Vec<u32>,
    spare: Vec<u32>,
    current: u32,
    pub(super) open: [Open<S>; CHUTES],
}

/// One lane, to read.
#[derive(Clone, Copy)]
pub struct Lane<'a, S: Simd> {
    sheet: &'a Sheet<S>,
    pub(super) open: &'a [Open<S>; CHUTES],
    pub(super) index: usize,
}

impl<S: Simd> Lane<'_, S> {
    #[inline(always)]
    pub(super) fn of(self, vector: &Vector<S>) -> Digits {
        // The remainder changes nothing, but spares a bounds check.
        vector[self.index % Vector::<S>::LEN]
    }

    #[inline(always)]
    pub(super) fn cell(self, cell: usize) -> Digits {
        self.of(&self.sheet[cell])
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
            spare: Vec::new(),
            current: 0,
            open: [Open { in_line: [zero; 2], wide: zero }; _],
        }
    }

    #[inline(always)]
    pub(super) fn lane(&self, index: usize) -> Lane<'_, S> {
        self.lane_on(self.current, index)
    }

    #[inline(always)]
    fn lane_on(&self, sheet: u32, index: usize) -> Lane<'_, S> {
        Lane { sheet: &self.sheets[sheet as usize], open: &self.open, index }
    }

    /// Sweeps all lanes. Those that are not `busy` may hold anything.
    #[inline(never)]
    pub(super) fn sweep(&mut self, busy: LaneSet) -> Status {
        let fresh = self.spare.pop().unwrap_or_else(|| self.add_sheet());
        let old = std::mem::replace(&mut self.current, fresh);
        self.holders[fresh as usize] = 1;
        self.release(old);
        let (from, to) = pair(&mut self.sheets, old, fresh);
        self.simd.vectorize(
            #[inline(always)]
            || sweep(self.simd, from, to, &mut self.open, busy),
        )
    }

    #[cold]
    fn add_sheet(&mut self) -> u32 {
        self.sheets.push(self.sheets[0]);
        self.holders.push(0);
        self.sheets.len() as u32 - 1
    }

    #[inline(always)]
    fn release(&mut self, sheet: u32) {
        self.holders[sheet as usize] -= 1;
        if self.holders[sheet as usize] == 0 {
            self.spare.push(sheet);
        }
    }

    #[inline(always)]
    pub(super) fn load(&mut self, lane: usize, puzzle: &Puzzle) {
        load::<S>(&mut self.sheets[self.current as usize], lane, puzzle);
    }

    #[inline(always)]
    pub(super) fn apply(&mut self, lane: usize, branch: &Branch) {
        let sheet = &mut self.sheets[self.current as usize];
        branch.write(|cell, digits| sheet[cell][lane % Vector::<S>::LEN] = digits);
    }

    /// Takes the first branch of `split` in `lane`, and returns the second.
    #[inline(always)]
    pub(super) fn fork(&mut self, lane: usize, split: Split) -> Fork {
        self.apply(lane, &split.first);
        self.holders[self.current as usize] += 1;
        Fork { sheet: self.current, lane: lane as u8, branch: split.second }
    }

    #[inline(always)]
    pub(super) fn resume(&mut self, lane: usize, fork: Fork) {
        let (from, to) = pair(&mut self.sheets, fork.sheet, self.current);
        copy::<S>(from, fork.lane.into(), to, lane);
        self.apply(lane, &fork.branch);
        self.discard(fork);
    }

    pub(super) fn export(&mut self, fork: Fork) -> Puzzle {
        let puzzle = self.lane_on(fork.sheet, fork.lane.into()).puzzle();
        let puzzle = fork.branch.applied_to(puzzle);
        self.discard(fork);
        puzzle
    }

    #[inline(always)]
    pub(super) fn discard(&mut self, fork: Fork) {
        self.release(fork.sheet);
    }
}

#[inline(always)]
fn pair<T>(items: &mut [T], from: u32, to: u32) -> (&T, &mut T) {
    let sheets = items.get_disjoint_mut([from as usize, to as usize]);
    let [from, to] = sheets.expect("a sheet is read only after it has stopped being current");
    (from, to)
}

// These two stay out of line: inlined, their 162 moves crowd the callers' registers.

#[inline(never)]
fn load<S: Simd>(sheet: &mut Sheet<S>, lane: usize, puzzle: &Puzzle) {
    let rows = sheet.as_chunks_mut::<27>().0.iter_mut();
    for (cells, digits) in rows.zip(puzzle.candidates.as_chunks::<27>().0) {
        for (cell, &digits) in cells.iter_mut().zip(digits) {
            cell[lane % Vector::<S>::LEN] = digits;
        }
    }
}

#[inline(never)]
fn copy<S: Simd>(from: &Sheet<S>, from_lane: usize, to: &mut Sheet<S>, to_lane: usize) {
    for (to, from) in (to.as_chunks_mut::<27>().0.iter_mut()).zip(from.as_chunks::<27>().0) {
        for (to, from) in to.iter_mut().zip(from) {
            to[to_lane % Vector::<S>::LEN] = from[from_lane % Vector::<S>::LEN];
        }
    }
}
