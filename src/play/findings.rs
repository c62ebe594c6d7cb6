//! The questions about a game that take a search, under any rules.
//!
//! A *finding* has a `text`, and may have lists of places to mark, and one or two `solutions`. No text
//! names a digit of the solution.

use serde_json::{Value, json};

use super::game::Game;
use super::layout::{by_place, place_of, places_of};
use crate::batch::{Allowance, Stop};
use crate::engine::{Goal, Outcome, Verdict};
use crate::logic::{Ratings, Solvable, Techniques};
use crate::puzzle::{BoardPuzzle, PuzzleView};
use crate::solver::Solver;
use crate::text::counted;
use crate::write::web;

pub const SOLVED: &str = "The puzzle is solved.";

pub struct Inquiry<'a> {
    pub game: Game,
    pub solver: &'a Solver,
    pub allowance: Allowance<'a>,
}

/// The cells in which a game does not allow its solution.
pub struct Mistakes {
    pub wrong: Vec<usize>,
    /// The open cells whose digit is struck out.
    pub struck: Vec<usize>,
    /// The open cells whose pencil marks leave out the digit. These do not stand in the way.
    unmarked: Vec<usize>,
}

impl Mistakes {
    pub fn is_fatal(&self) -> bool {
        !self.wrong.is_empty() || !self.struck.is_empty()
    }
}

impl Inquiry<'_> {
    /// The first two solutions, if there are so many.
    pub fn solutions_of(&self, puzzle: &BoardPuzzle) -> Result<Outcome, Stop> {
        let outcome = self.solver.runner.search_one(puzzle, Goal::keeping(2, 2), self.allowance);
        match outcome.verdict() {
            Verdict::Stopped(stop) => Err(stop),
            _ => Ok(outcome),
        }
    }

    /// The rating in a few words, or else the verdict.
    pub fn rate(&self, scale: Techniques) -> Result<Value, Stop> {
        let found = self.solutions_of(&self.game.original)?;
        Ok(match (found.verdict(), self.game.original.view().classic()) {
            (Verdict::None, _) => "no solution".into(),
            (Verdict::Unique, None) => "one solution".into(),
            (Verdict::Unique, Some(original)) => {
                let solvable = Solvable::unique(&original, &found.solutions[0], self.allowance);
                let rated =
                    self.solver.strategist.rate_within(solvable.on_scale(scale), Ratings::ALL)?;
                rated.map(|it| format!("rated {}, {}", it.rating(), it.level())).into()
            }
            _ => "several solutions".into(),
        })
    }

    /// Whether the position can be solved, and if not, why.
    pub fn check(&self) -> Result<Value, Stop> {
        let found = self.solutions_of(&self.game.original)?;
        let usual = match self.game.open.len() {
            0 => SOLVED.into(),
            open => format!(
                "Nothing is wrong so far. The position has one solution, with {} to fill.",
                counted(open as u64, "cell")
            ),
        };
        match found.verdict() {
            Verdict::Unique => Ok(self.verdict_on(found.solution(0), "", &usual)),
            _ => self.not_unique(&found),
        }
    }

    pub fn solution(&self) -> Result<Value, Stop> {
        let found = self.solutions_of(&self.game.original)?;
        Ok(match found.verdict() {
            Verdict::None => self.no_solution(&found)?,
            Verdict::Unique => {
                let mut finding =
                    self.verdict_on(found.solution(0), "This is the only solution.", "");
                finding["solutions"] = json!([line(found.solution(0))]);
                finding
            }
            _ => several(&found, ""),
        })
    }

    /// The `candidates` that are in some solution of the position.
    pub fn true_candidates(&self) -> Result<Value, Stop> {
        let (position, found) =
            (self.game.position.view(), self.solutions_of(&self.game.position)?);
        if found.verdict() == Verdict::None {
            return Ok(json!({"text": "The position has no solution, so no candidate is true."}));
        }
        let union = self.solver.union_of_solutions(position, &found, self.allowance)?;
        Ok(json!({
            "text": "Each of these candidates is in some solution of the position.",
            "candidates": &by_place(union.board(), |cell| union.view().candidates(cell))[..],
        }))
    }

    /// The finding on a puzzle of which no solution was `found`, or several.
    pub fn not_unique(&self, found: &Outcome) -> Result<Value, Stop> {
        if found.verdict() == Verdict::None {
            return self.no_solution(found);
        }
        let left = self.solutions_of(&self.game.position)?;
        Ok(match left.verdict() {
            Verdict::None => several(found, " Your moves leave none."),
            Verdict::Unique => several(found, " Your moves leave just one."),
            _ => several(&left, ""),
        })
    }

    fn no_solution(&self, found: &Outcome) -> Result<Value, Stop> {
        let (original, board) = (self.game.original.view(), self.game.original.board());
        let (mut text, clashes) = (web::no_solution(original), original.clashing_cells());
        let rules = self.solver.conflict_in(original, found.work.guesses, self.allowance);
        if !rules.is_empty() {
            text += &format!(" These rules cannot hold together: {}.", rules.join(", "));
        }
        let suspects = match clashes.is_empty() {
            true => self.solver.blocking_givens(original, self.allowance)?,
            false => Vec::new(),
        };
        if !suspects.is_empty() {
            let named = |&cell: &_| {
                format!("the {} in {}", original.symbols_at(cell), board.cell_name(cell))
            };
            let names: Vec<_> = suspects.iter().map(named).collect();
            let which = if names.len() > 1 { "any one of these givens: " } else { "" };
            text += &format!(" It has a solution without {which}{}.", names.join(", "));
        }
        Ok(
            json!({"text": text, "clash": places_of(board, clashes), "cells": places_of(board, suspects)}),
        )
    }

    pub fn mistakes(&self, solution: PuzzleView) -> Mistakes {
        let Game { position, open, .. } = &self.game;
        let is_lost =
            |&cell: &usize| position.view().candidates(cell) & solution.candidates(cell) == 0;
        let (struck, wrong) =
            (0..position.board().cells()).filter(is_lost).partition(|cell| open.contains(cell));
        let is_unmarked = |&cell: &usize| self.game.marks_lack(cell, solution.candidates(cell));
        Mistakes { wrong, struck, unmarked: open.iter().copied().filter(is_unmarked).collect() }
    }

    /// The finding of the mistakes, with the candidates that mend them. `start` opens its text, and `if_none`
    /// stands for a lack of mistakes.
    fn verdict_on(&self, solution: PuzzleView, start: &str, if_none: &str) -> Value {
        let (mistakes, board) = (self.mistakes(solution), solution.board());
        let (Mistakes { wrong, struck, unmarked }, name) =
            (&mistakes, |cell| board.cell_name(cell));
        let entry = |cell| self.game.filled.view().symbols_at(cell);
        let clauses: Vec<_> =
            (wrong.iter().map(|&it| format!("the {} in {} is wrong", entry(it), name(it))))
                .chain(struck.iter().map(|&it| format!("the digit of {} is struck out", name(it))))
                .collect();
        let mut sentences = vec![start.into()];
        if mistakes.is_fatal() {
            sentences.push(format!("The position cannot be solved: {}.", clauses.join("; ")));
        } else {
            sentences.push(if_none.into());
        }
        if !unmarked.is_empty() {
            let cells: Vec<_> = unmarked.iter().map(|&cell| name(cell)).collect();
            sentences
                .push(format!("Your marks leave out the right digit in {}.", cells.join(", ")));
        }
        sentences.retain(|sentence: &String| !sentence.is_empty());
        let candidate =
            |&cell: &usize| solution.given(cell).map(|bit| 9 * place_of(board, cell) + bit);
        json!({
            "text": sentences.join(" "),
            "wrong": places_of(board, wrong.iter().copied()),
            "lacking": places_of(board, struck.iter().chain(unmarked).copied()),
            "struck": struck.iter().filter_map(candidate).collect::<Value>(),
            "unmarked": unmarked.iter().filter_map(candidate).collect::<Value>(),
        })
    }
}

/// A digit for each place, and 0 where there is no cell.
fn line(grid: PuzzleView) -> String {
    let digits = grid.digits();
    by_place(grid.board(), |cell| digits[cell])
        .map(|digit| char::from(b'0' + digit))
        .iter()
        .collect()
}

fn several(found: &Outcome, remark: &str) -> Value {
    let [first, second] = [0, 1].map(|index| found.solution(index));
    let differences = first.cells().zip(second.cells()).filter(|(own, other)| own != other).count();
    let text = format!(
        "{} Two of them differ in the {differences} cells that show two digits.{remark}",
        web::SEVERAL_SOLUTIONS
    );
    json!({"text": text, "solutions": [line(first), line(second)]})
}
