//! The canonical form of givens, without going through the 1,296 orders of the columns.
//!
//! A column that has been blank in all rows so far is *undecided*: its place is still free. Blanks
//! sort first, so undecided columns are the leftmost of their stack, and wholly undecided stacks
//! the leftmost of the grid. Each row fixes the places of only the columns in which it has a given.

use super::{FACTORIALS, ORDERS, drop_repeats, next_rows, orientations};
use crate::puzzle::{Puzzle, bits, digit_bit};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Arrangement {
    /// For each stack, the source of each of its columns.
    columns: [[u8; 3]; 3],
    /// For each stack, how many of its columns are undecided.
    undecided: [u8; 3],
    /// The new label of each digit, or 0 if it has none yet.
    labels: [u8; 10],
    labelled: u8,
    used_rows: u16,
    orientation: u8,
}

/// A bit for each of [`ORDERS`] that sorts the first `undecided` of three columns or stacks by
/// their number of `givens`. Any without a given stay undecided, and so keep their order.
const fn sorting_orders(undecided: usize, givens: [u8; 3]) -> u16 {
    let (mut orders, mut index) = (0, 0);
    while index < [1, 1, 2, 6][undecided] {
        let (order, mut place, mut is_sorted) = (ORDERS[index], 1, true);
        while place < undecided {
            let (left, right) = (order[place - 1], order[place]);
            is_sorted &= givens[left] <= givens[right] && (givens[right] > 0 || left < right);
            place += 1;
        }
        orders |= (is_sorted as u16) << index;
        index += 1;
    }
    orders
}

/// [`sorting_orders`] by `undecided`, and by the three numbers of givens in two bits each.
static SORTING: [[u16; 64]; 4] = {
    let (mut table, mut index) = ([[0; 64]; 4], 0);
    while index < 4 * 64 {
        let givens = [index as u8 & 3, index as u8 >> 2 & 3, index as u8 >> 4 & 3];
        table[index / 64][index % 64] = sorting_orders(index / 64, givens);
        index += 1;
    }
    table
};

fn orders(undecided: usize, [a, b, c]: [u8; 3]) -> impl Iterator<Item = [usize; 3]> {
    bits(SORTING[undecided][usize::from(a | b << 2 | c << 4)]).map(|index| ORDERS[index])
}

pub fn smallest(puzzle: &Puzzle) -> (Puzzle, u32) {
    let (grids, mut form) = (orientations(&puzzle.digits()), Puzzle::EMPTY);
    let start = |orientation| Arrangement {
        columns: [[0, 1, 2], [3, 4, 5], [6, 7, 8]],
        undecided: [3; 3],
        labels: [0; 10],
        labelled: 0,
        used_rows: 0,
        orientation,
    };
    let mut kept = Vec::with_capacity(16);
    kept.extend([(start(0), 1), (start(1), 1)]);
    let mut next = SmallestRow { row: 0, ways: 0, arrangements: Vec::with_capacity(16) };
    for (index, cells) in form.candidates.as_chunks_mut::<9>().0.iter_mut().enumerate() {
        next.row = u64::MAX;
        for (arrangement, ways) in kept.drain(..) {
            next.ways = ways;
            for row in bits(next_rows(arrangement.used_rows)) {
                let used_rows = arrangement.used_rows | 1 << row;
                let digits = &grids[usize::from(arrangement.orientation)][row];
                next.order_stacks(Arrangement { used_rows, ..arrangement }, digits);
            }
        }
        drop_repeats(&mut next.arrangements, index);
        std::mem::swap(&mut kept, &mut next.arrangements);
        for (place, cell) in cells.iter_mut().rev().enumerate() {
            if let digit @ 1.. = (next.row >> (4 * place) & 15) as u8 {
                *cell = digit_bit(digit);
            }
        }
    }
    let free_orders = |undecided: [u8; 3]| {
        let stacks = undecided.iter().filter(|&&columns| columns == 3).count();
        FACTORIALS[stacks] * undecided.map(|it| FACTORIALS[usize::from(it)]).iter().product::<u32>()
    };
    (form, kept.iter().map(|(it, ways)| ways * free_orders(it.undecided)).sum())
}

/// The smallest next row so far, four bits to a cell, with the arrangements that give it.
struct SmallestRow {
    row: u64,
    /// The ways to the arrangement that is being extended.
    ways: u32,
    arrangements: Vec<(Arrangement, u32)>,
}

impl SmallestRow {
    fn order_stacks(&mut self, from: Arrangement, digits: &[u8; 9]) {
        let undecided = from.undecided.iter().filter(|&&columns| columns == 3).count();
        if undecided < 2 {
            return self.order_columns::<0>(from, digits, 0);
        }
        let givens =
            |stack: [u8; 3]| stack.iter().map(|&c| u8::from(digits[usize::from(c)] != 0)).sum();
        for order in orders(undecided, from.columns.map(givens)) {
            let columns = order.map(|stack| from.columns[stack]);
            self.order_columns::<0>(Arrangement { columns, ..from }, digits, 0);
        }
    }

    #[inline(always)]
    fn order_columns<const STACK: usize>(
        &mut self,
        from: Arrangement,
        digits: &[u8; 9],
        prefix: u64,
    ) {
        let (columns, undecided) = (from.columns[STACK], usize::from(from.undecided[STACK]));
        let own = columns.map(|column| digits[usize::from(column)]);
        for order in orders(undecided, own.map(|digit| u8::from(digit != 0))) {
            let (mut to, mut row) = (from, prefix);
            for (place, source) in order.into_iter().enumerate() {
                let label = &mut to.labels[usize::from(own[source])];
                let is_new = u8::from(own[source] != 0 && *label == 0);
                to.labelled += is_new;
                *label += is_new * to.labelled;
                to.undecided[STACK] -= u8::from(place < undecided && own[source] != 0);
                to.columns[STACK][place] = columns[source];
                row = row << 4 | u64::from(*label);
            }
            match STACK {
                _ if row > self.row >> (12 * (2 - STACK)) => {}
                0 => self.order_columns::<1>(to, digits, row),
                1 => self.order_columns::<2>(to, digits, row),
                _ => {
                    if row < std::mem::replace(&mut self.row, row) {
                        self.arrangements.clear();
                    }
                    self.arrangements.push((to, self.ways));
                }
            }
        }
    }
}
