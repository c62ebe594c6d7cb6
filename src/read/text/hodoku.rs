//! HoDoKu's library format: `:technique:digits:cells:deleted candidates:...`.

use std::ops::Range;

use crate::puzzle::{Cell, Puzzle, digit_bit, is_single};
use crate::read::Cause;

/// `puzzle`, whose cells are at `range` of `line`, without the candidates that the line deletes.
pub fn without_deleted(
    mut puzzle: Puzzle,
    line: &[u8],
    range: Range<usize>,
) -> Result<Puzzle, Cause> {
    let before = line[..range.start].trim_ascii_start();
    let is_library = before.starts_with(b":")
        && before.ends_with(b":")
        && before.iter().filter(|&&byte| byte == b':').count() == 3;
    let mut fields = line[range.end..].split(|&byte| byte == b':').skip(1);
    let givens = puzzle.candidates.map(is_single);
    let deleted = fields.next().filter(|_| is_library).unwrap_or_default();
    for word in deleted.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty()) {
        let &[digit @ b'1'..=b'9', row @ b'1'..=b'9', column @ b'1'..=b'9'] = word else {
            let word = String::from_utf8_lossy(word);
            return Err(Cause::Syntax(format!(
                "the deleted candidate {word:?} is not a digit, a row and a column"
            )));
        };
        let cell = Cell::at(9 * usize::from(row - b'1') + usize::from(column - b'1')).index();
        if !givens[cell] {
            puzzle.candidates[cell] &= !digit_bit(digit - b'0');
        }
    }
    Ok(puzzle)
}
