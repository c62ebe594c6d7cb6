//! The questions that need a puzzle with one solution, and no technique.

use super::{CHUNK, Solver};
use crate::batch::{Allowance, Clock, Stop, Work, map_in_parallel};
use crate::engine::{Goal, IfUnique, Outcome};
use crate::puzzle::{
    BoardPuzzle, Candidate, Cell, Isomorphism, Puzzle, PuzzleList, PuzzleView, to_smallest_solution,
};

/// An answer about a puzzle that has to be unique, with the work of proving that it is.
pub type Proved<T> = (IfUnique<T>, Work);

/// Makes an answer of a unique puzzle, given its index, its proof and the time that is left.
type OnUnique<'a, T> = &'a (dyn Fn(usize, &Outcome, Allowance) -> Result<T, Stop> + Sync);

impl Solver {
    /// A puzzle with the same solution and only some of the clues, none of which can go. They are
    /// tried in an order that depends on `seed`.
    pub fn minimize(&self, puzzle: &Puzzle, seed: u64) -> IfUnique<Puzzle> {
        self.minimize_batch(std::slice::from_ref(puzzle), seed)[0]
    }

    /// [`minimize`](Self::minimize) for each puzzle, in order.
    pub fn minimize_batch(&self, puzzles: &[Puzzle], seed: u64) -> Vec<IfUnique<Puzzle>> {
        let chunks: Vec<_> = puzzles.chunks(CHUNK / 8).collect();
        let minimize = |index: usize| self.minimize_each(&chunks[index].iter().collect(), seed);
        let results = self.in_pool(|| map_in_parallel(chunks.len(), &minimize));
        results
            .into_iter()
            .flatten()
            .map(|(minimal, _)| minimal.map(|it| classic(it.view())))
            .collect()
    }

    /// The clues that could each go, if the others stay. A minimal puzzle has none.
    pub fn redundant_clues(&self, puzzle: &Puzzle) -> IfUnique<Vec<Candidate>> {
        let clue = |cell: usize| Candidate::of(Cell::at(cell), puzzle.digits()[cell]);
        let cells = self.on_one(puzzle, |list| {
            self.if_unique_each(list, &|_, _, allowance| {
                self.pruner.redundant_cells(puzzle.into(), allowance.clock())
            })
        });
        cells.0.map(|cells| cells.into_iter().map(clue).collect())
    }

    /// Of the [equivalents](Puzzle::canonical) of `puzzle` whose solution is the smallest, the
    /// smallest. Puzzles from equivalent grids thus have the very same solution.
    pub fn canonical_by_solution(&self, puzzle: &Puzzle) -> IfUnique<Puzzle> {
        self.on_one(puzzle, |list| self.ways_to_smallest_solution(list))
            .0
            .map(|it| it.apply(puzzle))
    }

    /// Proves each puzzle unique, and has `work` go on from there within the same time.
    pub(crate) fn if_unique_each<T: Send>(
        &self,
        puzzles: &PuzzleList,
        work: OnUnique<T>,
    ) -> Vec<Proved<T>> {
        self.runner.search_then(puzzles, Goal::PROVE, &|index, proof, allowance| {
            (proof.if_unique(|_| work(index, proof, allowance)), proof.work)
        })
    }

    /// For each classic puzzle, the change that gives its form by solution.
    pub(crate) fn ways_to_smallest_solution(
        &self,
        puzzles: &PuzzleList,
    ) -> Vec<Proved<Isomorphism>> {
        self.if_unique_each(puzzles, &|index, proof, _| {
            Ok(to_smallest_solution(&classic(puzzles.get(index)), &proof.solutions[0]))
        })
    }

    /// Minimises the puzzles as one batch. A puzzle that is slow in the batch starts again alone, where
    /// its time can be told.
    pub(crate) fn minimize_each(
        &self,
        puzzles: &PuzzleList,
        seed: u64,
    ) -> Vec<Proved<BoardPuzzle>> {
        let minimize = |puzzles: &PuzzleList, clock: Clock| -> Vec<_> {
            let mut space = Vec::new();
            let proofs = self.runner.search_list(puzzles, Goal::PROVE, clock, &mut space);
            let results = self.pruner.minimize(puzzles, proofs, seed, clock);
            results.into_iter().zip(proofs.iter().map(|proof| proof.work)).collect()
        };
        let budget = &self.settings.budget;
        let results = minimize(puzzles, budget.brief_clock());
        if budget.timeout.is_none() {
            return results;
        }
        map_in_parallel(puzzles.len(), &|index| match &results[index] {
            (IfUnique::Stopped(Stop::Timeout), _) => {
                let alone = [puzzles.get(index)].into_iter().collect();
                minimize(&alone, budget.start().clock()).remove(0)
            }
            result => result.clone(),
        })
    }

    /// What `question` answers for a list of just `puzzle`.
    pub(super) fn on_one<'a, T: Send>(
        &self,
        puzzle: impl Into<PuzzleView<'a>>,
        question: impl FnOnce(&PuzzleList) -> Vec<T> + Send,
    ) -> T {
        let list = [puzzle.into()].into_iter().collect();
        self.in_pool(|| question(&list).remove(0))
    }
}

/// The packed form of a puzzle that is known to be classic.
pub fn classic(puzzle: PuzzleView) -> Puzzle {
    puzzle.classic().expect("only classic puzzles are asked this")
}
