//! Listing the neighbours of each puzzle of a block, in order and as they are found.
//!
//! The work is cut into parts, which may hold many puzzles or a slice of one. A thread that hands
//! output over must not wait for its own pool, so the parts go to the solver's helper threads.

use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, sync_channel};
use std::time::{Duration, Instant};

use crate::batch::{Stop, Work};
use crate::generate::{Base, BaseVisitor, Neighbour, Neighbourhood};
use crate::puzzle::Puzzle;
use crate::run::answer::{Answer, RecordStatus};
use crate::run::collector::Collector;
use crate::solver::Solver;

/// Enough to fill the planes for many rounds, and few enough to take a fraction of a second.
const BASES_PER_PART: usize = 4096;

struct FinishedPart {
    neighbours: Result<Vec<Neighbour>, Stop>,
    /// The origin of each base.
    origins: Vec<usize>,
    time: Duration,
    work: Work,
}

struct NeighbourList<'a, 'b> {
    solver: &'a Solver,
    neighbourhood: Neighbourhood,
    puzzles: Arc<[Puzzle]>,
    out: &'a mut Collector<'b>,
    next_part: Vec<Base>,
    under_way: VecDeque<Receiver<FinishedPart>>,
    /// The first record that may still get answers.
    record: usize,
    /// For each puzzle, the time that its parts have had so far, and why the rest are left out.
    spent: Vec<(Duration, Option<Stop>)>,
    /// The work that no record has been counted with yet.
    work: Work,
}

pub fn vary(solver: &Solver, neighbourhood: Neighbourhood, out: &mut Collector) {
    let puzzles = out.puzzles().classic();
    let mut list = NeighbourList {
        solver,
        neighbourhood,
        puzzles: puzzles.into(),
        out,
        next_part: Vec::new(),
        under_way: VecDeque::new(),
        record: 0,
        spent: vec![Default::default(); puzzles.len()],
        work: Work::default(),
    };
    for (origin, puzzle) in puzzles.iter().enumerate() {
        _ = neighbourhood.for_each_base(origin, puzzle, &mut list);
    }
    list.start_part();
    list.wait_until(0);
    list.end_records_before(usize::MAX);
}

impl BaseVisitor for NeighbourList<'_, '_> {
    fn visit(&mut self, base: Base) -> ControlFlow<()> {
        self.go_on(base.origin)?;
        self.next_part.push(base);
        if self.next_part.len() == BASES_PER_PART {
            self.start_part();
            self.wait_until(2 * (self.threads() - 1));
        }
        ControlFlow::Continue(())
    }

    fn is_solvable(&mut self, origin: usize, puzzle: &Puzzle) -> ControlFlow<(), bool> {
        let start = Instant::now();
        let answer = self.solver.pruner.is_solvable(puzzle);
        self.charge(origin, start.elapsed(), answer.err());
        self.go_on(origin).map_continue(|()| answer == Ok(true))
    }
}

impl NeighbourList<'_, '_> {
    /// Breaks if nothing more is wanted of the puzzle with this index.
    fn go_on(&mut self, origin: usize) -> ControlFlow<()> {
        let stop = &mut self.spent[origin].1;
        if self.solver.settings.budget.is_interrupted() {
            *stop = Some(Stop::Interrupt);
        }
        stop.map_or(ControlFlow::Continue(()), |_| ControlFlow::Break(()))
    }

    fn charge(&mut self, origin: usize, time: Duration, stop: Option<Stop>) {
        let (spent, stopped) = &mut self.spent[origin];
        *spent += time;
        let is_late = self.solver.settings.budget.timeout.is_some_and(|it| *spent > it);
        *stopped = stopped.or(stop).or(is_late.then_some(Stop::Timeout));
    }

    fn threads(&self) -> usize {
        self.solver.helpers().map_or(1, rayon::ThreadPool::current_num_threads)
    }

    fn start_part(&mut self) {
        let (bases, only_minimal) =
            (std::mem::take(&mut self.next_part), self.neighbourhood.only_minimal);
        let (pruner, puzzles) = (Arc::clone(&self.solver.pruner), Arc::clone(&self.puzzles));
        let (sender, receiver) = sync_channel(1);
        self.under_way.push_back(receiver);
        let find = move || {
            let (start, origins) = (Instant::now(), bases.iter().map(|base| base.origin).collect());
            let mut work = Work::default();
            let neighbours = pruner.neighbours(&puzzles, &bases, only_minimal, &mut work);
            _ = sender.send(FinishedPart { neighbours, origins, time: start.elapsed(), work });
        };
        match self.solver.helpers() {
            Some(pool) => pool.spawn(find),
            None => find(),
        }
    }

    /// Takes the results of the first parts, until this many are left.
    fn wait_until(&mut self, parts: usize) {
        while self.under_way.len() > parts
            && let Some(receiver) = self.under_way.pop_front()
        {
            let FinishedPart { neighbours, origins, time, work } =
                receiver.recv().expect("a helper has panicked");
            self.work += work;
            let stop = neighbours.as_ref().err().copied();
            neighbours.into_iter().flatten().for_each(|neighbour| self.put(neighbour));
            for own in origins.chunk_by(|one, other| one == other) {
                let share =
                    time.mul_f64(own.len() as f64 / (origins.len() * self.threads()) as f64);
                self.charge(own[0], share, stop);
            }
            origins.last().inspect(|&&last| self.end_records_before(last));
            self.out.hand_over_if_due();
        }
    }

    fn put(&mut self, Neighbour { origin, puzzle, solution }: Neighbour) {
        self.end_records_before(origin);
        if self.spent[origin].1.is_none() && self.out.output.partial.is_none() {
            let mut answer = Answer::new(RecordStatus::Ok, Work::default());
            (answer.puzzle, answer.solutions[0]) = (Some(puzzle.into()), Some(solution.into()));
            self.out.put_uncounted(self.out.records.record(self.record), &mut answer);
        }
    }

    /// Counts the records up to that of the puzzle with this index, and answers those that failed.
    fn end_records_before(&mut self, origin: usize) {
        while self.record < self.out.records.len() && self.out.output.partial.is_none() {
            let record = self.out.records.record(self.record);
            match record.puzzle_index().map(|index| (index, self.spent[index].1)) {
                Some((index, _)) if index >= origin => return,
                Some((_, Some(stop))) => {
                    self.out.put(record, &mut Answer::new(stop, Work::default()))
                }
                Some(_) => {
                    self.out.output.totals.add(RecordStatus::Ok, std::mem::take(&mut self.work))
                }
                None => self.out.put_unread(record),
            }
            self.record += 1;
        }
    }
}
