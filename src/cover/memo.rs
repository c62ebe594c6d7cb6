//! Counting with memoisation: a subproblem that comes up again is not searched again.

use std::collections::HashMap;
use std::fmt;

use fearless_simd::{Simd, dispatch};
use num_bigint::BigUint;

use super::links::Links;
use super::{Problem, Search, SearchEvent, Work};
use crate::batch::{Allowance, Stop, Vectors};

/// The bytes that a memo entry takes besides its data: its slot in a table that may be half empty
/// or growing, and the allocator's overhead.
const OVERHEAD: usize = 192;

/// A number of solutions, of any size. It displays in decimal.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BigCount(BigUint);

impl BigCount {
    /// The number, if it fits.
    pub fn to_u128(&self) -> Option<u128> {
        (&self.0).try_into().ok()
    }
}

impl fmt::Display for BigCount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A subproblem that is being counted.
struct OpenSubproblem {
    signature: Box<[u64]>,
    depth: usize,
    total_before: BigUint,
    /// The bytes held by this subproblem and by the open ones that contain it.
    held: usize,
}

/// A memoised count on one thread, which can be stopped between steps.
pub struct Memo {
    search: Search<Links>,
    vectors: Vectors,
    total: BigUint,
    open: Vec<OpenSubproblem>,
    /// The counts by signature, newer table first. Once it fills a third of `most_bytes`, it
    /// replaces the older.
    tables: [HashMap<Box<[u64]>, BigUint>; 2],
    bytes: usize,
    most_bytes: usize,
    live: Vec<u64>,
    signature: Vec<u64>,
    /// Whether the next step may make a guess, to enter a subproblem that was not in the tables.
    is_entering: bool,
}

impl Memo {
    /// A count of `problem` that remembers about `most_bytes` at most.
    pub fn new(problem: &Problem, most_bytes: usize, vectors: Vectors) -> Self {
        Self {
            search: Search::new(Links::new(problem, false), 0),
            vectors,
            total: BigUint::ZERO,
            open: Vec::new(),
            tables: Default::default(),
            bytes: 0,
            most_bytes,
            live: Vec::new(),
            signature: Vec::new(),
            is_entering: false,
        }
    }

    /// Counts to the end, and calls `watch` every few steps.
    pub fn finish(
        &mut self,
        allowance: Allowance,
        mut watch: impl FnMut(&Self),
    ) -> Result<(), Stop> {
        while !dispatch!(self.vectors.level(), simd => self.steps(simd, 16)) {
            allowance.check()?;
            watch(self);
        }
        Ok(())
    }

    /// Takes up to `count` steps, and returns whether the search has ended.
    #[inline(always)]
    fn steps<S: Simd>(&mut self, simd: S, count: usize) -> bool {
        for _ in 0..count {
            let (mut guesses, mut shallowest) =
                (u64::from(std::mem::take(&mut self.is_entering)), usize::MAX);
            let progress = self
                .search
                .advance(simd, &mut guesses, &mut |_, depth| shallowest = shallowest.min(depth));
            // A branch that was taken above a subproblem means that the search has left it.
            while let Some(done) = self.open.pop_if(|open| open.depth >= shallowest) {
                self.remember(done.signature, &self.total - done.total_before);
            }
            match progress {
                SearchEvent::Exhausted => return true,
                SearchEvent::Solution => self.total += 1u8,
                SearchEvent::Paused => self.recall_or_enter(),
            }
        }
        false
    }

    fn recall_or_enter(&mut self) {
        self.search.layout().signature(&mut self.live, &mut self.signature);
        if let Some(count) = self.tables.iter().find_map(|table| table.get(&*self.signature)) {
            self.total += count;
            return self.search.skip();
        }
        self.is_entering = true;
        // In a very deep search the open subproblems alone could fill the memory, so they are
        // capped.
        let bytes = OVERHEAD + 8 * self.signature.len() + self.total.bits().div_ceil(8) as usize;
        let held = self.open.last().map_or(0, |open| open.held) + bytes;
        if held <= self.most_bytes / 3 {
            let (signature, depth) = (self.signature[..].into(), self.search.depth());
            self.open.push(OpenSubproblem {
                signature,
                depth,
                total_before: self.total.clone(),
                held,
            });
        }
    }

    fn remember(&mut self, signature: Box<[u64]>, count: BigUint) {
        let bytes = OVERHEAD + 8 * signature.len() + self.total.bits().div_ceil(8) as usize;
        if self.bytes + bytes > self.most_bytes / 3 {
            (self.tables[1], self.bytes) = (std::mem::take(&mut self.tables[0]), 0);
        }
        self.bytes += bytes;
        self.tables[0].insert(signature, count);
    }

    /// The solutions so far.
    pub fn count(&self) -> BigCount {
        BigCount(self.total.clone())
    }

    /// As [`ParallelSearch::share_done`](super::ParallelSearch::share_done).
    pub fn share_done(&self) -> f64 {
        1.0 - self.search.share_left()
    }

    /// The work so far.
    pub fn work(&self) -> Work {
        self.search.work()
    }
}
