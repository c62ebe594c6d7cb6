//! A way out of barren subtrees.
//!
//! The boxes branch on triads. Some sparse grids and pencil marks have a contradiction among a few
//! cells that this reaches only at the bottom of a huge tree, and that the links see at once. So a
//! search that has long found nothing shows its pending work to the links, and drops what they refute.
//! Only work without solutions is dropped, so neither counts nor order can change.

use fearless_simd::Simd;

use super::dlx::{CheckedLinks, checked_links};
use super::job::Walker;
use super::triads::boxes::{Cells, Triads};
use crate::cover::Progress;

/// More guesses than the hardest known puzzles need.
const FIRST_WAIT: u64 = 2048;
/// One barren subtree seldom comes alone.
const WAIT_AFTER_SUCCESS: u64 = 128;
/// The links get one guess on each subtree for so many that the boxes have waited.
const WAIT_PER_LINK_GUESS: u64 = 8;

/// The links that help one search, and when they are next asked.
pub struct Rescue<S: Simd> {
    simd: S,
    /// Made only if they are ever needed.
    links: Option<Box<CheckedLinks<S>>>,
    /// It doubles after each failure, and the links' allowance with it.
    wait: u64,
    due: u64,
}

impl<S: Simd> Rescue<S> {
    pub fn new(simd: S) -> Self {
        Self { simd, links: None, wait: FIRST_WAIT, due: FIRST_WAIT }
    }

    /// Starts to wait for a new search.
    #[inline(always)]
    pub fn start(&mut self) {
        self.wait = self.wait.min(FIRST_WAIT);
        self.due = self.wait;
    }

    #[inline(always)]
    pub fn note_solution(&mut self, guesses: u64) {
        (self.wait, self.due) = (FIRST_WAIT, guesses + FIRST_WAIT);
    }

    pub fn is_due(&self, guesses: u64) -> bool {
        guesses >= self.due
    }

    /// Drops as many of the latest `pending` nodes as the links can refute together.
    #[cold]
    #[inline(never)]
    pub fn weed(&mut self, pending: &mut Vec<Triads<S>>, marks: &Cells<S>, guesses: u64) {
        let allowance = self.wait.max(FIRST_WAIT) / WAIT_PER_LINK_GUESS;
        let barren = (0..pending.len()).find(|&first| {
            let union = pending[first..].iter().fold(pending[first], |all, node| all.union(node));
            self.refutes(union, marks, allowance)
        });
        pending.truncate(barren.unwrap_or(pending.len()));
        self.wait = if barren.is_some() { WAIT_AFTER_SUCCESS } else { 2 * self.wait };
        self.due = guesses + self.wait;
    }

    fn refutes(&mut self, node: Triads<S>, marks: &Cells<S>, allowance: u64) -> bool {
        let links = self.links.get_or_insert_with(|| Box::new(checked_links(self.simd)));
        links.start(&node.puzzle(marks));
        loop {
            match links.advance() {
                Progress::Paused if links.work().guesses < allowance => {}
                progress => return progress == Progress::Exhausted,
            }
        }
    }
}
