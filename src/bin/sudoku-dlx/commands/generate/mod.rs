//! `generate`

mod boards;
mod classic;
mod delivery;

use std::ops::RangeInclusive;

use anyhow::Result;
use clap::Args;
use sudoku_dlx::internal::split_range;
use sudoku_dlx::{Level, Method, Ratings, Recipe, Symmetry, Technique};

use crate::flags::{BoardFlags, Format, OutputFlags, SearchFlags, formats, positive, with_boards};
use crate::status::Status;

const EXAMPLES: &str = "\
Examples:
  sudoku-dlx generate -n 1000 --seed 7 -o minimal.txt
  sudoku-dlx generate -n 20 --level hard --symmetry half-turn
  sudoku-dlx generate --needs x-wing --clues 24..28 --format grid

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

    /// none, half-turn, quarter-turn, mirror or diagonal
    #[arg(long, default_value_t)]
    symmetry: Symmetry,

    /// remove clues from a full grid, or reveal its cells until the solution is unique
    #[arg(long, default_value_t)]
    method: Method,

    /// Leave no redundant clue [default, unless 30 clues or more are asked for]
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

impl Flags {
    fn recipe(&self) -> Recipe {
        let recipe = Recipe::new().method(self.method).symmetry(self.symmetry);
        let recipe = self.level.into_iter().fold(recipe, Recipe::level);
        let recipe = self.rating.into_iter().fold(recipe, Recipe::ratings);
        let recipe = self.needs.into_iter().fold(recipe, Recipe::needs);
        let recipe = self.clues.iter().cloned().fold(recipe, Recipe::clues);
        if self.minimal || self.no_minimal { recipe.minimal(self.minimal) } else { recipe }
    }
}

pub fn run(flags: &Flags) -> Result<Status> {
    let rules = flags.board.rules();
    let board = rules.board(rules.size().unwrap_or(9))?;
    if board.is_classic() { classic::run(flags) } else { boards::run(flags, &board) }
}
