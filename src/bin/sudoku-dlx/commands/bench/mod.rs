//! `bench`: times the engines and outside solvers on the same puzzles.

mod answers;
mod contestant;
mod outside;
mod report;
mod sample;

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use clap::{Args, ValueEnum};
use sudoku_dlx::internal::engines::{Goal, PuzzleList, Random};
use sudoku_dlx::{BoardPuzzle, Engine, Format, Solver};

use crate::console::Bar;
use crate::flags::{self, InputFlags, MachineFlags, OutputFlags, positive};
use crate::input::{Argument, read_valid};
use crate::interrupt;
use crate::output::Output;
use crate::status::Status;
use contestant::{Contestant, Harness, RunFailure};
use report::{Report, ResultRow};
use sample::Sample;

const EXAMPLES: &str = "\
Examples:
  sudoku-dlx bench -j 1 easy.txt hard.txt --chart speed.svg
  sudoku-dlx bench -j 1 hard.txt --against 'other=./other-solver {in} {out}'

An outside solver is run by the shell. It reads one puzzle a line, and writes for each a line that
holds the solution, or with --mode check the verdict or the count (0, 1, 2 or more). It uses standard
input and output, unless the command has {in} or {out} for the files' names. With --mode check it must
also pass an untimed run on similar puzzles with no solution, one and several.";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Flags {
    /// Also time an outside solver; then the engines are timed as whole processes too
    #[arg(long, value_name = "NAME=COMMAND", value_parser = named_command)]
    against: Vec<(String, String)>,

    /// What to time
    #[arg(long, value_enum, default_value_t = Mode::Solve)]
    mode: Mode,

    /// Puzzles drawn from each file [default: half a second's worth for the slowest engine]
    #[arg(short = 'n', long, value_name = "N", value_parser = positive)]
    puzzles: Option<u64>,

    /// Timed runs of each solver on each file, after one to warm up
    #[arg(long, value_name = "N", default_value_t = 5, value_parser = clap::value_parser!(u16).range(1..))]
    repeats: u16,

    /// The seed for drawing puzzles and shuffling them into equivalents
    #[arg(long, default_value_t = 1)]
    seed: u64,

    #[command(flatten)]
    input: InputFlags,

    /// How to write the results [default: table]
    #[arg(long, value_enum, help_heading = "Output")]
    format: Option<ReportFormat>,

    /// Also draw the results as SVG
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    chart: Option<PathBuf>,

    #[command(flatten)]
    output: OutputFlags,

    /// The engines to time; a list takes commas [default: dlx,dlx-plain,simd, for classic puzzles]
    #[arg(long, value_delimiter = ',', value_parser = flags::engine(), help_heading = "Search")]
    engine: Vec<Engine>,

    /// The time allowed for one run of one solver [default: 10, plus 20 times the slowest engine's]
    #[arg(long, value_name = "SECONDS", value_parser = flags::seconds, help_heading = "Search")]
    timeout: Option<Duration>,

    #[command(flatten)]
    machine: MachineFlags,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Mode {
    /// Finding the first solution
    #[value(alias = "first")]
    Solve,
    /// Proving uniqueness
    #[value(aliases = ["unique", "uniqueness"])]
    Check,
}

impl Mode {
    fn goal(self) -> Goal {
        if self == Self::Solve { Goal::SOLVE } else { Goal::CHECK }
    }

    fn command(self) -> &'static str {
        if self == Self::Solve { "solve" } else { "check" }
    }
}

#[derive(Clone, Copy, ValueEnum)]
enum ReportFormat {
    #[value(aliases = ["line", "grid"])]
    Table,
    Csv,
    Jsonl,
}

fn named_command(text: &str) -> Result<(String, String), &'static str> {
    let parts = text
        .split_once('=')
        .filter(|(name, command)| !name.is_empty() && !command.trim().is_empty());
    parts.map(|(name, command)| (name.into(), command.into())).ok_or("expected NAME=COMMAND")
}

/// The puzzles of one input. They go to the solvers as lines, so each must say all of its rules.
fn corpus(input: &Argument, flags: &Flags) -> Result<PuzzleList> {
    let mut puzzles = PuzzleList::default();
    read_valid(flags.input.input(input), |records| {
        records.puzzles().for_each(|puzzle| puzzles.push(puzzle));
        Ok(())
    })?;
    ensure!(!puzzles.is_empty(), "{}: no puzzle found", input.name);
    for (_, puzzle) in puzzles.others() {
        let reads_back = puzzle.to_string().parse::<BoardPuzzle>().is_ok_and(|it| it == *puzzle);
        ensure!(
            reads_back,
            "{}: bench serves classic 9 x 9 Sudoku, and puzzles in setters' forms",
            input.name
        );
        for &engine in &flags.engine {
            // Nothing is searched, since the time is up at once.
            Solver::new()
                .engine(engine)
                .timeout(Duration::ZERO)
                .search(puzzle, Some(1))
                .with_context(|| input.name.clone())?;
        }
    }
    Ok(puzzles)
}

pub fn run(flags: &Flags) -> Result<Status> {
    const MOST_PUZZLES: u64 = 20_000_000;
    ensure!(
        flags.puzzles.is_none_or(|n| n <= MOST_PUZZLES),
        "bench holds at most {MOST_PUZZLES} puzzles in memory"
    );
    let format = match flags.format {
        Some(format) => format,
        None => match flags.output.ending().format_among(&[Format::Csv, Format::Jsonl])? {
            Some(Format::Csv) => ReportFormat::Csv,
            Some(_) => ReportFormat::Jsonl,
            None => ReportFormat::Table,
        },
    };
    let inputs = Argument::list(&flags.input)?;
    let corpora = inputs.iter().map(|input| corpus(input, flags)).collect::<Result<Vec<_>>>()?;
    let output = flags.output.open(&inputs)?;
    ensure!(
        !flags.chart.iter().any(|path| inputs.iter().any(|it| it.is_file(path))),
        "--chart would replace an input"
    );
    let chart = flags.chart.as_deref().map(|path| Output::open(Some(path))).transpose()?;

    let interrupted = interrupt::catch()?;
    let harness = Harness::new(flags, Arc::clone(&interrupted))?;
    let solvers =
        Contestant::list(flags, &harness, corpora.iter().all(|it| it.others().is_empty()))?;
    let runs = corpora.len() * solvers.len() * (usize::from(flags.repeats) + 1);
    let (bar, mut done) = (Bar::new(flags.output.quiet), 0);

    let mut report = Report::new(flags);
    for (input, corpus) in inputs.iter().zip(&corpora) {
        let draw = |size| Sample::draw(corpus, size, &mut Random::new(flags.seed));
        let size = flags
            .puzzles
            .map_or_else(|| harness.fitting_size(&solvers, draw), |size| size as usize);
        let sample = Sample::new(draw(size), &harness)?;
        let control = match flags.against.is_empty() {
            true => None,
            false => sample.control(flags.mode, flags.seed, &harness)?,
        };
        let mut rows: Vec<_> =
            solvers.iter().map(|solver| ResultRow::new(&input.name, solver, size)).collect();
        let mut slowest_engine = Duration::ZERO;
        // Taking turns spreads the machine's slow moments over all solvers. Round 0 warms up.
        for round in 0..=flags.repeats {
            for (solver, row) in solvers.iter().zip(&mut rows) {
                bar.update(
                    Some(done as f64 / runs as f64),
                    &format!("{} on {}", solver.name, input.name),
                );
                done += 1;
                let usual =
                    (!solver.is_engine()).then(|| Duration::from_secs(10) + 20 * slowest_engine);
                if row.failure.is_some() {
                    continue;
                }
                let limit = flags.timeout.or(usual);
                let mut run = harness.run(solver, &sample, limit, round == 0)?;
                if let Some(control) = &control
                    && round == 0
                    && run.is_ok()
                    && !solver.is_engine()
                {
                    run = harness.failure_on(solver, control, limit)?.map_or(run, Err);
                }
                if interrupted.load(Relaxed) {
                    return Ok(Status::Interrupted);
                }
                if let Ok(timed) = run.as_ref()
                    && solver.is_engine()
                {
                    slowest_engine = slowest_engine.max(timed.time);
                }
                row.add(run, round > 0);
            }
        }
        report.add(rows);
    }
    bar.hide();

    output.write_whole(&report.write(format))?;
    if let Some(chart) = chart {
        chart.write_whole(report.chart().as_bytes())?;
    }
    Ok(report.print_warnings_and_failures(|failure| match failure {
        RunFailure::Hung(_) => Status::OutOfTime,
        RunFailure::Wrong(_) | RunFailure::Crashed(_) => Status::Negative,
    }))
}
