//! The flags that several commands share.

use std::ffi::OsString;
use std::hash::{BuildHasher, RandomState};
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use anyhow::{Context, Result};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Arg, Args, ValueEnum};
use rayon::{ThreadPool, ThreadPoolBuilder};
use sudoku_dlx::internal::{Budget, Form, Hints, Probes, Pruner, Runner, Shard, Vectors};
use sudoku_dlx::{Engine, Rule, Rules, Techniques};

use crate::console;

const MOST_THREADS: i64 = 4096;

#[derive(Args)]
#[command(next_help_heading = "Input")]
pub struct InputFlags {
    /// Files, - for standard input, or a puzzle itself [default: standard input]
    #[arg(value_name = "FILE|PUZZLE")]
    pub inputs: Vec<OsString>,

    /// Read this form instead of detecting it
    #[arg(long, value_name = "FORM", ignore_case = true)]
    from: Option<FormName>,

    /// The column, JSON key or XML attribute that holds the puzzle; a column may be a number from 1
    #[arg(long, value_name = "NAME")]
    column: Option<String>,

    #[command(flatten)]
    board: BoardFlags,
}

/// They are hidden, unless a command shows them [`with_boards`].
#[derive(Args)]
#[command(next_help_heading = "Board")]
pub struct BoardFlags {
    /// Boxes of R rows and C columns, on a board of R times C rows [default: by the number of cells]
    #[arg(long = "box", value_name = "RxC", value_parser = box_shape, hide = true)]
    boxes: Option<(usize, usize)>,

    /// Further rules, with commas: x, windoku
    #[arg(long, value_delimiter = ',', hide = true)]
    rules: Vec<Rule>,

    /// Jigsaw regions in place of boxes: one symbol for each cell, or a file of them
    #[arg(long, value_name = "MAP", conflicts_with = "boxes", value_parser = region_map, hide = true)]
    regions: Option<String>,

    /// The symbols of the digits [default: 1-9 then A-Z, or 0-F or A-P if the puzzles have those]
    #[arg(long, hide = true)]
    symbols: Option<String>,
}

impl BoardFlags {
    pub fn rules(&self) -> Rules {
        let rules = self.rules.iter().copied().fold(Rules::new(), Rules::rule);
        let rules =
            self.boxes.iter().fold(rules, |rules, &(rows, columns)| rules.boxes(rows, columns));
        let rules = self.regions.as_deref().into_iter().fold(rules, Rules::regions);
        self.symbols.as_deref().into_iter().fold(rules, Rules::symbols)
    }
}

pub fn with_boards(flag: Arg) -> Arg {
    if flag.get_help_heading() == Some("Board") { flag.hide(false) } else { flag }
}

fn box_shape(text: &str) -> Result<(usize, usize), &'static str> {
    let shape = text
        .split_once(['x', 'X'])
        .and_then(|(rows, columns)| Some((rows.parse().ok()?, columns.parse().ok()?)));
    shape.ok_or("expected rows and columns, such as 2x3")
}

fn region_map(text: &str) -> std::io::Result<String> {
    if Path::new(text).is_file() { std::fs::read_to_string(text) } else { Ok(text.into()) }
}

#[derive(Clone, Copy, ValueEnum)]
enum FormName {
    #[value(aliases = ["line", "lines", "grid", "grids", "marks"])]
    Text,
    Csv,
    Tsv,
    #[value(alias = "jsonl")]
    Json,
    #[value(alias = "opensudoku")]
    Xml,
}

impl InputFlags {
    pub fn hints(&self) -> Hints {
        let form = self.from.map(|name| match name {
            FormName::Text => Form::Text,
            FormName::Csv => Form::Csv,
            FormName::Tsv => Form::Tsv,
            FormName::Json => Form::Json,
            FormName::Xml => Form::Xml,
        });
        let column = self.column.clone();
        Hints { form, column, rules: self.board.rules() }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    Line,
    Grid,
    Csv,
    Jsonl,
    Marks,
    Html,
}

/// Parses the four formats that every command has, and these `others`.
pub fn formats(others: &[Format]) -> impl TypedValueParser<Value = Format> + use<> {
    let usual = [Format::Line, Format::Grid, Format::Csv, Format::Jsonl];
    let names = usual.iter().chain(others).filter_map(Format::to_possible_value);
    PossibleValuesParser::new(names).try_map(|name| Format::from_str(&name, true))
}

/// Gives `--format` some `others`. Unlike `mut_arg`, `mut_args` keeps the order of the help.
pub fn with_formats(others: &'static [Format]) -> impl Fn(Arg) -> Arg {
    |flag| if flag.get_id() == "format" { flag.value_parser(formats(others)) } else { flag }
}

#[derive(Args)]
#[command(next_help_heading = "Output")]
pub struct OutputFlags {
    /// Write to FILE, which appears whole or not at all
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,

    /// Report totals, rate and search work; in csv and jsonl, each record's work too
    #[arg(long)]
    pub stats: bool,

    /// Show no progress, summary or notes
    #[arg(short, long)]
    pub quiet: bool,
}

#[derive(Args)]
#[command(next_help_heading = "Search")]
pub struct MachineFlags {
    /// The number of threads [default: all cores]
    #[arg(short = 'j', long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=MOST_THREADS))]
    threads: Option<u16>,

    /// The vector instructions to use; the answers are the same [default: the widest]
    #[arg(long, value_name = "LEVEL", value_parser = vectors())]
    vectors: Option<Vectors>,
}

impl MachineFlags {
    pub fn threads(&self) -> usize {
        let cores = || std::thread::available_parallelism().map_or(1, NonZero::get);
        self.threads.map_or_else(cores, usize::from)
    }

    pub fn pool(&self) -> Result<ThreadPool> {
        let pool = ThreadPoolBuilder::new().num_threads(self.threads()).build();
        pool.with_context(|| format!("cannot start {} threads", self.threads()))
    }

    pub fn vectors(&self) -> Vectors {
        self.vectors.unwrap_or_else(Vectors::best)
    }
}

#[derive(Args)]
#[command(next_help_heading = "Search")]
pub struct SearchFlags {
    /// How to search
    #[arg(long, default_value_t, value_parser = engine())]
    pub engine: Engine,

    /// The time allowed for each puzzle
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    pub timeout: Option<Duration>,

    #[command(flatten)]
    pub machine: MachineFlags,
}

impl SearchFlags {
    pub fn budget(&self, interrupted: &Arc<AtomicBool>) -> Budget {
        Budget { timeout: self.timeout, interrupt: Some(Arc::clone(interrupted)), gauge: None }
    }

    /// Each check is short, so Ctrl-C is left to the search that comes before them.
    pub fn pruner(&self) -> Pruner {
        Pruner::new(self.machine.vectors(), Budget { timeout: self.timeout, ..Budget::default() })
    }

    pub fn runner(&self, budget: Budget) -> Runner {
        Runner::new(self.engine, self.machine.vectors(), budget)
    }
}

/// The flags of the commands that answer record by record.
#[derive(Args)]
pub struct BatchFlags {
    #[command(flatten)]
    pub input: InputFlags,

    /// Read only the Kth of N equal shares of one file; the outputs, joined, are that of the whole
    #[arg(long, value_name = "K/N", help_heading = "Input")]
    pub shard: Option<Shard>,

    /// How to write the answers [default: grid for one puzzle on a terminal, else line]
    #[arg(long, ignore_case = true, help_heading = "Output", value_parser = formats(&[]))]
    pub format: Option<Format>,

    #[command(flatten)]
    pub output: OutputFlags,

    /// Write a line of JSON to standard error, with the number of records with each status
    #[arg(long, help_heading = "Output")]
    pub totals: bool,

    #[command(flatten)]
    pub search: SearchFlags,
}

/// Hides the flags of a search on a command that makes none. Scripts may pass them to every command.
pub fn without_search(flag: Arg) -> Arg {
    let is_idle = ["engine", "timeout", "vectors"].contains(&flag.get_id().as_str());
    if is_idle { flag.hide(true) } else { flag }
}

/// The seed given, or else a new one, which is shown so that the run can be repeated.
pub fn seed_or_drawn(seed: Option<u64>, output: &OutputFlags) -> u64 {
    seed.unwrap_or_else(|| {
        // Short enough to type, and exact in any JSON reader.
        let seed = RandomState::new().hash_one(0) % 1_000_000_000_000;
        if !output.quiet {
            console::say(&format!("seed {seed}"));
        }
        seed
    })
}

#[derive(Args)]
pub struct ProbeFlags {
    /// Estimate by random probes, with a 95% interval: for more solutions than can be counted
    #[arg(long, conflicts_with = "limit")]
    estimate: bool,

    /// The probes for an estimate; four times as many halve the interval
    #[arg(long, value_name = "N", default_value = "100000", requires = "estimate", value_parser = positive)]
    probes: u64,

    /// The seed of the probes
    #[arg(long, default_value_t = 1, requires = "estimate")]
    seed: u64,
}

impl ProbeFlags {
    pub fn asked(&self) -> Option<Probes> {
        self.estimate.then_some(Probes { count: self.probes, seed: self.seed })
    }
}

#[derive(Args)]
pub struct TechniqueFlags {
    /// The techniques and groups to use, with commas; a - before a name switches it off
    ///
    /// The groups are singles, intersections, subsets, fish, wings, uniqueness, exclusions, chains,
    /// all and none. Techniques have names such as hidden-single, naked-pair and x-wing.
    #[arg(long, value_name = "LIST", default_value = "all", allow_hyphen_values = true)]
    pub techniques: Techniques,
}

pub fn engine() -> impl TypedValueParser<Value = Engine> {
    let describe = |&engine: &Engine| {
        PossibleValue::new(engine.name()).help(match engine {
            Engine::Dlx => "Dancing links, after a reduction in vector lanes",
            Engine::DlxPlain => "Dancing links alone",
            Engine::Simd => "The whole search in vector lanes: the fastest",
            _ => "Cell by cell, digits ascending: a slow baseline",
        })
    };
    PossibleValuesParser::new(Engine::ALL.iter().map(describe))
        .try_map(|name| name.parse::<Engine>())
}

fn vectors() -> impl TypedValueParser<Value = Vectors> {
    PossibleValuesParser::new(Vectors::available().map(Vectors::name))
        .try_map(|name| Vectors::available().find(|v| v.name() == name).ok_or("not on this CPU"))
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|&seconds: &f64| seconds > 0.0);
    let seconds = seconds.ok_or("expected a number of seconds above 0")?;
    Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
}

/// Parses a count that may be written `1000000`, `1_000_000`, `1,000,000` or `1e6`.
pub fn positive(text: &str) -> Result<u64, &'static str> {
    let text = text.replace(['_', ','], "");
    let (digits, zeros) = text.split_once(['e', 'E']).unwrap_or((&text, "0"));
    let number =
        || digits.parse::<u64>().ok()?.checked_mul(10u64.checked_pow(zeros.parse().ok()?)?);
    number().filter(|&number| number > 0).ok_or("expected a whole number from 1 to 2^64 - 1")
}
