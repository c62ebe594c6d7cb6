//! `rate` and `explain`, as tuples that Python names.

use pyo3::prelude::*;
use sudoku_dlx::{
    Candidate, Difficulty, Explanation, IfUnique, Rating, Step, Technique, Techniques,
};

use crate::batch::Batch;
use crate::call::Settings;
use crate::value_error;

type Name = &'static str;
type Rated = (f64, bool, Name, Option<Name>, f64, f64, Vec<(Name, usize)>);
type Triples = Vec<(usize, usize, u8)>;
type Told = (Name, f64, Triples, Triples, String);

fn with_status<T, U>(answer: IfUnique<T>, convert: impl Fn(T) -> U) -> (String, Option<U>) {
    (answer.verdict().to_string(), answer.unique().map(convert))
}

fn rated(it: Difficulty) -> Rated {
    let uses = Technique::ALL.iter().map(|&technique| (technique.name(), it.uses(technique)));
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
pub fn rate(
    py: Python,
    batch: Batch,
    settings: Settings,
) -> PyResult<Vec<(String, Option<Rated>)>> {
    batch.answers(py, &settings, |call, puzzles| {
        call.solver.rate_batch(puzzles).into_iter().map(|it| with_status(it, rated))
    })
}

fn told(explanation: Explanation) -> (bool, Vec<Told>) {
    let triples = |all: &[Candidate]| {
        all.iter().map(|it| (it.cell().row(), it.cell().column(), it.digit())).collect()
    };
    let step = |step: &Step| {
        let (place, eliminate) =
            (triples(step.placement().as_slice()), triples(step.eliminations()));
        (step.technique().name(), step.rating().value(), place, eliminate, step.text().into())
    };
    (explanation.has_stalled(), explanation.steps().iter().map(step).collect())
}

type Explained = (String, Option<(bool, Vec<Told>)>);

#[pyfunction]
pub fn explain(
    py: Python,
    batch: Batch,
    settings: Settings,
    techniques: &str,
) -> PyResult<Vec<Explained>> {
    let techniques: Techniques = techniques.parse().map_err(value_error)?;
    batch.answers(py, &settings, |call, puzzles| {
        call.solver.explain_batch(puzzles, techniques).into_iter().map(|it| with_status(it, told))
    })
}
