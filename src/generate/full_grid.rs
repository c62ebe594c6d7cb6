//! Random full grids.

use crate::puzzle::{ALL_DIGITS, CELLS, Cell, Digits, Grid, bits, size};
use crate::random::Random;

/// A search that takes more steps than this is stuck, and starts again.
const STEP_LIMIT: usize = 400;

/// The first grid of a search that takes the cells in reading order and their digits at random.
pub fn full_grid(random: &mut Random) -> Grid {
    loop {
        if let Some(digits) = search(random) {
            return Grid::from_candidates(|cell| digits[cell]);
        }
    }
}

fn search(random: &mut Random) -> Option<[Digits; CELLS]> {
    let (mut digits, mut untried, mut used) = ([0; CELLS], [ALL_DIGITS; CELLS], [0; 27]);
    let houses = |cell| Cell::at(cell).houses();
    let mut cell = 0;
    for _ in 0..STEP_LIMIT {
        while untried[cell] == 0 {
            cell -= 1;
            houses(cell).into_iter().for_each(|house| used[house] ^= digits[cell]);
        }
        digits[cell] = 1 << bits(untried[cell]).nth(random.below(size(untried[cell])))?;
        untried[cell] ^= digits[cell];
        houses(cell).into_iter().for_each(|house| used[house] ^= digits[cell]);
        cell += 1;
        if cell == CELLS {
            return Some(digits);
        }
        untried[cell] =
            houses(cell).into_iter().fold(ALL_DIGITS, |left, house| left & !used[house]);
    }
    None
}
