//! The forms in which setters keep puzzles with further rules. Each states its own board, so it reads the
//! same among any others. docs/setters.md describes them.

mod draft;
mod fpuzzles;
mod iss;
mod iss_rules;
mod iss_text;
mod jigsaw;
mod killer;
mod link;
mod samurai;

use std::ops::Range;

pub use fpuzzles::{is_fpuzzles, is_fpuzzles_key};
pub use iss_text::{IssLine, IssRun};
pub use jigsaw::{is_region_map, region_map};
pub use samurai::SamuraiRows;

use super::line_puzzle::LinePuzzle;
use super::plain::Plain;
use super::{Cause, Notation, TextLine};
use crate::names::letters;
use crate::puzzle::{BoardPuzzle, Rules};

/// What the user has said that bears on puzzles in these forms.
#[derive(Clone, Default)]
pub struct SetterOptions {
    /// These hold beside the puzzle's own.
    pub rules: Rules,
    /// The names of the rules to leave out.
    pub ignored: Vec<String>,
    /// Whether all the ISS text of the input is one puzzle.
    pub is_one_puzzle: bool,
}

impl SetterOptions {
    fn ignores(&self, name: &str) -> bool {
        self.ignored.iter().any(|it| letters(it) == letters(name))
    }
}

#[derive(Clone, Copy, PartialEq)]
enum OneLineForm {
    Iss,
    Link,
    SumoCue,
    ShortKiller,
}

/// The first puzzle in `line` that is in one of these forms.
fn find(line: &[u8]) -> Option<(Range<usize>, OneLineForm)> {
    let with = |range: Option<Range<usize>>, form| range.map(|range| (range, form));
    // Each form has a letter or an arrow, and most lines have neither.
    if !line.iter().fold(false, |any, &byte| any | (byte > b';')) {
        return None;
    }
    with(iss_text::find(line), OneLineForm::Iss)
        .or_else(|| with(link::find(line), OneLineForm::Link))
        .or_else(|| with(killer::find_sumocue(line), OneLineForm::SumoCue))
        .or_else(|| with(killer::find_short(line), OneLineForm::ShortKiller))
}

/// Whether `line` has a puzzle in one of these forms, be it damaged or unsupported.
pub fn has_setter_form(line: &[u8]) -> bool {
    find(line).is_some()
}

fn syntax(cause: impl Into<String>) -> Cause {
    Cause::Syntax(cause.into())
}

/// `text` with each `%7E` and the like turned into its character.
fn percent_decoded(text: &str) -> String {
    percent_encoding::percent_decode_str(text).decode_utf8_lossy().into()
}

impl Notation {
    /// What `plain` is, if it has a puzzle in one of these forms.
    pub(super) fn setter_line(&self, plain: &Plain) -> Option<TextLine> {
        let whole = 0..plain.bytes.len();
        if plain.bytes.trim_ascii_start().starts_with(b"{") {
            let json = plain.text(whole.clone());
            if is_fpuzzles(json.trim()) {
                return Some(TextLine::Puzzle(LinePuzzle::new(self.read_fpuzzles(&json), whole)));
            }
        }
        let (range, form) = find(&plain.bytes)?;
        if form == OneLineForm::Iss && IssLine::of(&plain.bytes).is_some_and(IssLine::is_one_rule) {
            return Some(TextLine::IssRule);
        }
        let (text, options) = (plain.text(range.clone()), &*self.setter_options);
        let puzzle = match form {
            OneLineForm::Iss => iss::read(&iss_text::of_address(&text), options),
            OneLineForm::Link => link::document(&text).and_then(|it| fpuzzles::read(it, options)),
            OneLineForm::SumoCue => killer::sumocue(&text).and_then(|it| iss::read(&it, options)),
            OneLineForm::ShortKiller => killer::short(&text).and_then(|it| iss::read(&it, options)),
        };
        let mut rest = plain.bytes.to_vec();
        rest[range.clone()].fill(b' ');
        let mut found = LinePuzzle::new(puzzle, range);
        if let Ok(puzzle) = &found.puzzle {
            let beside = Self::new(puzzle.board()).find_puzzle(&Plain::new(&rest));
            match beside {
                _ if has_setter_form(&rest) => found.puzzle = Err(Cause::TwoPuzzles),
                Some(LinePuzzle { puzzle: Ok(other), .. }) if are_rivals(puzzle, &other) => {
                    found.puzzle = Err(Cause::TwoPuzzles)
                }
                Some(LinePuzzle { puzzle: Ok(givens), solutions, range })
                    if !givens.view().is_full() =>
                {
                    found.range =
                        found.range.start.min(range.start)..found.range.end.max(range.end);
                    (found.puzzle, found.solutions) = (with_givens(puzzle, &givens), solutions);
                }
                Some(other) => found.solutions = [vec![other.puzzle], other.solutions].concat(),
                None => {}
            }
        }
        Some(TextLine::Puzzle(found))
    }

    /// The puzzle of some lines of ISS text.
    pub(super) fn read_iss(&self, lines: &str) -> Result<BoardPuzzle, Cause> {
        iss::read(&iss_text::joined(lines), &self.setter_options)
    }

    /// Whether a blank line may part a puzzle from the rules below it.
    pub fn is_one_puzzle(&self) -> bool {
        self.setter_options.is_one_puzzle
    }

    /// The puzzle of an f-puzzles document.
    pub fn read_fpuzzles(&self, json: &str) -> Result<BoardPuzzle, Cause> {
        fpuzzles::read(fpuzzles::parse(json)?, &self.setter_options)
    }

    /// The solution within `text`, if that has an f-puzzles link or is such a document.
    pub fn solution_within(&self, text: &str) -> Option<Result<BoardPuzzle, Cause>> {
        let document = match link::find(text.as_bytes()) {
            Some(range) => link::document(text.get(range)?).ok()?,
            None if is_fpuzzles(text) => fpuzzles::parse(text).ok()?,
            None => return None,
        };
        fpuzzles::solution(&document, self)
    }
}

/// Whether each has a given that the other lacks, and `other` is no solution.
fn are_rivals(puzzle: &BoardPuzzle, other: &BoardPuzzle) -> bool {
    let has_own = |one: &BoardPuzzle, other: &BoardPuzzle| {
        one.view().cells().zip(other.view().cells()).any(|(a, b)| a.is_power_of_two() && a != b)
    };
    !other.view().is_full() && has_own(puzzle, other) && has_own(other, puzzle)
}

/// `puzzle` with only the candidates that `givens` has too.
pub fn with_givens(puzzle: &BoardPuzzle, givens: &BoardPuzzle) -> Result<BoardPuzzle, Cause> {
    let (own, other) = (puzzle.view(), givens.view());
    if own.board().cells() != other.board().cells() || other.further.is_some() {
        return Err(syntax(format!("these rules are for {}, and fit no such puzzle", own.board())));
    }
    Ok(own.with_candidates(own.cells().zip(other.cells()).map(|(a, b)| a & b).collect()))
}
