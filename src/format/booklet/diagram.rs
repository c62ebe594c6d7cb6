//! One puzzle as it is drawn.

use super::helvetica::CAP_HEIGHT;
use super::page::{Align, INK, PENCIL, Page, Point, Strokes, Text};
use crate::sudoku::{ALL_DIGITS, Cell, Grid, Puzzle, each_digit};

/// A puzzle for a [`Booklet`](super::Booklet), with what is printed around it.
#[derive(Clone, Debug)]
#[must_use]
pub struct Diagram {
    /// The symbols of the digits. There are as many rows.
    symbols: Vec<char>,
    cells: Vec<Square>,
    label: String,
    note: String,
    /// The index of each cell's symbol.
    answer: Option<Vec<u8>>,
}

#[derive(Clone, Debug)]
struct Square {
    /// The symbols to show, as indices: one for a given, or the pencil marks.
    shown: Vec<u8>,
    /// A heavy line runs between squares of different regions.
    region: usize,
    is_tinted: bool,
}

impl Diagram {
    /// The givens of `puzzle`, and its pencil marks where it has any.
    pub fn new(puzzle: &Puzzle) -> Self {
        let square = |cell: Cell| {
            let digits = Some(puzzle.candidates[cell.index()]).filter(|&digits| digits != ALL_DIGITS);
            let shown = each_digit(digits.unwrap_or(0)).map(|digit| digit - 1).collect();
            Square { shown, region: cell.houses()[2], is_tinted: false }
        };
        Self::of(('1'..='9').collect(), Cell::all().map(square).collect())
    }

    fn of(symbols: Vec<char>, cells: Vec<Square>) -> Self {
        Self { symbols, cells, label: String::new(), note: String::new(), answer: None }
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
        Self { answer: Some(solution.digits().map(|digit| digit - 1).into()), ..self }
    }

    pub(super) fn texts(&self) -> [&str; 2] {
        [&self.label, &self.note]
    }

    pub(super) fn has_answer(&self) -> bool {
        self.answer.is_some()
    }

    pub(super) fn rows(&self) -> usize {
        self.symbols.len()
    }

    /// Writes the line above a grid with this corner and side.
    pub(super) fn caption(&self, page: &mut Page, number: usize, (x, y): Point, side: f32, size: f32) {
        let (baseline, gap) = (y - 0.55 * size, 0.6 * size);
        let number = Text::new(&number.to_string(), size).bold();
        let note = Text::new(&self.note, 0.9 * size).grey().within(side / 2.0);
        let start = number.width() + gap;
        let label = Text::new(&self.label, size).within(side - start - note.width() - gap);
        page.write(number, (x, baseline), Align::Start);
        page.write(label, (x + start, baseline), Align::Start);
        page.write(note, (x + side, baseline), Align::End);
    }

    pub(super) fn draw(&self, page: &mut Page, (x, y): Point, side: f32, is_key: bool) {
        let (rows, step) = (self.rows(), side / self.rows() as f32);
        let corner = |row: usize, column: usize| (x + step * column as f32, y + step * row as f32);
        let (mut light, mut heavy) = (Vec::new(), Vec::new());
        let region = |row: usize, column: usize| {
            (row < rows && column < rows).then(|| self.cells[row * rows + column].region)
        };
        for line in 0..=rows {
            light.extend([[corner(line, 0), corner(line, rows)], [corner(0, line), corner(rows, line)]]);
            for along in 0..rows {
                let before = line.wrapping_sub(1);
                let across = region(before, along) != region(line, along);
                let down = region(along, before) != region(along, line);
                heavy.extend(across.then(|| [corner(line, along), corner(line, along + 1)]));
                heavy.extend(down.then(|| [corner(along, line), corner(along + 1, line)]));
            }
        }
        let weight = (side / 140.0).clamp(1.0, 2.6);
        page.strokes.push(Strokes { weight: weight / 4.0, shade: PENCIL, lines: light });
        page.strokes.push(Strokes { weight, shade: INK, lines: heavy });

        for (index, square) in self.cells.iter().enumerate() {
            let (x, y) = corner(index / rows, index % rows);
            page.squares.extend(square.is_tinted.then_some(((x, y), step)));
            let mut put = |text: Text, (across, down): Point| {
                let at = (x + across * step, y + down * step + CAP_HEIGHT * text.size / 2.0);
                page.write(text, at, Align::Middle);
            };
            let text = |symbol: u8, size| Text::new(&self.symbols[usize::from(symbol)].to_string(), size * step);
            match (&square.shown[..], self.answer.as_ref().filter(|_| is_key)) {
                (&[given], None) => put(text(given, 0.64), (0.5, 0.5)),
                (&[given], Some(_)) => put(text(given, 0.66).bold(), (0.5, 0.5)),
                (_, Some(answer)) => put(text(answer[index], 0.66).grey(), (0.5, 0.5)),
                (marks, None) => {
                    let place = |third: u8| 0.22 + 0.28 * f32::from(third);
                    marks.iter().for_each(|&it| put(text(it, 0.26).grey(), (place(it % 3), place(it / 3))));
                }
            }
        }
    }
}
