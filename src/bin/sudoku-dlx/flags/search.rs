//! How to search, and on how much of the machine.

use std::num::NonZero;
use std::time::Duration;

use anyhow::{Context, Result};
use clap::Args;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use sudoku_dlx::{Engine, Probes, Solver, Techniques, Vectors};

use super::{positive, seconds};

const MOST_THREADS: i64 = 4096;
const ENGINE_VARIABLE: &str = "SUDOKU_DLX_ENGINE";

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

    pub fn vectors(&self) -> Vectors {
        self.vectors.unwrap_or_else(Vectors::best)
    }
}

#[derive(Args)]
#[command(next_help_heading = "Search")]
pub struct SearchFlags {
    /// How to search [default: SUDOKU_DLX_ENGINE if that is set and can serve, else dlx]
    #[arg(long, value_parser = engine())]
    pub engine: Option<Engine>,

    /// The time allowed for each puzzle
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    pub timeout: Option<Duration>,

    #[command(flatten)]
    pub machine: MachineFlags,
}

impl SearchFlags {
    /// The engine that the flag or else the environment names, if either does.
    pub fn named_engine(&self) -> Result<Option<Engine>> {
        let name = std::env::var_os(ENGINE_VARIABLE).filter(|name| !name.is_empty());
        match (self.engine, name) {
            (None, Some(name)) => {
                Ok(Some(name.to_string_lossy().parse().context(ENGINE_VARIABLE)?))
            }
            (engine, _) => Ok(engine),
        }
    }

    /// The solver that these flags describe. Only the flag insists on its engine.
    pub fn solver(&self) -> Result<Solver> {
        let solver = match self.engine {
            Some(engine) => Solver::new().engine(engine),
            None => Solver::new().preferred_engine(self.named_engine()?.unwrap_or_default()),
        };
        let solver = self.timeout.into_iter().fold(solver, Solver::timeout);
        let threads = self.machine.threads();
        let solver = solver.vectors(self.machine.vectors()).threads(threads);
        solver.with_context(|| format!("cannot start {threads} threads"))
    }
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
        self.estimate.then_some(Probes::new(self.probes, self.seed))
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
            Engine::Dlx => "Dancing links, with reductions before and beside them",
            Engine::DlxPlain => "Dancing links alone",
            Engine::Simd => "The whole search in vectors: the fastest",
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
