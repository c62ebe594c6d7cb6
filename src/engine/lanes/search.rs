//! A batch with one puzzle in each lane, and a depth-first search in each.

use fearless_simd::Simd;

use super::set::{LaneSet, MOST_LANES};
use super::state::{Fork, Lanes};
use crate::engine::job::{Deadline, Job, Outcome, Part, Searcher};
use crate::sudoku::Puzzle;

const SWEEPS_BETWEEN_POLLS: u64 = 64;

/// The search in one lane.
#[derive(Default)]
struct Seat {
    index: usize,
    first_sweep: u64,
    guesses: u64,
    deadline: Deadline,
    forks: Vec<Fork>,
}

/// The `simd` engine for batches. Its iterations are sweeps.
pub struct LaneSearcher<S: Simd> {
    lanes: Lanes<S>,
    seats: [Seat; MOST_LANES],
    busy: LaneSet,
    sweeps: u64,
}

impl<S: Simd> LaneSearcher<S> {
    pub fn new(simd: S) -> Self {
        Self {
            lanes: Lanes::new(simd),
            seats: Default::default(),
            busy: LaneSet::default(),
            sweeps: 0,
        }
    }

    #[inline(always)]
    fn run(&mut self, puzzles: &[Puzzle], outcomes: &mut [Outcome], job: &mut Job) -> usize {
        let (mut taken, mut takes_more) = (0, true);
        loop {
            if takes_more {
                for (lane, puzzle) in (LaneSet::all::<S>() - self.busy).zip(&puzzles[taken..]) {
                    outcomes[taken].reset();
                    self.seat(lane, taken, puzzle, Deadline::after(job.budget.timeout));
                    taken += 1;
                }
            }
            if self.busy.is_empty() {
                return taken;
            }
            let status = self.lanes.sweep(self.busy);
            self.sweeps += 1;
            if !status.settled.is_empty() {
                self.split(status.settled, outcomes, job);
            }
            for lane in status.dead | status.solved {
                let seat = &mut self.seats[lane % MOST_LANES];
                let is_done = status.solved.contains(lane)
                    && outcomes[seat.index].record(job.goal, || self.lanes.lane(lane).grid());
                match seat.forks.pop_if(|_| !is_done) {
                    Some(fork) => self.lanes.resume(lane, fork),
                    None => self.vacate(lane, outcomes),
                }
            }
            if self.sweeps.is_multiple_of(SWEEPS_BETWEEN_POLLS) {
                takes_more = takes_more && job.takes_more();
                self.enforce_budget(outcomes, job);
            }
        }
    }

    #[inline(always)]
    fn seat(&mut self, lane: usize, index: usize, puzzle: &Puzzle, deadline: Deadline) {
        let seat = &mut self.seats[lane % MOST_LANES];
        (seat.index, seat.first_sweep, seat.guesses) = (index, self.sweeps, 0);
        seat.deadline = deadline;
        self.lanes.load(lane, puzzle);
        self.busy = self.busy | LaneSet::only(lane);
    }

    #[inline(always)]
    fn vacate(&mut self, lane: usize, outcomes: &mut [Outcome]) {
        let seat = &mut self.seats[lane % MOST_LANES];
        while let Some(fork) = seat.forks.pop() {
            self.lanes.discard(fork);
        }
        let work = &mut outcomes[seat.index].work;
        (work.guesses, work.iterations) = (seat.guesses, self.sweeps - seat.first_sweep);
        self.busy = self.busy - LaneSet::only(lane);
    }

    #[inline(always)]
    fn split(&mut self, settled: LaneSet, outcomes: &mut [Outcome], job: &mut Job) {
        let ranking = self.lanes.rank();
        for lane in settled {
            let seat = &mut self.seats[lane % MOST_LANES];
            if seat.guesses >= job.patience {
                self.suspend(lane, outcomes, job);
            } else if let Some(split) = self.lanes.lane(lane).split(&ranking) {
                seat.guesses += 1;
                seat.forks.push(self.lanes.fork(lane, split));
            }
        }
    }

    #[cold]
    fn suspend(&mut self, lane: usize, outcomes: &mut [Outcome], job: &mut Job) {
        let seat = &mut self.seats[lane];
        let current = self.lanes.lane(lane).puzzle();
        let forks = seat.forks.drain(..).map(|fork| self.lanes.export(fork));
        let parts = forks.chain([current]).map(Part::from).collect();
        job.suspend(seat.index, parts, seat.deadline);
        self.vacate(lane, outcomes);
    }

    #[cold]
    fn enforce_budget(&mut self, outcomes: &mut [Outcome], job: &Job) {
        for lane in self.busy {
            if let Some(stop) = job.budget.stop(self.seats[lane].deadline) {
                outcomes[self.seats[lane].index].stop = Some(stop);
                self.vacate(lane, outcomes);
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
