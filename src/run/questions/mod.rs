//! From a task to the answers for one block of records. The searches themselves are the solver's.

mod describing;
mod rearranging;
mod reasoning;
mod scoring;
mod searching;
mod varying;

pub use describing::{Extra, SortKey};

use super::collector::Collector;
use super::task::{Task, TaskKind};
use super::{Answer, RecordStatus};
use crate::batch::Work;
use crate::engine::Outcome;
use crate::solver::{Proved, Solver};
use crate::write::Format;

/// Answers the records of `out`, whose boards `task` serves. `space` is for the outcomes of searches.
pub fn answer(solver: &Solver, task: &Task, space: &mut Vec<Outcome>, out: &mut Collector) {
    if !matches!(out.format(), Some(Format::Line | Format::Grid)) {
        out.facts = describing::facts(solver, &task.added_extras(), task.scale, out.puzzles());
    }
    match task.kind {
        TaskKind::Convert => {
            let mut answer = Answer::new(RecordStatus::Ok, Work::default());
            out.for_each(|out, record, _| out.put(record, &mut answer));
        }
        TaskKind::Search(search) => searching::search(solver, search, space, out),
        TaskKind::SolveAll { limit } => searching::list_solutions(solver, limit, space, out),
        TaskKind::CheckMinimal => searching::check_minimal(solver, out),
        TaskKind::Estimate(probes) => out.for_each(|out, record, index| {
            let estimated = solver.runner.estimate(out.puzzles().get(index), probes);
            out.put(record, &mut Answer::estimated(estimated));
        }),
        TaskKind::Rate { wanted } => reasoning::rate(solver, wanted, task.scale, out),
        TaskKind::Level => reasoning::level(solver, out),
        TaskKind::Explain(techniques) => reasoning::explain(solver, techniques, out),
        TaskKind::Hint { techniques, ref original } => {
            reasoning::hint(solver, techniques, original.as_deref(), out);
        }
        TaskKind::Candidates(techniques) => reasoning::candidates(solver, techniques, out),
        TaskKind::Minimize { seed } => rearranging::minimize(solver, seed, out),
        TaskKind::Shuffle { seed, copies } => rearranging::shuffle(solver, seed, copies, out),
        TaskKind::Canonical => rearranging::canonical(out),
        TaskKind::CanonicalBySolution => rearranging::canonical_by_solution(solver, out),
        TaskKind::Dedupe { ref excluded, by_solution } => {
            rearranging::dedupe(solver, excluded, by_solution, out)
        }
        TaskKind::Vary(neighbourhood) => varying::vary(solver, neighbourhood, out),
        TaskKind::Score => scoring::score(solver, space, out),
        TaskKind::Sort { key, .. } => describing::sort_keys(solver, key, task.scale, out),
    }
}

/// What `answer` makes of the result for a unique puzzle, or else the puzzle's verdict.
fn if_unique<T>((result, work): Proved<T>, answer: impl FnOnce(T) -> Answer) -> Answer {
    let verdict = result.verdict();
    Answer { work, ..result.unique().map_or_else(|| Answer::new(verdict, work), answer) }
}
