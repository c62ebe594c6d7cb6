//! Telling the board of an input from its first records.

use crate::format::Records;
use crate::sudoku::{Board, Rules};

const LETTERS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXY";
const HEXADECIMAL: &str = "0123456789ABCDEF";

/// The board that makes the most of a sample, which `read` parses for a given board. `usual` is the
/// one to take unless another does better. Fails if two sizes do equally well.
pub fn detect(
    rules: &Rules,
    usual: Board,
    read: impl Fn(&Board) -> Records,
) -> Result<Board, String> {
    // The cells of the valid records, and then those of the ones without a clash.
    let merit = |board: &Board| {
        let records = read(board);
        let valid = records.puzzles().len() + records.on_board().len();
        let clashing = records.on_board().iter().filter(|puzzle| puzzle.clash().is_some()).count();
        let is_plausible = 2 * valid >= records.iter().len() || *board == usual;
        if is_plausible {
            (valid * board.cells(), (valid - clashing) * board.cells())
        } else {
            (0, 0)
        }
    };
    let (mut best, mut best_merit, mut rival) = (usual.clone(), merit(&usual), None);
    for size in Rules::SIZES.filter(|&size| rules.size().is_none_or(|given| given == size)) {
        let others = [(size == 16).then_some(HEXADECIMAL), (size > 9).then_some(&LETTERS[..size])];
        let others = others
            .into_iter()
            .flatten()
            .filter(|_| !rules.has_symbols())
            .map(|symbols| rules.clone().symbols(symbols));
        for board in
            [rules.clone()].into_iter().chain(others).filter_map(|rules| rules.board(size).ok())
        {
            let merit = merit(&board);
            if merit > best_merit {
                (best, best_merit, rival) = (board, merit, None);
            } else if merit == best_merit && merit.0 > 0 && size != best.size() {
                rival = Some(board);
            }
        }
    }
    match rival {
        Some(rival) => Err(format!(
            "this could be {best} or {rival}; give the size with --box, such as --box 4x4 for 16 x 16"
        )),
        None => Ok(best),
    }
}
