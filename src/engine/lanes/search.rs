//! A batch with one puzzle in each lane, and a depth-first search in each.
//!
//! When the batch runs out, idle lanes take over forks of busy ones. Otherwise the hardest puzzle of
//! a block would run on alone, at a sixteenth of the speed.

use fearless_simd::Simd;

use super::haste::Haste;
use super::rescue::{Rescue, Suspicion};
use super::set::{LaneSet, MOST_LANES};
use super::split::Order;
use super::state::{Fork, Lanes};
use crate::batch::Deadline;
use crate::engine::job::{Job, Outcome, Part, Searcher};
use crate::sudoku::Puzzle;

const SWEEPS_BETWEEN_POLLS: u64 = 64;

/// The search in one lane.
#[derive(Default)]
struct Seat {
    index: usize,
    /// Among the lanes on one puzzle, those with a lower rank have the earlier parts of its tree.
    rank: u64,
    first_sweep: u64,
    guesses: u64,
    deadline: Deadline,
    suspicion: Suspicion,
    forks: Vec<Fork>,
}

/// The `simd` engine for batches. Its iterations are sweeps.
pub struct LaneSearcher<S: Simd> {
    lanes: Lanes<S>,
    rescue: Rescue<S>,
    seats: [Seat; MOST_LANES],
    busy: LaneSet,
    /// Whether some puzzle of this batch has had several lanes.
    has_shared: bool,
    sweeps: u64,
}

impl<S: Simd> LaneSearcher<S> {
    pub fn new(simd: S) -> Self {
        Self {
            lanes: Lanes::new(simd),
            rescue: Rescue::new(simd),
            seats: Default::default(),
            busy: LaneSet::default(),
            has_shared: false,
            sweeps: 0,
        }
    }

    #[inline(always)]
    fn run(&mut self, puzzles: &[Puzzle], outcomes: &mut [Outcome], job: &mut Job) -> usize {
        // Ranks can tell which solution is the first, but not which is the second.
        let may_share = job.goal.keep == 0 || job.goal.limit == 1;
        let (mut taken, mut takes_more) = (0, true);
        let mut haste = Haste::default();
        self.has_shared = false;
        loop {
            if takes_more {
                for lane in self.lanes.fill(self.idle(), &puzzles[taken..]) {
                    outcomes[taken].reset();
                    self.seat(lane, taken, 0, Deadline::after(job.budget.timeout));
                    taken += 1;
                }
            }
            if self.busy.is_empty() {
                return taken;
            }
            let status = self.lanes.sweep::<true, true>(self.busy);
            self.sweeps += 1;
            let to_split = haste.lanes_to_split(self.busy, &status);
            if may_share && !self.idle().is_empty() {
                self.share(self.busy - status.dead - status.solved);
            }
            if !to_split.is_empty() {
                haste.note_splits(self.split(to_split, haste.order()));
            }
            for lane in status.solved {
                self.record(lane, outcomes, job);
            }
            for lane in (status.dead | status.solved) & self.busy {
                match self.seats[lane % MOST_LANES].forks.pop() {
                    Some(fork) => self.lanes.resume(lane, fork),
                    None => self.vacate(lane, outcomes),
                }
            }
            if self.sweeps.is_multiple_of(SWEEPS_BETWEEN_POLLS) {
                takes_more = takes_more && job.takes_more();
                self.enforce_limits(outcomes, job);
                self.rescue();
                if job.goal.keep == 0 {
                    haste.review();
                }
            }
        }
    }

    fn idle(&self) -> LaneSet {
        LaneSet::all::<S>() - self.busy
    }

    #[inline(always)]
    fn seat(&mut self, lane: usize, index: usize, rank: u64, deadline: Deadline) {
        let seat = &mut self.seats[lane % MOST_LANES];
        (seat.index, seat.rank, seat.deadline) = (index, rank, deadline);
        (seat.first_sweep, seat.guesses) = (self.sweeps, 0);
        seat.suspicion = Suspicion::since(0);
        self.busy = self.busy | LaneSet::only(lane);
    }

    #[inline(always)]
    fn vacate(&mut self, lane: usize, outcomes: &mut [Outcome]) {
        let seat = &mut self.seats[lane % MOST_LANES];
        for fork in seat.forks.drain(..) {
            self.lanes.discard(fork);
        }
        let work = &mut outcomes[seat.index].work;
        work.guesses += seat.guesses;
        work.iterations += self.sweeps - seat.first_sweep;
        self.busy = self.busy - LaneSet::only(lane);
    }

    /// The busy lanes on the puzzle at `index` whose rank is at least `rank`.
    fn team(&self, index: usize, rank: u64) -> LaneSet {
        let is_member =
            |&lane: &usize| self.seats[lane].index == index && self.seats[lane].rank >= rank;
        self.busy.filter(is_member).collect()
    }

    /// Gives each idle lane the oldest fork of one of the `givers`: the last part of its search.
    #[cold]
    fn share(&mut self, givers: LaneSet) {
        let mut idle = self.idle();
        for giver in givers {
            if !self.seats[giver].forks.is_empty()
                && let Some(lane) = idle.next()
            {
                let Seat { index, rank, deadline, .. } = self.seats[giver];
                self.team(index, rank + 1).for_each(|later| self.seats[later].rank += 1);
                self.seat(lane, index, rank + 1, deadline);
                let fork = self.seats[giver].forks.remove(0);
                self.lanes.resume(lane, fork);
                self.has_shared = true;
            }
        }
    }

    /// Returns those of the `lanes` that had something to split.
    #[inline(always)]
    fn split(&mut self, lanes: LaneSet, order: Order) -> LaneSet {
        let splits = self.lanes.splits(lanes, order);
        self.lanes.take_first(&splits);
        for lane in splits.lanes {
            let seat = &mut self.seats[lane % MOST_LANES];
            seat.forks.push(self.lanes.fork(lane, splits.second(lane)));
            seat.guesses += 1;
        }
        splits.lanes
    }

    /// Counts the solution in `lane`, and at the goal frees the lanes that can add nothing.
    #[inline(always)]
    fn record(&mut self, lane: usize, outcomes: &mut [Outcome], job: &Job) {
        if !self.busy.contains(lane) {
            return;
        }
        let Seat { index, rank, .. } = self.seats[lane % MOST_LANES];
        // If the goal is met already, it was by a lane of later rank, whose solution this replaces.
        outcomes[index].count = outcomes[index].count.min(job.goal.limit - 1);
        if outcomes[index].record(job.goal, || self.lanes.lane(lane).grid()) {
            let done = match self.has_shared {
                true => self.team(index, if job.goal.keep == 0 { 0 } else { rank }),
                false => LaneSet::only(lane),
            };
            done.for_each(|lane| self.vacate(lane, outcomes));
        }
    }

    #[cold]
    fn rescue(&mut self) {
        for lane in self.busy {
            let Seat { index, guesses, ref mut suspicion, .. } = self.seats[lane];
            if !suspicion.is_due(guesses) {
                continue;
            }
            // All lanes of the puzzle at once, or the rescued would take barren forks from the rest.
            for lane in self.team(index, 0) {
                self.rescue.weed_lane(&mut self.lanes, lane);
                let forks = std::mem::take(&mut self.seats[lane].forks).into_iter();
                self.seats[lane].forks =
                    forks.filter_map(|fork| self.rescue.weed_fork(&mut self.lanes, fork)).collect();
            }
        }
    }

    /// Stops the puzzles that are out of time, and suspends those that have outgrown the patience.
    #[cold]
    fn enforce_limits(&mut self, outcomes: &mut [Outcome], job: &mut Job) {
        for lane in self.busy {
            let Seat { index, deadline, guesses, .. } = self.seats[lane];
            let stop = job.budget.stop(deadline);
            if !self.busy.contains(lane) || stop.is_none() && guesses <= job.patience {
                continue;
            }
            let mut parts = Vec::new();
            for lane in self.team(index, 0) {
                let current = self.lanes.pending(lane);
                let forks = self.seats[lane].forks.drain(..).map(|fork| self.lanes.export(fork));
                parts.extend(forks.chain([current]).map(Part::from));
                self.vacate(lane, outcomes);
            }
            outcomes[index].stop = stop;
            if stop.is_none() {
                job.suspend(index, parts, deadline);
            }
        }
    }
}

impl<S: Simd> Searcher for LaneSearcher<S> {
    fn search(&mut self, puzzles: &[Puzzle], outcomes: &mut [Outcome], job: &mut Job) -> usize {
        self.lanes.simd.vectorize(
            #[inline(always)]
            || self.run(puzzles, outcomes, job),
        )
    }
}
