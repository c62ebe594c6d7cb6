//! Two more rules for the reduction. Together they cost about five sweeps, which pays only where the
//! links come next. Each drops options that, with what they force, leave some item without any.

use fearless_simd::prelude::*;

use super::sweep::{Sheet, Vector, any, cell, if_single, others, three};

/// Applies each rule once, to rows and to columns.
#[inline(always)]
pub fn look_ahead<S: Simd>(sheet: &mut Sheet<S>) {
    hidden_pairs::<S, false>(sheet);
    hidden_pairs::<S, true>(sheet);
    crossing_lines::<S, false>(sheet);
    crossing_lines::<S, true>(sheet);
}

/// Two digits that fit only the same two cells of a line leave no room there for others.
#[inline(always)]
fn hidden_pairs<S: Simd, const STACK: bool>(sheet: &mut Sheet<S>) {
    let zero = Vector::<S>::splat(sheet[0].token(), 0);
    for line in 0..9 {
        let at = |place| cell::<STACK>(0, line, 0, place);
        let (mut once, mut twice, mut thrice) = (zero, zero, zero);
        for place in 0..9 {
            thrice |= twice & sheet[at(place)];
            twice |= once & sheet[at(place)];
            once |= sheet[at(place)];
        }
        let (mut scarce, mut pairs) = ([zero; 9], [zero; 9]);
        for place in 0..9 {
            scarce[place] = sheet[at(place)] & !thrice;
        }
        three!(block => three!(within => {
            let place = 3 * block + within;
            for later in place + 1..9 {
                let shared = scarce[place] & scarce[later];
                let pair = shared ^ if_single::<S>(shared);
                pairs[place] |= pair;
                pairs[later] |= pair;
            }
            sheet[at(place)] = pairs[place].simd_eq(0).select(sheet[at(place)], pairs[place]);
        }));
    }
}

/// Say a row has a digit in only two columns, of different stacks. Placing it in one of them in
/// another band takes both columns from the rest of that band, which must still have a permutation.
/// This covers X-wings, skyscrapers and empty rectangles. With `STACK`, rows and columns swap.
#[inline(always)]
fn crossing_lines<S: Simd, const STACK: bool>(sheet: &mut Sheet<S>) {
    let zero = Vector::<S>::splat(sheet[0].token(), 0);
    // For each line: its triads, and for each cell the two others of its triad.
    let (mut triads, mut beside) = ([[zero; 3]; 9], [[[zero; 3]; 3]; 9]);
    for line in 0..9 {
        let cells = three!(block => three!(place => sheet[cell::<STACK>(0, line, block, place)]));
        triads[line] = three!(block => any::<S>(cells[block]));
        beside[line] = three!(block => three!(place => others::<S>(cells[block], place)));
    }
    // The digit is placed in block `own`, and the other column is `taken` in block `crossed`.
    for (own, crossed) in [(0, 1), (0, 2), (1, 0), (1, 2), (2, 0), (2, 1)] {
        let third = 3 - own - crossed;
        for taken in 0..3 {
            // By band and own column, the digits that all three rows have outside the two columns.
            let loose = three!(chute => {
                let rest = three!(line => {
                    triads[3 * chute + line][third] | beside[3 * chute + line][crossed][taken]
                });
                three!(place => {
                    let [a, b, c] = three!(line => rest[line] | beside[3 * chute + line][own][place]);
                    a & b & c
                })
            });
            three!(chute => three!(line => {
                let (one, two) = (3 * chute + (line + 1) % 3, 3 * chute + (line + 2) % 3);
                let placeable = beside[one][crossed][taken] & triads[two][third]
                    | beside[two][crossed][taken] & triads[one][third];
                three!(place => {
                    let free = loose[(chute + 1) % 3][place] & loose[(chute + 2) % 3][place];
                    sheet[cell::<STACK>(chute, line, own, place)] &= placeable | free;
                })
            }));
        }
    }
}
