//! The tasks that only search.

use std::slice::from_ref;

use crate::batch::{Clock, Work};
use crate::engine::{Goal, Outcome};
use crate::read::Record;
use crate::run::answer::{Answer, Detail, RecordStatus};
use crate::run::collector::{BlockOutput, Collector};
use crate::run::task::PlainSearch;
use crate::solver::Solver;
use crate::write::{Format, number};

impl PlainSearch {
    /// A line has no room for the solutions beside a verdict, and keeping none is faster.
    fn goal(self, solver: &Solver, format: Option<Format>) -> Goal {
        match self {
            Self::Solve => Goal::SOLVE,
            Self::Check => Goal::keeping(2, if format == Some(Format::Line) { 0 } else { 2 }),
            Self::Count { limit } => solver.counting(limit),
        }
    }

    /// The status of a search for `goal` that ran its course and found `count` solutions.
    #[inline(always)]
    fn status(self, count: u64, goal: Goal) -> RecordStatus {
        match (self, count) {
            (Self::Count { .. }, _) if count < goal.limit => RecordStatus::Exact,
            (Self::Count { .. }, _) => RecordStatus::Limit,
            (_, 0) => RecordStatus::None,
            (Self::Solve, _) => RecordStatus::Solved,
            (Self::Check, 1) => RecordStatus::Unique,
            (Self::Check, _) => RecordStatus::Multiple,
        }
    }

    #[inline]
    pub(super) fn answer(self, outcome: &Outcome, goal: Goal) -> Answer {
        match (self, outcome.stop) {
            (Self::Count { limit }, _) => Answer::counted(outcome, limit),
            (_, Some(stop)) => Answer::new(stop, outcome.work),
            _ => {
                let status = self.status(outcome.count, goal);
                Answer { solutions: outcome.kept(goal), ..Answer::new(status, outcome.work) }
            }
        }
    }

    /// Writes the lines of the first `outcomes` that have a usual answer, and returns how many. Most
    /// runs write nothing else, and this spares them the making of an [`Answer`].
    fn put_usual_lines(self, outcomes: &[Outcome], goal: Goal, output: &mut BlockOutput) -> usize {
        let BlockOutput { text, totals, .. } = output;
        let unusual = outcomes.iter().position(|outcome| {
            let status = self.status(outcome.count, goal);
            match status {
                _ if outcome.stop.is_some() || outcome.count == 0 => return true,
                RecordStatus::Solved => outcome.solution(0).write_line(text),
                RecordStatus::Unique => text.extend_from_slice(b"unique"),
                RecordStatus::Multiple => text.extend_from_slice(b"multiple"),
                RecordStatus::Exact => number(text, outcome.count),
                _ => return true,
            }
            text.push(b'\n');
            totals.add(status, outcome.work);
            false
        });
        unusual.unwrap_or(outcomes.len())
    }
}

/// Takes a verdict, which gives way to [`RecordStatus::Wrong`] if the record's own solution is.
fn put_verdict(solver: &Solver, out: &mut Collector, record: Record, answer: &mut Answer) {
    if answer.status == RecordStatus::None
        && let Some(puzzle) = record.view().filter(|it| it.has_further_rules())
    {
        answer.detail = Detail::Conflict(solver.conflict_in(
            puzzle,
            answer.work.guesses,
            solver.settings.budget.start(),
        ));
    }
    let is_stopped = matches!(answer.status, RecordStatus::Timeout | RecordStatus::Partial);
    if !is_stopped && record.has_wrong_solution() {
        (answer.status, answer.detail) = (RecordStatus::Wrong, Detail::None);
    }
    out.put(record, answer);
}

pub fn search(solver: &Solver, search: PlainSearch, space: &mut Vec<Outcome>, out: &mut Collector) {
    let (records, goal) = (out.records, search.goal(solver, out.format()));
    let clock = Clock::EachPuzzle(solver.settings.budget.timeout);
    let outcomes = solver.runner.search_list(out.puzzles(), goal, clock, space);
    let is_plain = out.writes_plain_lines();
    let (is_faultless, mut next) = (is_plain && records.is_faultless(), 0);
    while next < records.len() && out.output.partial.is_none() {
        let record = records.record(next);
        let Some(index) = record.puzzle_index() else {
            out.put_unread(record);
            next += 1;
            continue;
        };
        // Where no record needs a look of its own, the rest of the block may be written in one go.
        let rest = if is_faultless { &outcomes[index..] } else { &outcomes[index..=index] };
        let is_usual = is_faultless || is_plain && !record.has_wrong_solution();
        let written =
            if is_usual { search.put_usual_lines(rest, goal, &mut out.output) } else { 0 };
        match (written, search) {
            (0, PlainSearch::Check) => {
                put_verdict(solver, out, record, &mut search.answer(&rest[0], goal))
            }
            (0, _) => out.put(record, &mut search.answer(&rest[0], goal)),
            _ => {}
        }
        next += written.max(1);
    }
}

pub fn check_minimal(solver: &Solver, out: &mut Collector) {
    let (puzzles, goal) = (out.puzzles(), PlainSearch::Check.goal(solver, out.format()));
    let mut answers = solver.runner.search_then(puzzles, goal, &|index, outcome, allowance| {
        let (puzzle, answer) = (puzzles.get(index), PlainSearch::Check.answer(outcome, goal));
        if answer.status != RecordStatus::Unique {
            return answer;
        }
        let cells = match solver.pruner.redundant_cells(puzzle, allowance.clock()) {
            Ok(cells) => cells,
            Err(stop) => return Answer::new(stop, outcome.work),
        };
        let status = if cells.is_empty() { RecordStatus::Minimal } else { RecordStatus::Redundant };
        let clue = |cell| {
            let (row, column) = puzzle.board().position(cell);
            Some((row + 1, column + 1, puzzle.given(cell)? as u8 + 1))
        };
        Answer { status, ..answer }
            .with(Detail::Redundant(cells.into_iter().filter_map(clue).collect()))
    });
    out.for_each(|out, record, index| put_verdict(solver, out, record, &mut answers[index]));
}

/// This hands output over, so it must do all its work on the calling thread.
pub fn list_solutions(
    solver: &Solver,
    limit: Option<u64>,
    space: &mut Vec<Outcome>,
    out: &mut Collector,
) {
    // Most classic puzzles have one solution, and a batch finds that far faster than a walk.
    let classic = out.puzzles().classic();
    space.resize_with(classic.len(), Outcome::default);
    solver.runner.screen(classic, space);
    let (mut screened, is_plain, solve) =
        (space.iter(), out.writes_plain_lines(), PlainSearch::Solve);
    out.for_each(|out, record, index| {
        let puzzle = out.puzzles().get(index);
        let outcome = puzzle.as_classic().and_then(|_| screened.next());
        if let Some(outcome) = outcome.filter(|it| it.count <= 1 && it.stop.is_none()) {
            if !is_plain
                || solve.put_usual_lines(from_ref(outcome), Goal::SOLVE, &mut out.output) == 0
            {
                out.put(record, &mut solve.answer(outcome, Goal::SOLVE));
            }
            return;
        }
        let (mut walk, mut found) = (solver.runner.walk(puzzle), 0);
        let mut answer = Answer::new(RecordStatus::Solved, Work::default());
        while limit.is_none_or(|limit| found < limit)
            && let Some(solution) = walk.next()
        {
            found += 1;
            (answer.solutions[0], answer.work) = (Some(solution), walk.work());
            out.put_uncounted(record, &mut answer);
            // A slow reader must not use up the puzzle's time.
            walk.grant(out.hand_over_if_due());
        }
        match walk.stop() {
            Some(stop) => out.put(record, &mut Answer::new(stop, walk.work())),
            None if found == 0 => {
                out.put(record, &mut Answer::new(RecordStatus::None, walk.work()))
            }
            None => out.output.totals.add(RecordStatus::Solved, walk.work()),
        }
    });
}
