//! Tells an input's form from its first lines.

use std::sync::Arc;

use serde::de::IgnoredAny;

use super::claim::ClaimSource;
use super::fields::{End, Splitter};
use super::grammar::Grammar;
use super::header::{Head, split};
use super::names::puzzle_rank;
use super::pending::Pending;
use super::plain::{Plain, first_line, lines, to_text, whole_lines, without_line_end};
use super::table::Table;
use super::text::Line;
use super::{Encoding, Form, InputInfo};
use crate::input_error::InputError;
use crate::message::Setting;
use crate::puzzle::{CELLS, Rules};

/// A header has to come within this many lines.
const MOST_LINES: usize = 64;
/// JSON and XML are told by this much of the first line.
const MOST_BYTES: usize = 4096;
/// The cells of the smallest board.
const FEWEST_CELLS: usize = 16;

/// What the user has said about an input.
#[derive(Default)]
pub struct ReadOptions {
    pub form: Option<Form>,
    /// The column, key or attribute that holds the puzzle.
    pub column: Option<String>,
    pub claims: ClaimSource,
    pub rules: Rules,
    pub encoding: Option<Encoding>,
    /// Whether a full grid below a puzzle is its solution.
    pub is_paired: bool,
}

#[derive(Clone, Default)]
pub enum Syntax {
    #[default]
    Text,
    Table(Table),
    Json {
        key: Option<String>,
    },
    Xml {
        key: Option<String>,
    },
}

/// How to read the records of one input.
#[derive(Clone, Default)]
pub struct Schema {
    pub syntax: Syntax,
    pub info: Arc<InputInfo>,
    /// See [`ReadOptions`].
    pub is_paired: bool,
    pub claims: ClaimSource,
}

impl Schema {
    fn new(syntax: Syntax, info: InputInfo) -> Self {
        let form = match &syntax {
            Syntax::Text => Form::Text,
            Syntax::Table(table) if table.delimiter == b'\t' => Form::Tsv,
            Syntax::Table(_) => Form::Csv,
            Syntax::Json { .. } => Form::Json,
            Syntax::Xml { .. } => Form::Xml,
        };
        let has_solution_first = matches!(&syntax, Syntax::Table(it) if it.solution.is_some_and(|column| column < it.puzzle));
        Self {
            syntax,
            info: Arc::new(InputInfo { form, has_solution_first, ..info }),
            ..Self::default()
        }
    }

    pub fn grammar(&self) -> Grammar<'_> {
        Grammar::of(self.info.board.as_ref())
    }
}

type Sniffed = Result<Option<(Schema, usize)>, InputError>;

/// The schema and the offset of the first block, or `None` if it takes more text to tell.
pub(super) fn sniff(pending: Pending, options: &ReadOptions) -> Sniffed {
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
    let key = options.column.clone();
    let markup = markup(&start[..start.len().min(MOST_BYTES)])
        .filter(|&form| form == Form::Xml || after_comments == Some(text));
    let schema = match options.form.or(markup) {
        Some(Form::Json) => Schema::new(Syntax::Json { key }, InputInfo::default()),
        Some(Form::Xml) => {
            let header = b"<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<opensudoku>\n".into();
            let info = InputInfo { header, footer: "</opensudoku>\n", ..InputInfo::default() };
            Schema::new(Syntax::Xml { key }, info)
        }
        Some(Form::Text) => Schema::default(),
        Some(Form::Csv | Form::Tsv) | None => return table_or_text(pending, options),
    };
    Ok(Some((schema, 0)))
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
    let is_xml = ["<?xml", "<opensudoku", "<!DOCTYPE opensudoku"]
        .iter()
        .any(|tag| line.starts_with(tag.as_bytes()));
    is_json.then_some(Form::Json).or(is_xml.then_some(Form::Xml))
}

/// A line of prose that may turn out to be a header or a count.
#[derive(Clone, Copy)]
struct Title<'a> {
    offset: usize,
    line: &'a [u8],
}

fn table_or_text(pending: Pending, options: &ReadOptions) -> Sniffed {
    let text = if pending.is_last { pending.bytes } else { whole_lines(pending.bytes) };
    let mut titles: Vec<Title> = Vec::new();
    for (number, (offset, line)) in lines(text).enumerate() {
        let kind = Line::classify(&Plain::new(without_line_end(line)));
        let is_empty = line.iter().all(|byte| b" \t\r\n,;".contains(byte));
        if is_empty && number < MOST_LINES
            || matches!(kind, Line::Comment) && !line.contains(&b',') && number < MOST_LINES
        {
            continue;
        }
        let is_grid =
            matches!(&kind, Line::Rule) || matches!(&kind, Line::Row(row) if row.damage.is_none());
        if let Some(&header) = titles.last().filter(|_| !is_grid && !matches!(kind, Line::Comment))
        {
            // A quoted field of the first row may have further lines.
            let rest = &text[offset..];
            let is_short = rest.len() <= line.len() + MOST_BYTES;
            let rows = if is_short { rest } else { whole_lines(&rest[..line.len() + MOST_BYTES]) };
            let is_open = |delimiter| {
                let columns = split(header.line, delimiter, 0).len();
                matches!(Splitter::new(delimiter, columns).split(rows), End::Unfinished)
            };
            if is_short
                && !pending.is_last
                && !pending.is_full()
                && delimiters_of(header.line, options).any(is_open)
            {
                return Ok(None);
            } else if let Some(head) = head(header.line, rows, options) {
                return table(pending, head, header, titles.len() - 1, options);
            }
        }
        let is_title = matches!(kind, Line::Text | Line::Number(_))
            || titles.is_empty() && is_long_count(line)
            || line.len() > 2 * CELLS
                && heads(line, b"", options).any(|it| !it.runs_of_cells().is_empty());
        match kind {
            _ if number >= MOST_LINES => {}
            Line::Comment => continue,
            _ if is_title => {
                titles.push(Title { offset, line });
                continue;
            }
            _ => {}
        }
        return without_header(pending, &titles, Some((line, kind)), options);
    }
    if !pending.is_last {
        return Ok(None);
    }
    match titles.last().and_then(|&last| Some((last, head(last.line, b"", options)?))) {
        Some((header, head)) => table(pending, head, header, titles.len() - 1, options),
        None => without_header(pending, &titles, None, options),
    }
}

fn delimiters(options: &ReadOptions) -> &'static [u8] {
    match options.form {
        Some(Form::Csv) => b",;|",
        Some(Form::Tsv) => b"\t",
        _ => b"\t,;|",
    }
}

/// The delimiters that `header` has. A table that was asked for may have one column, and so none.
fn delimiters_of(header: &[u8], options: &ReadOptions) -> impl Iterator<Item = u8> + Clone {
    let is_asked = options.column.is_some() || options.form.is_some();
    delimiters(options).iter().copied().filter(move |it| is_asked || header.contains(it))
}

/// `header` and the first of `rows`, split at each delimiter that they may have.
fn heads(header: &[u8], rows: &[u8], options: &ReadOptions) -> impl Iterator<Item = Head> + Clone {
    delimiters_of(header, options).map(move |delimiter| {
        let names = split(header, delimiter, 0);
        let row = if rows.is_empty() { Vec::new() } else { split(rows, delimiter, names.len()) };
        Head { delimiter, names, row }
    })
}

/// `header` and the first of `rows` as the start of a table, if they can be one.
fn head(header: &[u8], rows: &[u8], options: &ReadOptions) -> Option<Head> {
    let heads = heads(header, rows, options);
    let is_asked = options.column.is_some() || options.form.is_some();
    let is_table = |head: &Head| {
        // Prose has a space after its commas.
        let is_terse = !header.windows(2).any(|pair| pair == [head.delimiter, b' ']);
        let has_row = head.row.len() != 1 || is_terse;
        head.names.len() > 1
            && (head.names_a_puzzle(options.column.as_deref()) && has_row
                || head.fits() && (is_terse || is_asked)
                || head.names.len() == head.row.len() && !head.runs_of_cells().is_empty())
    };
    let is_column = |head: &Head| {
        is_asked
            && head.names.len() == 1
            && head.row.len() == 1
            && head.names_a_puzzle(options.column.as_deref())
    };
    heads.clone().find(is_table).or_else(|| heads.clone().find(is_column))
}

fn table(
    pending: Pending,
    head: Head,
    header: Title,
    skipped: usize,
    options: &ReadOptions,
) -> Sniffed {
    let table = head.into_table(header.line, options.column.as_deref(), &options.claims);
    let table = table
        .map_err(|(cause, setting)| pending.error(header.offset, cause).settled_by(setting))?;
    let info =
        InputInfo { header: header.line.into(), skipped: skipped as u64, ..InputInfo::default() };
    Ok(Some((Schema::new(Syntax::Table(table), info), header.offset + header.line.len())))
}

/// The schema of an input whose `first` record, if any, follows `titles` and no header.
fn without_header(
    pending: Pending,
    titles: &[Title],
    first: Option<(&[u8], Line)>,
    options: &ReadOptions,
) -> Sniffed {
    if let (Some(column), Some((row, _))) =
        (options.column.as_deref().or(options.claims.name()), &first)
    {
        let heads =
            delimiters(options).iter().map(|&delimiter| (delimiter, split(row, delimiter, 0)));
        let (delimiter, row) = heads.max_by_key(|(_, row)| row.len()).unwrap_or_default();
        let names = vec![String::new(); row.len()];
        let table = Head { delimiter, names, row }.into_table(
            b"",
            options.column.as_deref(),
            &options.claims,
        );
        let table = table.map_err(|(cause, setting)| {
            let column =
                options.claims.name().filter(|_| setting != Setting::Column).unwrap_or(column);
            let problem =
                format!("no column {column:?}; without a header, a column has only a number");
            let is_asked = if setting == Setting::Column {
                options.column.is_some()
            } else {
                options.claims.name().is_some()
            };
            pending.error(0, if is_asked { problem } else { cause }).settled_by(setting)
        })?;
        return Ok(Some((Schema::new(Syntax::Table(table), InputInfo::default()), 0)));
    }
    let Some(top) = titles.first() else {
        return Ok(Some((Schema::default(), 0)));
    };
    let announced = count(top.line).or(titles.last().and_then(|title| count(title.line)));
    let (mut info, mut start) = (InputInfo { announced, ..InputInfo::default() }, 0);
    let is_above_lines = titles.len() == 1 && matches!(first, Some((_, Line::Puzzle(_))));
    let is_name = puzzle_rank(to_text(top.line).trim().trim_matches('"')).is_some();
    if is_above_lines && is_name {
        (info.header, start) = (top.line.into(), top.offset + top.line.len());
    } else if is_above_lines && is_long_count(top.line) {
        (info.skipped, start) = (1, top.offset + top.line.len());
    }
    Ok(Some((Schema::new(Syntax::Text, info), start)))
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
