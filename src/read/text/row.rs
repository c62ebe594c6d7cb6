//! Reads one row of a grid from a line of text.

use crate::puzzle::{ALL_DIGITS, Digits};
use crate::read::Cause;
use crate::read::cells::{blank_kind, candidates, is_blank, is_cell, is_digit, stray, usual_blank};
use crate::read::plain::{NO_CANDIDATES, Plain};

/// A spreadsheet may have empty columns around the grid.
const MOST_FIELDS: usize = 26;
/// The kinds of blank that have no symbol: an empty spreadsheet field, and a space in a frame.
const EMPTY_FIELD: u8 = b',';
const SPACE: u8 = b' ';

#[derive(Clone)]
pub struct GridRow {
    pub cells: [Digits; MOST_FIELDS],
    /// The number of cells: nine, except in a spreadsheet.
    pub length: usize,
    /// A bit for each cell where something is written.
    pub written: u32,
    /// The kind of the row's blanks, if it has any.
    pub blank: Option<u8>,
    /// Whether some blank is a zero, and whether some is a missing value, such as `NA`.
    pub has_zero: bool,
    pub has_missing: bool,
    pub bars: usize,
    /// The width of a box in bytes, if the cells were identified by their positions.
    pub box_width: Option<usize>,
    pub damage: Option<Cause>,
}

pub fn is_separator(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b'|' | b'!' | b':' | b',' | b';' | b'"' | b'\'')
        || matches!(byte, b'[' | b']' | b'(' | b')' | b'{' | b'}')
}

fn is_bar(byte: u8) -> bool {
    byte == b'|' || byte == b'!'
}

/// Whether `cells` are the numbers 0 to 8, or 1 to 9.
pub fn counts_up(cells: impl Iterator<Item = Digits> + Clone) -> bool {
    [b'0', b'1'].into_iter().any(|first| cells.clone().eq((first..first + 9).map(candidates)))
}

fn trimmed(field: &[u8]) -> &[u8] {
    let start = field.iter().position(|&byte| !is_separator(byte));
    let end = field.iter().rposition(|&byte| !is_separator(byte));
    start.zip(end).map_or(&[], |(start, end)| &field[start..=end])
}

/// Whether `field` is empty, or what a program writes for no value.
pub fn is_missing_value(field: &[u8]) -> bool {
    matches!(trimmed(field), b"" | b"NA" | b"nan" | b"NaN" | b"None" | b"null")
}

/// Reads one field as a cell: a digit or pencil marks, `Some(None)` if blank, `None` if invalid.
pub fn read_cell(field: &[u8]) -> Option<Option<Digits>> {
    match trimmed(field) {
        word if is_missing_value(word) => Some(None),
        [blank] | [blank @ b'0', b'.', b'0'] if is_blank(*blank) => Some(None),
        [NO_CANDIDATES] => Some(Some(0)),
        // `u5` is a digit that a player entered, in .sdx files; `5.0` is from a data frame.
        [b'u', digit] | [digit, b'.', b'0'] => is_digit(*digit).then(|| Some(candidates(*digit))),
        [digit, rest @ ..] if digit.is_ascii_digit() && is_zero_exponent(rest) => {
            Some(is_digit(*digit).then(|| candidates(*digit)))
        }
        marks => (marks.iter())
            .try_fold(0, |digits, &mark| {
                (is_digit(mark) && digits & candidates(mark) == 0)
                    .then(|| digits | candidates(mark))
            })
            .map(Some),
    }
}

/// Whether `text` is `.000e+00` or the like, which a program may write after a whole number.
fn is_zero_exponent(text: &[u8]) -> bool {
    text.iter().all(|byte| b".0+eE".contains(byte))
        && text.ends_with(b"0")
        && text.iter().any(|byte| b"eE".contains(byte))
}

impl GridRow {
    fn new() -> Self {
        let (cells, length) = ([ALL_DIGITS; _], 9);
        let (has_zero, has_missing) = (false, false);
        Self {
            cells,
            length,
            written: 0,
            blank: None,
            has_zero,
            has_missing,
            bars: 0,
            box_width: None,
            damage: None,
        }
    }

    /// Whether this empty row may instead be *filler*: a rule, padding or a gap between two grids.
    pub fn may_be_filler(&self) -> bool {
        let is_empty = self.damage.is_none() && self.cells.iter().all(|&cell| cell == ALL_DIGITS);
        is_empty && matches!(self.blank, Some(b'-' | b'_' | b'*' | EMPTY_FIELD | SPACE))
    }

    /// Whether the row may instead number the columns, from 0 or from 1.
    pub fn is_heading(&self) -> bool {
        let written = (0..self.length).filter(|column| self.written >> column & 1 != 0);
        self.damage.is_none() && counts_up(written.map(|column| self.cells[column]))
    }

    /// A row with one cell for each field. An empty field is a blank of the kind `nothing`.
    fn from_fields<'a>(fields: impl Iterator<Item = &'a [u8]>, nothing: u8) -> Option<Self> {
        let mut row = Self::new();
        row.length = 0;
        for field in fields {
            let symbol = field.iter().copied().find(|&byte| !is_separator(byte));
            match read_cell(field)? {
                Some(digits) => *row.cells.get_mut(row.length)? = digits,
                None if row.length >= MOST_FIELDS => return None,
                None => {
                    let kind = symbol.filter(|&byte| is_blank(byte)).map(blank_kind);
                    row.blank = kind.or(row.blank).or(Some(nothing));
                    row.has_zero |= symbol == Some(b'0');
                    row.has_missing |= kind.is_none();
                }
            }
            row.written |= u32::from(symbol.is_some()) << row.length;
            row.length += 1;
        }
        Some(row)
    }

    /// Nine or more fields between commas, semicolons or tabs, where an empty one is a blank.
    pub fn from_sheet(line: &[u8]) -> Option<Self> {
        let has_nine = |&delimiter: &u8| memchr::memchr_iter(delimiter, line).nth(7).is_some();
        let delimiter = b",;\t".iter().copied().find(has_nine)?;
        let mut row = Self::from_fields(line.split(|&byte| byte == delimiter), EMPTY_FIELD)?;
        if row.written.count_ones() == 9 && row.blank == Some(EMPTY_FIELD) {
            // The empty fields lie outside the grid.
            row.blank = None;
        }
        Some(row)
    }

    /// A row of nine cells, perhaps with a label before its frame or a remark after it.
    pub fn read(plain: &Plain) -> Option<Self> {
        let line = &plain.bytes[..];
        let bars = line.iter().filter(|&&byte| is_bar(byte)).count();
        let first = line.iter().position(|&byte| is_bar(byte)).unwrap_or(0);
        let last = line.iter().rposition(|&byte| is_bar(byte)).unwrap_or(0);
        let is_framed = matches!(bars, 4 | 10..);
        let has_label = bars == 3 && line[..first].trim_ascii().len() <= 2;
        let row = if is_framed {
            let (boxed, written) =
                (Self::by_position(&line[first + 1..last]), Self::written_out(&line[first..last]));
            // With a number before it, a row may have nine things written and yet a blank.
            if boxed.as_ref().is_some_and(|row| row.length > 9) { boxed } else { written.or(boxed) }
        } else {
            has_label.then(|| Self::written_out(&line[first..])).flatten()
        };
        let row = row.or_else(|| Self::written_out(line))?;
        Some(Self { bars, ..row })
    }

    /// Nine groups of digits, or nine cells in any grouping.
    fn written_out(line: &[u8]) -> Option<Self> {
        let groups = line.split(|&byte| is_separator(byte)).filter(|group| !group.is_empty());
        let cells = line.iter().filter(|&&byte| !is_separator(byte));
        // A data frame sets the number of a row apart.
        let is_numbered = matches!(line.trim_ascii_start(), [b'0'..=b'9', b' ', b' ' | b'N', ..])
            && !line.windows(2).any(|pair| pair.iter().all(u8::is_ascii_digit))
            && groups.clone().count() == 10;
        let row = if groups.clone().count() == 9 || is_numbered {
            Self::from_fields(groups, SPACE)?
        } else if cells.clone().count() == 9 {
            Self::from_fields(cells.map(std::slice::from_ref), SPACE)?
        } else {
            return None;
        };
        let mut blanks = line.iter().filter(|&&byte| is_blank(byte));
        blanks.all(|&byte| row.blank.is_none_or(|kind| kind == blank_kind(byte))).then_some(row)
    }

    /// The inside of a frame whose blanks are spaces: nine boxed cells, or three equal boxes.
    fn by_position(inside: &[u8]) -> Option<Self> {
        let parts = inside.split(|&byte| is_bar(byte)).filter(|part| !part.is_empty());
        if matches!(parts.clone().count(), 9 | 10) {
            return Self::from_fields(parts, SPACE);
        }
        let width = parts.clone().next()?.len();
        if parts.clone().count() != 3 || width < 3 || parts.clone().any(|part| part.len() != width)
        {
            return None;
        }
        let mut row = Self::new();
        for (block, part) in parts.enumerate() {
            for (offset, &byte) in part.iter().enumerate().filter(|(_, byte)| **byte != SPACE) {
                let column = 3 * block + 3 * offset / width;
                if !is_digit(byte) || row.written >> column & 1 != 0 {
                    return None;
                }
                row.cells[column] = candidates(byte);
                row.written |= 1 << column;
            }
        }
        (row.blank, row.box_width) = (Some(SPACE), Some(width));
        Some(row)
    }

    /// A row of nine fields of which one is invalid. `None` if no other has a digit: it is a title.
    pub fn damaged_in_sheet(plain: &Plain) -> Option<Self> {
        let splits = b",;\t".map(|delimiter| plain.bytes.split(move |&byte| byte == delimiter));
        let fields = splits.into_iter().find(|fields| fields.clone().count() == 9)?;
        let mut bad = fields.clone().filter(|field| read_cell(field).is_none());
        let field = bad.next().filter(|_| bad.next().is_none())?;
        let has_digit = fields.filter_map(read_cell).any(|cell| cell.is_some());
        let damage =
            Some(Cause::BadField(String::from_utf8_lossy(field).chars().take(20).collect()));
        has_digit.then(|| Self { damage, ..Self::new() })
    }

    /// A damaged row: cells that do not make a row, or a row with one stray character.
    pub fn damaged(plain: &Plain) -> Option<Self> {
        let line = &plain.bytes[..];
        let cells = line.iter().enumerate().filter(|&(_, &byte)| !is_separator(byte));
        let groups = line.split(|&byte| is_separator(byte)).filter(|group| !group.is_empty());
        let blank = usual_blank(line.iter().copied());
        let is_stray =
            |byte: u8| !is_cell(byte) || is_blank(byte) && Some(blank_kind(byte)) != blank;
        let mut strays = cells.clone().filter(|&(_, &byte)| is_stray(byte));
        let (count, group_count) = (cells.count(), groups.clone().count());
        let is_marks = count > 12 && group_count > 5 && groups.clone().any(|group| group.len() > 1);

        // Several strays that are alike are a kind of blank that we do not know.
        let first = strays.next();
        let others =
            strays.filter(|&(_, byte)| count != 9 || Some(byte) != first.map(|stray| stray.1));
        let damage = match (first, others.count()) {
            (Some(_), _) if !line.iter().any(|&byte| is_cell(byte)) => return None,
            (Some((index, _)), 0) if count == 9 || is_marks => stray(plain, index),
            (None, _) if count < 6 && !line.iter().any(u8::is_ascii_digit) => return None,
            (None, _) if is_marks && group_count == 9 => Cause::BadMarks,
            (None, _) => Cause::RowLength(if is_marks { group_count } else { count }),
            _ => return None,
        };
        let damage = Some(damage);
        Some(Self { damage, ..Self::new() })
    }
}
