//! A jigsaw as a grid with a map of its regions, below it or beside it.

use super::{iss, with_givens};
use crate::notation::cell::is_separator;
use crate::notation::plain::pieces;
use crate::notation::{Cause, Notation};
use crate::puzzle::{Board, BoardPuzzle, HouseShape};

/// Whether `cells` give each cell of `board` a region: each value as often as there are digits, in
/// connected cells. No solution is like that.
pub fn is_region_map<T: PartialEq>(board: &Board, cells: &[T]) -> bool {
    let neighbours = |cell: usize| {
        let around = [(1, 0), (-1, 0), (0, 1), (0, -1)].into_iter();
        around
            .filter_map(move |it| board.step_from(cell, it))
            .filter(move |&it| cells[it] == cells[cell])
    };
    if cells.len() != board.cells()
        || cells.len() != board.size().pow(2)
        || cells.iter().filter(|&it| *it == cells[0]).count() != board.size()
    {
        return false;
    }
    let mut is_seen = vec![false; cells.len()];
    (0..cells.len()).all(|first| {
        let (mut open, mut size) = (vec![first], 0);
        while let Some(cell) = open.pop() {
            if !std::mem::replace(&mut is_seen[cell], true) {
                size += 1;
                open.extend(neighbours(cell));
            }
        }
        size == 0
            || size == board.size()
                && cells.iter().filter(|&it| *it == cells[first]).count() == size
    })
}

/// The region of each cell, if `text` is a map of regions with a word or a character for each.
pub fn region_map<'a>(board: &Board, text: &'a str) -> Option<Vec<&'a str>> {
    if text.len() < board.cells() || text.len() > 12 * board.cells() {
        return None;
    }
    let words: Vec<_> =
        text.split(|it: char| !it.is_alphanumeric()).filter(|it| !it.is_empty()).collect();
    let cells = match words.len() == board.cells() {
        true => words,
        false => words.iter().flat_map(|it| it.split_inclusive(|_| true)).collect(),
    };
    is_region_map(board, &cells).then_some(cells)
}

impl Notation {
    /// `puzzle` with the regions of `map` in place of its boxes, unless those are its own.
    pub fn with_regions<T: PartialEq>(
        &self,
        puzzle: &BoardPuzzle,
        map: &[T],
    ) -> Result<BoardPuzzle, Cause> {
        let board = puzzle.board();
        let mut own = board
            .houses()
            .iter()
            .filter(|it| matches!(it.shape, HouseShape::Box | HouseShape::Region));
        if map.len() != board.cells() {
            return Err(super::syntax(format!("a map of regions that does not fit {board}")));
        } else if self.setter_options.ignores("regions")
            || own.all(|house| house.cells.iter().all(|&it| map[it] == map[house.cells[0]]))
        {
            return Ok(puzzle.clone());
        } else if puzzle.view().further.is_some() {
            return Err(Cause::Rule("regions".into()));
        }
        let firsts: Vec<_> = (0..map.len()).filter(|&it| !map[..it].contains(&map[it])).collect();
        let number = |region: &T| firsts.iter().position(|&it| map[it] == *region).unwrap_or(0);
        let map: String =
            map.iter().filter_map(|it| char::from_digit(number(it) as u32, 36)).collect();
        let text = format!(".Shape~{0}x{0}.NoBoxes.Jigsaw~{map}", board.size());
        with_givens(&iss::read(&text, &self.setter_options)?, puzzle)
    }

    /// The jigsaw of `rows`, if each has a row of the grid and then one of the map.
    pub(in crate::notation) fn jigsaw_side_by_side<'a>(
        &self,
        rows: impl Iterator<Item = &'a [u8]>,
    ) -> Option<Result<BoardPuzzle, Cause>> {
        let (mut cells, mut map) = (Vec::new(), Vec::new());
        for row in rows.map(<[u8]>::trim_ascii) {
            let mut words: Vec<_> = pieces(row, is_separator).map(|word| &row[word]).collect();
            if words.len() != 2 * self.size {
                words = words.into_iter().flat_map(|word| word.chunks(1)).collect();
            }
            let (left, right) =
                words.split_at_checked(self.size).filter(|it| it.1.len() == self.size)?;
            cells.extend_from_slice(left);
            map.extend_from_slice(right);
        }
        is_region_map(&self.board, &map)
            .then(|| self.with_regions(&self.read_cells(cells.into_iter())?, &map))
    }
}
