//! The results of a run in order, and its accounts.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use super::reader::SharedRun;
use crate::batch::{Next, Stream};
use crate::engine::Engine;
use crate::message::{Message, Setting, Severity};
use crate::puzzle::Classes;
use crate::read::InputError;
use crate::read::{Input, InputInfo, Late, ReadCounts, Records};
use crate::run::WriteOptions;
use crate::run::answer::{RecordStatus, Totals};
use crate::run::collector::BlockOutput;
use crate::run::task::{PlainSearch, Task, TaskKind};

/// How often to look at the interrupt flag while no result comes.
const POLL: Duration = Duration::from_millis(20);
/// The most time for a warning that nobody asked for.
const TIME_FOR_WARNING: Duration = Duration::from_millis(250);

pub enum RunEvent {
    Opened(Arc<InputInfo>),
    Answered(Box<AnsweredBlock>),
    /// An input has been read to its end.
    Closed(Arc<InputInfo>),
    /// An input has not, or the record asked for is missing.
    Failed(InputError),
}

pub struct AnsweredBlock {
    pub output: BlockOutput,
    /// The block's records, if the answers are values or the run may have only one.
    pub records: Option<Arc<Records>>,
    /// What the block held. Only its last part tells.
    pub counts: ReadCounts,
    /// The bytes read from all inputs up to here.
    pub position: u64,
    pub records_before: u64,
}

/// An iterator that keeps the totals and the progress, and gathers the messages in the totals.
pub struct Events {
    run: Arc<SharedRun>,
    stream: Stream<RunEvent>,
    pub totals: Totals,
    /// The bytes of all inputs, if that is known.
    size: Option<u64>,
    is_sharded: bool,
    /// The input being read, and what it has held so far.
    info: Arc<InputInfo>,
    counts: ReadCounts,
    records_read: u64,
    /// The latest block that had just one record.
    lone_record: Option<Arc<Records>>,
    classes_seen: Classes,
    has_failed: bool,
}

impl Events {
    pub fn new(run: Arc<SharedRun>, stream: Stream<RunEvent>, inputs: &[Input]) -> Self {
        let events = Self {
            records_read: run.task.nth.map_or(0, |nth| nth.get() - 1),
            run,
            stream,
            totals: Totals::default(),
            size: inputs.iter().map(Input::size).sum(),
            is_sharded: inputs.iter().any(|input| input.shard.is_some()),
            info: Arc::default(),
            counts: ReadCounts::default(),
            lone_record: None,
            classes_seen: Classes::new(),
            has_failed: false,
        };
        events.report(0);
        events
    }

    /// Keeps the memory of a block's text for a later block.
    pub fn recycle(&self, mut text: Vec<u8>) {
        text.clear();
        self.run.texts.put(text);
    }

    /// Notes that the output lacks what stands on this `line` of the input.
    fn note_loss(&mut self, line: u64) {
        if self.totals.loss.is_none() && self.watched().is_some() {
            let text = "the output would lack some of what stands here".into();
            self.totals.loss = Some(self.info.message(Severity::Error, Some(line), text));
        }
    }

    /// The options of an output that is to replace an input.
    fn watched(&self) -> Option<&WriteOptions> {
        self.run.renderer.as_ref().map(|it| &it.options).filter(|it| it.replaces_input)
    }

    pub fn into_totals(mut self) -> Totals {
        if let Some(options) = self.watched() {
            let causes = [
                (
                    !self.run.task.writes_records(options) || self.is_sharded,
                    "the output does not hold the records",
                ),
                (!self.totals.is_complete, "the run is incomplete"),
                (self.totals.of(RecordStatus::Invalid) > 0, "a record is malformed"),
                (self.totals.of(RecordStatus::Unsupported) > 0, "a record is unsupported"),
                (self.totals.of(RecordStatus::Timeout) > 0, "a record ran out of time"),
            ];
            let cause = causes.iter().find(|it| it.0).map(|it| Message::new(Severity::Error, it.1));
            self.totals.loss = cause.or(self.totals.loss.take());
        }
        if self.has_second_solution() {
            let warning = Message::new(Severity::Warning, "the puzzle has more than one solution");
            self.totals.messages.push(Message { setting: Some(Setting::SolveAll), ..warning });
        }
        self.totals
    }

    /// Whether the run has solved just one puzzle, and a brief search finds another solution.
    fn has_second_solution(&self) -> bool {
        let SharedRun { solver, task, .. } = &*self.run;
        let is_alone = self.totals.records() == 1 && self.totals.of(RecordStatus::Solved) == 1;
        let is_asked = is_alone
            && !self.is_sharded
            && matches!(task.kind, TaskKind::Search(PlainSearch::Solve));
        let Some(records) = self.lone_record.as_ref().filter(|_| is_asked) else { return false };
        let time = solver.settings.budget.timeout.unwrap_or(Duration::MAX).min(TIME_FOR_WARNING);
        // Not on the chosen engine: `backtrack` could take hours to find that there is no other.
        let checker = solver.settings.clone().build().engine(Engine::Dlx).timeout(time);
        let answers = checker.answer(&Task::check(), records.puzzles()).unwrap_or_default();
        answers.iter().any(|answer| answer.status == RecordStatus::Multiple)
    }

    fn report(&self, position: u64) {
        let progress = &self.run.solver.settings.budget.progress;
        let share = self.size.map_or(0.0, |size| position as f64 / size.max(1) as f64);
        progress.0.records.store(self.totals.records(), Relaxed);
        progress.advance(share, self.totals.work);
    }

    fn account_for(&mut self, mut event: RunEvent) -> RunEvent {
        match &mut event {
            RunEvent::Opened(info) => {
                (self.info, self.counts) = (Arc::clone(info), ReadCounts::default());
                self.totals.skipped_lines += info.skipped;
                self.totals.messages.extend(info.assumption());
                if info.has_preamble {
                    self.note_loss(1);
                }
            }
            RunEvent::Answered(block) => self.add(block),
            RunEvent::Closed(info) => match info.conclude(self.counts) {
                Ok(warning) => self.totals.messages.extend(warning),
                Err(error) => return self.account_for(RunEvent::Failed(error)),
            },
            RunEvent::Failed(_) => self.has_failed = true,
        }
        event
    }

    /// Lets what came after a puzzle's answer set the status of the run, as it would have in time.
    fn add_late(&mut self, late: &Late) {
        let (SharedRun { task, renderer, .. }, Late::Solution(line, _) | Late::Rule(line, _)) =
            (&*self.run, late);
        let is_lost =
            renderer.as_ref().is_some_and(|it| it.options.copies_records()) || task.scores();
        let text = match late {
            Late::Solution(..) if is_lost => {
                format!("{late}; it is left out, so read the input from a file")
            }
            Late::Solution(_, Some(_)) if task.verifies() => late.to_string(),
            Late::Solution(..) => return,
            Late::Rule(..) => late.to_string(),
        };
        match late {
            Late::Solution(..) if !is_lost => self.totals.amend_to_wrong(),
            _ => self.has_failed = true,
        }
        self.totals.messages.push(self.info.message(
            Severity::Error,
            Some(self.info.line_in_file(*line)),
            text,
        ));
    }

    fn add(&mut self, block: &mut AnsweredBlock) {
        block.output.late.iter().for_each(|late| self.add_late(late));
        block.counts.first_left_out.inspect(|&line| self.note_loss(line));
        block.output.keep_new(&mut self.classes_seen);
        block.records_before = self.records_read;
        self.records_read += block.counts.records;
        self.totals.messages.extend(self.info.remarks(self.counts, block.counts));
        self.counts += block.counts;
        self.totals.skipped_lines += block.counts.skipped;
        if self.run.task.verifies() {
            self.totals.missing_solutions += block.counts.empty_solutions;
        }
        self.totals.add_block(&block.output.totals);
        self.totals.messages.append(&mut block.output.messages);
        if block.counts.records == 1 {
            self.lone_record.clone_from(&block.records);
        }
        if let Some(count) = block.output.partial.filter(|_| self.run.task.reports_partial()) {
            let text = format!("interrupted: the count of {count}+ is partial");
            self.totals.messages.push(Message::new(Severity::Error, text));
        }
        self.report(block.position);
    }
}

impl Iterator for Events {
    type Item = RunEvent;

    fn next(&mut self) -> Option<RunEvent> {
        while !self.totals.is_interrupted {
            let (next, budget) = (self.stream.next(POLL), &self.run.solver.settings.budget);
            let is_waiting = matches!(next, Next::Stalled);
            budget.progress.0.is_waiting.store(is_waiting, Relaxed);
            let awaits_partial = self.run.task.reports_partial() && !is_waiting;
            match next {
                _ if budget.is_interrupted() && !awaits_partial => {
                    self.totals.is_interrupted = true
                }
                Next::Piece(event) => return Some(self.account_for(event)),
                Next::Working | Next::Stalled => {}
                Next::End => {
                    self.totals.is_complete = !self.has_failed;
                    break;
                }
            }
        }
        None
    }
}
