//! Framed grids, for people.

use crate::logic::{Explanation, Reduction};
use crate::puzzle::{Board, BoardPuzzle, Candidate, Cell, digit_bit, each_digit};

const BOLD: &str = "\x1b[1m";
const CYAN: &str = "\x1b[36m";
const YELLOW: &str = "\x1b[1;33m";
const GREEN: &str = "\x1b[1;32m";
const STRUCK: &str = "\x1b[9;31m";
const RESET: &str = "\x1b[0m";

/// The candidates of `puzzle` in rows, with commas between the cells.
pub fn mark_rows(out: &mut Vec<u8>, puzzle: &BoardPuzzle) {
    let cells: Vec<_> = (0..puzzle.board().cells()).map(|cell| puzzle.symbols_at(cell)).collect();
    for row in cells.chunks(puzzle.board().size()) {
        out.extend(row.join(",").bytes().chain(*b"\n"));
    }
}

/// The framed candidates that are left. With `colour`, cells that are ready to fill are green, and
/// the marks that the techniques removed from the others stay, red and struck out.
pub fn candidate_grid(out: &mut Vec<u8>, givens: &[u8], reduction: &Reduction, colour: bool) {
    let (legal, left, ready) =
        (reduction.legal(), BoardPuzzle::from(reduction.left()), reduction.ready());
    let content = |cell: usize, text: &mut String| {
        let style = match colour {
            false => None,
            true if givens[cell] != 0 => Some(BOLD),
            true if ready.contains(Cell::at(cell)) => Some(GREEN),
            true => {
                for digit in each_digit(legal.candidates[cell]) {
                    let is_left = left.candidates[cell] & u32::from(digit_bit(digit)) != 0;
                    write_mark(text, digit, !is_left);
                }
                return Look::default();
            }
        };
        left.write_symbols(cell, text);
        Look { style, is_starred: false }
    };
    out.extend_from_slice(frame(left.board(), &content, Labels::None).as_bytes());
}

/// The framed grid of `shown`, which is `puzzle` or its solution. With `colour`, givens stand out.
pub fn grid(out: &mut Vec<u8>, puzzle: &BoardPuzzle, shown: &BoardPuzzle, colour: bool) {
    out.extend_from_slice(digit_frame(puzzle, shown, colour, Labels::None).as_bytes());
}

/// The grid that steps start from, with the labels that their `r4c7` goes by.
pub fn labelled_grid(out: &mut Vec<u8>, puzzle: &BoardPuzzle, colour: bool) {
    out.extend_from_slice(digit_frame(puzzle, puzzle, colour, Labels::RowsAndColumns).as_bytes());
}

/// The labelled candidates that the steps of a hint start from. A star follows each cell that loses
/// some, and with `colour` those are red and struck out.
pub fn hint_grid(out: &mut Vec<u8>, givens: &[u8], hint: &Explanation, colour: bool) {
    let removed: Vec<Candidate> =
        hint.steps().iter().flat_map(|it| it.eliminations()).copied().collect();
    let content = |index: usize, text: &mut String| {
        let cell = Cell::at(index);
        for digit in each_digit(hint.start().candidates[index]) {
            write_mark(text, digit, colour && removed.contains(&Candidate::of(cell, digit)));
        }
        let is_starred = removed.iter().any(|candidate| candidate.cell() == cell);
        Look { style: (colour && givens[index] != 0).then_some(BOLD), is_starred }
    };
    out.extend_from_slice(frame(Board::classic(), &content, Labels::RowsAndColumns).as_bytes());
    if !removed.is_empty() {
        out.extend(b"# * loses a pencil mark\n");
    }
}

fn write_mark(text: &mut String, digit: u8, is_struck: bool) {
    *text += &if is_struck { format!("{STRUCK}{digit}{RESET}") } else { digit.to_string() };
}

fn digit_frame(puzzle: &BoardPuzzle, shown: &BoardPuzzle, colour: bool, labels: Labels) -> String {
    let (board, has_marks) = (puzzle.board(), shown.has_pencil_marks());
    let content = |cell: usize, text: &mut String| {
        match shown.candidates[cell] == board.all_digits() && !has_marks {
            true => text.push('.'),
            false => shown.write_symbols(cell, text),
        }
        let style = colour.then_some(if puzzle.given(cell).is_some() { BOLD } else { CYAN });
        Look { style, is_starred: false }
    };
    frame(board, &content, labels)
}

/// Two full grids side by side as comment lines, with a star after each cell where they differ.
pub fn grids_compared(out: &mut Vec<u8>, grids: [&BoardPuzzle; 2], colour: bool) {
    let [left, right] = grids.map(|own| {
        let content = |cell: usize, text: &mut String| {
            let is_starred = grids[0].candidates[cell] != grids[1].candidates[cell];
            own.write_symbols(cell, text);
            Look { style: (colour && is_starred).then_some(YELLOW), is_starred }
        };
        frame(own.board(), &content, Labels::None)
    });
    for (left, right) in left.lines().zip(right.lines()) {
        out.extend(format!("# {left}  {right}\n").bytes());
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Labels {
    None,
    RowsAndColumns,
}

#[derive(Default)]
struct Look {
    style: Option<&'static str>,
    is_starred: bool,
}

/// A grid with each column as wide as its widest cell. A jigsaw has only the outer frame. `content`
/// appends the text of a cell, and tells how it looks.
fn frame(board: &Board, content: &dyn Fn(usize, &mut String) -> Look, labels: Labels) -> String {
    let size = board.size();
    let (box_rows, box_columns) = board.boxes().unwrap_or((size, size));
    let (mut texts, mut cells, mut widths) = (String::new(), Vec::new(), vec![0; size]);
    let is_labelled = labels == Labels::RowsAndColumns;
    if is_labelled {
        widths.fill("c1".len());
    }
    for cell in 0..board.cells() {
        let (start, look) = (texts.len(), content(cell, &mut texts));
        let width = textwrap::core::display_width(&texts[start..]);
        // A star takes the place of the gap, and so must not join two runs of pencil marks.
        let room = width + usize::from(look.is_starred && is_labelled);
        widths[cell % size] = room.max(widths[cell % size]);
        cells.push((start..texts.len(), width, look));
    }
    let dashes =
        |widths: &[usize]| "-".repeat(widths.iter().sum::<usize>() + box_columns + 1) + "+";
    let margin = if is_labelled { "   " } else { "" };
    let rule = format!("{margin}+{}\n", widths.chunks(box_columns).map(dashes).collect::<String>());
    let mut lines = String::new();
    if is_labelled {
        let label = |(column, &width): (usize, &usize)| {
            let edge = if column % box_columns == 0 { "  " } else { "" };
            format!("{edge}{:width$} ", format!("c{}", column + 1))
        };
        let heading: String = widths.iter().enumerate().map(label).collect();
        lines = format!("{margin}{}\n", heading.trim_end());
    }
    lines += &rule;
    for (row, cells) in (1..).zip(cells.chunks(size)) {
        if is_labelled {
            lines += &format!("r{row} ");
        }
        for (column, (span, width, Look { style, is_starred })) in cells.iter().enumerate() {
            lines += if column % box_columns == 0 { "| " } else { "" };
            lines.extend([style.unwrap_or(""), &texts[span.clone()], style.map_or("", |_| RESET)]);
            lines.push(if *is_starred { '*' } else { ' ' });
            lines.extend(std::iter::repeat_n(' ', widths[column] - width));
        }
        lines.extend(["|\n", if row % box_rows == 0 { &rule } else { "" }]);
    }
    lines
}
