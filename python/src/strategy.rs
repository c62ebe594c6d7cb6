//! `rate`, `explain`, `hint` and `candidates`, as tuples that Python names.

use pyo3::prelude::*;
use sudoku_dlx::{
    Answer, Board, Candidate, Difficulty, Explanation, Puzzle, Rating, Step, Task, Technique,
    Techniques,
};

use crate::batch::{Batch, Misses};
use crate::call::Settings;
use crate::rows::{Held, Puzzles};
use crate::solving::Any;
use crate::value_error;

type Name = &'static str;
type Rated = (f64, bool, Name, Option<Name>, f64, f64, Vec<(Name, usize)>);
type Triples = Vec<(usize, usize, u8)>;
type Told = (Name, f64, Triples, Triples, String);
type Answers<T> = PyResult<(Vec<Option<T>>, Misses)>;

fn answers<T: Send>(
    puzzles: &Any,
    settings: &Settings,
    task: &Task,
    convert: fn(&Answer) -> T,
) -> Answers<T> {
    Batch::new(&Held::new(puzzles)?, None, settings)?.answers(puzzles.py(), task, convert)
}

fn rated(it: &Difficulty) -> Rated {
    let uses =
        Techniques::WITH_NESTED.iter().map(|technique| (technique.name(), it.uses(technique)));
    (
        it.rating().value(),
        it.rating() == Rating::BEYOND,
        it.level().name(),
        it.hardest().map(Technique::name),
        it.first_placement().value(),
        it.first_step().value(),
        uses.filter(|&(_, count)| count > 0).collect(),
    )
}

#[pyfunction]
pub fn technique_names() -> Vec<Name> {
    Techniques::WITH_NESTED.iter().map(Technique::name).collect()
}

#[pyfunction]
pub fn rate(puzzles: &Any, settings: &Settings, nested: bool) -> Answers<(Name, Option<Rated>)> {
    let task = if nested { Task::rate().nested() } else { Task::rate() };
    answers(puzzles, settings, &task, |it| (it.status().name(), it.difficulty().map(rated)))
}

/// The status, the steps and the mistakes.
fn told(answer: &Answer) -> (Name, Vec<Told>, Vec<String>) {
    let triples = |all: &[Candidate]| {
        all.iter().map(|it| (it.cell().row(), it.cell().column(), it.digit())).collect()
    };
    let step = |step: &Step| {
        let (place, eliminate) =
            (triples(step.placement().as_slice()), triples(step.eliminations()));
        (step.technique().name(), step.rating().value(), place, eliminate, step.text().into())
    };
    let steps = answer.explanation().map(Explanation::steps).unwrap_or_default();
    (
        answer.status().name(),
        steps.iter().map(step).collect(),
        answer.mistakes().iter().map(ToString::to_string).collect(),
    )
}

fn parsed(techniques: &str) -> PyResult<Techniques> {
    techniques.parse().map_err(value_error)
}

#[pyfunction]
pub fn explain(
    puzzles: &Any,
    settings: &Settings,
    techniques: &str,
) -> Answers<(Name, Vec<Told>, Vec<String>)> {
    answers(puzzles, settings, &Task::explain(parsed(techniques)?), told)
}

#[pyfunction]
pub fn hint(
    puzzles: &Any,
    settings: &Settings,
    techniques: &str,
    original: Option<&Any>,
) -> Answers<(Name, Vec<Told>, Vec<String>)> {
    let task = match original {
        Some(original) => Task::hint_against(&one_classic(original)?, parsed(techniques)?),
        None => Task::hint(parsed(techniques)?),
    };
    answers(puzzles, settings, &task, told)
}

fn one_classic(original: &Any) -> PyResult<Puzzle> {
    let (held, mut read) = (Held::new(original)?, Puzzles::Classic(Vec::new()));
    let rows = Some(held.rows()?)
        .filter(|rows| rows.len() == 1)
        .ok_or_else(|| String::from("expected one puzzle").into());
    let puzzle = rows.and_then(|rows| rows.read(0, Board::classic(), &mut read));
    puzzle.map_err(|unread| value_error(format!("original: {}", unread.cause)))?;
    Ok(read.view(0).classic().expect("it was read as a classic puzzle"))
}

/// The pencil marks that are left. Without `techniques`, those that are in some solution.
#[pyfunction]
pub fn candidates(
    puzzles: &Any,
    settings: &Settings,
    techniques: Option<&str>,
) -> Answers<Option<String>> {
    let task =
        techniques.map(parsed).transpose()?.map_or_else(Task::exact_candidates, Task::candidates);
    answers(puzzles, settings, &task, |it| it.candidates().map(|left| left.marks()))
}
