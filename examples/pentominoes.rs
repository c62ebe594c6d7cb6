//! Packs the twelve pentominoes into a box of 3 x 20, in every way.

use std::collections::BTreeSet;
use std::error::Error;

use sudoku_dlx::Solver;
use sudoku_dlx::exact_cover::Problem;

const PIECES: &str = "F.##/##/.# I##### L####/# N##/.### P###/## T###/.#/.# U#.#/### V###/#/# W#/##/.## X.#/###/.# Y####/.# Z##/.#/.##";

/// The squares of a piece in each way to lay it down. Transposing and flipping in turn goes through all eight.
fn turns(picture: &str) -> BTreeSet<BTreeSet<(usize, usize)>> {
    let rows = picture.split('/').enumerate();
    let mut shape = BTreeSet::from_iter(
        rows.flat_map(|(r, row)| row.match_indices('#').map(move |(c, _)| (r, c))),
    );
    let turned = |turn| {
        let last = shape.last().map_or(0, |&(r, _)| r);
        shape = shape
            .iter()
            .map(|&(r, c)| if turn % 2 == 0 { (c, r) } else { (last - r, c) })
            .collect();
        shape.clone()
    };
    (0..8).map(turned).collect()
}

fn main() -> Result<(), Box<dyn Error>> {
    // Each square is filled once, and each piece is used once.
    let (mut problem, mut placings) = (Problem::new(), Vec::new());
    let squares = [[(); 20]; 3].map(|row| row.map(|()| problem.primary()));
    for (name, picture) in PIECES.split(' ').map(|piece| piece.split_at(1)) {
        let piece = problem.primary();
        for (shape, at) in
            turns(picture).iter().flat_map(|shape| (0..60).map(move |at| (shape, at)))
        {
            let filled = Vec::from_iter(shape.iter().map(|(r, c)| (at / 20 + r, at % 20 + c)));
            if filled.iter().all(|&(r, c)| r < 3 && c < 20) {
                problem.add_option(filled.iter().map(|&(r, c)| squares[r][c]).chain([piece]))?;
                placings.push((name, filled));
            }
        }
    }

    let packings = Vec::from_iter(Solver::new().covers(&problem)?);
    for packing in &packings {
        let mut rows = [[""; 20]; 3];
        for (name, filled) in packing.iter().map(|&option| &placings[option]) {
            filled.iter().for_each(|&(r, c)| rows[r][c] = name);
        }
        println!("{}\n", rows.map(|row| row.concat()).join("\n"));
    }
    assert_eq!(packings.len(), 8, "two packings, each in four positions");
    Ok(())
}

#[test]
fn runs() {
    main().unwrap();
}
