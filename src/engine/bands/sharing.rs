//! Shares the sum among threads. They all work through the batches in order, so memory does not
//! grow with the number of threads.

use std::sync::{Arc, Mutex, PoisonError};

use fearless_simd::Simd;

use super::Summed;
use super::sum::{Sum, WayBatch};
use super::table::LANES;
use crate::batch::{Allowance, Stop, on_threads};

/// A thread is worth waking for this many vector operations.
const COST_PER_THREAD: u64 = 100_000;
/// The vector operations in a unit of a work limit.
const COST_PER_UNIT: u64 = 200;

/// The progress that the threads share. Parts are numbered consecutively across all batches.
struct SharedProgress<'a, S: Simd> {
    batch: Option<Arc<WayBatch<'a, S>>>,
    parts_taken: usize,
    parts_done: usize,
    summed: Summed,
    stop: Option<Stop>,
}

/// As [`BandCount::run`](super::BandCount::run).
pub fn add_up<S: Simd>(
    simd: S,
    sum: &Sum,
    allowance: Allowance,
    goes_on: &(dyn Fn(Summed) -> bool + Sync),
) -> (Summed, Option<Stop>) {
    let batches: Vec<_> = sum.plan.pairs.chunks(LANES / 2).collect();
    let all_parts = batches.len() * sum.parts();
    let work_of_a_part = sum.plan.cost / COST_PER_UNIT / all_parts.max(1) as u64;
    let (summed, stop) = Default::default();
    let cursor =
        Mutex::new(SharedProgress { batch: None, parts_taken: 0, parts_done: 0, summed, stop });
    let next_part = |just_found: Option<u128>| {
        let cursor = &mut *cursor.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(solutions) = just_found {
            cursor.parts_done += 1;
            cursor.summed.solutions += solutions;
            cursor.summed.share = cursor.parts_done as f64 / all_parts as f64;
        }
        if cursor.parts_taken == all_parts || !goes_on(cursor.summed) {
            return None;
        } else if let Some(stop) = cursor.stop.or(allowance.spend(work_of_a_part).err()) {
            cursor.stop = Some(stop);
            return None;
        }
        let (batch, part) = (cursor.parts_taken / sum.parts(), cursor.parts_taken % sum.parts());
        cursor.parts_taken += 1;
        if part == 0 {
            cursor.batch = Some(Arc::new(sum.batch(simd, batches[batch])));
        }
        Some((cursor.batch.clone()?, part))
    };
    on_threads(usize::try_from(sum.plan.cost / COST_PER_THREAD).unwrap_or(usize::MAX), &|| {
        let mut just_found = None;
        while let Some((batch, part)) = next_part(just_found) {
            just_found = Some(sum.part(&batch, part));
        }
    });
    let SharedProgress { summed, stop, .. } =
        cursor.into_inner().unwrap_or_else(PoisonError::into_inner);
    (summed, stop)
}
