//! One puzzle as it is drawn.

use super::further;
use super::helvetica::CAP_HEIGHT;
use super::page::{Align, BLACK, DARK_GREY, LIGHT_GREY, PageContent, Point, Strokes, Text};
use crate::puzzle::{BoardPuzzle, HouseShape, PuzzleView, each_bit};
use crate::write::drawing::RuleDrawing;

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
    /// The givens of `puzzle`, and its pencil marks where it has any. Diagonals and further rules are drawn,
    /// and windows tinted.
    pub fn new<'a>(puzzle: impl Into<PuzzleView<'a>>) -> Self {
        Self {
            puzzle: puzzle.into().into(),
            label: String::new(),
            note: String::new(),
            answer: None,
        }
    }

    /// Puts `label` after the puzzle's number.
    pub fn label(self, label: &str) -> Self {
        Self { label: label.into(), ..self }
    }

    /// Puts `note`, such as the level, above the right corner.
    pub fn note(self, note: &str) -> Self {
        Self { note: note.into(), ..self }
    }

    /// Puts `solution` into the answer key, unless it has another number of cells.
    pub fn answer<'a>(self, solution: impl Into<PuzzleView<'a>>) -> Self {
        let solution =
            Some(solution.into()).filter(|it| it.board().cells() == self.puzzle.board().cells());
        Self { answer: solution.map(BoardPuzzle::from), ..self }
    }

    pub(super) fn texts(&self) -> [&str; 2] {
        [&self.label, &self.note]
    }

    pub(super) fn has_answer(&self) -> bool {
        self.answer.is_some()
    }

    /// The cells along a side of the square that the board takes up.
    pub(super) fn rows(&self) -> usize {
        let (rows, columns) = self.puzzle.board().extent();
        rows.max(columns)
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
        let (board, mut lines) = (self.puzzle.board(), Vec::new());
        let diagonals = board.houses().iter().filter(|house| house.shape == HouseShape::Diagonal);
        let mut cells: Vec<_> = diagonals
            .flat_map(|house| {
                let is_rising = board.position(house.cells[0]).1 > board.position(house.cells[1]).1;
                house.cells.iter().map(move |&cell| (board.position(cell), is_rising, cell))
            })
            .collect();
        cells.sort_by_key(|&((row, _), is_rising, _)| (row, is_rising));
        for ((row, column), is_rising, cell) in cells {
            let parts: &[_] = match self.puzzle.view().candidates(cell) {
                _ if is_key || self.puzzle.view().given(cell).is_some() => {
                    &[[0.0, 0.16], [0.84, 1.0]]
                }
                digits if digits == self.puzzle.board().all_digits() => &[[0.0, 1.0]],
                _ => &[],
            };
            let point = |share: f32| {
                let across = column as f32 + if is_rising { 1.0 - share } else { share };
                (x + step * across, y + step * (row as f32 + share))
            };
            lines.extend(parts.iter().map(|ends| ends.map(point)));
        }
        lines
    }

    pub(super) fn draw(&self, page: &mut PageContent, corner: Point, side: f32, is_key: bool) {
        let drawing = RuleDrawing::of(self.puzzle.view());
        let (corner, side) = further::make_room(&drawing, page, corner, side, self.rows());
        further::draw(&drawing, page, corner, side / self.rows() as f32);
        self.draw_board(page, corner, side, is_key);
    }

    fn draw_board(&self, page: &mut PageContent, (x, y): Point, side: f32, is_key: bool) {
        let (board, rows, step) = (self.puzzle.board(), self.rows(), side / self.rows() as f32);
        let corner = |row: usize, column: usize| (x + step * column as f32, y + step * row as f32);
        let (mut light, mut heavy) = (Vec::new(), Vec::new());
        let region = |row: usize, column: usize| {
            // Boxes that are just the rows are not drawn.
            let has_regions = board.boxes().is_none_or(|(rows, _)| rows > 1);
            board.cell_at((row, column)).map(|cell| board.region_of(cell).filter(|_| has_regions))
        };
        for line in 0..=rows {
            // A light line runs as far as it has a cell on either side.
            for is_row in [true, false] {
                let at =
                    |line: usize, along: usize| if is_row { (line, along) } else { (along, line) };
                let is_drawn = |along| {
                    [line.wrapping_sub(1), line]
                        .iter()
                        .any(|&it| board.cell_at(at(it, along)).is_some())
                };
                let places: Vec<_> = (0..rows).filter(|&along| is_drawn(along)).collect();
                for run in places.chunk_by(|a, b| a + 1 == *b) {
                    let ends = [run[0], run[run.len() - 1] + 1].map(|along| at(line, along));
                    light.push(ends.map(|(row, column)| corner(row, column)));
                }
            }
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
        if board.houses().iter().any(|house| house.shape == HouseShape::Diagonal) {
            page.strokes.push(Strokes {
                weight,
                shade: LIGHT_GREY,
                lines: self.diagonals((x, y), step, is_key),
            });
        }
        page.strokes.push(Strokes { weight: weight / 4.0, shade: DARK_GREY, lines: light });
        page.strokes.push(Strokes { weight, shade: BLACK, lines: heavy });

        for cell in 0..board.cells() {
            let (row, column) = board.position(cell);
            let (x, y) = corner(row, column);
            if board.house_at(cell, HouseShape::Window).is_some() {
                page.squares.push(((x, y), step));
            }
            let mut put = |text: Text, (across, down): Point| {
                let at = (x + across * step, y + down * step + CAP_HEIGHT * text.size / 2.0);
                page.write(text, at, Align::Middle);
            };
            let text = |bit: usize, size| {
                Text::new(&char::from(board.symbols()[bit]).to_string(), size * step)
            };
            let marks = Some(self.puzzle.view().candidates(cell))
                .filter(|&digits| digits != board.all_digits());
            let answer =
                self.answer.as_ref().filter(|_| is_key).and_then(|it| it.view().given(cell));
            match (self.puzzle.view().given(cell), answer) {
                (Some(given), None) => put(text(given, 0.64), (0.5, 0.5)),
                (Some(given), Some(_)) => put(text(given, 0.66).bold(), (0.5, 0.5)),
                (None, Some(answer)) => put(text(answer, 0.66).grey(), (0.5, 0.5)),
                (None, None) => {
                    let across = (board.size() - 1).isqrt() + 1;
                    let pitch = 0.84 / across as f32;
                    let place = |index: usize| 0.08 + pitch * (index as f32 + 0.5);
                    for bit in each_bit(marks.unwrap_or(0)) {
                        put(
                            text(bit, pitch * 13.0 / 14.0).grey(),
                            (place(bit % across), place(bit / across)),
                        );
                    }
                }
            }
        }
    }
}
