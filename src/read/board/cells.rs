//! The cells of one line.

use crate::puzzle::{Board, BoardPuzzle, Rules};
use crate::read::Cause;
use crate::read::plain::look_alike;

const BLANKS: [char; 6] = ['.', '-', '_', '*', '·', '?'];

pub fn is_frame(character: char) -> bool {
    ('\u{2500}'..='\u{257f}').contains(&character)
}

pub fn miscount(what: &str, found: usize, expected: usize) -> Cause {
    Cause::Syntax(format!("{what}{found} cells, expected {expected}"))
}

/// Whether a word that is no file's name is meant as a puzzle on some board.
pub fn looks_like_a_board(word: &str) -> bool {
    let size = word.len().isqrt();
    let is_cell = |c: char| {
        c.is_ascii_digit()
            || c.is_ascii_uppercase()
            || BLANKS.contains(&c)
            || size > 9 && c.is_ascii_lowercase()
    };
    size * size == word.len() && Rules::SIZES.contains(&size) && word.chars().all(is_cell)
        || word.len() > 255 && word.chars().all(is_cell)
}

impl Board {
    /// The text of each cell in `words`: the words themselves if they are spaced numbers, else their
    /// characters.
    pub(super) fn split_cells<'a>(&self, words: &[&'a str]) -> Vec<&'a str> {
        let mut lengths = words.iter().map(|word| word.chars().take(3).count());
        let is_spaced = self.size() > 9
            && lengths.clone().all(|length| length <= 2)
            && (words.len() + 2 >= self.size() || lengths.any(|length| length == 1));
        let characters = |word: &&'a str| word.split_inclusive(|_| true);
        if is_spaced { words.to_vec() } else { words.iter().flat_map(characters).collect() }
    }

    /// Whether `cells` are cells of this board or of another, but for a slip or two.
    pub(super) fn is_mostly_cells(&self, cells: &[&str]) -> bool {
        let is_cell = |cell: &&&str| {
            self.read_cell(cell).is_some()
                || cell.bytes().all(|byte| byte.is_ascii_digit() || byte.is_ascii_uppercase())
        };
        !cells.is_empty() && 4 * cells.iter().filter(is_cell).count() >= 3 * cells.len()
    }

    /// Whether `word` is about as long as a puzzle, and has hardly anything but its cells.
    pub(in crate::read) fn resembles_a_puzzle(&self, word: &str) -> bool {
        let cells = word.split_inclusive(|_| true);
        let length = cells.clone().count();
        length.abs_diff(self.cells()) <= self.cells() / 8
            && 10 * cells.filter_map(|cell| self.read_cell(cell)).count() >= 9 * length
    }

    /// The digit of a cell from 1, or 0 for a blank.
    pub(in crate::read) fn read_cell(&self, cell: &str) -> Option<u8> {
        if !cell.is_ascii() {
            let plain: Vec<_> = cell.chars().map(look_alike).collect();
            return self.read_cell(str::from_utf8(&plain).ok().filter(|it| it.is_ascii())?);
        }
        let find = |is_it: &dyn Fn(&u8) -> bool| {
            self.symbols().iter().position(is_it).map(|index| index as u8 + 1)
        };
        let symbol = match cell.as_bytes() {
            [byte] => find(&|symbol| symbol == byte)
                .or_else(|| find(&|symbol| symbol.eq_ignore_ascii_case(byte))),
            _ => None,
        };
        let first = u8::from(self.symbols()[0] == b'0');
        let is_number = cell.bytes().all(|byte| byte.is_ascii_digit())
            && (cell.len() == 2 || cell == "0" || self.symbols()[0].is_ascii_digit());
        let number = || {
            Some(cell.parse::<u8>().ok()? + first)
                .filter(|&it| is_number && usize::from(it) <= self.size())
        };
        let is_blank = cell.trim_matches(BLANKS).is_empty() || cell.eq_ignore_ascii_case("x");
        symbol.or(is_blank.then_some(0)).or_else(number)
    }

    /// The puzzle of these `cells`, of which an empty one is a blank of no kind.
    pub(in crate::read) fn read_cells(
        &self,
        cells: &[impl AsRef<str>],
    ) -> Result<BoardPuzzle, Cause> {
        if cells.len() != self.cells() {
            return Err(miscount("", cells.len(), self.cells()));
        }
        let (mut digits, mut blanks) = (Vec::with_capacity(cells.len()), [false; 2]);
        for (index, cell) in cells.iter().map(AsRef::as_ref).enumerate() {
            let (symbols, name) =
                (|| String::from_utf8_lossy(self.symbols()), || self.cell_name(index));
            let stray = || {
                Cause::UnknownSymbol(format!(
                    "{} is {cell:?}, expected one of {} or a blank",
                    name(),
                    symbols()
                ))
            };
            let digit = self.read_cell(cell).ok_or_else(stray)?;
            blanks[usize::from(cell.starts_with(['0', '０']))] |= digit == 0 && !cell.is_empty();
            digits.push(digit);
        }
        // Beside other blanks, a 0 is more likely a symbol.
        let has_empty = cells.iter().any(|cell| cell.as_ref().is_empty());
        let has_last = digits.contains(&(self.size() as u8));
        match blanks {
            [other, true] if (other || has_empty) && !has_last => {
                Err(Cause::DigitsFromZero(self.size()))
            }
            [true, true] => Err(Cause::MixedBlanks),
            _ => self.puzzle(&digits).map_err(|error| Cause::Syntax(error.to_string())),
        }
    }
}
