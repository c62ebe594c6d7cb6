//! The `sudoku-dlx` command.

mod batch;
mod commands;
mod console;
mod figures;
mod flags;
mod input;
mod interrupt;
mod output;
mod picture;
mod status;
mod summary;

use std::io::{self, ErrorKind};
use std::process::ExitCode;

use clap::error::{ContextKind, ContextValue};
use clap::{CommandFactory, FromArgMatches, Parser};
use sudoku_dlx::internal::wording::PARQUET_THREAD;

use commands::Command;
use input::NothingToRead;
use status::Status;

const EXAMPLES: &str = "\
Examples:
  sudoku-dlx solve puzzles.txt -o solutions.txt
  sudoku-dlx check --engine simd data.csv.gz
  sudoku-dlx count 17.2..............6.....71...576.3...64..2..7....418..9.8....2.......95.....8....

Exit status: 0 all good, 1 a negative answer, 2 bad input, usage or I/O, 3 out of time, 130 Ctrl-C.";

/// Solve, check, count, rate and make Sudoku puzzles, by the million
#[derive(Parser)]
#[command(version, after_help = EXAMPLES, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

fn main() -> ExitCode {
    end_at_any_bug();
    let mut grammar = Cli::command();
    let matches = grammar.try_get_matches_from_mut(std::env::args_os().map(input::shield_puzzle));
    let matches = matches.unwrap_or_else(|error| with_tip(error).exit());
    let cli = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    let status = cli.command.run().unwrap_or_else(|error| {
        if error.downcast_ref().is_some_and(|e: &io::Error| e.kind() == ErrorKind::BrokenPipe) {
            return Status::Good;
        }
        let command = matches.subcommand_name().and_then(|name| grammar.find_subcommand_mut(name));
        match command.filter(|_| error.is::<NothingToRead>()) {
            Some(command) => console::print(&command.render_help().to_string()),
            None => console::say(&format!("{error:#}")),
        }
        Status::Trouble
    });
    status.into()
}

/// Makes a panic on any thread end the run. That of the Parquet decoder is reported as a damaged file.
fn end_at_any_bug() {
    let report = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        if std::thread::current().name() != Some(PARQUET_THREAD) {
            report(panic);
            std::process::abort();
        }
    }));
}

/// Tells someone who has left the command out where it goes.
fn with_tip(mut error: clap::Error) -> clap::Error {
    if let Some(ContextValue::String(word)) = error.get(ContextKind::InvalidSubcommand)
        && input::is_input(word)
    {
        let tip = "that looks like a puzzle or a file of them; put a command before it, such as \
            `solve`, `hint` or `play`";
        error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip.into()]));
    }
    error
}
