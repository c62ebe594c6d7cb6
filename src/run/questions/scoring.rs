//! A model's predictions against their puzzles.

use crate::batch::{Clock, Stop, Work};
use crate::engine::{Goal, Outcome};
use crate::puzzle::{Classic, PuzzleView};
use crate::read::Record;
use crate::run::answer::{Answer, Blanks, Detail, RecordStatus};
use crate::run::collector::Collector;
use crate::solver::Solver;

/// Of a puzzle's solutions, this many are compared with a wrong prediction.
const MOST_COMPARED: usize = 1000;

/// Only the puzzles with a wrong prediction are solved: a right one can be checked as it stands.
pub fn score(solver: &Solver, space: &mut Vec<Outcome>, out: &mut Collector) {
    let statuses: Vec<_> = out.records.iter().map(status_of).collect();
    let wrong = out.records.iter().filter(|it| statuses[it.index()] == RecordStatus::Wrong);
    let to_solve = wrong.filter_map(Record::view).collect();
    let clock = Clock::EachPuzzle(solver.settings.budget.timeout);
    let mut proofs = solver.runner.search_list(&to_solve, Goal::PROVE, clock, space).iter();
    let is_plain = out.writes_plain_lines();
    out.for_each(|out, record, index| {
        let (puzzle, status) = (out.puzzles().get(index), statuses[record.index()]);
        let total = puzzle.board().cells() - puzzle.clues();
        let proof = if status == RecordStatus::Wrong { proofs.next() } else { None };
        let (correct, work) = match proof {
            Some(proof) => (most_correct(solver, record, puzzle, proof), proof.work),
            None => (Ok(if status == RecordStatus::Correct { total } else { 0 }), Work::default()),
        };
        let blanks = match correct {
            Ok(correct) => Blanks { total: total as u64, correct: correct as u64 },
            Err(stop) => return out.put(record, &mut Answer::new(stop, work)),
        };
        out.output.totals.blanks += blanks;
        if is_plain {
            out.output.text.extend(status.name().bytes().chain(*b"\n"));
            out.output.totals.add(status, work);
        } else {
            out.put(record, &mut Answer::new(status, work).with(Detail::Score(blanks)));
        }
    });
}

/// The blanks in which the prediction of `record` agrees with the solution that is nearest to it.
fn most_correct(
    solver: &Solver,
    record: Record,
    puzzle: PuzzleView,
    proof: &Outcome,
) -> Result<usize, Stop> {
    let Some(Ok(prediction)) = record.claim() else { return Ok(0) };
    match (proof.stop, proof.count) {
        (Some(stop), _) => Err(stop),
        (_, 0) => Ok(0),
        (_, 1) => Ok(blanks_agreeing(puzzle, prediction, proof.solution(0))),
        _ => {
            let mut walk = solver.runner.walk(puzzle);
            let solutions = walk.by_ref().take(MOST_COMPARED);
            let most = solutions.map(|it| blanks_agreeing(puzzle, prediction, it.view())).max();
            walk.stop().map_or(Ok(most.unwrap_or(0)), Err)
        }
    }
}

/// In how many blanks of `puzzle` the `prediction` has the digit of `solution`.
fn blanks_agreeing(puzzle: PuzzleView, prediction: PuzzleView, solution: PuzzleView) -> usize {
    let count = |[given, predicted, solved]: [&[u8]; 3]| {
        let cells = given.iter().zip(predicted).zip(solved);
        let agree = cells.map(|((&given, a), b)| u16::from((given == 0) & (a == b)));
        agree.sum::<u16>().into()
    };
    match [puzzle, prediction, solution].map(PuzzleView::as_classic) {
        [Some(Classic::Puzzle(a)), Some(Classic::Puzzle(b)), Some(Classic::Grid(c))] => {
            count([&a.digits(), &b.digits(), &c.digits()])
        }
        _ => count([&puzzle.digits(), &prediction.digits(), &solution.digits()]),
    }
}

#[inline]
fn status_of(record: Record) -> RecordStatus {
    match (record.puzzle_index(), record.has_claim()) {
        (None, _) => RecordStatus::Invalid,
        (_, false) => RecordStatus::Missing,
        _ if record.has_wrong_solution() => RecordStatus::Wrong,
        _ => RecordStatus::Correct,
    }
}
