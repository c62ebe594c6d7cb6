//! The tasks on equivalent and minimal puzzles. A puzzle that is made takes its record's solutions along.

use std::num::NonZero;

use super::if_unique;
use crate::batch::{Stop, Work};
use crate::puzzle::{BoardPuzzle, Class, Classes, Isomorphism, PuzzleView};
use crate::random::Random;
use crate::read::Record;
use crate::run::answer::{Answer, Detail, RecordStatus};
use crate::run::collector::Collector;
use crate::solver::{Solver, classic};

pub fn shuffle(solver: &Solver, seed: u64, copies: NonZero<u64>, out: &mut Collector) {
    out.for_each(|out, record, index| {
        let puzzle = out.puzzles().get(index);
        let boxes = puzzle.board().plain_boxes().expect("the task serves the board");
        let random = &mut Random::stream(seed, key_of(record, puzzle));
        for copy in 1..=copies.get() {
            let isomorphism = Isomorphism::random_for(boxes, random);
            let mut answer =
                made(isomorphism.apply_to_any(puzzle), record, |it| isomorphism.apply_to_any(it));
            if copy == copies.get() {
                out.put(record, &mut answer);
            } else if solver.settings.budget.is_interrupted() {
                return out.put(record, &mut Answer::new(Stop::Interrupt, Work::default()));
            } else if !out.put_uncounted(record, &mut answer) {
                return out.output.totals.add(RecordStatus::Invalid, Work::default());
            } else if out.is_full() {
                out.hand_over();
            }
        }
    });
}

pub fn canonical(out: &mut Collector) {
    out.for_each(|out, record, index| {
        let puzzle = &classic(out.puzzles().get(index));
        let (form, mut isomorphism) = (puzzle.canonical(), None);
        let between = || Isomorphism::between(puzzle, &form).expect("a form is an equivalent");
        let carry = |grid: PuzzleView| isomorphism.get_or_insert_with(between).apply_to_any(grid);
        out.put(record, &mut made(form.into(), record, carry));
    });
}

pub fn canonical_by_solution(solver: &Solver, out: &mut Collector) {
    let ways = solver.ways_to_smallest_solution(out.puzzles());
    out.for_each(|out, record, index| {
        let puzzle = out.puzzles().get(index);
        let form =
            |way: Isomorphism| made(way.apply_to_any(puzzle), record, |it| way.apply_to_any(it));
        out.put(record, &mut if_unique(ways[index].clone(), form));
    });
}

pub fn minimize(solver: &Solver, seed: u64, out: &mut Collector) {
    let results = solver.minimize_each(out.puzzles(), seed);
    out.for_each(|out, record, index| {
        let answer = |minimal| made(minimal, record, |solution| solution.into());
        out.put(record, &mut if_unique(results[index].clone(), answer));
    });
}

pub fn dedupe(solver: &Solver, excluded: &Classes, by_solution: bool, out: &mut Collector) {
    let mut of_solutions =
        if by_solution { solver.classes_of_solutions(out.puzzles()) } else { Vec::new() }
            .into_iter();
    out.for_each(|out, record, index| {
        match of_solutions.next().unwrap_or_else(|| Ok(Class::of_any(out.puzzles().get(index)))) {
            Err(stop) => out.put(record, &mut Answer::new(stop, Work::default())),
            Ok(class) if excluded.contains_class(&class) => {
                out.put(record, &mut Answer::new(RecordStatus::Duplicate, Work::default()))
            }
            Ok(class) => out.put_if_new(record, class),
        }
    });
}

/// The answer with this `puzzle`, and with what `carry` makes of each solution that `record` claims.
fn made(
    puzzle: BoardPuzzle,
    record: Record,
    carry: impl FnMut(PuzzleView) -> BoardPuzzle,
) -> Answer {
    let carried: Vec<_> = record.readable_claims().map(carry).collect();
    Answer {
        puzzle: Some(puzzle),
        solutions: [carried.first().cloned(), None],
        ..Answer::new(RecordStatus::Ok, Work::default()).with(Detail::Carried(carried))
    }
}

/// The seed of a record's shuffles: its input, its line and its givens, which tell apart records on one
/// line. None of those depends on where the blocks are cut.
fn key_of(record: Record, puzzle: PuzzleView) -> u64 {
    let mut digits = [0; 625];
    let digits = &mut digits[..puzzle.board().cells()];
    puzzle.write_digits(digits);
    let place = [record.info().index as u64, record.line()];
    let parts = place.into_iter().chain(digits.iter().map(|&digit| u64::from(digit)));
    parts.fold(0, |key: u64, part| (key ^ part).wrapping_mul(0x9e37_79b9_7f4a_7c15))
}
