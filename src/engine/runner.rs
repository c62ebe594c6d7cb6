//! Spreads an engine's work over the threads of the current rayon pool.

use std::time::Duration;

use rayon::prelude::*;

use super::bands::BandCount;
use super::boards::Spare;
use super::job::{SearchTerms, Searcher, Tallier, Walker};
use super::{CountMethod, Engine, Goal, Outcome};
use crate::batch::{Budget, Clock, Deadline, Pool, Stop, Vectors, map_in_parallel};
use crate::puzzle::Puzzle;

/// When work is shared out. Tests shrink these to reach every path.
#[derive(Clone, Copy)]
pub(super) struct Sharing {
    /// The guesses after which one puzzle is counted on all lanes and cores.
    pub guess_limit: u64,
    /// The listing, in operations of the bands, after which a count considers those. To plan them
    /// takes about as long.
    pub cost_before_bands: u64,
    /// How long one thread keeps a batch to itself.
    pub batch_time: Duration,
    /// How long one thread keeps its parts of a count while another thread has none.
    pub tally_time: Duration,
}

/// An engine with its settings and its spare search state.
pub struct Runner {
    pub(super) engine: Engine,
    /// Whether the engine was asked for by name, so that its links search other boards too.
    pub(super) is_named: bool,
    pub(super) vectors: Vectors,
    pub(super) budget: Budget,
    pub(super) sharing: Sharing,
    searchers: Pool<Box<dyn Searcher>>,
    pub(super) talliers: Pool<Box<dyn Tallier>>,
    pub(super) walkers: Pool<Box<dyn Walker>>,
    pub(super) spares: Pool<Spare>,
}

impl Runner {
    /// A runner that allocates its search state when it is first needed.
    pub fn new(engine: Engine, vectors: Vectors, budget: Budget) -> Self {
        Self {
            engine,
            is_named: false,
            vectors,
            budget,
            sharing: Sharing {
                guess_limit: 512,
                cost_before_bands: 1 << 19,
                batch_time: Duration::from_millis(10),
                tally_time: Duration::from_micros(200),
            },
            searchers: Pool::default(),
            talliers: Pool::default(),
            walkers: Pool::default(),
            spares: Pool::default(),
        }
    }

    /// The same runner, with an engine that was asked for by name or not.
    #[must_use]
    pub fn named(self, is_named: bool) -> Self {
        Self { is_named, ..self }
    }

    /// Fills in the outcome of each puzzle. The slices have the same length.
    ///
    /// The calling thread starts alone. What it cannot do in a few milliseconds, whether many
    /// puzzles or one large count, it shares with the pool.
    pub fn search(&self, puzzles: &[Puzzle], outcomes: &mut [Outcome], goal: Goal) {
        self.search_by(Clock::EachPuzzle(self.budget.timeout), puzzles, outcomes, goal);
    }

    /// As [`search`](Self::search), by another `clock`.
    pub(crate) fn search_by(
        &self,
        clock: Clock,
        puzzles: &[Puzzle],
        outcomes: &mut [Outcome],
        goal: Goal,
    ) {
        assert_eq!(puzzles.len(), outcomes.len());
        if puzzles.is_empty() {
            return;
        } else if goal.method == CountMethod::Bands {
            return outcomes.clone_from_slice(&map_in_parallel(puzzles.len(), &|index| {
                let (mut outcome, allowance) =
                    (Outcome::default(), self.budget.start_with(clock.start().time_left()));
                self.count_by_bands(
                    &BandCount::new(&puzzles[index]),
                    &mut outcome,
                    goal,
                    allowance,
                );
                outcome
            }));
        }
        let is_shared = puzzles.len() > 1 && rayon::current_num_threads() > 1;
        let mut job = self.job(goal, clock, is_shared.then_some(self.sharing.batch_time));
        if goal.keep > 0 {
            job.guess_limit = u64::MAX;
        }
        let taken = self.search_front(puzzles, outcomes, &mut job);
        let (done, rest) = outcomes.split_at_mut(taken);
        for suspended in job.suspended {
            let index = suspended.index;
            self.finish_count(&puzzles[index], suspended, &mut done[index], goal);
        }
        if self.budget.is_interrupted() {
            rest.iter_mut().for_each(mark_interrupted);
        } else if !rest.is_empty() {
            // Chunks that at the pace so far end before they are handed back again.
            let size = (taken - taken / 4).max(1);
            let chunks = puzzles[taken..].par_chunks(size).zip(rest.par_chunks_mut(size));
            chunks.for_each(|(puzzles, outcomes)| self.search_by(clock, puzzles, outcomes, goal));
        }
    }

    /// Tries to prove each puzzle briefly, on the calling thread alone. Where it gives up, the
    /// outcome is a timeout.
    pub(crate) fn screen(&self, puzzles: &[Puzzle], outcomes: &mut [Outcome]) {
        let mut job = self.job(Goal::PROVE, self.budget.brief_clock(), None);
        let taken = self.search_front(puzzles, outcomes, &mut job);
        outcomes[taken..].iter_mut().for_each(mark_interrupted);
        for suspended in job.suspended {
            outcomes[suspended.index].stop = Some(Stop::Timeout);
        }
    }

    fn job(&self, goal: Goal, clock: Clock, time: Option<Duration>) -> SearchTerms<'_> {
        SearchTerms {
            goal,
            budget: &self.budget,
            clock,
            guess_limit: self.sharing.guess_limit,
            hand_back: Deadline::after(time),
            suspended: Vec::new(),
        }
    }

    fn search_front(
        &self,
        puzzles: &[Puzzle],
        outcomes: &mut [Outcome],
        job: &mut SearchTerms,
    ) -> usize {
        if self.budget.is_interrupted() {
            return 0;
        }
        let make = || self.engine.searcher(self.vectors);
        let taken = self.searchers.lend(make, |s| s.search(puzzles, outcomes, job));
        job.suspended.sort_unstable_by_key(|suspended| suspended.index);
        taken
    }
}

fn mark_interrupted(outcome: &mut Outcome) {
    outcome.reset();
    outcome.stop = Some(Stop::Interrupt);
}
