//! The smallest of a puzzle's equivalents, built row by row.
//!
//! An *arrangement* is a partial choice of orientation, row order, column order and digit labels.
//! After each row, only the arrangements that gave the smallest row are kept. Each comes with the
//! number of *ways* to it, since as many rearrangements give the form as give the puzzle back.

mod givens;
mod marks;
mod solution;
#[cfg(test)]
mod tests;

pub use solution::to_smallest_solution;

use super::Puzzle;

/// The permutations of three things. The first `n!` of them move only the first `n` things.
const ORDERS: [[usize; 3]; 6] = [[0, 1, 2], [1, 0, 2], [0, 2, 1], [2, 0, 1], [1, 2, 0], [2, 1, 0]];

const FACTORIALS: [u32; 4] = [1, 1, 2, 6];

/// Above this many arrangements, duplicates are removed. That bounds their number on any input.
const DEDUP_ABOVE: usize = 64;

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
        self.smallest().0
    }

    /// How many of the 3,359,232 rearrangements of the cells give the puzzle back, up to a renaming of
    /// the digits. For nearly every puzzle that is 1.
    ///
    /// ```
    /// assert_eq!(sudoku_dlx::Puzzle::EMPTY.automorphisms(), 3_359_232);
    /// ```
    pub fn automorphisms(&self) -> u32 {
        self.smallest().1
    }

    fn smallest(&self) -> (Self, u32) {
        if self.has_pencil_marks() { marks::smallest(self) } else { givens::smallest(self) }
    }
}

/// The rows that may follow the `used` ones: the rest of an unfinished band, or else any other.
fn next_rows(used: u16) -> u16 {
    let mut bands = [0o7, 0o70, 0o700].into_iter();
    bands.find(|&band| used & band != 0 && used & band != band).unwrap_or(0o777) & !used
}

/// The grid of `cells` as rows, and its transpose.
fn orientations<T: Copy>(cells: &[T; 81]) -> [[[T; 9]; 9]; 2] {
    [(9, 1), (1, 9)].map(|(down, across)| {
        std::array::from_fn(|row| std::array::from_fn(|column| cells[row * down + column * across]))
    })
}

/// Merges duplicates, which arise when arrangements have used the same rows in different orders.
fn drop_repeats<T: Ord>(arrangements: &mut Vec<(T, u32)>, last_row: usize) {
    if arrangements.len() > DEDUP_ABOVE && last_row > 0 {
        arrangements.sort_unstable();
        arrangements.dedup_by(|(later, ways), (kept, all_ways)| {
            *all_ways += if later == kept { *ways } else { 0 };
            later == kept
        });
    }
}
