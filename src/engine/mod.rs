//! The solvers, and the [`Runner`] that spreads their work over cores.
//!
//! An engine offers three services, each a small trait in [`job`]: search a batch, count one puzzle
//! in parts, and walk through one puzzle's solutions in order.

mod answer;
mod backtrack;
mod dancer;
mod dlx;
mod estimate;
mod job;
mod lanes;
mod runner;
mod shared_count;
mod trace;
mod vectors;
mod walk;

#[cfg(test)]
mod tests;

use std::fmt;

use fearless_simd::dispatch;

pub use answer::{Count, IfUnique, Reduced, Solved, Verdict};
pub use estimate::Estimate;
pub use job::{Allowance, Budget, Goal, Outcome, Stop};
pub use runner::Runner;
pub use trace::Trace;
pub use vectors::Vectors;
pub use walk::Walk;

use backtrack::Backtrack;
use dlx::Dlx;
use job::{Searcher, Tallier, Walker};
use lanes::{LaneSearcher, LaneTallier, LaneWalker};

/// A way to search. All engines give the same verdicts and counts; they may differ in which of
/// several solutions comes first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Engine {
    /// Reduces the matrix in vector lanes, then makes every choice on dancing links.
    #[default]
    Dlx,
    /// Dancing links alone, from the givens.
    DlxPlain,
    /// The whole search in vector lanes. The fastest on batches and on large counts.
    Simd,
    /// Cells in reading order, digits ascending. A baseline that takes hours on some sparse grids.
    Backtrack,
}

impl Engine {
    /// Every engine.
    pub const ALL: &'static [Self] = &[Self::Dlx, Self::DlxPlain, Self::Simd, Self::Backtrack];

    /// The engine's name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Dlx => "dlx",
            Self::DlxPlain => "dlx-plain",
            Self::Simd => "simd",
            Self::Backtrack => "backtrack",
        }
    }

    fn reduces(self) -> bool {
        self != Self::DlxPlain
    }

    fn searcher(self, vectors: Vectors) -> Box<dyn Searcher> {
        dispatch!(vectors.level(), simd => match self {
            Self::Dlx | Self::DlxPlain => Box::new(Dlx::new(simd, self.reduces())) as Box<dyn Searcher>,
            Self::Simd => Box::new(LaneSearcher::new(simd)),
            Self::Backtrack => Box::new(Backtrack::default()),
        })
    }

    /// `Backtrack` leaves no parts to count, so that its figures stay those of one plain search.
    fn tallier(self, vectors: Vectors) -> Box<dyn Tallier> {
        dispatch!(vectors.level(), simd => match self {
            Self::Simd => Box::new(LaneTallier::new(simd)) as Box<dyn Tallier>,
            _ => Box::new(Dlx::new(simd, self.reduces())),
        })
    }

    fn walker(self, vectors: Vectors) -> Box<dyn Walker> {
        dispatch!(vectors.level(), simd => match self {
            Self::Dlx | Self::DlxPlain => Box::new(Dlx::new(simd, self.reduces())) as Box<dyn Walker>,
            Self::Simd => Box::new(LaneWalker::new(simd)),
            Self::Backtrack => Box::new(Backtrack::default()),
        })
    }
}

impl fmt::Display for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
