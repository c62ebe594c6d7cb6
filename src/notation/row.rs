//! Reads one row of a grid from a line of text.

use super::cell::{MISSING, blank_kind, is_separator};
use super::plain::Plain;
use super::word::stray;
use super::{Cause, Notation, Token};

/// A spreadsheet may have this many empty columns around the grid.
const MOST_SPARE_FIELDS: usize = 17;
/// The kind of a blank that is a space in a frame.
const SPACE: u8 = b' ';

#[derive(Clone, Default)]
pub struct GridRow {
    /// One for each column of the board, or more in a spreadsheet or after the number of the row.
    pub cells: Vec<Token>,
    /// A bit for each cell where something is written.
    pub written: u64,
    /// The kind of the row's blanks, if it has any.
    pub blank: Option<u8>,
    pub bars: usize,
    /// The width of a box in bytes, if the cells were identified by their positions.
    pub box_width: Option<usize>,
    /// Whether the row of some map, such as the letters of cages, stands beside it.
    pub has_map_beside: bool,
    pub damage: Option<Cause>,
}

fn is_bar(byte: u8) -> bool {
    byte == b'|' || byte == b'!'
}

fn groups(line: &[u8]) -> impl Iterator<Item = &[u8]> + Clone {
    line.split(|&byte| is_separator(byte)).filter(|group| !group.is_empty())
}

impl GridRow {
    /// Whether this empty row may instead be *filler*: a rule, padding or a gap between two grids.
    pub fn may_be_filler(&self) -> bool {
        matches!(self.blank, Some(b'-' | b'_' | b'*' | MISSING | SPACE))
            && self.damage.is_none()
            && self.cells.iter().all(|cell| matches!(cell, Token::Blank(_)))
    }

    fn damaged(cause: Cause) -> Self {
        Self { damage: Some(cause), ..Self::default() }
    }
}

impl Notation {
    /// Whether `cells` number the rows or the columns, from 0 or from 1.
    pub(super) fn counts_up(&self, cells: impl Iterator<Item = Token>) -> bool {
        let number = |cell| match cell {
            Token::Blank(_) => Some(0),
            Token::Symbols(bit) | Token::Number { digit: bit, .. } => {
                bit.is_power_of_two().then(|| bit.trailing_zeros() as usize + self.first_number())
            }
        };
        let numbers: Vec<_> = cells.map(number).collect();
        [0, 1]
            .into_iter()
            .any(|first| numbers.iter().copied().eq((first..first + self.size).map(Some)))
    }

    /// Whether `row` may instead number the columns.
    pub(super) fn is_heading(&self, row: &GridRow) -> bool {
        let written = (0..row.cells.len()).filter(|column| row.written >> column & 1 != 0);
        self.counts_up(written.map(|column| row.cells[column]))
    }

    /// A row with one cell for each field. An empty field is a blank of the kind `nothing`.
    fn row_of_fields<'a>(
        &self,
        fields: impl Iterator<Item = &'a [u8]>,
        nothing: u8,
    ) -> Option<GridRow> {
        let mut row = GridRow { cells: Vec::with_capacity(self.size), ..GridRow::default() };
        for field in fields {
            if row.cells.len() == (self.size + MOST_SPARE_FIELDS).min(self.cells - 1) {
                return None;
            }
            let cell = self.read_cell(field)?;
            row.blank = match cell {
                Token::Blank(MISSING) => row.blank.or(Some(nothing)),
                Token::Blank(symbol) => Some(blank_kind(symbol)),
                _ => row.blank,
            };
            row.written |= u64::from(!field.iter().all(|&it| is_separator(it))) << row.cells.len();
            row.cells.push(cell);
        }
        Some(row)
    }

    /// Fields between commas, semicolons or tabs, where an empty one is a blank.
    pub(super) fn sheet_row(&self, line: &[u8]) -> Option<GridRow> {
        let has_enough = |&it: &u8| memchr::memchr_iter(it, line).nth(self.size - 2).is_some();
        let delimiter = b",;\t".iter().copied().find(has_enough)?;
        let mut row = self.row_of_fields(line.split(|&byte| byte == delimiter), MISSING)?;
        if row.written.count_ones() as usize == self.size && row.blank == Some(MISSING) {
            // The empty fields lie outside the grid.
            row.blank = None;
        }
        Some(row)
    }

    /// A whole row, perhaps with a label before its frame or a remark after it.
    pub(super) fn read_row(&self, line: &[u8]) -> Option<GridRow> {
        let (bars, stacks) =
            (line.iter().filter(|&&byte| is_bar(byte)).count(), self.size / self.stack);
        let first = line.iter().position(|&byte| is_bar(byte)).unwrap_or(0);
        let last = line.iter().rposition(|&byte| is_bar(byte)).unwrap_or(0);
        let row = if bars == stacks + 1 || bars > self.size {
            let (boxed, written) =
                (self.by_position(&line[first + 1..last]), self.written_out(&line[first..last]));
            // With a number before it, a row may have as many things written as cells, and yet a blank.
            let is_numbered = boxed.as_ref().is_some_and(|row| row.cells.len() > self.size);
            if is_numbered { boxed } else { written.or(boxed) }
        } else if bars == stacks && line[..first].trim_ascii().len() <= 2 {
            self.written_out(&line[first..])
        } else {
            None
        };
        Some(GridRow { bars, ..row.or_else(|| self.written_out(line))? })
    }

    /// A group of symbols for each cell, perhaps after the number of the row; or single cells in any grouping.
    fn written_out(&self, line: &[u8]) -> Option<GridRow> {
        let (groups, cells) = (groups(line), line.iter().filter(|&&byte| !is_separator(byte)));
        let is_one_digit = |group| match self.read_cell(group) {
            Some(Token::Symbols(bits)) => bits.is_power_of_two(),
            other => other.is_some(),
        };
        let is_numbered = || {
            groups.clone().count() == self.size + 1
                && line.trim_ascii_start()[0].is_ascii_digit()
                && groups.clone().all(is_one_digit)
        };
        let row = if groups.clone().count() == self.size || is_numbered() {
            self.row_of_fields(groups, SPACE)?
        } else if cells.clone().count() == self.size {
            self.row_of_fields(cells.map(std::slice::from_ref), SPACE)?
        } else {
            return None;
        };
        let is_usual = |&cell: &Token| match cell {
            Token::Blank(MISSING) | Token::Symbols(_) | Token::Number { .. } => true,
            // The number of the first row may be 0.
            Token::Blank(symbol) => row.blank == Some(blank_kind(symbol)),
        };
        row.cells[row.cells.len() - self.size..].iter().all(is_usual).then_some(row)
    }

    /// The inside of a frame whose blanks are spaces: boxed cells, or boxes of one width.
    fn by_position(&self, inside: &[u8]) -> Option<GridRow> {
        let parts: Vec<_> =
            inside.split(|&byte| is_bar(byte)).filter(|it| !it.is_empty()).collect();
        if parts.len() == self.size || parts.len() == self.size + 1 {
            return self.row_of_fields(parts.into_iter(), SPACE);
        }
        let width = parts.first()?.len();
        if parts.len() * self.stack != self.size
            || width < self.stack
            || parts.iter().any(|it| it.len() != width)
        {
            return None;
        }
        let cells = vec![Token::Blank(SPACE); self.size];
        let mut row =
            GridRow { cells, blank: Some(SPACE), box_width: Some(width), ..GridRow::default() };
        for (stack, part) in parts.into_iter().enumerate() {
            for (offset, &byte) in part.iter().enumerate().filter(|(_, byte)| **byte != SPACE) {
                let column = self.stack * stack + self.stack * offset / width;
                // Two figures that touch may be one number.
                let may_be_number =
                    self.size > 9 && width > self.stack && offset > 0 && part[offset - 1] != SPACE;
                if !self.is_symbol(byte) || row.written >> column & 1 != 0 || may_be_number {
                    return None;
                }
                row.cells[column] = self.token(byte);
                row.written |= 1 << column;
            }
        }
        Some(row)
    }

    /// A whole row that is followed by a character for each of its cells, not all of which are cells.
    pub(super) fn row_beside_a_map(&self, line: &[u8]) -> Option<GridRow> {
        let places: Vec<_> = (0..line.len()).filter(|&at| !is_separator(line[at])).collect();
        let end = *places.get(self.size).filter(|_| places.len() == 2 * self.size)?;
        let is_map = is_separator(line[end - 1])
            && places[self.size..].iter().all(|&at| line[at].is_ascii_alphabetic());
        Some(GridRow { has_map_beside: true, ..self.read_row(&line[..end]).filter(|_| is_map)? })
    }

    /// A row of fields of which one is invalid. `None` if no other has a digit: it is a title.
    pub(super) fn damaged_in_sheet(&self, line: &[u8]) -> Option<GridRow> {
        let splits = b",;\t".map(|delimiter| line.split(move |&byte| byte == delimiter));
        let fields = splits.into_iter().find(|fields| fields.clone().count() == self.size)?;
        let mut bad = fields.clone().filter(|field| self.read_cell(field).is_none());
        let field = bad.next().filter(|_| bad.next().is_none())?;
        let has_digit =
            fields.filter_map(|it| self.read_cell(it)).any(|it| !matches!(it, Token::Blank(_)));
        let value = String::from_utf8_lossy(field).chars().take(20).collect();
        has_digit.then(|| GridRow::damaged(Cause::BadField(value)))
    }

    /// A damaged row: cells that do not make a row, or a row with one stray character.
    pub(super) fn damaged_row(&self, plain: &Plain) -> Option<GridRow> {
        let (line, size) = (&plain.bytes[..], self.size);
        let cells = line.iter().enumerate().filter(|&(_, &byte)| !is_separator(byte));
        let blank = self.usual_blank(line);
        // Numbers have figures that are no symbols, and so has a title that is a number.
        let is_figure =
            |byte: u8| byte.is_ascii_digit() && (size > 9 || cells.clone().count() != size);
        let mut strays =
            cells.clone().filter(|&(_, &byte)| self.is_stray(byte, blank) && !is_figure(byte));
        let (count, group_count) = (cells.clone().count(), groups(line).count());
        let has_long_cells = count > size + 3 && 2 * group_count > size + 1 && count > group_count;
        // Where letters are symbols, a word may be made of them.
        let is_prose = groups(line).any(|word| {
            word.len() > 2
                && word.iter().all(u8::is_ascii_alphabetic)
                && word.iter().any(|&it| it.is_ascii_lowercase() && self.is_symbol(it))
        });

        // Several strays that are alike are a kind of blank that we do not know.
        let first = strays.next();
        let others =
            strays.filter(|&(_, byte)| count != size || Some(byte) != first.map(|it| it.1));
        let cause = match (first, others.count()) {
            _ if is_prose && count != size => return None,
            _ if !line.iter().any(|&byte| self.is_cell(byte)) => return None,
            (Some((index, _)), 0) if count == size || has_long_cells => stray(plain, index),
            // Dots or dashes alone are an ellipsis or a rule, unless rows are that short.
            (None, _)
                if size > 4 && 3 * count < 2 * size && !line.iter().any(u8::is_ascii_digit) =>
            {
                return None;
            }
            (None, _) if group_count == size && count > size => Cause::BadMarks,
            (None, _) => Cause::RowLength {
                found: if has_long_cells { group_count } else { count },
                expected: size,
            },
            _ => return None,
        };
        Some(GridRow::damaged(cause))
    }
}
