//! The native half of the npm package. It only converts; the library does the work. `package/api.js` checks
//! the arguments, and `package/index.d.ts` says what each function does.

use serde_json::{Value, json};
use sudoku_dlx::{
    Board, BoardPuzzle, Candidate, Count, Found, IfUnique, Puzzle, Rating, Recipe, Reduced, Rules,
    Solver, Step, Technique, Techniques, WideCount, WorkLimit,
};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "./error.js")]
extern "C" {
    pub type SudokuError;

    #[wasm_bindgen(constructor)]
    fn new(code: &str, message: &str) -> SudokuError;
}

type Answer<T> = Result<T, SudokuError>;

fn invalid(cause: impl ToString) -> SudokuError {
    SudokuError::new("invalid", &cause.to_string())
}

fn unsupported(cause: impl ToString) -> SudokuError {
    SudokuError::new("unsupported", &cause.to_string())
}

fn out_of_work() -> SudokuError {
    SudokuError::new("out-of-work", "no answer within the limit; allow more with the option `work`")
}

/// A solver, with the board and the work of the next call.
#[wasm_bindgen]
pub struct Native {
    solver: Solver,
    work: WorkLimit,
    board: Board,
}

#[wasm_bindgen]
impl Native {
    #[wasm_bindgen(constructor)]
    #[expect(clippy::new_without_default, reason = "only JavaScript makes one")]
    pub fn new() -> Self {
        let work = WorkLimit::new(0);
        Self { solver: Solver::new().work_limit(&work), work, board: Board::default() }
    }

    /// Sets the options that all calls share.
    pub fn prepare(&mut self, work: f64, rules: &str, size: Option<usize>) -> Answer<()> {
        let rules: Rules = rules.parse().map_err(invalid)?;
        self.board = rules.board(size.or(rules.size()).unwrap_or(9)).map_err(invalid)?;
        self.work.set(work as u64);
        Ok(())
    }

    pub fn solve(&self, text: &str) -> Answer<Option<String>> {
        Ok(self.search(&self.parse(text)?, Some(1))?.solutions.first().map(ToString::to_string))
    }

    /// The count in decimal digits, since it may be beyond 64 bits.
    pub fn count(&self, text: &str, limit: Option<u64>) -> Answer<String> {
        let puzzle = self.parse(text)?;
        match puzzle
            .view()
            .classic()
            .filter(|_| limit.is_none())
            .map(|it| self.solver.count_wide(&it))
        {
            Some(WideCount::Exact(count)) => Ok(count.to_string()),
            Some(_) => Err(out_of_work()),
            None => Ok(self.search(&puzzle, limit)?.count.found().to_string()),
        }
    }

    /// The list of the digits of each cell, as JSON.
    pub fn candidates(&self, text: &str) -> Answer<String> {
        let reduced = self.solver.exact_candidates_on_board(&self.parse(text)?);
        let left = match reduced.map_err(|cause| self.refusal(cause))? {
            Reduced::Candidates(left) => left,
            Reduced::None => return Ok(Value::Null.to_string()),
            _ => return Err(out_of_work()),
        };
        let digits = |marks: &[u8]| {
            (1..).zip(marks).filter(|it| *it.1 != b'.').map(|it| it.0).collect::<Vec<u8>>()
        };
        let marks = left.view().marks();
        Ok(Value::from_iter(marks.as_bytes().chunks(left.board().size()).map(digits)).to_string())
    }

    /// A `Difficulty`, as JSON.
    pub fn rate(&self, text: &str) -> Answer<String> {
        if_unique(self.solver.rate(&self.classic(text)?), |it| {
            let uses =
                Techniques::ALL.iter().map(|technique| (technique.name(), it.uses(technique)));
            json!({
                "rating": it.rating().value(),
                "beyond": it.rating() == Rating::BEYOND,
                "level": it.level().name(),
                "hardest": it.hardest().map(Technique::name),
                "techniques": uses.filter(|&(_, count)| count > 0).collect::<Value>(),
            })
        })
    }

    /// A `Hint`, as JSON.
    pub fn hint(&self, text: &str, techniques: &str) -> Answer<String> {
        let hint = self.solver.hint(&self.classic(text)?, techniques.parse().map_err(invalid)?);
        if_unique(
            hint,
            |it| json!({"stalled": it.has_stalled(), "steps": it.steps().iter().map(step).collect::<Value>()}),
        )
    }

    pub fn generate(
        &self,
        seed: u64,
        level: Option<String>,
        symmetry: Option<String>,
    ) -> Answer<String> {
        let level = level.map(|name| name.parse()).transpose().map_err(invalid)?;
        let symmetry = symmetry.map(|name| name.parse()).transpose().map_err(invalid)?;
        let recipe = level.into_iter().fold(Recipe::new(), Recipe::level);
        let recipe = symmetry.into_iter().fold(recipe, Recipe::symmetry);
        let made = if self.board.is_classic() {
            self.solver.generate(&recipe, seed).map_err(unsupported)?.next().map(BoardPuzzle::from)
        } else {
            self.solver.generate_on_board(&self.board, &recipe, seed).map_err(unsupported)?.next()
        };
        made.map(|it| it.to_string()).ok_or_else(|| self.refusal("no grid meets these rules"))
    }
}

impl Native {
    fn parse(&self, text: &str) -> Answer<BoardPuzzle> {
        let parsed = self.board.parse(text);
        parsed.map_err(
            |error| if error.is_unsupported() { unsupported(error) } else { invalid(error) },
        )
    }

    fn classic(&self, text: &str) -> Answer<Puzzle> {
        let cause = || unsupported("ratings and hints are only for classic 9 x 9 Sudoku");
        self.parse(text)?.view().classic().ok_or_else(cause)
    }

    /// The library may refuse what it has not had the work to look into.
    fn refusal(&self, cause: impl ToString) -> SudokuError {
        if self.work.left() == 0 { out_of_work() } else { unsupported(cause) }
    }

    fn search(&self, puzzle: &BoardPuzzle, limit: Option<u64>) -> Answer<Found> {
        match self.solver.search(puzzle, limit).map_err(|cause| self.refusal(cause))? {
            Found { count: Count::Stopped(..), .. } => Err(out_of_work()),
            found => Ok(found),
        }
    }
}

/// An object with the `verdict`, and for a unique puzzle with the `fields` of its answer.
fn if_unique<T>(answer: IfUnique<T>, fields: impl FnOnce(T) -> Value) -> Answer<String> {
    let (verdict, mut object) = match answer {
        IfUnique::Unique(answer) => ("unique", fields(answer)),
        IfUnique::None => ("none", json!({})),
        IfUnique::Multiple => ("multiple", json!({})),
        _ => return Err(out_of_work()),
    };
    object["verdict"] = verdict.into();
    Ok(object.to_string())
}

fn step(step: &Step) -> Value {
    let triple = |it: &Candidate| json!([it.cell().row(), it.cell().column(), it.digit()]);
    json!({
        "technique": step.technique().name(),
        "rating": step.rating().value(),
        "place": step.placement().iter().map(triple).collect::<Value>(),
        "eliminate": step.eliminations().iter().map(triple).collect::<Value>(),
        "text": step.text(),
    })
}
