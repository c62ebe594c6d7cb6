//! The rest of the library, on one thread.

use criterion::{Criterion, Throughput};
use sudoku_dlx::exact_cover::Problem;
use sudoku_dlx::{BoardPuzzle, CluePattern, Count, Engine, Level, Puzzle, Recipe, Solver, Task};

/// Arto Inkala's puzzle of 2012.
const INKALA: &str =
    "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";

fn puzzles(text: &str) -> Vec<Puzzle> {
    text.lines().skip(1).map(|line| line.parse().expect("a puzzle")).collect()
}

fn queens(size: usize) -> Problem {
    let mut problem = Problem::new();
    let lines: Vec<_> = (0..2 * size).map(|_| problem.primary()).collect();
    let diagonals: Vec<_> = (0..4 * size).map(|_| problem.secondary()).collect();
    for (r, c) in (0..size * size).map(|square| (square / size, square % size)) {
        let option = [lines[r], lines[size + c], diagonals[r + c], diagonals[3 * size + r - c]];
        problem
            .add_option_costing((size * r + c).pow(3) as u64 % 1009, option)
            .expect("a valid option");
    }
    problem
}

fn time<R>(criterion: &mut Criterion, name: &str, elements: usize, work: impl Fn() -> R) {
    let mut group = criterion.benchmark_group("features");
    group.throughput(Throughput::Elements(elements as u64)).sample_size(10);
    group.bench_function(name, |bencher| bencher.iter(&work));
}

fn main() {
    let criterion = &mut Criterion::default().configure_from_args();
    let on = |engine| Solver::new().engine(engine).threads(1).expect("one thread");
    let (solver, minimal) = (on(Engine::Dlx), puzzles(include_str!("../puzzles/minimal.txt")));

    // What python/benches/solve.py is compared with.
    let million = puzzles(include_str!("../puzzles/easy.txt")).repeat(1000);
    time(criterion, "solve a million", million.len(), || solver.solve_batch(&million));
    time(criterion, "rate", minimal.len(), || solver.rate_batch(&minimal));
    time(criterion, "canonical", minimal.len(), || {
        minimal.iter().map(Puzzle::canonical).collect::<Vec<_>>()
    });

    let variants = include_str!("../puzzles/variants.txt").lines().skip(1);
    let variants: Vec<BoardPuzzle> = variants.map(|line| line.parse().expect("a puzzle")).collect();
    let unnamed = Solver::new().threads(1).expect("one thread");
    time(criterion, "further rules", variants.len(), || unnamed.answer(&Task::check(), &variants));

    let generate =
        |recipe: &Recipe, count| solver.generate(recipe, 1).expect("possible").take(count).count();
    time(criterion, "generate", 5120, || generate(&Recipe::new(), 5120));
    for &level in Level::ALL {
        time(criterion, &format!("generate {level}"), 100, || {
            generate(&Recipe::new().level(level), 100)
        });
    }
    time(criterion, "generate on a pattern", 20, || {
        generate(&Recipe::new().pattern(CluePattern::of(&minimal[0])), 20)
    });
    time(criterion, "vary", 50, || solver.answer(&Task::vary(2, 1), &minimal[..50]));
    let inkala: Puzzle = INKALA.parse().expect("a puzzle");
    time(criterion, "rate nested", 1, || solver.answer(&Task::rate().nested(), [&inkala]));
    for (engine, problem) in [Engine::Dlx, Engine::Simd].map(|engine| (engine, queens(12))) {
        let solver = on(engine);
        let count = || assert_eq!(solver.count_covers(&problem, None), Ok(Count::Exact(14_200)));
        time(criterion, &format!("queens {engine}"), 14_200, count);
    }
    let (many, costed) = (queens(100), queens(20));
    time(criterion, "any of 100 queens", 1, || solver.any_cover(&many));
    time(criterion, "cheapest 20 queens", 1, || solver.cheapest_covers(&costed, 1));
    criterion.final_summary();
}
