//! One search on all threads, with its solutions in the same order as on one thread.
//!
//! The tree is cut into *parts*, which are kept in its order. In each *wave* the first few
//! unfinished parts run side by side until one ends. Then a part is split for the free thread.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use rayon::prelude::*;

use super::{ProblemSearch, Work};
use crate::batch::{Allowance, Stop, Stopwatch, WORK_OF_A_STINT};

/// The intervals and limits of a parallel search. Tests shrink them to reach every path.
#[derive(Clone, Copy)]
pub(super) struct Tuning {
    /// The guesses and solutions between two looks at the clock.
    pub steps: u64,
    /// The first wave runs this long on one thread, and no wave yields to an idle thread sooner.
    pub shortest_wave: Duration,
    pub longest_wave: Duration,
    /// The most words of solutions that may be buffered while they wait for an earlier part.
    pub most_waiting: usize,
}

const TUNING: Tuning = Tuning {
    steps: 256,
    shortest_wave: Duration::from_micros(200),
    longest_wave: Duration::from_millis(20),
    most_waiting: 4 << 20,
};

#[repr(align(128))] // Threads write to neighbouring parts.
struct Part {
    /// The part's search, or `None` once it has ended.
    search: Option<ProblemSearch>,
    /// Solutions not yet handed out, each as its length and its options.
    kept: Vec<u32>,
    found: u64,
    /// The thread that allocated the search.
    owner: Option<usize>,
}

impl From<ProblemSearch> for Part {
    fn from(search: ProblemSearch) -> Self {
        Self { search: Some(search), kept: Vec::new(), found: 0, owner: None }
    }
}

/// A search that runs in waves on the current rayon pool.
pub struct ParallelSearch {
    pub(super) tuning: Tuning,
    parts: VecDeque<Part>,
    keeps: bool,
    pub limit: u64,
    /// Whether the search has run, and so is worth splitting.
    has_run: bool,
    /// The words of the first part's buffer that have been handed out.
    read: usize,
    /// The number of solutions in the parts that have been removed from `parts`.
    found: u64,
    /// The words of solutions buffered so far, also those already handed out.
    words: usize,
    /// The work of the parts that have ended.
    work: Work,
}

impl ParallelSearch {
    /// A search that counts up to `limit`, in any order.
    pub fn counting(search: ProblemSearch, limit: u64) -> Self {
        let (parts, work) = ([search.into()].into(), Work::default());
        let (tuning, read, found, words) = (TUNING, 0, 0, 0);
        Self { tuning, parts, keeps: false, limit, has_run: false, read, found, words, work }
    }

    /// A search that buffers its first `limit` solutions, and perhaps more, for
    /// [`next_solution`](Self::next_solution).
    pub fn listing(search: ProblemSearch, limit: u64) -> Self {
        Self { keeps: true, ..Self::counting(search, limit) }
    }

    /// The solutions found so far, in any part.
    pub fn found(&self) -> u64 {
        self.parts.iter().fold(self.found, |sum, part| sum + part.found)
    }

    /// Whether the whole tree has been searched.
    pub fn has_ended(&self) -> bool {
        self.searches().next().is_none()
    }

    /// The share of the tree that is done, if all branches of a choice were of one size.
    pub fn share_done(&self) -> f64 {
        (1.0 - self.searches().map(ProblemSearch::share_left).sum::<f64>()).max(0.0)
    }

    /// The work so far.
    pub fn work(&self) -> Work {
        let mut work = self.work;
        self.searches().for_each(|search| work += search.work());
        work
    }

    fn searches(&self) -> impl Iterator<Item = &ProblemSearch> {
        self.parts.iter().filter_map(|part| part.search.as_ref())
    }

    /// Whether [`next_solution`](Self::next_solution) is sure to give one.
    pub fn has_solution(&self) -> bool {
        self.parts.front().is_some_and(|part| self.read < part.kept.len())
    }

    /// The options of the next solution in order, ascending, if it has been found.
    pub fn next_solution(&mut self) -> Option<&[u32]> {
        while self.read == self.parts.front()?.kept.len() {
            self.read = 0;
            self.parts[0].kept.clear();
            self.found += self.parts.pop_front_if(|part| part.search.is_none())?.found;
        }
        let (kept, start) = (&self.parts[0].kept, self.read + 1);
        self.read = start + kept[start - 1] as usize;
        Some(&kept[start..self.read])
    }

    /// Counts up to the limit or to the end of the tree, and calls `watch` after each wave.
    pub fn count(
        &mut self,
        allowance: Allowance,
        mut watch: impl FnMut(&Self),
    ) -> Result<(), Stop> {
        while !self.has_ended() && self.found() < self.limit {
            allowance.spend(WORK_OF_A_STINT)?;
            self.wave(rayon::current_num_threads());
            watch(self);
        }
        Ok(())
    }

    /// Searches for a few milliseconds, on this many of the pool's `threads`.
    pub fn wave(&mut self, threads: usize) {
        let waiting: usize = self.parts.iter().map(|part| part.kept.len()).sum();
        let threads = if self.has_run && waiting < self.tuning.most_waiting { threads } else { 1 };
        while self.searches().count() < threads && self.split(threads) {}

        let (tuning, keeps, start) = (self.tuning, self.keeps, Stopwatch::start());
        // Later parts may find solutions that earlier ones push beyond the limit.
        let wanted = if keeps { self.limit } else { self.limit.saturating_sub(self.found()) };
        let has_idle_thread = AtomicBool::new(!self.has_run || self.searches().count() < threads);
        let run = |part: &mut Part| {
            let Some(search) = &mut part.search else { return (Work::default(), 0) };
            // Clone onto this thread: searches allocated by one thread would share cache lines.
            if threads > 1
                && std::mem::replace(&mut part.owner, rayon::current_thread_index())
                    != rayon::current_thread_index()
            {
                *search = search.clone();
            }
            let (before, words) = (if keeps { 0 } else { part.found }, part.kept.len());
            loop {
                let limit = wanted.saturating_sub(part.found - before);
                let (found, has_ended) =
                    search.run(tuning.steps, limit, keeps.then_some(&mut part.kept));
                part.found += found;
                let (time, words) = (start.elapsed(), part.kept.len() - words);
                let is_urgent = has_idle_thread.load(Relaxed);
                let wave_time = if is_urgent { tuning.shortest_wave } else { tuning.longest_wave };
                if has_ended {
                    has_idle_thread.store(true, Relaxed);
                    return (part.search.take().map(|it| it.work()).unwrap_or_default(), words);
                } else if found == limit
                    || words * 8 * threads > tuning.most_waiting
                    || time.is_none_or(|time| time >= wave_time)
                {
                    has_idle_thread.fetch_or(found == limit && limit > 0, Relaxed);
                    return (Work::default(), words);
                }
            }
        };
        let mut busy: Vec<_> =
            self.parts.iter_mut().filter(|part| part.search.is_some()).take(threads).collect();
        let results: Vec<_> = match &mut busy[..] {
            [only] => vec![run(only)],
            _ => busy.into_par_iter().with_max_len(1).map(run).collect(),
        };
        for (work, words) in results {
            self.work += work;
            self.words += words;
        }
        self.has_run = true;
        // Parts that have nothing left to do or to hand out would only lengthen the list.
        self.parts.retain(|part| {
            let stays = part.search.is_some() || !part.kept.is_empty();
            self.found += if stays { 0 } else { part.found };
            stays
        });
    }

    /// Splits the largest part that can be split, and returns whether there was one.
    fn split(&mut self, threads: usize) -> bool {
        // Work far ahead would soon have to wait, or lie beyond the limit. So the earlier part
        // keeps only a share of the tree whose solutions, at the rate so far, fit the buffer.
        let done = self.share_done();
        let room = self.tuning.most_waiting as f64 / (2 * threads * self.words.max(1)) as f64;
        let most = match self.keeps {
            true => done * room.min(self.limit as f64 / self.found() as f64).min(1.0),
            false => 1.0,
        };
        let left =
            |index: usize| self.parts[index].search.as_ref().map_or(0.0, ProblemSearch::share_left);
        let mut largest_first: Vec<_> =
            (0..self.parts.len()).map(|index| (left(index), index)).collect();
        largest_first.sort_unstable_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
        largest_first.into_iter().any(|(_, index)| {
            let Some(later) = self.parts[index].search.as_mut().and_then(|it| it.split(most))
            else {
                return false;
            };
            self.parts.insert(index + 1, later.into());
            true
        })
    }
}
