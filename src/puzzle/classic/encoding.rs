//! A Sudoku as an exact-cover problem of 729 options and 324 items.
//!
//! Option `9 * cell + digit - 1` puts a digit in a cell. It covers the item of that cell (0 to 80)
//! and the items that ask for the digit in the cell's row, column and box (81 each, in that order).

use fearless_simd::{prelude::*, u16x16};

use super::{CELLS, Cell, Digits, Puzzle, is_single};
use crate::cover::{Quads, QuadsOption};

pub const ITEMS: usize = 324;
const OPTIONS: usize = 729;

static ITEMS_OF_OPTION: [[u16; 4]; OPTIONS] = {
    let mut table = [[0; 4]; OPTIONS];
    let mut option = 0;
    while option < OPTIONS {
        let houses = Cell::at(option / 9).houses();
        table[option][0] = (option / 9) as u16;
        let mut kind = 0;
        while kind < 3 {
            table[option][kind + 1] = (CELLS + 9 * houses[kind] + option % 9) as u16;
            kind += 1;
        }
        option += 1;
    }
    table
};

pub const fn option(cell: usize, digit: u8) -> usize {
    9 * cell + digit as usize - 1
}

pub const fn items(option: usize) -> [u16; 4] {
    ITEMS_OF_OPTION[option]
}

/// Links the options that `puzzle` allows and that fit its givens, and covers the givens' items. A cell is a
/// group of the [`Quads`], and a digit a slot.
#[inline(always)]
pub fn link<S: Simd>(simd: S, puzzle: &Puzzle, links: &mut Quads) {
    let mut options = [[u16x16::splat(simd, 0); 3]; 3];
    let mut givens = puzzle.candidates;
    givens.iter_mut().for_each(|digits| *digits *= Digits::from(is_single(*digits)));
    let Some(seen) = digits_seen(&givens) else {
        // The givens clash. Items without options make the search find no solution.
        return links.link(&options);
    };
    let (mut taken, mut count) = ([QuadsOption::default(); CELLS], 0);
    for (cell, given) in givens.into_iter().enumerate() {
        let [vector, lane, _] = QuadsOption::new(cell, 0).position();
        options.as_flattened_mut()[vector][lane] = puzzle.candidates[cell] & !seen[cell];
        taken[count] = QuadsOption::new(cell, given.trailing_zeros() as usize);
        count += usize::from(given != 0);
    }
    links.link(&options);
    taken[..count].iter().for_each(|&option| links.set_covered(option));
}

/// `puzzle` with some options as further givens.
pub fn with_options(mut puzzle: Puzzle, options: impl Iterator<Item = usize>) -> Puzzle {
    options.for_each(|option| puzzle.candidates[option / 9] = 1 << (option % 9));
    puzzle
}

/// For each cell, the `givens` in its row, column and box. `None` if two of them clash.
#[inline(always)]
fn digits_seen(givens: &[Digits; CELLS]) -> Option<[Digits; CELLS]> {
    let (mut rows, mut columns, mut boxes) = ([0; 9], [0; 9], [[0; 9]; 3]);
    for (band, cells) in givens.as_chunks::<27>().0.iter().enumerate() {
        let triads: [Digits; 9] = std::array::from_fn(|c| cells[c] | cells[9 + c] | cells[18 + c]);
        for line in 0..3 {
            rows[3 * band + line] = cells[9 * line..][..9].iter().fold(0, |row, given| row | given);
            boxes[band][3 * line..][..3]
                .fill(triads[3 * line] | triads[3 * line + 1] | triads[3 * line + 2]);
        }
        columns = std::array::from_fn(|column| columns[column] | triads[column]);
    }
    // A house's set equals the sum of its givens unless a digit occurs twice in it.
    let sum = |sets: &[Digits]| sets.iter().map(|&set| u32::from(set)).sum::<u32>();
    let sums = [sum(&rows), sum(&columns), sum(boxes.as_flattened()) / 3];
    let mut seen = [0; CELLS];
    for (row, seen) in seen.as_chunks_mut::<9>().0.iter_mut().enumerate() {
        *seen = std::array::from_fn(|column| rows[row] | columns[column] | boxes[row / 3][column]);
    }
    (sums == [sum(givens); 3]).then_some(seen)
}
