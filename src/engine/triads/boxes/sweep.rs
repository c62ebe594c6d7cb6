//! The rules of [`triads`](crate::engine::triads), applied to all nine boxes at once.

use fearless_simd::prelude::*;

use super::{
    BoxCells, SetVector, Sets, TriadSets, Triads, all_digits, if_single, is_empty, without_lowest,
};
use crate::engine::triads::unrolled::{any, others, several, three};

/// What one sweep found, as sets that are empty for each box where it found nothing.
pub struct Findings<V> {
    pub contradictions: V,
    pub changes: V,
}

impl<S: Simd> Triads<S> {
    /// Sweeps until nothing changes, and counts the `sweeps`. Returns false at a contradiction.
    ///
    /// No cell keeps a candidate that `marks` lacks.
    #[inline(always)]
    pub fn settle(&mut self, marks: &BoxCells<S>, sweeps: &mut u64) -> bool {
        loop {
            *sweeps += 1;
            let Findings { contradictions, changes } = self.sweep(marks);
            if !is_empty(contradictions) {
                return false;
            } else if is_empty(changes) && !self.close_full_triads() {
                return true;
            }
        }
    }

    /// Applies rule 4, and tells whether that changed anything. It seldom does, so it waits until the other rules are done.
    #[inline(always)]
    pub(super) fn close_full_triads(&mut self) -> bool {
        let sum = self.sum();
        (self.rows, self.columns) = (close_full_triads(self.rows), close_full_triads(self.columns));
        !is_empty(sum ^ self.sum())
    }

    /// The candidates of each cell within `marks`. A placed digit removes all others from its cell.
    #[inline(always)]
    pub fn cells(&self, marks: &BoxCells<S>) -> BoxCells<S> {
        BoxCells(self.candidates(marks))
    }
}

impl<V> TriadSets<V> {
    /// The digits that have more than one cell left in their box.
    #[inline(always)]
    pub fn unplaced<S: Simd>(&self) -> V
    where
        V: SetVector<S>,
    {
        several(self.rows) | several(self.columns)
    }

    /// Sets only shrink, so equal sums mean equal sets.
    #[inline(always)]
    fn sum<S: Simd>(&self) -> V
    where
        V: SetVector<S>,
    {
        let [a, b, c] = three!(line => self.rows[line] + self.columns[line]);
        a + b + c
    }

    #[inline(always)]
    fn candidates<S: Simd>(&self, marks: &BoxCells<S>) -> [[V; 3]; 3]
    where
        V: SetVector<S>,
    {
        let (unplaced, none) = (self.unplaced(), V::splat(self.rows[0].token(), 0));
        three!(row => three!(column => {
            let digits = self.rows[row] & self.columns[column] & V::repeat(marks.0[row][column]);
            let placed = digits & !unplaced;
            digits & (placed.simd_eq(0).select(!none, none) | !unplaced)
        }))
    }

    /// Applies rule 5, and then rules 1 to 3. Only those count as changes, since rule 5 finds nothing new after itself.
    #[inline(always)]
    pub(super) fn sweep<S: Simd>(&mut self, marks: &BoxCells<S>) -> Findings<V>
    where
        V: SetVector<S>,
    {
        self.rows = on_permutations::<S, V, false>(self.rows);
        self.columns = on_permutations::<S, V, true>(self.columns);
        let (sum, unplaced, cells) = (self.sum(), self.unplaced(), self.candidates(marks));
        let singles = three!(row => three!(column => if_single(cells[row][column])));
        let singles_by_row = three!(row => any(singles[row]));
        self.rows = narrow(three!(row => any(cells[row])), singles_by_row);
        self.columns = narrow(
            three!(column => any(three!(row => cells[row][column]))),
            three!(column => any(three!(row => singles[row][column]))),
        );

        let all = V::repeat(all_digits(sum.token()));
        let [a, b, c] = three!(row => cells[row][0].min(cells[row][1]).min(cells[row][2]));
        let has_empty_cell = (all & 1).saturating_sub(a.min(b).min(c));
        // A placed digit that is no cell's only candidate shares its cell or has none.
        let consistent = unplaced & any(self.rows) | any(singles_by_row);
        Findings { contradictions: has_empty_cell | all & !consistent, changes: sum ^ self.sum() }
    }
}

/// Rules 2 and 3 for three parallel triads of each box. `with_cell` has the digits that still have
/// a cell in each triad, and `singles` the digits that are a cell's only candidate there.
#[inline(always)]
fn narrow<S: Simd, V: SetVector<S>>(with_cell: [V; 3], singles: [V; 3]) -> [V; 3] {
    three!(line => with_cell[line] & !others(singles, line))
}

/// Rule 4: a triad to which three digits are confined loses all unconfined digits. The converse, that a triad with
/// three digits needs them all, saves 5% of the guesses and no time.
#[inline(always)]
fn close_full_triads<S: Simd>(triads: [Sets<S>; 3]) -> [Sets<S>; 3] {
    let unconfined = several(triads);
    three!(line => {
        let has_room = without_lowest(without_lowest(triads[line] & !unconfined)).simd_eq(0);
        triads[line] & (has_room.to_vector().cast_unsigned() | !unconfined)
    })
}

#[inline(always)]
fn on_permutations<S: Simd, V: SetVector<S>, const STACK: bool>(triads: [V; 3]) -> [V; 3] {
    let next = three!(line => triads[line].rotated::<STACK, 1>());
    let last = three!(line => triads[line].rotated::<STACK, 2>());
    three!(line => {
        let (one, two) = ((line + 1) % 3, (line + 2) % 3);
        triads[line] & (next[one] & last[two] | last[one] & next[two])
    })
}
