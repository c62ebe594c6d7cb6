//! A puzzle on any board as an exact-cover problem.
//!
//! An option puts a digit in a cell. It has the item of that cell, and for each house of the cell
//! the item that asks for the digit there.

use super::further::RuleOptions;
use super::{Board, BoardPuzzle, PuzzleView, each_bit};
use crate::cover::Problem;
use crate::random::Random;

impl Board {
    /// The items of an option. The items of all cells come first, then those of each house.
    fn items(&self, (cell, digit): (usize, usize)) -> impl Iterator<Item = usize> {
        let of_house = move |house: &usize| self.cells() + house * self.size() + digit;
        [cell].into_iter().chain(self.houses_of(cell).iter().map(of_house))
    }

    fn item_count(&self) -> usize {
        self.cells() + self.houses().len() * self.size()
    }
}

impl PuzzleView<'_> {
    /// The options of the givens, and the options of the other cells that clash with no given.
    fn options(self) -> [Vec<(usize, usize)>; 2] {
        let (board, cells) = (self.board, 0..self.board.cells());
        let givens: Vec<_> =
            cells.clone().filter_map(|cell| Some((cell, self.given(cell)?))).collect();
        let mut placed = vec![0; board.houses().len()];
        for &(cell, digit) in &givens {
            board.houses_of(cell).iter().for_each(|&house| placed[house] |= 1 << digit);
        }
        let open = |cell: usize| {
            let digits = board
                .houses_of(cell)
                .iter()
                .fold(self.candidates(cell), |left, &house| left & !placed[house]);
            each_bit(digits).map(move |digit| (cell, digit))
        };
        [givens, cells.flat_map(open).collect()]
    }

    /// The puzzle's exact-cover problem in Knuth's text format.
    ///
    /// The item `r4c7` is a cell. `r4#5` asks for the fifth digit in row 4; `c` is for a column,
    /// `b` for a box or region, `d` for a diagonal and `w` for a window. A given is the only option
    /// of its cell, and the options that clash with it are left out. Further rules add items with
    /// colours, and options of their own; each solution of the puzzle is still one of the problem.
    pub fn matrix(self) -> String {
        let board = self.board;
        let name = |item: usize| match item.checked_sub(board.cells()) {
            None => board.cell_name(item),
            Some(rest) => {
                let house = &board.houses()[rest / board.size()];
                let letter = ['r', 'c', 'b', 'b', 'd', 'w'][house.shape as usize];
                format!("{letter}{}#{}", house.number, rest % board.size() + 1)
            }
        };
        let line =
            |items: &mut dyn Iterator<Item = usize>| items.map(name).collect::<Vec<_>>().join(" ");
        let rules = self.has_further_rules().then(|| RuleOptions::new(board, self.further_rules()));
        let mut text = format!("| Sudoku {self}\n{}", line(&mut (0..board.item_count())));
        if let Some(RuleOptions { primary, secondary, .. }) = &rules {
            text.extend(
                primary
                    .iter()
                    .map(String::as_str)
                    .chain(["|"])
                    .chain(secondary.iter().map(String::as_str))
                    .flat_map(|item| [" ", item]),
            );
        }
        text.push('\n');
        let mut options = self.options().concat();
        options.sort_unstable();
        for option in options {
            let more = rules.as_ref().map_or(Some(String::new()), |rules| rules.items_of(option));
            text.extend(more.map(|more| line(&mut board.items(option)) + &more + "\n"));
        }
        text + rules.as_ref().map_or("", |rules| &rules.options)
    }
}

/// The part of the matrix that is left once a puzzle's givens are taken.
pub struct Encoded {
    pub problem: Problem,
    start: BoardPuzzle,
    /// The cell and the digit of each option.
    options: Vec<(usize, usize)>,
}

impl Encoded {
    /// The givens of `puzzle` must not clash. With `random`, the options come in a random order.
    pub fn new(puzzle: BoardPuzzle, random: Option<&mut Random>) -> Self {
        let ([givens, mut options], board) = (puzzle.view().options(), puzzle.board());
        random.into_iter().for_each(|random| random.shuffle(&mut options));
        let mut is_open = vec![true; board.item_count()];
        givens
            .into_iter()
            .flat_map(|given| board.items(given))
            .for_each(|item| is_open[item] = false);
        let mut problem = Problem::new();
        let items: Vec<_> =
            is_open.into_iter().map(|is_open| is_open.then(|| problem.primary())).collect();
        for &option in &options {
            let added = problem.add_option(board.items(option).filter_map(|item| items[item]));
            added.expect("the items of an option are open, primary and different");
        }
        Self { problem, start: puzzle, options }
    }

    /// The puzzle that was encoded.
    pub fn start(&self) -> &BoardPuzzle {
        &self.start
    }

    /// The puzzle with these options as further givens.
    pub fn decode(&self, options: &[u32]) -> BoardPuzzle {
        let mut solution = self.start.clone();
        for &(cell, digit) in options.iter().map(|&option| &self.options[option as usize]) {
            solution.set(cell, 1 << digit);
        }
        solution
    }
}
