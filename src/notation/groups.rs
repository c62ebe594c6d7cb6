//! A puzzle on one line whose cells are written in groups, one to a field, or with spaces for blanks.

use std::ops::Range;

use super::cell::is_separator;
use super::line_puzzle::LinePuzzle;
use super::plain::{Plain, pieces};
use super::word::stray;
use super::{Cause, Notation};

fn ends_group(byte: u8) -> bool {
    is_separator(byte) || byte == b'/' || byte == b'='
}

impl Notation {
    /// The puzzle of a line that has just a symbol or a space for each cell, or a full group of symbols
    /// for each row. Either would be a row of pencil marks if its groups were so many, and ascending.
    pub(super) fn puzzle_like_a_row(&self, plain: &Plain) -> Option<LinePuzzle> {
        let line = &plain.bytes[..];
        if line.len() < self.cells || !line.iter().all(|&byte| byte == b' ' || self.is_symbol(byte))
        {
            return None;
        }
        let groups: Vec<_> = pieces(line, |byte| byte == b' ').map(|group| &line[group]).collect();
        let is_ascending =
            |group: &&[u8]| group.is_sorted_by_key(|&it| self.digits[usize::from(it)]);
        let symbols = groups.concat();
        let cells = match line.len() == self.cells && symbols.len() > self.size + 1 {
            _ if groups.len() == self.size && groups.iter().all(is_ascending) => return None,
            true => line,
            false if groups.len() == self.size && groups.iter().all(|it| it.len() == self.size) => {
                &symbols
            }
            false => return None,
        };
        Some(LinePuzzle::new(self.read_cells(cells.chunks(1)), 0..line.len()))
    }

    pub(super) fn grouped_puzzle(&self, plain: &Plain) -> Option<LinePuzzle> {
        // A line with this many cells is a puzzle, if a damaged one. A row of marks rarely has as many.
        let (line, many) = (&plain.bytes[..], self.cells * 7 / 8);
        if line.len() < many {
            return None;
        }
        let whole_line = |puzzle| Some(LinePuzzle::new(puzzle, 0..line.len()));
        let written = || line.iter().enumerate().filter(|&(_, &byte)| !ends_group(byte));
        let mut strays = written().filter(|&(_, &byte)| !self.is_cell(byte));
        let (count, stray_count) = (written().count(), strays.clone().count());

        let mut fields =
            b",;\t".iter().map(|&delimiter| line.split(move |&byte| byte == delimiter));
        let fields =
            fields.find(|it| it.clone().count() == self.cells).map(|it| self.read_cells(it));
        let groups: Vec<_> = pieces(line, ends_group).collect();
        let has_long_cells = groups.len() == self.cells && count > self.cells;
        match fields.or_else(|| {
            has_long_cells.then(|| self.read_cells(groups.iter().map(|it| &line[it.clone()])))
        }) {
            Some(puzzle) if puzzle.is_ok() || stray_count <= 2 => return whole_line(puzzle),
            _ => {}
        }

        let is_cells =
            |group: &Range<usize>| line[group.clone()].iter().all(|&it| self.is_cell(it));
        let mut runs = groups.chunk_by(|a, b| a.len() == b.len() && is_cells(a) && is_cells(b));
        if let Some(run) = runs.find(|run| run.len() > 1 && run.len() * run[0].len() == self.cells)
        {
            let cells: Vec<u8> =
                run.iter().flat_map(|group| &line[group.clone()]).copied().collect();
            let mixed =
                |cause| if let Cause::Stray { .. } = cause { Cause::MixedBlanks } else { cause };
            let puzzle = self.read_word(&Plain::new(&cells), 0..self.cells).map_err(mixed);
            return Some(LinePuzzle::new(puzzle, run[0].start..run[run.len() - 1].end));
        }

        let cells: usize = groups.iter().filter(|group| is_cells(group)).map(Range::len).sum();
        let symbols = line.iter().filter(|&&byte| self.is_symbol(byte)).count();
        let first_stray = strays.next();
        // One strange symbol throughout is a kind of blank that we do not know.
        let has_strange_blanks = symbols + 1 >= self.size
            && count.abs_diff(self.cells) <= self.size / 3
            && strays.all(|(_, byte)| Some(byte) == first_stray.map(|it| it.1));
        match first_stray {
            Some((index, _)) if count >= many && (stray_count <= 2 || has_strange_blanks) => {
                whole_line(Err(stray(plain, index)))
            }
            _ if cells < many || 2 * cells < count => None,
            _ if cells == self.cells => whole_line(Err(Cause::UnevenGroups(cells))),
            _ => whole_line(Err(Cause::CellCount { found: cells, expected: self.cells })),
        }
    }
}
