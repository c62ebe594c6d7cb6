//! The terms of the sum, for a batch of 32 ways of the first stack at a time.

use std::array::from_fn;
use std::hint::black_box;
use std::sync::OnceLock;

use fearless_simd::{i32x16, prelude::*, u32x16, u64x8};

use super::chute::Way;
use super::plan::{LanePair, Plan, lane_partitions};
use super::table::{BandTable, LANES, TableEntry};
use crate::puzzle::{ALL_DIGITS, Digits};

/// What all batches of one count share.
pub struct Sum<'a> {
    pub plan: &'a Plan,
    tables: [BandTable; 3],
    /// The ways of the second stack, by their partition in the first band.
    outer: Vec<Vec<Way>>,
    /// For each partition that the third stack has in the first band, its ways as their partitions
    /// in the other two bands.
    inner: Vec<(usize, Vec<[u16; 2]>)>,
}

/// The slices of the tables for one way of the first stack in each lane.
pub struct WayBatch<'a, S: Simd> {
    simd: S,
    pairs: &'a [LanePair],
    /// The digits that can still be swapped in every lane.
    ties: Digits,
    first_boxes: [Vec<[i16; LANES]>; 3],
    /// The table rows of the second and the third band, each made by the first thread that needs
    /// it.
    rows: [Vec<OnceLock<Vec<TableEntry<S>>>>; 2],
}

impl<'a> Sum<'a> {
    pub fn new(plan @ Plan { stacks, bands, .. }: &'a Plan) -> Self {
        let others =
            |ways: Vec<Way>| ways.iter().map(|&[_, second, third]| [second, third]).collect();
        let mut inner: Vec<(usize, Vec<_>)> =
            stacks[2].ways_by_partition(0).into_iter().map(others).enumerate().collect();
        // Sorting by length puts equally long inner loops together, so the CPU can predict their
        // ends.
        inner.sort_unstable_by_key(|(partition, ways)| (ways.len(), *partition));
        let tables = from_fn(|place| BandTable::new(&bands[place], place, stacks));
        Self { plan, tables, outer: stacks[1].ways_by_partition(0), inner }
    }

    /// The number of parts in each batch: one for each row of the first band's table.
    pub fn parts(&self) -> usize {
        self.outer.len()
    }

    pub fn batch<S: Simd>(&self, simd: S, pairs: &'a [LanePair]) -> WayBatch<'a, S> {
        WayBatch {
            simd,
            pairs,
            ties: pairs.iter().fold(ALL_DIGITS, |ties, pair| ties & pair.orbit.ties),
            first_boxes: from_fn(|band| self.tables[band].first_box(lane_partitions(pairs, band))),
            rows: [1, 2].map(|band| vec![OnceLock::new(); self.tables[band].rows()]),
        }
    }

    /// The solutions in one `part` of `batch`, including those that they stand for by symmetry.
    pub fn part<S: Simd>(&self, batch: &WayBatch<S>, part: usize) -> u128 {
        let (Plan { classes, stacks, .. }, simd) = (self.plan, batch.simd);
        let make_row = |band: usize, partition: usize| {
            simd.vectorize(
                #[inline(always)]
                || self.tables[band].row(simd, &batch.first_boxes[band], partition),
            )
        };
        let (mut first, mut total) = (None, 0);
        for &way in &self.outer[part] {
            let Some(orbit) = classes.orbit(batch.ties, stacks[1].partitions_of(way)) else {
                continue;
            };
            let first = first.get_or_insert_with(|| make_row(0, part));
            let [second, third] = [1, 2].map(|band| {
                let partition = usize::from(way[band]);
                let row = batch.rows[band - 1][partition].get_or_init(|| make_row(band, partition));
                // A pass in order brings the row into the cache sooner than reads at random do.
                black_box(row.iter().fold(0, |any, entry| any | entry[0]));
                row.as_slice()
            });
            let sums = simd.vectorize(
                #[inline(always)]
                || self.inner_sum(simd, [first, second, third]),
            );
            let weighted =
                |(pair, sum): (&LanePair, u64)| u128::from(pair.orbit.size) * u128::from(sum);
            total +=
                u128::from(orbit.size) * batch.pairs.iter().zip(sums).map(weighted).sum::<u128>();
        }
        total * u128::from(self.plan.copies())
    }

    /// For each pair of lanes, the sum over the ways of the third stack of the product of three
    /// entries. At most 56 of those ways share a partition, and 2 x 56 x 1,728² fits 31 bits.
    #[inline(always)]
    fn inner_sum<S: Simd>(
        &self,
        simd: S,
        [first, second, third]: [&[TableEntry<S>]; 3],
    ) -> [u64; LANES / 2] {
        let [mut low, mut high] = [u64x8::splat(simd, 0); 2];
        for (partition, ways) in &self.inner {
            let mut sum = i32x16::splat(simd, 0);
            for &[b, c] in ways {
                sum += second[usize::from(b)].pairwise_dot_product(third[usize::from(c)]);
            }
            let shared = first[*partition].bitcast::<u32x16<S>>() & 0xffff;
            let products = sum.bitcast::<u32x16<S>>().widening_mul(shared);
            (low, high) = (low + products.0, high + products.1);
        }
        from_fn(|pair| if pair < 8 { low[pair] } else { high[pair - 8] })
    }
}
