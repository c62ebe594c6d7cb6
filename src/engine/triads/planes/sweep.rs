//! The rules, on one box after the other, in all lanes.
//!
//! A permutation that loses a triad is gone, so the rule for permutations needs no code.

use fearless_simd::prelude::*;

use super::{CHUTES, Chute, Plane};
use crate::engine::triads::unrolled::{any, others, parity, several, three};

/// The band and the stack of each box. Boxes that follow one another share neither, so the CPU can
/// start on one before the last is stored.
const BOXES: [(usize, usize); 9] =
    [(0, 0), (1, 1), (2, 2), (0, 1), (1, 2), (2, 0), (0, 2), (1, 0), (2, 1)];

/// What the last sweep of a round saw.
pub struct Watch<S: Simd> {
    pub dead: Plane<S>,
    pub changed: Plane<S>,
}

/// The first sweep leaves out the rule for full triads, which pays only once in a round.
#[inline(never)]
pub fn sweep_twice<S: Simd>(simd: S, chutes: &mut [Chute<S>; CHUTES]) -> Watch<S> {
    let none = Plane::<S>::splat(simd, 0);
    let mut watch = Watch { dead: none, changed: none };
    sweep::<S, false>(simd, chutes, &mut watch);
    sweep::<S, true>(simd, chutes, &mut watch);
    watch
}

#[inline(never)]
fn sweep<S: Simd, const LAST: bool>(
    simd: S,
    chutes: &mut [Chute<S>; CHUTES],
    watch: &mut Watch<S>,
) {
    simd.vectorize(
        #[inline(always)]
        || {
            let (bands, stacks) = chutes.split_at_mut(3);
            let none = Plane::<S>::splat(simd, 0);
            let mut digits =
                [Digit::<S> { lines: [[none; 3]; 2], roaming: [none; 2], placed: none }; 9];
            let mut cells = [[Cell::<S> { free: none, sole: none }; 3]; 3];
            for (band, stack) in BOXES {
                let mut sides =
                    [Side::new(&mut bands[band], stack), Side::new(&mut stacks[stack], band)];
                for (index, digit) in digits.iter_mut().enumerate() {
                    digit.read::<LAST>(&sides, index);
                }
                for (row, cells) in cells.iter_mut().enumerate() {
                    three!(column => cells[column] = Cell::of::<LAST>(&digits, row, column, watch));
                }
                let full = if LAST { full_triads(&digits) } else { [[none; 3]; 2] };
                for (index, digit) in digits.iter().enumerate() {
                    for side in 0..2 {
                        let kept = digit.kept_triads(side, &cells);
                        three!(line => {
                            let mut kept = kept[line];
                            if LAST {
                                kept &= !(digit.roaming[side] & full[side][line]);
                                watch.changed |= digit.lines[side][line] & !kept;
                            }
                            sides[side].keep(line, index, kept);
                        });
                    }
                }
            }
        },
    );
}

/// The three parallel triads that a box has in its band or its stack, each as its two permutations.
///
/// The rules treat them alike, so they go by the order of the even permutations.
struct Side<'a, S: Simd> {
    even: &'a mut [[Plane<S>; 9]],
    odd: [&'a mut [Plane<S>; 9]; 3],
}

impl<'a, S: Simd> Side<'a, S> {
    #[inline(always)]
    fn new(chute: &'a mut Chute<S>, place: usize) -> Self {
        let (even, odd) = chute.as_chunks_mut().0.split_at_mut(3);
        let [a, b, c, ..] = odd else { unreachable!("a chute has six permutations") };
        let odd = match place {
            0 => [a, c, b],
            1 => [c, b, a],
            _ => [b, a, c],
        };
        Self { even, odd }
    }

    #[inline(always)]
    fn triad(&self, line: usize, digit: usize) -> Plane<S> {
        self.even[line][digit] | self.odd[line][digit]
    }

    #[inline(always)]
    fn keep(&mut self, line: usize, digit: usize, lanes: Plane<S>) {
        self.even[line][digit] &= lanes;
        self.odd[line][digit] &= lanes;
    }
}

/// The odd permutation that meets an `even` one in the box at this `place` of their chute.
#[inline(always)]
fn odd(place: usize, even: usize) -> usize {
    3 + 2 * (place + even) % 3
}

/// One digit in one box. Side 0 has the rows, and side 1 the columns.
#[derive(Clone, Copy)]
struct Digit<S: Simd> {
    lines: [[Plane<S>; 3]; 2],
    /// It has several lines.
    roaming: [Plane<S>; 2],
    placed: Plane<S>,
}

impl<S: Simd> Digit<S> {
    #[inline(always)]
    fn read<const LAST: bool>(&mut self, sides: &[Side<S>; 2], digit: usize) {
        let rows = three!(line => sides[0].triad(line, digit));
        let columns = three!(line => sides[1].triad(line, digit));
        let roaming = [several(rows), several(columns)];
        (self.lines, self.placed) = ([rows, columns], !(roaming[0] | roaming[1]));
        if LAST {
            self.roaming = roaming;
        }
    }

    #[inline(always)]
    fn fits(&self, row: usize, column: usize) -> Plane<S> {
        self.lines[0][row] & self.lines[1][column]
    }

    /// The triads of one side in which the digit has a free cell, unless it is a naked single in another.
    #[inline(always)]
    fn kept_triads(&self, side: usize, cells: &[[Cell<S>; 3]; 3]) -> [Plane<S>; 3] {
        let (own, across) = (self.lines[side], self.lines[1 - side]);
        let cells = three!(i => three!(j => if side == 0 { &cells[i][j] } else { &cells[j][i] }));
        let is_single = three!(i => own[i] & any(three!(j => across[j] & cells[i][j].sole)));
        three!(i => {
            (self.placed | any(three!(j => across[j] & cells[i][j].free))) & !others(is_single, i)
        })
    }
}

#[derive(Clone, Copy)]
struct Cell<S: Simd> {
    /// No digit is placed in it.
    free: Plane<S>,
    /// It has at most one candidate.
    sole: Plane<S>,
}

impl<S: Simd> Cell<S> {
    #[inline(always)]
    fn of<const LAST: bool>(
        digits: &[Digit<S>; 9],
        row: usize,
        column: usize,
        watch: &mut Watch<S>,
    ) -> Self {
        let fits = three!(i => three!(j => digits[3 * i + j].fits(row, column)));
        let placed = three!(i => three!(j => fits[i][j] & digits[3 * i + j].placed));
        let (some, taken) = (three!(i => any(fits[i])), any(three!(i => any(placed[i]))));
        if LAST {
            // Three digits in one cell pass this test, and leave another cell empty in the end.
            let has_two = taken & !parity(three!(i => parity(placed[i])));
            watch.dead |= has_two | !any(some);
        }
        Self { free: !taken, sole: !(several(some) | any(three!(i => several(fits[i])))) }
    }
}

/// The triads that three digits need.
#[inline(always)]
fn full_triads<S: Simd>(digits: &[Digit<S>; 9]) -> [[Plane<S>; 3]; 2] {
    let mut full = digits[0].lines;
    for (side, full) in full.iter_mut().enumerate() {
        three!(line => {
            let needs = three!(i => three!(j => {
                let digit = &digits[3 * i + j];
                digit.lines[side][line] & !digit.roaming[side]
            }));
            let (ones, twos) = (three!(i => parity(needs[i])), three!(i => several(needs[i])));
            full[line] = parity(ones) & (several(ones) | any(twos));
        });
    }
    full
}

/// The lanes in which every cell has a candidate.
#[inline(never)]
pub fn without_empty_cell<S: Simd>(simd: S, chutes: &[Chute<S>; CHUTES]) -> Plane<S> {
    simd.vectorize(
        #[inline(always)]
        || {
            let none = Plane::<S>::splat(simd, 0);
            let mut lanes = !none;
            for (band, stack) in BOXES {
                let (rows, columns) = (&chutes[band], &chutes[3 + stack]);
                let mut cells = [[none; 3]; 3];
                for digit in 0..9 {
                    let rows = three!(r => rows[9 * r + digit] | rows[9 * odd(stack, r) + digit]);
                    let columns =
                        three!(c => columns[9 * c + digit] | columns[9 * odd(band, c) + digit]);
                    three!(r => three!(c => cells[r][c] |= rows[r] & columns[c]));
                }
                three!(r => three!(c => lanes &= cells[r][c]));
            }
            lanes
        },
    )
}
