//! `solve`, `check` and `count`.

use pyo3::prelude::*;
use pyo3::types::PyString;
use sudoku_dlx::{Count, Grid, Solved, Verdict};

use crate::batch::Batch;
use crate::call::Settings;

#[pyfunction]
pub fn solve<'py>(
    py: Python<'py>,
    batch: Batch<'py>,
    settings: Settings,
) -> PyResult<Bound<'py, PyAny>> {
    batch.grids(py, &settings, Grid::digits, |call, puzzles| {
        call.solver.solve_batch(puzzles).into_iter().map(Solved::grid)
    })
}

#[pyfunction]
pub fn check<'py>(
    py: Python<'py>,
    batch: Batch,
    settings: Settings,
) -> PyResult<Vec<Bound<'py, PyString>>> {
    let verdicts =
        batch.answers(py, &settings, |call, puzzles| call.solver.check_batch(puzzles))?;
    let known = [Verdict::Unique, Verdict::Multiple, Verdict::None]
        .map(|it| (it, PyString::intern(py, &it.to_string())));
    let word = |verdict| known.iter().find(|(it, _)| *it == verdict).map(|(_, word)| word.clone());
    // Only Ctrl-C makes another verdict, and that has been raised.
    Ok(verdicts.into_iter().filter_map(word).collect())
}

#[pyfunction]
pub fn count(
    py: Python,
    batch: Batch,
    settings: Settings,
    limit: Option<u64>,
) -> PyResult<Vec<u64>> {
    batch.answers(py, &settings, |call, puzzles| {
        call.solver.count_batch(puzzles, limit).into_iter().map(Count::found)
    })
}
