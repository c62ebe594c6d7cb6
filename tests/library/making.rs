//! Generating on any board.

use std::collections::HashSet;

use sudoku_dlx::{Board, BoardPuzzle, Level, Recipe, RecordStatus, Rule, Rules, Solver, Task};

#[test]
fn puzzles_on_a_board_are_unique_minimal_distinct_and_fixed_by_the_seed() {
    let board = Rules::new().rule(Rule::X).board(6).unwrap();
    let made = |threads, seed| -> Vec<_> {
        let solver = Solver::new().threads(threads).unwrap();
        solver.generate_on_board(&board, &Recipe::new(), seed).unwrap().take(12).collect()
    };
    let (puzzles, solver) = (made(1, 4), Solver::new());
    assert_eq!(puzzles.iter().map(ToString::to_string).collect::<HashSet<_>>().len(), 12);
    assert_eq!(made(3, 4), puzzles);
    assert_ne!(made(1, 5), puzzles);
    let verdict =
        |puzzle: &BoardPuzzle| solver.answer(&Task::check(), [puzzle]).unwrap()[0].status();
    for puzzle in &puzzles {
        assert_eq!(verdict(puzzle), RecordStatus::Unique);
        for cell in (0..36).filter(|&cell| puzzle.view().digits()[cell] != 0) {
            let mut digits = puzzle.view().digits();
            digits[cell] = 0;
            let loosened = board.puzzle(&digits).unwrap();
            assert_eq!(verdict(&loosened), RecordStatus::Multiple);
        }
    }
    let refusal = solver.generate_on_board(&board, &Recipe::new().level(Level::Easy), 1);
    assert!(refusal.unwrap_err().to_string().contains("only for classic"));
}

#[test]
fn a_generation_gives_the_same_puzzles_with_their_solutions_and_ratings() {
    let (solver, recipe) = (Solver::new(), Recipe::new().level(Level::Medium));
    let answers = solver.generation(Board::classic(), &recipe, 2).unwrap().rated().take(5);
    let puzzles: Vec<_> = solver.generate(&recipe, 2).unwrap().take(5).collect();
    assert_eq!(puzzles.len(), 5);
    for (answer, puzzle) in answers.zip(&puzzles) {
        assert_eq!(answer.puzzle().unwrap().classic(), Some(*puzzle));
        assert!(answer.solution().unwrap().solves(puzzle.into()));
        assert_eq!(answer.difficulty(), solver.rate(puzzle).unique().as_ref());
    }
    let checked = solver.answer(&Task::check_minimal(), &puzzles).unwrap();
    assert!(checked.iter().all(|answer| answer.status() == RecordStatus::Minimal));
}
