//! What the walkthrough and the board share: their drawing, and the JSON that it is made from.
//!
//! Cells count from 0 in reading order, a candidate is `9 * cell + digit - 1`, and houses are rows,
//! columns and boxes from 0.

use serde_json::{Map, Value, json};

use crate::logic::{Figure, Link, ProofLine, Step};
use crate::puzzle::{Candidate, Cells, PuzzleView};

pub const BROWSER: &str = include_str!("browser.js");
pub const DRAWING: &str = include_str!("drawing.js");
pub const PROOF: &str = include_str!("proof.js");
pub const SHAPES: &str = include_str!("shapes.js");
pub const SHEET: &str = include_str!("sheet.js");
pub const THEME: &str = include_str!("theme.css");

pub const SEVERAL_SOLUTIONS: &str = "The puzzle has more than one solution.";

/// That `puzzle` has no solution, and why.
pub fn no_solution(puzzle: PuzzleView) -> String {
    let cause = match puzzle.clash() {
        Some(clash) => format!(": {clash}"),
        None if puzzle.clashing_cells().is_empty() => {
            ". No givens clash, but every way to fill it fails".into()
        }
        None => ": its givens break a rule".into(),
    };
    format!("The puzzle has no solution{cause}.")
}

pub fn step(step: &Step) -> Value {
    json!({
        "name": step.name(),
        "text": step.text(),
        "effect": step.effect(),
        "rating": step.rating().to_string(),
        "isSingle": step.technique().is_single(),
        "place": candidate_numbers(step.placement().as_slice()),
        "eliminate": candidate_numbers(step.eliminations()),
        "figure": figure(step.figure()),
        "lines": step.lines().iter().map(line).collect::<Value>(),
    })
}

fn line(line: &ProofLine) -> Value {
    let ProofLine { text, depth, after, .. } = line;
    let mut figure = figure(&line.figure);
    line.tried.inspect(|&tried| figure["tried"] = candidate_numbers(&[tried]));
    line.supposed.inspect(|&it| figure["supposed"] = candidate_numbers(&[it]));
    json!({"text": text, "depth": depth, "after": after, "figure": figure})
}

/// An object without the lists that are empty, since a hard puzzle has thousands of figures.
pub fn figure(figure: &Figure) -> Value {
    let arrow = |link: &Link| json!([link.from.index(), link.to.index(), link.is_strong]);
    let lists = [
        ("houses", figure.houses.iter().map(|house| house.index()).collect()),
        ("cells", cell_numbers(figure.cells)),
        ("marked", candidate_numbers(&figure.marked)),
        ("denied", candidate_numbers(&figure.denied)),
        ("arrows", figure.links.iter().map(arrow).collect()),
    ];
    let filled = lists.into_iter().filter(|(_, list)| list.get(0).is_some());
    filled.map(|(name, list)| (name.into(), list)).collect::<Map<_, _>>().into()
}

pub fn cell_numbers(cells: Cells) -> Value {
    cells.into_iter().map(|cell| cell.index()).collect()
}

fn candidate_numbers(candidates: &[Candidate]) -> Value {
    candidates.iter().map(|candidate| candidate.index()).collect()
}
