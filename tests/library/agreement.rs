//! The engines against one another, on random grids with no, one and many solutions, and pencil marks.

use sudoku_dlx::exact_cover::Listing;
use sudoku_dlx::internal::engines::Random;
use sudoku_dlx::{Count, Engine, Puzzle, PuzzleView, Recipe, Solver};

const LIMIT: u64 = 20;

/// A minimal puzzle with a few clues dropped, added or changed, and perhaps some marks erased.
fn varied(puzzle: Puzzle, random: &mut Random) -> Puzzle {
    let mut digits = puzzle.digits();
    for _ in 0..random.below(5) {
        digits[random.below(81)] = if random.below(4) == 0 { 1 + random.below(9) as u8 } else { 0 };
    }
    if random.below(3) > 0 {
        return Puzzle::from_digits(digits).unwrap();
    }
    let mark = |index: usize| match (digits[index / 9], 1 + (index % 9) as u8) {
        (0, digit) if random.below(60) > 0 => char::from(b'0' + digit),
        (given, digit) if given == digit => char::from(b'0' + digit),
        _ => '.',
    };
    (0..729).map(mark).collect::<String>().parse().unwrap()
}

fn agree(count: usize) {
    let solvers =
        [Engine::Dlx, Engine::Simd, Engine::DlxPlain].map(|engine| Solver::new().engine(engine));
    let (mut random, mut kinds) = (Random::new(9), [0; 3]);
    let mut minimal = solvers[0].generate(&Recipe::new(), 9).unwrap();
    for _ in 0..count / 2000 {
        let puzzles: Vec<_> =
            minimal.by_ref().take(2000).map(|it| varied(it, &mut random)).collect();
        let counts = solvers[0].count_batch(&puzzles, Some(LIMIT));
        counts.iter().for_each(|count| kinds[count.found().min(2) as usize] += 1);
        for solver in &solvers {
            let answers = solver
                .count_batch(&puzzles, Some(LIMIT))
                .into_iter()
                .zip(solver.solve_batch(&puzzles));
            for ((puzzle, expected), (count, solved)) in puzzles.iter().zip(&counts).zip(answers) {
                assert_eq!(count, *expected, "{solver:?} on {puzzle}");
                let solves = solved.grid().map(|grid| grid.solves(puzzle));
                assert_eq!(
                    solves,
                    (count != Count::Exact(0)).then_some(true),
                    "{solver:?} on {puzzle}"
                );
            }
        }
        // The general links share no layout with those, and the baseline no code.
        for (puzzle, expected) in puzzles.iter().zip(&counts).step_by(50) {
            assert_eq!(
                solvers[0]
                    .count_covers(
                        Listing::read(PuzzleView::from(puzzle).matrix().as_bytes(), None)
                            .unwrap()
                            .problem(),
                        Some(LIMIT)
                    )
                    .as_ref(),
                Ok(expected),
                "{puzzle}"
            );
        }
        let baseline = Solver::new().engine(Engine::Backtrack);
        assert_eq!(baseline.count_batch(&puzzles[..4], Some(LIMIT)), counts[..4]);
    }
    println!("none, one and many solutions: {kinds:?}");
    assert!(kinds.iter().all(|&kind| kind > count / 10), "{kinds:?}");
}

#[test]
fn a_few_thousand_grids() {
    agree(4000);
}

#[test]
#[ignore = "takes a minute or two"]
fn a_million_grids() {
    agree(1_000_000);
}
