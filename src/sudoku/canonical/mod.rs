//! The smallest of a puzzle's equivalents, built row by row.
//!
//! After each row, only those arrangements are kept that gave the smallest row.

mod givens;
mod marks;
#[cfg(test)]
mod tests;

use super::Puzzle;

/// The orders of three things. The first two keep the last in place, and the first all.
const ORDERS: [[usize; 3]; 6] = [[0, 1, 2], [1, 0, 2], [0, 2, 1], [2, 0, 1], [1, 2, 0], [2, 1, 0]];

/// Beyond this many arrangements it pays to look for repeats, which bounds them on any input.
const CROWD: usize = 64;

impl Puzzle {
    /// The smallest equivalent puzzle, read row by row with a blank before 1.
    ///
    /// Puzzles are equivalent if one becomes the other by renaming digits, by reordering bands,
    /// stacks, or the lines within one, or by transposing. Nothing is solved, so any puzzle has a
    /// form. Pencil marks sort as binary numbers, with the digit 1 as the lowest bit.
    ///
    /// ```
    /// use sudoku_dlx::Puzzle;
    ///
    /// let puzzle: Puzzle =
    ///     "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79".parse()?;
    /// assert_ne!(puzzle.shuffled(7), puzzle);
    /// assert_eq!(puzzle.shuffled(7).canonical(), puzzle.canonical());
    /// # Ok::<(), sudoku_dlx::ParseError>(())
    /// ```
    #[must_use]
    pub fn canonical(&self) -> Self {
        if self.has_pencil_marks() { marks::smallest(self) } else { givens::smallest(self) }
    }
}

/// The rows that may follow those `used`: the rest of an unfinished band, or else any other.
fn next_rows(used: u16) -> u16 {
    let mut bands = [0o7, 0o70, 0o700].into_iter();
    bands.find(|&band| used & band != 0 && used & band != band).unwrap_or(0o777) & !used
}

/// The rows of `cells`, then its columns.
fn both_ways<T: Copy>(cells: &[T; 81]) -> [[[T; 9]; 9]; 2] {
    [(9, 1), (1, 9)].map(|(down, across)| {
        std::array::from_fn(|row| std::array::from_fn(|column| cells[row * down + column * across]))
    })
}

/// Two arrangements become the same when they have used the same rows in another order.
fn drop_repeats<T: Ord>(arrangements: &mut Vec<T>, last_row: usize) {
    if arrangements.len() > CROWD && last_row > 0 {
        arrangements.sort_unstable();
        arrangements.dedup();
    }
}
