//! A way out of barren subtrees.
//!
//! The lanes branch on triads. About one sparse grid in 10,000 has a contradiction among a few cells
//! that this reaches only at the bottom of a huge tree, and that the links see at once. So a search
//! that has long found nothing shows its pending work to the links, and drops what they refute.
//! Only work without solutions is dropped, so neither counts nor order can change.

use fearless_simd::Simd;

use super::state::{Fork, Lanes};
use crate::cover::Progress;
use crate::engine::dancer::Dancer;
use crate::engine::job::Walker;
use crate::sudoku::Puzzle;

/// Tells when a search is due for a rescue: after twice as many guesses each time, so that one
/// which is merely long loses little.
#[derive(Clone, Copy, Default)]
pub struct Suspicion {
    due: u64,
    rescues: u32,
}

impl Suspicion {
    /// More than the hardest known puzzles need.
    const FIRST_WAIT: u64 = 2048;

    /// Starts to wait anew, at this count of guesses.
    pub fn since(guesses: u64) -> Self {
        Self { due: guesses + Self::FIRST_WAIT, rescues: 0 }
    }

    pub fn is_due(&mut self, guesses: u64) -> bool {
        let is_due = guesses >= self.due;
        if is_due {
            self.rescues += 1;
            self.due = guesses + (Self::FIRST_WAIT << self.rescues);
        }
        is_due
    }
}

/// Links that are made only if they are ever needed.
pub struct Rescue<S> {
    simd: S,
    dancer: Option<Box<Dancer<S>>>,
}

impl<S: Simd> Rescue<S> {
    pub fn new(simd: S) -> Self {
        Self { simd, dancer: None }
    }

    /// Whether the links find, before their first pause, that `puzzle` has no solution.
    pub fn refutes(&mut self, puzzle: &Puzzle) -> bool {
        let dancer = self.dancer.get_or_insert_with(|| Box::new(Dancer::new(self.simd)));
        dancer.start(puzzle);
        dancer.advance() == Progress::Exhausted
    }

    /// Makes `lane` die in the next sweep if it is refuted.
    pub fn weed_lane(&mut self, lanes: &mut Lanes<S>, lane: usize) {
        if self.refutes(&lanes.pending(lane)) {
            lanes.load(lane, &Puzzle::IMPOSSIBLE);
        }
    }

    /// Returns `fork`, unless it is refuted.
    pub fn weed_fork(&mut self, lanes: &mut Lanes<S>, fork: Fork) -> Option<Fork> {
        if !self.refutes(&lanes.behind(&fork)) {
            return Some(fork);
        }
        lanes.discard(fork);
        None
    }
}
