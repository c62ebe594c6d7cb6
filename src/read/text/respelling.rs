//! Rewrites cells as programs and forums spell them into the usual spelling, each in its own place.

use super::row::is_separator;
use super::words::pieces;
use crate::read::cells::{is_blank, is_digit};

/// `line` with its cells in the usual spelling, if it has them in another.
pub fn respelled(line: &[u8]) -> Option<Vec<u8>> {
    whole_numbers(line, 9, b"NA").or_else(|| question_marks(line)).or_else(|| unflagged(line))
}

/// A line of nothing but numbers up to `largest`, as `5.`, `5.00e+00` or with -1 for a blank, in
/// plain digits and with `blank`.
pub fn whole_numbers(line: &[u8], largest: usize, blank: &[u8; 2]) -> Option<Vec<u8>> {
    let (mut plain, mut has_points) = (line.to_vec(), None);
    for range in pieces(line, is_separator) {
        let word = str::from_utf8(&line[range.clone()]).ok()?;
        let starts_well = word.trim_start_matches('-').starts_with(|c: char| c.is_ascii_digit());
        let number: f64 = word.parse().ok().filter(|it: &f64| starts_well || it.is_nan())?;
        let text = if number.is_nan() || number == -1.0 {
            blank.into()
        } else if number.fract() == 0.0 && number.is_sign_positive() && number <= largest as f64 {
            number.to_string().into_bytes()
        } else {
            return None;
        };
        // A point after only some digits is a blank that has lost its space.
        let has_point = word.contains('.');
        if !number.is_nan() && *has_points.get_or_insert(has_point) != has_point
            || word.len() > 1
                && word.bytes().take(2).all(|it| it.is_ascii_digit())
                && word.starts_with('0')
        {
            return None;
        }
        plain[range.clone()].fill(b' ');
        plain[range].get_mut(..text.len())?.copy_from_slice(&text);
    }
    (plain != line).then_some(plain)
}

/// A row of a Markdown table without the stars that make a cell bold, which could pass for blanks.
pub fn without_bold(line: &[u8]) -> Option<Vec<u8>> {
    if !line.starts_with(b"|") || memchr::memchr_iter(b'|', line).count() < 10 {
        return None;
    }
    let mut plain = line.to_vec();
    for range in pieces(line, |byte| byte == b'|' || byte == b' ') {
        if let [b'*', b'*', digit @ b'0'..=b'9', b'*', b'*'] = line[range.clone()] {
            plain[range].copy_from_slice(&[b' ', b' ', digit, b' ', b' ']);
        }
    }
    Some(plain)
}

/// A question mark is a blank where there is no other, and no word that it could end.
fn question_marks(line: &[u8]) -> Option<Vec<u8>> {
    let is_cells = |word: &[u8]| word.iter().all(|&byte| byte == b'?' || is_digit(byte));
    let mut plain = line.to_vec();
    for range in pieces(line, is_separator).filter(|range| is_cells(&line[range.clone()])) {
        plain[range].iter_mut().filter(|byte| **byte == b'?').for_each(|byte| *byte = b'_');
    }
    (plain != line).then_some(plain)
}

/// A row of nine cells of pencil marks, without the signs and letters that point at some of them.
fn unflagged(line: &[u8]) -> Option<Vec<u8>> {
    const MOST_FLAGS: usize = 4;
    let is_flag =
        |byte: &u8| byte.is_ascii_alphabetic() || b"*#-^+@~%$&()[]{}<>/\\'\"".contains(byte);
    let (mut plain, mut cells, mut has_marks) = (line.to_vec(), 0, false);
    for range in pieces(line, |byte| b" \t|!:".contains(&byte)) {
        let (flags, digits): (Vec<u8>, Vec<u8>) =
            line[range.clone()].iter().partition(|it| is_flag(it));
        if flags.len() > if digits.is_empty() { 1 } else { MOST_FLAGS }
            || !digits.iter().all(|&digit| is_digit(digit))
        {
            return None;
        }
        (cells, has_marks) =
            (cells + usize::from(!digits.is_empty()), has_marks || digits.len() > 1);
        plain[range.clone()].fill(b' ');
        plain[range][..digits.len()].copy_from_slice(&digits);
    }
    // Among single digits, a dash or a star is more likely a blank.
    let is_sure =
        has_marks || !line.iter().any(|&byte| is_blank(byte) || byte.is_ascii_alphabetic());
    (cells == 9 && is_sure && plain != line).then_some(plain)
}
