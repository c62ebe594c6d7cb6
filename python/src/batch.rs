//! The puzzles of a call, converted chunk by chunk on the threads that work on them.

use std::ops::Range;

use numpy::{PyArray1, PyArrayMethods, PyReadonlyArray1};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use rayon::prelude::*;
use sudoku_dlx::Puzzle;

use crate::call::{Call, Settings};
use crate::value_error;

/// Few enough that a chunk's puzzles and answers stay in the cache.
const CHUNK: usize = 1024;

/// Strings, or the cells of all puzzles in a row.
#[derive(FromPyObject)]
pub enum Batch<'py> {
    Bytes(PyReadonlyArray1<'py, u8>),
    Integers(PyReadonlyArray1<'py, i64>),
    Texts(Vec<PyBackedStr>),
}

#[derive(Clone, Copy)]
enum View<'a> {
    Bytes(&'a [[u8; 81]]),
    Integers(&'a [[i64; 81]]),
    Texts(&'a [PyBackedStr]),
}

impl View<'_> {
    fn len(self) -> usize {
        match self {
            Self::Bytes(rows) => rows.len(),
            Self::Integers(rows) => rows.len(),
            Self::Texts(texts) => texts.len(),
        }
    }

    fn puzzles(self, indices: Range<usize>) -> PyResult<Vec<Puzzle>> {
        let mut puzzles = Vec::with_capacity(indices.len());
        for index in indices {
            let failed = |cause: &dyn std::fmt::Display| {
                value_error(format!("puzzle at index {index}: {cause}"))
            };
            puzzles.push(match self {
                Self::Texts(texts) => texts[index].parse().map_err(|error| failed(&error))?,
                Self::Bytes(rows) => {
                    Puzzle::from_digits(rows[index]).map_err(|error| failed(&error))?
                }
                Self::Integers(rows) => {
                    let digits = narrowed(&rows[index]).map_err(|cause| failed(&cause))?;
                    Puzzle::from_digits(digits).map_err(|error| failed(&error))?
                }
            });
        }
        Ok(puzzles)
    }
}

fn narrowed(cells: &[i64; 81]) -> Result<[u8; 81], String> {
    if cells.iter().fold(0, |all, cell| all | cell) >> 8 != 0
        && let Some(at) = cells.iter().position(|cell| cell >> 8 != 0)
    {
        return Err(format!("r{}c{} holds {}, expected 0 to 9", at / 9 + 1, at % 9 + 1, cells[at]));
    }
    Ok(cells.map(|cell| cell as u8))
}

impl<'py> Batch<'py> {
    fn view(&self) -> PyResult<View<'_>> {
        Ok(match self {
            Self::Bytes(cells) => View::Bytes(cells.as_slice()?.as_chunks().0),
            Self::Integers(cells) => View::Integers(cells.as_slice()?.as_chunks().0),
            Self::Texts(texts) => View::Texts(texts),
        })
    }

    /// Has `work` fill in `places` for each chunk. Of several bad puzzles, the first is reported.
    fn fill<T: Send>(
        &self,
        py: Python,
        settings: &Settings,
        places: &mut [T],
        work: impl Fn(&Call, &[Puzzle], &mut [T]) + Sync,
    ) -> PyResult<()> {
        let (view, work) = (self.view()?, &work);
        settings.run(py, move |call| {
            let chunk = |(number, places): (usize, &mut [T])| {
                let indices = number * CHUNK..number * CHUNK + places.len();
                let puzzles = (!call.is_interrupted()).then(|| view.puzzles(indices))?;
                puzzles.map(|puzzles| work(call, &puzzles, places)).err()
            };
            places.par_chunks_mut(CHUNK).enumerate().find_map_first(chunk).map_or(Ok(()), Err)
        })
    }

    /// What `work` answers for each puzzle.
    pub fn answers<T: Send, I: IntoIterator<Item = T>>(
        &self,
        py: Python,
        settings: &Settings,
        work: impl Fn(&Call, &[Puzzle]) -> I + Sync,
    ) -> PyResult<Vec<T>> {
        let mut answers: Vec<_> =
            std::iter::repeat_with(|| None).take(self.view()?.len()).collect();
        self.fill(py, settings, &mut answers, |call, puzzles, places| {
            places
                .iter_mut()
                .zip(work(call, puzzles))
                .for_each(|(place, answer)| *place = Some(answer));
        })?;
        Ok(answers.into_iter().flatten().collect())
    }

    /// A grid or none for each puzzle, in the form of the batch: strings and `None`, or cells and zeros.
    pub fn grids<G: ToString, I: IntoIterator<Item = Option<G>>>(
        &self,
        py: Python<'py>,
        settings: &Settings,
        digits: impl Fn(&G) -> [u8; 81] + Sync,
        work: impl Fn(&Call, &[Puzzle]) -> I + Sync,
    ) -> PyResult<Bound<'py, PyAny>> {
        if let Self::Texts(_) = self {
            let texts = |call: &Call, puzzles: &[Puzzle]| -> Vec<_> {
                work(call, puzzles).into_iter().map(|grid| grid.map(|it| it.to_string())).collect()
            };
            return self.answers(py, settings, texts)?.into_pyobject(py);
        }
        let array = PyArray1::<u8>::zeros(py, 81 * self.view()?.len(), false);
        self.fill(
            py,
            settings,
            array.readwrite().as_slice_mut()?.as_chunks_mut().0,
            |call, puzzles, places| {
                for (place, grid) in places.iter_mut().zip(work(call, puzzles)) {
                    grid.iter().for_each(|grid| *place = digits(grid));
                }
            },
        )?;
        Ok(array.into_any())
    }
}
