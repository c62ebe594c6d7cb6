//! A puzzle or a full grid of running text, and how it takes a rule or a solution.

use std::ops::Range;

use super::labels::Labels;
use crate::notation::{Cause, Spelled};
use crate::puzzle::BoardPuzzle;
use crate::read::Late;

/// What letters in the shape of the board are called, and `--ignore` calls a map.
pub(super) const MAP: &str = "regions";

/// A puzzle or a full grid of the text, with what has been given to it.
#[derive(Clone)]
pub struct TextItem {
    pub spelled: Spelled,
    /// They are worked out only where a solution may follow.
    pub labels: Option<Labels>,
    /// Whether it is one of the [`Pairing::earlier`](super::Pairing::earlier) ones.
    pub is_handed_on: bool,
    pub has_more_lines: bool,
    pub is_solved_in_key: bool,
    /// What stands between the item before it and this one.
    pub(super) gap: Range<usize>,
}

impl From<Spelled> for TextItem {
    fn from(spelled: Spelled) -> Self {
        Self {
            spelled,
            labels: None,
            is_handed_on: false,
            has_more_lines: false,
            is_solved_in_key: false,
            gap: 0..0,
        }
    }
}

impl TextItem {
    pub fn is_open(&self) -> bool {
        self.spelled.puzzle.as_ref().is_ok_and(|it| !it.view().is_full())
    }

    pub fn is_full(&self) -> bool {
        self.spelled.puzzle.as_ref().is_ok_and(|it| it.view().is_full())
    }

    pub(super) fn solves(&self, other: &Self) -> bool {
        matches!((&self.spelled.puzzle, &other.spelled.puzzle), (Ok(grid), Ok(it)) if grid.solves(it))
    }

    pub(super) fn refuse(&mut self, cause: Cause) {
        if self.spelled.puzzle.is_ok() {
            self.spelled.puzzle = Err(cause);
        }
    }

    pub(super) fn extend_to(&mut self, span: &Range<usize>) {
        self.spelled.span =
            self.spelled.span.start.min(span.start)..self.spelled.span.end.max(span.end);
        self.has_more_lines = true;
    }

    pub(super) fn take_rule(
        &mut self,
        line: u64,
        span: &Range<usize>,
        rule: String,
        late: &mut Vec<Late>,
    ) {
        if self.is_handed_on {
            return late.push(Late::Rule(line, rule));
        }
        self.refuse(Cause::Rule(rule));
        self.extend_to(span);
    }

    /// Becomes `puzzle`, which it makes together with the lines at `span`.
    pub(super) fn join(
        &mut self,
        line: u64,
        span: &Range<usize>,
        puzzle: Result<BoardPuzzle, Cause>,
        late: &mut Vec<Late>,
    ) {
        if self.is_handed_on {
            if puzzle != self.spelled.puzzle {
                late.push(Late::Rule(line, name_of_rule(&puzzle)));
            }
            return;
        }
        self.spelled.puzzle = puzzle;
        self.extend_to(span);
        self.has_more_lines = false;
        if let Ok(own) = &self.spelled.puzzle {
            self.spelled
                .solutions
                .iter_mut()
                .flatten()
                .for_each(|grid| *grid = on_board_of(own, grid));
        }
    }

    pub(super) fn take_solution(&mut self, solution: Self, late: &mut Vec<Late>) {
        let Spelled { line, puzzle: grid, solutions: others, .. } = solution.spelled;
        for grid in [grid].into_iter().chain(others) {
            // On the board of the puzzle, which may have rules of its own.
            let own = self.spelled.puzzle.as_ref().ok();
            let grid = grid.map(|grid| own.map_or(grid.clone(), |own| on_board_of(own, &grid)));
            if let Some(own) = own.filter(|_| self.is_handed_on) {
                let fault = grid
                    .as_ref()
                    .map_or_else(|it| Some(it.to_string()), |it| it.view().fault(own.view()));
                late.push(Late::Solution(line, fault));
            }
            self.spelled.solutions.push(grid);
        }
    }
}

pub(super) fn on_board_of(puzzle: &BoardPuzzle, grid: &BoardPuzzle) -> BoardPuzzle {
    if puzzle.board() == grid.board() || puzzle.board().cells() != grid.board().cells() {
        grid.clone()
    } else {
        puzzle.board().with_candidates(grid.view().cells().collect())
    }
}

fn name_of_rule(puzzle: &Result<BoardPuzzle, Cause>) -> String {
    match puzzle {
        Ok(puzzle) => {
            puzzle.view().further_rules().first().map_or(MAP, |it| it.meaning().name()).into()
        }
        Err(Cause::Rule(name)) => name.clone(),
        Err(_) => "in ISS text".into(),
    }
}
