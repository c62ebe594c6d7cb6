//! Solving, checking and counting classic puzzles.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use sudoku_dlx::{
    Count, CountMethod, Engine, Input, Progress, Puzzle, PuzzleView, Solved, Solver, Stop, Task,
    Verdict,
};

use super::*;

pub fn puzzle(marks: &oracle::Marks) -> Puzzle {
    let mark = |index: usize| {
        if marks[index / 9] >> (index % 9) & 1 == 1 {
            char::from(b'1' + (index % 9) as u8)
        } else {
            '.'
        }
    };
    (0..729).map(mark).collect::<String>().parse().unwrap()
}

#[test]
fn single_and_batch_answers_agree_with_the_oracle() {
    let cases: Vec<_> = oracle::puzzles(11).take(60).collect();
    let puzzles: Vec<_> = cases.iter().map(puzzle).collect();
    for &engine in Engine::ALL {
        let solver = Solver::new().engine(engine).threads(2).unwrap();
        let (solved, verdicts) = (solver.solve_batch(&puzzles), solver.check_batch(&puzzles));
        let (counts, lists) =
            (solver.count_batch(&puzzles, Some(20)), solver.solutions_batch(&puzzles, 20));
        for (index, (marks, puzzle)) in cases.iter().zip(&puzzles).enumerate() {
            let found = oracle::solutions(marks, 20).len();
            let count = if found < 20 { Count::Exact(found as u64) } else { Count::AtLeast(20) };
            let verdict = [Verdict::None, Verdict::Unique, Verdict::Multiple][found.min(2)];
            let (grids, listed) = &lists[index];
            assert_eq!([counts[index], *listed, solver.count(puzzle, Some(20))], [count; 3]);
            assert_eq!([verdicts[index], solver.check(puzzle)], [verdict; 2]);
            let first = grids.first().map_or(Solved::None, |&grid| Solved::Solution(grid));
            assert_eq!([solved[index], solver.solve(puzzle)], [first; 2]);
            assert!(solver.solutions(puzzle).take(20).eq(grids.iter().copied()));
            assert!(grids.iter().all(|grid| oracle::solves(&grid.digits(), marks)));
        }
    }
}

#[test]
fn both_checks_of_a_grid_agree_with_the_oracle() {
    let cases: Vec<_> = oracle::puzzles(5).take(40).collect();
    let grids: Vec<_> =
        cases.iter().filter_map(|marks| Solver::new().solve(&puzzle(marks)).grid()).collect();
    for (marks, grid) in cases.iter().flat_map(|marks| grids.iter().map(move |grid| (marks, grid)))
    {
        let expected = oracle::solves(&grid.digits(), marks);
        assert_eq!(
            [grid.solves(&puzzle(marks)), PuzzleView::from(grid).solves((&puzzle(marks)).into())],
            [expected; 2]
        );
    }
    // Exchanging two cells spoils some houses and leaves the others whole.
    for (a, b) in (0..81).flat_map(|a| (0..a).map(move |b| (a, b))) {
        let mut digits = grids[0].digits();
        digits.swap(a, b);
        let expected = oracle::solves(&digits, &[0x1ff; 81]);
        assert_eq!(
            PuzzleView::from(&Puzzle::from_digits(digits).unwrap()).solves((&Puzzle::EMPTY).into()),
            expected
        );
    }
}

#[test]
fn a_batch_larger_than_a_chunk_keeps_its_order() {
    let lines = MINIMAL.lines().skip(1);
    let puzzles: Vec<Puzzle> = lines.cycle().take(4500).map(|line| line.parse().unwrap()).collect();
    let solved = Solver::new().engine(Engine::Simd).solve_batch(&puzzles);
    assert_eq!(solved.len(), puzzles.len());
    assert!(
        solved.iter().zip(&puzzles).all(|(solved, puzzle)| solved.grid().unwrap().solves(puzzle))
    );
}

#[test]
fn the_interrupt_flag_stops_an_endless_count_and_can_be_cleared() {
    let (flag, progress) = (Arc::new(AtomicBool::new(false)), Progress::new());
    let solver = Solver::new().count_method(CountMethod::Search);
    let solver = solver.interrupt(Arc::clone(&flag)).progress(&progress).timeout(DEADLINE);
    std::thread::scope(|scope| {
        let count = scope.spawn(|| solver.count(&Puzzle::EMPTY, None));
        while progress.solutions() == 0 && !count.is_finished() {
            std::thread::yield_now();
        }
        flag.store(true, Relaxed);
        assert!(matches!(count.join().unwrap(), Count::Stopped(Stop::Interrupt, 1..)));
    });
    let mut solutions = solver.solutions(&Puzzle::EMPTY);
    assert_eq!((solutions.next(), solutions.stopped()), (None, Some(Stop::Interrupt)));
    flag.store(false, Relaxed);
    assert_eq!(solver.check(&Puzzle::EMPTY), Verdict::Multiple);
}

#[test]
fn bad_puzzles_are_errors_that_name_the_place() {
    let message = |text: &str| text.parse::<Puzzle>().unwrap_err().to_string();
    let dots = ".".repeat(80);
    assert_eq!(message(&dots), "80 cells, expected 81");
    assert_eq!(message(&format!("{dots}q")), "stray character 'q' at position 81");
    assert_eq!(message(&format!("{dots}1\n{dots}\n")), "line 2: 80 cells, expected 81");
    assert_eq!(message(&format!("{dots}1\n{dots}2\n")), "2 puzzles, expected one");
    assert_eq!(message("hello"), "no puzzle");
    let stray = format!("# first\n{}q{}\n", &dots[..4], &dots[4..]).parse::<Puzzle>().unwrap_err();
    assert_eq!((stray.line(), stray.position()), (Some(2), Some(5)));
    let misplaced = format!("{}2{}", ".".repeat(90), ".".repeat(638)).parse::<Puzzle>();
    assert!(misplaced.unwrap_err().to_string().contains("r2c2"));
    let mut digits = [0; 81];
    digits[10] = 12;
    assert_eq!(
        Puzzle::from_digits(digits).unwrap_err().to_string(),
        "r2c2 holds 12, expected 0 to 9"
    );
}

#[test]
fn a_clash_names_its_cells_and_house() {
    for (second, text) in [
        (4, "r1c5 both hold 5 in row 1"),
        (36, "r5c1 both hold 5 in column 1"),
        (10, "r2c2 both hold 5 in box 1"),
    ] {
        let mut digits = [0; 81];
        (digits[0], digits[second]) = (5, 5);
        let answers = Solver::new().stream(
            &Task::check(),
            [Input::text(Puzzle::from_digits(digits).unwrap().to_string())],
            |_, answer| {
                assert_eq!(answer.reason(), Some(&*format!("r1c1 and {text}")));
                std::ops::ControlFlow::Continue(())
            },
        );
        assert_eq!(answers.unwrap().records(), 1);
    }
}
