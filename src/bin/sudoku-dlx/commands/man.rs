//! `man`: writes the manual page.

use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, CommandFactory};
use clap_mangen::Man;

use crate::Cli;
use crate::output::Output;
use crate::status::Status;

const EXAMPLES: &str = "\
Examples:
  sudoku-dlx man | man -l -
  sudoku-dlx man -o ~/.local/share/man/man1/sudoku-dlx.1";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Flags {
    /// Write to FILE, which appears whole or not at all
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

/// One page, with a section for each command.
pub fn run(flags: &Flags) -> Result<Status> {
    let (mut grammar, mut page) = (Cli::command().disable_help_subcommand(true), Vec::new());
    grammar.build();
    let top = Man::new(grammar.clone());
    for render in [Man::render_title, Man::render_name_section, Man::render_synopsis_section] {
        render(&top, &mut page)?;
    }
    page.extend(section(".SH DESCRIPTION", &grammar).bytes());
    for command in grammar.get_subcommands() {
        page.extend(
            section(&format!(".SH \"sudoku\\-dlx {}\"", command.get_name()), command).bytes(),
        );
        let mut options = Vec::new();
        Man::new(command.clone()).render_options_section(&mut options)?;
        page.extend(String::from_utf8_lossy(&options).replace(".SH ", ".SS ").bytes());
    }
    Output::open(flags.output.as_deref())?.write_whole(&page)?;
    Ok(Status::Good)
}

/// A roff section with the description of `command`, and its examples verbatim.
fn section(heading: &str, command: &clap::Command) -> String {
    let [about, examples] = [command.get_about(), command.get_after_help()].map(|text| {
        let text = text
            .map(ToString::to_string)
            .unwrap_or_default()
            .replace('\\', "\\e")
            .replace('-', "\\-");
        text.lines().map(|line| format!("\\&{line}\n")).collect::<String>()
    });
    format!("{heading}\n{about}.PP\n.nf\n{examples}.fi\n")
}
