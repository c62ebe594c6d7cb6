//! All that a setter's form says of a puzzle beyond its board and its candidates.

use serde_json::{Map, Value, json};

use super::{FullGrid, FurtherRule};
use crate::puzzle::{PuzzleView, each_bit};

/// A puzzle's further rules, with the form that it is written in.
#[derive(Clone, Debug)]
pub struct FurtherRules {
    /// In order and each once, so that equal puzzles have equal lists.
    rules: Vec<FurtherRule>,
    form: SetterForm,
    /// A drawing that shows none of the rules, in words. It may stand for a rule that cannot be read.
    pub stray_drawing: Option<String>,
}

/// The text that a puzzle came in. It is kept, so that writing the puzzle loses nothing of it.
#[derive(Clone, Debug)]
pub enum SetterForm {
    /// The ISS text of the board and the rules, without the givens.
    Iss(String),
    /// An f-puzzles document, whose `grid` has an object for each cell.
    FPuzzles(Value),
}

impl FurtherRules {
    pub fn new(mut rules: Vec<FurtherRule>, form: SetterForm) -> Self {
        rules.sort_unstable();
        rules.dedup();
        Self { rules, form, stray_drawing: None }
    }

    pub fn rules(&self) -> &[FurtherRule] {
        &self.rules
    }

    /// The first rule that the full `grid` breaks, in words.
    pub fn fault(&self, grid: PuzzleView) -> Option<String> {
        let digits = grid.digits().into_iter().map(i32::from).collect();
        let grid = FullGrid { board: grid.board(), digits };
        let broken = self.rules.iter().find(|rule| !rule.meaning().holds(&grid))?;
        Some(format!("{} does not hold", broken.described(grid.board)))
    }

    /// One line that reads back as `puzzle`, whose rules these are.
    pub fn line(&self, puzzle: PuzzleView) -> String {
        match &self.form {
            SetterForm::Iss(rules) => {
                format!("{rules}{}", iss_givens(puzzle, rules.rfind('.') == Some(0)))
            }
            SetterForm::FPuzzles(document) => link(document.clone(), puzzle),
        }
    }
}

/// `r2c11`, given from 0, as ISS text spells it: `R2Cb`.
pub fn iss_cell((row, column): (usize, usize)) -> String {
    let symbol = |index: usize| char::from_digit(index as u32 + 1, 36).unwrap_or('?');
    format!("R{}C{}", symbol(row), symbol(column))
}

/// The rule without a name. If it `is_needed`, it names a cell even where all are blank, since a line with
/// one rule would be read together with the next.
fn iss_givens(puzzle: PuzzleView, is_needed: bool) -> String {
    let (mut text, all) = (String::new(), puzzle.board().all_digits());
    let names_first = is_needed && puzzle.cells().all(|digits| digits == all);
    for (cell, digits) in puzzle.cells().enumerate() {
        let name = || iss_cell(puzzle.board().position(cell));
        if digits == 0 {
            // A cell that is named twice has what both lists allow.
            text += &format!("~{0}_1~{0}_2", name());
        } else if digits != all || cell == 0 && names_first {
            text += &format!("~{}", name());
            each_bit(digits).for_each(|bit| text += &format!("_{}", bit + 1));
        }
    }
    if text.is_empty() { text } else { format!(".{text}") }
}

fn link(mut document: Value, puzzle: PuzzleView) -> String {
    let rows = document["grid"].as_array_mut().into_iter().flatten();
    let cells = rows.filter_map(Value::as_array_mut).flatten().filter_map(Value::as_object_mut);
    for (cell, digits) in cells.zip(puzzle.cells()) {
        set_candidates(cell, digits, puzzle.board().all_digits());
    }
    let packed = lz_str::compress_to_base64(document.to_string().as_str());
    format!("https://f-puzzles.com/?load={packed}")
}

fn set_candidates(cell: &mut Map<String, Value>, digits: u32, all: u32) {
    if cell.remove("given") == Some(Value::Bool(true)) {
        cell.remove("value");
    }
    cell.remove("givenPencilMarks");
    let list: Vec<_> = each_bit(digits).map(|bit| bit + 1).collect();
    if let [digit] = list[..] {
        cell.extend([("value".into(), json!(digit)), ("given".into(), json!(true))]);
    } else if digits == 0 {
        // An empty list of marks means none, so this needs a given outside the marks.
        cell.extend([("value".into(), json!(1)), ("given".into(), json!(true))]);
        cell.insert("givenPencilMarks".into(), json!([2]));
    } else if digits != all {
        cell.insert("givenPencilMarks".into(), json!(list));
    }
}
