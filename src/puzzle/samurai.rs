//! The board of a samurai: a classic grid in the middle, and one on each of its corner boxes.

use super::board::Geometry;
use super::{Board, BoardHouse, Rules};

/// The row and the column at which each grid starts, in reading order.
const CORNERS: [(usize, usize); 5] = [(0, 0), (0, 12), (6, 6), (12, 0), (12, 12)];

pub fn geometry(rules: Rules) -> Geometry {
    let classic = Board::classic();
    let shifted = |cell: usize, (top, left): (usize, usize)| (top + cell / 9, left + cell % 9);
    let cells =
        CORNERS.iter().flat_map(|&corner| (0..classic.cells()).map(move |it| shifted(it, corner)));
    let positions: Vec<_> = std::collections::BTreeSet::from_iter(cells).into_iter().collect();
    let mut houses = Vec::<BoardHouse>::new();
    for corner in CORNERS {
        for house in classic.houses() {
            let place = |&cell: &usize| positions.partition_point(|&it| it < shifted(cell, corner));
            let cells: Vec<_> = house.cells.iter().map(place).collect();
            if houses.iter().all(|known| known.cells != cells) {
                let number = 1 + houses.iter().filter(|it| it.shape == house.shape).count();
                houses.push(BoardHouse { shape: house.shape, number, cells });
            }
        }
    }
    Geometry::new(rules, positions, houses)
}
