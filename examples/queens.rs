//! Counts the ways to place eight queens, and finds one way to place a hundred.

use std::error::Error;

use sudoku_dlx::Solver;
use sudoku_dlx::exact_cover::{Problem, ProblemError};

/// Each row and column needs a queen, and each diagonal may have one. Option `size * row + column` is a square.
fn queens(size: usize) -> Result<Problem, ProblemError> {
    let mut problem = Problem::new();
    let lines: Vec<_> = (0..2 * size).map(|_| problem.primary()).collect();
    let diagonals: Vec<_> = (0..4 * size).map(|_| problem.secondary()).collect();
    for (r, c) in (0..size * size).map(|square| (square / size, square % size)) {
        problem.add_option([
            lines[r],
            lines[size + c],
            diagonals[r + c],
            diagonals[3 * size + r - c],
        ])?;
    }
    Ok(problem)
}

fn main() -> Result<(), Box<dyn Error>> {
    let solver = Solver::new();
    let ways = solver.count_covers(&queens(8)?, None)?.found();
    let squares = solver.any_cover(&queens(100)?)?.options.ok_or("no solution")?;
    println!("8 queens: {ways} ways");
    println!("100 queens, by column: {:?}", Vec::from_iter(squares.iter().map(|it| it % 100 + 1)));
    assert_eq!((ways, squares.len()), (92, 100));
    Ok(())
}

#[test]
fn runs() {
    main().unwrap();
}
