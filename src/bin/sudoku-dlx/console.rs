//! Standard error: messages, and the progress bar.

use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};

use indicatif::{HumanDuration, ProgressBar, ProgressStyle};
use sudoku_dlx::internal::write::printable;

/// Shorter work shows no bar.
const DELAY: Duration = Duration::from_millis(400);

/// Writes `text` as it is. There is nobody to tell if that fails.
pub fn print(text: &str) {
    _ = io::stderr().write_all(text.as_bytes());
}

/// Writes one line, which may quote the input.
pub fn say(message: &str) {
    print(&format!("{}\n", printable(message)));
}

/// A progress bar that appears only on a terminal, and only if the work takes a while.
pub struct Progress {
    is_wanted: bool,
    total: Option<u64>,
    start: Instant,
    bar: Option<ProgressBar>,
}

impl Progress {
    /// A bar that is full at `total`, or without one a spinner.
    pub fn new(total: Option<u64>, is_quiet: bool) -> Self {
        Self {
            is_wanted: !is_quiet && io::stderr().is_terminal(),
            total,
            start: Instant::now(),
            bar: None,
        }
    }

    /// Whether someone watches and has not asked for quiet.
    pub fn is_wanted(&self) -> bool {
        self.is_wanted
    }

    pub fn elapsed(&self) -> Duration {
        self.start.elapsed()
    }

    pub fn is_long(&self) -> bool {
        self.elapsed() >= DELAY
    }

    pub fn update(&mut self, position: u64, message: impl FnOnce() -> String) {
        if !self.is_wanted || !self.is_long() {
            return;
        }
        // Without a first answer there is nothing to tell the time left from.
        let total = self.total.filter(|_| position > 0);
        let (template, message) = match total.map(|total| total.saturating_sub(position)) {
            Some(rest) => {
                let left = self.elapsed().as_secs_f64() * rest as f64 / position as f64;
                let left = HumanDuration(Duration::from_secs(left.ceil() as u64));
                ("{bar:24} {percent:>3}%  {msg}", format!("{left:#} left  {}", message()))
            }
            None => ("{spinner} {elapsed}  {msg}", message()),
        };
        let make =
            || ProgressBar::new(self.total.unwrap_or(u64::MAX)).with_elapsed(self.start.elapsed());
        let bar = self.bar.get_or_insert_with(make);
        bar.set_style(
            ProgressStyle::with_template(template).expect("the templates are well formed"),
        );
        bar.set_message(message);
        bar.set_position(position);
        bar.tick();
    }

    /// Takes the bar off the screen, until the next update.
    pub fn hide(&mut self) {
        if let Some(bar) = self.bar.take() {
            bar.finish_and_clear();
        }
    }

    /// Runs `write` with the bar out of its way.
    pub fn aside<R>(&self, write: impl FnOnce() -> R) -> R {
        match &self.bar {
            Some(bar) => bar.suspend(write),
            None => write(),
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.hide();
    }
}

/// The width to break prose at: the terminal's, within what is good to read.
pub fn text_width() -> usize {
    let columns = terminal_size::terminal_size_of(io::stdout()).map(|(width, _)| width.0.into());
    columns.unwrap_or(100).clamp(40, 100)
}
