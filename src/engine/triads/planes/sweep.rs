//! The rules of [`triads`](crate::engine::triads), applied to one box after another in all lanes.
//!
//! A box has two *sides*: its rows (0) and its columns (1). Removing a triad removes its two
//! permutations, so rule 5 needs no code.

use fearless_simd::prelude::*;

use super::choose::PerDigit;
use super::gates::{any, gate, or_both, parity, several};
use super::{CHUTES, ChutePlanes, Plane};
use crate::engine::triads::unrolled::three;

/// The band and the stack of each box, in the order of a sweep. Within each three, boxes share
/// neither, so the CPU can start on one before the previous one is stored.
const BOXES: [(usize, usize); 9] =
    [(0, 0), (1, 1), (2, 2), (0, 1), (1, 2), (2, 0), (0, 2), (1, 0), (2, 1)];

/// The contradictions and changes that the last sweep of a round found.
pub struct SweepReport<S: Simd> {
    pub dead: Plane<S>,
    /// The lanes that changed in the first, the second and the last three boxes of the sweep.
    pub changed: [Plane<S>; 3],
}

/// Scratch memory for sweeps. As local variables, the compiler would copy these arrays about.
pub struct Sweeper<S: Simd> {
    /// For each side of the box and each of its lines, the digits that may lie there.
    lines: [[PerDigit<S>; 3]; 2],
    /// For each side, the digits that may lie in several of its lines.
    unconfined: [PerDigit<S>; 2],
    placed: PerDigit<S>,
    cells: [[CellFlags<S>; 3]; 3],
    /// For each side and line, the lanes in which three digits are confined to that triad.
    full: [[Plane<S>; 3]; 2],
    /// For each chute, its pointing digits. Valid in the lanes that the last sweep did not change.
    pub pointing: [PerDigit<S>; CHUTES],
}

impl<S: Simd> Sweeper<S> {
    pub fn new(simd: S) -> Self {
        let none = Plane::<S>::splat(simd, 0);
        Self {
            lines: [[[none; _]; _]; _],
            unconfined: [[none; _]; _],
            placed: [none; _],
            cells: [[CellFlags { free: none, sole: none }; _]; _],
            full: [[none; _]; _],
            pointing: [[none; _]; _],
        }
    }

    /// Only the `LAST` sweep of a round applies the rule for full triads, and fills in the report.
    #[inline(never)]
    pub fn sweep<const LAST: bool>(
        &mut self,
        simd: S,
        chutes: &mut [ChutePlanes<S>; CHUTES],
    ) -> SweepReport<S> {
        simd.vectorize(
            #[inline(always)]
            || {
                let (bands, stacks) = chutes.split_at_mut(3);
                let none = Plane::<S>::splat(simd, 0);
                let mut report = SweepReport::<S> { dead: none, changed: [none; 3] };
                if LAST {
                    self.pointing = [[none; _]; _];
                }
                for (step, &(band, stack)) in BOXES.iter().enumerate() {
                    let mut sides =
                        [Side::new(&mut bands[band], stack), Side::new(&mut stacks[stack], band)];
                    self.read_digits::<LAST>(&sides, [band, 3 + stack]);
                    // Unrolled, this loop spills registers.
                    for cell in 0..9 {
                        let (row, column) = (cell / 3, cell % 3);
                        self.cells[row][column] = CellFlags::of::<LAST>(
                            &self.lines[0][row],
                            &self.lines[1][column],
                            &self.placed,
                            &mut report.dead,
                        );
                    }
                    if LAST {
                        self.find_full_triads();
                    }
                    report.changed[step / 3] |= self.narrow::<LAST>(&mut sides);
                }
                report
            },
        )
    }

    #[inline(always)]
    fn read_digits<const LAST: bool>(&mut self, sides: &[Side<S>; 2], chutes: [usize; 2]) {
        for index in 0..9 {
            let rows = three!(line => sides[0].triad(line, index));
            let columns = three!(line => sides[1].triad(line, index));
            let unconfined = [several::<S>(rows), several::<S>(columns)];
            three!(line => {
                self.lines[0][line][index] = rows[line];
                self.lines[1][line][index] = columns[line];
            });
            self.placed[index] = !(unconfined[0] | unconfined[1]);
            if LAST {
                (self.unconfined[0][index], self.unconfined[1][index]) =
                    (unconfined[0], unconfined[1]);
                self.pointing[chutes[0]][index] |= unconfined[0] & !unconfined[1];
                self.pointing[chutes[1]][index] |= unconfined[1] & !unconfined[0];
            }
        }
    }

    /// A triad with four confined digits may count as not full. Its lane is dead either way.
    #[inline(always)]
    fn find_full_triads(&mut self) {
        for (side, full) in self.full.iter_mut().enumerate() {
            three!(line => {
                let needs = three!(i => three!(j => {
                    self.lines[side][line][3 * i + j] & !self.unconfined[side][3 * i + j]
                }));
                let (ones, twos) = (three!(i => parity::<S>(needs[i])), three!(i => several::<S>(needs[i])));
                full[line] = parity::<S>(ones) & (several::<S>(ones) | any::<S>(twos));
            });
        }
    }

    /// Removes the triads that the rules deny each digit. If `LAST`, returns the changed lanes.
    #[inline(always)]
    fn narrow<const LAST: bool>(&self, sides: &mut [Side<S>; 2]) -> Plane<S> {
        let mut changed = Plane::<S>::splat(self.placed[0].token(), 0);

        for index in 0..9 {
            let lines =
                [three!(r => self.lines[0][r][index]), three!(c => self.lines[1][c][index])];
            let digit = BoxDigit::<S> { lines, placed: self.placed[index] };
            let [with_free_cell, singles] = digit.in_cells(&self.cells);
            for side in 0..2 {
                three!(line => {
                    let (one, two) = (singles[side][(line + 1) % 3], singles[side][(line + 2) % 3]);
                    let mut kept = gate!([with_free_cell[side][line], one, two], |free, a, b| free & !(a | b));
                    if LAST {
                        let inputs = [kept, self.unconfined[side][index], self.full[side][line]];
                        kept = gate!(inputs, |kept, unconfined, full| kept & !(unconfined & full));
                        changed = gate!([changed, lines[side][line], kept], |sum, had, kept| sum | had & !kept);
                    }
                    sides[side].keep(line, index, kept);
                });
            }
        }
        changed
    }
}

/// The three parallel triads that a box has in its band or its stack, each as its two permutations.
///
/// The rules treat the three alike, so they are in the order of their even permutations.
struct Side<'a, S: Simd> {
    even: &'a mut [[Plane<S>; 9]],
    odd: [&'a mut [Plane<S>; 9]; 3],
}

impl<'a, S: Simd> Side<'a, S> {
    #[inline(always)]
    fn new(chute: &'a mut ChutePlanes<S>, place: usize) -> Self {
        let (even, odd) = chute.as_chunks_mut().0.split_at_mut(3);
        let [a, b, c, ..] = odd else { unreachable!("a chute has six permutations") };
        Self { even, odd: odd_partners(place, [a, b, c]) }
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

/// Orders the odd permutations so that number `j` shares a triad with even permutation `j` in the
/// box at this `place` of their chute.
#[inline(always)]
fn odd_partners<T>(place: usize, [a, b, c]: [T; 3]) -> [T; 3] {
    match place {
        0 => [a, c, b],
        1 => [c, b, a],
        _ => [b, a, c],
    }
}

/// One digit in one box. Side 0 has the rows, and side 1 the columns.
#[derive(Clone, Copy)]
struct BoxDigit<S: Simd> {
    lines: [[Plane<S>; 3]; 2],
    placed: Plane<S>,
}

impl<S: Simd> BoxDigit<S> {
    /// The triads of each side in which the digit is placed or has a cell without a placed digit, and those in
    /// which it is a naked single. Leaving the second rule out does not make sweeps faster.
    #[inline(always)]
    fn in_cells(&self, cells: &[[CellFlags<S>; 3]; 3]) -> [[[Plane<S>; 3]; 2]; 2] {
        let [rows, columns] = self.lines;
        let (mut free, none) = ([[self.placed; 3]; 2], Plane::<S>::splat(self.placed.token(), 0));
        let mut is_single = [[none; 3]; 3];
        three!(r => three!(c => {
            let flags = cells[r][c];
            // With gates of two inputs it pays to share an AND between the sides.
            if Plane::<S>::LEN == 8 {
                free[0][r] = or_both::<S>(free[0][r], columns[c], flags.free);
                free[1][c] = or_both::<S>(free[1][c], rows[r], flags.free);
            } else {
                let fits = rows[r] & columns[c] & flags.free;
                (free[0][r], free[1][c]) = (free[0][r] | fits, free[1][c] | fits);
            }
            is_single[r][c] = gate!([rows[r], columns[c], flags.sole], |a, b, c| a & b & c);
        }));
        let by_column = three!(c => any::<S>(three!(r => is_single[r][c])));
        [free, [three!(r => any::<S>(is_single[r])), by_column]]
    }
}

#[derive(Clone, Copy)]
struct CellFlags<S: Simd> {
    /// The lanes in which no digit is placed in the cell.
    free: Plane<S>,
    /// The lanes in which the cell has at most one candidate.
    sole: Plane<S>,
}

impl<S: Simd> CellFlags<S> {
    #[inline(always)]
    fn of<const LAST: bool>(
        row: &PerDigit<S>,
        column: &PerDigit<S>,
        placed: &PerDigit<S>,
        dead: &mut Plane<S>,
    ) -> Self {
        let fits = three!(i => three!(j => row[3 * i + j] & column[3 * i + j]));
        let some = three!(i => any::<S>(fits[i]));
        let (mut taken, mut is_odd) = (fits[0][0] & placed[0], fits[0][0] & placed[0]);
        three!(i => three!(j => if i + j > 0 {
            taken = or_both::<S>(taken, fits[i][j], placed[3 * i + j]);
            is_odd = gate!([is_odd, fits[i][j], placed[3 * i + j]], |sum, a, b| sum ^ a & b);
        }));
        if LAST {
            // Three digits placed in one cell escape this test, but leave another cell empty later.
            let has_two = taken & !is_odd;
            *dead |= has_two | !any::<S>(some);
        }
        Self {
            free: !taken,
            sole: !(several::<S>(some) | any::<S>(three!(i => several::<S>(fits[i])))),
        }
    }
}

/// The lanes in which every cell has a candidate.
#[inline(never)]
pub fn without_empty_cell<S: Simd>(simd: S, chutes: &[ChutePlanes<S>; CHUTES]) -> Plane<S> {
    simd.vectorize(
        #[inline(always)]
        || {
            let none = Plane::<S>::splat(simd, 0);
            let mut lanes = !none;
            for (band, stack) in BOXES {
                let (rows, columns) = (&chutes[band], &chutes[3 + stack]);
                let row_odd = odd_partners(stack, [3, 4, 5]);
                let column_odd = odd_partners(band, [3, 4, 5]);
                let mut cells = [[none; 3]; 3];
                for digit in 0..9 {
                    let rows = three!(r => rows[9 * r + digit] | rows[9 * row_odd[r] + digit]);
                    let columns =
                        three!(c => columns[9 * c + digit] | columns[9 * column_odd[c] + digit]);
                    three!(r => three!(c => cells[r][c] |= rows[r] & columns[c]));
                }
                three!(r => three!(c => lanes &= cells[r][c]));
            }
            lanes
        },
    )
}
