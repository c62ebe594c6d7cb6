//! Telling the board of an input from its first records.

use crate::puzzle::{Board, Rules};
use crate::read::{Cause, Records};

const LETTERS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXY";
const HEXADECIMAL: &str = "0123456789ABCDEF";

/// The board that makes the most of a sample, which `read` parses for a given board. `usual` is the
/// one to take unless another does better. Fails if two sizes do equally well.
pub fn detect(
    rules: &Rules,
    usual: Board,
    read: impl Fn(&Board) -> Records,
) -> Result<Board, String> {
    if rules.has_symbols() && rules.has_shape() {
        return Ok(usual);
    }
    let (mut best, mut best_merit, mut rival) =
        (usual.clone(), merit(&usual, &read(&usual), true), None);
    for size in Rules::SIZES.filter(|&size| rules.size().is_none_or(|given| given == size)) {
        let mut has_misfits = false;
        for (rules, is_usual_shape) in readings(rules, size) {
            // Boxes of another shape can only mend records that nearly fit the usual one.
            let Some(board) =
                (is_usual_shape || has_misfits).then(|| rules.board(size).ok()).flatten()
            else {
                continue;
            };
            let merit = merit(&board, &read(&board), false);
            has_misfits = if is_usual_shape { merit.near > 0 } else { has_misfits };
            // A clash is no reason to turn the boxes round: the puzzle may just be wrong.
            if merit > best_merit && (is_usual_shape || merit.valid > best_merit.valid) {
                (best, best_merit, rival) = (board, merit, None);
            } else if merit == best_merit && merit.valid > 0 && size != best.size() {
                rival = Some(board);
            }
        }
    }
    match rival {
        Some(rival) => {
            Err(format!("this could be {best} or {rival}, and the shape of the boxes would tell"))
        }
        None => Ok(best),
    }
}

/// The ways to complete `rules` for one size, the likeliest first, and whether each has the usual boxes.
fn readings(rules: &Rules, size: usize) -> impl Iterator<Item = (Rules, bool)> {
    let symbols =
        [(size == 16).then_some(HEXADECIMAL), Some(&LETTERS[..size])].into_iter().flatten();
    let spelled =
        symbols.filter(|_| !rules.has_symbols()).map(|symbols| rules.clone().symbols(symbols));
    let shapes = move |usual: Rules| {
        let heights =
            (2..size).filter(|&rows| size.is_multiple_of(rows) && size != 9 && !usual.has_shape());
        let others: Vec<_> =
            heights.map(|rows| (usual.clone().boxes(rows, size / rows), false)).collect();
        [(usual, true)].into_iter().chain(others)
    };
    [rules.clone()].into_iter().chain(spelled).flat_map(shapes)
}

/// How well a board reads a sample, in numbers of cells. Earlier fields count for more.
#[derive(Default, PartialEq, PartialOrd)]
struct Merit {
    valid: usize,
    without_clash: usize,
    /// The cells in records of the right size that are not valid. This only picks the better message.
    near: usize,
}

fn merit(board: &Board, records: &Records, is_usual: bool) -> Merit {
    let valid = records.puzzles().count();
    // A clash on the classic board is no reason to read the input as something rarer.
    let clashing =
        records.puzzles().filter(|it| !board.is_classic() && it.clash().is_some()).count();
    let near = records
        .iter()
        .filter(|record| {
            matches!(
                record.cause(),
                Some(Cause::Misfit(_) | Cause::UnknownSymbol(_) | Cause::DigitsFromZero(_))
            )
        })
        .count();
    let near = if board.size() == 9 { 0 } else { near };
    if 2 * (valid + near) < records.iter().len() && !is_usual {
        return Merit::default();
    }
    Merit {
        valid: valid * board.cells(),
        without_clash: (valid - clashing) * board.cells(),
        near: near * board.cells(),
    }
}
