//! The work behind each function, on Rust's own types.

use std::mem::MaybeUninit;
use std::sync::LazyLock;
use std::time::Duration;

use library::{BoardPuzzle, Count, Input, InputError, Puzzle, Solved, Solver, Verdict};
use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::failure::{Code, Failure};

pub const CELLS: usize = 81;
/// Few enough that a chunk's puzzles and answers stay in the cache.
const CHUNK: usize = 4096;
const MOST_THREADS: usize = 4096;
const TIMEOUT: u8 = 254;
const INVALID: u8 = 255;

/// A byte of the caller's, which may never have been written.
pub type Place = MaybeUninit<u8>;

pub struct SudokuDlxSolver {
    solver: Solver,
    /// Without one, rayon's global pool does the work.
    pool: Option<ThreadPool>,
}

pub static DEFAULT: LazyLock<SudokuDlxSolver> =
    LazyLock::new(|| SudokuDlxSolver { solver: Solver::new(), pool: None });

impl SudokuDlxSolver {
    pub fn new(engine: Option<&str>, threads: usize, seconds: f64) -> Result<Self, Failure> {
        let mut solver = Solver::new();
        if let Some(name) = engine {
            solver = solver.engine(name.parse().map_err(|error| Code::Argument.because(error))?);
        }
        if seconds != 0.0 {
            let cause = |_| Code::Argument.because(format!("a time of {seconds} seconds"));
            solver = solver.timeout(Duration::try_from_secs_f64(seconds).map_err(cause)?);
        }
        if threads > MOST_THREADS {
            return Err(Code::Argument
                .because(format!("{threads} threads, expected at most {MOST_THREADS}")));
        }
        let start = || ThreadPoolBuilder::new().num_threads(threads).build();
        let pool = (threads > 0).then(start).transpose();
        Ok(Self { solver, pool: pool.map_err(|error| Code::Internal.because(error))? })
    }

    fn in_pool<T: Send>(&self, work: impl FnOnce() -> T + Send) -> T {
        match &self.pool {
            Some(pool) => pool.install(work),
            None => work(),
        }
    }

    /// The number of solutions, and the cells of the first.
    pub fn count(&self, puzzle: &BoardPuzzle, limit: u64) -> Result<(i64, String), Failure> {
        let search = || self.solver.search(puzzle, Some(limit));
        // A short search of a classic puzzle stays on this thread, and is over before a pool would wake.
        let is_short = limit <= 2 && puzzle.view().classic().is_some();
        let found = if is_short { search() } else { self.in_pool(search) };
        let found = found.map_err(|error| Code::Unsupported.because(error))?;
        if let Count::Stopped(..) = found.count {
            return Err(Code::Timeout.because("no answer in the time allowed"));
        }
        let too_many = |_| Code::TooMany.because("there are more solutions than fit in 63 bits");
        let count = i64::try_from(found.count.found()).map_err(too_many)?;
        Ok((count, found.solutions.first().map(ToString::to_string).unwrap_or_default()))
    }

    pub fn check_batch(&self, lines: &[u8], verdicts: &mut [Place]) {
        let check = |chunk: &mut Chunk, (lines, verdicts): (&[u8], &mut [Place])| {
            chunk.read(lines, verdicts);
            for (&index, verdict) in
                chunk.indices.iter().zip(self.solver.check_batch(&chunk.puzzles))
            {
                verdicts[index].write(match verdict {
                    Verdict::None => 0,
                    Verdict::Unique => 1,
                    Verdict::Multiple => 2,
                    _ => TIMEOUT,
                });
            }
        };
        let chunks = lines.par_chunks(CHUNK * CELLS).zip(verdicts.par_chunks_mut(CHUNK));
        self.in_pool(|| chunks.for_each_init(Chunk::default, check));
    }

    pub fn solve_batch(&self, lines: &[u8], solutions: &mut [Place], verdicts: &mut [Place]) {
        let solve =
            |chunk: &mut Chunk, (lines, solutions, verdicts): (_, &mut [Place], &mut [Place])| {
                chunk.read(lines, verdicts);
                solutions.fill(Place::new(b'.'));
                for (&index, solved) in
                    chunk.indices.iter().zip(&self.solver.solve_batch(&chunk.puzzles))
                {
                    verdicts[index].write(match solved {
                        Solved::None => 0,
                        Solved::Solution(grid) => {
                            let line = grid.digits().map(|digit| Place::new(b'0' + digit));
                            solutions[index * CELLS..][..CELLS].copy_from_slice(&line);
                            1
                        }
                        _ => TIMEOUT,
                    });
                }
            };
        let (lines, solutions) =
            (lines.par_chunks(CHUNK * CELLS), solutions.par_chunks_mut(CHUNK * CELLS));
        let chunks = (lines, solutions, verdicts.par_chunks_mut(CHUNK)).into_par_iter();
        self.in_pool(|| chunks.for_each_init(Chunk::default, solve));
    }
}

/// The puzzles among some lines, each with the index of its line.
#[derive(Default)]
struct Chunk {
    puzzles: Vec<Puzzle>,
    indices: Vec<usize>,
}

impl Chunk {
    /// Takes the puzzles of `lines`, and gives the verdict on the lines that are none.
    fn read(&mut self, lines: &[u8], verdicts: &mut [Place]) {
        self.puzzles.clear();
        self.indices.clear();
        for (index, line) in lines.as_chunks().0.iter().enumerate() {
            match Puzzle::from_line(line) {
                Some(puzzle) => {
                    self.puzzles.push(puzzle);
                    self.indices.push(index);
                }
                None => _ = verdicts[index].write(INVALID),
            }
        }
    }
}

/// The one puzzle of `text`.
pub fn read(text: &[u8]) -> Result<BoardPuzzle, Failure> {
    // To tell the form of a text takes longer than to solve most puzzles.
    if let Some(puzzle) = text.try_into().ok().and_then(Puzzle::from_line) {
        return Ok(puzzle.into());
    }
    let failure = |error: InputError| match error.is_unsupported() {
        true => Code::Unsupported.because(error),
        false => Code::Invalid.because(error),
    };
    Input::reader(text).puzzle().map_err(failure)
}
