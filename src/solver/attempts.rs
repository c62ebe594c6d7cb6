//! Making numbered attempts on all threads, and handing out their new puzzles in order.

use std::collections::VecDeque;
use std::io;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use super::Solver;
use crate::batch::{AbandonOnDrop, Budget, Deadline, Feeder, Next, Stop, Stream};
use crate::generate::{
    BoardGenerator, CheckedRecipe, Failure, GeneratedPuzzle, Generator, Impossible, Recipe,
    RepeatFilter,
};
use crate::logic::{Difficulty, Solvable};
use crate::message::{Message, Severity};
use crate::puzzle::{Board, BoardPuzzle, Class, Classes};

/// A seed's puzzles are fixed for each of the two generators, so neither can stand in for the other.
pub enum Maker {
    Classic(Box<Generator>),
    General(BoardGenerator),
}

/// A generated puzzle.
pub struct Made {
    pub puzzle: BoardPuzzle,
    pub solution: BoardPuzzle,
    pub difficulty: Option<Difficulty>,
    /// The classic generator has worked it out already.
    class: Option<Class>,
}

type Attempt = Result<Vec<Made>, Failure>;

/// The new puzzles of attempt after attempt. Where one takes longer than the solver's timeout, a
/// [`Stop`] stands in for it and the search goes on. An interrupt is the last item.
pub struct Attempts {
    shared: Arc<(Solver, Maker)>,
    _guard: AbandonOnDrop,
    /// Whether classic puzzles get their difficulty. It must be set before the first is taken.
    pub rates: bool,
    /// The notes so far, and the error that has ended the puzzles, if one has.
    pub messages: Vec<Message>,
    /// The stream starts with the first puzzle. The lock only makes it `Sync`.
    stream: Option<(Mutex<Stream<Attempt>>, Feeder<Attempt>)>,
    started: u64,
    ended: u64,
    ready: VecDeque<Made>,
    classes: Classes,
    repeats: RepeatFilter,
    has_ended: bool,
}

impl Attempts {
    /// The attempts of the classic generator on the classic board, and of the general one on any other.
    pub fn on(
        board: &Board,
        recipe: &Recipe,
        seed: u64,
        solver: &Solver,
    ) -> Result<Self, Impossible> {
        let vectors = solver.settings.vectors;
        let maker = match board.is_classic() {
            true => {
                Maker::Classic(Box::new(Generator::new(CheckedRecipe::new(recipe)?, seed, vectors)))
            }
            false => Maker::General(BoardGenerator::new(board, recipe, seed, vectors)?),
        };
        Ok(Self::new(solver, maker))
    }

    pub(super) fn new(solver: &Solver, maker: Maker) -> Self {
        let (solver, _guard) = solver.for_background();
        Self {
            shared: Arc::new((solver, maker)),
            _guard,
            rates: false,
            messages: Vec::new(),
            stream: None,
            started: 0,
            ended: 0,
            ready: VecDeque::new(),
            classes: Classes::new(),
            repeats: RepeatFilter::default(),
            has_ended: false,
        }
    }

    /// Whether no clue of the puzzles is redundant.
    pub fn is_minimal(&self) -> bool {
        match &self.shared.1 {
            Maker::Classic(generator) => generator.is_minimal(),
            Maker::General(generator) => generator.is_minimal(),
        }
    }

    /// Whether a further puzzle may come without a wait.
    pub fn has_ready(&self) -> bool {
        !self.ready.is_empty()
    }

    pub fn budget(&self) -> &Budget {
        &self.shared.0.settings.budget
    }

    fn next_attempt(&mut self, deadline: Deadline) -> io::Result<Attempt> {
        let (solver, maker) = &*self.shared;
        // Only a wait for another thread can run out of time, since an attempt itself has no limit.
        let attempt = if solver.threads_in_use() == 1 && deadline.time_left().is_none() {
            solver.in_pool(|| maker.attempt(solver, self.ended, self.rates))
        } else if let Some(attempt) = self.wait_for_attempt(deadline)? {
            attempt
        } else {
            return Ok(Err(Stop::Timeout.into()));
        };
        self.ended += 1;
        self.budget().progress.0.attempts.store(self.ended, Relaxed);
        Ok(attempt)
    }

    /// Keeps two attempts for each thread under way, and waits for the first of them.
    fn wait_for_attempt(&mut self, deadline: Deadline) -> io::Result<Option<Attempt>> {
        if self.stream.is_none() {
            let pool = self.shared.0.background_pool()?;
            let starts = 2 * pool.current_num_threads();
            let (stream, feeder) = Stream::new(pool);
            self.stream = Some((Mutex::new(stream), feeder));
            (0..starts).for_each(|_| self.start_attempt());
        }
        let (stream, _) = self.stream.as_mut().expect("the stream has been started");
        let stream = stream.get_mut().unwrap_or_else(PoisonError::into_inner);
        let Next::Piece(attempt) = stream.next(deadline.time_left().unwrap_or(Duration::MAX))
        else {
            return Ok(None);
        };
        self.start_attempt();
        Ok(Some(attempt))
    }

    fn start_attempt(&mut self) {
        let (shared, number, rates) = (Arc::clone(&self.shared), self.started, self.rates);
        self.started += 1;
        if let Some((_, feeder)) = &self.stream {
            _ = feeder.spawn(0, move |_| shared.1.attempt(&shared.0, number, rates));
        }
    }

    fn is_new(&mut self, made: &mut Made) -> bool {
        if let Some(class) = made.class.take() {
            return self.classes.insert_class(class);
        }
        let (allowed_equivalents, is_new) =
            (self.repeats.allows_equivalents(), self.repeats.admits(made.puzzle.view()));
        if self.repeats.is_spent() {
            self.fail("this board seems to have no further puzzles");
        } else if self.repeats.allows_equivalents() && !allowed_equivalents {
            let note = "this board is so small that further puzzles are equivalent to earlier ones";
            self.messages.push(Message::new(Severity::Note, note));
        }
        is_new
    }

    fn fail(&mut self, cause: &str) {
        self.messages.push(Message::new(Severity::Error, cause));
        self.has_ended = true;
    }
}

impl Iterator for Attempts {
    type Item = Result<Made, Stop>;

    fn next(&mut self) -> Option<Self::Item> {
        let deadline = Deadline::after(self.budget().timeout);
        while !self.has_ended {
            if let Some(mut made) = self.ready.pop_front() {
                if self.is_new(&mut made) {
                    return Some(Ok(made));
                }
                continue;
            }
            let stop = self.budget().stop(deadline);
            match stop.map_or_else(|| self.next_attempt(deadline), |stop| Ok(Err(stop.into()))) {
                Ok(Ok(made)) => self.ready.extend(made),
                Ok(Err(Failure::Miss)) => {}
                Ok(Err(Failure::NoGrid)) => self.fail("no grid meets these rules"),
                Ok(Err(Failure::Stopped(stop))) => {
                    self.has_ended = stop == Stop::Interrupt;
                    return Some(Err(stop));
                }
                Err(error) => self.fail(&format!("cannot start a thread: {error}")),
            }
        }
        None
    }
}

impl Maker {
    /// An attempt has no time limit, since a seed's puzzles must not depend on the machine's speed.
    fn attempt(&self, solver: &Solver, number: u64, rates: bool) -> Attempt {
        let budget = Budget { timeout: None, ..solver.settings.budget.clone() };
        let classic = |GeneratedPuzzle { puzzle, solution, class }| {
            let rate =
                || solver.strategist.rate(Solvable::unique(&puzzle, &solution, budget.start()));
            let difficulty = rates.then(rate).transpose()?;
            Ok(Made {
                puzzle: puzzle.into(),
                solution: solution.into(),
                difficulty,
                class: Some(class),
            })
        };
        match self {
            Self::Classic(it) => {
                it.attempt(number, budget.start())?.into_iter().map(classic).collect()
            }
            Self::General(it) => {
                let [puzzle, solution] = it.attempt(number, budget.start())?;
                Ok(vec![Made { puzzle, solution, difficulty: None, class: None }])
            }
        }
    }
}
