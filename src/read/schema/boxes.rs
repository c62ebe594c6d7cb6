//! Telling whether the boxes of a board lie flat, as usual, or stand upright.

use super::board::Trial;
use crate::batch::{Budget, Vectors};
use crate::engine::{BoardLinks, Reached};
use crate::message::Setting;
use crate::puzzle::{Board, PuzzleView};
use crate::read::InputError;

const PUZZLES_TRIED: usize = 12;
/// A search that needs more guesses tells nothing about the boxes.
const MOST_GUESSES: u64 = 2000;

/// What a brief search says of a puzzle, from the least to the most like a puzzle that someone has set.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Soundness {
    NoSolution,
    Doubtful,
    Unique,
}

fn soundness(puzzle: PuzzleView) -> Soundness {
    let Some(reduced) = puzzle.reduced() else { return Soundness::NoSolution };
    let (mut links, budget) = (BoardLinks::new(reduced, None, Vectors::best()), Budget::default());
    let mut next = || links.advance(MOST_GUESSES, budget.start());
    match next() {
        Ok(Reached::End) => Soundness::NoSolution,
        Ok(Reached::Solution(_)) if matches!(next(), Ok(Reached::End)) => Soundness::Unique,
        _ => Soundness::Doubtful,
    }
}

/// `trial`, unless the puzzles speak for its boxes turned upright, on which `read` reads them again.
/// They do if none is the worse for it, and several the better. If just one is, that is refused.
pub fn better_boxes(
    trial: Trial,
    read: impl Fn(&Board) -> Option<Trial>,
) -> Result<Trial, InputError> {
    let board = trial.schema.notation.board();
    let Some((rows, columns)) = board.boxes().filter(|(rows, columns)| rows < columns) else {
        return Ok(trial);
    };
    let judged = |trial: &Trial| -> Vec<_> {
        let own = trial
            .puzzles()
            .filter(|it| it.further.is_none() && it.board() == trial.schema.notation.board());
        own.take(PUZZLES_TRIED).map(soundness).collect()
    };
    let flat = judged(&trial);
    if flat.iter().all(|&it| it == Soundness::Unique) {
        return Ok(trial);
    }
    let turned = board
        .rules()
        .clone()
        .boxes(columns, rows)
        .board(board.size())
        .ok()
        .and_then(|it| read(&it));
    let Some((upright, turned)) =
        turned.map(|it| (judged(&it), it)).filter(|it| it.0.len() == flat.len())
    else {
        return Ok(trial);
    };
    let pairs = || flat.iter().zip(&upright);
    let (better, worse) = (
        pairs().filter(|(flat, up)| up > flat).count(),
        pairs().filter(|(flat, up)| up < flat).count(),
    );
    match (better, worse) {
        (2.., 0) => Ok(turned),
        _ if better > 2 * worse && (upright.contains(&Soundness::Unique) || better > 1) => {
            let doubt = format!(
                "the boxes could be {rows} x {columns}, or {columns} x {rows}, which fits better"
            );
            Err(InputError::new(None, doubt).settled_by(Setting::Boxes))
        }
        _ => Ok(trial),
    }
}
