//! `completions`

use anyhow::Result;
use clap::{Args, CommandFactory};
use clap_complete::Shell;

use crate::Cli;
use crate::output::Output;
use crate::status::Status;

const EXAMPLES: &str = "\
Examples:
  source <(sudoku-dlx completions bash)
  sudoku-dlx completions fish > ~/.config/fish/completions/sudoku-dlx.fish";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Flags {
    /// The shell to write them for
    shell: Shell,
}

pub fn run(flags: &Flags) -> Result<Status> {
    let mut script = Vec::new();
    clap_complete::generate(flags.shell, &mut Cli::command(), env!("CARGO_BIN_NAME"), &mut script);
    // For bash, clap_complete spells the hyphen of the name in two ways, so that no subcommand's case matches.
    let script = String::from_utf8(script)?.replace("sudoku__subcmd__dlx", "sudoku__dlx");
    Output::open(None)?.write_whole(script.as_bytes())?;
    Ok(Status::Good)
}
