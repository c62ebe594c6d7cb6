//! What the parsers build the records of a block with.

use std::ops::Range;

use super::{Entry, Field, Records, StoredField};
use crate::notation::Cause;
use crate::puzzle::{BoardPuzzle, Puzzle, PuzzleList, PuzzleView};
use crate::read::info::{Remark, Remarks};

impl Records {
    pub(in crate::read) fn clear(&mut self) {
        self.puzzles.truncate(0);
        self.grids.truncate(0);
        self.causes.clear();
        self.entries.clear();
        self.claims.clear();
        self.fields.clear();
        self.field_text.clear();
        self.uncarried.clear();
        self.solved_in_key.clear();
        self.enclosures.clear();
        self.late.clear();
        (self.skipped, self.numbered, self.empty_solutions) = (0, 0, 0);
        (self.remarks, self.first_left_out) = (Remarks::default(), None);
    }

    pub(in crate::read) fn remark(&mut self, line: u64, remark: Remark) {
        self.remarks.add(line, remark);
    }

    /// Notes solutions on `line` that belong to no one puzzle. A run that has to check them refuses them.
    pub(in crate::read) fn unpaired(&mut self, line: u64, span: Range<usize>, cause: &str) {
        if self.wanted.checks {
            self.push(line, span, &Err(Cause::Syntax(cause.into())));
        } else if self.wanted.solutions {
            self.remark(line, Remark::Unpaired);
        }
    }

    /// Gives the next record a field.
    #[inline]
    pub(in crate::read) fn add_field(&mut self, Field { name, value, is_json }: Field) {
        let mut store = |text: &str| {
            self.field_text.push_str(text);
            self.field_text.len() - text.len()..self.field_text.len()
        };
        let stored = StoredField { name: store(name), value: store(value), is_json };
        self.fields.push(stored);
    }

    pub(in crate::read) fn add_label(&mut self, label: &str) {
        if self.wanted.fields && !label.is_empty() {
            self.add_field(Field { name: Field::LABEL, value: label, is_json: false });
        }
    }

    /// Notes that the next record has something which neither its puzzle nor its fields hold.
    pub(in crate::read) fn mark_uncarried(&mut self) {
        self.uncarried.push(self.entries.len());
    }

    /// Gives the next record a solution that it claims, or its prediction.
    #[inline]
    pub(in crate::read) fn add_claim(&mut self, claim: &Result<BoardPuzzle, Cause>) {
        if self.wanted.solutions {
            let slot =
                store(&mut self.grids, &mut self.causes, claim.as_ref().map(BoardPuzzle::view));
            self.claims.push(slot);
        }
    }

    /// Ends a record that takes up `span` of the block.
    #[inline]
    pub(in crate::read) fn push(
        &mut self,
        line: u64,
        span: Range<usize>,
        puzzle: &Result<BoardPuzzle, Cause>,
    ) {
        self.push_view(line, span, puzzle.as_ref().map(BoardPuzzle::view));
    }

    pub(in crate::read) fn push_owned(
        &mut self,
        line: u64,
        span: Range<usize>,
        puzzle: BoardPuzzle,
    ) {
        self.puzzles.push_owned(puzzle);
        self.end_usual(line, span);
    }

    #[inline]
    pub(super) fn push_view(
        &mut self,
        line: u64,
        span: Range<usize>,
        puzzle: Result<PuzzleView, &Cause>,
    ) {
        let content = store(&mut self.puzzles, &mut self.causes, puzzle);
        self.push_entry(line, span, content);
    }

    /// Starts a record if its classic cells, and those of its `solution` if that is wanted, are in the
    /// usual spelling. They are `read` in place, which saves copying them.
    #[inline(always)]
    pub(in crate::read) fn start_usual(
        &mut self,
        cells: &[u8],
        solution: Option<&[u8]>,
        read: impl Fn(&[u8], &mut Puzzle) -> bool,
    ) -> bool {
        if !self.puzzles.push_in_place(
            #[inline(always)]
            |puzzle| read(cells, puzzle),
        ) {
            return false;
        }
        let Some(cells) = solution.filter(|_| self.wanted.solutions) else { return true };
        let is_read = self.grids.push_in_place(
            #[inline(always)]
            |grid| read(cells, grid),
        );
        match is_read {
            true => self.claims.push(Ok(self.grids.len() as u32 - 1)),
            false => self.puzzles.truncate(self.puzzles.len() - 1),
        }
        is_read
    }

    /// Ends the record that [`start_usual`](Self::start_usual) has started.
    #[inline(always)]
    pub(in crate::read) fn end_usual(&mut self, line: u64, span: Range<usize>) {
        self.push_entry(line, span, Ok(self.puzzles.len() as u32 - 1));
    }

    /// Takes back the last record, which took the usual way and has no claim. Returns its line and start.
    pub(in crate::read) fn take_back_usual(&mut self) -> Option<(u64, usize)> {
        let entry = self.entries.pop()?;
        self.puzzles.truncate(self.puzzles.len() - 1);
        self.fields.truncate(self.entries.last().map_or(0, |last| last.fields_end as usize));
        Some((entry.line, entry.span.start as usize))
    }

    #[inline(always)]
    fn push_entry(&mut self, line: u64, span: Range<usize>, content: Result<u32, u32>) {
        self.entries.push(Entry {
            line,
            span: span.start as u32..span.end as u32,
            content,
            fields_end: self.fields.len() as u32,
            claims_end: self.claims.len() as u32,
        });
    }
}

/// Adds what was `read` to one of the two lists, and returns its index there.
#[inline(always)]
pub(super) fn store(
    grids: &mut PuzzleList,
    causes: &mut Vec<Cause>,
    read: Result<PuzzleView, &Cause>,
) -> Result<u32, u32> {
    match read {
        Ok(grid) => {
            grids.push(grid);
            Ok(grids.len() as u32 - 1)
        }
        Err(cause) => {
            causes.push(cause.clone());
            Err(causes.len() as u32 - 1)
        }
    }
}
