//! A position as the page sends it, and what the rules alone say of it.

use serde_json::{Value, json};

use super::http::Response;
use super::routes::text;
use crate::logic::Reduction;
use crate::puzzle::{ALL_DIGITS, CELLS, Candidate, Cell, Cells, Puzzle, PuzzleView, digit_bit};
use crate::write::web::{candidate_numbers, cell_numbers};

/// The state of a game. Unlike in a [`Puzzle`], a lone pencil mark is not an entry.
pub struct Game {
    /// The puzzle as it was set. If it has no givens, the player's entries count as the givens.
    pub original: Puzzle,
    /// The original with the entries.
    pub filled: Puzzle,
    /// `filled`, with its open cells limited to the player's pencil marks.
    pub position: Puzzle,
    pub open: Cells,
}

impl Game {
    /// Reads the `puzzle` as a line, and for each cell a digit or 0 in `entries` and a set in `marks`.
    pub fn read(asked: &Value) -> Result<Self, Response> {
        let givens: Puzzle = text(asked, "puzzle")?.parse().map_err(Response::malformed)?;
        let (entries, marks) =
            (each_cell(asked, "entries", 9)?, each_cell(asked, "marks", ALL_DIGITS)?);
        let (mut filled, mut position, mut open) = (givens, givens, Cells::NONE);
        for (cell, _) in Cell::all().zip(givens.digits()).filter(|&(_, given)| given == 0) {
            let index = cell.index();
            if entries[index] != 0 {
                filled.candidates[index] = digit_bit(entries[index] as u8);
                position.candidates[index] = filled.candidates[index];
                continue;
            }
            open |= cell.into();
            if marks[index] != 0 {
                position.candidates[index] &= marks[index];
            }
        }
        let original = if givens == Puzzle::EMPTY { filled } else { givens };
        Ok(Self { original, filled, position, open })
    }

    /// The clashes and candidates that the page shows after every edit. This needs no search.
    pub fn look(&self) -> Value {
        let [legal, marked] =
            [&self.filled, &self.position].map(|it| Reduction::by_rules(it, self.open));
        json!({
            "clues": PuzzleView::from(&self.original).clues(),
            "clashes": cell_numbers(self.filled.clashing_cells()),
            "isSolved": self.open.is_empty() && self.original.is_solved_by(&self.filled),
            "legal": &legal.left().candidates[..],
            "left": left(&marked),
        })
    }
}

/// The candidates that are left, and those that are ready to fill in.
pub fn left(reduction: &Reduction) -> Value {
    let singles: Vec<Candidate> = reduction.singles().collect();
    json!({"candidates": &reduction.left().candidates[..], "ready": candidate_numbers(&singles)})
}

fn each_cell(asked: &Value, key: &str, largest: u16) -> Result<[u16; CELLS], Response> {
    let number = |it: &Value| u16::try_from(it.as_u64()?).ok().filter(|&it| it <= largest);
    let numbers: Option<Vec<_>> =
        asked[key].as_array().and_then(|it| it.iter().map(number).collect());
    let cause = || Response::malformed(format!("`{key}` must be 81 numbers from 0 to {largest}"));
    numbers.and_then(|it| it.try_into().ok()).ok_or_else(cause)
}
