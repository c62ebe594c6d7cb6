//! A Sudoku as an exact-cover problem of 729 options and 324 items.
//!
//! Option `9 * cell + digit - 1` puts a digit in a cell. It covers the item of that cell (0 to 80)
//! and the items that ask for the digit in the cell's row, column and box (81 each, in that order).

use super::{CELLS, Cell, Digits, Puzzle, is_single, lowest_digit};
use crate::cover::{Item, Links};

pub const ITEMS: usize = 324;
const OPTIONS: usize = 729;

static ITEMS_OF_OPTION: [[Item; 4]; OPTIONS] = {
    let mut table = [[Item(0); 4]; OPTIONS];
    let mut option = 0;
    while option < OPTIONS {
        let houses = Cell::at(option / 9).houses();
        table[option][0] = Item((option / 9) as u16);
        let mut kind = 0;
        while kind < 3 {
            table[option][kind + 1] = Item((CELLS + 9 * houses[kind] + option % 9) as u16);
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

pub fn option(cell: usize, digit: u8) -> usize {
    9 * cell + usize::from(digit - 1)
}

pub fn items(option: usize) -> [Item; 4] {
    ITEMS_OF_OPTION[option]
}

/// The part of the matrix that is left once a puzzle's givens are taken.
pub struct Encoding {
    puzzle: Puzzle,
    /// The option of the full matrix behind each linked one.
    linked: [u16; OPTIONS],
}

impl Default for Encoding {
    fn default() -> Self {
        Self { puzzle: Puzzle::EMPTY, linked: [0; OPTIONS] }
    }
}

impl Encoding {
    /// Adds to empty `links` the options that `puzzle` allows and that fit its givens.
    ///
    /// Both lists are built without a branch on the cell's contents, which no CPU could predict.
    #[inline(always)]
    pub fn link(&mut self, puzzle: &Puzzle, links: &mut Links<ITEMS>) {
        self.puzzle = *puzzle;
        let (mut givens, mut given_count) = ([0; CELLS], 0);
        let (mut placed, mut clashes) = ([0; 27], 0);
        for row in 0..9 {
            for column in 0..9 {
                let cell = 9 * row + column;
                let digits = puzzle.candidates[cell];
                let given = digits * Digits::from(is_single(digits));
                for house in [row, 9 + column, 18 + row / 3 * 3 + column / 3] {
                    clashes |= placed[house] & given;
                    placed[house] |= given;
                }
                givens[given_count] = option(cell, lowest_digit(digits)) as u16;
                given_count += usize::from(given != 0);
            }
        }
        if clashes != 0 {
            // Items without options are a problem without a solution.
            return;
        }
        for &given in &givens[..given_count] {
            items(given.into()).into_iter().for_each(|i| links.retire(i));
        }

        let mut count = 0;
        for row in 0..9 {
            for column in 0..9 {
                let cell = 9 * row + column;
                let taken =
                    placed[row] | placed[9 + column] | placed[18 + row / 3 * 3 + column / 3];
                let digits = puzzle.candidates[cell] & !taken;
                let (first, places) = (9 * cell as u16, &mut self.linked[count..count + 9]);
                places[..8].copy_from_slice(&BIT_POSITIONS[usize::from(digits)].map(|b| first + b));
                places[8] = first + 8;
                count += digits.count_ones() as usize;
            }
        }
        for &option in &self.linked[..count] {
            links.add(items(option.into()));
        }
    }

    /// The puzzle last linked, with some of the linked options as further givens.
    pub fn decode(&self, options: impl Iterator<Item = usize>) -> Puzzle {
        let mut puzzle = self.puzzle;
        for option in options.map(|linked| usize::from(self.linked[linked])) {
            puzzle.candidates[option / 9] = 1 << (option % 9);
        }
        puzzle
    }
}
