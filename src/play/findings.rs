//! The questions about a game that take a search.
//!
//! A *finding* has a `text`, and may have cells that `clash`, cells that are `wrong`, marks that were
//! wrongly `erased`, and one or two `solutions`.

use serde_json::{Value, json};

use super::game::{Game, left};
use crate::batch::{Allowance, Stop};
use crate::engine::{Goal, Verdict};
use crate::logic::{Mistake, Ratings, Solvable, Technique, Techniques};
use crate::puzzle::{Candidate, Cells, Grid, Puzzle};
use crate::solver::Solver;
use crate::text::counted;
use crate::write::web::{self, candidate_numbers, cell_numbers};

const SOLVED: &str = "The puzzle is solved.";

pub struct Inquiry<'a> {
    pub game: Game,
    pub solver: &'a Solver,
    pub allowance: Allowance<'a>,
}

enum FirstSolutions {
    None,
    One(Grid),
    Several([Grid; 2]),
}

impl Inquiry<'_> {
    fn solutions_of(&self, puzzle: &Puzzle) -> Result<FirstSolutions, Stop> {
        let outcome = self.solver.runner.search_one(puzzle, Goal::keeping(2, 2), self.allowance);
        Ok(match outcome.verdict() {
            Verdict::None => FirstSolutions::None,
            Verdict::Unique => FirstSolutions::One(outcome.solutions[0]),
            Verdict::Multiple => FirstSolutions::Several(outcome.solutions),
            Verdict::Stopped(stop) => return Err(stop),
        })
    }

    /// The rating in a few words, or why there is none.
    pub fn rate(&self, scale: Techniques) -> Result<Value, Stop> {
        let original = &self.game.original;
        Ok(match self.solutions_of(original)? {
            FirstSolutions::None => "no solution".into(),
            FirstSolutions::Several(_) => "several solutions".into(),
            FirstSolutions::One(solution) => {
                let solvable =
                    Solvable::unique(original, &solution, self.allowance).on_scale(scale);
                let rated = self.solver.strategist.rate_within(solvable, Ratings::ALL)?;
                rated.map(|it| format!("rated {}, {}", it.rating(), it.level())).into()
            }
        })
    }

    /// Whether the position can be solved, and if not, why.
    pub fn check(&self) -> Result<Value, Stop> {
        let text = match (self.way_ahead()?, self.solutions_of(&self.game.original)?) {
            (Err(finding), _) => return Ok(finding),
            (Ok(_), FirstSolutions::Several(grids)) => {
                return Ok(several(&grids, " Your entries and marks leave just one."));
            }
            _ if self.game.open.is_empty() => SOLVED.into(),
            _ => format!(
                "Nothing is wrong so far. The position has one solution, with {} to fill.",
                counted(self.game.open.len() as u64, "cell")
            ),
        };
        Ok(json!({"text": text}))
    }

    pub fn solution(&self) -> Result<Value, Stop> {
        Ok(match self.solutions_of(&self.game.original)? {
            FirstSolutions::None => self.no_solution(),
            FirstSolutions::Several(grids) => several(&grids, ""),
            FirstSolutions::One(grid) => {
                let mut finding = self.mistakes(&grid).unwrap_or_else(|| json!({"text": ""}));
                let mistakes = finding["text"].as_str().unwrap_or_default();
                finding["text"] =
                    format!("This is the only solution. {mistakes}").trim_end().into();
                finding["solutions"] = json!([grid.to_string()]);
                finding
            }
        })
    }

    /// The easiest `step`, with the `candidates` before it and its `pointer`; or else a finding.
    pub fn hint(&self, techniques: Techniques) -> Result<Value, Stop> {
        let solution = match self.way_ahead()? {
            Ok(solution) => solution,
            Err(finding) => return Ok(finding),
        };
        let solvable = Solvable::unique(&self.game.position, &solution, self.allowance);
        let hint =
            self.solver.strategist.next_step(solvable.with_open(self.game.open), techniques)?;
        let Some(step) = hint.steps().first() else { return Ok(json!({"text": SOLVED})) };
        let (outline, text) = step.pointer();
        Ok(json!({
            "step": web::step(step),
            "candidates": &hint.start().candidates[..],
            "pointer": {"text": text, "figure": web::figure(&outline)},
        }))
    }

    /// What the `techniques` leave, and the candidates that each of them `removed`.
    pub fn reduce(&self, techniques: Techniques) -> Result<Value, Stop> {
        let (position, solutions) = (&self.game.position, self.solutions_of(&self.game.position)?);
        let solvable = match &solutions {
            FirstSolutions::One(solution) => Solvable::unique(position, solution, self.allowance),
            FirstSolutions::Several(_) => Solvable::ambiguous(position, self.allowance),
            FirstSolutions::None => {
                return Ok(
                    json!({"text": "The position has no solution, so the techniques rest."}),
                );
            }
        };
        let (reduction, causes) = self
            .solver
            .strategist
            .reduce_with_causes(solvable.with_open(self.game.open), techniques)?;
        let removed_by = |technique: Technique| {
            let own = causes.iter().filter(|(_, cause)| *cause == technique);
            (technique.name(), own.map(|(candidate, _)| candidate.index()).collect::<Value>())
        };
        let removed: Value = techniques.iter().map(removed_by).collect();
        Ok(json!({"left": left(&reduction), "removed": removed}))
    }

    /// The only solution of the position, or the finding that it has not just one.
    fn way_ahead(&self) -> Result<Result<Grid, Value>, Stop> {
        Ok(match self.solutions_of(&self.game.original)? {
            FirstSolutions::None => Err(self.no_solution()),
            FirstSolutions::One(solution) => self.mistakes(&solution).map_or(Ok(solution), Err),
            FirstSolutions::Several(grids) => match self.solutions_of(&self.game.position)? {
                FirstSolutions::One(solution) => Ok(solution),
                FirstSolutions::Several(grids) => Err(several(&grids, "")),
                FirstSolutions::None => Err(several(&grids, " Your entries and marks leave none.")),
            },
        })
    }

    fn no_solution(&self) -> Value {
        let original = &self.game.original;
        json!({"text": web::no_solution(original), "clash": cell_numbers(original.clashing_cells())})
    }

    /// The finding of the entries and marks that do not allow `solution`, if there are any.
    fn mistakes(&self, solution: &Grid) -> Option<Value> {
        let Game { original, position, open, .. } = &self.game;
        let (mut wrong, mut erased, mut sentences) = (Cells::NONE, Vec::new(), Vec::new());
        for mut mistake in Mistake::all(original, solution, position) {
            let cell = mistake.cell();
            if open.contains(cell) {
                let right = Candidate::of(cell, solution.digits()[cell.index()]);
                mistake = Mistake::ErasedMark(right);
                erased.push(right);
            } else {
                wrong |= cell.into();
            }
            sentences.push(mistake.to_string());
        }
        (!sentences.is_empty()).then(|| {
            json!({
                "text": format!("The position cannot be solved: {}.", sentences.join("; ")),
                "wrong": cell_numbers(wrong),
                "erased": candidate_numbers(&erased),
            })
        })
    }
}

fn several(grids: &[Grid; 2], remark: &str) -> Value {
    let [first, second] = grids.map(|grid| grid.digits());
    let differences = first.iter().zip(second).filter(|&(&own, other)| own != other).count();
    let text = format!(
        "{} Two of them differ in the {differences} cells that show two digits.{remark}",
        web::SEVERAL_SOLUTIONS
    );
    json!({"text": text, "solutions": [grids[0].to_string(), grids[1].to_string()]})
}
