//! The questions about a game that take the techniques, which know only classic Sudoku.

use serde_json::{Value, json};

use super::findings::{Inquiry, SOLVED};
use crate::batch::Stop;
use crate::engine::Verdict;
use crate::logic::{Solvable, Step, Technique, Techniques};
use crate::puzzle::{Candidate, Grid, Puzzle, digit_bit};
use crate::write::web;

const ONLY_CLASSIC: &str = "Techniques and hints are for classic puzzles, and this one has other \
    rules. Check, Solution and the true candidates honour them.";
const STALLED: &str = "These techniques have stalled. Switch more on, or lift the limit on hints.";

impl Inquiry<'_> {
    /// The easiest `step` by the `allowed` techniques that the board does not show yet, with the
    /// `candidates` before it and its `pointer`; or else a finding. The board shows what `applied` leave.
    pub fn hint(&self, applied: Techniques, allowed: Techniques) -> Result<Value, Stop> {
        let Some(position) = self.game.position.view().classic() else {
            return Ok(json!({"text": ONLY_CLASSIC}));
        };
        let solution = match self.way_ahead()? {
            Ok(solution) => solution,
            Err(finding) => return Ok(finding),
        };
        let (strategist, open) = (&self.solver.strategist, self.game.open_cells());
        let solvable = Solvable::unique(&position, &solution, self.allowance).with_open(open);
        let mut position: Puzzle = strategist.reduce(solvable, applied)?.left();
        loop {
            let solvable = Solvable::unique(&position, &solution, self.allowance).with_open(open);
            let hint = strategist.next_step(solvable, allowed)?;
            let Some(step) = hint.steps().first() else {
                return Ok(json!({"text": if open.is_empty() { SOLVED } else { STALLED }}));
            };
            if !self.marks_show(step) {
                let (outline, text) = step.pointer();
                return Ok(json!({
                    "step": web::step(step),
                    "candidates": &hint.start().candidates[..],
                    "pointer": {"text": text, "figure": web::figure(&outline)},
                }));
            }
            for gone in step.eliminations() {
                position.candidates[gone.cell().index()] &= !digit_bit(gone.digit());
            }
        }
    }

    /// Whether the player's marks already lack all that `step` removes.
    fn marks_show(&self, step: &Step) -> bool {
        let is_shown =
            |it: &Candidate| self.game.marks_lack(it.cell().index(), digit_bit(it.digit()).into());
        step.placement().is_none() && step.eliminations().iter().all(is_shown)
    }

    /// The only solution of a classic position, or the finding that it has not just one. That does not say
    /// where a mistake is, since the place may give its digit away.
    fn way_ahead(&self) -> Result<Result<Grid, Value>, Stop> {
        let left = self.solutions_of(&self.game.position)?;
        let found = self.solutions_of(&self.game.original)?;
        if found.verdict() == Verdict::Unique {
            let mistakes = self.mistakes(found.solution(0));
            if mistakes.is_fatal() {
                let cause = if mistakes.wrong.is_empty() {
                    "A right digit is struck out"
                } else {
                    "An entry is wrong"
                };
                return Ok(Err(json!({"text": format!("{cause}."), "hasMistake": true})));
            }
        }
        Ok(match (found.verdict(), left.verdict()) {
            (Verdict::Unique | Verdict::Multiple, Verdict::Unique) => Ok(left.solutions[0]),
            _ => Err(self.not_unique(&found)?),
        })
    }

    /// The `candidates` that the `techniques` leave, and those that each of them `removed`.
    pub fn reduce(&self, techniques: Techniques) -> Result<Value, Stop> {
        let Some(position) = self.game.position.view().classic() else {
            return Ok(json!({"text": ONLY_CLASSIC}));
        };
        let found = self.solutions_of(&self.game.position)?;
        let solvable = match found.verdict() {
            Verdict::Unique => Solvable::unique(&position, &found.solutions[0], self.allowance),
            Verdict::Multiple => Solvable::ambiguous(&position, self.allowance),
            _ => {
                return Ok(
                    json!({"text": "The position has no solution, so the techniques rest."}),
                );
            }
        };
        let solvable = solvable.with_open(self.game.open_cells());
        let (reduction, causes) =
            self.solver.strategist.reduce_with_causes(solvable, techniques)?;
        let removed_by = |technique: Technique| {
            let own = causes.iter().filter(|(_, cause)| *cause == technique);
            (technique.name(), own.map(|(candidate, _)| candidate.index()).collect::<Value>())
        };
        let removed: Value = techniques.iter().map(removed_by).collect();
        Ok(json!({"candidates": &reduction.left().candidates[..], "removed": removed}))
    }
}
