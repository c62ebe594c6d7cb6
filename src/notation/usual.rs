//! The fast paths for a puzzle in its usual spelling: a symbol for each given, and dots or zeros.

use fearless_simd::{dispatch, prelude::*, u8x16};

use super::Notation;
use crate::puzzle::{BoardPuzzle, CELLS, Puzzle};

impl Notation {
    /// The puzzle of the first line of `text`, and the length of that line, if it is just a puzzle in the usual
    /// spelling. One with no more blanks than digits is left to the slow path, since it may be a map of regions.
    pub fn usual_line(&self, text: &[u8]) -> Option<(BoardPuzzle, usize)> {
        let (cells, rest) = text.split_at_checked(self.cells)?;
        let end = match rest {
            [b'\n', ..] => 1,
            [b'\r', b'\n', ..] => 2,
            _ => return None,
        };
        let blank = if cells.contains(&b'.') { b'.' } else { b'0' };
        let (all, mut blanks, mut has_stray) = (self.board.all_digits(), 0, false);
        let candidates = cells.iter().map(|&cell| {
            let digit = self.digits[usize::from(cell)];
            blanks += usize::from(digit == 0);
            has_stray |= (digit == 0) & (cell != blank);
            if digit == 0 { all } else { 1 << (digit - 1) }
        });
        let candidates = candidates.collect();
        (!has_stray && blanks > self.size)
            .then(|| (self.board.with_candidates(candidates), self.cells + end))
    }
}

/// Whether `cells` have a blank, if they are in the usual spelling. Unlike a search, this needs no call.
#[inline(always)]
pub fn has_usual_blank(cells: &[u8]) -> bool {
    cells
        .first_chunk::<CELLS>()
        .is_some_and(|it| it.iter().fold(u8::MAX, |least, &byte| least.min(byte)) <= b'0')
}

/// Reads the usual spelling into `puzzle`. Returns false for any other.
#[inline]
pub fn read_usual(cells: &[u8], puzzle: &mut Puzzle) -> bool {
    dispatch!(fearless_simd::Level::new(), simd => read_usual_with(simd, cells, puzzle))
}

/// The low four bits tell `.` and the ten digits apart, so they index tables of 16 bytes.
#[inline(always)]
pub fn read_usual_with<S: Simd>(simd: S, cells: &[u8], puzzle: &mut Puzzle) -> bool {
    if cells.len() != CELLS {
        return false;
    }
    // A puzzle with both kinds of blank may have the digits 0 to 8, and takes the slow path.
    let symbols = table(simd, b"0123456789\0\0\0\0.\0");
    let low_bits = table(simd, b"\xff\x01\x02\x04\x08\x10\x20\x40\x80\0\0\0\0\0\xff\0");
    let ninth_bit = table(simd, b"\x01\0\0\0\0\0\0\0\0\x01\0\0\0\0\x01\0");
    let (width, mut differences) = (S::u8s::LEN, S::u8s::splat(simd, 0));
    let (mut least, mut least_digit) = (S::u8s::splat(simd, 0xff), S::u8s::splat(simd, 0xff));
    for vector in 0..CELLS.div_ceil(width) {
        let start = (vector * width).min(CELLS - width);
        let bytes = S::u8s::from_slice(simd, &cells[start..][..width]);
        let index = bytes & 0xf;
        differences |= bytes ^ symbols.swizzle_dyn_within_blocks(index);
        (least, least_digit) = (least.min(bytes), least_digit.min(index));
        let (low, high) =
            (low_bits.swizzle_dyn_within_blocks(index), ninth_bit.swizzle_dyn_within_blocks(index));
        let (first, second) =
            if cfg!(target_endian = "big") { high.interleave(low) } else { low.interleave(high) };
        let (left, right) = puzzle.candidates[start..][..width].split_at_mut(width / 2);
        first.bitcast::<S::u16s>().store_slice(left);
        second.bitcast::<S::u16s>().store_slice(right);
    }
    differences.simd_eq(0).all_true()
        && !(least_digit.simd_eq(0).any_true() && least.simd_eq(b'.').any_true())
}

#[inline(always)]
fn table<S: Simd>(simd: S, bytes: &[u8; 16]) -> S::u8s {
    S::u8s::block_splat(u8x16::simd_from(simd, *bytes))
}
