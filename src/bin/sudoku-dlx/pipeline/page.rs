//! Formats the answers to one block, inside a worker.

use std::ops::{ControlFlow, Range};

use sudoku_dlx::internal::write::{self, Value, printable, walkthrough};
use sudoku_dlx::internal::{Class, Outlet, Record, Records, Work};
use sudoku_dlx::{BoardPuzzle, Classes, Puzzle};

use super::reader::{Event, Portion};
use super::totals::Totals;
use super::{Answer, Column, Kind, Run};
use crate::flags::Format;

/// `rate` has one for each technique.
const MOST_COLUMNS: usize = 48;

/// A puzzle that may turn out to be the only one of a run.
pub enum Only {
    Classic(Puzzle),
    OnBoard(BoardPuzzle),
}

/// Output that is ready for the writer.
#[derive(Default)]
pub struct Sheet {
    pub text: Vec<u8>,
    /// Lines for standard error.
    pub messages: String,
    pub totals: Totals,
    /// Parts of the text that stay only if their class is new. They are not in the totals yet.
    classes: Vec<(Class, Range<usize>)>,
    pub position: u64,
    /// The first record's puzzle.
    pub first: Option<Only>,
    /// Set if Ctrl-C stopped the last record, with its count so far.
    pub partial: Option<u64>,
}

impl Sheet {
    /// Drops the records whose class has been `seen`, and adds the others to it.
    pub fn keep_new(&mut self, seen: &mut Classes) {
        let (mut read, mut written) = (0, 0);
        for (class, span) in self.classes.drain(..) {
            let is_new = seen.insert_class(class);
            self.totals.add(if is_new { Kind::Ok } else { Kind::Duplicate }, Work::default());
            let kept = read..if is_new { span.end } else { span.start };
            self.text.copy_within(kept.clone(), written);
            (read, written) = (span.end, written + kept.len());
        }
        self.text.drain(written..read);
    }
}

pub struct Page<'a> {
    run: &'a Run,
    portion: &'a Portion,
    pub(super) records: &'a Records,
    outlet: &'a Outlet<Event<Sheet>>,
    format: Format,
    sheet: Sheet,
}

impl<'a> Page<'a> {
    pub(super) fn new(
        run: &'a Run,
        portion: &'a Portion,
        records: &'a Records,
        outlet: &'a Outlet<Event<Sheet>>,
    ) -> Self {
        let has_records = records.iter().len() > 0;
        let mut sheet = Self::blank_sheet(run, portion);
        (sheet.totals.skipped, sheet.totals.numbered) = (records.skipped, records.numbered);
        sheet.totals.has_text = !has_records && !portion.block.text().trim_ascii().is_empty();
        let on_board = || records.on_board().first().cloned().map(Only::OnBoard);
        sheet.first = records.puzzles().first().copied().map(Only::Classic).or_else(on_board);
        Self {
            run,
            portion,
            records,
            outlet,
            format: if has_records { run.style.format() } else { Format::Line },
            sheet,
        }
    }

    fn blank_sheet(run: &Run, portion: &Portion) -> Sheet {
        Sheet {
            text: run.texts.take().unwrap_or_default(),
            position: portion.position,
            ..Sheet::default()
        }
    }

    /// The puzzles of the valid records.
    pub fn puzzles(&self) -> &'a [Puzzle] {
        self.records.puzzles()
    }

    pub fn format(&self) -> Format {
        self.format
    }

    /// The index of the input that the records are from.
    pub fn input(&self) -> usize {
        self.portion.input
    }

    pub fn has_colour(&self) -> bool {
        self.run.style.has_colour
    }

    /// Whether the format has room for solutions and reasons beside a verdict.
    pub fn shows_detail(&self) -> bool {
        self.format != Format::Line
    }

    /// The bytes that wait for [`flush`](Self::flush).
    pub fn pending(&self) -> usize {
        self.sheet.text.len()
    }

    /// Answers the malformed records, and lets `answer` do the others. It is given the record with
    /// its puzzle and that puzzle's index.
    #[inline]
    pub fn for_each(
        &mut self,
        mut answer: impl FnMut(&mut Self, Record<'a>, usize, &'a Puzzle) -> ControlFlow<()>,
    ) {
        for record in self.wanted_records() {
            match record.puzzle() {
                Ok((index, puzzle)) if answer(self, record, index, puzzle).is_break() => return,
                Ok(_) => {}
                Err(cause) => self.refuse(record, &cause.to_string()),
            }
        }
    }

    #[inline]
    pub(super) fn wanted_records(&self) -> impl Iterator<Item = Record<'a>> + use<'a> {
        let (skip, take) = self.portion.only.map_or((0, usize::MAX), |index| (index, 1));
        self.records.iter().skip(skip).take(take)
    }

    #[cold]
    pub(super) fn refuse(&mut self, record: Record, cause: &str) {
        self.say(record, cause);
        let mut answer = Answer::new(Kind::Invalid, Work::default());
        answer.fault = Some(cause);
        _ = self.put(record, &answer);
    }

    /// Says something that is no error, unless quiet is wanted.
    pub(super) fn note(&mut self, record: Record, message: &str) {
        if !self.run.style.is_quiet {
            self.say(record, message);
        }
    }

    fn say(&mut self, record: Record, message: &str) {
        let name = &self.run.inputs[self.portion.input].name;
        self.sheet.messages += &printable(&format!("{name}:{}: {message}", record.line()));
        self.sheet.messages.push('\n');
    }

    /// Writes and counts a record's answer. Breaks if Ctrl-C cut it short.
    #[inline(always)]
    pub fn put(&mut self, record: Record, answer: &Answer) -> ControlFlow<()> {
        if answer.kind != Kind::Partial || answer.count.is_some() {
            self.write(record, answer);
        }
        self.count(answer)
    }

    /// Writes a record that the writer drops if it has seen its class before.
    pub fn put_if_new(&mut self, record: Record, class: Class) {
        let start = self.sheet.text.len();
        self.write(record, &Answer::new(Kind::Ok, Work::default()));
        self.sheet.classes.push((class, start..self.sheet.text.len()));
    }

    /// Counts a record that a filter cannot judge, and says so.
    pub fn leave_out(&mut self, record: Record, answer: &Answer) -> ControlFlow<()> {
        if answer.kind != Kind::Partial {
            self.note(record, &format!("left out: {}", answer.brief()));
        }
        self.count(answer)
    }

    /// Adds a record's answer to the totals. Breaks if Ctrl-C cut it short.
    #[inline(always)]
    pub fn count(&mut self, answer: &Answer) -> ControlFlow<()> {
        self.sheet.totals.add(answer.kind, answer.work);
        if answer.kind == Kind::Partial {
            self.sheet.partial = Some(answer.count.unwrap_or(0));
            return ControlFlow::Break(());
        }
        ControlFlow::Continue(())
    }

    /// Writes an answer, or one of several to the same record.
    #[inline(always)]
    pub fn write(&mut self, record: Record, answer: &Answer) {
        match (&self.run.plan.keep, self.format) {
            (Some(kinds), _) if kinds.contains(&answer.kind) => self.copy(record),
            (Some(_), _) => {}
            (None, Format::Csv | Format::Jsonl) => self.write_columns(record, answer),
            (None, Format::Line) if !self.run.plan.is_prose => self.write_line(record, answer),
            (None, Format::Html) => self.write_entry(record, answer),
            (None, _) => self.write_paragraph(record, answer),
        }
    }

    #[inline(always)]
    fn write_line(&mut self, record: Record, answer: &Answer) {
        let out = &mut self.sheet.text;
        match (answer.kind, answer.solutions, record.puzzle()) {
            (Kind::Solved, [solution], _) => return write::grid_line(out, solution),
            _ if answer.text.is_some() => return out.extend(answer.text.unwrap_or_default()),
            (Kind::Ok, _, Ok((_, puzzle))) => {
                return write::puzzle_line(out, answer.result.unwrap_or(puzzle));
            }
            (Kind::Unique, ..) => return out.extend_from_slice(b"unique\n"),
            (Kind::Exact, ..) => write::number(out, answer.count.unwrap_or(0)),
            (Kind::Limit | Kind::Partial | Kind::Estimate, ..) => {
                out.extend(answer.brief().bytes())
            }
            (kind, ..) => out.extend_from_slice(kind.word().as_bytes()),
        }
        out.push(b'\n');
        // The line has no room to name the cells.
        if answer.has_no_solution()
            && !self.run.style.is_quiet
            && let Some(clash) = record.puzzle().ok().and_then(|(_, puzzle)| puzzle.clash())
        {
            self.say(record, &clash.to_string());
        }
    }

    /// A paragraph ends in a blank line, which the writer drops from the last.
    fn write_paragraph(&mut self, record: Record, answer: &Answer) {
        let (out, has_colour) = (&mut self.sheet.text, self.run.style.has_colour);
        let puzzle = answer.result.or(record.puzzle().ok().map(|(_, puzzle)| puzzle));
        write::title(out, record);
        match (answer.text, self.format, puzzle) {
            (Some(text), ..) => out.extend_from_slice(text),
            (None, Format::Marks, Some(puzzle)) if answer.kind == Kind::Ok => {
                write::mark_rows(out, puzzle)
            }
            (None, Format::Grid, _) => {
                if let Some(puzzle) = puzzle {
                    let solution = answer.solutions.first().filter(|_| answer.kind == Kind::Solved);
                    write::grid(out, puzzle, solution, has_colour);
                }
                if !matches!(answer.kind, Kind::Ok | Kind::Solved) {
                    out.extend(printable(&answer.in_full(puzzle)).bytes().chain(*b"\n"));
                }
                if let &[first, second] = answer.solutions {
                    write::grids_compared(
                        out,
                        &[first, second].map(|it| Puzzle::from(it).into()),
                        has_colour,
                    );
                }
            }
            _ => self.write_line(record, answer),
        }
        self.sheet.text.push(b'\n');
    }

    fn write_entry(&mut self, record: Record, answer: &Answer) {
        let (out, puzzle) = (&mut self.sheet.text, record.puzzle().ok().map(|(_, puzzle)| puzzle));
        match answer.text {
            Some(entry) => out.extend_from_slice(entry),
            None => walkthrough::entry(out, record, None, &answer.in_full(puzzle)),
        }
    }

    fn write_columns(&mut self, record: Record, answer: &Answer) {
        let reason = answer.reason(record.puzzle().ok().map(|(_, puzzle)| puzzle));
        let Work { guesses, iterations } = answer.work;
        let bounds = answer.estimate.map(write::estimate_bounds);
        let bound = |index: usize| bounds.as_ref().map(|bounds| Value::Json(&bounds[index]));
        let solution = |index| {
            let on_board = || answer.board_solutions.get(index).map(Value::OnBoard);
            answer.solutions.get(index).map(Value::Grid).or_else(on_board)
        };
        let stats = [("guesses", guesses), ("iterations", iterations)];

        let (mut values, mut own) = ([Value::Absent; MOST_COLUMNS], answer.values.iter().copied());
        for (value, column) in values.iter_mut().zip(&self.run.style.added) {
            let content = match column {
                Column::Status => Some(Value::Text(answer.kind.word())),
                Column::Solution => solution(0),
                Column::SecondSolution => solution(1),
                Column::Count => answer.count.map(Value::Number),
                Column::Estimate => bound(0),
                Column::Low => bound(1),
                Column::High => bound(2),
                Column::Reason => reason.as_deref().map(Value::Text),
                Column::Stats => Some(Value::Counts(&stats)),
                Column::Guesses => Some(Value::Number(guesses)),
                Column::Iterations => Some(Value::Number(iterations)),
                Column::File => Some(Value::Text(&self.run.inputs[self.portion.input].name)),
                Column::Result(_) => answer.result.map(Value::Puzzle),
                Column::Own(_) => own.next(),
            };
            *value = content.unwrap_or(Value::Absent);
        }
        let (columns, values) = (self.run.style.columns(), &values[..self.run.style.added.len()]);
        match self.format {
            Format::Csv => columns.csv(&mut self.sheet.text, record, values),
            _ => columns.jsonl(&mut self.sheet.text, record, values),
        }
    }

    /// Writes the record as it was written.
    fn copy(&mut self, record: Record) {
        let (out, text) = (&mut self.sheet.text, &self.portion.block.text()[record.span()]);
        out.extend_from_slice(text);
        out.extend((!text.ends_with(b"\n")).then_some(b'\n'));
        let is_grid = self.portion.layout.is_text() && text.trim_ascii_end().contains(&b'\n');
        out.extend(is_grid.then_some(b'\n'));
    }

    /// Hands over what there is so far, which may wait for the writer. Breaks if it has gone.
    pub fn flush(&mut self) -> ControlFlow<()> {
        let sheet = std::mem::replace(&mut self.sheet, Self::blank_sheet(self.run, self.portion));
        match self.outlet.send(Event::Content(sheet)) {
            true => ControlFlow::Continue(()),
            false => ControlFlow::Break(()),
        }
    }

    pub(super) fn finish(self) -> Sheet {
        self.sheet
    }
}
