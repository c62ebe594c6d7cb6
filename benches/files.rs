//! The whole command on a million easy puzzles, as plain lines and as a Kaggle-style table whose
//! solution column is verified. The table should take at most twice as long.

use std::fmt::Write;
use std::process::{Command, Stdio};

use criterion::{Criterion, Throughput};
use sudoku_dlx::internal::engines::{Isomorphism, Random};
use sudoku_dlx::{Puzzle, Solver};

const ROWS: usize = 1_000_000;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut random = Random::new(1);
    let easy = include_str!("../puzzles/easy.txt").lines().skip(1).map(str::parse);
    let easy: Vec<Puzzle> = easy.collect::<Result<_, _>>()?;
    let shuffled = easy.iter().cycle().map(|puzzle| Isomorphism::random(&mut random).apply(puzzle));
    let puzzles: Vec<_> = shuffled.take(ROWS).collect();

    let (mut lines, mut table) = (String::new(), String::from("quizzes,solutions\n"));
    for (puzzle, solved) in puzzles.iter().zip(Solver::new().solve_batch(&puzzles)) {
        let cells = puzzle.to_string().replace('.', "0");
        writeln!(lines, "{cells}")?;
        writeln!(table, "{cells},{}", solved.grid().ok_or("no solution")?)?;
    }

    let folder = tempfile::tempdir()?;
    let mut criterion = Criterion::default().sample_size(10).configure_from_args();
    let mut group = criterion.benchmark_group("check");
    group.throughput(Throughput::Elements(ROWS as u64));
    for (name, text) in [("lines", lines), ("table", table)] {
        let path = folder.path().join(name);
        std::fs::write(&path, text)?;
        let mut command = Command::new(env!("CARGO_BIN_EXE_sudoku-dlx"));
        command.args(["check", "-q", "-j", "1"]).arg(path).stdout(Stdio::null());
        // Status 0 says that every puzzle is unique and every solution right.
        group.bench_function(name, |b| {
            b.iter(|| assert!(command.status().is_ok_and(|s| s.success())))
        });
    }
    group.finish();
    criterion.final_summary();
    Ok(())
}
