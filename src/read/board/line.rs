//! What a line is on a known board, judged by itself alone.

use super::cells::{is_frame, miscount};
use crate::puzzle::{Board, BoardPuzzle};
use crate::read::Cause;
use crate::read::cells::is_placeholder;
use crate::read::text::{is_comment, label_length, remark_start, whole_numbers};

pub enum Line<'a> {
    Blank,
    Rule,
    Comment(&'a str),
    /// A title or prose.
    Text,
    /// A short number. Among the rows of a grid it is a row that has lost cells.
    Number(Vec<String>),
    /// A row of a grid, or what is left of one.
    Row(Vec<String>),
    /// A whole puzzle, or what is left of one.
    Puzzle {
        puzzle: Result<BoardPuzzle, Cause>,
        solution: Option<Result<BoardPuzzle, Cause>>,
        label: String,
    },
}

impl<'a> Line<'a> {
    pub fn classify(board: &Board, written: &'a str) -> Self {
        let line = Self::as_written(board, written);
        let is_whole = |line: &Line| match line {
            Line::Row(cells) => {
                cells.len() == board.size() && cells.iter().all(|it| board.read_cell(it).is_some())
            }
            Line::Puzzle { puzzle, .. } => puzzle.is_ok(),
            _ => false,
        };
        if is_size(board, written) {
            return Self::Number(words(written).into_iter().map(String::from).collect());
        } else if is_column_labels(written) {
            return Self::Comment("");
        } else if is_whole(&line) && !written.contains("-1")
            || matches!(line, Self::Blank | Self::Rule | Self::Comment(_))
        {
            return line;
        }
        let bare = written.trim_start();
        let bare = bare.get(label_length(bare.as_bytes())..).unwrap_or(bare);
        let bare = remark_start(bare.as_bytes())
            .and_then(|end| bare.get(..end))
            .filter(|it| it.len() + 50 > bare.len())
            .unwrap_or(bare);
        let respelled = whole_numbers(bare.as_bytes(), board.size(), b". ")
            .and_then(|it| String::from_utf8(it).ok());
        let other = Line::as_written(board, respelled.as_deref().unwrap_or(bare));
        match (is_whole(&other), other) {
            (true, Line::Row(cells)) => Self::Row(cells),
            (true, Line::Puzzle { puzzle, solution, label }) if respelled.is_some() => {
                Self::Puzzle { puzzle, solution, label }
            }
            _ => line,
        }
    }

    fn as_written(board: &Board, written: &'a str) -> Self {
        let (size, line) = (board.size(), written.trim());
        let owned = |cells: &[&str]| cells.iter().map(|&cell| cell.into()).collect();
        let lone = |puzzle| Self::Puzzle { puzzle, solution: None, label: String::new() };
        match fields(board, written) {
            // A field more may be the row's label.
            Some(cells)
                if !line.starts_with('#')
                    && (cells.len() == size || cells.len() == size + 1 && line.ends_with('|')) =>
            {
                return Self::Row(owned(&cells));
            }
            Some(cells) if cells.len() == board.cells() => return lone(board.read_cells(&cells)),
            _ => {}
        }
        let words = words(line);
        let cells = board.split_cells(&words);
        let is_prose = cells.len() != size
            && words.iter().any(|word| {
                word.len() > 2
                    && word.chars().all(char::is_alphabetic)
                    && word.contains(char::is_lowercase)
            });
        let is_cells = |word: &&str| board.is_mostly_cells(&board.split_cells(&[word]));
        if line.is_empty() {
            Self::Blank
        } else if is_placeholder(line.as_bytes()) || line.starts_with("invalid: ") {
            lone(Err(Cause::Placeholder(line.split(':').next().unwrap_or(line).into())))
        } else if let Some(comment) = line.strip_prefix('#').or(line.strip_prefix("//"))
            && (is_comment(line.as_bytes()) || !words.iter().any(|word| is_long(board, word)))
        {
            Self::Comment(if comment.contains('|') || is_rule(comment) {
                ""
            } else {
                comment.trim()
            })
        } else if is_rule(line) && (line.contains(['+', '=']) || cells.len() != size) {
            Self::Rule
        } else if words.iter().any(|word| word.chars().count() == board.cells() && is_cells(word)) {
            whole(board, written, &words)
        } else if let Some(long) = words
            .iter()
            .filter(|word| is_cells(word))
            .map(|word| word.chars().count())
            .find(|&length| 2 * length > 3 * size)
            && cells.len() != board.cells()
            && (!is_prose || long > 16)
        {
            lone(Err(miscount("", long, board.cells())))
        } else if is_prose || !board.is_mostly_cells(&cells) {
            Self::Text
        } else if cells.len() > 2 * size {
            lone(board.read_cells(&cells))
        } else if 2 * cells.len() <= size
            && line.starts_with(|c: char| c.is_ascii_digit())
            && line.trim_end_matches(':').parse::<u32>().is_ok()
        {
            Self::Number(owned(&cells))
        } else {
            Self::Row(owned(&cells))
        }
    }
}

/// Whether `line` is two or three numbers that give the size of the board or of its boxes.
fn is_size(board: &Board, line: &str) -> bool {
    let ((rows, columns), size) = (board.boxes().unwrap_or_default(), board.size());
    let numbers: Option<Vec<usize>> =
        line.trim().split([' ', '\t', ',', 'x']).map(|it| it.parse().ok()).collect();
    numbers.is_some_and(|it| {
        it == [size, size] || it == [rows, columns] || it == [size, rows, columns]
    })
}

/// Whether `line` is `c1 c2 c3 ...`, or the same from R.
fn is_column_labels(line: &str) -> bool {
    let labels = line.split([' ', '\t', '|']).filter(|word| !word.is_empty());
    let is_label = |(number, word): (usize, &str)| {
        let digits = word.strip_prefix(['c', 'C']).or(word.strip_prefix("[,"));
        digits.is_some_and(|it| it.trim_end_matches(']').parse() == Ok(number))
    };
    labels.clone().count() >= 4 && (1..).zip(labels).all(is_label)
}

/// Whether `word` is a puzzle, or more than half of one.
fn is_long(board: &Board, word: &str) -> bool {
    2 * word.chars().count() > board.cells() && board.is_mostly_cells(&board.split_cells(&[word]))
}

/// The record of a line in which some word has a symbol for each cell.
fn whole<'a>(board: &Board, line: &str, words: &[&str]) -> Line<'a> {
    let (long, others): (Vec<&str>, Vec<&str>) =
        words.iter().copied().partition(|word| is_long(board, word));
    let read = |word: &&str| board.read_cells(&board.split_cells(&[word]));
    let is_full = |grid: &Result<BoardPuzzle, Cause>| grid.as_ref().is_ok_and(BoardPuzzle::is_full);
    let mut grids: Vec<_> = long.iter().map(read).collect();
    // The puzzle comes first, unless that is a full grid and the other is not.
    grids.sort_by_key(is_full);
    let is_bereft = || {
        line.split([',', ';', '\t']).any(|field| field.trim().is_empty())
            || others.iter().any(|word| is_placeholder(word.as_bytes()) || word.contains(".."))
    };
    let (puzzle, solution) = match &grids[..] {
        [only] if is_full(only) && is_bereft() => (Err(Cause::LoneSolution), None),
        [only] => (only.clone(), None),
        [puzzle, solution] if is_full(solution) || solution.is_err() => {
            (puzzle.clone(), Some(solution.clone()))
        }
        _ => (Err(Cause::TwoPuzzles), None),
    };
    Line::Puzzle { puzzle, solution, label: others.join(" ") }
}

/// The cells of a spreadsheet's row, or of one with a bar around each. A blank may be empty, or
/// list all symbols as pencil marks do.
fn fields<'a>(board: &Board, line: &'a str) -> Option<Vec<&'a str>> {
    let is_bar = |c: char| "|│┃║".contains(c);
    let fields: Vec<_> =
        match line.trim().strip_prefix(is_bar).and_then(|rest| rest.strip_suffix(is_bar)) {
            Some(inner) => inner.split(is_bar).collect(),
            None => line
                .split([',', ';', '\t'].into_iter().find(|&delimiter| line.contains(delimiter))?)
                .collect(),
        };
    let cell = |field| match str::trim(field).trim_matches('"') {
        blank if blank.is_empty() || blank.as_bytes() == board.symbols() => Some("."),
        cell => (cell.chars().count() <= 2).then_some(cell),
    };
    fields.into_iter().map(cell).collect()
}

/// The words of `line`, without the punctuation of frames, tables and arrays.
fn words(line: &str) -> Vec<&str> {
    let is_gap = |c: char| c.is_whitespace() || "|,;\"[]{}()\0\u{feff}".contains(c) || is_frame(c);
    line.split(is_gap).filter(|word| !word.is_empty()).collect()
}

fn is_rule(line: &str) -> bool {
    line.chars().all(|c| "-_=+|:*~ \t".contains(c) || is_frame(c))
}
