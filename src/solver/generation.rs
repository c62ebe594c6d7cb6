//! Making numbered attempts on all threads, and handing out their new puzzles in order.

use std::collections::VecDeque;
use std::fmt;
use std::io::{self, Write};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use super::Solver;
use crate::answer::{Answer, Detail, RecordStatus, Totals};
use crate::batch::{AbandonOnDrop, Budget, Deadline, Feeder, Next, Stop, Stream, Work};
use crate::generate::{BoardGenerator, Failure, GeneratedPuzzle, Generator, RepeatFilter};
use crate::logic::Solvable;
use crate::message::{Message, Severity};
use crate::puzzle::{AnyPuzzle, Class, Classes};
use crate::write::columns::{CLUES, HARDEST, LEVEL, RATING, SOLUTION, STATUS, made};
use crate::write::{AnswerShape, Format, Renderer, WriteOptions, Writer};

pub enum Maker {
    Classic(Box<Generator>),
    OnBoard(BoardGenerator),
}

/// The puzzles of one attempt. A classic one comes with its class.
type Attempt = Result<Vec<(Answer, Option<Class>)>, Failure>;

/// The iterator of [`Solver::generation`]. Each answer has a puzzle and its solution.
///
/// Threads work a little ahead, until this is dropped. Where a puzzle takes longer than the solver's
/// timeout, an answer [`Timeout`](RecordStatus::Timeout) stands in for it, and the search goes on. An
/// interrupt gives a last answer [`Partial`](RecordStatus::Partial).
pub struct Generation {
    shared: Arc<(Solver, Maker)>,
    _guard: AbandonOnDrop,
    rates: bool,
    /// The stream starts with the first puzzle. The lock only makes it `Sync`.
    stream: Option<(Mutex<Stream<Attempt>>, Feeder<Attempt>)>,
    attempts_started: u64,
    attempts_ended: u64,
    answers_given: usize,
    ready: VecDeque<(Answer, Option<Class>)>,
    classes: Classes,
    repeats: RepeatFilter,
    messages: Vec<Message>,
    has_ended: bool,
}

impl Generation {
    pub(super) fn new(solver: &Solver, maker: Maker) -> Self {
        let (solver, _guard) = solver.for_background();
        Self {
            shared: Arc::new((solver, maker)),
            _guard,
            rates: false,
            stream: None,
            attempts_started: 0,
            attempts_ended: 0,
            answers_given: 0,
            ready: VecDeque::new(),
            classes: Classes::new(),
            repeats: RepeatFilter::default(),
            messages: Vec::new(),
            has_ended: false,
        }
    }

    /// Gives classic puzzles their difficulty too. Call this before the first is taken.
    #[must_use]
    pub fn rated(self) -> Self {
        Self { rates: true, ..self }
    }

    /// Whether no clue of the puzzles is redundant.
    pub fn is_minimal(&self) -> bool {
        match &self.shared.1 {
            Maker::Classic(generator) => generator.is_minimal(),
            Maker::OnBoard(generator) => generator.is_minimal(),
        }
    }

    /// The notes so far, and the error that has ended the puzzles, if one has.
    pub fn messages(&self) -> &[Message] {
        &self.messages
    }

    /// Writes the next `count` answers as they come, and hands the messages to `say`.
    ///
    /// # Errors
    ///
    /// If writing fails.
    pub fn pipe(
        mut self,
        count: u64,
        options: &WriteOptions,
        mut out: impl Write,
        mut say: impl FnMut(&[Message]),
    ) -> io::Result<Totals> {
        let mut columns = vec![made("puzzle"), STATUS, SOLUTION, CLUES];
        if let Maker::Classic(_) = self.shared.1 {
            columns.extend([RATING, LEVEL, HARDEST]);
        }
        let renderer = Renderer::new(options, AnswerShape { columns, ..AnswerShape::default() });
        renderer.choose_format(count > 1);
        let (format, mut totals, mut text) = (renderer.format(), Totals::default(), Vec::new());
        self.rates = matches!(format, Format::Csv | Format::Jsonl);
        let mut writer = Writer::with(&mut out as &mut dyn Write, renderer);
        while totals.records() < count
            && let Some(answer) = self.next()
        {
            totals.add(answer.status, answer.work);
            writer.renderer.render(&mut text, format, None, &answer);
            if !self.messages.is_empty() {
                say(&std::mem::take(&mut self.messages));
            }
            if self.ready.is_empty() || totals.records() == count {
                writer
                    .write_rendered(&std::mem::take(&mut text))
                    .and_then(|()| writer.out.flush())?;
                self.budget()
                    .progress
                    .advance(totals.records() as f64 / count as f64, Work::default());
            }
        }
        say(&self.messages);
        totals.is_interrupted = totals.of(RecordStatus::Partial) > 0;
        totals.is_complete = totals.records() == count && !totals.is_interrupted;
        writer.write_rendered(&text)?;
        writer.finish().map(|_| totals)
    }

    fn budget(&self) -> &Budget {
        &self.shared.0.settings.budget
    }

    /// Keeps two attempts for each thread under way, and waits for the first of them.
    fn next_attempt(&mut self, deadline: Deadline) -> io::Result<Attempt> {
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
            return Ok(Err(Stop::Timeout.into()));
        };
        self.attempts_ended += 1;
        self.budget().progress.0.attempts.store(self.attempts_ended, Relaxed);
        self.start_attempt();
        Ok(attempt)
    }

    fn start_attempt(&mut self) {
        let (shared, number, rates) = (Arc::clone(&self.shared), self.attempts_started, self.rates);
        self.attempts_started += 1;
        if let Some((_, feeder)) = &self.stream {
            _ = feeder.spawn(0, move |_| shared.1.attempt(&shared.0, number, rates));
        }
    }

    fn is_new(&mut self, answer: &Answer, class: Option<Class>) -> bool {
        let Some(AnyPuzzle::OnBoard(puzzle)) = &answer.puzzle else {
            return class.is_some_and(|class| self.classes.insert_class(class));
        };
        let (allowed_equivalents, is_new) =
            (self.repeats.allows_equivalents(), self.repeats.admits(puzzle));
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

impl Iterator for Generation {
    type Item = Answer;

    fn next(&mut self) -> Option<Answer> {
        let deadline = Deadline::after(self.budget().timeout);
        let answer = loop {
            if self.has_ended {
                return None;
            } else if let Some((answer, class)) = self.ready.pop_front() {
                if self.is_new(&answer, class) {
                    break answer;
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
                    break Answer::new(stop, Work::default());
                }
                Err(error) => self.fail(&format!("cannot start a thread: {error}")),
            }
        };
        self.answers_given += 1;
        self.budget().progress.0.records.store(self.answers_given as u64, Relaxed);
        Some(Answer { index: self.answers_given - 1, ..answer })
    }
}

impl Maker {
    /// An attempt has no time limit, since a seed's puzzles must not depend on the machine's speed.
    fn attempt(&self, solver: &Solver, number: u64, rates: bool) -> Attempt {
        let budget = Budget { timeout: None, ..solver.settings.budget.clone() };
        let answer = |puzzle, solution| Answer {
            puzzle: Some(puzzle),
            solutions: [Some(solution), None],
            ..Answer::new(RecordStatus::Ok, Work::default())
        };
        let classic = |GeneratedPuzzle { puzzle, solution, class }| {
            let mut answer = answer(AnyPuzzle::Classic(puzzle), AnyPuzzle::Grid(solution));
            if rates {
                let solvable = Solvable::unique(&puzzle, &solution, budget.start());
                answer.detail = Detail::Difficulty(solver.strategist.rate(solvable)?);
            }
            Ok((answer, Some(class)))
        };
        match self {
            Self::Classic(it) => {
                it.attempt(number, budget.start())?.into_iter().map(classic).collect()
            }
            Self::OnBoard(it) => {
                let [puzzle, solution] =
                    it.attempt(number, budget.start())?.map(AnyPuzzle::OnBoard);
                Ok(vec![(answer(puzzle, solution), None)])
            }
        }
    }
}

impl fmt::Debug for Generation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Generation").field("attempts", &self.attempts_ended).finish_non_exhaustive()
    }
}
