//! `play`

use std::io::{ErrorKind, Write};

use anyhow::{Context, Result, anyhow};
use clap::{Arg, Args};
use sudoku_dlx::PlayServer;

use crate::flags::{InputFlags, SearchFlags};
use crate::input::{Argument, described};
use crate::output::Output;
use crate::status::Status;
use crate::{console, interrupt};

const EXAMPLES: &str = "\
Examples:
  sudoku-dlx play
  sudoku-dlx play --port 8080 --no-open puzzles.txt

The browser keeps unfinished games for each port, and the address of the page holds its position.";

#[derive(Args)]
#[command(after_help = EXAMPLES, mut_args(for_the_board))]
pub struct Flags {
    /// The port to listen on, at 127.0.0.1; 0 takes any free one
    #[arg(long, value_name = "N", default_value_t = 8729)]
    port: u16,

    /// Print the address, but do not open a browser
    #[arg(long)]
    no_open: bool,

    #[command(flatten)]
    input: InputFlags,

    #[command(flatten)]
    search: SearchFlags,
}

fn for_the_board(flag: Arg) -> Arg {
    match flag.get_id().as_str() {
        "inputs" => flag.help("Files, - for standard input, or a puzzle itself, to pick from"),
        "timeout" => flag.help("The time allowed for each hint or other question [default: 60]"),
        _ => flag,
    }
}

pub fn run(flags: &Flags) -> Result<Status> {
    let port = flags.port;
    let mut server = PlayServer::bind(port).map_err(|error| match error.kind() {
        ErrorKind::AddrInUse => anyhow!(
            "port {port} is in use, perhaps by a board at http://127.0.0.1:{port}/; choose another \
             with --port, where 0 takes any free one"
        ),
        _ => anyhow!("cannot listen on port {port}: {error}"),
    })?;
    for argument in Argument::named(&flags.input) {
        server.add(flags.input.input(&argument)).map_err(described)?;
    }
    let solver = flags.search.solver()?.interrupt(interrupt::catch()?);
    let address = format!("http://{}/", server.address());
    let mut output = Output::open(None)?;
    writeln!(output, "{address}")?;
    output.finish()?;
    console::say("The board is at that address until you press Ctrl-C.");
    // Detached, the browser and its other tabs outlive a Ctrl-C here.
    if !flags.no_open
        && let Err(error) = open::that_detached(address)
    {
        console::say(&format!(
            "note: open the address yourself, since no browser started: {error}"
        ));
    }
    server.serve(&solver).context("the board's server has failed")?;
    Ok(Status::Interrupted)
}
