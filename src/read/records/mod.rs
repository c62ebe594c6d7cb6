//! The records of one block. All storage is reused, so a valid classic record allocates nothing.

mod building;
mod leaving;
mod record;
mod rewriting;
mod spellings;

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

pub use leaving::Extent;
pub use record::{Field, Record};

use super::info::Remarks;
use super::xml::Enclosure;
use super::{InputInfo, Prediction, ReadCounts};
use crate::cover::Unsupported;
use crate::notation::{Cause, Notation};
use crate::puzzle::{PuzzleList, PuzzleView};

/// What a reader is to find besides the puzzles.
#[derive(Clone, Copy, Debug, Default)]
pub struct Wanted {
    /// Labels and other columns.
    pub fields: bool,
    /// The solutions that records claim.
    pub solutions: bool,
    /// Whether the answers rest on those, so that a solution without a puzzle is refused.
    pub checks: bool,
    /// The first thing that an output of this extent lacks.
    pub left_out: Option<Extent>,
}

/// What came for a puzzle only after that had been handed on, as after a pause in a pipe.
#[derive(Clone, Debug)]
pub enum Late {
    /// A solution on this line, with its fault if it is wrong.
    Solution(u64, Option<String>),
    /// A rule of this name.
    Rule(u64, String),
}

impl fmt::Display for Late {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Solution(_, None) => {
                write!(f, "this solution came after its puzzle was answered, and is right")
            }
            Self::Solution(_, Some(fault)) => {
                write!(f, "this solution came after its puzzle was answered, and is wrong: {fault}")
            }
            Self::Rule(_, name) => write!(
                f,
                "the rule {name:?} came after its puzzle was answered, so that answer does not hold"
            ),
        }
    }
}

struct StoredField {
    name: Range<usize>,
    value: Range<usize>,
    is_json: bool,
}

#[derive(Clone)]
struct Entry {
    line: u64,
    span: Range<u32>,
    /// The index of the puzzle, or of the cause.
    content: Result<u32, u32>,
    /// Where this record's fields and claims end. They start where the last record's end.
    fields_end: u32,
    claims_end: u32,
}

/// A run of records from one input.
///
/// Puzzles that are already in memory collect into one, with their numbers from 1 as their lines.
#[derive(Default)]
pub struct Records {
    pub(super) wanted: Wanted,
    pub(super) info: Arc<InputInfo>,
    /// The block as it was written.
    pub(super) written: Vec<u8>,
    entries: Vec<Entry>,
    puzzles: PuzzleList,
    causes: Vec<Cause>,
    /// Each solution or prediction, as an index of `grids` or of `causes`.
    claims: Vec<Result<u32, u32>>,
    grids: PuzzleList,
    fields: Vec<StoredField>,
    field_text: String,
    /// The indices of the records that have something which neither puzzle nor fields hold.
    uncarried: Vec<usize>,
    /// The indices of the records whose solutions stand in an answer key, outside their own text.
    pub(super) solved_in_key: Vec<usize>,
    /// In XML, the elements around each record.
    pub(super) enclosures: Vec<Arc<Enclosure>>,
    pub(crate) late: Vec<Late>,
    /// See [`ReadCounts`].
    pub(super) skipped: u64,
    pub(super) numbered: u64,
    pub(super) empty_solutions: u64,
    pub(super) has_only_text: bool,
    pub(super) first_left_out: Option<u64>,
    remarks: Remarks,
}

impl Records {
    /// The records of puzzles that each may claim a solution, or have a prediction, as if they stood on
    /// the lines from `first_line` on. [`Solver::answer_records`](crate::Solver::answer_records) takes them.
    pub fn with_solutions<'a>(
        first_line: u64,
        pairs: impl IntoIterator<Item = (PuzzleView<'a>, Option<PuzzleView<'a>>)>,
    ) -> Self {
        let mut records = Self::default();
        for (line, (puzzle, solution)) in (first_line..).zip(pairs) {
            let Self { grids, causes, claims, .. } = &mut records;
            claims.extend(solution.map(|grid| building::store(grids, causes, Ok(grid))));
            records.push_view(line, 0..0, Ok(puzzle));
        }
        records
    }

    /// Every record, valid or not, in order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Record<'_>> + Clone {
        (0..self.len()).map(|index| self.record(index))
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
        self.puzzles.iter()
    }

    #[inline]
    pub(crate) fn list(&self) -> &PuzzleList {
        &self.puzzles
    }

    /// Whether every record has a puzzle, and none claims a wrong solution.
    pub(crate) fn is_faultless(&self) -> bool {
        self.puzzles.len() == self.len()
            && (self.claims.is_empty() || !self.iter().any(Record::has_wrong_solution))
    }

    #[inline]
    pub(crate) fn record(&self, index: usize) -> Record<'_> {
        Record { records: self, index }
    }

    pub(crate) fn counts(&self) -> ReadCounts {
        let Self {
            skipped, numbered, empty_solutions, has_only_text, first_left_out, remarks, ..
        } = *self;
        let records = self.len() as u64;
        ReadCounts {
            records,
            skipped,
            numbered,
            empty_solutions,
            has_only_text,
            first_left_out,
            remarks,
        }
    }

    /// Gives each record that is not classic the puzzle that `admit` makes of its own, or takes that away.
    pub(crate) fn admit(
        &mut self,
        admit: impl for<'a> Fn(PuzzleView<'a>) -> Result<PuzzleView<'a>, Unsupported>,
    ) {
        let others = self.puzzles.others().iter().map(|(_, puzzle)| puzzle.view());
        // Only a drawing can make `admit` search, which is then not to be done twice.
        if others
            .into_iter()
            .all(|it| it.further.is_none_or(|it| it.stray_drawing.is_none()) && admit(it).is_ok())
        {
            return;
        }
        let old = std::mem::take(&mut self.puzzles);
        for Entry { content, .. } in &mut self.entries {
            let Ok(index) = *content else { continue };
            let puzzle =
                admit(old.get(index as usize)).map_err(|it| Cause::Unserved(it.to_string()));
            *content =
                building::store(&mut self.puzzles, &mut self.causes, puzzle.as_ref().copied());
        }
    }

    /// Gives each record one of the `predictions`, in place of what it claims.
    pub(crate) fn set_predictions(&mut self, predictions: &[Prediction]) {
        let mut notation = Notation::new(&self.info.board);
        self.claims.clear();
        for (index, prediction) in predictions.iter().enumerate() {
            let board = self.record(index).board();
            if board != notation.board() {
                notation = Notation::new(board);
            }
            prediction.value().read_reply(&notation).inspect(|claim| self.add_claim(claim));
            self.entries[index].claims_end = self.claims.len() as u32;
        }
    }

    /// Drops all records but the one at `index`.
    pub(crate) fn keep_only(&mut self, index: usize) {
        let record = self.record(index);
        let (fields, claims) = (record.own(|it| it.fields_end), record.own(|it| it.claims_end));
        let (entry, puzzles) = (record.entry().clone(), record.view().into_iter().collect());
        let (fields_end, claims_end) = (fields.len() as u32, claims.len() as u32);
        self.fields.drain(..fields.start);
        self.claims.drain(..claims.start);
        self.enclosures.drain(..index.min(self.enclosures.len()));
        for marked in [&mut self.uncarried, &mut self.solved_in_key] {
            *marked = Vec::from_iter(marked.contains(&index).then_some(0));
        }
        self.entries =
            vec![Entry { content: entry.content.map(|_| 0), fields_end, claims_end, ..entry }];
        self.puzzles = puzzles;
    }
}

impl<'a, P: Into<PuzzleView<'a>>> FromIterator<P> for Records {
    fn from_iter<I: IntoIterator<Item = P>>(puzzles: I) -> Self {
        Self::with_solutions(1, puzzles.into_iter().map(|puzzle| (puzzle.into(), None)))
    }
}

impl fmt::Debug for Records {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}
