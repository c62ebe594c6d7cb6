//! Framed grids, for people.

use crate::logic::{Explanation, Reduction};
use crate::puzzle::{Board, Candidate, Cell, PuzzleView, digit_bit, each_digit};

const BOLD: &str = "\x1b[1m";
const CYAN: &str = "\x1b[36m";
const YELLOW: &str = "\x1b[1;33m";
const GREEN: &str = "\x1b[1;32m";
const STRUCK: &str = "\x1b[9;31m";
const RESET: &str = "\x1b[0m";

/// The candidates of `puzzle` in rows, with commas between the cells.
pub fn mark_rows(out: &mut Vec<u8>, puzzle: PuzzleView) {
    let (board, (rows, columns)) = (puzzle.board(), puzzle.board().extent());
    for row in 0..rows {
        let marks = |column| board.cell_at((row, column)).map(|cell| puzzle.symbols_at(cell));
        let cells: Vec<_> = (0..columns).map(|column| marks(column).unwrap_or_default()).collect();
        out.extend(cells.join(",").bytes().chain(*b"\n"));
    }
}

/// The framed candidates that are `left` of `puzzle`. With `colour` and a `reduction`, cells that are
/// ready to fill are green, and the marks that were removed from the others stay, red and struck out.
pub fn candidate_grid(
    out: &mut Vec<u8>,
    puzzle: PuzzleView,
    left: PuzzleView,
    reduction: Option<&Reduction>,
    colour: bool,
) {
    let changes = reduction.filter(|_| colour).map(|it| (it.legal(), it.ready()));
    let content = |cell: usize, text: &mut String| {
        let style = match changes {
            _ if colour && puzzle.given(cell).is_some() => Some(BOLD),
            None => None,
            Some((_, ready)) if ready.contains(Cell::at(cell)) => Some(GREEN),
            Some((legal, _)) => {
                for digit in each_digit(legal.candidates[cell]) {
                    write_mark(
                        text,
                        digit,
                        left.candidates(cell) & u32::from(digit_bit(digit)) == 0,
                    );
                }
                return Look::default();
            }
        };
        *text += &left.symbols_at(cell);
        Look { style, is_starred: false }
    };
    out.extend_from_slice(frame(left.board(), &content, FrameLabels::None).as_bytes());
}

/// The framed grid of `shown`, which is `puzzle` or its solution. With `colour`, givens stand out.
pub fn grid(out: &mut Vec<u8>, puzzle: PuzzleView, shown: PuzzleView, colour: bool) {
    out.extend_from_slice(digit_frame(puzzle, shown, colour, FrameLabels::None).as_bytes());
}

/// The grid that steps start from, with the labels that their `r4c7` goes by.
pub fn labelled_grid(out: &mut Vec<u8>, puzzle: PuzzleView, colour: bool) {
    out.extend_from_slice(
        digit_frame(puzzle, puzzle, colour, FrameLabels::RowsAndColumns).as_bytes(),
    );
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
    out.extend_from_slice(
        frame(Board::classic(), &content, FrameLabels::RowsAndColumns).as_bytes(),
    );
    if !removed.is_empty() {
        out.extend(b"# * loses a pencil mark\n");
    }
}

fn write_mark(text: &mut String, digit: u8, is_struck: bool) {
    *text += &if is_struck { format!("{STRUCK}{digit}{RESET}") } else { digit.to_string() };
}

fn digit_frame(puzzle: PuzzleView, shown: PuzzleView, colour: bool, labels: FrameLabels) -> String {
    let (board, has_marks) = (puzzle.board(), shown.has_pencil_marks());
    let content = |cell: usize, text: &mut String| {
        match shown.candidates(cell) == board.all_digits() && !has_marks {
            true => text.push('.'),
            false => *text += &shown.symbols_at(cell),
        }
        let style = colour.then_some(if puzzle.given(cell).is_some() { BOLD } else { CYAN });
        Look { style, is_starred: false }
    };
    frame(board, &content, labels)
}

/// Two full grids side by side as comment lines, with a star after each cell where they differ.
pub fn grids_compared(out: &mut Vec<u8>, grids: [PuzzleView; 2], colour: bool) {
    let [left, right] = grids.map(|own| {
        let content = |cell: usize, text: &mut String| {
            let is_starred = grids[0].candidates(cell) != grids[1].candidates(cell);
            *text += &own.symbols_at(cell);
            Look { style: (colour && is_starred).then_some(YELLOW), is_starred }
        };
        frame(own.board(), &content, FrameLabels::None)
    });
    for (left, right) in left.lines().zip(right.lines()) {
        out.extend(format!("# {left}  {right}\n").bytes());
    }
}

#[derive(Clone, Copy, PartialEq)]
enum FrameLabels {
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
fn frame(
    board: &Board,
    content: &dyn Fn(usize, &mut String) -> Look,
    labels: FrameLabels,
) -> String {
    let (rows, columns) = board.extent();
    let (box_rows, box_columns) = board.boxes().unwrap_or((rows, columns));
    let (mut texts, mut cells, mut widths) = (String::new(), Vec::new(), vec![0; columns]);
    let is_labelled = labels == FrameLabels::RowsAndColumns;
    if is_labelled {
        widths.fill("c1".len());
    }
    for place in 0..rows * columns {
        let (start, cell) = (texts.len(), board.cell_at((place / columns, place % columns)));
        let look = cell.map(|cell| content(cell, &mut texts)).unwrap_or_default();
        let width = textwrap::core::display_width(&texts[start..]);
        // A star takes the place of the gap, and so must not join two runs of pencil marks.
        let room = width + usize::from(look.is_starred && is_labelled);
        widths[place % columns] = room.max(widths[place % columns]);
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
    for (row, cells) in (1..).zip(cells.chunks(columns)) {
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
