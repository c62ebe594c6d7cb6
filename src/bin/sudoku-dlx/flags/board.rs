//! The size, the shape and the rules of the board.

use std::path::Path;

use clap::{Arg, Args};
use sudoku_dlx::{Rule, Rules};

use crate::input::Argument;

// They are hidden, unless a command shows them `with_boards`.
#[derive(Args)]
#[command(next_help_heading = "Board")]
pub struct BoardFlags {
    /// Boxes of R rows and C columns, on a board of R times C rows [default: by the number of cells]
    #[arg(long = "box", value_name = "RxC", value_parser = box_shape, hide = true)]
    boxes: Option<(usize, usize)>,

    /// Rules for all puzzles, with commas: x, windoku, samurai
    #[arg(long, value_delimiter = ',', hide = true)]
    rules: Vec<Rule>,

    /// Jigsaw regions in place of boxes: one symbol for each cell, or a file of them
    #[arg(long, value_name = "MAP", conflicts_with = "boxes", value_parser = region_map, hide = true)]
    regions: Option<RegionMap>,

    /// The symbols of the digits [default: 1-9 then A-Z, or 0-F or A-P if the puzzles have those]
    #[arg(long, hide = true)]
    symbols: Option<String>,
}

#[derive(Clone)]
struct RegionMap {
    /// The map or the name of its file.
    argument: String,
    map: String,
}

impl BoardFlags {
    /// What these flags read.
    pub fn arguments(&self) -> Option<Argument> {
        self.regions.as_ref().map(|it| Argument::new(it.argument.as_ref(), "--regions"))
    }

    pub fn rules(&self) -> Rules {
        let rules = self.rules.iter().copied().fold(Rules::new(), Rules::rule);
        let rules =
            self.boxes.iter().fold(rules, |rules, &(rows, columns)| rules.boxes(rows, columns));
        let rules = self.regions.iter().fold(rules, |rules, it| rules.regions(&it.map));
        self.symbols.as_deref().into_iter().fold(rules, Rules::symbols)
    }
}

pub fn with_boards(flag: Arg) -> Arg {
    if flag.get_help_heading() == Some("Board") { flag.hide(false) } else { flag }
}

fn box_shape(text: &str) -> Result<(usize, usize), &'static str> {
    let shape = text
        .split_once(['x', 'X'])
        .and_then(|(rows, columns)| Some((rows.parse().ok()?, columns.parse().ok()?)));
    shape.ok_or("expected rows and columns, such as 2x3")
}

fn region_map(text: &str) -> std::io::Result<RegionMap> {
    let map = if Path::new(text).is_file() { std::fs::read_to_string(text)? } else { text.into() };
    Ok(RegionMap { argument: text.into(), map })
}
