//! The vector kernel: one pass over each band, then over each stack.
//!
//! A band or stack, a *chute*, is three lines that cross three boxes. The three cells that a line
//! shares with a box are a *triad*. Each digit lies in one triad of each line and of each box, so
//! its place in a chute is one of six permutations.
//!
//! ```text
//!           box 0    box 1    box 2
//! line 0  | a b c  | . . .  | . . .  |
//! line 1  | . . .  | . . .  | . . .  |      triad [0][0] is a | b | c
//! line 2  | . . .  | . . .  | . . .  |
//! ```
//!
//! Every rule removes only candidates that are in no solution. Hidden singles are sought in stacks
//! only: one in a row is one in its box after the band's pass. Naked triples in a triad, and
//! clearing a solved digit from its triad at once, each cost more time than the sweeps they save.

use fearless_simd::prelude::*;

use super::set::LaneSet;
use crate::sudoku::{ALL_DIGITS, CELLS};

/// A set of digits in each lane.
pub type Vector<S> = <S as Simd>::u16s;
/// The candidates of all cells in all lanes.
pub type Sheet<S> = [Vector<S>; CELLS];

/// Bands are chutes 0 to 2, stacks 3 to 5.
pub const CHUTES: usize = 6;

/// The digits whose permutation in a chute is not known yet. A lane that has not settled may show
/// too many; a split on such a digit only has one branch without solutions.
#[derive(Clone, Copy)]
pub struct Open<S: Simd> {
    /// Digits with several triads in line 0, and in line 1. Line 2 follows from these.
    pub in_line: [Vector<S>; 2],
    /// Digits with all three triads of some line. The other open ones have just two permutations.
    pub wide: Vector<S>,
    /// The digits of the first triad of line 0, and of line 1.
    pub in_first_triad: [Vector<S>; 2],
}

/// For each lane, digits that the next sweep takes from the three triads of one line.
/// This is how a guess is made, without touching a cell.
#[derive(Clone, Copy)]
pub struct Cuts<S: Simd> {
    /// A row or column as in [`HOUSES`](crate::sudoku::HOUSES), but never a chute's last; or [`NO_LINE`].
    pub line: Vector<S>,
    pub digits: [Vector<S>; 3],
}

pub const NO_LINE: u16 = u16::MAX;

/// The lanes that need service after a sweep. No lane is in two of the sets.
pub struct Status {
    /// Without a solution.
    pub dead: LaneSet,
    /// Holding a solution, confirmed against every house.
    pub solved: LaneSet,
    /// Unchanged by the passes over the stacks.
    pub settled: LaneSet,
}

/// `[body(0), body(1), body(2)]`. Unlike a loop or a closure, this is sure to be unrolled and
/// inlined, which keeps the arrays in registers.
macro_rules! three {
    ($index:ident => $body:expr) => {
        [three!(@ $index 0 $body), three!(@ $index 1 $body), three!(@ $index 2 $body)]
    };
    (@ $index:ident $value:literal $body:expr) => {{
        let $index: usize = $value;
        $body
    }};
}
pub(super) use three;

/// What the passes learn about the whole grid.
struct Totals<S: Simd> {
    /// Candidates only shrink, so an unchanged sum of cells means unchanged cells.
    sum: Vector<S>,
    smallest_cell: Vector<S>,
    /// The digits that have a permutation in every chute.
    placeable: Vector<S>,
}

/// Sweeps `from` into `to`, and reports on the `busy` lanes. `TRIPLES` adds the rule for three digits
/// in a triad, which pays unless nearly every guess is right.
#[inline(always)]
pub fn sweep<S: Simd, const TRIPLES: bool>(
    simd: S,
    from: &Sheet<S>,
    to: &mut Sheet<S>,
    cuts: Option<&Cuts<S>>,
    open: &mut [Open<S>; CHUTES],
    busy: LaneSet,
) -> Status {
    let zero = Vector::<S>::splat(simd, 0);
    let mut totals = Totals::<S> { sum: zero, smallest_cell: !zero, placeable: !zero };
    let (bands, stacks) = open.split_at_mut(3);
    for (band, open) in bands.iter_mut().enumerate() {
        *open = pass::<S, false, TRIPLES>(from, to, cuts, band, &mut totals);
    }
    let sum_after_bands = std::mem::replace(&mut totals.sum, zero);
    for (stack, open) in stacks.iter_mut().enumerate() {
        *open = pass::<S, true, TRIPLES>(from, to, cuts, stack, &mut totals);
    }

    let dead = totals.smallest_cell.simd_eq(0) | totals.placeable.simd_ne(ALL_DIGITS);
    let dead = busy & LaneSet::of::<S>(dead);
    let mut solved = (busy - dead) & LaneSet::of::<S>(totals.sum.simd_eq(9 * ALL_DIGITS));
    if !solved.is_empty() {
        // With every digit in each of nine boxes, that sum leaves none to spare; and with no empty
        // cell, each cell then has one.
        solved = solved & LaneSet::of::<S>(in_every_house(simd, to).simd_eq(ALL_DIGITS));
    }
    let settled = (busy - dead - solved) & LaneSet::of::<S>(totals.sum.simd_eq(sum_after_bands));
    Status { dead, solved, settled }
}

/// The cell at `place` in the triad of `line` and `block`, in a band or stack.
#[inline(always)]
pub const fn cell<const STACK: bool>(
    chute: usize,
    line: usize,
    block: usize,
    place: usize,
) -> usize {
    let (across, along) = (3 * chute + line, 3 * block + place);
    if STACK { 9 * along + across } else { 9 * across + along }
}

/// One band from `from` into `to`, or one stack within `to`.
#[inline(always)]
fn pass<S: Simd, const STACK: bool, const TRIPLES: bool>(
    from: &Sheet<S>,
    to: &mut Sheet<S>,
    cuts: Option<&Cuts<S>>,
    chute: usize,
    totals: &mut Totals<S>,
) -> Open<S> {
    // A solved cell's digit leaves the other triads of its line.
    let triads = three!(line => {
        let source = if STACK { &*to } else { from };
        let cells = three!(block => three!(place => source[cell::<STACK>(chute, line, block, place)]));
        let solved = three!(block => any::<S>(three!(place => if_single::<S>(cells[block][place]))));
        let triads = three!(block => any::<S>(cells[block]) & !others::<S>(solved, block));
        match cuts {
            Some(cuts) if line < 2 => {
                let is_cut = cuts.line.simd_eq((9 * usize::from(STACK) + 3 * chute + line) as u16);
                three!(block => triads[block] & !(is_cut.to_vector().cast_unsigned() & cuts.digits[block]))
            }
            _ => triads,
        }
    });

    // The permutations by their box in line 0. From line to line they move right, or else left.
    let [top, middle, bottom] = triads;
    let rightward = three!(block => top[block] & middle[(block + 1) % 3] & bottom[(block + 2) % 3]);
    let leftward = three!(block => top[block] & middle[(block + 2) % 3] & bottom[(block + 1) % 3]);

    // Reading the cells again is cheaper than the spills that would keep them.
    let (from, to) = std::hint::black_box((from, to));
    let lines = three!(line => {
        // A digit stays in a triad if one of the two permutations through it is left.
        let allowed =
            three!(block => rightward[(block + 2 * line) % 3] | leftward[(block + line) % 3]);
        if line == 0 {
            totals.placeable &= any::<S>(allowed);
        }
        three!(block => {
            // Three digits that must be in a triad leave no room for others.
            let required = allowed[block] & !others::<S>(allowed, block);
            let beyond_two = without_lowest::<S>(without_lowest::<S>(required));
            let allowed = match TRIPLES {
                true => beyond_two.simd_eq(0).select(allowed[block], required),
                false => allowed[block],
            };

            let source = if STACK { &*to } else { from };
            let cells = three!(place => source[cell::<STACK>(chute, line, block, place)]);
            three!(place => {
                let mut digits = cells[place] & allowed;
                if STACK {
                    let hidden_single = required & !others::<S>(cells, place);
                    digits = hidden_single.simd_eq(0).select(digits, hidden_single);
                    totals.smallest_cell = totals.smallest_cell.min(digits);
                }
                totals.sum += digits;
                to[cell::<STACK>(chute, line, block, place)] = digits;
            });
            allowed
        })
    });

    Open {
        in_line: [several::<S>(lines[0]), several::<S>(lines[1])],
        wide: any::<S>(three!(line => lines[line][0] & lines[line][1] & lines[line][2])),
        in_first_triad: [lines[0][0], lines[1][0]],
    }
}

/// Joins the `value` of the cells of each house with `within`, and the houses with `across`. The
/// last line of each chute is left out: it is what the other two leave of the chute's boxes.
#[inline(always)]
fn fold_houses<T: Copy>(
    value: impl Fn(usize) -> T,
    within: impl Fn([T; 3]) -> T,
    mut total: T,
    across: impl Fn(T, T) -> T,
) -> T {
    for chute in 0..3 {
        let triads = three!(line => three!(block => {
            within(three!(place => value(cell::<false>(chute, line, block, place))))
        }));
        three!(house => {
            total = across(total, within(three!(line => triads[line][house])));
            if house < 2 {
                let column = three!(block => within(three!(place => value(cell::<true>(chute, house, block, place)))));
                total = across(total, across(within(triads[house]), within(column)));
            }
        });
    }
    total
}

/// The digits that some cell of every house has, given that each box has each digit at most once.
#[inline(always)]
fn in_every_house<S: Simd>(simd: S, sheet: &Sheet<S>) -> Vector<S> {
    fold_houses(
        #[inline(always)]
        |cell| sheet[cell],
        #[inline(always)]
        |cells| any::<S>(cells),
        Vector::<S>::splat(simd, ALL_DIGITS),
        #[inline(always)]
        |a, b| a & b,
    )
}

/// The lanes in which some house has an odd number of cells whose candidates are `digits`.
#[inline(always)]
pub fn has_odd_house<S: Simd>(simd: S, sheet: &Sheet<S>, digits: Vector<S>) -> S::mask16s {
    fold_houses(
        #[inline(always)]
        |cell| sheet[cell].simd_eq(digits),
        #[inline(always)]
        |[a, b, c]| a ^ b ^ c,
        S::mask16s::splat(simd, false),
        #[inline(always)]
        |a, b| a | b,
    )
}

#[inline(always)]
pub fn any<S: Simd>([a, b, c]: [Vector<S>; 3]) -> Vector<S> {
    a | b | c
}

#[inline(always)]
fn several<S: Simd>([a, b, c]: [Vector<S>; 3]) -> Vector<S> {
    a & b | c & (a | b)
}

#[inline(always)]
pub fn others<S: Simd>(sets: [Vector<S>; 3], index: usize) -> Vector<S> {
    sets[(index + 1) % 3] | sets[(index + 2) % 3]
}

#[inline(always)]
fn without_lowest<S: Simd>(digits: Vector<S>) -> Vector<S> {
    digits & (digits - 1)
}

/// The set if it has one digit, else nothing. With `b` its lowest bit, the first term is `2b - 1`;
/// the second is `b - 1` for one digit, and at least `3b - 1` for more.
#[inline(always)]
pub fn if_single<S: Simd>(digits: Vector<S>) -> Vector<S> {
    (digits ^ (digits - 1)).saturating_sub(digits - 1)
}
