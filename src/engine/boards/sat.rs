//! The solutions of a puzzle on any board, from a SAT solver.
//!
//! The links can meet one contradiction again and again, under choices that have no part in it. A SAT
//! solver learns it once.

use batsat::{Callbacks, ClauseKind, Lit, Solver, SolverInterface, SolverOpts, Var, lbool};

use crate::batch::{Allowance, Stop, Work};
use crate::puzzle::BoardPuzzle;
use crate::random::Random;

/// Far slower than the usual 0.95. On large boards that makes long searches several times as rare.
const ACTIVITY_DECAY: f64 = 0.999;
/// A conflict is allowed for this many guesses of the links. It takes longer than those, so that the
/// solver gets most of the time.
const GUESSES_PER_CONFLICT: u64 = 2;
/// A conflict takes a unit of a work limit for so many variables.
const VARIABLES_PER_UNIT: u64 = 32;

pub struct SatSearch<'a> {
    solver: Solver<TurnLimit<'a>>,
    puzzle: BoardPuzzle,
    /// The solver's variable for each of the puzzle's, from the first.
    variables: Vec<Var>,
}

struct TurnLimit<'a> {
    allowance: Allowance<'a>,
    conflicts_left: u64,
    work_of_a_conflict: u64,
}

impl<'a> TurnLimit<'a> {
    fn new(puzzle: &BoardPuzzle, conflicts: u64, allowance: Allowance<'a>) -> Self {
        let work_of_a_conflict = puzzle.board().variables() as u64 / VARIABLES_PER_UNIT;
        Self { allowance, conflicts_left: conflicts, work_of_a_conflict }
    }
}

impl Callbacks for TurnLimit<'_> {
    fn on_new_clause(&mut self, _: &[Lit], _: ClauseKind) {
        self.conflicts_left = self.conflicts_left.saturating_sub(1);
        // If this uses the work up, the solver learns of it from `stop`.
        _ = self.allowance.spend(self.work_of_a_conflict);
    }

    fn stop(&self) -> bool {
        self.conflicts_left == 0 || self.allowance.check().is_err()
    }
}

impl<'a> SatSearch<'a> {
    /// With `random`, the candidates are first tried in a random order.
    pub fn new(
        puzzle: &BoardPuzzle,
        random: Option<&mut Random>,
        allowance: Allowance<'a>,
    ) -> Self {
        let options = SolverOpts { var_decay: ACTIVITY_DECAY, ..SolverOpts::default() };
        let mut solver = Solver::new(options, TurnLimit::new(puzzle, 0, allowance));
        // To place a digit tells far more than to rule it out.
        let new_variable = |_| solver.new_var(lbool::TRUE, true);
        let mut variables: Vec<_> = (0..puzzle.board().variables()).map(new_variable).collect();
        random.into_iter().for_each(|random| random.shuffle(&mut variables));
        let mut search = Self { solver, puzzle: puzzle.clone(), variables };
        let board = puzzle.board().with_implied_houses();
        board
            .with_candidates(puzzle.view().cells().collect())
            .view()
            .each_clause(&mut |clause| search.add(clause));
        search
    }

    fn literal(&self, literal: i32) -> Lit {
        Lit::new(self.variables[literal.unsigned_abs() as usize - 1], literal > 0)
    }

    fn add(&mut self, clause: &[i32]) {
        let mut literals = clause.iter().map(|&it| self.literal(it)).collect();
        self.solver.add_clause_reuse(&mut literals);
    }

    pub fn exclude(&mut self, solution: &BoardPuzzle) {
        self.add(&solution.view().exclusion());
    }

    pub fn work(&self) -> Work {
        Work { guesses: self.solver.num_decisions(), iterations: self.solver.num_propagations() }
    }

    /// Looks for a solution that is not excluded, in a turn to match `guesses` of the links.
    pub fn solve(&mut self, guesses: u64, allowance: Allowance<'a>) -> Result<SatAnswer, Stop> {
        *self.solver.cb_mut() =
            TurnLimit::new(&self.puzzle, guesses.div_ceil(GUESSES_PER_CONFLICT), allowance);
        match self.solver.solve_limited(&[]) {
            verdict if verdict == lbool::TRUE => Ok(self.checked_model()),
            verdict if verdict == lbool::FALSE => Ok(SatAnswer::NoSolution),
            _ => allowance.check().map(|()| SatAnswer::Unknown),
        }
    }

    fn checked_model(&self) -> SatAnswer {
        let board = self.puzzle.board();
        let holds = |cell, digit| {
            self.solver.value_lit(self.literal(board.literal(cell, digit))) == lbool::TRUE
        };
        let digits =
            |cell| (0..board.size()).map(|digit| u32::from(holds(cell, digit)) << digit).sum();
        let grid = self.puzzle.view().with_candidates((0..board.cells()).map(digits).collect());
        if grid.solves(&self.puzzle) { SatAnswer::Solution(grid) } else { SatAnswer::Unknown }
    }
}

pub enum SatAnswer {
    /// A grid that has been checked against the puzzle.
    Solution(BoardPuzzle),
    NoSolution,
    /// The turn is over, or the solver's model is no solution.
    Unknown,
}
