//! The run of a command that answers record by record.

use anyhow::{Result, bail, ensure};
use sudoku_dlx::internal::wording::{counted, grouped};
use sudoku_dlx::{CountMethod, Engine, Progress, RecordStatus, Solver, Task, Totals, WriteOptions};

use crate::console::{self, Bar};
use crate::flags::{BatchFlags, Format, PredictionFlags};
use crate::input::Argument;
use crate::status::Status;
use crate::{interrupt, summary};

/// A task, and how the command treats its answers.
pub struct BatchRun<'a> {
    pub task: Task,
    pub flags: &'a BatchFlags,
    pub options: WriteOptions,
    /// If set, the records with these statuses are copied, in place of any answers.
    pub keep: Option<Vec<RecordStatus>>,
    /// The answers that make the exit status 1.
    pub negative: &'a [RecordStatus],
    /// Whether the engine's search is all the work, so that a faster engine shortens the run.
    pub only_searches: bool,
    pub count_method: CountMethod,
    /// The engine, if the task has one of its own.
    pub engine: Option<Engine>,
    /// Set if predictions are scored.
    pub scored: Option<&'a PredictionFlags>,
    /// What the command has read besides its inputs.
    pub other_inputs: Vec<Argument>,
    /// The formats that the output's name may choose.
    pub formats: &'a [Format],
    /// Whether the records to `keep` are written as answers if there is a format.
    pub keeps_in_any_format: bool,
    /// What to say to someone who is about to type the input. Without it, no input is an error.
    pub prompt: Option<&'a str>,
    /// A note for a run in which some record has this status.
    pub advice: Option<(RecordStatus, &'a str)>,
}

impl<'a> BatchRun<'a> {
    pub fn new(task: Task, flags: &'a BatchFlags) -> Self {
        Self {
            task,
            flags,
            options: WriteOptions::new(),
            keep: None,
            negative: &[],
            only_searches: false,
            count_method: CountMethod::default(),
            engine: None,
            scored: None,
            other_inputs: Vec::new(),
            formats: &[Format::Csv, Format::Jsonl],
            keeps_in_any_format: false,
            prompt: None,
            advice: None,
        }
    }

    pub fn run(self) -> Result<Status> {
        let (flags, progress) = (self.flags, Progress::new());
        let arguments = match self.prompt {
            Some(prompt) => Argument::list_or_ask(&flags.input, prompt),
            None => Argument::list(&flags.input)?,
        };
        let (format, options) = self.writing(&arguments)?;
        let replaces_input = flags.output.replaced(&arguments).is_some();
        if flags.shard.is_some() {
            ensure!(arguments.len() == 1, "--shard cuts one file, not {}", arguments.len());
            ensure!(!replaces_input, "--shard would replace the input with one share of it");
        }
        ensure!(
            flags.with.is_empty() || matches!(format, Some(Format::Csv | Format::Jsonl)),
            "--with adds columns, so it needs --format csv or jsonl"
        );
        let task = flags.with.iter().copied().fold(self.task.clone(), Task::with);
        let solver = flags.search.solver()?.count_method(self.count_method).progress(&progress);
        let (regions, predictions) =
            (flags.input.board.arguments(), self.scored.and_then(PredictionFlags::file));
        ensure!(
            predictions.is_none() || arguments.len() == 1,
            "--predictions goes with one input, not {}",
            arguments.len()
        );
        let protected = arguments.iter().filter(|_| !task.writes_records(&options));
        let mut output = flags
            .output
            .open(protected.chain(&self.other_inputs).chain(&regions).chain(&predictions))?;
        let solver = solver.interrupt(interrupt::catch()?);

        let options = output.options(options, format).stats(flags.output.stats);
        let options = if replaces_input { options.in_place() } else { options };
        let inputs = arguments.iter().map(|argument| {
            let input = self
                .scored
                .iter()
                .fold(flags.input.input(argument), |input, it| it.apply(input, &flags.input));
            flags.shard.into_iter().fold(input, |input, shard| input.shard(shard))
        });
        let bar = Bar::new(flags.output.quiet);
        let totals = bar.during(
            || show(&bar, &progress),
            || solver.pipe(&task, inputs, &options, bar.beside(&mut output), |it| bar.say(it)),
        )?;
        self.summarize(&totals, &solver, &bar);

        let status = Status::of(&totals, self.negative);
        if let Some(loss) = &totals.loss {
            output.discard(&format!("it is an input, and {loss}"));
            return Ok(if status < Status::OutOfTime { Status::Trouble } else { status });
        } else if totals.is_complete {
            output.finish()?;
        } else {
            output.discard("the run is incomplete");
        }
        Ok(status)
    }

    /// The format, by the flag or else by the output's name, and whether records are copied instead.
    fn writing(&self, inputs: &[Argument]) -> Result<(Option<Format>, WriteOptions)> {
        let (ending, options) = (self.flags.output.ending(), self.options.clone());
        let copying = self.keep.as_deref().into_iter().fold(options.clone(), WriteOptions::keep);
        let unlike = inputs.iter().find(|input| !ending.suits_copies_of(&input.ending()));
        match (self.flags.format, unlike) {
            (Some(format), _) => {
                Ok((Some(format), if self.keeps_in_any_format { options } else { copying }))
            }
            (None, None) if copying.copies_records() => Ok((None, copying)),
            (None, Some(input)) if copying.copies_records() && !self.keeps_in_any_format => bail!(
                "the records of {} are copied as they are, which is not .{}; name the output like the input, or convert first",
                input.name,
                ending.kind()
            ),
            (None, _) => Ok((ending.format_among(self.formats)?, options)),
        }
    }

    fn summarize(&self, totals: &Totals, solver: &Solver, bar: &Bar) {
        let BatchFlags { output, search, .. } = self.flags;
        let has_news = totals.records() > 1
            || totals.skipped_lines + totals.missing_solutions > 0 && totals.records() > 0;
        if output.stats || bar.is_wanted() && (has_news || bar.is_long()) {
            console::say(&summary::summary(totals, bar.elapsed()));
        }
        // The rates are the answer to a score, so they are said even where nobody watches.
        if self.scored.is_some() && !output.quiet && totals.is_complete {
            console::say(&summary::rates(totals));
        }
        if let Some((status, note)) = self.advice
            && bar.is_wanted()
            && totals.of(status) > 0
        {
            console::say(note);
        }
        // Someone who has named an engine needs no advice.
        if bar.is_wanted()
            && bar.is_long()
            && self.only_searches
            && matches!(search.named_engine(), Ok(None))
            && summary::would_simd_pay(totals, bar.elapsed())
        {
            console::say(
                "note: --engine simd is several times as fast on such puzzles; SUDOKU_DLX_ENGINE=simd makes it the default",
            );
        }
        if output.stats {
            let on_boards = solver.board_engine().ok().filter(|_| totals.has_other_boards);
            let named = search.named_engine().ok().flatten();
            let engine = self.engine.or(on_boards).or(named).unwrap_or_default();
            let propagates = totals.has_other_boards
                && self.engine.or(search.engine).is_none()
                && engine != Engine::DlxPlain;
            let engine = if propagates { "no engine named" } else { engine.name() };
            let threads = counted(search.machine.threads() as u64, "thread");
            let vectors = search.machine.vectors().name();
            console::say(&format!("{}; {engine}, {vectors}, {threads}", summary::effort(totals)));
        }
        if self.flags.totals {
            console::say(&summary::as_json(totals));
        }
    }
}

fn show(bar: &Bar, progress: &Progress) {
    // A bar would get in the way of someone who is typing the input.
    if progress.is_waiting() {
        return bar.hide();
    }
    let (records, share) = (progress.records(), progress.share());
    match (progress.share_of_count(), progress.solutions()) {
        // The time that is left can be told only if this count has had all the time so far.
        (Some(counted), _) if records == 0 => {
            bar.update(Some(counted), "counting by bands; Ctrl-C stops")
        }
        (Some(counted), _) => {
            bar.update(share, &format!("{:.0}% of a count by bands; Ctrl-C stops", 100.0 * counted))
        }
        (None, 0) if progress.long_search().is_some() => {
            let (guesses, done) = progress.long_search().unwrap_or_default();
            let (answered, guesses) = (counted(records, "puzzle"), grouped(guesses));
            bar.update(
                None,
                &format!(
                    "{answered} done; {guesses} guesses, about {:.0}% of a hard one; Ctrl-C stops",
                    100.0 * done
                ),
            )
        }
        (None, 0) => match progress.nested_steps() {
            0 => bar.update(share, &summary::pace(records, bar.elapsed())),
            steps => {
                let (done, steps) = (counted(records, "puzzle"), counted(steps, "nested step"));
                bar.update(share, &format!("{done} done, {steps} so far; Ctrl-C stops"))
            }
        },
        (None, found) => {
            bar.update(share, &format!("{} so far; Ctrl-C stops", counted(found, "solution")))
        }
    }
}
