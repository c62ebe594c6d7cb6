//! One answer as text, on any board and in any format.

use std::sync::{Condvar, Mutex, PoisonError};
use std::time::Duration;

use super::columns::{self, AnsweredRecord, Column};
use super::{WriteOptions, walkthrough};
use crate::logic::{Step, Technique};
use crate::puzzle::BoardPuzzle;
use crate::read::Record;
use crate::run::answer::{Answer, Detail, RecordStatus};
use crate::text::printable;
use crate::write::{Format, OutputTable, Prose, grid, number};

/// How long a first puzzle on a terminal waits to learn whether it is the only one.
const WAIT_FOR_SECOND_RECORD: Duration = Duration::from_millis(100);

/// What the answers of a task look like.
#[derive(Default)]
pub struct AnswerShape {
    pub columns: Vec<Column>,
    /// Whether an answer is a paragraph even in the format `line`.
    pub is_prose: bool,
    /// Whether the steps are few, and so can be shown in the pencil marks that they start from.
    pub is_hint: bool,
    /// Whether the task picks out unique puzzles, so that other verdicts are left out.
    pub is_filter: bool,
}

/// What should be said of an answer, and has no room in the format.
pub enum Aside {
    Detail(String),
    /// The answer could not be written.
    Failure(&'static str),
}

/// Turns the answers of one run into text.
pub struct Renderer {
    pub options: WriteOptions,
    pub table: OutputTable,
    columns: Vec<Column>,
    is_prose: bool,
    is_hint: bool,
    is_filter: bool,
    /// On a terminal, the format may be open until it is known whether there are several records.
    format: Mutex<Option<Format>>,
    format_chosen: Condvar,
}

impl Renderer {
    pub fn new(options: &WriteOptions, shape: AnswerShape) -> Self {
        let is_open = options.is_terminal && options.keep.is_none();
        Self {
            format: Mutex::new(options.format.or((!is_open).then_some(Format::Line))),
            format_chosen: Condvar::new(),
            options: options.clone(),
            table: OutputTable::new(shape.columns.iter().map(Column::name).collect()),
            columns: shape.columns,
            is_prose: shape.is_prose,
            is_hint: shape.is_hint,
            is_filter: shape.is_filter,
        }
    }

    /// The columns that `options` add to those of a task.
    pub fn stats_columns(options: &WriteOptions) -> &'static [Column] {
        match options.format {
            Some(Format::Jsonl) if options.has_stats => &[columns::STATS],
            Some(Format::Csv) if options.has_stats => &[columns::GUESSES, columns::ITERATIONS],
            _ => &[],
        }
    }

    /// Whether labels and other columns may be written.
    pub fn shows_fields(&self) -> bool {
        let format = *self.format.lock().unwrap_or_else(PoisonError::into_inner);
        format != Some(Format::Line) || self.is_prose
    }

    /// Chooses the format for a terminal, unless it is chosen already.
    pub fn choose_format(&self, has_several_records: bool) {
        let mut format = self.format.lock().unwrap_or_else(PoisonError::into_inner);
        format.get_or_insert(if has_several_records { Format::Line } else { Format::Grid });
        self.format_chosen.notify_all();
    }

    /// The format, once there is a record. A puzzle that nothing follows soon counts as alone.
    pub fn format(&self) -> Format {
        let format = self.format.lock().unwrap_or_else(PoisonError::into_inner);
        let is_open = |format: &mut Option<_>| format.is_none();
        let waited = self.format_chosen.wait_timeout_while(format, WAIT_FOR_SECOND_RECORD, is_open);
        *waited.unwrap_or_else(PoisonError::into_inner).0.get_or_insert(Format::Grid)
    }

    /// Whether each answer ends in a blank line, which the writer drops from the last.
    pub fn has_paragraphs(&self, format: Format) -> bool {
        let is_prose = format == Format::Line && self.is_prose;
        self.options.keep.is_none() && (matches!(format, Format::Grid | Format::Marks) || is_prose)
    }

    /// Appends `answer`.
    #[inline]
    pub fn render(
        &self,
        out: &mut Vec<u8>,
        format: Format,
        record: Record,
        answer: &Answer,
    ) -> Option<Aside> {
        match (answer.status, &self.options.keep, format) {
            (RecordStatus::Partial, ..) if answer.count().is_none() => {}
            (RecordStatus::None | RecordStatus::Multiple | RecordStatus::Timeout, ..)
                if self.is_filter =>
            {
                return Some(Aside::Detail(format!("left out: {answer}")));
            }
            _ if self.options.replaces => return replace(out, record, answer),
            (status, Some(kept), _) if kept.contains(&status) => record.copy_to(out),
            (RecordStatus::Outside | RecordStatus::Duplicate, ..) | (_, Some(_), _) => {}
            (.., Format::Csv | Format::Jsonl) => self.row(out, format, record, answer),
            (.., Format::Html) => walkthrough::entry(out, record, answer),
            _ => {
                match self.has_paragraphs(format) {
                    true => self.paragraph(out, format, record, answer),
                    false => self.line(out, record, answer),
                }
                if answer.blames_cells && format != Format::Grid {
                    return answer.reason().map(|reason| Aside::Detail(reason.into()));
                }
            }
        }
        None
    }

    /// Fixes the columns that a CSV carries over as those of the `first` record, unless they are fixed.
    pub fn fix_columns(&self, first: Record) {
        self.table.carry(columns::carried(first, first.board().rules_as_text().as_deref()));
    }

    fn row(&self, out: &mut Vec<u8>, format: Format, record: Record, answer: &Answer) {
        let (row, rules) = (AnsweredRecord { record, answer }, record.board().rules_as_text());
        let own = self.columns.iter().map(|column| column.value(row));
        match format {
            Format::Csv => self.table.csv(out, own, columns::carried(record, rules.as_deref())),
            _ => self.table.jsonl(out, own, columns::carried(record, rules.as_deref())),
        }
    }

    #[inline]
    fn line(&self, out: &mut Vec<u8>, record: Record, answer: &Answer) {
        let shown = match answer.status {
            RecordStatus::Solved => answer.solution(),
            RecordStatus::Ok => answer.puzzle().or_else(|| record.view()),
            _ => None,
        };
        match (&answer.detail, shown) {
            (Detail::Candidates(left), _) => left.marks.view().write_marks(out),
            (_, Some(puzzle)) => puzzle.write_line(out),
            (Detail::Steps(..), _) => return self.steps(out, answer, None),
            (Detail::Difficulty(it), _) => {
                let hardest = it.hardest().map_or("none", |technique| technique.name());
                out.extend(format!("{}\t{}\t{hardest}", it.rating(), it.level()).bytes());
            }
            (Detail::Level(level), _) => out.extend(level.name().bytes()),
            (Detail::Mistakes(_), _) => out.extend(answer.in_full().bytes()),
            (&Detail::Count(count), _) if answer.status == RecordStatus::Exact => {
                number(out, count)
            }
            (Detail::Count(_) | Detail::Estimate(_), _) => out.extend(answer.to_string().bytes()),
            _ => out.extend_from_slice(answer.status.name().as_bytes()),
        }
        out.push(b'\n');
    }

    fn paragraph(&self, out: &mut Vec<u8>, format: Format, record: Record, answer: &Answer) {
        let title = Some(record.title()).filter(|title| !title.is_empty());
        title.iter().for_each(|title| out.extend(format!("# {}\n", printable(title)).bytes()));
        let (left, colour) = (answer.candidates(), self.options.has_colour);
        // A record that only asks for a puzzle to be made has no text, and no grid worth showing.
        let own = || record.view().filter(|it| it.clues() > 0 || !record.as_written().is_empty());
        match (format, answer.puzzle().or_else(own), &answer.detail) {
            // A grid has no room for further rules, and must not pass for the whole puzzle.
            (_, Some(puzzle), _)
                if answer.status == RecordStatus::Ok
                    && left.is_none()
                    && puzzle.further.is_some() =>
            {
                self.line(out, record, answer)
            }
            (Format::Marks, Some(puzzle), _) if answer.status == RecordStatus::Ok => {
                grid::mark_rows(out, left.unwrap_or(puzzle));
            }
            (Format::Grid, Some(puzzle), Detail::Candidates(left)) => {
                grid::candidate_grid(
                    out,
                    puzzle,
                    left.marks.view(),
                    left.reduction.as_ref(),
                    colour,
                );
            }
            (Format::Grid, Some(puzzle), Detail::Steps(steps, _)) if self.options.is_terminal => {
                // Only the digits are needed to see a full house or a hidden single.
                let rests_on_marks = |step: &Step| {
                    !matches!(step.technique(), Technique::FullHouse | Technique::HiddenSingle)
                };
                match self.is_hint && steps.steps().iter().any(rests_on_marks) {
                    true => grid::hint_grid(out, &puzzle.digits(), steps, colour),
                    false => grid::labelled_grid(out, puzzle, colour),
                }
                self.caption(out, answer);
            }
            (Format::Grid, puzzle, _) => {
                let solution = answer.solution().filter(|_| answer.status == RecordStatus::Solved);
                if let Some(puzzle) = puzzle {
                    let shown = solution.unwrap_or(puzzle);
                    grid::grid(out, puzzle, shown, colour);
                }
                self.caption(out, answer);
            }
            _ => self.line(out, record, answer),
        }
        out.push(b'\n');
    }

    /// What stands under a grid.
    fn caption(&self, out: &mut Vec<u8>, answer: &Answer) {
        let text = match &answer.detail {
            _ if matches!(answer.status, RecordStatus::Ok | RecordStatus::Solved) => return,
            Detail::Steps(..) => return self.steps(out, answer, self.options.width),
            Detail::Difficulty(it) => {
                let hardest = it.hardest().map_or("none", |technique| technique.name());
                format!("{}, {}; hardest technique: {hardest}", it.rating(), it.level())
            }
            Detail::Level(level) => level.to_string(),
            _ => answer.in_full(),
        };
        out.extend(printable(&text).bytes().chain(*b"\n"));
        if let [Some(first), Some(second)] = &answer.solutions {
            grid::grids_compared(out, [first.view(), second.view()], self.options.has_colour);
        }
    }

    fn steps(&self, out: &mut Vec<u8>, answer: &Answer, width: Option<usize>) {
        let Detail::Steps(explanation, summary) = &answer.detail else { return };
        Prose { folds_singles: !self.options.explains_singles, width }.write(out, explanation);
        summary.iter().for_each(|summary| out.extend(summary.bytes().chain(*b"\n")));
    }
}

/// Appends `record` with the puzzle of `answer` in place of its own, or else as it is.
fn replace(out: &mut Vec<u8>, record: Record, answer: &Answer) -> Option<Aside> {
    let aside = match (answer.puzzle(), &answer.detail) {
        (Some(puzzle), Detail::Carried(solutions)) => {
            if record.rewrite_to(out, puzzle, solutions.iter().map(BoardPuzzle::view)) {
                return None;
            }
            Some(Aside::Failure(
                "a grid in this spelling cannot be replaced; convert the file first",
            ))
        }
        _ if record.view().is_none() => None,
        _ => Some(Aside::Detail(format!("left as it was: {answer}"))),
    };
    record.copy_to(out);
    aside
}
