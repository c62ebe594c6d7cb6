//! The records of one block. All storage is reused, so a valid classic record allocates nothing.

mod building;
mod labels;
mod pairing;
mod record;
mod rewriting;
mod tokens;

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

pub use labels::Labels;
pub use pairing::{LONGEST_GAP, Pairing};
pub use record::{Field, Record};

use super::info::Remarks;
use super::{Cause, InputInfo, ReadCounts};
use crate::puzzle::{AnyPuzzle, BoardPuzzle, Puzzle, PuzzleSlice, PuzzleView};

/// What a reader keeps besides the puzzles.
#[derive(Clone, Copy, Debug, Default)]
pub struct Extras {
    /// Labels and other columns.
    pub fields: bool,
    /// The solutions that records claim.
    pub solutions: bool,
}

struct StoredField {
    name: Range<usize>,
    value: Range<usize>,
    is_json: bool,
}

struct Entry {
    line: u64,
    span: Range<u32>,
    /// The index of the puzzle, or of the cause.
    content: Result<u32, u32>,
    /// Where this record's fields and solutions end. They start where the last record's end.
    fields_end: u32,
    solutions_end: u32,
}

/// A run of records from one input.
///
/// Puzzles that are already in memory collect into one, with their numbers from 1 as their lines.
#[derive(Default)]
pub struct Records {
    pub(super) extras: Extras,
    pub(super) info: Arc<InputInfo>,
    /// The block as it was written.
    pub(super) written: Vec<u8>,
    /// One of these two holds the puzzles, and the other is empty.
    classic: Vec<Puzzle>,
    on_board: Vec<BoardPuzzle>,
    causes: Vec<Cause>,
    entries: Vec<Entry>,
    solutions: Vec<Result<AnyPuzzle, Cause>>,
    fields: Vec<StoredField>,
    field_text: String,
    /// See [`ReadCounts`].
    pub(super) skipped: u64,
    pub(super) numbered: u64,
    pub(super) empty_solutions: u64,
    pub(super) has_only_text: bool,
    remarks: Remarks,
    /// Whether some line of text was more than a puzzle in the usual spelling.
    pub(super) has_unusual_lines: bool,
}

impl Records {
    /// Every record, valid or not, in order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Record<'_>> {
        (0..self.len()).map(|index| Record { records: self, index })
    }

    /// The number of records.
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// Whether there is no record.
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// The puzzles of the valid records, in order.
    pub fn puzzles(&self) -> impl Iterator<Item = PuzzleView<'_>> {
        self.classic.iter().map(PuzzleView::from).chain(self.on_board.iter().map(PuzzleView::from))
    }

    pub(crate) fn slice(&self) -> PuzzleSlice<'_> {
        match &self.on_board[..] {
            [] => PuzzleSlice::Classic(&self.classic),
            puzzles => PuzzleSlice::OnBoard(puzzles),
        }
    }

    /// The puzzles of the valid records, or none if they are on another board.
    pub(crate) fn classic(&self) -> &[Puzzle] {
        &self.classic
    }

    /// Whether no record is malformed or claims a wrong solution.
    pub(crate) fn is_faultless(&self) -> bool {
        self.causes.is_empty()
            && (self.solutions.is_empty() || !self.iter().any(Record::has_wrong_solution))
    }

    /// The puzzle of the valid record with this `index` among the valid ones.
    #[inline]
    pub(crate) fn puzzle(&self, index: usize) -> PuzzleView<'_> {
        self.classic.get(index).map_or_else(|| (&self.on_board[index]).into(), PuzzleView::from)
    }

    #[inline]
    pub(crate) fn record(&self, index: usize) -> Record<'_> {
        Record { records: self, index }
    }

    pub(crate) fn counts(&self) -> ReadCounts {
        let Self { skipped, numbered, empty_solutions, has_only_text, remarks, .. } = *self;
        ReadCounts {
            records: self.len() as u64,
            skipped,
            numbered,
            empty_solutions,
            has_only_text,
            remarks,
        }
    }

    /// The one puzzle, or else the line, where there is one, and the cause of what is wrong.
    pub(super) fn only_puzzle(&self) -> Result<PuzzleView<'_>, (Option<u64>, Cause)> {
        let malformed = self.iter().find_map(|it| Some((Some(it.line()), it.cause()?.clone())));
        match (malformed, self.len()) {
            (Some(fault), _) => Err(fault),
            (None, 0) => Err((None, Cause::NoPuzzle)),
            (None, 1) => Ok(self.puzzle(0)),
            (None, several) => Err((None, Cause::PuzzleCount(several))),
        }
    }

    /// Drops all records but the one at `index`.
    pub(crate) fn keep_only(&mut self, index: usize) {
        fn keep<T>(list: &mut Vec<T>, range: Range<usize>) -> u32 {
            list.truncate(range.end);
            list.drain(..range.start.min(list.len()));
            list.len() as u32
        }
        let record = self.record(index);
        let (fields, solutions) =
            (record.own(|it| it.fields_end), record.own(|it| it.solutions_end));
        let puzzle = record.puzzle_index().map_or(0..0, |index| index..index + 1);
        keep(&mut self.classic, puzzle.clone());
        keep(&mut self.on_board, puzzle);
        keep(&mut self.entries, index..index + 1);
        let entry = &mut self.entries[0];
        entry.content = entry.content.map(|_| 0);
        entry.fields_end = keep(&mut self.fields, fields);
        entry.solutions_end = keep(&mut self.solutions, solutions);
    }
}

impl<'a, P: Into<PuzzleView<'a>>> FromIterator<P> for Records {
    fn from_iter<I: IntoIterator<Item = P>>(puzzles: I) -> Self {
        Self::with_solutions(1, puzzles.into_iter().map(|puzzle| (puzzle.into(), None)))
    }
}

impl Records {
    /// The records of puzzles that each may claim a solution, or have a prediction, as if they stood on
    /// the lines from `first_line` on. [`Solver::answer_records`](crate::Solver::answer_records) takes them.
    pub fn with_solutions<'a>(
        first_line: u64,
        pairs: impl IntoIterator<Item = (PuzzleView<'a>, Option<PuzzleView<'a>>)>,
    ) -> Self {
        Self::of_pairs(first_line, &pairs.into_iter().collect::<Vec<_>>())
    }

    fn of_pairs(first_line: u64, pairs: &[(PuzzleView, Option<PuzzleView>)]) -> Self {
        let mut records =
            Self { extras: Extras { fields: false, solutions: true }, ..Self::default() };
        let all_classic = pairs.iter().all(|(puzzle, _)| puzzle.board().is_classic());
        let owned = |view: PuzzleView| {
            let classic = view.classic().filter(|_| all_classic);
            classic.map_or_else(|| AnyPuzzle::OnBoard(view.into()), AnyPuzzle::Classic)
        };
        for (line, &(puzzle, solution)) in (first_line..).zip(pairs) {
            if let Some(solution) = solution {
                let is_alike = solution.board() == puzzle.board();
                records.add_solution(if is_alike {
                    Ok(owned(solution))
                } else {
                    Err(Cause::Misfit("a grid of another board".into()))
                });
            }
            records.push(line, 0..0, Ok(owned(puzzle)));
        }
        records
    }
}

impl fmt::Debug for Records {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}
