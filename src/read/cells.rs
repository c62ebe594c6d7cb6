//! A puzzle as one word: 81 cells, or 729 pencil marks.

use std::ops::Range;

use fearless_simd::{Level, dispatch, prelude::*, u8x16};

use super::Cause;
use super::plain::Plain;
use crate::puzzle::{ALL_DIGITS, CELLS, Cell, Digits, Puzzle, digit_bit};

const MARKS: usize = 9 * CELLS;

pub fn is_blank(byte: u8) -> bool {
    matches!(byte, b'.' | b'0' | b'-' | b'*' | b'x' | b'X' | b'_')
}

pub fn is_digit(byte: u8) -> bool {
    matches!(byte, b'1'..=b'9')
}

pub fn is_cell(byte: u8) -> bool {
    is_digit(byte) || is_blank(byte)
}

/// The candidates of a digit or a blank.
pub fn candidates(cell: u8) -> Digits {
    if is_digit(cell) { digit_bit(cell - b'0') } else { ALL_DIGITS }
}

/// One symbol for the blanks that may be mixed. Any other mix is more likely a slip of the finger.
pub fn blank_kind(blank: u8) -> u8 {
    if blank == b'0' { b'.' } else { blank.to_ascii_lowercase() }
}

/// The commonest kind of blank in `text`.
pub fn usual_blank(text: impl Iterator<Item = u8>) -> Option<u8> {
    const KINDS: [u8; 5] = *b"_x*-.";
    let mut counts = [0; KINDS.len()];
    for kind in text.filter(|&byte| is_blank(byte)).map(blank_kind) {
        (counts.iter_mut().zip(KINDS)).for_each(|(count, k)| *count += usize::from(k == kind));
    }
    let (count, kind) = counts.into_iter().zip(KINDS).max_by_key(|&(count, _)| count)?;
    (count > 0).then_some(kind)
}

/// Reads the usual spelling, 81 digits and dots, into `puzzle`. Returns false for any other.
#[inline]
pub fn read_usual(cells: &[u8], puzzle: &mut Puzzle) -> bool {
    dispatch!(Level::new(), simd => read_usual_with(simd, cells, puzzle))
}

/// The low four bits tell `.` and the ten digits apart, so they index tables of 16 bytes.
#[inline(always)]
pub fn read_usual_with<S: Simd>(simd: S, cells: &[u8], puzzle: &mut Puzzle) -> bool {
    if cells.len() != CELLS {
        return false;
    }
    let symbols = table(simd, b"0123456789\0\0\0\0.\0");
    let low_bits = table(simd, b"\xff\x01\x02\x04\x08\x10\x20\x40\x80\0\0\0\0\0\xff\0");
    let ninth_bit = table(simd, b"\x01\0\0\0\0\0\0\0\0\x01\0\0\0\0\x01\0");
    let (width, mut differences) = (S::u8s::LEN, S::u8s::splat(simd, 0));
    for vector in 0..CELLS.div_ceil(width) {
        let start = (vector * width).min(CELLS - width);
        let bytes = S::u8s::from_slice(simd, &cells[start..][..width]);
        let index = bytes & 0xf;
        differences |= bytes ^ symbols.swizzle_dyn_within_blocks(index);
        let (low, high) =
            (low_bits.swizzle_dyn_within_blocks(index), ninth_bit.swizzle_dyn_within_blocks(index));
        let (first, second) =
            if cfg!(target_endian = "big") { high.interleave(low) } else { low.interleave(high) };
        let (left, right) = puzzle.candidates[start..][..width].split_at_mut(width / 2);
        first.bitcast::<S::u16s>().store_slice(left);
        second.bitcast::<S::u16s>().store_slice(right);
    }
    differences.simd_eq(0).all_true()
}

#[inline(always)]
fn table<S: Simd>(simd: S, bytes: &[u8; 16]) -> S::u8s {
    S::u8s::block_splat(u8x16::simd_from(simd, *bytes))
}

/// Reads the word in `range` of `plain`.
pub fn read_word(plain: &Plain, range: Range<usize>) -> Result<Puzzle, Cause> {
    let word = &plain.bytes[range.clone()];
    let mut puzzle = Puzzle::EMPTY;
    if read_usual(word, &mut puzzle) {
        return Ok(puzzle);
    }
    // HoDoKu writes `+` before a digit that was placed.
    if word.len() > CELLS && word.contains(&b'+') {
        let is_sign =
            |at: usize| word[at] == b'+' && word.get(at + 1).is_some_and(|&it| is_digit(it));
        let cells: Vec<_> = (0..word.len()).filter(|&at| !is_sign(at)).map(|at| word[at]).collect();
        if read_usual(&cells, &mut puzzle) {
            return Ok(puzzle);
        }
    }
    if is_scientific(word) {
        return Err(Cause::Scientific(plain.text(range).into()));
    }
    let blank = usual_blank(word.iter().copied());
    let is_stray =
        |&byte: &u8| !(is_digit(byte) || is_blank(byte) && Some(blank_kind(byte)) == blank);
    if let Some(index) = word.iter().position(is_stray) {
        return Err(stray(plain, range.start + index));
    }
    match word.len() {
        CELLS => puzzle.candidates = std::array::from_fn(|cell| candidates(word[cell])),
        MARKS => {
            for (cell, marks) in word.as_chunks::<9>().0.iter().enumerate() {
                puzzle.candidates[cell] =
                    read_marks(marks).ok_or(Cause::MisplacedMark(Cell::at(cell)))?;
            }
        }
        length if length.abs_diff(MARKS) < CELLS => return Err(Cause::MarkCount(length)),
        length @ 50..CELLS if word[0] != b'0' && word.iter().all(u8::is_ascii_digit) => {
            return Err(Cause::DigitCount(length));
        }
        length => return Err(Cause::CellCount(length)),
    }
    Ok(puzzle)
}

pub fn stray(plain: &Plain, index: usize) -> Cause {
    Cause::Stray { character: plain.character(index), position: index + 1 }
}

fn read_marks(marks: &[u8; 9]) -> Option<Digits> {
    let written = marks.iter().zip(b'1'..).filter(|&(&mark, _)| is_digit(mark));
    written.map(|(&mark, place)| (mark == place).then(|| candidates(mark))).sum()
}

/// Whether `word` is what a spreadsheet makes of a number of 40 to 99 digits, such as `1.2E+80`.
fn is_scientific(word: &[u8]) -> bool {
    let [start @ .., b'4'..=b'9', b'0'..=b'9'] = word else {
        return false;
    };
    let is_decimal =
        |mantissa: &[u8]| mantissa.iter().all(|byte| matches!(byte, b'0'..=b'9' | b'.' | b','));
    match start.strip_suffix(b"0").unwrap_or(start) {
        [mantissa @ .., b'E' | b'e', b'+'] => !mantissa.is_empty() && is_decimal(mantissa),
        [b'1'..=b'9', b'.', fraction @ .., b'E' | b'e'] => is_decimal(fraction),
        _ => false,
    }
}

/// Whether a spreadsheet would run `field`. Text that looks guarded counts too, so that the guard
/// can be taken off again without doubt.
pub fn is_formula(field: &[u8]) -> bool {
    let is_number =
        || str::from_utf8(field).is_ok_and(|text| text.parse::<f64>().is_ok_and(f64::is_finite));
    let first = field.iter().find(|&&byte| byte != b'\'' && !byte.is_ascii_whitespace());
    matches!(first, Some(b'=' | b'+' | b'-' | b'@')) && !is_number()
}

/// Whether `word` is what a program writes in place of a missing value.
pub fn is_placeholder(word: &[u8]) -> bool {
    matches!(word, b"NA" | b"N/A" | b"NaN" | b"nan" | b"null" | b"NULL" | b"None" | b"none")
        || matches!(word, b"invalid" | b"timeout")
        || matches!(word, b"#N/A" | b"#NUM!" | b"#VALUE!" | b"#REF!" | b"#NAME?")
}

/// Whether `word` is a puzzle, or may have been one before it was damaged.
pub fn looks_like_a_puzzle(word: &[u8]) -> bool {
    if word.len() < 16 {
        let is_stump = word.len() >= 12
            && word.iter().all(|&byte| is_cell(byte))
            && word.iter().filter(|&&byte| is_digit(byte)).count() > 1
            && word.windows(2).any(|pair| pair == b"..");
        return is_stump || is_scientific(word);
    }
    let is_usual = |all, byte: &u8| all & (byte.is_ascii_digit() | (*byte == b'.'));
    if word.len() == CELLS && word.iter().fold(true, is_usual) {
        return true;
    }
    let cells = word.iter().filter(|&&byte| is_cell(byte)).count();
    // A run of dashes or stars is a rule; a long run of dots is the empty grid.
    let has_content =
        word.iter().any(u8::is_ascii_digit) || word.len() >= 60 && word.contains(&b'.');
    // Hexadecimal ids are about 62% digits, and rarely over 90%.
    let share = if word.len() > 64 { 50 } else { 90 };
    has_content && 100 * cells >= share * word.len() || is_scientific(word)
}
