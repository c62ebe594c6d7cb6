//! A search of a batch on the planes, with one puzzle in each lane.
//!
//! When the batch runs out, idle lanes take over forks of busy ones, and the boxes finish the last
//! few. The boxes also take each puzzle that does not fit the planes or guesses too often.

use fearless_simd::Simd;

use super::early::EarlyBranching;
use super::load::Loader;
use super::ranks::{KeptRanks, Ranks};
use super::stacks::ForkStacks;
use super::{LaneSet, MOST_LANES, SWEEPS_PER_ROUND, fewest_lanes};
use crate::batch::Stop;
use crate::cover::SearchEvent;
use crate::engine::job::{Outcome, SearchTerms, Walker};
use crate::engine::triads::boxes::{BoxCells, BoxSearch};
use crate::puzzle::Puzzle;

const ROUNDS_BETWEEN_POLLS: u64 = 32;
/// More than the hardest known puzzles need. A longer search moves to the boxes, where the links
/// help to refute subtrees.
const MOST_LANE_GUESSES: u64 = 2048;
/// One lane counts solutions as fast as a count that is shared among threads, so its puzzle is
/// suspended only at this many times the guess limit.
const LANE_ALLOWANCE: u64 = 16;

/// The search in one lane.
#[derive(Clone, Copy)]
struct LaneSearch {
    index: usize,
    ranks: Ranks,
    /// The round up to which the lane's work has been added to the outcome.
    counted_round: u64,
}

/// A batch that is being searched.
struct ActiveBatch<'a, 'j, S: Simd> {
    puzzles: &'a [Puzzle],
    outcomes: &'a mut [Outcome],
    terms: &'a mut SearchTerms<'j>,
    boxes: &'a mut BoxSearch<S>,
    taken: usize,
    takes_more: bool,
    /// Whether some puzzle has had several lanes.
    has_shared: bool,
}

impl<S: Simd> ActiveBatch<'_, '_, S> {
    fn search_on_boxes(&mut self, index: usize) {
        self.boxes.search_one(index, &self.puzzles[index], &mut self.outcomes[index], self.terms);
        self.takes_more = self.takes_more && self.terms.takes_more();
    }
}

/// The `simd` engine for long batches. It counts sweeps as iterations.
pub struct PlaneSearch<S: Simd> {
    simd: S,
    loader: Loader<S>,
    stacks: ForkStacks<S>,
    lanes: [LaneSearch; MOST_LANES],
    /// For each puzzle of the batch, the ranks of the solutions in its outcome.
    kept: Vec<KeptRanks>,
    early: EarlyBranching,
    rounds: u64,
}

impl<S: Simd> PlaneSearch<S> {
    #[inline(never)]
    pub fn new(simd: S) -> Box<Self> {
        Box::new(Self {
            simd,
            loader: Loader::new(simd),
            stacks: ForkStacks::new(simd),
            lanes: [LaneSearch { index: 0, ranks: Ranks::ALL, counted_round: 0 }; _],
            kept: Vec::new(),
            early: EarlyBranching::default(),
            rounds: 0,
        })
    }

    /// As [`Searcher::search`](crate::engine::job::Searcher::search).
    pub fn search(
        &mut self,
        puzzles: &[Puzzle],
        outcomes: &mut [Outcome],
        terms: &mut SearchTerms,
        boxes: &mut BoxSearch<S>,
    ) -> usize {
        self.kept.resize(self.kept.len().max(puzzles.len()), KeptRanks::default());
        let mut batch = ActiveBatch {
            puzzles,
            outcomes,
            terms,
            boxes,
            taken: 0,
            takes_more: true,
            has_shared: false,
        };
        self.simd.vectorize(
            #[inline(always)]
            || {
                while self.fill(&mut batch) >= fewest_lanes::<S>() {
                    self.step(&mut batch);
                }
                self.finish_on_boxes(&mut batch);
            },
        );
        batch.taken
    }

    /// Gives the idle lanes puzzles, or else forks, and returns the number of busy lanes.
    #[inline(always)]
    fn fill(&mut self, batch: &mut ActiveBatch<S>) -> usize {
        let (puzzles, mut taken, rounds) = (batch.puzzles, batch.taken, self.rounds);
        let idle = self.stacks.idle().filter(
            #[inline(always)]
            |lane| {
                while taken < puzzles.len() && batch.takes_more {
                    let index = taken;
                    taken += 1;
                    if self.loader.put(puzzles, index, &mut self.stacks.planes, lane) {
                        batch.outcomes[index].reset();
                        self.lanes[lane] =
                            LaneSearch { index, ranks: Ranks::ALL, counted_round: rounds };
                        return false;
                    }
                    batch.search_on_boxes(index);
                }
                true
            },
        );
        (self.stacks.busy, batch.taken) = (idle.complement(), taken);
        // If a puzzle has many solutions, one lane finds the first two as fast as several lanes
        // would.
        if self.early.has_many_solutions && batch.terms.goal.limit <= 2 {
            return self.stacks.busy.len();
        }
        for (giver, taker) in self.stacks.forked.into_iter().zip(idle) {
            if let Some(ranks) = self.lanes[giver].ranks.halve() {
                self.stacks.give(giver, taker);
                self.lanes[taker] =
                    LaneSearch { ranks, counted_round: self.rounds, ..self.lanes[giver] };
                batch.has_shared = true;
            }
        }
        self.stacks.busy.len()
    }

    #[inline(always)]
    fn step(&mut self, batch: &mut ActiveBatch<S>) {
        let (status, goal) = (self.stacks.round(), batch.terms.goal);
        self.rounds += 1;
        // A puzzle without forks may need no guess, so splitting it before it settles does not pay.
        let eligible = if goal.keep == 0 { self.stacks.forked } else { LaneSet::none(self.simd) };
        let to_split = self.early.lanes_to_split(&status, eligible);
        self.stacks.split(to_split);
        let (kept, outcomes) = (&mut self.kept[..batch.outcomes.len()], &mut *batch.outcomes);
        let mut done = status.solved.filter(
            #[inline(always)]
            |lane| {
                let LaneSearch { index, ranks, .. } = self.lanes[lane];
                let outcome = &mut outcomes[index];
                if goal.keep == 0 {
                    outcome.count += u64::from(outcome.count < goal.limit);
                    return outcome.count == goal.limit;
                }
                kept[index].record(
                    outcome,
                    goal,
                    ranks,
                    self.stacks.planes.row(lane).grid(self.simd),
                );
                !kept[index].needs(outcome, goal, ranks)
            },
        );
        if batch.has_shared && !done.is_empty() {
            done = self.stacks.busy.filter(|lane| !self.is_needed(lane, batch));
        }
        done = done | self.stacks.backtrack((status.dead | status.solved) - done);
        self.add_work(done, batch);
        self.stacks.stop(done);
        if self.rounds.is_multiple_of(ROUNDS_BETWEEN_POLLS) {
            self.add_work(self.stacks.busy, batch);
            self.enforce_limits(batch);
        }
    }

    #[inline(always)]
    fn is_needed(&self, lane: usize, batch: &ActiveBatch<S>) -> bool {
        let LaneSearch { index, ranks, .. } = self.lanes[lane];
        self.kept[index].needs(&batch.outcomes[index], batch.terms.goal, ranks)
    }

    /// Adds the work of `lanes` to their outcomes.
    #[inline(always)]
    fn add_work(&mut self, lanes: LaneSet<S>, batch: &mut ActiveBatch<S>) {
        let (outcomes, rounds) = (&mut *batch.outcomes, self.rounds);
        lanes.each(
            #[inline(always)]
            |lane| {
                let lane_search = &mut self.lanes[lane];
                let work = &mut outcomes[lane_search.index].work;
                work.guesses += self.stacks.take_guesses(lane);
                work.iterations += SWEEPS_PER_ROUND
                    * (rounds - std::mem::replace(&mut lane_search.counted_round, rounds));
            },
        );
    }

    #[inline(always)]
    fn lanes_of(&self, index: usize) -> LaneSet<S> {
        self.stacks.busy.filter(|lane| self.lanes[lane].index == index)
    }

    /// Stops all lanes of the puzzle at `index`, and drops their pending work.
    #[inline(always)]
    fn evict(&mut self, index: usize) {
        self.stacks.stop(self.lanes_of(index));
    }

    /// Handles interrupts and guess limits. A puzzle's share of the time on the planes is below a
    /// millisecond, so its timeout starts only when it leaves them.
    #[inline(always)]
    fn enforce_limits(&mut self, batch: &mut ActiveBatch<S>) {
        batch.takes_more = batch.takes_more && batch.terms.takes_more();
        let most_guesses = batch.terms.guess_limit.saturating_mul(LANE_ALLOWANCE);
        for lane in self.stacks.busy {
            let index = self.lanes[lane].index;
            let outcome = &mut batch.outcomes[index];
            let is_counting = batch.terms.goal.keep == 0 && outcome.count > 1;
            if !self.stacks.busy.contains(lane) {
                continue;
            } else if batch.terms.budget.is_interrupted() {
                outcome.stop = Some(Stop::Interrupt);
                self.evict(index);
            } else if is_counting && outcome.work.guesses > most_guesses {
                let mut parts = Vec::new();
                for lane in self.lanes_of(index) {
                    self.stacks.export(lane, &mut parts);
                }
                self.evict(index);
                batch.terms.suspend(index, parts, batch.terms.clock.start());
            } else if !is_counting && outcome.work.guesses > MOST_LANE_GUESSES {
                self.evict(index);
                batch.search_on_boxes(index);
            }
        }
    }

    #[inline(always)]
    fn finish_on_boxes(&mut self, batch: &mut ActiveBatch<S>) {
        self.add_work(self.stacks.busy, batch);
        // Finish in the order of the tree: an earlier part may make the later ones needless.
        let (mut order, count) = ([0; MOST_LANES], self.stacks.busy.len());
        order.iter_mut().zip(self.stacks.busy).for_each(|(place, lane)| *place = lane);
        order[..count].sort_unstable_by_key(|&lane| self.lanes[lane].ranks);
        for &lane in &order[..count] {
            if self.stacks.busy.contains(lane) && !self.finish_lane(lane, batch) {
                self.evict(self.lanes[lane].index);
                batch.search_on_boxes(self.lanes[lane].index);
            }
        }
        self.stacks.stop(self.stacks.busy);
    }

    /// Searches the rest of a lane on the boxes. Returns false if that takes too many guesses.
    #[inline(always)]
    fn finish_lane(&mut self, lane: usize, batch: &mut ActiveBatch<S>) -> bool {
        let LaneSearch { index, ranks, .. } = self.lanes[lane];
        batch.boxes.start_empty(BoxCells::blank(self.simd));
        self.stacks.pending(
            lane,
            #[inline(always)]
            |node| batch.boxes.push(node),
        );
        while self.is_needed(lane, batch) {
            let outcome = &mut batch.outcomes[index];
            match batch.boxes.advance() {
                SearchEvent::Exhausted => break,
                _ if batch.boxes.work().guesses > MOST_LANE_GUESSES => return false,
                SearchEvent::Paused => {}
                SearchEvent::Solution => {
                    self.kept[index].record(
                        outcome,
                        batch.terms.goal,
                        ranks,
                        batch.boxes.solution(),
                    );
                }
            }
        }
        batch.outcomes[index].work += batch.boxes.work();
        true
    }
}
