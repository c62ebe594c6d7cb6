//! One self-contained web page that steps through solves: the [`head`], an [`entry`] for each record,
//! and the [`foot`]. The page's script draws everything from the entries.

use serde_json::{Value, json};

use super::web;
use crate::answer::{Answer, Detail, RecordStatus};
use crate::puzzle::{Cells, Puzzle};
use crate::read::Record;

/// The page up to the first entry.
pub fn head() -> String {
    let start = "<!doctype html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
        <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
        <title>Sudoku, step by step</title>\n<style>\n";
    let body = include_str!("body.html");
    [start, web::THEME, include_str!("style.css"), "</style>\n</head>\n<body>\n", body].concat()
}

/// The page after the last entry. Its modules are joined into one, and so lose their imports.
pub fn foot() -> String {
    let modules = [web::BROWSER, web::DRAWING, web::PROOF, include_str!("script.js")];
    let script = modules.map(|module| module.rsplit(".js\";\n").next().unwrap_or(module)).concat();
    format!("<script type=\"module\">\n{script}</script>\n</body>\n</html>\n")
}

/// A record with its steps and a summary of them, or with why it has none.
pub fn entry(out: &mut Vec<u8>, record: Option<Record>, answer: &Answer) {
    let puzzle = answer.puzzle().or_else(|| record?.view()).and_then(|puzzle| puzzle.classic());
    let (explanation, (verdict, summary)) = (answer.explanation(), in_words(answer, puzzle));
    let data = json!({
        "line": record.map(Record::line),
        "title": record.map(Record::title).unwrap_or_default(),
        "verdict": verdict,
        "summary": summary,
        "givens": puzzle.map_or(Vec::new(), |puzzle| puzzle.digits().into()),
        "clashes": web::cell_numbers(puzzle.map_or(Cells::NONE, |it| it.clashing_cells())),
        "wrong": web::cell_numbers(answer.mistakes().iter().map(|it| it.cell()).collect()),
        "candidates": explanation.map_or(&[][..], |it| &it.start().candidates),
        "steps": explanation.iter().flat_map(|it| it.steps()).map(web::step).collect::<Value>(),
    });
    // Without a `<`, no label can end the element or open a comment.
    let data = data.to_string().replace('<', "\\u003c");
    out.extend(format!("<script type=\"application/json\">{data}</script>\n").bytes());
}

/// The answer in a few words for the list of puzzles, and as a sentence.
fn in_words(answer: &Answer, puzzle: Option<Puzzle>) -> (String, String) {
    let reason = answer.reason().unwrap_or_default();
    let (verdict, summary) = match (&answer.detail, answer.status, puzzle) {
        (Detail::Steps(steps, summary), ..) => {
            let difficulty = steps.difficulty();
            let verdict = match difficulty.hardest() {
                _ if steps.has_stalled() => "the techniques stall".into(),
                Some(hardest) => format!("up to {} ({hardest})", difficulty.rating()),
                None => "already solved".into(),
            };
            return (verdict, summary.clone().unwrap_or_default());
        }
        (_, RecordStatus::None, Some(puzzle)) => ("no solution", web::no_solution(&puzzle)),
        (_, RecordStatus::Multiple, _) => {
            ("several solutions", format!("{} No steps can solve it.", web::SEVERAL_SOLUTIONS))
        }
        (_, RecordStatus::Wrong, _) => ("a mistake", format!("There is a mistake: {reason}.")),
        (_, RecordStatus::Invalid, _) => ("unreadable", format!("This is no puzzle: {reason}.")),
        (_, RecordStatus::Timeout, _) => {
            ("out of time", "The time ran out before the steps were found.".into())
        }
        _ => ("no steps", "No steps were asked for.".into()),
    };
    (verdict.into(), summary)
}
