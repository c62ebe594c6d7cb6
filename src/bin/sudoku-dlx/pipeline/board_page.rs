//! Formats the answers on boards other than the classic one.

use std::ops::ControlFlow;

use rayon::prelude::*;
use sudoku_dlx::BoardPuzzle;
use sudoku_dlx::internal::Record;
use sudoku_dlx::internal::write::{self, printable};

use super::{Answer, Kind, Page};
use crate::flags::Format;

impl<'a> Page<'a> {
    /// Does `work` on the puzzle of each valid record, on all threads.
    pub fn work_on_board<T: Send>(&self, work: impl Fn(&BoardPuzzle) -> T + Sync + Send) -> Vec<T> {
        self.records.on_board().par_iter().with_max_len(1).map(work).collect()
    }

    /// As [`for_each`](Self::for_each).
    pub fn for_each_on_board(
        &mut self,
        mut answer: impl FnMut(&mut Self, Record<'a>, usize, &'a BoardPuzzle) -> ControlFlow<()>,
    ) {
        for record in self.wanted_records() {
            match record.on_board() {
                Some((index, puzzle)) if answer(self, record, index, puzzle).is_break() => return,
                Some(_) => {}
                None => record
                    .cause()
                    .into_iter()
                    .for_each(|cause| self.refuse(record, &cause.to_string())),
            }
        }
    }

    /// As [`put`](Self::put).
    pub fn put_on_board(
        &mut self,
        record: Record,
        puzzle: &BoardPuzzle,
        answer: &Answer,
    ) -> ControlFlow<()> {
        if answer.kind != Kind::Partial || answer.count.is_some() {
            self.write_on_board(record, puzzle, answer);
        }
        self.count(answer)
    }

    /// As [`write`](Self::write).
    pub fn write_on_board(&mut self, record: Record, puzzle: &BoardPuzzle, answer: &Answer) {
        let reason = answer.reason_from(answer.board_solutions, || puzzle.clash());
        let (answer, mut text) = (Answer { fault: reason.as_deref(), ..*answer }, Vec::new());
        let solution = answer.board_solutions.first().filter(|_| answer.kind == Kind::Solved);
        let is_grid = matches!(answer.kind, Kind::Ok | Kind::Solved);
        if self.format() == Format::Grid {
            write::board_grid(&mut text, puzzle, solution, self.has_colour());
            if !is_grid {
                text.extend(printable(&answer.in_full(None)).bytes().chain(*b"\n"));
            }
            if let Ok(both) = answer.board_solutions.try_into() {
                write::grids_compared(&mut text, both, self.has_colour());
            }
        } else {
            let line =
                if is_grid { solution.unwrap_or(puzzle).to_string() } else { answer.brief() };
            text.extend(line.bytes().chain(*b"\n"));
        }
        let is_at_fault =
            answer.kind == Kind::Wrong || answer.has_no_solution() && puzzle.clash().is_some();
        if let Some(reason) = answer.fault.filter(|_| is_at_fault && !self.shows_detail()) {
            self.note(record, reason);
        }
        self.write(record, &Answer { text: Some(&text), ..answer });
    }
}
