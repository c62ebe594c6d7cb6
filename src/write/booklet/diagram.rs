//! One puzzle as it is drawn.

use super::helvetica::CAP_HEIGHT;
use super::page::{Align, BLACK, DARK_GREY, LIGHT_GREY, PageContent, Point, Strokes, Text};
use crate::puzzle::{BoardPuzzle, Grid, Puzzle, each_bit};

/// A puzzle for a [`Booklet`](super::Booklet), with what is printed around it.
#[derive(Clone, Debug)]
#[must_use]
pub struct Diagram {
    puzzle: BoardPuzzle,
    label: String,
    note: String,
    answer: Option<BoardPuzzle>,
}

impl Diagram {
    /// The givens of `puzzle`, and its pencil marks where it has any.
    pub fn new(puzzle: &Puzzle) -> Self {
        Self::on_board(&(*puzzle).into())
    }

    /// As [`new`](Self::new), on any board. Diagonals are drawn, and windows tinted.
    pub fn on_board(puzzle: &BoardPuzzle) -> Self {
        Self { puzzle: puzzle.clone(), label: String::new(), note: String::new(), answer: None }
    }

    /// Puts `label` after the puzzle's number.
    pub fn label(self, label: &str) -> Self {
        Self { label: label.into(), ..self }
    }

    /// Puts `note`, such as the level, above the right corner.
    pub fn note(self, note: &str) -> Self {
        Self { note: note.into(), ..self }
    }

    /// Puts `solution` into the answer key.
    pub fn answer(self, solution: &Grid) -> Self {
        self.answer_on_board(&Puzzle::from(*solution).into())
    }

    /// As [`answer`](Self::answer), on any board. A solution of another size is left out.
    pub fn answer_on_board(self, solution: &BoardPuzzle) -> Self {
        Self { answer: (solution.board().size() == self.rows()).then(|| solution.clone()), ..self }
    }

    pub(super) fn texts(&self) -> [&str; 2] {
        [&self.label, &self.note]
    }

    pub(super) fn has_answer(&self) -> bool {
        self.answer.is_some()
    }

    pub(super) fn rows(&self) -> usize {
        self.puzzle.board().size()
    }

    /// Writes the number, label and note above a grid with this top left corner and `side`.
    pub(super) fn caption(
        &self,
        page: &mut PageContent,
        number: usize,
        (x, y): Point,
        side: f32,
        size: f32,
    ) {
        let (baseline, gap) = (y - 0.55 * size, 0.6 * size);
        let number = Text::new(&number.to_string(), size).bold();
        let note = Text::new(&self.note, 0.9 * size).grey().within(side / 2.0);
        let start = number.width() + gap;
        let label = Text::new(&self.label, size).within(side - start - note.width() - gap);
        page.write(number, (x, baseline), Align::Start);
        page.write(label, (x + start, baseline), Align::Start);
        page.write(note, (x + side, baseline), Align::End);
    }

    /// The two diagonals, cell by cell. They leave a gap for a digit, and keep out of pencil marks.
    fn diagonals(&self, (x, y): Point, step: f32, is_key: bool) -> Vec<[Point; 2]> {
        let (rows, mut lines) = (self.rows(), Vec::new());
        for (row, is_rising) in (0..rows).flat_map(|row| [(row, false), (row, true)]) {
            let cell = row * rows + if is_rising { rows - 1 - row } else { row };
            let parts: &[_] = match self.puzzle.candidates[cell] {
                _ if is_key || self.puzzle.given(cell).is_some() => &[[0.0, 0.16], [0.84, 1.0]],
                digits if digits == self.puzzle.board().all_digits() => &[[0.0, 1.0]],
                _ => &[],
            };
            let point = |share: f32| {
                let down = row as f32 + share;
                (x + step * if is_rising { rows as f32 - down } else { down }, y + step * down)
            };
            lines.extend(parts.iter().map(|ends| ends.map(point)));
        }
        lines
    }

    pub(super) fn draw(&self, page: &mut PageContent, (x, y): Point, side: f32, is_key: bool) {
        let (board, rows, step) = (self.puzzle.board(), self.rows(), side / self.rows() as f32);
        let corner = |row: usize, column: usize| (x + step * column as f32, y + step * row as f32);
        let (mut light, mut heavy) = (Vec::new(), Vec::new());
        let region = |row: usize, column: usize| {
            (row < rows && column < rows).then(|| board.houses_of(row * rows + column)[2])
        };
        for line in 0..=rows {
            light.push([corner(line, 0), corner(line, rows)]);
            light.push([corner(0, line), corner(rows, line)]);
            for along in 0..rows {
                let before = line.wrapping_sub(1);
                if region(before, along) != region(line, along) {
                    heavy.push([corner(line, along), corner(line, along + 1)]);
                }
                if region(along, before) != region(along, line) {
                    heavy.push([corner(along, line), corner(along + 1, line)]);
                }
            }
        }
        let weight = (side / 140.0).clamp(1.0, 2.6);
        if board.houses().iter().any(|house| house.kind == "diagonal") {
            page.strokes.push(Strokes {
                weight,
                shade: LIGHT_GREY,
                lines: self.diagonals((x, y), step, is_key),
            });
        }
        page.strokes.push(Strokes { weight: weight / 4.0, shade: DARK_GREY, lines: light });
        page.strokes.push(Strokes { weight, shade: BLACK, lines: heavy });

        for cell in 0..board.cells() {
            let (x, y) = corner(cell / rows, cell % rows);
            if board.houses_of(cell).iter().any(|&it| board.houses()[it].kind == "window") {
                page.squares.push(((x, y), step));
            }
            let mut put = |text: Text, (across, down): Point| {
                let at = (x + across * step, y + down * step + CAP_HEIGHT * text.size / 2.0);
                page.write(text, at, Align::Middle);
            };
            let text = |bit: usize, size| {
                Text::new(&char::from(board.symbols()[bit]).to_string(), size * step)
            };
            let marks =
                Some(self.puzzle.candidates[cell]).filter(|&digits| digits != board.all_digits());
            let answer = self.answer.as_ref().filter(|_| is_key).and_then(|it| it.given(cell));
            match (self.puzzle.given(cell), answer) {
                (Some(given), None) => put(text(given, 0.64), (0.5, 0.5)),
                (Some(given), Some(_)) => put(text(given, 0.66).bold(), (0.5, 0.5)),
                (None, Some(answer)) => put(text(answer, 0.66).grey(), (0.5, 0.5)),
                // Only boards with nine digits have pencil marks.
                (None, None) => {
                    let place = |third: usize| 0.22 + 0.28 * third as f32;
                    each_bit(marks.unwrap_or(0))
                        .for_each(|it| put(text(it, 0.26).grey(), (place(it % 3), place(it / 3))));
                }
            }
        }
    }
}
