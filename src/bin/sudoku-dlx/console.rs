//! Standard error: messages, and the progress bar.

use std::io::{self, IsTerminal, Write};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use indicatif::{HumanDuration, ProgressBar, ProgressStyle};
use sudoku_dlx::internal::wording::printable;
use sudoku_dlx::{Message, Setting, Severity};

/// The progress bar appears only after this long.
const DELAY: Duration = Duration::from_millis(400);
const REDRAW: Duration = Duration::from_millis(50);
const FULL_BAR: u64 = 10_000;

/// Writes `text` unchanged. A failure is ignored, since it could only be reported here.
pub fn print(text: &str) {
    _ = io::stderr().write_all(text.as_bytes());
}

/// Writes one line, made printable because it may quote the input.
pub fn say(message: &str) {
    print(&format!("{}\n", printable(message)));
}

/// A message of the library, followed by the flag that addresses it, if there is one.
pub fn worded(message: &Message) -> String {
    let advice = match message.setting {
        Some(Setting::Column) => "; see --column",
        Some(Setting::Solution) => "; see --solution",
        Some(Setting::Prediction) => "; see --prediction",
        Some(Setting::Ignore) => "; --ignore leaves it out",
        Some(Setting::Encoding) => "; see --encoding",
        Some(Setting::Memory) => "; see --memory",
        Some(Setting::Shard) => "; see --shard",
        Some(Setting::Paired) => "; --pair takes it as the solution",
        Some(Setting::Boxes) => "; see --box",
        Some(Setting::Symbols) => "; see --symbols",
        Some(Setting::Nth) => "; see --nth",
        Some(Setting::From) => "; name one with --from",
        Some(Setting::SolveAll) => "; `solve --all` lists them",
        _ => "",
    };
    format!("{message}{advice}")
}

/// A progress bar that appears only on a terminal, and only if the work takes a while.
pub struct Bar {
    is_quiet: bool,
    is_wanted: bool,
    start: Instant,
    drawn: Mutex<Option<ProgressBar>>,
}

impl Bar {
    pub fn new(is_quiet: bool) -> Self {
        let is_wanted = !is_quiet && io::stderr().is_terminal();
        Self { is_quiet, is_wanted, start: Instant::now(), drawn: Mutex::default() }
    }

    /// Whether standard error is a terminal and `--quiet` is off.
    pub fn is_wanted(&self) -> bool {
        self.is_wanted
    }

    pub fn elapsed(&self) -> Duration {
        self.start.elapsed()
    }

    pub fn is_long(&self) -> bool {
        self.elapsed() >= DELAY
    }

    /// Does `work`, while another thread calls `redraw` many times a second.
    pub fn during<R>(&self, mut redraw: impl FnMut() + Send, work: impl FnOnce() -> R) -> R {
        let (working, ended) = channel::<()>();
        let keep_drawing = move || {
            while ended.recv_timeout(REDRAW) == Err(RecvTimeoutError::Timeout) {
                redraw();
            }
            self.hide();
        };
        std::thread::scope(|scope| {
            let _working = working;
            if self.is_wanted {
                // If the thread cannot start, the work runs without a bar.
                _ = std::thread::Builder::new().spawn_scoped(scope, keep_drawing);
            }
            work()
        })
    }

    /// Shows the `share` that is done, or without one a spinner.
    pub fn update(&self, share: Option<f64>, message: &str) {
        if !self.is_wanted || !self.is_long() {
            return;
        }
        let (template, message) = match share.filter(|&share| share > 0.0) {
            Some(share) => {
                let left = self.elapsed().as_secs_f64() * (1.0 - share) / share;
                let left = HumanDuration(Duration::from_secs((left.ceil() as u64).min(1 << 48)));
                ("{bar:24} {percent:>3}%  {msg}", format!("{left:#} left  {message}"))
            }
            None => ("{spinner} {elapsed}  {msg}", message.into()),
        };
        let mut drawn = self.drawn();
        let bar =
            drawn.get_or_insert_with(|| ProgressBar::new(FULL_BAR).with_elapsed(self.elapsed()));
        bar.set_style(
            ProgressStyle::with_template(template).expect("the templates are well formed"),
        );
        bar.set_message(message);
        bar.set_position((share.unwrap_or(0.0) * FULL_BAR as f64) as u64);
        bar.tick();
    }

    /// Takes the bar off the screen, until the next update.
    pub fn hide(&self) {
        self.drawn().take().inspect(ProgressBar::finish_and_clear);
    }

    /// Writes `messages`. With `--quiet`, notes are left out.
    pub fn say(&self, messages: &[Message]) {
        let wanted = messages.iter().filter(|it| !self.is_quiet || it.severity > Severity::Note);
        let lines: String = wanted.map(|it| format!("{}\n", printable(&worded(it)))).collect();
        self.aside(|| print(&lines));
    }

    /// Wraps `out` so that the bar is cleared before each write and redrawn after it.
    pub fn beside<'a>(&'a self, out: &'a mut dyn Write) -> impl Write + 'a {
        BesideBar(self, out)
    }

    fn aside<R>(&self, write: impl FnOnce() -> R) -> R {
        match &*self.drawn() {
            Some(bar) => bar.suspend(write),
            None => write(),
        }
    }

    fn drawn(&self) -> MutexGuard<'_, Option<ProgressBar>> {
        self.drawn.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Bar {
    fn drop(&mut self) {
        self.hide();
    }
}

struct BesideBar<'a>(&'a Bar, &'a mut dyn Write);

impl Write for BesideBar<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.aside(|| self.1.write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.1.flush()
    }
}
