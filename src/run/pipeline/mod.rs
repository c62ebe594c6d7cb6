//! The way of records from inputs through a task, in order and in flat memory.
//!
//! A [`reader`] thread cuts the inputs into blocks. Threads of a pool each parse a block, answer it
//! and render the answers. The calling thread takes the results in order as [`events`].

mod events;
mod reader;
mod sorting;

use std::io::{self, Write};
use std::ops::ControlFlow;
use std::sync::Arc;
use std::thread;

use rayon::ThreadPool;

use super::render::{Renderer, WriteOptions, Writer};
use super::task::{Task, TaskKind};
use crate::batch::Stream;
use crate::message::{Message, Setting, Severity};
use crate::read::InputError;
use crate::read::{Input, Record};
use crate::run::answer::{Answer, Totals};
use crate::solver::Solver;
use events::{Events, RunEvent};
use reader::SharedRun;
use sorting::Sorter;

const MEMORY_FOR_SORTING: usize = u32::MAX as usize;

impl Solver {
    /// Shows `visit` each record of `inputs` with its answer to `task`, in order, until it breaks.
    ///
    /// All threads work a few blocks ahead, so memory stays flat however long the inputs are. A
    /// malformed record has the answer [`Invalid`](crate::RecordStatus::Invalid).
    ///
    /// # Errors
    ///
    /// At the first input that cannot be read to its end, or whose board is not served.
    pub fn stream<'a>(
        &self,
        task: &Task,
        inputs: impl IntoIterator<Item = Input<'a>>,
        mut visit: impl FnMut(Record, &Answer) -> ControlFlow<()>,
    ) -> Result<Totals, InputError> {
        // `visit` may call this solver, whose own threads must then be free.
        let (pool, mut failure) = (self.separate_pool()?, None);
        let totals = self.run(task, inputs.into_iter().collect(), None, pool, &mut |events| {
            for event in events {
                match event {
                    RunEvent::Failed(error) => return failure = Some(error),
                    RunEvent::Answered(mut block) => {
                        let Some(records) = &block.records else { continue };
                        for answer in &mut block.output.answers {
                            let record = records.record(answer.index);
                            answer.index += block.records_before as usize;
                            if visit(record, answer).is_break() {
                                return;
                            }
                        }
                    }
                    RunEvent::Opened(_) | RunEvent::Closed(_) => {}
                }
            }
        })?;
        failure.map_or(Ok(totals), Err)
    }

    /// Writes the answers to `task` for all records of `inputs`, in order, and hands any messages to
    /// `say`. This is what the command does, and the fastest way through a file.
    ///
    /// An input that cannot be read is a message, and the run goes on with the next. The totals then
    /// tell that it is not complete.
    ///
    /// # Errors
    ///
    /// If writing fails, or the system refuses to start a thread.
    pub fn pipe<'a>(
        &self,
        task: &Task,
        inputs: impl IntoIterator<Item = Input<'a>>,
        options: &WriteOptions,
        mut out: impl Write,
        mut say: impl FnMut(&[Message]),
    ) -> io::Result<Totals> {
        self.pipe_all(task, inputs.into_iter().collect(), options, &mut out, &mut say)
    }

    fn pipe_all(
        &self,
        task: &Task,
        inputs: Vec<Input>,
        options: &WriteOptions,
        out: &mut dyn Write,
        say: &mut dyn FnMut(&[Message]),
    ) -> io::Result<Totals> {
        let mut writer = Writer::with(out, task.renderer(options, inputs.len() > 1));
        writer.has_begun = inputs.first().and_then(|it| it.shard).is_some_and(|it| !it.is_first());
        writer.is_continued = inputs.last().and_then(|it| it.shard).is_some_and(|it| !it.is_last());
        let (renderer, mut written) = (Some(Arc::clone(&writer.renderer)), Ok(()));
        let mut sorter = match task.kind {
            TaskKind::Sort { is_reversed, .. } => {
                Some(Sorter::new(is_reversed, options.memory.unwrap_or(MEMORY_FOR_SORTING)))
            }
            _ => None,
        };
        let mut totals =
            self.run(task, inputs, renderer, self.background_pool()?, &mut |events| {
                written = write_events(events, &mut writer, sorter.as_mut(), say);
            })?;
        written?;
        // Write nothing after a failed read: a sorted part would look like the whole file.
        if let Some(sorter) = sorter {
            if !totals.is_complete {
                say(&std::mem::take(&mut totals.messages));
                return Ok(totals);
            }
            sorter.write(&mut writer)?;
        }
        if !totals.is_interrupted {
            writer.finish()?;
        }
        say(&std::mem::take(&mut totals.messages));
        Ok(totals)
    }

    /// Starts the reader, and lets `consume` take the events. What is left undone then is abandoned.
    fn run(
        &self,
        task: &Task,
        inputs: Vec<Input>,
        renderer: Option<Arc<Renderer>>,
        pool: Arc<ThreadPool>,
        consume: &mut dyn FnMut(&mut Events),
    ) -> io::Result<Totals> {
        let ((solver, guard), (stream, feeder)) = (self.for_background(), Stream::new(pool));
        let run = Arc::new(SharedRun::new(solver, task.clone(), renderer));
        let mut events = Events::new(Arc::clone(&run), stream, &inputs);
        thread::scope(|scope| {
            let reader = thread::Builder::new().name("reader".into());
            if inputs.iter().any(Input::is_borrowed) {
                reader.spawn_scoped(scope, || run.read(inputs, feeder))?;
            } else {
                // Nobody waits for this thread, which may be stuck on a silent pipe.
                let inputs = inputs.into_iter().filter_map(Input::into_owned).collect();
                reader.spawn(move || run.read(inputs, feeder))?;
            }
            let _abandon = guard;
            consume(&mut events);
            Ok(events.into_totals())
        })
    }
}

fn write_events(
    events: &mut Events,
    writer: &mut Writer<&mut dyn Write>,
    mut sorter: Option<&mut Sorter>,
    say: &mut dyn FnMut(&[Message]),
) -> io::Result<()> {
    while let Some(event) = events.next() {
        match event {
            RunEvent::Opened(info) => {
                if let Err(cause) = writer.admit(&info) {
                    events.totals.messages.push(info.message(Severity::Error, None, cause.into()));
                    break;
                }
            }
            RunEvent::Answered(block) => {
                match sorter.as_mut().map(|sorter| sorter.hold(&block.output)) {
                    None => writer.write_block(&block.output.text)?,
                    Some(Ok(())) => {}
                    Some(Err(cause)) => {
                        let setting = Some(Setting::Memory);
                        events
                            .totals
                            .messages
                            .push(Message { setting, ..Message::new(Severity::Error, cause) });
                        break;
                    }
                }
                events.recycle(block.output.text);
            }
            RunEvent::Failed(error) => events.totals.messages.push(error.into()),
            RunEvent::Closed(_) => {}
        }
        if !events.totals.messages.is_empty() {
            say(&std::mem::take(&mut events.totals.messages));
        }
    }
    Ok(())
}
