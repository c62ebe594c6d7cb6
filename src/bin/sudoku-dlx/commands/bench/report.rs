//! The results as a table, as data and as a chart.

use std::path::Path;
use std::time::Duration;

use sudoku_dlx::internal::wording::{Value, csv_row, grouped, json_object, printable};

use super::contestant::{Contestant, RunFailure, TimedRun};
use super::{Flags, Mode, ReportFormat};
use crate::console;
use crate::figures::{abbreviated, duration};
use crate::picture::{ChartBar, ChartPanel, bar_chart};
use crate::status::Status;

const COLUMNS: [&str; 18] = [
    "corpus",
    "solver",
    "status",
    "puzzles",
    "puzzles_per_second",
    "microseconds",
    "microseconds_min",
    "microseconds_max",
    "guesses_per_puzzle",
    "ratio",
    "reason",
    "mode",
    "timing",
    "cpu",
    "vectors",
    "threads",
    "repeats",
    "seed",
];

/// One solver on one corpus.
pub struct ResultRow {
    corpus: String,
    solver: String,
    is_engine: bool,
    puzzles: usize,
    /// Seconds per puzzle in each timed run, ascending. Empty after a failure.
    times: Vec<f64>,
    guesses: Option<f64>,
    /// The median as a multiple of the fastest solver's.
    ratio: Option<f64>,
    start_time: Option<Duration>,
    pub failure: Option<RunFailure>,
}

impl ResultRow {
    pub fn new(corpus: &str, solver: &Contestant, puzzles: usize) -> Self {
        Self {
            corpus: corpus.into(),
            solver: solver.name.clone(),
            is_engine: solver.is_engine(),
            puzzles,
            times: Vec::new(),
            guesses: None,
            ratio: None,

            start_time: None,
            failure: None,
        }
    }

    pub fn add(&mut self, run: Result<TimedRun, RunFailure>, is_timed: bool) {
        let each = |total: f64| total / self.puzzles as f64;
        match run {
            Ok(timed) => {
                self.guesses = self.guesses.or(timed.guesses.map(|guesses| each(guesses as f64)));
                self.start_time = self.start_time.or(timed.start_time);
                if is_timed {
                    self.times.push(each(timed.time.as_secs_f64().max(1e-9)));
                    self.times.sort_by(f64::total_cmp);
                }
            }
            Err(failure) => {
                (self.times, self.guesses, self.failure) = (Vec::new(), None, Some(failure))
            }
        }
    }

    fn median(&self) -> Option<f64> {
        let last = self.times.len().checked_sub(1)?;
        Some(f64::midpoint(self.times[last / 2], self.times[last.div_ceil(2)]))
    }

    /// Why the time may mislead.
    fn warning(&self) -> Option<String> {
        let (start, run) = (self.start_time?.as_secs_f64(), self.median()? * self.puzzles as f64);
        (2.0 * start > run).then(|| {
            let (start, run) = (duration(start), duration(run));
            format!("the run is so short that starting the process dominates: {start} for one puzzle, {run} for all; raise -n")
        })
    }

    fn status(&self) -> (&'static str, Option<&str>) {
        match &self.failure {
            None => ("ok", None),
            Some(RunFailure::Wrong(reason)) => ("wrong", Some(reason)),
            Some(RunFailure::Crashed(reason)) => ("crashed", Some(reason)),
            Some(RunFailure::Hung(reason)) => ("hung", Some(reason)),
        }
    }

    fn cells(&self) -> [String; 8] {
        let names = [&self.corpus, &self.solver].map(|name| printable(name).into_owned());
        let ([corpus, solver], puzzles) = (names, grouped(self.puzzles as u64));
        let (Some(time), Some(ratio)) = (self.median(), self.ratio) else {
            let [none, status] = ["-", self.status().0].map(String::from);
            return [
                corpus,
                solver,
                puzzles,
                status,
                none.clone(),
                none.clone(),
                none.clone(),
                none,
            ];
        };
        let spread = 50.0 * (self.times[self.times.len() - 1] - self.times[0]) / time;
        let guesses = self.guesses.map_or("-".into(), |guesses| format!("{guesses:.2}"));
        let rate = grouped(time.recip().round() as u64);
        [
            corpus,
            solver,
            puzzles,
            rate,
            duration(time),
            format!("±{spread:.1}%"),
            guesses,
            format!("{ratio:.2}x"),
        ]
    }
}

pub struct Report<'a> {
    flags: &'a Flags,
    cpu: String,
    corpora: Vec<Vec<ResultRow>>,
}

impl<'a> Report<'a> {
    pub fn new(flags: &'a Flags) -> Self {
        let (cpu, corpora) = (cpu(), Vec::new());
        Self { flags, cpu, corpora }
    }

    /// Adds the rows of one corpus.
    pub fn add(&mut self, mut rows: Vec<ResultRow>) {
        let best = rows.iter().filter_map(ResultRow::median).fold(f64::INFINITY, f64::min);
        rows.iter_mut().for_each(|row| row.ratio = row.median().map(|time| time / best));
        self.corpora.push(rows);
    }

    fn rows(&self) -> impl Iterator<Item = &ResultRow> {
        self.corpora.iter().flatten()
    }

    fn mode(&self) -> &'static str {
        if self.flags.mode == Mode::Solve { "first solution" } else { "uniqueness" }
    }

    fn timing(&self) -> &'static str {
        if self.flags.against.is_empty() { "in memory" } else { "whole process" }
    }

    fn conditions(&self) -> String {
        let Flags { machine, repeats, seed, .. } = self.flags;
        let (vectors, threads) = (machine.vectors().name(), machine.threads());
        let (timing, cpu, plural) = (self.timing(), &self.cpu, if threads == 1 { "" } else { "s" });
        format!(
            "{timing}; {cpu}, {vectors}, {threads} thread{plural}; median of {repeats}, seed {seed}"
        )
    }

    pub fn write(&self, format: ReportFormat) -> Vec<u8> {
        let mut out = Vec::new();
        match format {
            ReportFormat::Table => return self.table().into_bytes(),
            ReportFormat::Csv => csv_row(&mut out, COLUMNS.map(Value::from)),
            ReportFormat::Jsonl => {}
        }
        let machine = &self.flags.machine;
        for row in self.rows() {
            let times = [row.median(), row.times.first().copied(), row.times.last().copied()];
            let [median, least, most] = times.map(|time| time.map(|seconds| seconds * 1e6));
            let figures =
                [row.median().map(f64::recip), median, least, most, row.guesses, row.ratio];
            let figures = figures.map(|figure| figure.map(|figure| format!("{figure:.4}")));
            let (status, reason) = row.status();
            let values = [&row.corpus, &row.solver, status]
                .map(Value::from)
                .into_iter()
                .chain([Value::Number(row.puzzles as u64)])
                .chain(figures.iter().map(|figure| {
                    figure.as_deref().map_or(Value::Absent, |it| Value::Json(it.into()))
                }))
                .chain([reason.map_or(Value::Absent, Value::from)])
                .chain(
                    [self.mode(), self.timing(), &self.cpu, machine.vectors().name()]
                        .map(Value::from),
                )
                .chain(
                    [machine.threads() as u64, self.flags.repeats.into(), self.flags.seed]
                        .map(Value::Number),
                );
            match format {
                ReportFormat::Csv => csv_row(&mut out, values),
                _ => json_object(&mut out, COLUMNS.into_iter().zip(values)),
            }
        }
        out
    }

    fn table(&self) -> String {
        let header = [
            "corpus",
            "solver",
            "puzzles",
            "puzzles/s",
            "time each",
            "spread",
            "guesses",
            "vs fastest",
        ];
        let lines: Vec<_> = [header.map(String::from)]
            .into_iter()
            .chain(self.rows().map(ResultRow::cells))
            .collect();
        let width = |column: usize| {
            lines.iter().map(|line| line[column].chars().count()).max().unwrap_or(0)
        };
        let mut table = format!("{}, {}\n\n", self.mode(), self.conditions());
        for line in &lines {
            let cells =
                line.iter().enumerate().map(|(column, cell)| match (column, width(column)) {
                    (0 | 1, width) => format!("{cell:<width$}"),
                    (_, width) => format!("{cell:>width$}"),
                });
            table += &(cells.collect::<Vec<_>>().join("  ") + "\n");
        }
        table
    }

    pub fn chart(&self) -> String {
        let bar = |row: &ResultRow| ChartBar {
            name: row.solver.clone(),
            share: row.ratio.map_or(0.0, f64::recip),
            caption: row.median().map_or(row.status().0.into(), |time| abbreviated(time.recip())),
            is_accented: row.is_engine,
        };
        let panel = |rows: &Vec<ResultRow>| ChartPanel {
            name: Path::new(&rows[0].corpus)
                .file_stem()
                .unwrap_or_default()
                .to_string_lossy()
                .into(),
            bars: rows.iter().map(bar).collect(),
        };
        let panels: Vec<_> = self.corpora.iter().map(panel).collect();
        bar_chart(&format!("Puzzles per second: {}", self.mode()), &self.conditions(), &panels)
    }

    /// Prints each solver's warning or failure, and returns the worst `status` of the failures.
    pub fn print_warnings_and_failures(&self, status: impl Fn(&RunFailure) -> Status) -> Status {
        for row in self.rows() {
            if let Some(warning) = row.warning() {
                console::say(&format!("{}: {}: warning: {warning}", row.corpus, row.solver));
            }
            if let (word, Some(reason)) = row.status() {
                console::say(&format!("{}: {}: {word}: {reason}", row.corpus, row.solver));
            }
        }
        self.rows().filter_map(|row| row.failure.as_ref()).map(status).max().unwrap_or_default()
    }
}

/// The processor's name where the system tells it, else its architecture.
fn cpu() -> String {
    let facts = std::fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
    let model = facts.lines().find_map(|line| line.strip_prefix("model name")?.split_once(':'));
    let sysctl = || {
        let said = std::process::Command::new("sysctl")
            .args(["-n", "machdep.cpu.brand_string"])
            .output()
            .ok()?;
        String::from_utf8(said.stdout).ok().filter(|name| !name.is_empty())
    };
    let name = model
        .map(|(_, name)| name.into())
        .or_else(|| if cfg!(target_os = "macos") { sysctl() } else { None });
    name.as_deref().unwrap_or(std::env::consts::ARCH).trim().into()
}
