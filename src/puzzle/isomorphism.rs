//! The changes that turn a puzzle into an equivalent one.

use std::array::from_fn;

use super::{ALL_DIGITS, BoardPuzzle, Digits, Puzzle, PuzzleView, each_bit, size};
use crate::random::Random;

/// An order of the rows, the columns or the digits of a board. The places beyond its size are unused.
type Order = [u8; 25];

/// A renaming of the digits with a rearrangement of the cells that maps houses to houses, on a board
/// that has boxes and no further rule.
#[derive(Clone, Debug)]
pub struct Isomorphism {
    /// The row and the column that each is taken from, of the transposed grid if `is_transposed`.
    rows: Order,
    columns: Order,
    is_transposed: bool,
    /// The new name of each digit.
    digits: Order,
}

impl Isomorphism {
    /// Any of those of the classic board, each as likely as another.
    pub fn random(random: &mut Random) -> Self {
        Self::random_for((3, 3), random)
    }

    /// The same for boxes of this many rows and columns. Only square ones can be transposed.
    pub(crate) fn random_for((high, wide): (usize, usize), random: &mut Random) -> Self {
        let (rows, columns) = (lines(wide, high, random), lines(high, wide, random));
        let is_transposed = high == wide && random.below(2) == 1;
        let mut digits = from_fn(|digit| digit as u8);
        random.shuffle(&mut digits[..high * wide]);
        Self { rows, columns, is_transposed, digits }
    }

    /// The one of the classic board with these parts. The new names of the digits count from 0.
    pub(crate) fn classic(
        rows: [u8; 9],
        columns: [u8; 9],
        is_transposed: bool,
        digits: [u8; 9],
    ) -> Self {
        let [rows, columns, digits] =
            [rows, columns, digits].map(|it| from_fn(|place| it[place % 9]));
        Self { rows, columns, is_transposed, digits }
    }

    #[inline]
    fn source(&self, cell: usize, size: usize) -> usize {
        let (row, column) =
            (usize::from(self.rows[cell / size]), usize::from(self.columns[cell % size]));
        if self.is_transposed { column * size + row } else { row * size + column }
    }

    /// The equivalent of `puzzle`.
    pub fn apply(&self, puzzle: &Puzzle) -> Puzzle {
        let renamed =
            |digits: Digits| (0..9).map(|old| (digits >> old & 1) << self.digits[old]).sum();
        let renamed = puzzle.candidates.map(renamed);
        Puzzle { candidates: from_fn(|cell| renamed[self.source(cell, 9)]) }
    }

    /// The same on any board of its shape.
    pub(crate) fn apply_to_any(&self, puzzle: PuzzleView) -> BoardPuzzle {
        if let Some(classic) = puzzle.classic() {
            return self.apply(&classic).into();
        }
        let (size, cells) = (puzzle.board().size(), 0..puzzle.board().cells());
        let renamed = |cell| {
            each_bit(puzzle.candidates(self.source(cell, size)))
                .map(|old| 1 << self.digits[old])
                .sum()
        };
        puzzle.with_candidates(cells.map(renamed).collect())
    }

    /// One that turns `from` into `to`, if they are equivalent.
    pub(crate) fn between(from: &Puzzle, to: &Puzzle) -> Option<Self> {
        [false, true].into_iter().find_map(|is_transposed| {
            let cell = |row: usize, column: usize| {
                if is_transposed { 9 * column + row } else { 9 * row + column }
            };
            let mut search = Matching {
                from: from_fn(|row| from_fn(|column| from.candidates[cell(row, column)])),
                to: to.candidates.as_chunks().0,
                found: Self { rows: [0; 25], columns: [0; 25], is_transposed, digits: [0; 25] },
            };
            search.order_columns(0).then_some(search.found)
        })
    }
}

/// The search for an isomorphism between two grids: first the columns, then the rows with the digits.
struct Matching<'a> {
    from: [[Digits; 9]; 9],
    to: &'a [[Digits; 9]],
    found: Isomorphism,
}

impl Matching<'_> {
    fn order_columns(&mut self, place: usize) -> bool {
        if place == 9 {
            return self.order_rows(0, [ALL_DIGITS; 9]);
        }
        let candidates = |rows: &[[Digits; 9]], column: usize| {
            rows.iter().map(|row| size(row[column])).sum::<usize>()
        };
        next_lines(self.found.columns, place).any(|column| {
            self.found.columns[place] = column;
            candidates(&self.from, column.into()) == candidates(self.to, place)
                && self.order_columns(place + 1)
        })
    }

    /// `names` has for each digit those that it may still be renamed to.
    fn order_rows(&mut self, place: usize, names: [Digits; 9]) -> bool {
        // Digits that no cell has told apart need as many names as there are of them.
        if names.iter().any(|own| names.iter().filter(|&it| it == own).count() != size(*own)) {
            return false;
        } else if place == 9 {
            let mut taken = 0;
            for (digit, names) in self.found.digits.iter_mut().zip(names) {
                *digit = (names & !taken).trailing_zeros() as u8;
                taken |= 1 << *digit;
            }
            return true;
        }
        next_lines(self.found.rows, place).any(|row| {
            self.found.rows[place] = row;
            let cells = (0..9).map(|at| {
                (
                    self.from[usize::from(row)][usize::from(self.found.columns[at])],
                    self.to[place][at],
                )
            });
            let narrowed = |names: [Digits; 9], (old, new): (Digits, Digits)| {
                let names = || {
                    from_fn(|digit| names[digit] & if old >> digit & 1 == 1 { new } else { !new })
                };
                (size(old) == size(new)).then(names)
            };
            cells
                .into_iter()
                .try_fold(names, narrowed)
                .is_some_and(|names| self.order_rows(place + 1, names))
        })
    }
}

/// The lines that may come at `place` of a classic `order`: the rest of a chute, or else any other.
fn next_lines(order: Order, place: usize) -> impl Iterator<Item = u8> {
    let is_in_reach = move |line: u8| place.is_multiple_of(3) || order[place - 1] / 3 == line / 3;
    (0..9).filter(move |&line| is_in_reach(line) && !order[..place].contains(&line))
}

impl Puzzle {
    /// A random [equivalent](Self::canonical) puzzle, each as likely as another. A seed gives the
    /// same one in every release.
    #[must_use]
    pub fn shuffled(&self, seed: u64) -> Self {
        Isomorphism::random(&mut Random::new(seed)).apply(self)
    }
}

/// An order of the lines of this many `chutes`, each of `width` lines, that keeps each chute together.
fn lines(chutes: usize, width: usize, random: &mut Random) -> Order {
    let (mut starts, mut order): (Order, Order) = (from_fn(|chute| (chute * width) as u8), [0; 25]);
    random.shuffle(&mut starts[..chutes]);
    for (chute, start) in order.chunks_mut(width).zip(&starts[..chutes]) {
        chute.iter_mut().zip(*start..).for_each(|(place, line)| *place = line);
        random.shuffle(chute);
    }
    order
}
