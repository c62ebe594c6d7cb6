//! The numbers of clues that no puzzle on a board can have.

use super::target::FEWEST_CLUES;
use super::{Impossible, Recipe};
use crate::batch::{Budget, Vectors};
use crate::engine::BoardSearch;
use crate::puzzle::Board;

/// Fails if no puzzle on `board` has the clues of `recipe`, as far as that is known beforehand.
pub fn check_clues(board: &Board, recipe: &Recipe, vectors: Vectors) -> Result<(), Impossible> {
    let (Some(clues), size) = (&recipe.clues, board.size()) else { return Ok(()) };
    let (is_minimal, groups) = (recipe.is_minimal == Some(true), recipe.symmetry.groups(board));
    let cause = if *clues.end() < size - 1 {
        format!("with fewer than {} clues, two digits could be swapped", size - 1)
    } else if let Some(fewest) = proven_fewest(board).filter(|fewest| clues.end() < fewest) {
        format!("no puzzle of {board} with fewer than {fewest} clues has just one solution")
    } else if is_minimal && groups.len() == board.cells() && *clues.start() > board.cells() - size {
        format!("with {} clues some row is full, so no such puzzle is minimal", clues.start())
    } else if board.cells() == 16
        && *clues.start() <= board.cells()
        && !some_4x4_pattern_fits(
            board,
            &groups,
            is_minimal,
            &|count| clues.contains(&count),
            vectors,
        )
    {
        let kind = if is_minimal { "minimal puzzle" } else { "puzzle" };
        format!(
            "no {kind} of this board has that number of clues with symmetry {}",
            recipe.symmetry
        )
    } else {
        return Ok(());
    };
    Err(Impossible(cause))
}

/// For boxes and no further rule. The searches for 6 x 6 and 8 x 8 are those of Red Ed (2006) and
/// Afmob (2011), on the Sudoku Programmers forum.
fn proven_fewest(board: &Board) -> Option<usize> {
    let (rows, columns) = board.plain_boxes()?;
    match (rows.min(columns), rows.max(columns)) {
        (2, 2) => Some(4),
        (2, 3) => Some(8),
        (2, 4) => Some(14),
        (3, 3) => Some(FEWEST_CLUES),
        _ => None,
    }
}

/// Tries every pattern on every grid. A board without grids is left to the first attempt, which says so.
fn some_4x4_pattern_fits(
    board: &Board,
    groups: &[Vec<usize>],
    is_minimal: bool,
    is_wanted: &dyn Fn(usize) -> bool,
    vectors: Vectors,
) -> bool {
    let (mut search, budget) = (BoardSearch::new(board.empty().view(), vectors), Budget::default());
    let grids = std::iter::from_fn(|| search.next(budget.start()).ok()?);
    let grids: Vec<_> = grids.map(|grid| grid.view().digits()).collect();
    let as_bits = |cells: &mut dyn Iterator<Item = usize>| cells.map(|cell| 1 << cell).sum::<u16>();
    let groups: Vec<_> = groups.iter().map(|group| as_bits(&mut group.iter().copied())).collect();
    let is_symmetric = |pattern: u16| groups.iter().all(|&it| [0, it].contains(&(pattern & it)));
    let patterns: Vec<_> = (0..=u16::MAX)
        .filter(|&it| is_wanted(it.count_ones() as usize) && is_symmetric(it))
        .collect();
    let has_puzzle = |grid: &Vec<u8>| {
        let differing = |other: &Vec<u8>| as_bits(&mut (0..16).filter(|&it| other[it] != grid[it]));
        // A pattern is a puzzle if it has a clue wherever another grid differs.
        let differences: Vec<_> = grids.iter().map(differing).filter(|&cells| cells != 0).collect();
        let is_unique = |pattern: u16| differences.iter().all(|cells| cells & pattern != 0);
        let can_lose =
            |pattern: u16, group: u16| pattern & group != 0 && is_unique(pattern ^ group);
        patterns.iter().any(|&it| {
            is_unique(it) && !(is_minimal && groups.iter().any(|&group| can_lose(it, group)))
        })
    };
    // Renaming digits changes nothing, so the first row may be in order.
    grids.is_empty() || grids.iter().filter(|grid| grid[..4].is_sorted()).any(has_puzzle)
}
