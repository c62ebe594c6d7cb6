//! One self-contained web page that steps through solves: the [`head`], a [`Solve`] for each record,
//! and the [`foot`]. The page's script draws everything from those.

use serde_json::{Value, json};

use super::web;
use crate::logic::Explanation;
use crate::puzzle::{Cells, Puzzle};

/// The page up to the first solve.
pub fn head() -> String {
    let start = "<!doctype html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
        <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
        <title>Sudoku, step by step</title>\n<style>\n";
    let body = include_str!("body.html");
    [start, web::THEME, include_str!("style.css"), "</style>\n</head>\n<body>\n", body].concat()
}

/// The page after the last solve. Its modules are joined into one, and so lose their imports.
pub fn foot() -> String {
    let modules = [
        web::BROWSER,
        web::SHAPES,
        web::SHEET,
        web::DRAWING,
        web::PROOF,
        include_str!("script.js"),
    ];
    let script = modules.map(|module| module.rsplit(".js\";\n").next().unwrap_or(module)).concat();
    format!("<script type=\"module\">\n{script}</script>\n</body>\n</html>\n")
}

/// One puzzle of the page, with its steps or with why it has none.
pub struct Solve<'a> {
    pub line: u64,
    pub title: String,
    /// The answer in a few words for the list of puzzles, and as a sentence.
    pub verdict: String,
    pub summary: String,
    pub puzzle: Option<Puzzle>,
    /// The cells with a mistake.
    pub wrong: Cells,
    pub explanation: Option<&'a Explanation>,
}

impl Solve<'_> {
    pub fn write(self, out: &mut Vec<u8>) {
        let Self { line, title, verdict, summary, puzzle, wrong, explanation } = self;
        let data = json!({
            "line": line,
            "title": title,
            "verdict": verdict,
            "summary": summary,
            "givens": puzzle.map_or(Vec::new(), |puzzle| puzzle.digits().into()),
            "clashes": web::cell_numbers(puzzle.map_or(Cells::NONE, |it| it.clashing_cells())),
            "wrong": web::cell_numbers(wrong),
            "candidates": explanation.map_or(&[][..], |it| &it.start().candidates),
            "steps": explanation.iter().flat_map(|it| it.steps()).map(web::step).collect::<Value>(),
        });
        // Without a `<`, no label can end the element or open a comment.
        let data = data.to_string().replace('<', "\\u003c");
        out.extend(format!("<script type=\"application/json\">{data}</script>\n").bytes());
    }
}
