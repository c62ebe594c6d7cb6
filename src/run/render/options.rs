//! How answers are to be written.

use crate::read::Extent;
use crate::run::answer::RecordStatus;
use crate::write::Format;

/// How answers are written. The default is plain [lines](Format::Line).
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct WriteOptions {
    pub(crate) format: Option<Format>,
    pub(crate) keep: Option<Vec<RecordStatus>>,
    pub(crate) replaces: bool,
    pub(crate) memory: Option<usize>,
    pub(crate) width: Option<usize>,
    pub(crate) has_colour: bool,
    pub(crate) has_stats: bool,
    pub(crate) explains_singles: bool,
    pub(crate) is_terminal: bool,
    pub(crate) replaces_input: bool,
}

impl WriteOptions {
    /// The default options.
    pub fn new() -> Self {
        Self::default()
    }

    /// Writes in this format.
    pub fn format(self, format: Format) -> Self {
        Self { format: Some(format), ..self }
    }

    /// In place of answers, copies the records that have one of these statuses, as they were written.
    pub fn keep(self, statuses: &[RecordStatus]) -> Self {
        Self { keep: Some(statuses.into()), ..self }
    }

    /// In place of answers, copies every record as it was written, but with the puzzle that was made
    /// for its own, and with its solution changed to match. A record that got none stays as it is.
    pub fn replace(self) -> Self {
        Self { replaces: true, ..self.keep(RecordStatus::ALL) }
    }

    /// Lets a [sort](crate::Task::sort) hold this many bytes, in place of 4 GiB. It needs the text of
    /// all records, and 24 bytes for each.
    pub fn memory(self, bytes: usize) -> Self {
        Self { memory: Some(bytes), ..self }
    }

    /// Says that the output is to take the place of an input. [`Totals::loss`](crate::Totals::loss) then
    /// tells whether anything would be lost with that.
    pub fn in_place(self) -> Self {
        Self { replaces_input: true, ..self }
    }

    /// What the output holds of each record that it has, if that is to be watched.
    pub(crate) fn watched_extent(&self) -> Option<Extent> {
        let extent = match self.format {
            _ if self.copies_records() => Extent::AsWritten,
            Some(Format::Csv | Format::Jsonl) => Extent::PuzzleAndFields,
            Some(Format::Grid | Format::Marks) => Extent::PuzzleAndLabel,
            _ => Extent::Puzzle,
        };
        self.replaces_input.then_some(extent)
    }

    /// Whether records are copied, in place of answers.
    pub fn copies_records(&self) -> bool {
        self.keep.is_some()
    }

    /// Breaks the steps under a grid at this column.
    pub fn width(self, columns: usize) -> Self {
        Self { width: Some(columns), ..self }
    }

    /// Whether grids have ANSI colours.
    pub fn colour(self, has_colour: bool) -> Self {
        Self { has_colour, ..self }
    }

    /// Whether tables have each record's search work.
    pub fn stats(self, has_stats: bool) -> Self {
        Self { has_stats, ..self }
    }

    /// Whether every single has its reason. Otherwise a run of them is folded into one list.
    pub fn singles(self, explains_singles: bool) -> Self {
        Self { explains_singles, ..self }
    }

    /// Whether the output goes to a terminal. Control characters of the input are then spelled out,
    /// and a run of just one puzzle is a grid unless a format is set. The grid above steps has
    /// labels, and that above a hint shows the pencil marks that it rests on.
    pub fn terminal(self, is_terminal: bool) -> Self {
        Self { is_terminal, ..self }
    }
}
