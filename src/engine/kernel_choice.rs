//! The choice of kernel: a classic puzzle goes to the engine, and any other to the search of boards.

use super::{Goal, Outcome, Runner};
use crate::batch::{Allowance, Clock, Deadline, Stop, map_in_parallel};
use crate::puzzle::{BoardPuzzle, PuzzleList, PuzzleView};

/// What is done with a puzzle after its search, given its index, its outcome and the time that is left.
pub type FollowUp<'a, T> = &'a (dyn Fn(usize, &Outcome, Allowance) -> T + Sync);

impl Runner {
    /// The outcome of one puzzle.
    #[inline]
    pub(crate) fn search_one<'a>(
        &self,
        puzzle: impl Into<PuzzleView<'a>>,
        goal: Goal,
        allowance: Allowance,
    ) -> Outcome {
        let puzzle = puzzle.into();
        let Some(classic) = puzzle.classic() else {
            return self
                .spares
                .lend(|| None, |spare| self.search_board(puzzle, goal, allowance, spare));
        };
        let mut outcome = [Outcome::default()];
        self.search_by(allowance.clock(), &[classic], &mut outcome, goal);
        let [outcome] = outcome;
        outcome
    }

    /// The outcome of each puzzle, on all threads. They are put in `space`, which can be used again.
    pub fn search_list<'a>(
        &self,
        puzzles: &PuzzleList,
        goal: Goal,
        clock: Clock,
        space: &'a mut Vec<Outcome>,
    ) -> &'a [Outcome] {
        space.resize_with(puzzles.len().max(space.len()), Outcome::default);
        let (classic, others) = (puzzles.classic(), puzzles.others());
        self.search_by(clock, classic, &mut space[..classic.len()], goal);
        let found = self.search_boards(others, goal, clock);
        // From the back, the classic outcomes move up and leave the places of the others free.
        let mut end = puzzles.len();
        for (place, outcome) in found.into_iter().enumerate().rev() {
            let index = others[place].0;
            (index + 1..end).rev().for_each(|later| space.swap(later, later - place - 1));
            (space[index], end) = (outcome, index);
        }
        &space[..puzzles.len()]
    }

    /// The calling thread starts alone, with one model for all. What it cannot do in a few milliseconds it
    /// shares with the pool.
    fn search_boards(
        &self,
        puzzles: &[(usize, BoardPuzzle)],
        goal: Goal,
        clock: Clock,
    ) -> Vec<Outcome> {
        if puzzles.is_empty() {
            return Vec::new();
        }
        let is_shared = puzzles.len() > 1 && rayon::current_num_threads() > 1;
        let hand_back = Deadline::after(is_shared.then_some(self.sharing.batch_time));
        let mut outcomes = Vec::with_capacity(puzzles.len());
        self.spares.lend(
            || None,
            |spare| {
                for (_, puzzle) in puzzles {
                    let allowance = self.budget.start_with(clock.start().time_left());
                    outcomes.push(self.search_board(puzzle.view(), goal, allowance, spare));
                    if hand_back.has_passed() {
                        break;
                    }
                }
            },
        );
        let chunks: Vec<_> = puzzles[outcomes.len()..].chunks(outcomes.len().div_ceil(2)).collect();
        outcomes.extend(
            map_in_parallel(chunks.len(), &|it| self.search_boards(chunks[it], goal, clock))
                .into_iter()
                .flatten(),
        );
        outcomes
    }

    /// Searches the puzzles as a batch, and then does `work` on each, on all threads. One allowance
    /// covers both.
    pub(crate) fn search_then<T: Send>(
        &self,
        puzzles: &PuzzleList,
        goal: Goal,
        work: FollowUp<T>,
    ) -> Vec<T> {
        let mut space = Vec::new();
        let outcomes = self.search_list(puzzles, goal, self.budget.brief_clock(), &mut space);
        map_in_parallel(puzzles.len(), &|index| {
            let allowance = self.budget.start();
            if outcomes[index].stop == Some(Stop::Timeout) {
                return work(
                    index,
                    &self.search_one(puzzles.get(index), goal, allowance),
                    allowance,
                );
            }
            work(index, &outcomes[index], allowance)
        })
    }
}
