//! What the parsers build the records of a block with.

use std::ops::Range;

use super::{Entry, Field, Records, StoredField};
use crate::puzzle::{AnyPuzzle, Board, Puzzle};
use crate::read::Cause;
use crate::read::info::{Remark, Remarks};

impl Records {
    pub(in crate::read) fn clear(&mut self) {
        self.classic.clear();
        self.on_board.clear();
        self.causes.clear();
        self.entries.clear();
        self.solutions.clear();
        self.fields.clear();
        self.field_text.clear();
        (self.skipped, self.numbered, self.empty_solutions) = (0, 0, 0);
        (self.remarks, self.has_unusual_lines) = (Remarks::default(), false);
    }

    pub(in crate::read) fn remark(&mut self, line: u64, remark: Remark) {
        self.remarks.add(line, remark);
    }

    /// Notes a line of text that the short way has not read.
    pub(in crate::read) fn note_unusual(&mut self, line: u64, text: &[u8]) {
        self.has_unusual_lines = true;
        if text.contains(&0) {
            self.remark(line, Remark::NulBytes);
        }
    }

    /// Gives the next record a field.
    pub(in crate::read) fn add_field(&mut self, Field { name, value, is_json }: Field) {
        let mut store = |text: &str| {
            self.field_text.push_str(text);
            self.field_text.len() - text.len()..self.field_text.len()
        };
        let stored = StoredField { name: store(name), value: store(value), is_json };
        self.fields.push(stored);
    }

    pub(in crate::read) fn add_text(&mut self, name: &str, value: &str) {
        self.add_field(Field { name, value, is_json: false });
    }

    pub(in crate::read) fn add_label(&mut self, label: &str) {
        if self.extras.fields && !label.is_empty() {
            self.add_text(Field::LABEL, label);
        }
    }

    /// Gives the next record the solution that it claims.
    #[inline]
    pub(in crate::read) fn add_solution(&mut self, solution: Result<AnyPuzzle, Cause>) {
        if self.extras.solutions {
            self.solutions.push(solution);
        }
    }

    /// Ends a record that takes up `span` of the block.
    #[inline]
    pub(in crate::read) fn push(
        &mut self,
        line: u64,
        span: Range<usize>,
        puzzle: Result<AnyPuzzle, Cause>,
    ) {
        let content = match puzzle {
            Ok(AnyPuzzle::Classic(puzzle)) => Ok(append(&mut self.classic, puzzle)),
            Ok(AnyPuzzle::Grid(grid)) => Ok(append(&mut self.classic, grid.into())),
            Ok(AnyPuzzle::OnBoard(puzzle)) => Ok(append(&mut self.on_board, puzzle)),
            Err(cause) => Err(append(&mut self.causes, cause)),
        };
        self.push_entry(line, span, content);
    }

    /// Moves the puzzles, which were read as classic ones, to another `board` with nine rows.
    pub(in crate::read) fn move_to(&mut self, board: &Board) {
        self.on_board.extend(self.classic.drain(..).map(|puzzle| board.adopt(&puzzle)));
        for solution in self.solutions.iter_mut().flatten() {
            if let AnyPuzzle::Classic(grid) = solution {
                *solution = AnyPuzzle::OnBoard(board.adopt(grid));
            }
        }
    }

    /// Adds a record if its cells, and those of its `solution` if that is wanted, are in the usual
    /// spelling. They are `read` in place, which saves copying them.
    #[inline(always)]
    pub(in crate::read) fn push_usual(
        &mut self,
        line: u64,
        span: Range<usize>,
        cells: &[u8],
        solution: Option<&[u8]>,
        read: impl Fn(&[u8], &mut Puzzle) -> bool,
    ) -> bool {
        let (index, solutions) = (append(&mut self.classic, Puzzle::EMPTY), self.solutions.len());
        let mut is_read = self.classic.last_mut().is_some_and(
            #[inline(always)]
            |puzzle| read(cells, puzzle),
        );
        if let Some(cells) = solution.filter(|_| self.extras.solutions) {
            self.solutions.push(Ok(AnyPuzzle::Classic(Puzzle::EMPTY)));
            if let Ok(AnyPuzzle::Classic(grid)) = &mut self.solutions[solutions] {
                is_read &= read(cells, grid);
            }
        }
        if is_read {
            self.push_entry(line, span, Ok(index));
        } else {
            self.classic.pop();
            self.solutions.truncate(solutions);
        }
        is_read
    }

    #[inline(always)]
    fn push_entry(&mut self, line: u64, span: Range<usize>, content: Result<u32, u32>) {
        self.entries.push(Entry {
            line,
            span: span.start as u32..span.end as u32,
            content,
            fields_end: self.fields.len() as u32,
            solutions_end: self.solutions.len() as u32,
        });
    }
}

#[inline(always)]
fn append<T>(list: &mut Vec<T>, item: T) -> u32 {
    list.push(item);
    list.len() as u32 - 1
}
