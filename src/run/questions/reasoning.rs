//! The tasks that go on from a proof with the techniques.

use super::if_unique;
use crate::batch::Work;
use crate::engine::{Goal, Verdict};
use crate::logic::{Explanation, Mistake, Rating, Ratings, Solvable, Techniques};
use crate::puzzle::{Puzzle, PuzzleList};
use crate::run::answer::{Answer, Detail, RecordStatus};
use crate::run::collector::Collector;
use crate::run::task::PlainSearch;
use crate::solver::Solver;
use crate::text::counted;
use crate::write::Format;

const ALREADY_SOLVED: &str = "The grid is already solved.";

pub fn rate(solver: &Solver, wanted: Option<Ratings>, scale: Techniques, out: &mut Collector) {
    let shows_steps = matches!(out.format(), None | Some(Format::Csv | Format::Jsonl));
    let difficulties = solver.reason_each(out.puzzles(), &|solvable| {
        let (strategist, solvable) = (&solver.strategist, solvable.on_scale(scale));
        if shows_steps && wanted.is_none() {
            return strategist.rate(solvable).map(Some);
        }
        match strategist.rate_within(solvable, wanted.unwrap_or(Ratings::ALL))? {
            // The rating is known where the techniques stall, but the steps go on.
            Some(it) if shows_steps && it.rating() == Rating::BEYOND => {
                strategist.rate(solvable).map(Some)
            }
            difficulty => Ok(difficulty),
        }
    });
    let answer = |difficulty| match difficulty {
        Some(it) => Answer::new(RecordStatus::Unique, Work::default()).with(Detail::Difficulty(it)),
        None => Answer::new(RecordStatus::Outside, Work::default()),
    };
    out.put_all(difficulties.into_iter().map(|it| if_unique(it, answer)));
}

pub fn level(solver: &Solver, out: &mut Collector) {
    let puzzles = out.puzzles();
    out.put_all(solver.runner.search_then(puzzles, Goal::PROVE, &|index, proof, allowance| {
        let answer = PlainSearch::Check.answer(proof, Goal::PROVE);
        let (RecordStatus::Unique, Some(puzzle)) = (answer.status, puzzles.get(index).classic())
        else {
            return answer;
        };
        match solver.strategist.level(Solvable::unique(&puzzle, &proof.solutions[0], allowance)) {
            Ok(level) => answer.with(Detail::Level(level)),
            Err(stop) => Answer::new(stop, proof.work),
        }
    }));
}

pub fn candidates(solver: &Solver, techniques: Option<Techniques>, out: &mut Collector) {
    let results = solver.candidates_each(out.puzzles(), techniques);
    out.put_all(results.into_iter().map(|(result, work)| match result {
        Ok(Some(left)) => {
            Answer::new(RecordStatus::Ok, work).with(Detail::Candidates(Box::new(left)))
        }
        Ok(None) => Answer::new(RecordStatus::None, work),
        Err(stop) => Answer::new(stop, work),
    }));
}

pub fn explain(solver: &Solver, techniques: Techniques, out: &mut Collector) {
    let explanations =
        solver.reason_each(out.puzzles(), &|it| solver.strategist.explain(it, techniques));
    let answer = |explanation| {
        let summary = summary_of_solve(&explanation, techniques);
        steps(explanation, Some(summary))
    };
    out.put_all(explanations.into_iter().map(|it| if_unique(it, answer)));
}

pub fn hint(
    solver: &Solver,
    techniques: Techniques,
    original: Option<&Puzzle>,
    out: &mut Collector,
) {
    let played = out.puzzles().classic();
    let proof = original.map(|original| (original, solver.search_one(original, Goal::PROVE)));
    if let Some((_, proof)) = proof.as_ref().filter(|(_, it)| it.verdict() != Verdict::Unique) {
        return out.put_all(vec![Answer::new(proof.verdict(), proof.work); played.len()]);
    }
    let positions: Vec<_> =
        played.iter().map(|it| it.within(original.unwrap_or(&Puzzle::EMPTY))).collect();
    let hints = solver.reason_each(&PuzzleList::from_iter(&positions), &|it| {
        solver.strategist.hint(it, techniques)
    });
    out.put_all(hints.into_iter().enumerate().map(|(index, hint)| {
        let mistakes = proof
            .as_ref()
            .map(|(original, it)| Mistake::all(original, &it.solutions[0], &played[index]));
        if let Some(mistakes) = mistakes.filter(|all| !all.is_empty()) {
            return Answer::new(RecordStatus::Wrong, hint.1).with(Detail::Mistakes(mistakes));
        }
        if_unique(hint, |hint| {
            let summary = match hint.has_stalled() {
                true => Some("The techniques stall before a digit is placed."),
                false => hint.steps().is_empty().then_some(ALREADY_SOLVED),
            };
            Answer {
                puzzle: Some(positions[index].into()),
                ..steps(hint, summary.map(String::from))
            }
        })
    }));
}

fn steps(explanation: Explanation, summary: Option<String>) -> Answer {
    let status =
        if explanation.has_stalled() { RecordStatus::Stalled } else { RecordStatus::Unique };
    Answer::new(status, Work::default()).with(Detail::Steps(explanation.into(), summary))
}

fn summary_of_solve(explanation: &Explanation, techniques: Techniques) -> String {
    let difficulty = explanation.difficulty();
    let (steps, rating) = (counted(difficulty.steps() as u64, "step"), difficulty.rating());
    match difficulty.hardest() {
        _ if explanation.has_stalled() => format!("The techniques stall after {steps}."),
        None => ALREADY_SOLVED.into(),
        // With fewer techniques the steps say little about the puzzle's rating.
        Some(hardest) if ![Techniques::ALL, Techniques::WITH_NESTED].contains(&techniques) => {
            format!("Solved in {steps}; hardest technique: {hardest}.")
        }
        Some(hardest) => {
            let level = rating.level();
            format!("Solved in {steps}. Rated {rating}, {level}; hardest technique: {hardest}.")
        }
    }
}
