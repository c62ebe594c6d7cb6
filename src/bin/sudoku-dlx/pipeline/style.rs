//! How answers are written. Some of it is known only once the first records have been read.

use std::sync::{Condvar, Mutex, OnceLock, PoisonError};
use std::time::Duration;

use sudoku_dlx::internal::Record;
use sudoku_dlx::internal::write::Columns;

use super::{Column, Plan};
use crate::flags::{BatchFlags, Format};
use crate::output::Output;

/// How long a first puzzle waits to learn whether it is the only one.
const PATIENCE: Duration = Duration::from_millis(100);

pub struct Style {
    format: Mutex<Option<Format>>,
    is_settled: Condvar,
    shows_fields: bool,
    is_prose: bool,
    pub has_colour: bool,
    pub is_quiet: bool,
    /// What `csv` and `jsonl` have after the puzzle.
    pub added: Vec<Column>,
    columns: OnceLock<Columns>,
}

impl Style {
    pub fn new(flags: &BatchFlags, plan: &Plan, output: &Output, inputs: usize) -> Self {
        let is_open = output.is_terminal() && plan.keep.is_none();
        let format = flags.format.or((!is_open).then_some(Format::Line));
        let stats: &[Column] = match format {
            Some(Format::Jsonl) if flags.output.stats => &[Column::Stats],
            Some(Format::Csv) if flags.output.stats => &[Column::Guesses, Column::Iterations],
            _ => &[],
        };
        let file: &[Column] = if inputs > 1 { &[Column::File] } else { &[] };
        Self {
            format: Mutex::new(format),
            is_settled: Condvar::new(),
            shows_fields: format != Some(Format::Line) || plan.is_prose,
            is_prose: plan.is_prose,
            has_colour: output.has_colour(),
            is_quiet: flags.output.quiet,
            added: [&[Column::Status], &plan.columns[..], stats, file].concat(),
            columns: OnceLock::new(),
        }
    }

    pub fn shows_fields(&self) -> bool {
        self.shows_fields
    }

    /// Chooses the format for a terminal, unless it is chosen already.
    pub fn settle(&self, has_several: bool) {
        let mut format = self.format.lock().unwrap_or_else(PoisonError::into_inner);
        format.get_or_insert(if has_several { Format::Line } else { Format::Grid });
        self.is_settled.notify_all();
    }

    /// The format for a block with records. A puzzle that nothing follows soon counts as alone.
    pub fn format(&self) -> Format {
        let format = self.format.lock().unwrap_or_else(PoisonError::into_inner);
        let waited =
            self.is_settled.wait_timeout_while(format, PATIENCE, |format| format.is_none());
        *waited.unwrap_or_else(PoisonError::into_inner).0.get_or_insert(Format::Grid)
    }

    /// Whether answers in this format have a blank line between them.
    pub fn has_paragraphs(&self, format: Format) -> bool {
        matches!(format, Format::Grid | Format::Marks) || format == Format::Line && self.is_prose
    }

    /// The columns. The first call fixes them, with those of the record `first`.
    pub fn fix_columns(&self, first: Option<Record>) -> &Columns {
        let names = || self.added.iter().map(|column| column.name()).collect();
        self.columns.get_or_init(|| Columns::new(names(), first))
    }

    pub fn columns(&self) -> &Columns {
        self.fix_columns(None)
    }
}
