//! The short way for an object with a classic puzzle, perhaps its solution, and plain values. Tables have the same.

use super::level::Member;
use crate::notation::{has_usual_blank, read_usual};
use crate::puzzle::CELLS;
use crate::read::Records;
use crate::read::roles::{ClaimRank, Interpreter, is_plain};

/// Starts the record of an object with these `members`, unless it needs a closer look.
pub fn start_usual(members: &[Member], interpreter: &Interpreter, records: &mut Records) -> bool {
    if records.wanted.fields
        || interpreter.options.reads_predictions
        || !interpreter.notation.board().is_classic()
    {
        return false;
    }
    let (mut puzzle, mut solution) = (None, None);
    for (name, json) in members {
        let meaning = interpreter.meaning(name);
        let string = json.strip_prefix('"').and_then(|it| it.strip_suffix('"')).map(str::as_bytes);
        let grid = string.filter(|it| it.len() == CELLS);
        let is_usual = match () {
            _ if meaning.puzzle == Some(0) => grid.is_some_and(|it| puzzle.replace(it).is_none()),
            _ if meaning.solution == Some(ClaimRank::Named) => {
                grid.is_some_and(|it| solution.replace(it).is_none())
            }
            _ if meaning.topic.is_some_and(|it| it.may_state_a_rule()) => *json == "null",
            _ => {
                !json.starts_with(['[', '{'])
                    && !json.contains('\\')
                    && is_plain(string.unwrap_or(json.as_bytes()))
            }
        };
        if !is_usual {
            return false;
        }
    }
    puzzle
        .filter(|it| has_usual_blank(it))
        .is_some_and(|cells| records.start_usual(cells, solution, read_usual))
}
