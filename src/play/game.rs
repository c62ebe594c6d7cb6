//! A position as the page sends it.

use serde_json::Value;

use super::http::Response;
use super::layout::{check_board, place_of};
use super::routes::text;
use crate::puzzle::{ALL_DIGITS, BoardPuzzle, CELLS, Cell, Cells, Puzzle, Rules};

/// The state of a game.
pub struct Game {
    /// The puzzle as it was set. While it is typed, the player's entries count as the givens.
    pub original: BoardPuzzle,
    /// The original with the entries.
    pub filled: BoardPuzzle,
    /// `filled` without the candidates that the player has struck out. A lone one that is left is no entry.
    pub position: BoardPuzzle,
    /// The cells without a given or an entry.
    pub open: Vec<usize>,
    /// For each cell, the player's own pencil marks. They may be mere notes, so they rule nothing out.
    pub marks: Vec<u32>,
}

/// Reads the `puzzle` as a line, on the board that any `rules` describe.
pub fn read_puzzle(asked: &Value) -> Result<BoardPuzzle, Response> {
    let rules: Rules =
        asked["rules"].as_str().unwrap_or("").parse().map_err(Response::malformed)?;
    let board = rules.board(rules.size().unwrap_or(9)).map_err(Response::malformed)?;
    let puzzle =
        board.parse(text(asked, "puzzle")?).map_err(|it| Response::malformed(it.cause()))?;
    check_board(puzzle.board()).map_err(Response::malformed)?;
    Ok(puzzle)
}

impl Game {
    /// Reads the moves in `puzzle`: for each place a digit or 0 in `entries`, and sets in `marks` and `struck`.
    pub fn read(puzzle: BoardPuzzle, asked: &Value) -> Result<Self, Response> {
        let board = puzzle.board();
        let layer = |key, largest| -> Result<Vec<u32>, Response> {
            let values = each_place(asked, key, largest)?;
            Ok((0..board.cells()).map(|cell| values[place_of(board, cell)].into()).collect())
        };
        let entries = layer("entries", board.size() as u16)?;
        let (marks, struck) = (layer("marks", ALL_DIGITS)?, layer("struck", ALL_DIGITS)?);
        let (mut filled, mut position, mut open) = (puzzle.clone(), puzzle.clone(), Vec::new());
        for cell in (0..board.cells()).filter(|&cell| puzzle.view().given(cell).is_none()) {
            if entries[cell] == 0 {
                position.set(cell, puzzle.view().candidates(cell) & !struck[cell]);
                open.push(cell);
            } else {
                filled.set(cell, 1 << (entries[cell] - 1));
                position.set(cell, 1 << (entries[cell] - 1));
            }
        }
        let is_being_typed = puzzle.view().classic() == Some(Puzzle::EMPTY);
        let original = if is_being_typed { filled.clone() } else { puzzle };
        Ok(Self { original, filled, position, open, marks })
    }

    /// The open cells of a classic game.
    pub fn open_cells(&self) -> Cells {
        self.open.iter().map(|&cell| Cell::at(cell)).collect()
    }

    /// Whether the player has pencil marks in `cell`, and none of them is among `digits`.
    pub fn marks_lack(&self, cell: usize, digits: u32) -> bool {
        self.marks[cell] != 0 && self.marks[cell] & digits == 0
    }
}

fn each_place(asked: &Value, key: &str, largest: u16) -> Result<[u16; CELLS], Response> {
    let number = |it: &Value| u16::try_from(it.as_u64()?).ok().filter(|&it| it <= largest);
    let numbers: Option<Vec<_>> =
        asked[key].as_array().and_then(|it| it.iter().map(number).collect());
    let cause = || Response::malformed(format!("`{key}` must be 81 numbers from 0 to {largest}"));
    numbers.and_then(|it| it.try_into().ok()).ok_or_else(cause)
}
