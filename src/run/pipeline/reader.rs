//! Going through the inputs, and what a thread of the pool does with a block.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Instant;

use super::events::{AnsweredBlock, RunEvent};
use crate::batch::{Feeder, PieceSender, Pool};
use crate::engine::Outcome;
use crate::message::Setting;
use crate::read::InputError;
use crate::read::{Block, Input, Prediction, ReadCounts, Records, Wanted};
use crate::run::collector::{BlockOutput, Collector};
use crate::run::render::Renderer;
use crate::run::{Task, questions};
use crate::solver::Solver;

/// What the threads of one run share.
pub struct SharedRun {
    pub solver: Solver,
    pub task: Task,
    /// Without a renderer, the answers are handed over as values.
    pub renderer: Option<Arc<Renderer>>,
    pub texts: Pool<Vec<u8>>,
    blocks: Pool<Block>,
    scratch: Pool<(Arc<Records>, Vec<Outcome>)>,
}

/// A block on its way to a thread of the pool.
struct ReadBlock {
    block: Block,
    wanted: Wanted,
    /// One for each record, if they come from a file of their own.
    predictions: Option<Vec<Prediction>>,
    /// The bytes read from all inputs up to here.
    position: u64,
    /// The index of the only record to answer.
    only: Option<usize>,
    /// Whether the run has had at most one record up to here.
    may_be_alone: bool,
}

impl SharedRun {
    pub fn new(solver: Solver, task: Task, renderer: Option<Arc<Renderer>>) -> Self {
        let (texts, blocks, scratch) = Default::default();
        Self { solver, task, renderer, texts, blocks, scratch }
    }

    /// Feeds all `inputs` to the pool.
    pub fn read(self: Arc<Self>, inputs: Vec<Input>, feeder: Feeder<RunEvent>) {
        let mut reader =
            InputReader { run: &self, feeder, position: Arc::default(), records_seen: 0 };
        let flow = inputs.into_iter().enumerate().try_for_each(|(index, input)| {
            reader.read(index, input).unwrap_or_else(|error| {
                // After a gap, records could no longer be told by their number.
                let is_fatal = error.is_over_limit || self.task.nth.is_some();
                reader.feeder.pass(RunEvent::Failed(error))?;
                if is_fatal { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            })
        });
        self.renderer.iter().for_each(|renderer| renderer.choose_format(false));
        if let Some(nth) = self.task.nth.filter(|_| flow.is_continue()) {
            let cause =
                format!("no record {nth}: the input ends after record {}", reader.records_seen);
            _ = reader
                .feeder
                .pass(RunEvent::Failed(InputError::new(None, cause).settled_by(Setting::Nth)));
        }
        reader.feeder.finish();
    }

    fn answer(&self, mut read: ReadBlock, sender: &PieceSender<RunEvent>) -> RunEvent {
        self.scratch.lend(Default::default, |(shared, outcomes)| {
            if Arc::get_mut(shared).is_none() {
                *shared = Arc::default();
            }
            let records = Arc::get_mut(shared).expect("nobody else has these records");
            read.block.parse_into(read.wanted, records);
            self.blocks.put(read.block);
            read.predictions.inspect(|predictions| records.set_predictions(predictions));
            read.only.into_iter().for_each(|index| records.keep_only(index));
            records.admit(|puzzle| self.task.admit(puzzle, &self.solver));

            let is_wanted = self.renderer.is_none() || read.may_be_alone;
            let event = |output, counts| {
                let records = is_wanted.then(|| Arc::clone(shared));
                let position = read.position;
                RunEvent::Answered(Box::new(AnsweredBlock {
                    output,
                    records,
                    counts,
                    position,
                    records_before: 0,
                }))
            };
            let mut collector = Collector {
                hand_over: Some(&|output| {
                    _ = sender.send(event(output, ReadCounts::default()));
                    self.texts.take().unwrap_or_default()
                }),
                output: BlockOutput {
                    text: self.texts.take().unwrap_or_default(),
                    ..Default::default()
                },
                ..Collector::new(shared, self.renderer.as_deref())
            };
            let start = Instant::now();
            questions::answer(&self.solver, &self.task, outcomes, &mut collector);
            collector.output.totals.answering_time = start.elapsed();
            collector.output.totals.has_other_boards = !shared.list().others().is_empty();
            collector.output.late.clone_from(&shared.late);
            event(collector.output, shared.counts())
        })
    }
}

struct InputReader<'a> {
    run: &'a Arc<SharedRun>,
    feeder: Feeder<RunEvent>,
    position: Arc<AtomicU64>,
    /// The reader counts records only until it has seen the first two, or the nth.
    records_seen: u64,
}

impl InputReader<'_> {
    /// Feeds one input to the pool. Breaks if nothing more is wanted.
    fn read(&mut self, index: usize, mut input: Input) -> Result<ControlFlow<()>, InputError> {
        let SharedRun { solver, task, renderer, blocks, .. } = &**self.run;
        let checks = task.verifies()
            || task.scores()
            || renderer.as_ref().is_some_and(|it| it.options.replaces);
        let left_out = renderer.as_ref().and_then(|it| it.options.watched_extent());
        let wanted = Wanted {
            fields: left_out.is_some()
                || input.keeps_fields && renderer.as_ref().is_none_or(|it| it.shows_fields()),
            // A record that is copied takes the solution from an answer key along.
            solutions: checks
                || left_out.is_some()
                || renderer.as_ref().is_none_or(|it| it.options.copies_records()),
            checks,
            left_out,
        };
        let file = input.predictions.take().filter(|_| task.scores());
        if file.is_some() && input.shard.is_some() {
            return Err(InputError::new(
                None,
                "predictions in a file of their own cannot be cut into shards",
            )
            .settled_by(Setting::Shard));
        }
        let input =
            if task.scores() && file.is_none() { input.claiming_predictions() } else { input };
        let (mut source, first_of_file) = input.source(index, &self.position)?;
        source.text.always_waits = task.scores();
        let info = Arc::clone(source.info());
        if let Err(refusal) = task.serves(info.board.empty().view(), solver) {
            return Err(InputError::new(None, refusal).of_input(&info.name));
        }
        // All shards of a file have the columns and the format of the whole.
        if let (Some(renderer), Some(first)) = (renderer, first_of_file) {
            first.iter().take(usize::from(wanted.fields)).for_each(|it| renderer.fix_columns(it));
            renderer.choose_format(true);
        }
        let mut file = file.map(|it| it.open_as_predictions(&info.board)).transpose()?;
        let mut flow = self.feeder.pass(RunEvent::Opened(Arc::clone(&info)));
        while flow.is_continue() {
            let (mut block, size) = (blocks.take().unwrap_or_default(), self.feeder.block_size());
            if !source.next_block(size, &mut block)? {
                file.map_or(Ok(()), |it| it.finish())?;
                return Ok(if task.nth.is_none() {
                    self.feeder.pass(RunEvent::Closed(info))
                } else {
                    flow
                });
            }
            let predictions =
                file.as_mut().map(|it| it.take(block.records(wanted).len())).transpose()?;
            let only = self.look_into(&block, wanted).filter(|_| task.nth.is_some());
            if task.nth.is_some() && only.is_none() {
                blocks.put(block);
                continue;
            }
            let may_be_alone = only.is_some() || self.records_seen == 1;
            let (run, position) = (Arc::clone(self.run), self.position.load(Relaxed));
            let read = ReadBlock { block, wanted, predictions, position, only, may_be_alone };
            flow = self.feeder.spawn(size, move |sender| run.answer(read, sender));
            if only.is_some() {
                break;
            }
        }
        Ok(ControlFlow::Break(()))
    }

    /// Settles what depends on the first records: the columns, and whether there are several.
    /// Returns the index of the first record to answer, if it is in `block`.
    fn look_into(&mut self, block: &Block, wanted: Wanted) -> Option<usize> {
        let (nth, before) = (self.run.task.nth.map(u64::from), self.records_seen);
        if before >= nth.unwrap_or(2) {
            return None;
        }
        let records = block.records(wanted);
        self.records_seen += records.len() as u64;
        let first =
            (nth.unwrap_or(1) - 1).checked_sub(before).filter(|&it| it < records.len() as u64);
        if let Some(renderer) = &self.run.renderer {
            first.inspect(|&index| renderer.fix_columns(records.record(index as usize)));
            if self.records_seen > 1 && nth.is_none() {
                renderer.choose_format(true);
            }
        }
        first.map(|index| index as usize)
    }
}
