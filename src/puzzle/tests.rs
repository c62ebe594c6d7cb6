//! A board that is no square, and lists of mixed boards.

use super::board::Geometry;
use super::*;
use crate::solver::Solver;

/// Two grids of 4 x 4 that share a corner box: 28 cells within 6 x 6.
pub fn twin_board() -> Board {
    let small = Rules::new().board(4).unwrap();
    let shifted = |cell: usize, by: usize| (cell / 4 + by, cell % 4 + by);
    let mut positions: Vec<_> = (0..32).map(|it| shifted(it % 16, it / 16 * 2)).collect();
    positions.sort_unstable();
    positions.dedup();
    let mut houses = Vec::<BoardHouse>::new();
    for (by, house) in
        [0, 2].into_iter().flat_map(|by| small.houses().iter().map(move |it| (by, it)))
    {
        let place = |&cell: &usize| positions.binary_search(&shifted(cell, by)).unwrap();
        let cells: Vec<_> = house.cells.iter().map(place).collect();
        if houses.iter().all(|known| known.cells != cells) {
            houses.push(BoardHouse { cells, number: house.number + 2 * by, ..*house });
        }
    }
    Geometry::new(small.rules().clone(), positions, houses).into()
}

#[test]
fn a_board_that_is_no_square_is_searched_and_checked() {
    let (board, solver) = (twin_board(), Solver::new());
    assert_eq!((board.cells(), board.houses().len(), board.to_string()), (28, 23, "6 x 6".into()));
    // Each of the 288 first grids fixes a box of the second, which leaves it 288 / 4! ways.
    let found = solver.search(&board.empty(), None).unwrap();
    assert_eq!(found.count.found(), 288 * 12);
    let mut grid = found.solutions[0].clone();
    assert!(grid.solves(&board.empty()));
    grid.set(27, grid.view().candidates(26));
    assert!(grid.view().clash().unwrap().starts_with("r6c5 and r6c6 both hold"));
}

#[test]
fn a_list_keeps_the_order_of_puzzles_on_any_boards() {
    let boards = [9, 4, 4, 9, 6, 9].map(|size| Rules::new().board(size).unwrap());
    let puzzles: Vec<_> = (0..6).map(|it| boards[it].empty().view().with_cell(it, 1)).collect();
    for length in 0..=6 {
        let mut list: PuzzleList = puzzles.iter().collect();
        list.truncate(length);
        assert!(list.iter().eq(puzzles[..length].iter().map(BoardPuzzle::view)));
    }
}

#[test]
fn the_rules_of_a_board_read_back_from_their_text() {
    let jigsaw = Rules::new().regions("AAABB AABBB CCDDD CCEDD CEEEE");
    for (rules, size, text) in [
        (Rules::new(), 9, None),
        (Rules::new(), 6, None),
        (Rules::new().rule(Rule::Windoku).rule(Rule::X), 9, Some("x,windoku")),
        (Rules::new().rule(Rule::X), 6, Some("box=2x3,x")),
        (Rules::new().boxes(3, 2), 6, Some("box=3x2")),
        (Rules::new().symbols("abcd"), 4, Some("symbols=abcd")),
        (jigsaw, 5, Some("regions=1112211222334443354435555")),
    ] {
        let board = rules.board(size).unwrap();
        assert_eq!(board.rules_as_text().as_deref(), text);
        assert_eq!(text.unwrap_or("").parse::<Rules>().unwrap().board(size), Ok(board));
    }
}
