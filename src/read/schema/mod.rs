//! How to read one input, as its first bytes and the user's options tell it.

mod board;
mod boxes;
mod form;

use std::sync::Arc;

pub use board::{Arrival, decide};

use super::table::Table;
use super::text::TextLayout;
use super::{Encoding, Form, InputInfo};
use crate::names::letters;
use crate::notation::Notation;
use crate::notation::setters::SetterOptions;
use crate::puzzle::{Board, Rules};

/// What the user has said about an input.
#[derive(Clone, Default)]
pub struct ReadOptions {
    pub form: Option<Form>,
    /// The columns, keys or attributes that hold the puzzle, its solution and its prediction.
    pub column: Option<String>,
    pub solution: Option<String>,
    pub prediction: Option<String>,
    /// Whether the claims of the records are a model's answers. Solutions are then fields like any other.
    pub reads_predictions: bool,
    /// The rules and fields to leave out.
    pub ignored: Vec<String>,
    pub rules: Rules,
    pub encoding: Option<Encoding>,
    /// Whether a full grid below a puzzle is its solution.
    pub is_paired: bool,
    /// Whether all the ISS text of the input is one puzzle.
    pub is_one_puzzle: bool,
}

impl ReadOptions {
    /// The notation of `board`, in which a puzzle in a setter's form also has these `rules`.
    pub fn notation(&self, board: &Board, rules: Rules) -> Notation {
        let (ignored, is_one_puzzle) = (self.ignored.clone(), self.is_one_puzzle);
        Notation::new(board).with_options(SetterOptions { rules, ignored, is_one_puzzle })
    }

    pub fn ignores(&self, name: &str) -> bool {
        self.ignored.iter().any(|it| letters(it) == letters(name))
    }
}

#[derive(Clone)]
pub enum Syntax {
    Text(TextLayout),
    Table(Table),
    Json,
    Xml,
}

/// How to read the records of one input.
#[derive(Clone)]
pub struct Schema {
    pub syntax: Syntax,
    pub notation: Notation,
    pub options: Arc<ReadOptions>,
    pub info: Arc<InputInfo>,
    /// The bytes before the first block.
    pub start: usize,
}

impl Schema {
    /// Whether both read the same records from the same text.
    pub fn reads_like(&self, other: &Self) -> bool {
        self.notation.board() == other.notation.board()
            && match (&self.syntax, &other.syntax) {
                (Syntax::Table(own), Syntax::Table(other)) => own.puzzle == other.puzzle,
                _ => self.info.form == other.info.form,
            }
    }
}

/// Whether a `word` is a puzzle on some board, or may have been one before it was damaged.
pub fn looks_like_a_puzzle(word: &[u8]) -> bool {
    let size = word.len().isqrt();
    let is_cell = |&it: &u8| {
        it.is_ascii_digit()
            || it.is_ascii_uppercase()
            || b".-_*?".contains(&it)
            || size > 9 && it.is_ascii_lowercase()
    };
    let has_a_size = size * size == word.len() && Rules::SIZES.contains(&size) || word.len() > 255;
    has_a_size && word.iter().all(is_cell) || Notation::classic().looks_like_a_puzzle(word)
}
