//! The tasks that only search, on any board.

use std::slice::from_ref;

use super::{BlockOutput, Collector, Search};
use crate::answer::{Answer, Detail, RecordStatus as Status};
use crate::batch::{Allowance, Stop, Work, map_in_parallel};
use crate::engine::{CountMethod, Goal, Outcome, Walk};
use crate::puzzle::{AnyPuzzle, PuzzleSlice};
use crate::read::Record;
use crate::solver::Solver;
use crate::write::{Format, number};

/// The first solutions of a search, as far as it found and kept them.
pub type Kept = [Option<AnyPuzzle>; 2];

/// Makes an answer of a puzzle's index, its search and the time that is left.
type FollowUp<'a> = dyn Fn(usize, &Outcome, Kept, Allowance) -> Result<Answer, Stop> + Sync + 'a;

impl Search {
    /// A line has no room for the solutions beside a verdict, and keeping none is faster.
    fn goal(self, format: Option<Format>, method: CountMethod) -> Goal {
        match self {
            Self::Solve => Goal::SOLVE,
            Self::Check => Goal::keeping(2, if format == Some(Format::Line) { 0 } else { 2 }),
            Self::Count { limit } => {
                Goal { method, ..Goal::count(limit.unwrap_or(Goal::NO_LIMIT)) }
            }
        }
    }

    /// The status of a search that ran its course and found `count` solutions.
    #[inline(always)]
    fn status(self, count: u64) -> Status {
        match (self, count) {
            (Self::Count { limit }, _) if count < limit.unwrap_or(Goal::NO_LIMIT) => Status::Exact,
            (Self::Count { .. }, _) => Status::Limit,
            (_, 0) => Status::None,
            (Self::Solve, _) => Status::Solved,
            (Self::Check, 1) => Status::Unique,
            (Self::Check, _) => Status::Multiple,
        }
    }

    #[inline]
    pub(super) fn answer(self, outcome: &Outcome, solutions: Kept) -> Answer {
        match (self, outcome.stop) {
            (Self::Count { limit }, _) => Answer::counted(outcome, limit),
            (_, Some(stop)) => Answer::new(stop, outcome.work),
            _ => Answer { solutions, ..Answer::new(self.status(outcome.count), outcome.work) },
        }
    }

    /// Writes the lines of the first `outcomes` that have a usual answer, and returns how many. Most
    /// runs write nothing else, and this spares them the making of an [`Answer`].
    fn put_usual_lines(self, outcomes: &[Outcome], output: &mut BlockOutput) -> usize {
        let BlockOutput { text, totals, .. } = output;
        let unusual = outcomes.iter().position(|outcome| {
            let status = self.status(outcome.count);
            match status {
                _ if outcome.stop.is_some() || outcome.count == 0 => return true,
                Status::Solved => text.extend_from_slice(&outcome.solutions[0].line()),
                Status::Unique => text.extend_from_slice(b"unique"),
                Status::Multiple => text.extend_from_slice(b"multiple"),
                Status::Exact => number(text, outcome.count),
                _ => return true,
            }
            text.push(b'\n');
            totals.add(status, outcome.work);
            false
        });
        unusual.unwrap_or(outcomes.len())
    }
}

#[inline]
fn kept(outcome: &Outcome, goal: Goal) -> Kept {
    let is_kept = |index: usize| (index as u64) < outcome.count.min(goal.keep);
    [0, 1].map(|index| is_kept(index).then(|| AnyPuzzle::Grid(outcome.solutions[index])))
}

/// Takes a verdict, which gives way to [`Status::Wrong`] if the record's own solution is.
fn put_verdict(out: &mut Collector, record: Record, answer: &mut Answer) {
    if !matches!(answer.status, Status::Timeout | Status::Partial) && record.has_wrong_solution() {
        (answer.status, answer.detail) = (Status::Wrong, Detail::None);
    }
    out.put(record, answer);
}

/// A place for the outcome of each of `count` puzzles.
pub(super) fn scratch(outcomes: &mut Vec<Outcome>, count: usize) -> &mut [Outcome] {
    outcomes.resize_with(count.max(outcomes.len()), Outcome::default);
    &mut outcomes[..count]
}

impl Solver {
    /// Searches each puzzle, and has `answer` go on from there within the same time.
    pub(super) fn search_then(
        &self,
        puzzles: PuzzleSlice,
        goal: Goal,
        answer: &FollowUp,
    ) -> Vec<Answer> {
        let finish = |index, outcome: &Outcome, solutions, allowance: Allowance| {
            let answer = answer(index, outcome, solutions, allowance);
            Answer {
                work: outcome.work,
                ..answer.unwrap_or_else(|it| Answer::new(it, outcome.work))
            }
        };
        match puzzles {
            PuzzleSlice::Classic(puzzles) => {
                self.runner.search_then(puzzles, goal, &|index, outcome, allowance| {
                    finish(index, outcome, kept(outcome, goal), allowance)
                })
            }
            PuzzleSlice::OnBoard(puzzles) => map_in_parallel(puzzles.len(), &|index| {
                let allowance = self.settings.budget.start();
                let (outcome, found) =
                    self.runner.search_on_board(&puzzles[index], goal, allowance);
                let mut found = found.into_iter().map(AnyPuzzle::OnBoard);
                finish(index, &outcome, [found.next(), found.next()], allowance)
            }),
        }
    }

    pub(super) fn search_block(
        &self,
        search: Search,
        outcomes: &mut Vec<Outcome>,
        out: &mut Collector,
    ) {
        let goal = search.goal(out.format(), self.settings.count_method);
        let put = |out: &mut Collector, record, answer: &mut Answer| match search {
            Search::Check => put_verdict(out, record, answer),
            _ => out.put(record, answer),
        };
        let PuzzleSlice::Classic(puzzles) = out.records.slice() else {
            let answer = |_, outcome: &_, kept, _: Allowance| Ok(search.answer(outcome, kept));
            let mut answers = self.search_then(out.records.slice(), goal, &answer);
            return out.for_each(|out, record, index| put(out, record, &mut answers[index]));
        };
        let outcomes = scratch(outcomes, puzzles.len());
        self.runner.search(puzzles, outcomes, goal);
        let is_plain = out.writes_plain_lines();
        let (records, mut next) = (out.records, 0);
        let is_faultless = is_plain && records.is_faultless();
        while next < records.len() && out.output.partial.is_none() {
            let record = records.record(next);
            let Some(index) = record.puzzle_index() else {
                out.put(record, &mut Answer::new(Status::Invalid, Work::default()));
                next += 1;
                continue;
            };
            // Where no record needs a look of its own, the rest of the block may be one run.
            let run = if is_faultless { &outcomes[index..] } else { &outcomes[index..=index] };
            let is_usual = is_faultless || is_plain && !record.has_wrong_solution();
            let written = if is_usual { search.put_usual_lines(run, &mut out.output) } else { 0 };
            if written == 0 {
                put(out, record, &mut search.answer(&run[0], kept(&run[0], goal)));
            }
            next += written.max(1);
        }
    }

    pub(super) fn check_minimal(&self, out: &mut Collector) {
        let (records, goal) = (out.records, Search::Check.goal(out.format(), CountMethod::Search));
        let mut answers =
            self.search_then(records.slice(), goal, &|index, outcome, kept, allowance| {
                let answer = Search::Check.answer(outcome, kept);
                let clues = match records.slice() {
                    _ if answer.status != Status::Unique => return Ok(answer),
                    PuzzleSlice::OnBoard(all) => {
                        self.runner.redundant_on_board(&all[index], allowance)?
                    }
                    PuzzleSlice::Classic(all) => {
                        let clues = self.pruner.redundant_clues(&all[index], allowance.clock())?;
                        clues.iter().map(|clue| (clue.cell().index(), clue.digit())).collect()
                    }
                };
                let status = if clues.is_empty() { Status::Minimal } else { Status::Redundant };
                let size = records.puzzle(index).board().size();
                let placed =
                    clues.iter().map(|&(cell, digit)| (cell / size + 1, cell % size + 1, digit));
                Ok(Answer { status, detail: Detail::Redundant(placed.collect()), ..answer })
            });
        out.for_each(|out, record, index| put_verdict(out, record, &mut answers[index]));
    }

    /// This hands output over, so it must do all its work on the calling thread.
    pub(super) fn list_solutions(
        &self,
        limit: u64,
        outcomes: &mut Vec<Outcome>,
        out: &mut Collector,
    ) {
        // Most classic puzzles have one solution, and a batch finds that far faster than a walk.
        let outcomes = scratch(outcomes, out.records.classic().len());
        self.runner.screen(out.records.classic(), outcomes);
        let is_plain = out.writes_plain_lines();
        out.for_each(|out, record, index| match (out.records.slice(), outcomes.get(index)) {
            (_, Some(outcome)) if outcome.count <= 1 && outcome.stop.is_none() => {
                if !is_plain
                    || Search::Solve.put_usual_lines(from_ref(outcome), &mut out.output) == 0
                {
                    out.put(record, &mut Search::Solve.answer(outcome, kept(outcome, Goal::PROVE)));
                }
            }
            (PuzzleSlice::Classic(all), _) => {
                put_solutions(out, record, limit, self.runner.walk(&all[index]), AnyPuzzle::Grid);
            }
            (PuzzleSlice::OnBoard(all), _) => {
                let walk = self.runner.walk_on_board(&all[index], self.settings.budget.start());
                put_solutions(out, record, limit, walk, AnyPuzzle::OnBoard);
            }
        });
    }
}

fn put_solutions<W: Walk>(
    out: &mut Collector,
    record: Record,
    limit: u64,
    mut walk: W,
    wrap: fn(W::Item) -> AnyPuzzle,
) {
    let mut found = 0;
    while found < limit
        && let Some(solution) = walk.next()
    {
        found += 1;
        let mut answer = Answer::new(Status::Solved, walk.work());
        answer.solutions[0] = Some(wrap(solution));
        out.put_uncounted(record, &mut answer);
        // A slow reader must not use up the puzzle's time.
        walk.grant(out.hand_over_if_due());
    }
    match walk.stop() {
        Some(stop) => out.put(record, &mut Answer::new(stop, walk.work())),
        None if found == 0 => out.put(record, &mut Answer::new(Status::None, walk.work())),
        None => out.output.totals.add(Status::Solved, walk.work()),
    }
}
