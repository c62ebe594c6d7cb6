//! Tells an input's form from its first lines.

use std::sync::Arc;

use serde::de::IgnoredAny;

use super::{Arrival, ReadOptions, Schema, Syntax};
use crate::notation::plain::{Plain, first_line, lines, whole_lines, without_line_end};
use crate::notation::{Notation, TextLine};
use crate::puzzle::Board;
use crate::read::pending::Pending;
use crate::read::roles::{Interpreter, Meaning};
use crate::read::table::{End, Head, Splitter, split};
use crate::read::text::{Pairing, TextLayout, TextReader};
use crate::read::{Form, InputError, InputInfo, xml};
use crate::text::to_text;

/// A header has to come within this many lines.
const MOST_LINES: usize = 64;
/// A table whose header has no usual name must show a puzzle within this many rows.
const ROWS_WITHOUT_PUZZLE: usize = 16;
/// JSON and XML are told by this much of the first line.
const MOST_BYTES: usize = 4096;
/// The cells of the smallest board.
const FEWEST_CELLS: usize = 16;

type Sniffed = Result<Option<Schema>, InputError>;

/// Tells the form of one input, as it would be on one board.
struct Sniffer<'a> {
    pending: Pending<'a>,
    arrival: Arrival,
    notation: &'a Notation,
    options: &'a Arc<ReadOptions>,
}

/// The schema of an input on `board`, or `None` if it takes more text to tell.
pub fn sniff(
    pending: Pending,
    arrival: Arrival,
    board: &Board,
    options: &Arc<ReadOptions>,
) -> Sniffed {
    let sniffer = Sniffer {
        pending,
        arrival,
        notation: &options.notation(board, options.rules.clone()),
        options,
    };
    let text = pending.bytes.trim_ascii_start();
    let after_comments = after_comments(text);
    let start = first_line(after_comments.unwrap_or_default());
    if !(start.ends_with(b"\n")
        || start.len() >= MOST_BYTES
        || pending.is_last
        || pending.is_full())
    {
        return Ok(None);
    }
    let markup = markup(&start[..start.len().min(MOST_BYTES)])
        .filter(|&form| form == Form::Xml || after_comments == Some(text));
    match options.form.or(markup) {
        Some(Form::Json) => Ok(Some(sniffer.schema(Syntax::Json, InputInfo::default(), 0))),
        Some(Form::Xml) => {
            let header = xml::header(pending.bytes, arrival == Arrival::Whole);
            Ok(header.map(|header| {
                sniffer.schema(
                    Syntax::Xml,
                    InputInfo { header, footer: xml::FOOTER, ..InputInfo::default() },
                    0,
                )
            }))
        }
        Some(Form::Text) => Ok(sniffer.text(InputInfo::default(), 0)),
        Some(Form::Csv | Form::Tsv) | None => sniffer.table_or_text(),
    }
}

/// `text` after the XML comments at its start, unless one of them is unfinished.
fn after_comments(mut text: &[u8]) -> Option<&[u8]> {
    while text.starts_with(b"<!--") {
        text = text[memchr::memmem::find(text, b"-->")? + 3..].trim_ascii_start();
    }
    Some(text)
}

fn markup(line: &[u8]) -> Option<Form> {
    let line = line.trim_ascii_end();
    let is_json = match line {
        [b'{', rest @ ..] => matches!(rest.trim_ascii_start(), [] | [b'"' | b'}', ..]),
        // `[5, 3, 0, ...]` by itself is one row of a grid, and `[12]` is a title.
        [b'[', rest @ .., b']']
            if (1..40).contains(&rest.len())
                && !rest.iter().any(|b| b"[{".contains(b))
                && rest
                    .split(|&b| b == b'"')
                    .skip(1)
                    .step_by(2)
                    .all(|text| text.len() < FEWEST_CELLS) =>
        {
            false
        }
        [b'[', ..] => {
            let mut values = serde_json::Deserializer::from_slice(line).into_iter::<IgnoredAny>();
            values.all(|value| value.err().is_none_or(|error| error.is_eof()))
                // A line may break anywhere after its first record has begun.
                || [b"[{\"", b"[[["].iter().any(|start| line.starts_with(*start))
                    // NumPy prints its arrays without commas.
                    && (line.contains(&b',') || !line.contains(&b' '))
        }
        _ => false,
    };
    let is_xml =
        ["<?xml", "<opensudoku", "<!DOCTYPE "].iter().any(|tag| line.starts_with(tag.as_bytes()));
    is_json.then_some(Form::Json).or(is_xml.then_some(Form::Xml))
}

/// A line of prose that may turn out to be a header or a count.
#[derive(Clone, Copy)]
struct Title<'a> {
    offset: usize,
    line: &'a [u8],
}

impl<'a> Sniffer<'a> {
    fn schema(&self, syntax: Syntax, info: InputInfo, start: usize) -> Schema {
        let (form, has_solution_first) = match &syntax {
            Syntax::Text(layout) => (Form::Text, layout.has_solutions_first),
            Syntax::Table(table) => (
                if table.delimiter == b'\t' { Form::Tsv } else { Form::Csv },
                table.has_solution_first(),
            ),
            Syntax::Json => (Form::Json, false),
            Syntax::Xml => (Form::Xml, false),
        };
        let (board, has_predictions) =
            (self.notation.board().clone(), self.options.reads_predictions);
        let has_preamble =
            start > 0 && self.pending.bytes[..start].trim_ascii() != info.header.trim_ascii();
        let info = Arc::new(InputInfo {
            form,
            board,
            has_preamble,
            has_solution_first,
            has_predictions,
            ..info
        });
        Schema {
            syntax,
            notation: self.notation.clone(),
            options: Arc::clone(self.options),
            info,
            start,
        }
    }

    /// The whole lines so far.
    fn lines(&self) -> &'a [u8] {
        if self.pending.is_last { self.pending.bytes } else { whole_lines(self.pending.bytes) }
    }

    /// The schema of running text from `start` on, unless its layout takes more text to tell.
    fn text(&self, info: InputInfo, start: usize) -> Option<Schema> {
        let (interpreter, all) =
            (&Interpreter::new(self.options, self.notation), &self.lines()[start..]);
        let sizes =
            std::iter::successors(Some(512), |&size| (size < all.len()).then_some(8 * size));
        let mut samples =
            sizes.map(|size| if size < all.len() { whole_lines(&all[..size]) } else { all });
        let layout = samples.find_map(|text| {
            let reader = TextReader {
                interpreter,
                layout: &TextLayout::default(),
                text,
                pairing: Pairing::default(),
            };
            reader.layout(text.len() == all.len() && self.arrival == Arrival::Whole)
        });
        Some(self.schema(Syntax::Text(layout?), info, start))
    }

    fn table_or_text(&self) -> Sniffed {
        let (text, Self { pending, notation, .. }) = (self.lines(), self);
        let mut titles: Vec<Title> = Vec::new();
        for (number, (offset, line)) in lines(text).enumerate() {
            let kind = notation.classify(&Plain::new(without_line_end(line)));
            let is_empty = line.iter().all(|byte| b" \t\r\n,;".contains(byte));
            let is_comment = matches!(kind, TextLine::Comment);
            if (is_empty || is_comment && !line.contains(&b',')) && number < MOST_LINES {
                continue;
            }
            let is_grid = matches!(kind, TextLine::Rule | TextLine::Row(_))
                && (kind.is_whole() || matches!(kind, TextLine::Rule));
            if let Some(&header) = titles.last().filter(|_| !is_grid && !is_comment) {
                // A quoted field of the first row may have further lines.
                let rest = &text[offset..];
                let is_short = rest.len() <= line.len() + MOST_BYTES;
                let rows =
                    if is_short { rest } else { whole_lines(&rest[..line.len() + MOST_BYTES]) };
                let is_open = |delimiter| {
                    let columns = split(header.line, delimiter, 0, notation).0.len();
                    matches!(
                        Splitter::new(delimiter, columns, notation).split(rows),
                        End::Unfinished
                    )
                };
                if is_short
                    && !pending.is_last
                    && !pending.is_full()
                    && self.delimiters_of(header.line).any(is_open)
                {
                    return Ok(None);
                } else if let Some(head) = self.head(header.line, rows) {
                    return self.table(head, header, titles.len() - 1);
                }
            }
            let is_title = matches!(kind, TextLine::Text | TextLine::Number(_))
                || titles.is_empty() && is_long_count(line)
                || line.len() > 2 * notation.board().cells()
                    && self.heads(line, b"").any(|it| !it.runs_of_cells().is_empty());
            if number >= MOST_LINES || !is_title && !is_comment {
                return self.without_header(&titles, Some((line, kind)));
            }
            titles.extend(is_title.then_some(Title { offset, line }));
        }
        match titles.last().and_then(|&last| Some((last, self.head(last.line, b"")?))) {
            _ if !pending.is_last => Ok(None),
            Some((header, head)) => self.table(head, header, titles.len() - 1),
            None => self.without_header(&titles, None),
        }
    }

    fn delimiters(&self) -> &'static [u8] {
        match self.options.form {
            Some(Form::Csv) => b",;|",
            Some(Form::Tsv) => b"\t",
            _ => b"\t,;|",
        }
    }

    fn is_table_asked(&self) -> bool {
        self.options.column.is_some() || self.options.form.is_some()
    }

    /// The delimiters that `header` has. A table that was asked for may have one column, and so none.
    fn delimiters_of(&self, header: &[u8]) -> impl Iterator<Item = u8> + Clone {
        self.delimiters()
            .iter()
            .copied()
            .filter(move |it| self.is_table_asked() || header.contains(it))
    }

    /// `header` and the first of `rows`, split at each delimiter that they may have.
    fn heads(&self, header: &[u8], rows: &[u8]) -> impl Iterator<Item = Head<'a>> + Clone {
        let (notation, options) = (self.notation, &**self.options);
        self.delimiters_of(header).map(move |delimiter| {
            let names = split(header, delimiter, 0, notation).0;
            let mut rest = rows;
            let later = std::iter::from_fn(|| {
                if rest.is_empty() {
                    return None;
                }
                let (row, length) = split(rest, delimiter, names.len(), notation);
                rest = &rest[length..];
                Some(row)
            });
            let mut later: Vec<_> = later.take(ROWS_WITHOUT_PUZZLE).collect();
            // The first rows may have lost their puzzles, and so would not show that this is a table.
            let has_puzzle = |row: &Vec<String>| {
                row.iter().any(|it| notation.looks_like_a_puzzle(it.as_bytes()))
            };
            let is_terse =
                !rows.windows(2).take(header.len()).any(|pair| pair == [delimiter, b' ']);
            let telling = later
                .iter()
                .take_while(|row| row.len() == names.len() && is_terse)
                .position(has_puzzle);
            let row = later.get_mut(telling.unwrap_or(0)).map(std::mem::take).unwrap_or_default();
            Head { delimiter, names, row, notation, options }
        })
    }

    /// `header` and the first of `rows` as the start of a table, if they can be one.
    fn head(&self, header: &[u8], rows: &[u8]) -> Option<Head<'a>> {
        let (heads, is_asked) = (self.heads(header, rows), self.is_table_asked());
        let is_table = |head: &Head| {
            // Prose has a space after its commas.
            let is_terse = !header.windows(2).any(|pair| pair == [head.delimiter, b' ']);
            let has_row = head.row.len() != 1 || is_terse;
            head.names.len() > 1
                && (head.names_a_puzzle() && has_row
                    || head.fits() && (is_terse || is_asked)
                    || head.names.len() == head.row.len() && !head.runs_of_cells().is_empty())
        };
        let is_column = |head: &Head| {
            is_asked && head.names.len() == 1 && head.row.len() == 1 && head.names_a_puzzle()
        };
        heads.clone().find(is_table).or_else(|| heads.clone().find(is_column))
    }

    fn table(&self, head: Head, header: Title, skipped: usize) -> Sniffed {
        let start = header.offset + header.line.len();
        let table =
            head.into_table(header.line, &self.lines()[start..], self.arrival == Arrival::Partial);
        let table = table.map_err(|(cause, setting)| {
            self.pending.error(header.offset, cause).settled_by(setting)
        })?;
        let info = InputInfo {
            header: header.line.into(),
            skipped: skipped as u64,
            ..InputInfo::default()
        };
        Ok(table.map(|table| self.schema(Syntax::Table(table), info, start)))
    }

    /// The schema of an input whose `first` record, if any, follows `titles` and no header.
    fn without_header(&self, titles: &[Title], first: Option<(&[u8], TextLine)>) -> Sniffed {
        let ReadOptions { column, solution, prediction, .. } = &**self.options;
        if let Some((row, _)) = first
            .as_ref()
            .filter(|_| column.is_some() || solution.is_some() || prediction.is_some())
        {
            let rows = self.delimiters().iter().map(|&it| (it, split(row, it, 0, self.notation).0));
            let (delimiter, row) = rows.max_by_key(|(_, row)| row.len()).unwrap_or_default();
            let (names, notation, options) =
                (vec![String::new(); row.len()], self.notation, &**self.options);
            return self.table(
                Head { delimiter, names, row, notation, options },
                Title { offset: 0, line: b"" },
                0,
            );
        }
        let Some(top) = titles.first() else { return Ok(self.text(InputInfo::default(), 0)) };
        let announced = count(top.line).or(titles.last().and_then(|title| count(title.line)));
        let (mut info, mut start) = (InputInfo { announced, ..InputInfo::default() }, 0);
        let is_above_lines = titles.len() == 1
            && matches!(first, Some((_, TextLine::Puzzle(_) | TextLine::IssRule)));
        let name = to_text(top.line);
        if is_above_lines && Meaning::usual(name.trim().trim_matches('"')).puzzle.is_some() {
            (info.header, start) = (top.line.into(), top.offset + top.line.len());
        } else if is_above_lines && is_long_count(top.line) {
            (info.skipped, start) = (1, top.offset + top.line.len());
        }
        Ok(self.text(info, start))
    }
}

/// The number in a line such as `40` or `40 puzzles`.
fn count(line: &[u8]) -> Option<u64> {
    let line = to_text(line).trim().to_lowercase();
    let number = line.strip_suffix("puzzles").or(line.strip_suffix("sudokus")).unwrap_or(&line);
    number.trim_end().parse().ok().filter(|_| !number.starts_with('0'))
}

/// A count of seven or eight digits, which by itself looks like a damaged row.
fn is_long_count(line: &[u8]) -> bool {
    count(line).is_some() && matches!(line.trim_ascii().len(), 7 | 8)
}
