//! What a run has done, for its summary and its exit status.

use std::ops::AddAssign;
use std::time::Duration;

use sudoku_dlx::internal::Work;
use sudoku_dlx::internal::write::{abbreviated, duration, grouped};

use super::Kind;
use crate::status::Status;

#[derive(Clone, Copy, Default)]
pub struct Totals {
    kinds: [u64; Kind::WORDS.len()],
    work: Work,
    /// The time that workers spent on answers, added up.
    pub answering: Duration,
    pub skipped: u64,
    /// Titles that are bare numbers.
    pub numbered: u64,
    /// Whether some block had text and no record.
    pub has_text: bool,
}

impl Totals {
    #[inline]
    pub fn add(&mut self, kind: Kind, work: Work) {
        self.kinds[kind as usize] += 1;
        self.work += work;
    }

    pub fn of(&self, kind: Kind) -> u64 {
        self.kinds[kind as usize]
    }

    pub fn records(&self) -> u64 {
        self.kinds.iter().sum()
    }

    pub fn status(&self, negative: &[Kind]) -> Status {
        let causes = negative.iter().map(|&kind| (kind, Status::Negative));
        let causes =
            causes.chain([(Kind::Timeout, Status::OutOfTime), (Kind::Invalid, Status::Trouble)]);
        let statuses = causes.filter(|&(kind, _)| self.of(kind) > 0).map(|(_, status)| status);
        statuses.max().unwrap_or_default()
    }

    /// `20,000 puzzles, 5.2M/s`
    pub fn pace(&self, time: Duration) -> String {
        let rate = self.records() as f64 / time.as_secs_f64().max(1e-9);
        let rate =
            if self.records() == 1 { String::new() } else { format!(", {}/s", abbreviated(rate)) };
        counted(self.records(), "puzzle") + &rate
    }

    /// The run in one line.
    pub fn summary(&self, time: Duration) -> String {
        let kinds = self.kinds.iter().zip(Kind::WORDS).filter(|&(&count, _)| count > 0);
        let mut parts: Vec<_> =
            kinds.map(|(&count, word)| format!("{} {word}", grouped(count))).collect();
        parts.extend(
            (self.skipped > 0).then(|| format!("{} skipped", counted(self.skipped, "line"))),
        );
        let colon = if parts.is_empty() { "" } else { ": " };
        format!(
            "{}, in {}{colon}{}",
            self.pace(time),
            duration(time.as_secs_f64()),
            parts.join(", ")
        )
    }

    /// The number of records of each kind, as a JSON object.
    pub fn as_json(&self) -> String {
        let kinds = Kind::WORDS.into_iter().zip(self.kinds).filter(|&(_, count)| count > 0);
        kinds.collect::<serde_json::Value>().to_string()
    }

    /// Whether a run that took this `time` spent most of it on guesses.
    pub fn is_mostly_guessing(&self, time: Duration) -> bool {
        /// A guess on the links takes longer than so many puzzles that need none.
        const PUZZLES_PER_GUESS: u64 = 4;
        self.work.guesses > self.records() / PUZZLES_PER_GUESS && 2 * self.answering > time
    }

    /// The search work in one line.
    pub fn effort(&self) -> String {
        let searched = (self.records() - self.of(Kind::Invalid)).max(1) as f64;
        let figure = |name, count| {
            format!("{name} {} ({:.2} a puzzle)", grouped(count), count as f64 / searched)
        };
        format!(
            "{}, {}",
            figure("guesses", self.work.guesses),
            figure("iterations", self.work.iterations)
        )
    }
}

impl AddAssign for Totals {
    fn add_assign(&mut self, other: Self) {
        self.kinds = std::array::from_fn(|kind| self.kinds[kind] + other.kinds[kind]);
        self.work += other.work;
        self.answering += other.answering;
        self.skipped += other.skipped;
        self.numbered += other.numbered;
        self.has_text |= other.has_text;
    }
}

/// `1 line`, `2,000 lines`
pub fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}
