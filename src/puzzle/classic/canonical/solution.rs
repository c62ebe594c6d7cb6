//! The rearrangements that make a full grid smallest.
//!
//! The first row is always 1 to 9, so the second decides. A choice of these two rows maps each column
//! to the one that has its second digit on top. Once a column has a place, its image takes the first
//! place that it can, and only the other places leave a choice.

use std::array::from_fn;

use super::{marks::rank, orientations};
use crate::puzzle::{Grid, Isomorphism, Puzzle};

const FREE: u8 = u8::MAX;

/// The columns that have a place so far.
#[derive(Clone, Copy)]
struct Columns {
    at: [u8; 9],
    place_of: [u8; 9],
}

impl Columns {
    /// The first free place in the stack of `column`, or else in a stack that is wholly free.
    fn first_place_for(&self, column: u8) -> u8 {
        let stack = &self.place_of[usize::from(column / 3 * 3)..][..3];
        match stack.iter().filter(|&&place| place != FREE).max() {
            Some(last) => last + 1,
            None => {
                if self.at[0] == FREE {
                    0
                } else if self.at[3] == FREE {
                    3
                } else {
                    6
                }
            }
        }
    }

    /// Places `column`, unless it has a place, and returns that.
    fn place(&mut self, column: u8) -> u8 {
        if self.place_of[usize::from(column)] == FREE {
            let place = self.first_place_for(column);
            (self.at[usize::from(place)], self.place_of[usize::from(column)]) = (column, place);
        }
        self.place_of[usize::from(column)]
    }
}

/// A choice of the first two rows.
#[derive(Clone, Copy)]
struct Start {
    orientation: usize,
    rows: [usize; 2],
    images: [u8; 9],
}

/// The smallest second row so far, four bits to a cell, with all that gives it.
struct SecondRow {
    smallest: u64,
    ways: Vec<(Start, [u8; 9])>,
}

impl SecondRow {
    fn extend(&mut self, start: &Start, columns: Columns, place: u8, prefix: u64) {
        if place == 9 {
            if prefix < std::mem::replace(&mut self.smallest, prefix) {
                self.ways.clear();
            }
            return self.ways.push((*start, columns.at));
        }
        let fits = |&column: &u8| match columns.at[usize::from(place)] {
            FREE => {
                columns.place_of[usize::from(column)] == FREE
                    && columns.first_place_for(column) == place
            }
            taken => column == taken,
        };
        for column in (0..9).filter(fits) {
            let mut columns = columns;
            columns.place(column);
            let row = prefix << 4 | u64::from(columns.place(start.images[usize::from(column)]));
            if row <= self.smallest >> (4 * (8 - place)) {
                self.extend(start, columns, place + 1, row);
            }
        }
    }
}

/// An isomorphism that makes `solution` smallest, and of those one that makes `puzzle` smallest.
pub fn to_smallest_solution(puzzle: &Puzzle, solution: &Grid) -> Isomorphism {
    let (grids, mut second) =
        (orientations(&solution.digits()), SecondRow { smallest: u64::MAX, ways: Vec::new() });
    for (orientation, grid) in grids.iter().enumerate() {
        for (top, step) in (0..9).flat_map(|top| [(top, 1), (top, 2)]) {
            let (rows, mut column_of) = ([top, top / 3 * 3 + (top + step) % 3], [0; 10]);
            (0..).zip(grid[top]).for_each(|(column, digit)| column_of[usize::from(digit)] = column);
            let start = Start {
                orientation,
                rows,
                images: grid[rows[1]].map(|it| column_of[usize::from(it)]),
            };
            second.extend(&start, Columns { at: [FREE; 9], place_of: [FREE; 9] }, 0, 0);
        }
    }
    let complete = |(Start { orientation, rows: [top, next], .. }, columns): (Start, [u8; 9])| {
        let (grid, mut names) = (&grids[orientation], [0; 9]);
        (0..)
            .zip(columns)
            .for_each(|(name, it)| names[usize::from(grid[top][usize::from(it)] - 1)] = name);
        let leading = |row: usize| names[usize::from(grid[row][usize::from(columns[0])] - 1)];
        let of_band = |row: usize| (0..3).map(|it| leading(row / 3 * 3 + it)).min();
        let mut rows: [u8; 9] = from_fn(|row| row as u8);
        rows.sort_unstable_by_key(|&row| {
            (of_band(row.into()), row != top as u8, row != next as u8, leading(row.into()))
        });
        Isomorphism::classic(rows, columns, orientation == 1, names)
    };
    let forms = |it: &Isomorphism| {
        [(*solution).into(), *puzzle].map(|own| it.apply(&own).candidates.map(rank))
    };
    second
        .ways
        .into_iter()
        .map(complete)
        .min_by_key(forms)
        .expect("some second row is the smallest")
}
