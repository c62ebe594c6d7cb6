//! Constraints that follow from the others, and that propagation would not find by itself.

use std::collections::BTreeSet;

use super::cell_set::CellSet;
use crate::puzzle::further::{Constraints, LinearSum};
use crate::puzzle::{Board, HouseShape};

/// The most cells in an implied sum. Longer ones are too seldom tight to pay for their upkeep.
pub const LONGEST_SUM: usize = 12;

/// Whole houses have a known sum. Less the cages that lie mostly inside them, a short sum may be left:
/// some cells inside, less some outside. These are what solvers call innies and outies, shortest first.
pub fn sums(constraints: &Constraints) -> Vec<LinearSum> {
    let is_plain = |sum: &&LinearSum| sum.terms.iter().all(|&(_, factor)| factor == 1);
    let cells_of = |sum: &LinearSum| Vec::from_iter(sum.terms.iter().map(|term| term.0));
    let cages: Vec<_> = (constraints.sums.iter().filter(is_plain))
        .map(|sum| (CellSet::of(&cells_of(sum)), sum.terms.len(), sum.total))
        .collect();
    if cages.is_empty() {
        return Vec::new();
    }
    let (size, mut found) = (constraints.size(), BTreeSet::new());
    for area in areas(constraints.board) {
        let inside: Vec<_> = cages.iter().map(|&(cells, ..)| (cells & area).len()).collect();
        // The cages that are wholly inside, those that are mostly, and those that are at all.
        let choices: [fn(usize, usize) -> bool; 3] =
            [|inside, all| inside == all, |inside, all| 2 * inside > all, |inside, _| inside > 0];
        for is_taken in choices {
            let (mut taken, mut total) = (CellSet::default(), area.len() as i32 * (size + 1) / 2);
            for (&(cells, count, sum), &inside) in cages.iter().zip(&inside) {
                if is_taken(inside, count) && (cells & taken).is_empty() {
                    (taken, total) = (taken | cells, total - sum);
                }
            }
            let (plus, minus) = (area - taken, taken - area);
            let length = (plus | minus).len();
            if !taken.is_empty() && length <= LONGEST_SUM {
                let is_turned = (minus.len(), minus) > (plus.len(), plus);
                found.insert(match is_turned {
                    true => (length, minus, plus, -total),
                    false => (length, plus, minus, total),
                });
            }
        }
    }
    let sum = |(_, plus, minus, total): (_, CellSet, CellSet, _)| {
        let term = |cell| (cell, if plus.contains(cell) { 1 } else { -1 });
        LinearSum { terms: (plus | minus).iter().map(term).collect(), total }
    };
    found.into_iter().map(sum).filter(|sum| !constraints.sums.contains(sum)).collect()
}

/// A sum that has most of a house can have the rest of that house in its place, since the whole is known.
/// This is `sum` with all such changes made, if there is any.
pub fn shortened(sum: &LinearSum, board: &Board) -> Option<LinearSum> {
    let (mut factors, mut total, size) = (vec![0; board.cells()], sum.total, board.size());
    sum.terms.iter().for_each(|&(cell, factor)| factors[cell] = factor);
    loop {
        // The number of terms that go if the factor of the cell is taken from each cell of the house.
        let gain = |cells: &[usize], factor: i32| {
            cells
                .iter()
                .map(|&it| i32::from(factors[it] == factor) - i32::from(factors[it] == 0))
                .sum::<i32>()
        };
        let changes = board
            .houses()
            .iter()
            .flat_map(|house| house.cells.iter().map(|&it| (&house.cells, factors[it])))
            .filter(|&(_, factor)| factor != 0);
        let best = changes.map(|(cells, factor)| (gain(cells, factor), cells, factor)).max();
        let Some((1.., cells, factor)) = best else { break };
        cells.iter().for_each(|&cell| factors[cell] -= factor);
        total -= factor * (size * (size + 1) / 2) as i32;
    }
    let terms: Vec<_> =
        factors.into_iter().enumerate().filter(|&(_, factor)| factor != 0).collect();
    (terms.len() < sum.terms.len()).then_some(LinearSum { terms, total })
}

fn houses(board: &Board, shape: HouseShape) -> Vec<CellSet> {
    board.houses().iter().filter(|it| it.shape == shape).map(|it| CellSet::of(&it.cells)).collect()
}

/// Each run of neighbouring `houses`, as one set.
fn runs(houses: &[CellSet]) -> impl Iterator<Item = CellSet> {
    (0..houses.len()).flat_map(move |first| {
        houses[first..].iter().scan(CellSet::default(), |run, &house| {
            *run = *run | house;
            Some(*run)
        })
    })
}

/// Unions of houses that do not overlap.
fn areas(board: &Board) -> Vec<CellSet> {
    /// A board with more boxes than this has too many unions of them to try them all.
    const MOST_BOXES: usize = 9;
    let [rows, columns, boxes, regions, diagonals, windows] = {
        use HouseShape::*;
        [Row, Column, Box, Region, Diagonal, Window].map(|shape| houses(board, shape))
    };
    let boxes = [boxes, regions].concat();
    let most = if boxes.len() <= MOST_BOXES { MOST_BOXES } else { 3 };
    let mut unions = vec![(CellSet::default(), 0)];
    for house in boxes {
        let grown = unions.iter().filter(|it| it.1 < most).map(|it| (it.0 | house, it.1 + 1));
        unions.extend(grown.collect::<Vec<_>>());
    }
    let unions = unions.into_iter().skip(1).map(|(cells, _)| cells);
    runs(&rows).chain(runs(&columns)).chain(unions).chain(diagonals).chain(windows).collect()
}

/// On a jigsaw, some rows from an edge and as many regions hold the same digits. So do the cells that
/// are only in the rows and those that are only in the regions: the law of leftovers.
pub fn leftovers(board: &Board) -> Vec<[Vec<usize>; 2]> {
    let (regions, size, mut found) = (houses(board, HouseShape::Region), board.size(), Vec::new());
    for lines in [HouseShape::Row, HouseShape::Column].map(|shape| houses(board, shape)) {
        for (count, area) in (1..size).zip(runs(&lines)).filter(|_| !regions.is_empty()) {
            let mut nearest = regions.clone();
            nearest.sort_by_key(|&region| (region - area).len());
            let taken = nearest[..count].iter().fold(CellSet::default(), |all, &it| all | it);
            if (1..size).contains(&(area - taken).len()) {
                found.push([area - taken, taken - area].map(|it| it.iter().collect()));
            }
        }
    }
    found
}
