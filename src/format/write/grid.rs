//! Framed grids, for people.

use std::borrow::Cow;

use super::cell_marks;
use crate::format::{Record, Records};
use crate::logic::Reduction;
use crate::sudoku::{ALL_DIGITS, CELLS, Cell, Grid, Puzzle, digit_bit, each_digit};

const BOLD: &str = "\x1b[1m";
const CYAN: &str = "\x1b[36m";
const YELLOW: &str = "\x1b[1;33m";
const GREEN: &str = "\x1b[1;32m";
const STRUCK: &str = "\x1b[9;31m";
const RESET: &str = "\x1b[0m";

/// `text` with its control characters spelled out, so that a terminal shows and does not obey them.
pub fn printable(text: &str) -> Cow<'_, str> {
    let is_active =
        |c: char| c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    if !text.contains(is_active) {
        return text.into();
    }
    let spelled = |c: char| if is_active(c) { c.escape_default().to_string() } else { c.into() };
    text.chars().map(spelled).collect()
}

/// The record's label and other short columns.
pub fn title_of(record: Record) -> String {
    let shown = record.fields().filter_map(|field| match field.value {
        "" => None,
        "null" if field.is_json => None,
        label if field.name == Records::LABEL => Some(label.into()),
        value => (value.len() < CELLS).then(|| format!("{}={value}", field.name)),
    });
    shown.collect::<Vec<String>>().join(" ")
}

/// The record's title as a comment line, if it has one.
pub fn title(out: &mut Vec<u8>, record: Record) {
    let title = title_of(record);
    if !title.is_empty() {
        out.extend(format!("# {}\n", printable(&title)).bytes());
    }
}

/// The framed grid of `puzzle`, or of its `solution`. With `colour`, givens stand out.
pub fn grid(out: &mut Vec<u8>, puzzle: &Puzzle, solution: Option<&Grid>, colour: bool) {
    let shown = solution.map_or(*puzzle, |&solution| solution.into());
    let (givens, has_marks) = (puzzle.digits(), shown.has_pencil_marks());
    let cells = std::array::from_fn(|cell| Content {
        text: match shown.candidates[cell] {
            ALL_DIGITS if !has_marks => ".".into(),
            digits => cell_marks(digits),
        },
        style: colour.then_some(if givens[cell] != 0 { BOLD } else { CYAN }),
        is_starred: false,
    });
    frame(&cells).for_each(|line| out.extend(line.bytes().chain(*b"\n")));
}

/// The framed candidates that are left. With `colour`, cells that are ready to fill are green, and
/// the marks that the techniques removed from the others stay, red and struck out.
pub fn candidate_grid(out: &mut Vec<u8>, puzzle: &Puzzle, reduction: &Reduction, colour: bool) {
    let (legal, left, ready) = (reduction.legal(), reduction.left(), reduction.ready());
    let givens = puzzle.digits();
    let cells = std::array::from_fn(|cell| {
        let (legal, left) = (legal.candidates[cell], left.candidates[cell]);
        let mark = |digit| match left & digit_bit(digit) {
            0 => format!("{STRUCK}{digit}{RESET}"),
            _ => digit.to_string(),
        };
        let (text, style) = match colour {
            false => (cell_marks(left), None),
            true if givens[cell] != 0 => (cell_marks(left), Some(BOLD)),
            true if ready.contains(Cell::at(cell)) => (cell_marks(left), Some(GREEN)),
            true => (each_digit(legal).map(mark).collect(), None),
        };
        Content { text, style, is_starred: false }
    });
    frame(&cells).for_each(|line| out.extend(line.bytes().chain(*b"\n")));
}

/// Two grids side by side as comment lines, with a star after each cell where they differ.
pub fn grids_compared(out: &mut Vec<u8>, grids: &[Grid; 2], colour: bool) {
    let digits = grids.map(|grid| grid.digits());
    let [left, right] = digits.map(|own| {
        std::array::from_fn(|cell| {
            let is_starred = digits[0][cell] != digits[1][cell];
            Content {
                text: own[cell].to_string(),
                style: (colour && is_starred).then_some(YELLOW),
                is_starred,
            }
        })
    });
    for (left, right) in frame(&left).zip(frame(&right)) {
        out.extend(format!("# {left}  {right}\n").bytes());
    }
}

struct Content {
    text: String,
    style: Option<&'static str>,
    is_starred: bool,
}

/// The 13 lines of a grid, each column as wide as its widest cell.
fn frame(cells: &[Content; CELLS]) -> impl Iterator<Item = String> {
    let width = |cell: usize| textwrap::core::display_width(&cells[cell].text);
    let widths: [usize; 9] =
        std::array::from_fn(|c| (0..9).map(|r| width(9 * r + c)).max().unwrap_or(1));
    let boxes = widths.chunks(3).map(|widths| "-".repeat(widths.iter().sum::<usize>() + 4));
    let rule = format!("+{}+", boxes.collect::<Vec<_>>().join("+"));
    let row = move |row: usize| {
        let mut line = String::new();
        for (column, widest) in widths.iter().enumerate() {
            let Content { text, style, is_starred } = &cells[9 * row + column];
            line += if column % 3 == 0 { "| " } else { "" };
            line.extend([style.unwrap_or(""), text, style.map_or("", |_| RESET)]);
            line += if *is_starred { "*" } else { " " };
            line.extend(std::iter::repeat_n(' ', widest - width(9 * row + column)));
        }
        line + "|"
    };
    (0..13).map(move |line| if line % 4 == 0 { rule.clone() } else { row(line - line / 4 - 1) })
}
