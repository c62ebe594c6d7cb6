//! What is known of an input as a whole, at its start and at its end.

use std::ops::AddAssign;
use std::sync::Arc;

use super::source::LinesBefore;
use crate::message::{Message, Setting, Severity};
use crate::puzzle::Board;
use crate::read::InputError;
use crate::text::counted;

/// The kinds of input.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Form {
    /// Puzzles on one line, and grids.
    #[default]
    Text,
    /// A table with commas, semicolons or bars.
    Csv,
    /// A table with tabs.
    Tsv,
    /// JSON or JSON lines.
    Json,
    /// OpenSudoku XML.
    Xml,
}

/// What the start of an input has told.
#[derive(Clone, Default)]
pub struct InputInfo {
    pub name: Arc<str>,
    /// The input's place among those of its run, from 0.
    pub index: usize,
    pub form: Form,
    /// The board of the records that state none of their own.
    pub board: Board,
    /// Whether the claims of the records are predictions.
    pub has_predictions: bool,
    /// Whether the shape of the board's boxes was only assumed.
    pub assumes_boxes: bool,
    /// Whether solutions stand before their puzzles.
    pub has_solution_first: bool,
    /// What has to stand before records that are copied from the input.
    pub header: Vec<u8>,
    /// Whether anything but that header stands before the first block.
    pub has_preamble: bool,
    /// What has to stand after such records.
    pub footer: &'static str,
    /// The number of puzzles that the first line announces.
    pub announced: Option<u64>,
    /// The lines of prose before the first block.
    pub skipped: u64,
    /// Set for a shard that does not start its file.
    pub lines_before: Option<Arc<LinesBefore>>,
}

/// What the blocks of an input held.
#[derive(Clone, Copy, Default)]
pub struct ReadCounts {
    pub records: u64,
    /// Lines of prose that were passed over.
    pub skipped: u64,
    /// Titles that are bare numbers.
    pub numbered: u64,
    /// Valid records whose place for a solution is empty.
    pub empty_solutions: u64,
    /// Whether some block had text and no record.
    pub has_only_text: bool,
    /// The line of the first thing that the output lacks, if that was asked for.
    pub first_left_out: Option<u64>,
    pub remarks: Remarks,
}

/// Something about its records that is said once for each input.
#[derive(Clone, Copy)]
pub enum Remark {
    /// A full grid without a label solves the puzzle above it.
    SolutionBelow,
    /// Solutions belong to no one puzzle.
    Unpaired,
    NulBytes,
    /// A record lacks the key that the user has named for its solution or prediction.
    NoClaim,
}

/// The first remark of each kind, with its line.
#[derive(Clone, Copy, Default)]
pub struct Remarks([Option<(u64, Remark)>; 4]);

impl Remarks {
    pub fn add(&mut self, line: u64, remark: Remark) {
        self.0[remark as usize].get_or_insert((line, remark));
    }
}

impl AddAssign for ReadCounts {
    fn add_assign(&mut self, other: Self) {
        self.records += other.records;
        self.skipped += other.skipped;
        self.numbered += other.numbered;
        self.empty_solutions += other.empty_solutions;
        self.has_only_text |= other.has_only_text;
        other.remarks.0.iter().flatten().for_each(|&(line, it)| self.remarks.add(line, it));
    }
}

impl InputInfo {
    /// The line of the whole file that is the `line` of this shard of it.
    pub fn line_in_file(&self, line: u64) -> u64 {
        line + self.lines_before.as_ref().map_or(0, |lines| lines.count())
    }

    /// Whether records copied from both inputs make one readable file.
    pub fn is_like(&self, other: &Self) -> bool {
        let root = |info: &Self| info.header.split(|&byte| byte == b'\n').nth(1).map(Vec::from);
        (self.form, &self.board) == (other.form, &other.board)
            && (self.form == Form::Text
                || self.form == Form::Xml && root(self) == root(other)
                || self.header.trim_ascii_end() == other.header.trim_ascii_end())
    }

    pub fn message(&self, severity: Severity, line: Option<u64>, text: String) -> Message {
        Message { input: Some(Arc::clone(&self.name)), line, ..Message::new(severity, text) }
    }

    /// The note on what was assumed about the board, and might be otherwise.
    pub fn assumption(&self) -> Option<Message> {
        let board = Some(&self.board).filter(|_| self.assumes_boxes)?;
        let (rows, columns) = board.boxes()?;
        let text = format!("read as {board} with boxes of {rows} x {columns}");
        Some(Message { setting: Some(Setting::Boxes), ..self.message(Severity::Note, None, text) })
    }

    /// What the counts of a `block` have to say that those `before` it had not.
    pub fn remarks(&self, before: ReadCounts, block: ReadCounts) -> impl Iterator<Item = Message> {
        let kinds = before.remarks.0.into_iter().zip(block.remarks.0);
        kinds.filter_map(|(old, new)| new.filter(|_| old.is_none())).map(|(line, remark)| {
            let warning =
                |text: &str| self.message(Severity::Warning, Some(self.line_in_file(line)), text.into());
            match remark {
                Remark::Unpaired => warning("these solutions belong to no one puzzle, and are left out"),
                Remark::NulBytes => warning("NUL bytes, as a crash leaves where data was lost"),
                Remark::NoClaim => warning("a record lacks the key that was named for its solution or prediction"),
                Remark::SolutionBelow => {
                    let text = "a full grid solves the puzzle above it, but is read as a puzzle of its own";
                    let note = self.message(Severity::Note, None, text.into());
                    Message { setting: Some(Setting::Paired), ..note }
                }
            }
        })
    }

    /// Judges an input that has been read to its end. It may be no file of puzzles, or earn a warning.
    pub fn conclude(&self, counts: ReadCounts) -> Result<Option<Message>, InputError> {
        let failed = |cause| Err(InputError::new(None, cause).of_input(&self.name));
        let may_be_empty =
            !matches!(self.form, Form::Text | Form::Xml) || self.announced == Some(0);
        if let Some(error) = self.lines_before.as_ref().and_then(|lines| lines.error()) {
            return failed(format!("cannot count the lines before the shard: {error}"));
        } else if counts.records == 0 && counts.has_only_text && !may_be_empty {
            let size = self.board.size();
            let expected = format!("{} cells on a line, or {size} rows of {size}", size * size);
            return failed(format!("no puzzle found; expected {expected}"));
        }
        // Where puzzles are numbered, the first number is no count. Nor is the size of a lone grid.
        let is_size = |number: u64| {
            counts.records == 1
                && [self.board.size().isqrt(), self.board.size(), self.board.cells()]
                    .contains(&(number as usize))
        };
        let wrong = (self.announced)
            .filter(|&count| count != counts.records && counts.numbered <= 1 && !is_size(count));
        Ok(wrong.map(|count| {
            let (announced, found) = (counted(count, "puzzle"), counted(counts.records, "record"));
            let text = format!("the count line says {announced}, but the file has {found}");
            self.message(Severity::Warning, None, text)
        }))
    }
}
