//! Where and how to write.

use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Arg, Args};
pub use sudoku_dlx::Format;

use crate::input::Argument;
use crate::output::{FileEnding, Output};

const FORMATS: [(&str, Format); 6] = [
    ("line", Format::Line),
    ("grid", Format::Grid),
    ("csv", Format::Csv),
    ("jsonl", Format::Jsonl),
    ("marks", Format::Marks),
    ("html", Format::Html),
];

/// Parses the four formats that every command has, and these `others`.
pub fn formats(others: &[Format]) -> impl TypedValueParser<Value = Format> + use<> {
    let offered = FORMATS[..4].iter().chain(FORMATS.iter().filter(|(_, it)| others.contains(it)));
    PossibleValuesParser::new(offered.map(|&(name, _)| name)).try_map(|text| {
        let known = FORMATS.iter().find(|(name, _)| name.eq_ignore_ascii_case(&text));
        known.map(|&(_, format)| format).ok_or("not a format")
    })
}

/// Gives `--format` some `others`. Unlike `mut_arg`, `mut_args` keeps the order of the help.
pub fn with_formats(others: &'static [Format]) -> impl Fn(Arg) -> Arg {
    |flag| if flag.get_id() == "format" { flag.value_parser(formats(others)) } else { flag }
}

#[derive(Args)]
#[command(next_help_heading = "Output")]
pub struct OutputFlags {
    /// Write to FILE, which appears whole or not at all; .csv and .jsonl choose the format
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,

    /// Report totals, rate and search work; in csv and jsonl, each record's work too
    #[arg(long)]
    pub stats: bool,

    /// Show no progress, summary or notes
    #[arg(short, long)]
    pub quiet: bool,
}

impl OutputFlags {
    /// The ending of the output's name.
    pub fn ending(&self) -> FileEnding {
        self.output.as_deref().map(FileEnding::of).unwrap_or_default()
    }

    /// Which of the `inputs` the output would replace, under whatever name.
    pub fn replaced<'a>(
        &self,
        inputs: impl IntoIterator<Item = &'a Argument>,
    ) -> Option<&'a Argument> {
        let path = self.output.as_ref()?;
        inputs.into_iter().find(|input| input.is_file(path))
    }

    /// Opens the output, unless it is one of the `inputs`.
    pub fn open<'a>(&self, inputs: impl IntoIterator<Item = &'a Argument>) -> Result<Output> {
        if let Some(input) = self.replaced(inputs) {
            bail!(
                "{}: the output would replace this input, and what it holds would be lost; name another file",
                input.name
            );
        }
        Output::open(self.output.as_deref())
    }
}
