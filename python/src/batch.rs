//! Working through the puzzles of a call, and gathering what comes of each.

use std::cell::RefCell;
use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use numpy::{PyArray1, PyArrayMethods};
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::{PyMemoryError, PyTimeoutError};
use pyo3::prelude::*;
use rayon::prelude::*;
use sudoku_dlx::exact_cover::Unsupported;
use sudoku_dlx::{Answer, Board, PuzzleView, RecordStatus, Records, Solver, Task};

use crate::call::{Call, Settings};
use crate::rows::{Held, Puzzles, Rows, Unread};
use crate::value_error;

/// Few enough that a chunk's puzzles and answers stay in the cache.
const CHUNK: usize = 1024;

/// The index of each puzzle that got no answer, with `invalid`, `unsupported` or `timeout`.
pub type Misses = Vec<(usize, &'static str)>;

/// The puzzles of one call, perhaps each with a solution or a prediction.
pub struct Batch<'a> {
    rows: Rows<'a>,
    claims: Option<Rows<'a>>,
    gaps: &'a [bool],
    settings: &'a Settings,
    board: Board,
}

/// A run of rows.
pub struct Chunk<'a> {
    batch: &'a Batch<'a>,
    call: &'a Call,
    start: usize,
    length: usize,
    /// A row that cannot be read has a stand-in, so that all keep their places.
    pub puzzles: Puzzles,
    unread: RefCell<Misses>,
}

/// Is given the place in its chunk of each puzzle whose answer was cut short.
pub type Stopped<'a> = &'a mut dyn FnMut(usize);

type Work<'a, T> = &'a (dyn Fn(&Chunk, &mut [T], Stopped) -> PyResult<()> + Sync);

impl Chunk<'_> {
    pub fn solver(&self) -> &Solver {
        &self.call.solver
    }

    pub fn len(&self) -> usize {
        self.length
    }

    /// Shows `visit` the place of each puzzle and its answers to `task`, unless they were cut short.
    pub fn answer(
        &self,
        task: &Task,
        stopped: Stopped,
        visit: &mut dyn FnMut(usize, &Answer),
    ) -> PyResult<()> {
        let (Batch { claims, .. }, mut grids) =
            (self.batch, Puzzles::with_capacity(&self.batch.board, 0));
        for (claims, index) in claims
            .iter()
            .flat_map(|&it| (self.start..self.start + self.length).map(move |index| (it, index)))
        {
            let board = self.puzzles.view(index - self.start).board();
            // What is malformed cannot be right, but may have some cells that are.
            if claims.read(index, board, &mut grids).is_err() {
                grids.push_digits(&claims.salvaged(index, board), board).map_err(value_error)?;
            }
        }
        let claim =
            |place: usize| self.batch.has_claim(self.start + place).then(|| grids.view(place));
        let mut answer = |places: Range<usize>| {
            let pairs = places.clone().map(|place| (self.puzzles.view(place), claim(place)));
            let records = Records::with_solutions((self.start + places.start) as u64 + 1, pairs);
            for answer in self.solver().answer_records(task, &records)? {
                let place = places.start + answer.index();
                match answer.status() {
                    RecordStatus::Timeout | RecordStatus::Partial => stopped(place),
                    _ => visit(place, &answer),
                }
            }
            Ok::<_, Unsupported>(())
        };
        if answer(0..self.length).is_ok() {
            return Ok(());
        }
        // Some puzzle is not served. If all are on that board, the call is at fault and not the puzzle.
        let board = &self.batch.board;
        let clashing = board.puzzle(&vec![1; board.cells()]).map_err(value_error)?;
        self.solver().answer(task, [&clashing]).map_err(value_error)?;
        for place in 0..self.length {
            match answer(place..place + 1) {
                Ok(()) => {}
                Err(_) if self.batch.settings.coerces => {
                    self.unread.borrow_mut().push((place, RecordStatus::Unsupported.name()))
                }
                Err(cause) => {
                    return Err(value_error(format!(
                        "puzzle at index {}: {cause}",
                        self.start + place
                    )));
                }
            }
        }
        Ok(())
    }
}

impl<'a> Batch<'a> {
    pub fn new(
        puzzles: &'a Held,
        claims: Option<&'a Held>,
        settings: &'a Settings,
    ) -> PyResult<Self> {
        let gaps = claims.map(Held::gaps).unwrap_or_default();
        let (rows, claims) = (puzzles.rows()?, claims.map(Held::rows).transpose()?);
        if let Some(claims) = claims.filter(|it| it.len() != rows.len()) {
            return Err(value_error(format!(
                "{} puzzles, but {} grids to go with them",
                rows.len(),
                claims.len()
            )));
        }
        Ok(Self { rows, claims, gaps, settings, board: rows.board(settings)? })
    }

    fn has_claim(&self, index: usize) -> bool {
        self.claims.is_some_and(|it| !it.is_missing(index)) && self.gaps.get(index) != Some(&true)
    }

    /// Fails at the first solution that cannot be read, unless that is to be coerced.
    pub fn check_claims(&self) -> PyResult<()> {
        let Some(claims) = self.claims.filter(|_| !self.settings.coerces) else { return Ok(()) };
        (0..claims.len()).filter(|&index| self.has_claim(index)).try_for_each(|index| {
            // A puzzle in a setter's form has a board of its own.
            let mut both = Puzzles::with_capacity(&self.board, 2);
            let has_own = self.rows.read(index, &self.board, &mut both).is_ok();
            let board = if has_own { both.view(0).board().clone() } else { self.board.clone() };
            let read = claims.read(index, &board, &mut both);
            read.map_err(|Unread { cause, .. }| {
                value_error(format!("solution at index {index}: {cause}"))
            })
        })
    }

    fn chunk<'c>(&'c self, call: &'c Call, start: usize, length: usize) -> PyResult<Chunk<'c>> {
        let (mut puzzles, mut unread) = (Puzzles::with_capacity(&self.board, length), Vec::new());
        for index in start..start + length {
            let Err(Unread { cause, status }) = self.rows.read(index, &self.board, &mut puzzles)
            else {
                continue;
            };
            if !self.settings.coerces {
                return Err(value_error(format!("puzzle at index {index}: {cause}")));
            }
            // All its digits clash, so no task spends time on it.
            puzzles.push_digits(&vec![1; self.board.cells()], &self.board).map_err(value_error)?;
            unread.push((index - start, status.name()));
        }
        Ok(Chunk { batch: self, call, start, length, puzzles, unread: unread.into() })
    }

    /// Has `work` fill in the `places` of each chunk, `width` for each puzzle. A puzzle without an
    /// answer has the default in its places. Of several that raise an exception, the first does.
    fn fill<T: Send + Default>(
        &self,
        py: Python,
        places: &mut [T],
        width: usize,
        work: Work<T>,
    ) -> PyResult<Misses> {
        let fill_chunk = |call: &Call, start: usize, places: &mut [T]| -> PyResult<Misses> {
            let chunk = self.chunk(call, start, places.len() / width)?;
            let mut late = Vec::new();
            work(&chunk, places, &mut |place| late.push((place, "timeout")))?;
            let mut misses = [chunk.unread.into_inner(), late].concat();
            for (place, _) in &mut misses {
                places[*place * width..][..width].fill_with(T::default);
                *place += start;
            }
            Ok(misses)
        };
        let timed_out = |misses: &Misses| {
            misses.iter().find(|(_, why)| *why == "timeout").map(|&(index, _)| index)
        };
        if self.rows.len() == 1
            && let Some(misses) =
                self.settings.briefly(py, |call| fill_chunk(call, 0, places)).transpose()?
            && timed_out(&misses).is_none()
        {
            return Ok(misses);
        }
        self.settings.run(py, |call| {
            let failure = AtomicUsize::new(usize::MAX);
            let each = |(number, places): (usize, &mut [T])| {
                if call.is_interrupted() || failure.load(Relaxed) < number {
                    return Ok(Vec::new());
                }
                let misses = fill_chunk(call, number * CHUNK, places).and_then(|misses| {
                    match timed_out(&misses) {
                        Some(index) if !self.settings.coerces => Err(PyTimeoutError::new_err(
                            format!("puzzle at index {index}: no answer in the time allowed"),
                        )),
                        _ => Ok(misses),
                    }
                });
                misses.inspect_err(|_| _ = failure.fetch_min(number, Relaxed))
            };
            let chunks: Vec<_> =
                places.par_chunks_mut(CHUNK * width).enumerate().map(each).collect();
            Ok(chunks.into_iter().collect::<PyResult<Vec<_>>>()?.concat())
        })
    }

    /// The value that `work` gives each puzzle.
    pub fn values<T: Send + Default>(
        &self,
        py: Python,
        work: Work<T>,
    ) -> PyResult<(Vec<T>, Misses)> {
        let mut values: Vec<_> = std::iter::repeat_with(T::default).take(self.rows.len()).collect();
        let misses = self.fill(py, &mut values, 1, work)?;
        Ok((values, misses))
    }

    /// What `convert` makes of each puzzle's answer to `task`.
    pub fn answers<T: Send>(
        &self,
        py: Python,
        task: &Task,
        convert: fn(&Answer) -> T,
    ) -> PyResult<(Vec<Option<T>>, Misses)> {
        self.values(py, &|chunk, places, stopped| {
            chunk.answer(task, stopped, &mut |place, answer| places[place] = Some(convert(answer)))
        })
    }

    /// The grids that `work` puts in the `slots` of each puzzle, in the form of the batch: strings and
    /// `None`, or cells and zeros. `work` is given a chunk and a way to fill a slot.
    pub fn grids<'py>(
        &self,
        py: Python<'py>,
        slots: usize,
        work: GridWork,
    ) -> PyResult<(Bound<'py, PyAny>, Misses)> {
        let (count, cells) = (self.rows.len(), self.board.cells());
        let too_many = || PyMemoryError::new_err("too many grids");
        let size = count
            .checked_mul(slots)
            .and_then(|it| it.checked_mul(cells))
            .filter(|&it| it < 1 << 40)
            .ok_or_else(too_many)?;
        if let Rows::Texts(_) = self.rows {
            let mut texts = Vec::new();
            texts.try_reserve_exact(count * slots).map_err(|_| too_many())?;
            texts.resize(count * slots, None);
            let misses = self.fill(py, &mut texts, slots, &|chunk, places, stopped| {
                work(chunk, stopped, &mut |slot, grid| places[slot] = Some(grid.to_string()))
            })?;
            return Ok((texts.into_bound_py_any(py)?, misses));
        }
        let array = py
            .import("numpy")?
            .call_method1("zeros", (size, "uint8"))?
            .cast_into::<PyArray1<u8>>()?;
        let misses = self.fill(
            py,
            array.try_readwrite()?.as_slice_mut()?,
            slots * cells,
            &|chunk, places, stopped| {
                work(chunk, stopped, &mut |slot, grid| {
                    grid.write_digits(&mut places[slot * cells..][..cells])
                })
            },
        )?;
        Ok((array.into_any(), misses))
    }
}

type GridWork<'a> =
    &'a (dyn Fn(&Chunk, Stopped, &mut dyn FnMut(usize, PuzzleView)) -> PyResult<()> + Sync);
