//! What to read.

use std::ffi::OsString;

use clap::{Args, ValueEnum};
use sudoku_dlx::{Encoding, Form, Input};

use super::BoardFlags;
use crate::input::Argument;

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

    /// The same for the solution
    #[arg(long, value_name = "NAME")]
    solution: Option<String>,

    /// Take a full grid below a puzzle as its solution, even without a label that says so
    #[arg(long)]
    pair: bool,

    /// Leave out these rules, keys or columns, with commas; otherwise a rule that is not applied makes its record unsupported
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    ignore: Vec<String>,

    /// The encoding, such as windows-1251 or shift_jis [default: UTF-8, or UTF-16 by its mark]
    #[arg(long, value_name = "NAME")]
    pub encoding: Option<Encoding>,

    #[command(flatten)]
    pub board: BoardFlags,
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
    /// The input that `argument` names, to be read as these flags say.
    pub fn input(&self, argument: &Argument) -> Input<'static> {
        let form = self.from.map(|name| match name {
            FormName::Text => Form::Text,
            FormName::Csv => Form::Csv,
            FormName::Tsv => Form::Tsv,
            FormName::Json => Form::Json,
            FormName::Xml => Form::Xml,
        });
        let input = form.into_iter().fold(argument.input().rules(self.board.rules()), Input::form);
        let input = self.encoding.into_iter().fold(input, Input::encoding);
        let input = self.ignore.iter().fold(input, |input, name| input.ignore(name));
        let input = if self.pair { input.paired() } else { input };
        let input = self.solution.as_deref().into_iter().fold(input, Input::solution);
        self.column.as_deref().into_iter().fold(input, Input::column)
    }
}
