//! Converts puzzles to lane rows, as many at once as a vector has 16-bit elements.

use fearless_simd::{prelude::*, u16x8};

use super::transpose::interleave_blocks;
use super::{CHUTES, LaneRow, Planes};
use crate::engine::triads::unrolled::{any, little_endian, others, three};
use crate::puzzle::{ALL_DIGITS, CELLS, Puzzle};

/// The 16-bit elements in a 128-bit block, within which every instruction set shuffles cheaply.
const BLOCK: usize = 8;

/// Holds the rows of one group of consecutive puzzles.
pub struct Loader<S: Simd> {
    simd: S,
    /// For each cell, the given of each puzzle as a bit, or zero for a blank.
    givens: [S::u16s; CELLS],
    /// Each 16-byte third of the rows. Block `b` of vector `k` belongs to puzzle `8 * b + k`.
    thirds: [[S::u64s; BLOCK]; 3],
    /// A bit for each puzzle to convert singly: it has pencil marks, or the group is not full.
    irregular: u64,
}

impl<S: Simd> Loader<S> {
    pub fn new(simd: S) -> Self {
        let none = S::u16s::splat(simd, 0);
        Self { simd, givens: [none; _], thirds: [[none.bitcast(); _]; _], irregular: 0 }
    }

    /// Puts the puzzle at `index` in `lane`. Returns false if triads cannot hold its pencil marks.
    ///
    /// The puzzles of a batch must come in order, from the first.
    #[inline(always)]
    pub fn put(
        &mut self,
        puzzles: &[Puzzle],
        index: usize,
        planes: &mut Planes<S>,
        lane: usize,
    ) -> bool {
        let place = index % S::u16s::LEN;
        if place == 0 {
            self.load(&puzzles[index..]);
        }
        if self.irregular >> place & 1 == 1 {
            let row = LaneRow::of_puzzle(self.simd, &puzzles[index]);
            return row.map(|row| planes.set_row(lane, &row)).is_some();
        }
        three!(third => {
            let words = &self.thirds[third][place % BLOCK].as_slice()[place / BLOCK * 2..][..2];
            planes.words(lane, third).copy_from_slice(words);
        });
        true
    }

    #[inline(never)]
    fn load(&mut self, puzzles: &[Puzzle]) {
        self.simd.vectorize(
            #[inline(always)]
            || match puzzles.get(..S::u16s::LEN) {
                Some(group) => {
                    self.read_givens(group);
                    self.write_rows();
                }
                None => self.irregular = u64::MAX,
            },
        );
    }

    #[inline(always)]
    fn read_givens(&mut self, group: &[Puzzle]) {
        let none = S::u16s::splat(self.simd, 0);
        let mut irregular = none;
        for block in 0..CELLS.div_ceil(BLOCK) {
            let start = (BLOCK * block).min(CELLS - BLOCK);
            let mut vectors = [none; BLOCK];
            for (first, vector) in vectors.iter_mut().enumerate() {
                *vector = gather(self.simd, group, first, start);
            }
            for (given, digits) in
                self.givens[start..][..BLOCK].iter_mut().zip(&transpose_blocks::<S>(vectors))
            {
                *given = digits.simd_eq(ALL_DIGITS).select(none, *digits);
                // The tenth bit tells a cell without a candidate from a blank.
                irregular |= (*given | 0x200) & (*digits - 1);
            }
        }
        self.irregular = irregular.simd_ne(0).to_bitmask();
    }

    #[inline(always)]
    fn write_rows(&mut self) {
        let mut words = [[S::u16s::splat(self.simd, 0); 4]; CHUTES];
        for number in 0..3 {
            let band = &self.givens[27 * number..][..27];
            let stack = &self.givens[3 * number..][..75];
            words[number] = word::<S>(
                three!(line => three!(place => any(three!(i => band[9 * line + 3 * place + i])))),
            );
            words[3 + number] = word::<S>(
                three!(line => three!(place => any(three!(i => stack[27 * place + 9 * i + line])))),
            );
        }
        for (third, words) in self.thirds.iter_mut().zip(words.as_flattened().as_chunks().0) {
            for (pairs, vector) in third.iter_mut().zip(&transpose_blocks::<S>(*words)) {
                *pairs = little_endian(little_endian(*vector).bitcast::<S::u64s>());
            }
        }
    }
}

/// Eight cells from `start` on. Block `b` of the result has those of puzzle `first + 8 * b`.
#[inline(always)]
fn gather<S: Simd>(simd: S, group: &[Puzzle], first: usize, start: usize) -> S::u16s {
    let mut vector = S::u16s::splat(simd, 0);
    for block in 0..S::u16s::LEN / BLOCK {
        let cells =
            u16x8::from_slice(simd, &group[BLOCK * block + first].candidates[start..][..BLOCK]);
        let is_block = S::mask16s::from_bitmask(simd, 0xff << (BLOCK * block));
        vector = is_block.select(S::u16s::block_splat(cells), vector);
    }
    vector
}

/// Transposes the 8 x 8 matrix that each block of these vectors forms.
#[inline(always)]
fn transpose_blocks<S: Simd>(mut vectors: [S::u16s; BLOCK]) -> [S::u16s; BLOCK] {
    // Three perfect shuffles of 64 values exchange the two halves of their index.
    three!(_stage => {
        let old = vectors;
        for index in 0..BLOCK / 2 {
            let (a, b) = (old[index].bitcast(), old[index + BLOCK / 2].bitcast());
            let (low, high) = interleave_blocks::<S, 2>(a, b);
            (vectors[2 * index], vectors[2 * index + 1]) = (low.bitcast(), high.bitcast());
        }
    });
    vectors
}

/// A chute's word of a row, in four 16-bit parts, from the givens of each line in each box.
#[inline(always)]
fn word<S: Simd>(givens: [[S::u16s; 3]; 3]) -> [S::u16s; 4] {
    let elsewhere = three!(line => three!(place => others(givens[line], place)));
    let [a, b, c] = three!(j => any(three!(line => elsewhere[line][(j + line) % 3])));
    let [d, e, f] = three!(j => any(three!(line => elsewhere[line][(j + 2 * line) % 3])));
    [!(a | b << 9), !(b >> 7 | c << 2 | d << 11), !(d >> 5 | e << 4 | f << 13), !(f >> 3)]
}
