//! A model's predictions against their puzzles.

use super::Collector;
use super::searching::scratch;
use crate::answer::{Answer, Blanks, Detail, RecordStatus as Status};
use crate::batch::{Stop, Work};
use crate::engine::{Goal, Outcome, Walk};
use crate::puzzle::{AnyPuzzle, PuzzleView};
use crate::read::Record;
use crate::solver::Solver;

/// Of a puzzle's solutions, this many are compared with a wrong prediction.
const MOST_COMPARED: usize = 1000;

impl Solver {
    /// Only the puzzles with a wrong prediction are solved: a right one shows itself.
    pub(super) fn score_block(&self, outcomes: &mut Vec<Outcome>, out: &mut Collector) {
        let records = out.records;
        let statuses: Vec<_> = records.iter().map(status_of).collect();
        let wrong = records.iter().filter(|it| statuses[it.index()] == Status::Wrong);
        let to_solve: Vec<_> =
            wrong.filter_map(|it| records.classic().get(it.puzzle_index()?)).copied().collect();
        let outcomes = scratch(outcomes, to_solve.len());
        self.runner.search(&to_solve, outcomes, Goal::PROVE);
        let (mut proofs, is_plain) = (outcomes.iter(), out.writes_plain_lines());
        out.for_each(|out, record, index| {
            let (puzzle, status) = (records.puzzle(index), statuses[record.index()]);
            let total = puzzle.board().cells() - puzzle.clues();
            let proof = if status == Status::Wrong { proofs.next() } else { None };
            let (correct, work) = match status {
                Status::Correct => (Ok(total), Work::default()),
                Status::Missing => (Ok(0), Work::default()),
                _ => (
                    self.most_correct(record, puzzle, proof),
                    proof.map(|it| it.work).unwrap_or_default(),
                ),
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
        &self,
        record: Record,
        puzzle: PuzzleView,
        proof: Option<&Outcome>,
    ) -> Result<usize, Stop> {
        let Some(Ok(prediction)) = record.claim() else { return Ok(0) };
        let agreement = |solution: PuzzleView| puzzle.blanks_agreeing(prediction, solution);
        let nearest = |walk: &mut dyn Iterator<Item = AnyPuzzle>| {
            walk.take(MOST_COMPARED).map(|it| agreement(it.view())).max().unwrap_or(0)
        };
        let (most, stop) = match (proof, puzzle.classic()) {
            (Some(&Outcome { stop: Some(stop), .. }), _) => return Err(stop),
            (Some(Outcome { count: 0, .. }), _) => return Ok(0),
            (Some(Outcome { count: 1, solutions, .. }), _) => {
                return Ok(agreement((&solutions[0]).into()));
            }
            (_, Some(classic)) => {
                let mut walk = self.runner.walk(&classic);
                (nearest(&mut walk.by_ref().map(AnyPuzzle::Grid)), walk.stop())
            }
            (_, None) => {
                let mut walk =
                    self.runner.walk_on_board(&puzzle.on_board(), self.settings.budget.start());
                (nearest(&mut walk.by_ref().map(AnyPuzzle::OnBoard)), walk.stop())
            }
        };
        stop.map_or(Ok(most), Err)
    }
}

#[inline]
fn status_of(record: Record) -> Status {
    match (record.view(), record.has_claim()) {
        (None, _) => Status::Invalid,
        (_, false) => Status::Missing,
        _ if record.has_wrong_solution() => Status::Wrong,
        _ => Status::Correct,
    }
}
