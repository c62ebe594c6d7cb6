//! `hint`

use std::ffi::OsString;

use anyhow::{Result, bail};
use clap::Args;
use sudoku_dlx::{Puzzle, RecordStatus, Task, Verdict};

use super::explain::{FORMATS, NEGATIVE};
use crate::batch::BatchRun;
use crate::flags::{BatchFlags, Format, NestedFlag, TechniqueFlags, with_formats};
use crate::input::Argument;
use crate::status::Status;

const EXAMPLES: &str = "\
Examples:
  sudoku-dlx hint position.txt
  sudoku-dlx hint --original puzzle.txt position.txt

The position may have pencil marks. A cell with one mark counts as filled.";

const PROMPT: &str = "Paste the position: 81 cells with . or 0 for a blank, a grid, or pencil marks. \
    End with Ctrl-D.";
const ADVICE: &str = "note: if you have entered digits, --original PUZZLE tells which are wrong";

#[derive(Args)]
#[command(after_help = EXAMPLES, mut_args(with_formats(&[Format::Html])))]
pub struct Flags {
    /// The puzzle as it was set, to find wrong entries and wrongly erased marks
    #[arg(long, value_name = "FILE|PUZZLE", visible_alias = "puzzle")]
    original: Option<OsString>,

    #[command(flatten)]
    allowed: TechniqueFlags,

    #[command(flatten)]
    nested: NestedFlag,

    #[command(flatten)]
    batch: BatchFlags,
}

pub fn run(flags: &Flags) -> Result<Status> {
    let other_inputs =
        Vec::from_iter(flags.original.as_deref().map(|it| Argument::new(it, "--original")));
    let task = match other_inputs.first() {
        Some(argument) => Task::hint_against(&original(argument, flags)?, flags.allowed.techniques),
        None => Task::hint(flags.allowed.techniques),
    };
    let task = flags.nested.apply(task);
    let advice = flags.original.is_none().then_some((RecordStatus::None, ADVICE));
    BatchRun {
        negative: NEGATIVE,
        formats: FORMATS,
        other_inputs,
        prompt: Some(PROMPT),
        advice,
        ..BatchRun::new(task, &flags.batch)
    }
    .run()
}

/// The one puzzle that `argument` stands for. It must be unique.
fn original(argument: &Argument, flags: &Flags) -> Result<Puzzle> {
    let (name, puzzles) = (&argument.name, argument.read_all(argument.input())?);
    let [puzzle] = puzzles[..] else { bail!("{name}: several puzzles, but --original takes one") };
    match flags.batch.search.solver()?.check(&puzzle) {
        Verdict::None => bail!("{name}: the original has no solution"),
        Verdict::Multiple => {
            bail!("{name}: the original has several solutions, so no entry is right or wrong")
        }
        _ => Ok(puzzle),
    }
}
