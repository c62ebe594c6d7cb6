//! Where and how to write.

use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Arg, Args, ValueEnum};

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
