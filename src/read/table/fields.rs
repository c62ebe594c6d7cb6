//! Splitting the rows of a table into fields.

use std::ops::Range;

use csv_core::{ReadRecordResult, Reader, ReaderBuilder, Terminator};

use crate::notation::Notation;
use crate::notation::plain::{first_line, lines, without_line_end};

/// The most bytes of a quoted field after a line of it that holds a puzzle.
const MOST_AFTER_PUZZLE: usize = 4096;

/// How a row ends, with its length in bytes.
#[derive(Clone, Copy)]
pub enum End {
    Row(usize),
    /// A quote runs on into another row. The row is its first line, so that no puzzle is swallowed.
    OpenQuote(usize),
    /// The text ends inside a quote.
    Unfinished,
}

/// Splits one row after another. Rows without a quote bypass the CSV parser.
pub struct Splitter<'a> {
    notation: &'a Notation,
    delimiter: u8,
    columns: usize,
    parser: Option<Box<Reader>>,
    unquoted: Vec<u8>,
    ends: Vec<usize>,
    is_quoted: bool,
    fields: Vec<Range<usize>>,
    /// For each field of a row with quotes, whether it stands in them.
    are_quoted: Vec<bool>,
}

impl<'n> Splitter<'n> {
    /// A splitter for a table with this many `columns`, or 0 if that is not known.
    pub fn new(delimiter: u8, columns: usize, notation: &'n Notation) -> Self {
        Self {
            notation,
            delimiter,
            columns,
            parser: None,
            unquoted: Vec::new(),
            ends: Vec::new(),
            is_quoted: false,
            fields: Vec::new(),
            are_quoted: Vec::new(),
        }
    }

    /// Splits the first row of `text`.
    #[inline]
    pub fn split(&mut self, text: &[u8]) -> End {
        self.fields.clear();
        self.is_quoted = false;
        let mut start = 0;
        for index in memchr::memchr3_iter(self.delimiter, b'\n', b'"', text) {
            if text[index] == b'"' {
                return self.split_quoted(text);
            }
            self.fields.push(start..index);
            start = index + 1;
            if text[index] == b'\n' {
                return End::Row(start);
            }
        }
        self.fields.push(start..text.len());
        End::Row(text.len())
    }

    fn split_quoted(&mut self, text: &[u8]) -> End {
        let notation = self.notation;
        let parser = self.parser.get_or_insert_with(|| {
            let mut builder = ReaderBuilder::new();
            Box::new(builder.delimiter(self.delimiter).terminator(Terminator::Any(b'\n')).build())
        });
        parser.reset();
        self.fields.clear();
        self.is_quoted = true;
        let (mut written, mut count, mut quotes) = (0, 0, 0);
        let open_quote = End::OpenQuote(first_line(text).len());
        // A puzzle within the quote may be a short row, so the row must then end soon and well.
        let mut puzzle_at = None;
        for (offset, line) in lines(text) {
            if offset > 0 {
                let quoted = before_closing_quote(line, self.delimiter);
                puzzle_at = puzzle_at.or(notation.has_puzzle_word(quoted).then_some(offset));
                let is_doubtful =
                    |at| offset - at > MOST_AFTER_PUZZLE || opens_a_field(quoted, self.delimiter);
                if is_row(line, self.delimiter, self.columns, notation)
                    || puzzle_at.is_some_and(is_doubtful)
                {
                    return open_quote;
                }
            }
            self.unquoted.resize(self.unquoted.len().max(written + line.len() + 2), 0);
            self.ends.resize(self.ends.len().max(count + line.len() + 2), 0);
            // The line end is fed by itself, because the last line may have none. Its CR counts only within a quote.
            quotes += memchr::memchr_iter(b'"', line).count();
            let end: &[u8] = if quotes % 2 == 1
                && line.ends_with(b"\r\n")
                && opens_a_field(first_line(text), self.delimiter)
            {
                b"\r\n"
            } else {
                b"\n"
            };
            for part in [without_line_end(line), end].into_iter().filter(|part| !part.is_empty()) {
                let (output, ends) = (&mut self.unquoted[written..], &mut self.ends[count..]);
                let (result, _, bytes, fields) = parser.read_record(part, output, ends);
                (written, count) = (written + bytes, count + fields);
                if result == ReadRecordResult::Record {
                    if puzzle_at.is_some() && count != self.columns {
                        return open_quote;
                    }
                    let starts = std::iter::once(0).chain(self.ends.iter().copied());
                    self.fields
                        .extend(starts.zip(&self.ends[..count]).map(|(start, &end)| start..end));
                    self.note_quoted_fields(&text[..offset + line.len()]);
                    return End::Row(offset + line.len());
                }
            }
        }
        End::Unfinished
    }

    fn note_quoted_fields(&mut self, row: &[u8]) {
        let (mut is_inside, mut is_start) = (false, true);
        self.are_quoted.clear();
        for &byte in row {
            self.are_quoted.extend(is_start.then_some(byte == b'"'));
            is_inside ^= byte == b'"' && self.are_quoted.last() == Some(&true);
            is_start = byte == self.delimiter && !is_inside;
        }
    }

    /// Whether the row last split has a quote, and so may have several lines.
    pub fn is_quoted(&self) -> bool {
        self.is_quoted
    }

    /// The fields of the row last split, which was at the start of `text`.
    #[inline]
    pub fn fields<'a>(&'a self, text: &'a [u8]) -> Fields<'a> {
        let (text, are_quoted) = if self.is_quoted {
            (&self.unquoted[..], &self.are_quoted[..])
        } else {
            (text, &[][..])
        };
        Fields { text, ranges: &self.fields, are_quoted }
    }
}

/// The fields of one row.
#[derive(Clone, Copy)]
pub struct Fields<'a> {
    text: &'a [u8],
    ranges: &'a [Range<usize>],
    are_quoted: &'a [bool],
}

impl<'a> Fields<'a> {
    pub fn len(self) -> usize {
        self.ranges.len()
    }

    /// The field in `column` without the spaces around it. It is empty if the row is too short.
    #[inline(always)]
    pub fn get(self, column: usize) -> &'a [u8] {
        self.untrimmed(column).trim_ascii()
    }

    /// The same, but a quoted field keeps its spaces.
    #[inline]
    pub fn written(self, column: usize) -> &'a [u8] {
        if self.are_quoted.get(column) == Some(&true) {
            self.untrimmed(column)
        } else {
            self.get(column)
        }
    }

    #[inline(always)]
    pub fn untrimmed(self, column: usize) -> &'a [u8] {
        self.ranges.get(column).map_or(&[], |range| &self.text[range.clone()])
    }

    pub fn iter(self) -> impl Iterator<Item = &'a [u8]> {
        (0..self.len()).map(move |column| self.get(column))
    }
}

/// Whether `line` is a row of a table with this many `columns`, even if a quote is open before it.
pub fn is_row(line: &[u8], delimiter: u8, columns: usize, notation: &Notation) -> bool {
    let quoted = before_closing_quote(line, delimiter);
    let has_fields = memchr::memchr_iter(delimiter, quoted).count() + 1 == columns;
    has_fields && notation.has_puzzle_word(quoted)
        || opens_a_field(quoted, delimiter) && notation.has_puzzle_word(line)
}

/// The part of `line` that lies within a quote which was open at its start.
fn before_closing_quote(line: &[u8], delimiter: u8) -> &[u8] {
    let closes = |index: &usize| {
        let quotes = line[..=*index].iter().rev().take_while(|&&byte| byte == b'"').count();
        let is_field_end =
            line.get(index + 1).is_none_or(|next| [delimiter, b'\r', b'\n'].contains(next));
        is_field_end && quotes % 2 == 1
    };
    &line[..memchr::memchr_iter(b'"', line).find(closes).unwrap_or(line.len())]
}

fn opens_a_field(text: &[u8], delimiter: u8) -> bool {
    let is_lone_quote = |rest: &[u8]| rest.starts_with(b"\"") && !rest.starts_with(b"\"\"");
    text.split(|&byte| byte == delimiter).any(is_lone_quote)
}
