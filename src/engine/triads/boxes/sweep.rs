//! The rules, on all nine boxes at once.

use fearless_simd::prelude::*;

use super::{Cells, Sets, Triads, all_digits, if_single, is_empty, turn, without_lowest};
use crate::engine::triads::unrolled::{any, others, several, three};

impl<S: Simd> Triads<S> {
    /// Sweeps until nothing changes, and counts the `sweeps`. Returns false at a contradiction.
    ///
    /// No cell keeps a candidate that `marks` lacks.
    #[inline(always)]
    pub fn settle(&mut self, marks: &Cells<S>, sweeps: &mut u64) -> bool {
        self.keep_permutations();
        loop {
            *sweeps += 1;
            // Sets only shrink, so equal sums mean equal sets.
            let before = self.sum();
            if !is_empty(self.apply_box_rules(marks)) {
                return false;
            }
            if is_empty(before ^ self.sum()) {
                return true;
            }
            self.keep_permutations();
        }
    }

    #[inline(always)]
    fn sum(&self) -> Sets<S> {
        let [a, b, c] = three!(line => self.rows[line] + self.columns[line]);
        a + b + c
    }

    /// The candidates of each cell, where a placed digit has its cell to itself.
    #[inline(always)]
    pub fn cells(&self, marks: &Cells<S>) -> Cells<S> {
        let unplaced = self.unplaced();
        Cells(three!(row => three!(column => {
            let digits = self.rows[row] & self.columns[column] & marks.0[row][column];
            let placed = digits & !unplaced;
            placed.simd_eq(0).select(digits, placed)
        })))
    }

    /// Returns a set that is not empty for each box with a contradiction.
    #[inline(always)]
    fn apply_box_rules(&mut self, marks: &Cells<S>) -> Sets<S> {
        let all = all_digits(self.rows[0].simd);
        let (unplaced, Cells(cells)) = (self.unplaced(), self.cells(marks));
        let singles = three!(row => three!(column => if_single(cells[row][column])));
        let singles_by_row = three!(row => any(singles[row]));
        self.rows = narrow(self.rows, three!(row => any(cells[row])), singles_by_row);
        self.columns = narrow(
            self.columns,
            three!(column => any(three!(row => cells[row][column]))),
            three!(column => any(three!(row => singles[row][column]))),
        );

        let [a, b, c] = three!(row => cells[row][0].min(cells[row][1]).min(cells[row][2]));
        let has_empty_cell = a.min(b).min(c).simd_eq(0);
        // A placed digit that is not the only one of a cell shares that cell, or has none.
        let sound = unplaced | any(singles_by_row);
        has_empty_cell.select(all, all & !sound)
    }

    /// Drops the triads that lie on no permutation.
    #[inline(always)]
    fn keep_permutations(&mut self) {
        self.rows = on_permutations::<S, false>(self.rows);
        self.columns = on_permutations::<S, true>(self.columns);
    }
}

/// What is left of the three parallel `triads` of each box, given the digits that still have a cell
/// in each, and those that are the only candidate of one.
#[inline(always)]
fn narrow<S: Simd>(
    triads: [Sets<S>; 3],
    with_cell: [Sets<S>; 3],
    singles: [Sets<S>; 3],
) -> [Sets<S>; 3] {
    let roaming = several(triads);
    three!(line => {
        let kept = with_cell[line] & !others(singles, line);
        let has_room = without_lowest(without_lowest(triads[line] & !roaming)).simd_eq(0);
        has_room.select(kept, kept & !roaming)
    })
}

#[inline(always)]
fn on_permutations<S: Simd, const STACK: bool>(triads: [Sets<S>; 3]) -> [Sets<S>; 3] {
    let next = three!(line => turn::<S, STACK, 1>(triads[line]));
    let last = three!(line => turn::<S, STACK, 2>(triads[line]));
    three!(line => {
        let (one, two) = ((line + 1) % 3, (line + 2) % 3);
        triads[line] & (next[one] & last[two] | last[one] & next[two])
    })
}
