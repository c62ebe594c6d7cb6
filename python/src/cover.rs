//! `exact_cover`, on items and colours that Python has numbered.

use pyo3::exceptions::PyTimeoutError;
use pyo3::prelude::*;
use sudoku_dlx::Count;
use sudoku_dlx::exact_cover::{self, Item, ProblemError};

use crate::call::Settings;
use crate::value_error;

#[pyclass]
#[derive(Default)]
pub struct Problem {
    problem: exact_cover::Problem,
    items: Vec<Item>,
    names: Vec<String>,
}

#[pymethods]
impl Problem {
    #[new]
    fn new() -> Self {
        Self::default()
    }

    /// Without `bounds`, the item is secondary.
    fn add_item(&mut self, name: String, bounds: Option<(usize, usize)>) -> PyResult<()> {
        let item = match bounds {
            Some((least, most)) => self.problem.bounded(least..=most),
            None => Ok(self.problem.secondary()),
        };
        self.items.push(item.map_err(|error| value_error(format!("item {name}: {error}")))?);
        self.names.push(name);
        Ok(())
    }

    fn add_option(&mut self, entries: Vec<(usize, Option<u32>)>, cost: u64) -> PyResult<()> {
        let item = |(index, colour): (usize, Option<u32>)| {
            let item = self.items.get(index).ok_or(ProblemError::UnknownItem(index))?;
            Ok(colour.map_or(*item, |colour| item.coloured(colour)))
        };
        let (items, number) =
            (entries.into_iter().map(item).collect::<Result<Vec<_>, _>>(), self.problem.options());
        let cause = match items.and_then(|items| self.problem.add_option_costing(cost, items)) {
            Ok(_) => return Ok(()),
            Err(ProblemError::RepeatedItem(item)) => format!("{} is in it twice", self.names[item]),
            Err(ProblemError::ColouredPrimary(item)) => {
                format!("{} is primary, and cannot have a colour", self.names[item])
            }
            Err(error) => error.to_string(),
        };
        Err(value_error(format!("option at index {number}: {cause}")))
    }
}

fn out_of_time() -> PyErr {
    PyTimeoutError::new_err("no answer in the time allowed")
}

#[pyfunction]
pub fn covers(
    py: Python,
    problem: &Problem,
    settings: &Settings,
    limit: Option<u64>,
) -> PyResult<Vec<Vec<usize>>> {
    settings.run(py, |call| {
        if limit == Some(1) {
            let any = call.solver.any_cover(&problem.problem).map_err(value_error)?;
            return any.stop.map_or(Ok(Vec::from_iter(any.options)), |_| Err(out_of_time()));
        }
        let covers = call.solver.covers(&problem.problem).map_err(value_error)?;
        let mut covers = limit.into_iter().fold(covers, exact_cover::Covers::up_to);
        let all = covers.by_ref().collect();
        covers.stopped().map_or(Ok(all), |_| Err(out_of_time()))
    })
}

#[pyfunction]
pub fn count_covers(
    py: Python,
    problem: &Problem,
    settings: &Settings,
    limit: Option<u64>,
) -> PyResult<u64> {
    settings.run(py, |call| {
        match call.solver.count_covers(&problem.problem, limit).map_err(value_error)? {
            Count::Stopped(..) => Err(out_of_time()),
            count => Ok(count.found()),
        }
    })
}

/// Each solution with its cost, and whether the search has ended.
type Cheapest = (Vec<(u64, Vec<usize>)>, bool);

#[pyfunction]
pub fn cheapest_covers(
    py: Python,
    problem: &Problem,
    settings: &Settings,
    count: usize,
) -> PyResult<Cheapest> {
    settings.run(py, |call| {
        let found = call.solver.cheapest_covers(&problem.problem, count);
        if found.covers.is_empty() && found.stop.is_some() {
            return Err(out_of_time());
        }
        Ok((
            found.covers.into_iter().map(|it| (it.cost, it.options)).collect(),
            found.stop.is_none(),
        ))
    })
}
