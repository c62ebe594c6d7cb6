//! `trace`

use std::sync::atomic::Ordering::Relaxed;

use anyhow::{Context, Result, bail, ensure};
use clap::Args;
use sudoku_dlx::internal::engines::{Budget, Runner};
use sudoku_dlx::internal::wording::grouped;
use sudoku_dlx::{Engine, Work};

use crate::console::{self, Bar};
use crate::figures::duration;
use crate::flags::{InputFlags, OutputFlags, SearchFlags};
use crate::input::Argument;
use crate::interrupt;
use crate::picture::trace_plot;
use crate::status::Status;

const EXAMPLES: &str = "\
Example:
  sudoku-dlx trace --engine backtrack puzzle.txt -o trace.svg

It follows the search for the first solution of one puzzle, on any engine but simd.";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Flags {
    #[command(flatten)]
    input: InputFlags,

    #[command(flatten)]
    output: OutputFlags,

    #[command(flatten)]
    search: SearchFlags,
}

pub fn run(flags: &Flags) -> Result<Status> {
    let (arguments, search) = (Argument::list(&flags.input)?, &flags.search);
    let lists = arguments.iter().map(|argument| argument.read_all(flags.input.input(argument)));
    let puzzles = lists.collect::<Result<Vec<_>>>()?.concat();
    let [puzzle] = puzzles[..] else {
        bail!("trace takes one puzzle, not {}; pick one with `convert --nth K`", puzzles.len());
    };
    if flags.output.ending().kind() != "svg" {
        flags.output.ending().format_among(&[])?;
    }
    let output = flags.output.open(&arguments)?;
    ensure!(!output.is_terminal(), "trace writes a picture; name a file for it with -o FILE.svg");

    let (interrupted, bar) = (interrupt::catch()?, Bar::new(flags.output.quiet));
    let engine = search.engine.or(search.named_engine()?.filter(|&engine| engine != Engine::Simd));
    let budget = Budget {
        timeout: search.timeout,
        interrupt: Some(interrupted.clone()),
        ..Budget::default()
    };
    let runner = Runner::new(engine.unwrap_or_default(), search.machine.vectors(), budget);
    let trace = bar.during(|| bar.update(None, "searching"), || runner.trace(&puzzle));
    let trace = trace.context("simd has no steps to trace; use dlx, dlx-plain or backtrack")?;
    if interrupted.load(Relaxed) {
        return Ok(Status::Interrupted);
    }
    output.write_whole(trace_plot(&trace).as_bytes())?;

    if flags.output.stats || bar.is_wanted() {
        let Work { guesses, iterations, .. } = trace.outcome.work;
        let time = duration(bar.elapsed().as_secs_f64());
        console::say(&format!(
            "guesses {}, iterations {}, in {time}",
            grouped(guesses),
            grouped(iterations)
        ));
    }
    if trace.outcome.stop.is_some() {
        console::say("timeout: the plot shows the search so far");
        return Ok(Status::OutOfTime);
    }
    Ok(Status::Good)
}
