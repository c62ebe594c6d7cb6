//! `generate`

use std::ffi::{OsStr, OsString};
use std::ops::RangeInclusive;
use std::path::Path;
use std::time::Instant;

use anyhow::Result;
use clap::Args;
use sudoku_dlx::internal::wording::{counted, grouped, split_range};
use sudoku_dlx::{
    CluePattern, Input, Level, Method, Progress, Ratings, Recipe, RecordStatus, Symmetry,
    Technique, WriteOptions,
};

use crate::console::{self, Bar};
use crate::figures::{abbreviated, duration};
use crate::flags::{
    BoardFlags, Format, OutputFlags, SearchFlags, Seed, formats, positive, with_boards,
};
use crate::input::{Argument, described};
use crate::interrupt;
use crate::status::Status;

const EXAMPLES: &str = "\
Examples:
  sudoku-dlx generate -n 1000 --seed 7 -o minimal.txt
  sudoku-dlx generate -n 20 --level hard --symmetry half-turn
  sudoku-dlx generate --needs x-wing --clues 24..28 --format grid
  sudoku-dlx generate -n 20 --pattern heart.txt

Every puzzle has one solution, and no two are equivalent. A seed gives the same puzzles everywhere.";

#[derive(Args)]
#[command(after_help = EXAMPLES, mut_args(with_boards))]
#[command(mut_args(|flag| if flag.get_id() == "engine" { flag.hide(true) } else { flag }))]
pub struct Flags {
    /// How many puzzles to make
    #[arg(short = 'n', long, value_name = "N", default_value = "1", value_parser = positive)]
    count: u64,

    /// The seed of the puzzles [default: drawn, and shown]
    #[arg(long)]
    seed: Option<u64>,

    /// easy, medium, hard or diabolical
    #[arg(long)]
    level: Option<Level>,

    /// A rating from A to B; either end may be left out
    #[arg(long, value_name = "A..B")]
    rating: Option<Ratings>,

    /// A technique that the solve uses; without a level or rating, its hardest
    #[arg(long, value_name = "TECHNIQUE")]
    needs: Option<Technique>,

    /// From A to B clues; either end may be left out
    #[arg(long, value_name = "A..B", value_parser = clues)]
    clues: Option<RangeInclusive<usize>>,

    /// Clues in just these cells: 81 characters, or a file, where anything but . or 0 marks a clue
    #[arg(long, value_name = "CELLS", conflicts_with = "method")]
    pattern: Option<OsString>,

    /// none, half-turn, quarter-turn, mirror or diagonal
    #[arg(long, default_value_t)]
    symmetry: Symmetry,

    /// remove clues from a full grid, or reveal its cells until the solution is unique
    #[arg(long, default_value_t)]
    method: Method,

    /// Leave no redundant clue [default, unless a pattern or 30 clues or more are asked for]
    #[arg(long, conflicts_with = "no_minimal")]
    minimal: bool,

    /// Allow redundant clues
    #[arg(long)]
    no_minimal: bool,

    #[command(flatten)]
    board: BoardFlags,

    /// How to write the puzzles [default: grid for one puzzle on a terminal, else line]
    #[arg(long, ignore_case = true, help_heading = "Output", value_parser = formats(&[]))]
    format: Option<Format>,

    #[command(flatten)]
    output: OutputFlags,

    #[command(flatten)]
    search: SearchFlags,
}

fn clues(text: &str) -> Result<RangeInclusive<usize>, &'static str> {
    let (low, high) = split_range(text);
    let range = || {
        Some(low.map_or(Ok(0), str::parse).ok()?..=high.map_or(Ok(usize::MAX), str::parse).ok()?)
    };
    let range = range().filter(|range| !range.is_empty() && !text.trim().is_empty());
    range.ok_or("expected a number, or a range from low to high such as 24..28")
}

fn pattern(argument: &OsStr) -> Result<CluePattern> {
    // A pattern with a cell too few must be told as that, and not as a missing file.
    let is_typed =
        |text: &&str| text.len() > 60 && !text.contains('/') && !Path::new(text).exists();
    let input = match argument.to_str().filter(is_typed) {
        Some(text) => Input::text(text).name("--pattern"),
        None => Argument::file_or_stdin(Some(argument))?.input(),
    };
    input.clue_pattern().map_err(described)
}

impl Flags {
    fn recipe(&self) -> Result<Recipe> {
        let recipe = Recipe::new().method(self.method).symmetry(self.symmetry);
        let recipe = self.level.into_iter().fold(recipe, Recipe::level);
        let recipe = self.rating.into_iter().fold(recipe, Recipe::ratings);
        let recipe = self.needs.into_iter().fold(recipe, Recipe::needs);
        let recipe = self.clues.iter().cloned().fold(recipe, Recipe::clues);
        let recipe = self
            .pattern
            .as_deref()
            .map(pattern)
            .transpose()?
            .into_iter()
            .fold(recipe, Recipe::pattern);
        Ok(if self.minimal || self.no_minimal { recipe.minimal(self.minimal) } else { recipe })
    }
}

pub fn run(flags: &Flags) -> Result<Status> {
    let (rules, seed, progress) =
        (flags.board.rules(), Seed::given_or_drawn(flags.seed), Progress::new());
    let board = rules.board(rules.size().unwrap_or(9))?;
    let solver = flags.search.solver()?.progress(&progress).interrupt(interrupt::catch()?);
    let generation = solver.generation(&board, &flags.recipe()?, seed.value)?;
    if !(generation.is_minimal()
        || flags.no_minimal
        || flags.pattern.is_some()
        || flags.output.quiet)
    {
        console::say(match board.is_classic() {
            true => "note: with so many clues, the puzzles need not be minimal; --minimal insists",
            false => {
                "note: the puzzles need not be minimal; --minimal insists, and may take very long"
            }
        });
    }
    seed.announce(&flags.output);

    let pattern = flags.pattern.as_deref().map(|it| Argument::new(it, "--pattern"));
    let read: Vec<_> = pattern.into_iter().chain(flags.board.arguments()).collect();
    let format = match flags.format {
        None => flags.output.ending().format_among(&[Format::Csv, Format::Jsonl])?,
        format => format,
    };
    let (mut output, bar) = (flags.output.open(&read)?, Bar::new(flags.output.quiet));
    let options = output.options(WriteOptions::new(), format);
    let mut latest = (0, Instant::now());
    let totals = bar.during(
        || show(&bar, &progress, &mut latest),
        || generation.pipe(flags.count, &options, bar.beside(&mut output), |it| bar.say(it)),
    )?;
    if totals.is_complete {
        output.finish()?;
        if flags.output.stats || bar.is_wanted() && (totals.records() > 1 || bar.is_long()) {
            let (made, time) = (totals.of(RecordStatus::Ok), bar.elapsed().as_secs_f64());
            let late = match totals.of(RecordStatus::Timeout) {
                0 => String::new(),
                late => format!(", {} timeout", grouped(late)),
            };
            let (puzzles, rate) = (counted(made, "puzzle"), abbreviated(made as f64 / time));
            console::say(&format!("{puzzles}, {rate}/s, in {}{late}", duration(time)));
        }
    }
    Ok(Status::of(&totals, &[]))
}

/// `latest` is the number of puzzles at the last look, and when it was first seen.
fn show(bar: &Bar, progress: &Progress, latest: &mut (u64, Instant)) {
    if progress.records() > latest.0 {
        *latest = (progress.records(), Instant::now());
    }
    let (puzzles, attempts) =
        (counted(latest.0, "puzzle"), counted(progress.attempts(), "attempt"));
    bar.update(
        progress.share(),
        &match latest.1.elapsed().as_secs() {
            0..3 => puzzles,
            seconds => format!("{puzzles}; none in the last {seconds}s, {attempts} so far"),
        },
    );
}
