//! Puzzles on any board.
//!
//! Here a seed's puzzles do depend on the order in which the general links search, and on how far the
//! reduction gets. On a board where the links are stuck, they depend on the SAT solver too. Golden
//! tests hold all three in place.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};

use super::clue_bounds::check_clues;
use super::{Impossible, Method, Recipe};
use crate::batch::{Allowance, Stop, Vectors};
use crate::engine::{BoardLinks, BoardSearch, Reached, SatAnswer, SatSearch, guesses_until_stuck};
use crate::puzzle::{Board, BoardPuzzle, PuzzleView};
use crate::random::Random;

/// Above this size, proving the last clues necessary takes hours.
const LARGEST_MINIMAL: usize = 16;
/// After this many repeats in a row, a small board is taken to have nothing new.
const MOST_REPEATS: usize = 2000;
/// A full grid comes from the links, unless they take this many times as long as when they are stuck.
const STUCK_SPANS_FOR_GRID: u64 = 4;

/// Why an attempt gave no puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Failure {
    /// The puzzle missed the number of clues that was asked for.
    Miss,
    /// The board has no full grid.
    NoGrid,
    /// The attempt was cut short.
    Stopped(Stop),
}

impl From<Stop> for Failure {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop)
    }
}

/// Makes the puzzles of one board, recipe and seed.
pub struct BoardGenerator {
    board: Board,
    method: Method,
    groups: Vec<Vec<usize>>,
    counts: Option<Vec<usize>>,
    is_minimal: bool,
    seed: u64,
    vectors: Vectors,
}

impl BoardGenerator {
    /// Fails if no puzzle can meet `recipe`, as far as that is known beforehand.
    pub fn new(
        board: &Board,
        recipe: &Recipe,
        seed: u64,
        vectors: Vectors,
    ) -> Result<Self, Impossible> {
        let (size, symmetry) = (board.size(), recipe.symmetry);
        if recipe.pattern.is_some() {
            return Err(Impossible("patterns are only for classic 9 x 9 Sudoku".into()));
        }
        if recipe.level.is_some() || recipe.ratings.is_some() || recipe.needs.is_some() {
            return Err(Impossible(
                "levels, ratings and techniques are only for classic 9 x 9 Sudoku".into(),
            ));
        }
        check_clues(board, recipe, vectors)?;
        let counts = recipe
            .clues
            .as_ref()
            .map(|it| symmetry.clue_counts(board, *it.start().max(&(size - 1))..=*it.end()));
        let counts = counts.transpose()?;
        let is_minimal = recipe.is_minimal.unwrap_or(counts.is_none() && size <= LARGEST_MINIMAL);
        let (method, groups) = (recipe.method, symmetry.groups(board));
        Ok(Self { board: board.clone(), method, groups, counts, is_minimal, seed, vectors })
    }

    /// Whether no clue of the puzzles is redundant.
    pub fn is_minimal(&self) -> bool {
        self.is_minimal
    }

    /// The puzzle of the attempt with this `number`, and its solution.
    pub fn attempt(&self, number: u64, allowance: Allowance) -> Result<[BoardPuzzle; 2], Failure> {
        let random = &mut Random::stream(self.seed, number);
        let solution = self.full_grid(random, allowance)?;
        let fewest = self
            .counts
            .as_ref()
            .filter(|_| !self.is_minimal)
            .map_or(0, |it| it[random.below(it.len())]);
        let clues = |puzzle: &BoardPuzzle| puzzle.view().clues();
        let mut groups: Vec<_> = self.groups.iter().collect();
        random.shuffle(&mut groups);
        let mut puzzle = solution.clone();
        if self.method == Method::Reveal {
            puzzle = self.board.empty();
            let mut revealed = 0;
            while clues(&puzzle) < fewest || !self.is_unique(&puzzle, allowance)? {
                groups[revealed]
                    .iter()
                    .for_each(|&cell| puzzle.set(cell, solution.view().candidates(cell)));
                revealed += 1;
            }
            groups.truncate(if self.is_minimal || self.counts.is_some() { revealed } else { 0 });
        }
        for group in groups {
            if clues(&puzzle) >= fewest + group.len() && self.can_go(&puzzle, group, allowance)? {
                group.iter().for_each(|&cell| puzzle.set(cell, self.board.all_digits()));
            }
        }
        let is_hit = self.counts.as_ref().is_none_or(|counts| counts.contains(&clues(&puzzle)));
        is_hit.then_some([puzzle, solution]).ok_or(Failure::Miss)
    }

    /// A search in a random order may dig itself in, so it starts again with a higher guess limit.
    /// Once the links are stuck, a SAT solver has a turn before each start. Its verdict that there is no
    /// grid counts at once, but its grid only if the links go on failing.
    fn full_grid(&self, random: &mut Random, allowance: Allowance) -> Result<BoardPuzzle, Failure> {
        let (empty, stuck_at) =
            (self.board.empty(), guesses_until_stuck(&self.board).unwrap_or(u64::MAX));
        let (mut guess_limit, mut guesses) = (2 * self.board.cells() as u64, 0);
        let (mut sat, mut spare_grid) = (None, None);
        loop {
            match BoardLinks::new(empty.clone(), Some(random), self.vectors)
                .advance(guess_limit, allowance)?
            {
                Reached::Solution(grid) => return Ok(grid),
                Reached::End => return Err(Failure::NoGrid),
                Reached::GuessLimit => guesses += guess_limit,
            }
            guess_limit += guess_limit / 2;
            if guesses >= stuck_at && spare_grid.is_none() {
                // A copy of the generator, so that the links draw what they would without the solver.
                let start = || SatSearch::new(&empty, Some(&mut random.clone()), allowance);
                match sat.get_or_insert_with(start).solve(guesses, allowance)? {
                    SatAnswer::Solution(grid) => spare_grid = Some(grid),
                    SatAnswer::NoSolution => return Err(Failure::NoGrid),
                    SatAnswer::Unknown => {}
                }
            }
            if let Some(grid) = spare_grid.take_if(|_| guesses / STUCK_SPANS_FOR_GRID >= stuck_at) {
                return Ok(grid);
            }
        }
    }

    /// Whether to search where the reduction leaves a question open, or to take the safe answer.
    fn searches(&self) -> bool {
        self.is_minimal || self.counts.is_some()
    }

    fn is_unique(&self, puzzle: &BoardPuzzle, allowance: Allowance) -> Result<bool, Stop> {
        if !self.searches() {
            return allowance
                .check()
                .map(|()| puzzle.view().reduced().is_some_and(|it| it.view().is_full()));
        }
        let mut search = BoardSearch::new(puzzle.view(), self.vectors);
        Ok(search.next(allowance)?.is_none() || search.next(allowance)?.is_none())
    }

    /// A second solution would differ in some cell of the group. This tries each as the last.
    fn can_go(
        &self,
        puzzle: &BoardPuzzle,
        group: &[usize],
        allowance: Allowance,
    ) -> Result<bool, Stop> {
        let mut fewer = puzzle.clone();
        for &cell in group {
            let others = || BoardSearch::new(fewer.view().denying(cell).view(), self.vectors);
            if self.searches() && others().next(allowance)?.is_some() {
                return Ok(false);
            }
            fewer.set(cell, self.board.all_digits());
        }
        if self.searches() { Ok(true) } else { self.is_unique(&fewer, allowance) }
    }
}

/// What a run has made, to keep it from making the same again.
#[derive(Default)]
pub struct RepeatFilter {
    fingerprints: HashSet<u64>,
    puzzles: HashSet<Vec<u32>>,
    repeats: usize,
    allows_equivalents: bool,
}

impl RepeatFilter {
    /// Whether `puzzle` is to be used. It is if no earlier one may be equivalent; or, once a small
    /// board has run out of such puzzles, if no earlier one is equal.
    pub fn admits(&mut self, puzzle: PuzzleView) -> bool {
        let is_new = (self.fingerprints.insert(fingerprint(puzzle)) || self.allows_equivalents)
            && self.puzzles.insert(puzzle.cells().collect());
        self.repeats = if is_new { 0 } else { self.repeats + 1 };
        if self.repeats == MOST_REPEATS && !self.allows_equivalents {
            (self.allows_equivalents, self.repeats) = (true, 0);
        }
        is_new
    }

    /// Whether the board has run out of puzzles that are not equivalent.
    pub fn allows_equivalents(&self) -> bool {
        self.allows_equivalents
    }

    /// Whether the board has run out of puzzles altogether.
    pub fn is_spent(&self) -> bool {
        self.repeats >= MOST_REPEATS
    }
}

/// A number that no renaming of digits and no symmetry of the houses changes. Each cell is described,
/// round by round, by the cells of its houses and those with its digit.
fn fingerprint(puzzle: PuzzleView) -> u64 {
    let board = puzzle.board();
    let mixed = |value: u64| {
        let mut hasher = DefaultHasher::new();
        value.hash(&mut hasher);
        hasher.finish()
    };
    let sum = |values: &mut dyn Iterator<Item = u64>| mixed(values.fold(0, u64::wrapping_add));
    let mut cells: Vec<_> =
        (0..board.cells()).map(|cell| mixed(puzzle.given(cell).is_some().into())).collect();
    for _ in 0..4 {
        let houses: Vec<_> = board
            .houses()
            .iter()
            .map(|house| sum(&mut house.cells.iter().map(|&cell| cells[cell])))
            .collect();
        let with = |digit| {
            sum(&mut (0..board.cells())
                .filter(|&cell| puzzle.given(cell) == Some(digit))
                .map(|cell| cells[cell]))
        };
        let digits: Vec<_> = (0..board.size()).map(with).collect();
        for (cell, own) in cells.iter_mut().enumerate() {
            let around = sum(&mut board.houses_of(cell).iter().map(|&house| houses[house]));
            *own = mixed(
                own.rotate_left(1)
                    ^ around
                    ^ puzzle.given(cell).map_or(0, |digit| digits[digit].rotate_left(2)),
            );
        }
    }
    sum(&mut cells.into_iter())
}
