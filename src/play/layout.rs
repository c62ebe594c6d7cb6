//! What the page needs in order to show and play a puzzle that is not classic.
//!
//! The page always has 9 x 9 *places*, in reading order. A smaller board takes the top left ones.

use std::array;

use serde_json::{Value, json};

use crate::puzzle::further::Constraints;
use crate::puzzle::{Board, CELLS, FurtherRule, PuzzleView};
use crate::write::drawing::{Ribbon, RuleDrawing};

/// Fails with the reason unless the page can show `board`.
pub fn check_board(board: &Board) -> Result<(), String> {
    let (size, (rows, _)) = (board.size(), board.extent());
    if rows > 9 {
        Err(format!("the board in the browser serves sizes up to 9 x 9, and this is {board}"))
    } else if board.symbols() != &b"123456789"[..size] {
        Err("the board in the browser serves only the digits from 1, and no other symbols".into())
    } else {
        Ok(())
    }
}

/// The text from which `Rules` parse that make `board` and tell its size. The classic board has none.
pub fn rules_text(board: &Board) -> String {
    let boxes = board.boxes().filter(|_| !board.is_classic());
    let by_size = || boxes.map(|(rows, columns)| format!("box={rows}x{columns}"));
    board.rules_as_text().or_else(by_size).unwrap_or_default()
}

pub fn place_of(board: &Board, cell: usize) -> usize {
    let (row, column) = board.position(cell);
    9 * row + column
}

pub fn places_of(board: &Board, cells: impl IntoIterator<Item = usize>) -> Value {
    cells.into_iter().map(|cell| place_of(board, cell)).collect()
}

/// A value for each place: that of its cell, or else the default.
pub fn by_place<T: Default>(board: &Board, of_cell: impl Fn(usize) -> T) -> [T; CELLS] {
    array::from_fn(|place| board.cell_at((place / 9, place % 9)).map_or_else(T::default, &of_cell))
}

/// The `Layout` of page/layout.js.
pub fn layout(puzzle: PuzzleView) -> Value {
    let (board, rules) = (puzzle.board(), puzzle.further_rules());
    let mut constraints = Constraints::new(board);
    rules.iter().for_each(|rule| rule.meaning().constrain(&mut constraints));
    let groups = board.houses().iter().map(|house| &house.cells).chain(&constraints.distinct);
    let rules_at = |cell| {
        let own = rules.iter().filter(|rule| rule.meaning().cells().contains(&cell));
        own.map(|rule| in_words(rule, board)).collect::<Vec<_>>()
    };
    json!({
        "size": board.size(),
        "isClassic": puzzle.classic().is_some(),
        "allowed": &by_place(board, |cell| puzzle.candidates(cell))[..],
        "groups": groups.map(|cells| places_of(board, cells.iter().copied())).collect::<Value>(),
        "rulesAt": &by_place(board, rules_at)[..],
        "sheet": sheet(puzzle),
    })
}

/// For screen readers, which cannot see a total.
fn in_words(rule: &FurtherRule, board: &Board) -> String {
    let total = match rule {
        FurtherRule::Cage(cage) => cage.total,
        FurtherRule::CellSum(sum) => Some(sum.total),
        FurtherRule::Sandwich(sandwich) => Some(sandwich.total),
        FurtherRule::OutsideClue(outside) => Some(outside.clue),
        _ => None,
    };
    rule.described(board) + &total.map_or(String::new(), |total| format!(" of {total}"))
}

/// The `Sheet` of write/web/sheet.js.
fn sheet(puzzle: PuzzleView) -> Value {
    let (board, drawing) = (puzzle.board(), RuleDrawing::of(puzzle).with_houses(puzzle.board()));
    let colour = |ink| format!("#{ink:06x}");
    let ribbon = |it: &Ribbon| {
        let spots: Vec<_> = it.path().collect();
        json!({"spots": spots, "width": it.width, "ink": colour(it.ink), "style": it.style as u8})
    };
    // Boxes that are just the rows are not drawn.
    let has_regions = board.boxes().is_none_or(|(rows, _)| rows > 1);
    let region = |cell| board.region_of(cell).filter(|_| has_regions).unwrap_or_default();
    let inscriptions = drawing.inscriptions.iter();
    json!({
        "size": board.size(),
        "regions": &by_place(board, region)[..],
        "margin": drawing.margin,
        "under": drawing.under.iter().map(ribbon).collect::<Value>(),
        "over": drawing.over.iter().map(ribbon).collect::<Value>(),
        "inscriptions": inscriptions.map(|it| json!([it.text, it.at, it.size])).collect::<Value>(),
        "legend": drawing.legend.iter().map(|(name, ink)| json!([name, ink.map(colour)])).collect::<Value>(),
    })
}
