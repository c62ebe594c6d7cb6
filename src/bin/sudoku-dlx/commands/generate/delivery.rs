//! Running attempts on all threads, and writing their puzzles in order until there are enough.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use sudoku_dlx::Stop;
use sudoku_dlx::internal::write::{self, Value, abbreviated, duration, grouped};
use sudoku_dlx::internal::{Allowance, Budget, Next, Stream};

use super::Flags;
use crate::console::{self, Progress};
use crate::flags::Format;
use crate::interrupt;
use crate::output::Output;
use crate::pipeline::counted;
use crate::status::Status;

const TICK: Duration = Duration::from_millis(20);

/// The puzzles of one attempt, each as its key and its text.
pub type Attempt<K> = Result<Vec<(K, Vec<u8>)>, Stop>;

/// Makes puzzles, and sets each as text.
pub trait Maker: Send + Sync + 'static {
    /// What tells a puzzle from those that count as the same.
    type Key: Send;

    /// Those of `csv` and `jsonl`. The second is the status.
    const COLUMNS: &[&str];

    fn attempt(&self, number: u64, setting: Setting, allowance: Allowance) -> Attempt<Self::Key>;
}

#[derive(Clone, Copy)]
pub struct Setting {
    pub format: Format,
    pub has_colour: bool,
}

impl Setting {
    /// A record of `csv` or `jsonl`. Values that are missing at the end are absent.
    pub fn row(self, out: &mut Vec<u8>, columns: &[&str], values: &[Value]) {
        let values =
            values.iter().copied().chain(std::iter::repeat(Value::Absent)).take(columns.len());
        match self.format {
            Format::Csv => write::csv_row(out, values),
            _ => write::json_object(out, columns.iter().zip(values)),
        }
    }
}

/// Writes as many puzzles as `flags` asks for, of those that `is_new` lets through.
pub fn deliver<M: Maker>(
    flags: &Flags,
    maker: M,
    mut is_new: impl FnMut(M::Key) -> Result<bool>,
) -> Result<Status> {
    let mut output = Output::open(flags.output.output.as_deref())?;
    let usual = if flags.count == 1 && output.is_terminal() { Format::Grid } else { Format::Line };
    let setting =
        Setting { format: flags.format.unwrap_or(usual), has_colour: output.has_colour() };
    let interrupted = Arc::new(AtomicBool::new(false));
    interrupt::catch(&interrupted).context("cannot catch Ctrl-C")?;
    let budget = Budget { interrupt: Some(Arc::clone(&interrupted)), ..Budget::default() };
    let (mut numbers, pool) = (0.., Arc::new(flags.search.machine.pool()?));
    let attempt =
        move |number, _: &_| maker.attempt(number, setting, budget.start()).unwrap_or_default();
    let mut stream =
        Stream::start(pool, move |_| numbers.next(), attempt).context("cannot start a thread")?;

    let mut progress = Progress::new(Some(flags.count), flags.output.quiet);
    let (mut text, mut done, mut late, mut attempts, mut since) =
        (Vec::new(), 0, 0, 0, Instant::now());
    if setting.format == Format::Csv {
        write::csv_row(&mut text, M::COLUMNS.iter().map(|name| Value::Text(name)));
    }
    while done < flags.count {
        let mut records = Vec::new();
        if let Next::Piece(made) = stream.next(TICK) {
            for (key, record) in made {
                if done + (records.len() as u64) < flags.count && is_new(key)? {
                    records.push(record);
                }
            }
            attempts += 1;
        }
        if interrupted.load(Relaxed) {
            return Ok(Status::Interrupted);
        }
        if records.is_empty() && flags.search.timeout.is_some_and(|time| since.elapsed() >= time) {
            records.push(timed_out::<M>(setting));
            late += 1;
        }
        for record in records {
            text.extend((setting.format == Format::Grid && done > 0).then_some(b'\n'));
            text.extend(record);
            done += 1;
        }
        if !text.is_empty() {
            progress.aside(|| output.write(&text))?;
            text.clear();
            since = Instant::now();
        }
        progress.update(done, || match since.elapsed().as_secs() {
            0..3 => counted(done, "puzzle"),
            _ => format!(
                "{}; none in the last {}s, {} so far",
                counted(done, "puzzle"),
                since.elapsed().as_secs(),
                counted(attempts, "attempt")
            ),
        });
    }
    progress.hide();
    output.finish(false)?;
    if flags.output.stats || progress.is_wanted() && (done > 1 || progress.is_long()) {
        let (made, time) = (done - late, progress.elapsed().as_secs_f64());
        let late = if late > 0 { format!(", {} timeout", grouped(late)) } else { String::new() };
        let rate = abbreviated(made as f64 / time);
        console::say(&format!(
            "{}, {rate}/s, in {}{late}",
            counted(made, "puzzle"),
            duration(time)
        ));
    }
    Ok(if late > 0 { Status::OutOfTime } else { Status::Good })
}

fn timed_out<M: Maker>(setting: Setting) -> Vec<u8> {
    let mut text = Vec::new();
    match setting.format {
        Format::Csv | Format::Jsonl => {
            setting.row(&mut text, M::COLUMNS, &[Value::Absent, Value::Text("timeout")])
        }
        _ => text.extend_from_slice(b"timeout\n"),
    }
    text
}
