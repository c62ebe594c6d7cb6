//! One cell as text, and a puzzle from the cells that were read.

use super::plain::{NO_CANDIDATES, Plain};
use super::{Cause, Notation};
use crate::puzzle::BoardPuzzle;

/// The kind of a blank that is an empty field, or a word such as `NA`.
pub const MISSING: u8 = b',';

/// What the text of one cell says.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Token {
    /// A blank, with its symbol or [`MISSING`].
    Blank(u8),
    /// A bit for each symbol: one for a digit, and several for pencil marks.
    Symbols(u32),
    /// A number of two figures, as the bit of its digit. `12` may instead be the `marks` 1 and 2, which
    /// only the rest of the grid can tell.
    Number { digit: u32, marks: Option<u32> },
}

/// What may stand between cells.
pub fn is_separator(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b'|' | b'!' | b':' | b',' | b';' | b'"' | b'\'')
        || matches!(byte, b'[' | b']' | b'(' | b')' | b'{' | b'}')
}

/// One symbol for the blanks that may be mixed. Any other mix is more likely a slip of the finger.
pub fn blank_kind(blank: u8) -> u8 {
    if blank == b'0' { b'.' } else { blank.to_ascii_lowercase() }
}

/// Whether `word` is what a program writes for a cell without a value.
pub fn is_missing_value(word: &[u8]) -> bool {
    matches!(word, b"" | b"NA" | b"nan" | b"NaN" | b"None" | b"null" | b"-1" | b"-1.0")
}

/// Whether `word` is what a program writes in place of a whole puzzle or solution.
pub fn is_placeholder(word: &[u8]) -> bool {
    matches!(
        word,
        b"NA" | b"N/A" | b"NaN" | b"nan" | b"null" | b"NULL" | b"None" | b"none" | b"<NA>"
    ) || matches!(word, b"invalid" | b"timeout" | b"unsupported" | b"\"\"")
        || matches!(word, b"#N/A" | b"#NUM!" | b"#VALUE!" | b"#REF!" | b"#NAME?")
}

/// The number that `word` is as `5.0` or `5.00e+00`, if that is whole.
fn whole_float(word: &[u8]) -> Option<usize> {
    let is_float = word[0].is_ascii_digit()
        && (word.ends_with(b".0") || word.iter().any(|it| b"+-".contains(it)));
    let number: f64 = str::from_utf8(word).ok().filter(|_| is_float)?.parse().ok()?;
    let is_padded = word[0] == b'0' && word[1].is_ascii_digit();
    (number.fract() == 0.0 && !is_padded).then_some(number as usize)
}

impl Notation {
    #[inline]
    pub fn is_symbol(&self, byte: u8) -> bool {
        self.digits[usize::from(byte)] != 0
    }

    #[inline]
    pub fn is_blank(&self, byte: u8) -> bool {
        matches!(byte, b'.' | b'0' | b'-' | b'*' | b'x' | b'X' | b'_') && !self.is_symbol(byte)
    }

    #[inline]
    pub fn is_cell(&self, byte: u8) -> bool {
        self.is_symbol(byte) || self.is_blank(byte)
    }

    /// The token of a symbol or a blank.
    #[inline]
    pub(super) fn token(&self, cell: u8) -> Token {
        match self.digits[usize::from(cell)] {
            0 => Token::Blank(cell),
            digit => Token::Symbols(1 << (digit - 1)),
        }
    }

    /// The number that stands for the first digit: 1, or 0 if that is the first symbol.
    pub fn first_number(&self) -> usize {
        usize::from(self.board.symbols()[0] != b'0')
    }

    /// The commonest kind of blank in `text`.
    pub(super) fn usual_blank(&self, text: &[u8]) -> Option<u8> {
        let count = |kind: &u8| {
            text.iter().filter(|&&it| self.is_blank(it) && blank_kind(it) == *kind).count()
        };
        b"_x*-.".iter().copied().max_by_key(count).filter(|kind| count(kind) > 0)
    }

    /// Reads a field or a word as one cell.
    pub fn read_cell(&self, field: &[u8]) -> Option<Token> {
        let start = field.iter().position(|&byte| !is_separator(byte)).unwrap_or(field.len());
        let end = field.iter().rposition(|&byte| !is_separator(byte)).map_or(start, |it| it + 1);
        let (word, marks) = (&field[start..end], || self.read_marks(&field[start..end]));
        let digit = |number: usize| {
            let index = number.checked_sub(self.first_number());
            index
                .filter(|&it| it < self.size && self.board.symbols()[0].is_ascii_digit())
                .map(|it| 1 << it)
        };
        match *word {
            [cell] if self.is_cell(cell) => Some(self.token(cell)),
            [NO_CANDIDATES] => Some(Token::Symbols(0)),
            _ if is_missing_value(word) => Some(Token::Blank(MISSING)),
            // In .sdx files, `u5` is a digit that a player entered.
            [b'u', symbol] if self.is_symbol(symbol) && !self.is_symbol(b'u') => {
                Some(self.token(symbol))
            }
            [tens @ b'0'..=b'9', ones @ b'0'..=b'9'] if self.size > 9 => {
                let number = usize::from(10 * (tens - b'0') + ones - b'0');
                let zero = (number == 0).then_some(Token::Blank(b'0'));
                let as_number = digit(number).map(|digit| Token::Number { digit, marks: marks() });
                as_number.or(zero).or(marks().map(Token::Symbols))
            }
            _ => match whole_float(word) {
                Some(0) if self.is_blank(b'0') => Some(Token::Blank(b'0')),
                Some(number) if number < 10 => digit(number).map(Token::Symbols),
                Some(number) => digit(number).map(|digit| Token::Number { digit, marks: None }),
                None => marks().map(Token::Symbols),
            },
        }
    }

    /// The candidates of a field that is one cell, with two figures taken as a number.
    pub fn candidates_in(&self, field: &[u8]) -> Option<u32> {
        match self.read_cell(if field == b"?" { b"" } else { field })? {
            Token::Blank(_) => Some(self.board.all_digits()),
            Token::Symbols(bits) | Token::Number { digit: bits, .. } => Some(bits),
        }
    }

    /// The candidates that `word` lists, each once.
    fn read_marks(&self, word: &[u8]) -> Option<u32> {
        word.iter().try_fold(0, |all, &mark| match self.token(mark) {
            Token::Symbols(bit) if all & bit == 0 => Some(all | bit),
            _ => None,
        })
    }

    /// The puzzle of a field for each cell, as in an array or a row of a table.
    pub fn read_cells(
        &self,
        fields: impl Iterator<Item = impl AsRef<[u8]>>,
    ) -> Result<BoardPuzzle, Cause> {
        let fields: Vec<_> = fields.collect();
        if fields.len() != self.cells {
            return Err(Cause::CellCount { found: fields.len(), expected: self.cells });
        }
        let read = |(cell, field): (usize, &[u8])| match &*Plain::new(field).bytes {
            b"?" => Ok(Token::Blank(MISSING)),
            text => self.read_cell(text).ok_or_else(|| Cause::CellValue {
                cell: self.board.cell_name(cell),
                value: String::from_utf8_lossy(field).chars().take(20).collect(),
            }),
        };
        let tokens: Result<Vec<_>, _> =
            fields.iter().map(AsRef::as_ref).enumerate().map(read).collect();
        self.puzzle(&tokens?)
    }

    /// The puzzle of a token for each cell, unless the tokens contradict one another.
    pub(super) fn puzzle(&self, tokens: &[Token]) -> Result<BoardPuzzle, Cause> {
        if tokens.len() != self.cells {
            return Err(Cause::CellCount { found: tokens.len(), expected: self.cells });
        }
        let all = self.board.all_digits();
        let has_blanks = tokens.iter().any(|token| matches!(token, Token::Blank(_)));
        // Beside letters or other pencil marks, two figures are pencil marks too.
        let rules_out_numbers = |token: &Token| matches!(*token, Token::Symbols(bits) if !bits.is_power_of_two() || bits >> (10 - self.first_number()) != 0);
        let are_marks = !has_blanks && tokens.iter().any(rules_out_numbers);
        let candidates = tokens.iter().map(|&token| match token {
            Token::Blank(_) => all,
            Token::Number { marks: Some(marks), .. } if are_marks => marks,
            Token::Symbols(bits) | Token::Number { digit: bits, .. } => bits,
        });
        let candidates: Vec<_> = candidates.collect();
        let count = |kind: u8| tokens.iter().filter(|&&token| token == Token::Blank(kind)).count();
        let is_marked = |&digits: &u32| !digits.is_power_of_two() && digits != all;
        if (1..=self.size).contains(&count(b'0'))
            && count(b'.') + count(MISSING) > 0
            && !candidates.contains(&(1 << (self.size - 1)))
        {
            Err(Cause::DigitsFromZero(self.size))
        } else if let Some(cell) = candidates.iter().position(is_marked).filter(|_| has_blanks) {
            // Among blanks, two digits in one cell are more likely a lost space.
            Err(Cause::MarksAmongBlanks(self.board.cell_name(cell)))
        } else {
            Ok(self.board.with_candidates(candidates))
        }
    }
}
