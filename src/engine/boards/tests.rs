//! The SAT solver against the links alone.

use std::collections::BTreeSet;

use super::search::MOST_SOLUTIONS_FOR_SAT;
use super::*;
use crate::batch::{Budget, Vectors};
use crate::puzzle::{Board, BoardPuzzle, Rule, Rules};
use crate::random::Random;

fn boards() -> [Board; 4] {
    [
        Rules::new().board(6),
        Rules::new().rule(Rule::X).board(6),
        Rules::new().rule(Rule::Windoku).board(9),
        Rules::new().regions("AAABBAABBBCCDDDCCEDDCEEEE").board(5),
    ]
    .map(Result::unwrap)
}

/// The solutions, of which none may come twice. With a `first_turn`, the SAT solver starts.
fn solutions(puzzle: &BoardPuzzle, first_turn: Option<u64>) -> BTreeSet<String> {
    let budget = Budget::default();
    let mut walk = BoardSearch::new(puzzle.view(), Vectors::best());
    (walk.first_turn, walk.is_sat_turn) = (first_turn, first_turn.is_some());
    let grids: Vec<_> = std::iter::from_fn(|| walk.next(budget.start()).unwrap()).collect();
    assert!(grids.iter().all(|grid| grid.solves(puzzle)));
    let distinct: BTreeSet<_> = grids.iter().map(BoardPuzzle::to_string).collect();
    assert_eq!(distinct.len(), grids.len(), "{puzzle}");
    distinct
}

#[test]
fn turns_of_any_length_give_the_solutions_of_the_links() {
    let (random, budget, mut sizes) = (&mut Random::new(1), Budget::default(), BTreeSet::new());
    for board in boards().iter().cycle().take(120) {
        let mut links = BoardLinks::new(board.empty(), Some(random), Vectors::best());
        let Ok(Reached::Solution(mut puzzle)) = links.advance(u64::MAX, budget.start()) else {
            panic!()
        };
        let mut cells: Vec<_> = (0..board.cells()).collect();
        random.shuffle(&mut cells);
        let (clues, blanks) = cells.split_at(board.cells() / 4);
        blanks.iter().for_each(|&cell| puzzle.set(cell, board.all_digits()));
        if random.below(2) == 0 {
            puzzle = puzzle.view().denying(clues[0]);
        }
        let expected = solutions(&puzzle, None);
        sizes.insert(expected.len().min(2));
        for first_turn in [1, 1000] {
            assert_eq!(solutions(&puzzle, Some(first_turn)), expected, "{puzzle}");
        }
    }
    assert_eq!(sizes.len(), 3, "there are puzzles of every verdict");
}

#[test]
fn the_links_take_over_again_from_a_solver_that_has_found_many() {
    let puzzle = boards()[0].parse(&format!("{:.<36}", "123456456123")).unwrap();
    let expected = solutions(&puzzle, None);
    assert!(expected.len() > MOST_SOLUTIONS_FOR_SAT);
    assert_eq!(solutions(&puzzle, Some(1000)), expected);
}

#[test]
fn the_houses_that_windows_imply_are_houses_of_every_grid() {
    let budget = Budget::default();
    for (size, implied) in [(4, 3), (9, 5), (16, 7)] {
        let board = Rules::new().rule(Rule::Windoku).board(size).unwrap();
        let fuller = board.with_implied_houses();
        assert_eq!(fuller.houses().len(), board.houses().len() + implied);
        assert!(fuller.houses().iter().all(|house| house.cells.len() == size));
        // The grids come from the links alone, which know nothing of the implied houses. On the
        // largest board they need a start: the lower half of a grid.
        let first = BoardSearch::new(board.empty().view(), Vectors::best()).next(budget.start());
        let mut start = first.unwrap().unwrap();
        (0..board.cells().min(128)).for_each(|cell| start.set(cell, board.all_digits()));
        let mut search = BoardSearch::on_links_alone(start.view(), Vectors::best());
        let grids: Vec<_> = (0..100).map_while(|_| search.next(budget.start()).unwrap()).collect();
        assert!(grids.len() > 1, "{size}");
        for grid in grids {
            assert!(fuller.with_candidates(grid.view().cells().collect()).solves(&fuller.empty()));
        }
    }
}

#[test]
fn the_classic_board_never_goes_to_the_solver() {
    let first_turn =
        |board: &Board| BoardSearch::new(board.empty().view(), Vectors::best()).first_turn;
    assert!(first_turn(Board::classic()).is_none() && first_turn(&boards()[2]).is_some());
}
