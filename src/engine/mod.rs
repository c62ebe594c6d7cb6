//! The solvers, and the [`Runner`] that spreads their work over cores.
//!
//! An engine offers three services, each a small trait in [`job`]: search a batch, count one puzzle
//! in parts, and walk through one puzzle's solutions in order.

mod answer;
mod backtrack;
mod bands;
mod boards;
mod counting;
mod dlx;
mod estimate;
mod forward;
mod handover;
mod job;
mod kernel_choice;
mod link_search;
mod propagation;
mod rescue;
mod runner;
mod shared_count;
mod simd;
mod trace;
mod triads;
mod walk;

#[cfg(test)]
mod tests;

use fearless_simd::dispatch;

pub use answer::{Count, Found, IfUnique, Reduced, Solved, Verdict, WideCount};
pub use boards::{BoardLinks, BoardSearch, Reached, SatAnswer, SatSearch, guesses_until_stuck};
pub use counting::CountMethod;
pub use job::{Goal, Outcome};
pub use runner::Runner;
pub use trace::Trace;
pub use walk::Walk;

use crate::batch::Vectors;
use crate::cover::{Problem, ProblemSearch, Unsupported};
use crate::names::known_by_name;
use backtrack::Backtrack;
use dlx::{Dlx, checked_links, plain_links};
use job::{Searcher, Tallier, Walker};
use simd::{SimdSearcher, SimdTallier};
use triads::boxes::BoxSearch;

/// A way to search. All engines give the same verdicts and counts; they may differ in which of
/// several solutions comes first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Engine {
    /// Makes every choice on dancing links, and reduces the matrix with vectors before and beside them.
    #[default]
    Dlx,
    /// Dancing links alone, from the givens.
    DlxPlain,
    /// The whole search in vectors. The fastest wherever puzzles need guesses.
    Simd,
    /// Cells in reading order, digits ascending. A baseline that takes hours on some sparse grids.
    Backtrack,
}

impl Engine {
    /// Every engine.
    pub const ALL: &'static [Self] = &[Self::Dlx, Self::DlxPlain, Self::Simd, Self::Backtrack];

    /// The engine's name, such as `dlx-plain`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Dlx => "dlx",
            Self::DlxPlain => "dlx-plain",
            Self::Simd => "simd",
            Self::Backtrack => "backtrack",
        }
    }

    /// A search of `problem` from its root.
    pub(crate) fn problem_search(
        self,
        problem: &Problem,
        vectors: Vectors,
    ) -> Result<ProblemSearch, Unsupported> {
        match self {
            Self::Dlx | Self::DlxPlain => Ok(ProblemSearch::on_links(problem, false, vectors)),
            Self::Simd => ProblemSearch::on_bits(problem, vectors),
            Self::Backtrack => Err(self.only_classic()),
        }
    }

    pub(crate) fn only_classic(self) -> Unsupported {
        Unsupported(format!("{self} serves only classic 9 x 9 Sudoku; use dlx"))
    }

    // The states are large, and a caller that inlines these would reserve them on its stack.
    #[inline(never)]
    fn searcher(self, vectors: Vectors) -> Box<dyn Searcher> {
        dispatch!(vectors.level(), simd => match self {
            Self::Dlx => Box::new(Dlx::new(simd)) as Box<dyn Searcher>,
            Self::DlxPlain => Box::new(plain_links(simd)),
            Self::Simd => Box::new(SimdSearcher::new(simd)),
            Self::Backtrack => Box::new(Backtrack::default()),
        })
    }

    /// `Backtrack` leaves no parts to count, so that its figures stay those of one plain search.
    #[inline(never)]
    fn tallier(self, vectors: Vectors) -> Box<dyn Tallier> {
        dispatch!(vectors.level(), simd => match self {
            Self::Dlx | Self::Backtrack => Box::new(checked_links(simd)) as Box<dyn Tallier>,
            Self::DlxPlain => Box::new(plain_links(simd)),
            Self::Simd => Box::new(SimdTallier::new(simd)),
        })
    }

    #[inline(never)]
    fn walker(self, vectors: Vectors) -> Box<dyn Walker> {
        dispatch!(vectors.level(), simd => match self {
            Self::Dlx => Box::new(checked_links(simd)) as Box<dyn Walker>,
            Self::DlxPlain => Box::new(plain_links(simd)),
            Self::Simd => Box::new(BoxSearch::new(simd)),
            Self::Backtrack => Box::new(Backtrack::default()),
        })
    }
}

known_by_name!(Engine, Self::ALL);
