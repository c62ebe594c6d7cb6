//! A Sudoku as an exact-cover problem of 729 options and 324 items.
//!
//! Option `9 * cell + digit - 1` puts a digit in a cell. It covers the item of that cell (0 to 80)
//! and the items that ask for the digit in the cell's row, column and box (81 each, in that order).

use super::{ALL_DIGITS, CELLS, Cell, Digits, Puzzle, is_single};
use crate::cover::Quads;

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

/// For each set of digits, the positions of its bits. The ninth could only be 8, so it is left out.
static BIT_POSITIONS: [[u16; 8]; 512] = {
    let mut table = [[0; 8]; 512];
    let mut digits = 0;
    while digits < 512 {
        let (mut rest, mut place) = (digits as Digits, 0);
        while rest != 0 && place < 8 {
            table[digits][place] = rest.trailing_zeros() as u16;
            (rest, place) = (rest & (rest - 1), place + 1);
        }
        digits += 1;
    }
    table
};

pub const fn option(cell: usize, digit: u8) -> usize {
    9 * cell + digit as usize - 1
}

pub const fn items(option: usize) -> [u16; 4] {
    ITEMS_OF_OPTION[option]
}

/// The matrix on dancing links.
pub type Matrix = Quads<ITEMS>;

pub fn matrix() -> Matrix {
    Quads::new(&ITEMS_OF_OPTION)
}

/// A list of options that is built without a branch on the cells' contents, which no CPU could predict.
pub struct OptionList {
    options: [u16; OPTIONS],
    length: usize,
}

impl Default for OptionList {
    fn default() -> Self {
        Self { options: [0; _], length: 0 }
    }
}

impl OptionList {
    /// Replaces the list with the options of each cell's digits. No cell may come twice.
    #[inline(always)]
    pub fn fill(&mut self, cells: impl IntoIterator<Item = (usize, Digits)>) {
        let mut length = 0;
        for (cell, digits) in cells {
            let (first, places) = (9 * cell as u16, &mut self.options[length..length + 9]);
            let positions = BIT_POSITIONS[usize::from(digits & ALL_DIGITS)];
            places[..8].copy_from_slice(&positions.map(|bit| first + bit));
            places[8] = first + 8;
            length += digits.count_ones() as usize;
        }
        self.length = length;
    }

    #[inline(always)]
    pub fn options(&self) -> &[u16] {
        &self.options[..self.length]
    }
}

/// Links the options that `puzzle` allows and that fit its givens, whose items are covered.
#[inline(always)]
pub fn link(puzzle: &Puzzle, links: &mut Matrix) {
    let mut givens = puzzle.candidates;
    givens.iter_mut().for_each(|digits| *digits *= Digits::from(is_single(*digits)));
    let Some(seen) = digits_seen(&givens) else {
        // Items without options are a problem without a solution.
        return links.link(&[]);
    };
    let mut list = OptionList::default();
    list.fill(puzzle.candidates.iter().zip(seen).map(|(digits, seen)| digits & !seen).enumerate());
    links.link(list.options());
    list.fill(givens.into_iter().enumerate());
    for &given in list.options() {
        items(given.into()).into_iter().for_each(|item| links.retire(item));
    }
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
    // A set is the sum of its digits, unless one of them was added twice.
    let sum = |sets: &[Digits]| sets.iter().map(|&set| u32::from(set)).sum::<u32>();
    let sums = [sum(&rows), sum(&columns), sum(boxes.as_flattened()) / 3];
    let mut seen = [0; CELLS];
    for (row, seen) in seen.as_chunks_mut::<9>().0.iter_mut().enumerate() {
        *seen = std::array::from_fn(|column| rows[row] | columns[column] | boxes[row / 3][column]);
    }
    (sums == [sum(givens); 3]).then_some(seen)
}
