//! The wording of the techniques that rely on the puzzle having one solution.

use super::phrases::{all, any, is};
use crate::logic::{Position, Subset, UniquenessType};
use crate::puzzle::{ALL_DIGITS, Candidate, Cell, Cells, Digits, each_digit};

pub fn unique_loop(
    position: &Position,
    cells: &[Cell],
    pair: Digits,
    roofs: Cells,
    uniqueness_type: UniquenessType,
) -> String {
    let extras = position.among(roofs, ALL_DIGITS & !pair);
    format!(
        "if {} held only {}, those could be swapped, and the puzzle would have two solutions. {}",
        all(cells),
        all(each_digit(pair)),
        consequence(&extras, uniqueness_type),
    )
}

pub fn grave(surplus: &[Candidate], uniqueness_type: UniquenessType) -> String {
    format!(
        "without {}, every open cell would have two candidates and every digit two places in each \
         house. Such a grid never has just one solution. {}",
        all(surplus),
        consequence(surplus, uniqueness_type),
    )
}

/// The sentences on what follows because one of the `extras` is true.
fn consequence(extras: &[Candidate], uniqueness_type: UniquenessType) -> String {
    let cells: Cells = extras.iter().map(|extra| extra.cell()).collect();
    let one_holds = format!("Thus {}.", any(extras.iter().copied().map(is)));
    match uniqueness_type {
        UniquenessType::OneCell => {
            format!("Thus {} is {}.", all(cells), any(extras.iter().map(|it| it.digit())))
        }
        UniquenessType::OneDigit(digit) => {
            format!("Thus {} is {digit}, and no cell that sees each of them can be.", any(cells))
        }
        UniquenessType::Naked(Subset { house, cells, digits }) => format!(
            "{one_holds} That cell and {} then use up {} for {house}.",
            all(cells),
            all(each_digit(digits)),
        ),
        UniquenessType::Hidden(Subset { house, cells: places, digits }) => format!(
            "{one_holds} In {house}, {} fit only the other of {} and {}, and so fill those cells.",
            all(each_digit(digits)),
            all(cells),
            all(places),
        ),
        UniquenessType::Locked(house, digit) => format!(
            "{one_holds} The {digit} of {house} is in {} as well, which leaves those two cells no \
             room for anything else.",
            any(cells),
        ),
    }
}
