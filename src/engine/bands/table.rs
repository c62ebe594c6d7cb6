//! The number of ways to complete one band, given the columns of its three boxes.
//!
//! The whole table could have 1,680³ entries. Only a slice is made at a time: one partition of the first
//! box in each lane, a row for each partition of the second, and an entry for each partition of the third.

use std::array::from_fn;

use fearless_simd::{i16x32, prelude::*};

use super::chute::{BoxPartition, ChuteWays, Way};

pub const LANES: usize = 32;

/// A number for each lane. A band has at most 1,728 completions.
pub type TableEntry<S> = i16x32<S>;

/// For each lane that is in use, a partition of the first box's columns.
pub type LanePartitions = [Option<u16>; LANES];

/// The data from which the rows of one band's table are computed.
pub struct BandTable {
    /// For each box and each partition of its columns, the partitions of its rows that *cross* it:
    /// together the two give each cell one of its candidates.
    crossings: [Vec<Vec<u16>>; 3],
    /// The ways of the band's rows, by their partition of the second box.
    ways: Vec<Vec<Way>>,
    /// How many partitions of its rows each box has.
    row_partitions: [usize; 3],
}

impl BandTable {
    /// The table of `band`, which lies at `place` in each of the `stacks`.
    pub fn new(band: &ChuteWays, place: usize, stacks: &[ChuteWays; 3]) -> Self {
        Self {
            crossings: from_fn(|at| crossings(band, at, &stacks[at].partitions[place])),
            ways: band.ways_by_partition(1),
            row_partitions: band.partitions.each_ref().map(Vec::len),
        }
    }

    pub fn rows(&self) -> usize {
        self.crossings[1].len()
    }

    /// For each partition of the first box's rows: 1 in the lanes that it crosses.
    pub fn first_box(&self, lanes: LanePartitions) -> Vec<[i16; LANES]> {
        let mut crossed = vec![[0; LANES]; self.row_partitions[0]];
        for (lane, partition) in lanes.into_iter().enumerate() {
            for &rows in partition.iter().flat_map(|&it| &self.crossings[0][usize::from(it)]) {
                crossed[usize::from(rows)][lane] = 1;
            }
        }
        crossed
    }

    /// The entries for the partition `second` of the second box's columns.
    #[inline(always)]
    pub fn row<S: Simd>(
        &self,
        simd: S,
        first_box: &[[i16; LANES]],
        second: usize,
    ) -> Vec<TableEntry<S>> {
        let zero = TableEntry::splat(simd, 0);
        // The ways to fill the first two boxes that leave each partition of rows to the third.
        let mut leaving = vec![zero; self.row_partitions[2]];
        for &rows in &self.crossings[1][second] {
            for &[first, _, third] in &self.ways[usize::from(rows)] {
                leaving[usize::from(third)] +=
                    TableEntry::from_slice(simd, &first_box[usize::from(first)]);
            }
        }
        let mut row = Vec::with_capacity(self.crossings[2].len());
        for crossing in &self.crossings[2] {
            let (fours, rest) = crossing.as_chunks::<4>();
            let mut sum = zero;
            for four in fours {
                let [a, b, c, d] = four.map(usize::from);
                sum += (leaving[a] + leaving[b]) + (leaving[c] + leaving[d]);
            }
            for &rows in rest {
                sum += leaving[usize::from(rows)];
            }
            row.push(sum);
        }
        row
    }
}

/// For each of `columns`, the partitions of the rows of the box at `place` that leave each cell a digit.
fn crossings(band: &ChuteWays, place: usize, columns: &[BoxPartition]) -> Vec<Vec<u16>> {
    // Ten bits for each cell. Adding 0x1ff to a cell carries into its tenth bit unless the cell is
    // empty.
    let cells = |digits: &dyn Fn(usize, usize) -> u16| {
        (0..9).map(|cell| u128::from(digits(cell / 3, cell % 3)) << (10 * cell)).sum::<u128>()
    };
    let (all_digits, carries) = (cells(&|_, _| 0x1ff), cells(&|_, _| 0x200));
    let allowed = |partition: &BoxPartition| {
        cells(&|row, column| partition.line(row) & band.boxes[place][row][column])
    };
    let rows: Vec<_> = band.partitions[place].iter().map(allowed).collect();
    let crossing = |partition: &BoxPartition| {
        let columns = cells(&|_, column| partition.line(column));
        let fills =
            |&index: &u16| ((rows[usize::from(index)] & columns) + all_digits) & carries == carries;
        (0..rows.len() as u16).filter(fills).collect()
    };
    columns.iter().map(crossing).collect()
}
