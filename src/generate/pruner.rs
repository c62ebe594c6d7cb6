//! Taking clues away while the solution stays unique.
//!
//! The checks on one puzzle depend on one another, so many puzzles go in step, as one batch.
//!
//! A check takes the clue away and counts to two. Denying the clue's digit instead would make pencil
//! marks, which the planes load slowly. Testing first for digits that could be swapped costs more
//! than the checks that it saves.

use crate::batch::{Budget, Clock, Stop, Vectors, map_in_parallel};
use crate::engine::{Engine, Goal, IfUnique, Outcome, Runner, Verdict};
use crate::puzzle::{
    ALL_DIGITS, BoardPuzzle, Cell, Cells, Grid, House, Puzzle, PuzzleList, PuzzleView,
};
use crate::random::Random;

/// A puzzle with one solution, on its way to fewer clues.
#[derive(Clone)]
pub(super) struct Draft {
    pub puzzle: Puzzle,
    pub solution: Grid,
    /// The groups of clues that are still to be tried, the next at the end.
    pub untried: Vec<Cells>,
    /// No group goes that would leave fewer clues.
    pub fewest: usize,
    /// Whether to stop at the first group that must stay.
    pub stops_early: bool,
    givens: Cells,
    /// For each digit, its cells in the solution.
    cells_of: [Cells; 9],
}

impl Draft {
    /// A draft that tries all of `groups` that are clues, in a random order.
    pub fn new(puzzle: Puzzle, solution: Grid, groups: &[Cells], random: &mut Random) -> Self {
        let mut cells_of = [Cells::NONE; 9];
        Cell::all()
            .zip(solution.digits())
            .for_each(|(cell, digit)| cells_of[usize::from(digit - 1)] |= cell.into());
        let givens = puzzle.clue_cells();
        let mut untried: Vec<_> =
            groups.iter().copied().filter(|&group| (group - givens).is_empty()).collect();
        random.shuffle(&mut untried);
        Self { puzzle, solution, untried, fewest: 0, stops_early: false, givens, cells_of }
    }

    pub fn givens(&self) -> Cells {
        self.givens
    }

    fn digit(&self, cell: Cell) -> usize {
        self.puzzle.candidates[cell.index()].trailing_zeros() as usize
    }

    pub fn remove(&mut self, group: Cells) {
        group.into_iter().for_each(|cell| self.puzzle.candidates[cell.index()] = ALL_DIGITS);
        self.givens = self.givens - group;
    }

    /// Whether the clues outside `group` make the one in `cell` a hidden or a naked single.
    fn is_implied(&self, cell: Cell, group: Cells) -> bool {
        let others = self.givens - group;
        let twins = others & self.cells_of[self.digit(cell)];
        let rivals = twins
            .into_iter()
            .fold(Cells::ALL - others - cell.into(), |left, twin| left - Cells::peers(twin));
        let seen = others & Cells::peers(cell);
        House::around(cell).into_iter().any(|house| (rivals & house.into()).is_empty())
            || self.cells_of.iter().filter(|&&cells| (cells & seen).is_empty()).count() == 1
    }

    /// Removes the groups that singles give back, and returns the first that needs a search.
    fn next_in_doubt(&mut self) -> Option<Cells> {
        while let Some(group) = self.untried.pop() {
            if self.fewest > 0 && self.givens.len() < self.fewest + group.len() {
                continue;
            } else if group.into_iter().all(|cell| self.is_implied(cell, group)) {
                self.remove(group);
            } else {
                return Some(group);
            }
        }
        None
    }

    fn keep(&mut self) {
        if self.stops_early {
            self.untried.clear();
        }
    }
}

/// Finds and removes redundant clues, on the `simd` engine.
pub struct Pruner(pub(super) Runner);

impl Pruner {
    pub fn new(vectors: Vectors, budget: Budget) -> Self {
        Self(Runner::new(Engine::Simd, vectors, budget))
    }

    /// A minimal puzzle for each that [`Goal::PROVE`] has shown to have one solution. The clues are
    /// tried in an order that depends on `seed` alone.
    pub fn minimize(
        &self,
        puzzles: &PuzzleList,
        proofs: &[Outcome],
        seed: u64,
        clock: Clock,
    ) -> Vec<IfUnique<BoardPuzzle>> {
        let cells: Vec<_> = Cell::all().map(Cells::from).collect();
        let draft = |(puzzle, proof): (PuzzleView, &Outcome)| {
            let cells = if proof.verdict() == Verdict::Unique { &cells[..] } else { &[] };
            Some(Draft::new(puzzle.classic()?, proof.solutions[0], cells, &mut Random::new(seed)))
        };
        let mut drafts: Vec<_> = puzzles.iter().zip(proofs).filter_map(draft).collect();
        let stops = self.prune(&mut drafts, clock);
        let mut in_step = drafts.iter().zip(stops);
        let others = map_in_parallel(puzzles.others().len(), &|place| {
            let (index, puzzle) = &puzzles.others()[place];
            proofs[*index].if_unique(|_| self.minimize_alone(puzzle.clone(), seed, clock))
        });
        let mut others = others.into_iter();
        let result = |(puzzle, proof): (PuzzleView, &Outcome)| match puzzle.as_classic() {
            Some(_) => in_step.next().map(|(draft, stop)| {
                proof.if_unique(|_| stop.map_or(Ok(draft.puzzle.into()), Err))
            }),
            None => others.next(),
        };
        puzzles.iter().zip(proofs).filter_map(result).collect()
    }

    /// The general search gains nothing from a batch, so its puzzles do not go in step.
    fn minimize_alone(
        &self,
        mut puzzle: BoardPuzzle,
        seed: u64,
        clock: Clock,
    ) -> Result<BoardPuzzle, Stop> {
        let (mut cells, clock) =
            (Vec::from_iter(puzzle.view().clue_cells()), Clock::Shared(clock.start()));
        Random::new(seed).shuffle(&mut cells);
        for cell in cells {
            if !self.redundant_among(puzzle.view(), vec![cell], clock)?.is_empty() {
                puzzle.set(cell, puzzle.board().all_digits());
            }
        }
        Ok(puzzle)
    }

    /// The cells of a puzzle with one solution whose clues could each go, if the others stay.
    pub fn redundant_cells(&self, puzzle: PuzzleView, clock: Clock) -> Result<Vec<usize>, Stop> {
        self.redundant_among(puzzle, puzzle.clue_cells().collect(), clock)
    }

    fn redundant_among(
        &self,
        puzzle: PuzzleView,
        cells: Vec<usize>,
        clock: Clock,
    ) -> Result<Vec<usize>, Stop> {
        let (mut denials, mut space) = (PuzzleList::default(), Vec::new());
        cells.iter().for_each(|&cell| denials.push(puzzle.denying(cell).view()));
        let outcomes = self.0.search_list(&denials, Goal::count(1), clock, &mut space);
        outcomes.iter().find_map(|outcome| outcome.stop).map_or(Ok(()), Err)?;
        Ok(cells.into_iter().zip(outcomes).filter(|(_, it)| it.count == 0).map(|it| it.0).collect())
    }

    /// Counts the solutions of each puzzle up to `limit`.
    pub(super) fn search(
        &self,
        puzzles: &[Puzzle],
        limit: u64,
        clock: Clock,
    ) -> Result<Vec<Outcome>, Stop> {
        let mut outcomes = vec![Outcome::default(); puzzles.len()];
        self.0.search_by(clock, puzzles, &mut outcomes, Goal::count(limit));
        outcomes.iter().find_map(|outcome| outcome.stop).map_or(Ok(outcomes), Err)
    }

    /// Tries all untried groups, and tells for each draft whether that was cut short.
    pub(super) fn prune(&self, drafts: &mut [Draft], clock: Clock) -> Vec<Option<Stop>> {
        let (mut stops, mut outcomes) =
            (vec![None; drafts.len()], vec![Outcome::default(); drafts.len()]);
        let (mut doubts, mut probes) = (Vec::new(), Vec::new());
        loop {
            for (index, draft) in drafts.iter_mut().enumerate() {
                let Some(group) = draft.next_in_doubt() else { continue };
                doubts.push((index, group));
                probes.push(without(draft.puzzle, group));
            }
            if probes.is_empty() {
                return stops;
            }
            self.0.search_by(clock, &probes, &mut outcomes[..probes.len()], Goal::CHECK);
            // Most checks are too short to look at the clock themselves.
            let late = clock.start().has_passed().then_some(Stop::Timeout);
            for ((index, group), outcome) in doubts.drain(..).zip(&outcomes) {
                match outcome.stop.or(late) {
                    Some(stop) => (stops[index], drafts[index].untried) = (Some(stop), Vec::new()),
                    None if outcome.count < 2 => drafts[index].remove(group),
                    None => drafts[index].keep(),
                }
            }
            probes.clear();
        }
    }
}

pub(super) fn without(mut puzzle: Puzzle, cells: Cells) -> Puzzle {
    cells.into_iter().for_each(|cell| puzzle.candidates[cell.index()] = ALL_DIGITS);
    puzzle
}
