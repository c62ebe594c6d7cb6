//! What the walkthrough says of an answer.

use crate::puzzle::{Cells, Puzzle};
use crate::read::Record;
use crate::run::answer::{Answer, Detail, RecordStatus};
use crate::write::walkthrough::Solve;
use crate::write::web;

/// Appends `record` with its steps and a summary of them, or with why it has none.
pub fn entry(out: &mut Vec<u8>, record: Record, answer: &Answer) {
    let puzzle = answer.puzzle().or_else(|| record.view()).and_then(|puzzle| puzzle.classic());
    let (verdict, summary) = in_words(answer, puzzle);
    let wrong: Cells = answer.mistakes().iter().map(|it| it.cell()).collect();
    let (line, title, explanation) = (record.line(), record.title(), answer.explanation());
    Solve { line, title, verdict, summary, puzzle, wrong, explanation }.write(out);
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
        (_, RecordStatus::None, Some(puzzle)) => {
            ("no solution", web::no_solution((&puzzle).into()))
        }
        (_, RecordStatus::Multiple, _) => {
            ("several solutions", format!("{} No steps can solve it.", web::SEVERAL_SOLUTIONS))
        }
        (_, RecordStatus::Wrong, _) => ("a mistake", format!("There is a mistake: {reason}.")),
        (_, RecordStatus::Invalid, _) => ("unreadable", format!("This is no puzzle: {reason}.")),
        (_, RecordStatus::Unsupported, _) => {
            ("unsupported", format!("There are no steps: {reason}."))
        }
        (_, RecordStatus::Timeout, _) => {
            ("out of time", "The time ran out before the steps were found.".into())
        }
        _ => ("no steps", "No steps were asked for.".into()),
    };
    (verdict.into(), summary)
}
