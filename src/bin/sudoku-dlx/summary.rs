//! The totals of a run in words.

use std::time::Duration;

use sudoku_dlx::internal::wording::{counted, grouped};
use sudoku_dlx::{RecordStatus, Totals};

use crate::figures::{abbreviated, duration};

/// `20,000 puzzles, 5.2M/s`
pub fn pace(records: u64, time: Duration) -> String {
    let rate = abbreviated(records as f64 / time.as_secs_f64().max(1e-9));
    counted(records, "puzzle") + &if records == 1 { String::new() } else { format!(", {rate}/s") }
}

fn statuses(totals: &Totals) -> impl Iterator<Item = (&str, u64)> {
    let all = RecordStatus::ALL.iter().map(|&status| (status.name(), totals.of(status)));
    all.filter(|&(_, count)| count > 0)
}

/// The run in one line.
pub fn summary(totals: &Totals, time: Duration) -> String {
    let mut parts: Vec<_> =
        statuses(totals).map(|(name, count)| format!("{} {name}", grouped(count))).collect();
    if totals.skipped_lines > 0 {
        parts.push(format!("{} skipped", counted(totals.skipped_lines, "line")));
    }
    if totals.missing_solutions > 0 {
        parts.push(format!("{} with an empty solution", grouped(totals.missing_solutions)));
    }
    let (pace, colon) = (pace(totals.records(), time), if parts.is_empty() { "" } else { ": " });
    format!("{pace}, in {}{colon}{}", duration(time.as_secs_f64()), parts.join(", "))
}

/// The shares of whole grids and of blank cells that predictions have right.
pub fn rates(totals: &Totals) -> String {
    let rate = |correct: u64, total: u64, noun: &str| {
        // Rounded down, so that only a perfect score reads 100%.
        let hundredths = (10_000 * u128::from(correct)).checked_div(total.into());
        let share = hundredths.map(|it| format!(" ({}.{:02}%)", it / 100, it % 100));
        format!("{} of {}{}", grouped(correct), counted(total, noun), share.unwrap_or_default())
    };
    let scored =
        [RecordStatus::Correct, RecordStatus::Wrong, RecordStatus::Missing].map(|it| totals.of(it));
    let grids = rate(scored[0], scored.iter().sum(), "grid");
    format!("correct: {grids}, {}", rate(totals.blanks.correct, totals.blanks.total, "blank"))
}

/// The number of records with each status, and the other counts that are not 0, as a JSON object.
pub fn as_json(totals: &Totals) -> String {
    let others = [
        ("missing_solutions", totals.missing_solutions, totals.missing_solutions),
        ("blanks", totals.blanks.total, totals.blanks.total),
        ("blanks_correct", totals.blanks.correct, totals.blanks.total),
    ];
    let others =
        others.into_iter().filter(|&(.., of)| of > 0).map(|(name, count, _)| (name, count));
    statuses(totals).chain(others).collect::<serde_json::Value>().to_string()
}

/// Whether a run that took this `time` spent most of it on guesses in classic puzzles.
pub fn would_simd_pay(totals: &Totals, time: Duration) -> bool {
    /// A guess on the links takes longer than so many puzzles that need none.
    const PUZZLES_PER_GUESS: u64 = 4;
    let guesses_often = totals.work.guesses > totals.records() / PUZZLES_PER_GUESS;
    !totals.has_other_boards && guesses_often && 2 * totals.answering_time > time
}

/// The search work in one line.
pub fn effort(totals: &Totals) -> String {
    let searched = (totals.records()
        - totals.of(RecordStatus::Invalid)
        - totals.of(RecordStatus::Unsupported))
    .max(1) as f64;
    let figure = |count| format!("{} ({:.2} a puzzle)", grouped(count), count as f64 / searched);
    format!(
        "guesses {}, iterations {}",
        figure(totals.work.guesses),
        figure(totals.work.iterations)
    )
}
