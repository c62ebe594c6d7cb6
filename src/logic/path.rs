//! The solve as a person would do it: always the easiest step.

use super::chains::{ChainScratch, ChainSettings, Ties};
use super::techniques::{easiest, nested, trial};
use super::{Constraint, Deduction, Level, Position, Technique, Techniques};
use crate::batch::{Allowance, Pool, Stop, WORK_OF_A_STINT};
use crate::puzzle::{Candidate, Cells, Grid, Puzzle, is_single};

/// A puzzle that the solver has shown to have a solution, with what the techniques need to know
/// about it.
#[derive(Clone, Copy)]
pub struct Solvable<'a> {
    puzzle: &'a Puzzle,
    /// The cells where a lone candidate is a pencil mark, and not yet an entry.
    unfilled: Cells,
    /// The solution, if it is the only one.
    only_solution: Option<&'a Grid>,
    /// The techniques by which it is rated.
    pub(super) scale: Techniques,
    allowance: Allowance<'a>,
}

impl<'a> Solvable<'a> {
    /// A puzzle that has this `solution` alone.
    pub fn unique(puzzle: &'a Puzzle, solution: &'a Grid, allowance: Allowance<'a>) -> Self {
        Self { only_solution: Some(solution), ..Self::ambiguous(puzzle, allowance) }
    }

    /// A puzzle that has several solutions.
    pub fn ambiguous(puzzle: &'a Puzzle, allowance: Allowance<'a>) -> Self {
        Self {
            puzzle,
            unfilled: Cells::NONE,
            only_solution: None,
            scale: Techniques::ALL,
            allowance,
        }
    }

    /// The same puzzle, with the cells `unfilled` open even if they have one candidate left.
    pub fn with_open(self, unfilled: Cells) -> Self {
        Self { unfilled, ..self }
    }

    /// The same puzzle, to be rated by [`Techniques::ALL`] or [`Techniques::WITH_NESTED`].
    pub fn on_scale(self, scale: Techniques) -> Self {
        Self { scale, ..self }
    }

    pub(super) fn start(self) -> Position {
        Position::with_open(self.puzzle, self.unfilled)
    }
}

/// Finds steps, on any number of threads. It keeps its memory between puzzles.
#[derive(Default)]
pub struct Strategist {
    spaces: Pool<Box<ChainScratch>>,
    inner_spaces: Pool<nested::ThreadScratch>,
}

impl Strategist {
    /// Takes step after step, until the grid is full, the techniques stall or `goes_on` returns
    /// false. `goes_on` is shown each step with the position before it. Returns the last position.
    pub(super) fn follow(
        &self,
        solvable: Solvable,
        allowed: Techniques,
        mut goes_on: impl FnMut(Deduction, &Position) -> bool,
    ) -> Result<Position, Stop> {
        let Solvable { only_solution, allowance, .. } = solvable;
        let allowed = if only_solution.is_some() { allowed } else { allowed.without_uniqueness() };
        let tried = only_solution.filter(|_| allowed.contains(Technique::Trial));
        let ties =
            if allowed.nests() || solvable.scale.nests() { Ties::AsExplainer } else { Ties::Plain };
        let (mut position, mut settings) =
            (solvable.start(), ChainSettings { ties, keeps_proofs: false, allowance });
        self.spaces.lend(Box::default, |space| {
            while !position.open().is_empty() {
                settings.allowance.check()?;
                let mut step = easiest(&position, allowed, settings, space);
                if step.as_ref().is_none_or(|it| it.rating.level() == Level::Diabolical) {
                    settings.allowance.spend(WORK_OF_A_STINT)?;
                }
                if step.is_none() && allowed.nests() {
                    step = nested::find(&position, &mut settings, space, &self.inner_spaces)?;
                }
                if let (None, Some(solution)) = (&step, tried) {
                    step = trial::find(&position, solution, settings.allowance)?;
                }
                let Some(step) = step else { break };
                let before = position.clone();
                step.apply(&mut position);
                if !goes_on(step, &before) {
                    break;
                }
            }
            Ok(position)
        })
    }

    /// The candidates that are left when the `allowed` techniques stall. No trial is made.
    pub fn reduce(&self, solvable: Solvable, allowed: Techniques) -> Result<Reduction, Stop> {
        let end = self.follow(solvable, allowed.without(Technique::Trial), |_, _| true)?;
        Ok(Reduction { start: solvable.start(), end })
    }

    /// As [`reduce`](Self::reduce), with the technique that removed each lost candidate. All that a
    /// placed digit rules out counts for the technique that placed it.
    pub(crate) fn reduce_with_causes(
        &self,
        solvable: Solvable,
        allowed: Techniques,
    ) -> Result<(Reduction, Vec<(Candidate, Technique)>), Stop> {
        let mut causes = Vec::new();
        let end = self.follow(solvable, allowed.without(Technique::Trial), |step, before| {
            let mut after = before.clone();
            step.apply(&mut after);
            let gone = before.all_candidates().filter(|&it| !after.has(it));
            causes.extend(
                gone.filter(|&it| Some(it) != step.placement).map(|it| (it, step.technique)),
            );
            true
        })?;
        Ok((Reduction { start: solvable.start(), end }, causes))
    }
}

/// A puzzle's position before and after some techniques.
#[derive(Clone)]
pub struct Reduction {
    start: Position,
    end: Position,
}

impl Reduction {
    /// The reduction of `puzzle` to the candidates `left`, however those were found.
    pub fn new(puzzle: &Puzzle, left: &Puzzle) -> Self {
        Self { start: Position::new(puzzle), end: Position::new(left) }
    }

    /// The candidates that are left.
    pub fn left(&self) -> Puzzle {
        self.end.to_puzzle()
    }

    /// The candidates that the givens alone leave.
    pub(crate) fn legal(&self) -> Puzzle {
        self.start.to_puzzle()
    }

    /// The digit of each cell that was open, and is down to one candidate or to the only place of a
    /// digit. A cell may come more than once.
    fn singles(&self) -> impl Iterator<Item = Candidate> {
        let forced = Constraint::all().filter(|&c| is_single(self.end.options(c)));
        let filled = (self.start.open() - self.end.open()).into_iter();
        let placed = filled.filter_map(|cell| Candidate::new(cell, self.end.digit(cell)?));
        forced.flat_map(|c| self.end.members(c)).chain(placed)
    }

    /// The cells that were open, and are ready to fill.
    pub(crate) fn ready(&self) -> Cells {
        self.singles().map(Candidate::cell).collect()
    }
}
