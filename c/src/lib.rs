//! The functions of `include/sudoku_dlx.h`, which says what each does and what its caller must ensure.
//! They only check and convert; the library does the work.
#![expect(clippy::missing_safety_doc, reason = "the header is the contract")]

mod answers;
mod buffers;
mod failure;

use std::ffi::{CStr, c_char, c_int};
use std::ptr;

use answers::{CELLS, DEFAULT, SudokuDlxSolver};
use buffers::Buffer;
use failure::{Code, Failure, guarded};

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sudoku_dlx_count(
    puzzle: *const c_char,
    length: usize,
    limit: u64,
    solution: *mut c_char,
    capacity: usize,
) -> i64 {
    // SAFETY: the caller's promises are the same.
    unsafe { sudoku_dlx_solver_count(&*DEFAULT, puzzle, length, limit, solution, capacity) }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sudoku_dlx_check_batch(
    puzzles: *const c_char,
    count: usize,
    verdicts: *mut u8,
) -> c_int {
    // SAFETY: the caller's promises are the same.
    unsafe { sudoku_dlx_solver_check_batch(&*DEFAULT, puzzles, count, verdicts) }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sudoku_dlx_solve_batch(
    puzzles: *const c_char,
    count: usize,
    solutions: *mut c_char,
    verdicts: *mut u8,
) -> c_int {
    // SAFETY: the caller's promises are the same.
    unsafe { sudoku_dlx_solver_solve_batch(&*DEFAULT, puzzles, count, solutions, verdicts) }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sudoku_dlx_solver_new(
    engine: *const c_char,
    threads: usize,
    seconds: f64,
) -> *mut SudokuDlxSolver {
    let made = guarded(|| {
        // SAFETY: a name that is not null ends in a zero.
        let name = (!engine.is_null()).then(|| unsafe { CStr::from_ptr(engine) }.to_string_lossy());
        SudokuDlxSolver::new(name.as_deref(), threads, seconds)
    });
    made.map_or(ptr::null_mut(), |solver| Box::into_raw(Box::new(solver)))
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sudoku_dlx_solver_free(solver: *mut SudokuDlxSolver) {
    _ = guarded(|| {
        if !solver.is_null() {
            // SAFETY: it came from `sudoku_dlx_solver_new`, and nothing uses it any more.
            drop(unsafe { Box::from_raw(solver) });
        }
        Ok(())
    });
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sudoku_dlx_solver_count(
    solver: *const SudokuDlxSolver,
    puzzle: *const c_char,
    length: usize,
    limit: u64,
    solution: *mut c_char,
    capacity: usize,
) -> i64 {
    let count = guarded(|| {
        // SAFETY: the solver has not been freed.
        let solver = unsafe { borrowed(solver) }?;
        if puzzle.is_null() || limit == 0 {
            let cause =
                if limit == 0 { "`limit` is 0; UINT64_MAX counts all" } else { "`puzzle` is null" };
            return Err(Code::Argument.because(cause));
        }
        // SAFETY: the caller has so many bytes there. They are read before `solution` is written.
        let puzzle =
            answers::read(unsafe { Buffer::new("puzzle", puzzle.cast(), length, 1)?.bytes() })?;
        let cells = puzzle.board().cells();
        if !solution.is_null() && capacity < cells {
            return Err(
                Code::ShortBuffer.because(format!("room for {capacity} cells, expected {cells}"))
            );
        }
        let (count, first) = solver.count(&puzzle, limit)?;
        if !solution.is_null() {
            let buffer = Buffer::new("solution", solution.cast(), capacity.min(cells + 1), 1)?;
            // SAFETY: the caller has room for at least so many bytes there.
            for (place, byte) in unsafe { buffer.places() }.iter_mut().zip(first.bytes().chain([0]))
            {
                place.write(byte);
            }
        }
        Ok(count)
    });
    count.unwrap_or_else(|code| code as i64)
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sudoku_dlx_solver_check_batch(
    solver: *const SudokuDlxSolver,
    puzzles: *const c_char,
    count: usize,
    verdicts: *mut u8,
) -> c_int {
    status(|| {
        let puzzles = Buffer::new("puzzles", puzzles.cast(), count, CELLS)?;
        let verdicts = Buffer::new("verdicts", verdicts, count, 1)?;
        Buffer::check_apart(&[puzzles, verdicts])?;
        // SAFETY: the solver has not been freed, and the buffers have these lengths and do not overlap.
        unsafe { borrowed(solver)?.check_batch(puzzles.bytes(), verdicts.places()) };
        Ok(())
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sudoku_dlx_solver_solve_batch(
    solver: *const SudokuDlxSolver,
    puzzles: *const c_char,
    count: usize,
    solutions: *mut c_char,
    verdicts: *mut u8,
) -> c_int {
    status(|| {
        let puzzles = Buffer::new("puzzles", puzzles.cast(), count, CELLS)?;
        let solutions = Buffer::new("solutions", solutions.cast(), count, CELLS)?;
        let verdicts = Buffer::new("verdicts", verdicts, count, 1)?;
        Buffer::check_apart(&[puzzles, solutions, verdicts])?;
        // SAFETY: the solver has not been freed, and the buffers have these lengths and do not overlap.
        unsafe {
            borrowed(solver)?.solve_batch(puzzles.bytes(), solutions.places(), verdicts.places())
        };
        Ok(())
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn sudoku_dlx_last_error() -> *const c_char {
    failure::last_error()
}

#[unsafe(no_mangle)]
pub extern "C" fn sudoku_dlx_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

fn status(work: impl FnOnce() -> Result<(), Failure>) -> c_int {
    guarded(work).map_or_else(|code| code as c_int, |()| 0)
}

/// # Safety
///
/// `solver` must be null, or a solver that outlives the reference.
unsafe fn borrowed<'a>(solver: *const SudokuDlxSolver) -> Result<&'a SudokuDlxSolver, Failure> {
    // SAFETY: as the caller promises.
    unsafe { solver.as_ref() }.ok_or_else(|| Code::Argument.because("`solver` is null"))
}
