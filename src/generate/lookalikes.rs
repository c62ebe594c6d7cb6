//! Puzzles that differ from a given one in a few cells, and have no solution, one and several. Nothing short
//! of a search tells them apart, so they show whether a solver searches.

use crate::batch::Clock;
use crate::engine::{Goal, Outcome, Runner, Verdict};
use crate::puzzle::{BoardPuzzle, PuzzleList, PuzzleView};
use crate::random::Random;

/// Of so many puzzles with several solutions, the one with the fewest is taken. Some solvers count them all.
const TRIES_FOR_SEVERAL: usize = 8;
const MOST_SOLUTIONS_COMPARED: u64 = 1000;
const TRIES_FOR_NONE: usize = 200;

/// Makes lookalikes, and counts the guesses that this takes.
pub struct Lookalikes<'a> {
    runner: &'a Runner,
    random: Random,
    /// The guesses of all searches so far.
    pub guesses: u64,
}

impl<'a> Lookalikes<'a> {
    /// It searches with `runner`, and chooses cells by `seed`.
    pub fn new(runner: &'a Runner, seed: u64) -> Self {
        Self { runner, random: Random::new(seed), guesses: 0 }
    }

    /// One puzzle for each verdict that a change of the cells of `puzzle` can give. Its further rules stay.
    pub fn of(&mut self, puzzle: PuzzleView) -> Vec<BoardPuzzle> {
        let Some(unique) = self.made_unique(puzzle) else { return Vec::new() };
        let tries = (0..TRIES_FOR_SEVERAL).filter_map(|_| self.with_several(unique.view()));
        let several = tries.min_by_key(|&(_, count)| count).map(|(puzzle, _)| puzzle);
        let none = self.with_none(unique.view());
        [Some(unique), several, none].into_iter().flatten().collect()
    }

    fn search(&mut self, puzzle: &BoardPuzzle, limit: u64) -> Outcome {
        let (list, mut outcomes) = (PuzzleList::from_iter([puzzle]), Vec::new());
        let goal = Goal::keeping(limit, 2);
        self.runner.search_list(&list, goal, Clock::EachPuzzle(None), &mut outcomes);
        let outcome = outcomes.swap_remove(0);
        self.guesses += outcome.work.guesses;
        outcome
    }

    /// The cells that pass `test`, in a random order.
    fn cells(&mut self, puzzle: PuzzleView, test: impl Fn(usize) -> bool) -> Vec<usize> {
        let mut cells: Vec<_> = (0..puzzle.board().cells()).filter(|&cell| test(cell)).collect();
        self.random.shuffle(&mut cells);
        cells
    }

    /// The cells that lack some candidate, in a random order.
    fn narrowed_cells(&mut self, puzzle: PuzzleView) -> Vec<usize> {
        self.cells(puzzle, |cell| puzzle.candidates(cell) != puzzle.board().all_digits())
    }

    fn made_unique(&mut self, puzzle: PuzzleView) -> Option<BoardPuzzle> {
        let (mut changed, mut narrowed) = (BoardPuzzle::from(puzzle), self.narrowed_cells(puzzle));
        loop {
            let outcome = self.search(&changed, 2);
            match outcome.verdict() {
                Verdict::Unique => return Some(changed),
                Verdict::None => changed.set(narrowed.pop()?, puzzle.board().all_digits()),
                Verdict::Multiple => {
                    let [one, other] = [0, 1].map(|index| outcome.solution(index));
                    let differs = |cell| one.candidates(cell) != other.candidates(cell);
                    let cell = self.cells(puzzle, differs).pop()?;
                    changed.set(cell, one.candidates(cell));
                }
                Verdict::Stopped(_) => return None,
            }
        }
    }

    /// A puzzle with several solutions and as many clues as `unique`, and its count up to a limit.
    fn with_several(&mut self, unique: PuzzleView) -> Option<(BoardPuzzle, u64)> {
        let (mut changed, mut narrowed) = (BoardPuzzle::from(unique), self.narrowed_cells(unique));
        let outcome = loop {
            changed.set(narrowed.pop()?, unique.board().all_digits());
            let outcome = self.search(&changed, 2);
            match outcome.verdict() {
                Verdict::Multiple => break outcome,
                Verdict::Unique => {}
                Verdict::None | Verdict::Stopped(_) => return None,
            }
        };
        let [one, other] = [0, 1].map(|index| outcome.solution(index));
        let is_free = |cell| {
            changed.view().given(cell).is_none() && one.candidates(cell) == other.candidates(cell)
        };
        let removed = unique.clues() - changed.view().clues();
        for cell in self.cells(unique, is_free).into_iter().take(removed) {
            changed.set(cell, one.candidates(cell));
        }
        let count = self.search(&changed, MOST_SOLUTIONS_COMPARED).count;
        Some((changed, count))
    }

    /// `unique` with another digit in one cell, which clashes with no given and leaves no solution.
    fn with_none(&mut self, unique: PuzzleView) -> Option<BoardPuzzle> {
        let givens = self.cells(unique, |cell| unique.given(cell).is_some());
        let others = self.cells(unique, |cell| unique.given(cell).is_none());
        // To change a given keeps the number of clues, so those come first.
        let cells = givens.iter().cycle().take(TRIES_FOR_NONE).chain(&others);
        cells.copied().find_map(|cell| {
            let digit = 1 << self.random.below(unique.board().size());
            let changed = unique.with_cell(cell, digit);
            let is_new = digit != unique.candidates(cell) && changed.view().clash().is_none();
            (is_new && self.search(&changed, 1).verdict() == Verdict::None).then_some(changed)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::batch::{Budget, Vectors};
    use crate::engine::Engine;

    #[test]
    fn a_puzzle_of_any_verdict_has_lookalikes_of_all_three() {
        let runner = Runner::new(Engine::Dlx, Vectors::best(), Budget::default());
        let mut lookalikes = Lookalikes::new(&runner, 1);
        for text in [
            "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79",
            "17.2..............6.....71...576.3...64..2..7....418..9.8....2.......95.....8....",
            "...3276........8.97....64...8..349.6..6.9..1..9........7..1....65.4............2.",
        ] {
            let made = lookalikes.of(text.parse::<BoardPuzzle>().unwrap().view());
            let verdicts: Vec<_> =
                made.iter().map(|it| lookalikes.search(it, 2).verdict()).collect();
            assert_eq!(verdicts, [Verdict::Unique, Verdict::Multiple, Verdict::None], "{text}");
            for puzzle in &made {
                assert_eq!(puzzle.view().clues(), made[0].view().clues(), "{puzzle}");
                assert_eq!(puzzle.view().clash(), None);
            }
        }
    }
}
