//! The tasks that make one puzzle of another, and carry its solutions along.

use std::num::NonZero;

use super::Collector;
use crate::answer::{Answer, Detail, RecordStatus};
use crate::batch::{Stop, Work};
use crate::engine::{Goal, IfUnique};
use crate::puzzle::{AnyPuzzle, Isomorphism, PuzzleView, to_smallest_solution};
use crate::random::Random;
use crate::read::Record;
use crate::solver::Solver;

impl Solver {
    pub(super) fn shuffle_block(&self, seed: u64, copies: NonZero<u64>, out: &mut Collector) {
        out.for_each(|out, record, index| {
            let puzzle = out.records.puzzle(index);
            let boxes = puzzle.board().plain_boxes().expect("the task serves the board");
            let random = &mut Random::stream(seed, key_of(record, puzzle));
            for copy in 1..=copies.get() {
                let isomorphism = Isomorphism::random_for(boxes, random);
                let mut answer = made(isomorphism.apply_to_any(puzzle), record, |it| {
                    isomorphism.apply_to_any(it)
                });
                if copy == copies.get() {
                    out.put(record, &mut answer);
                } else if self.settings.budget.is_interrupted() {
                    return out.put(record, &mut Answer::new(Stop::Interrupt, Work::default()));
                } else if !out.put_uncounted(record, &mut answer) {
                    return out.output.totals.add(RecordStatus::Invalid, Work::default());
                } else if out.is_full() {
                    out.hand_over();
                }
            }
        });
    }

    pub(super) fn canonical_block(&self, out: &mut Collector) {
        out.for_each(|out, record, index| {
            let puzzle = &out.records.classic()[index];
            let (form, mut isomorphism) = (puzzle.canonical(), None);
            let between = || Isomorphism::between(puzzle, &form).expect("a form is an equivalent");
            let carry =
                |grid: PuzzleView| isomorphism.get_or_insert_with(between).apply_to_any(grid);
            out.put(record, &mut made(AnyPuzzle::Classic(form), record, carry));
        });
    }

    pub(super) fn canonical_by_solution_block(&self, out: &mut Collector) {
        let puzzles = out.records.classic();
        let results = self.runner.search_then(puzzles, Goal::PROVE, &|index, proof, _| {
            (proof.if_unique(|grid| Ok(to_smallest_solution(&puzzles[index], grid))), proof.work)
        });
        out.for_each(|out, record, index| match &results[index] {
            (IfUnique::Unique(isomorphism), work) => {
                let form = AnyPuzzle::Classic(isomorphism.apply(&puzzles[index]));
                let answer = made(form, record, |grid| isomorphism.apply_to_any(grid));
                out.put(record, &mut Answer { work: *work, ..answer });
            }
            (other, work) => out.put(record, &mut Answer::new(other.verdict(), *work)),
        });
    }

    pub(super) fn minimize_block(&self, seed: u64, out: &mut Collector) {
        let results = self.minimize_together(out.records.classic(), seed);
        out.for_each(|out, record, index| match results[index] {
            (IfUnique::Unique(minimal), work) => {
                out.put(
                    record,
                    &mut Answer {
                        work,
                        ..made(AnyPuzzle::Classic(minimal), record, AnyPuzzle::of)
                    },
                );
            }
            (other, work) => out.put(record, &mut Answer::new(other.verdict(), work)),
        });
    }
}

/// The answer with this `puzzle`, and with what `carry` makes of each solution that `record` claims.
fn made(puzzle: AnyPuzzle, record: Record, carry: impl FnMut(PuzzleView) -> AnyPuzzle) -> Answer {
    let carried: Vec<_> = record.readable_claims().map(carry).collect();
    Answer {
        puzzle: Some(puzzle),
        solutions: [carried.first().cloned(), None],
        ..Answer::new(RecordStatus::Ok, Work::default()).with(Detail::Carried(carried))
    }
}

/// A record's place does not depend on the blocks. Its givens tell apart those on one line.
fn key_of(record: Record, puzzle: PuzzleView) -> u64 {
    let mut digits = [0; 625];
    let digits = &mut digits[..puzzle.board().cells()];
    puzzle.write_digits(digits);
    let place = [record.info().index as u64, record.line()];
    let parts = place.into_iter().chain(digits.iter().map(|&digit| u64::from(digit)));
    parts.fold(0, |key: u64, part| (key ^ part).wrapping_mul(0x9e37_79b9_7f4a_7c15))
}
