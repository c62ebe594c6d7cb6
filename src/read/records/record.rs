//! One record, and its fields.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use super::{Entry, Records};
use crate::notation::Cause;
use crate::puzzle::{Board, CELLS, PuzzleView};
use crate::read::roles::{FieldValue, states_rules};
use crate::read::{Form, InputError, InputInfo, xml};
use crate::text::to_text;

/// A column, key or attribute of a [`Record`], other than its puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Field<'a> {
    /// The column's name. The text beside a puzzle, or above a grid, is called `label`.
    pub name: &'a str,
    /// What the record has there.
    pub value: &'a str,
    /// Whether `value` is JSON other than a string, rather than text.
    pub is_json: bool,
}

impl Field<'_> {
    pub(crate) const LABEL: &'static str = "label";
    pub(crate) const RULES: &'static str = "rules";

    /// Whether it gives rules that are applied.
    pub(crate) fn states_rules(self) -> bool {
        self.is_null() || states_rules(self.name, FieldValue::Text(self.value.as_bytes()))
    }

    pub(crate) fn is_null(self) -> bool {
        self.is_json && self.value == "null"
    }
}

/// One puzzle of an input with all that stands beside it, or a malformed one.
#[derive(Clone, Copy)]
pub struct Record<'a> {
    pub(super) records: &'a Records,
    pub(super) index: usize,
}

impl<'a> Record<'a> {
    /// The line where the record starts, or where it goes wrong. Lines count from 1.
    pub fn line(self) -> u64 {
        self.info().line_in_file(self.entry().line)
    }

    /// The [name](crate::Input::name) of its input.
    pub fn input(self) -> &'a str {
        &self.info().name
    }

    /// The puzzle.
    ///
    /// # Errors
    ///
    /// If the record is malformed, or has a rule that is not applied.
    pub fn puzzle(self) -> Result<PuzzleView<'a>, InputError> {
        match self.entry().content {
            Ok(index) => Ok(self.records.puzzles.get(index as usize)),
            Err(index) => Err(self.error(&self.records.causes[index as usize])),
        }
    }

    /// The solution that the record claims, if it has one, or why that cannot be read. It may be
    /// wrong. Of several, it is the first wrong one, if any is.
    pub fn solution(self) -> Option<Result<PuzzleView<'a>, InputError>> {
        Some(self.claim()?.map_err(|cause| self.error(cause)))
    }

    /// As [`solution`](Self::solution), without the cost of an error.
    pub(crate) fn claim(self) -> Option<Result<PuzzleView<'a>, &'a Cause>> {
        let wrong = self.claims().find(|&claim| self.claims().len() > 1 && self.is_wrong(claim));
        wrong.or(self.claims().next())
    }

    /// Whether the record is well formed, but has a rule that is not applied, or a board on which the task
    /// cannot be done.
    pub fn is_unsupported(self) -> bool {
        self.cause().is_some_and(Cause::is_unsupported)
    }

    /// The board of the puzzle, or without one that of the input.
    #[inline]
    pub(crate) fn board(self) -> &'a Board {
        self.view().map_or(&self.info().board, PuzzleView::board)
    }

    #[inline]
    pub(crate) fn has_claim(self) -> bool {
        self.claims().len() > 0
    }

    /// The solutions that the record claims, without those that are malformed.
    pub(crate) fn readable_claims(self) -> impl Iterator<Item = PuzzleView<'a>> {
        self.claims().flatten()
    }

    /// The label and the other columns, in their order.
    pub fn fields(self) -> impl Iterator<Item = Field<'a>> + Clone {
        let Records { fields, field_text, .. } = self.records;
        fields[self.own(|entry| entry.fields_end)].iter().map(|field| Field {
            name: &field_text[field.name.clone()],
            value: &field_text[field.value.clone()],
            is_json: field.is_json,
        })
    }

    /// The value of the first field with this `name`.
    pub fn field(self, name: &str) -> Option<&'a str> {
        self.fields().find(|field| field.name == name).map(|field| field.value)
    }

    /// The text beside the puzzle or above its grid, or the column `label`.
    pub fn label(self) -> Option<&'a str> {
        self.field(Field::LABEL)
    }

    /// The label and the other short fields on one line, as a heading for the puzzle. A full grid among them
    /// is left out, since it would give the solution away.
    pub fn title(self) -> String {
        let board = self.view().map_or(Board::classic(), PuzzleView::board);
        let is_grid = |text: &str| {
            let is_digit = |it: char| {
                it.to_digit(10).is_some_and(|it| (1..=board.size()).contains(&(it as usize)))
            };
            let mut cells = text.chars().filter(|it| it.is_alphanumeric());
            cells.clone().count() == board.cells() && (board.size() > 9 || cells.all(is_digit))
        };
        let shown = self.fields().filter(|field| !field.value.is_empty() && !field.is_null());
        let words = shown.filter_map(|Field { name, value, .. }| match name {
            Field::LABEL => Some(without_words(value, is_grid)).filter(|label| !label.is_empty()),
            _ => (value.len() < CELLS && !is_grid(value)).then(|| format!("{name}={value}")),
        });
        words.collect::<Vec<String>>().join(" ")
    }

    /// The record as it was written, after any decompression and decoding.
    pub fn as_written(self) -> &'a [u8] {
        &self.records.written[self.span()]
    }

    /// The record's place in its block.
    pub(crate) fn index(self) -> usize {
        self.index
    }

    pub(crate) fn info(self) -> &'a Arc<InputInfo> {
        &self.records.info
    }

    /// The puzzle's place among those of the valid records, if the record is valid.
    #[inline]
    pub(crate) fn puzzle_index(self) -> Option<usize> {
        self.entry().content.ok().map(|index| index as usize)
    }

    /// As [`puzzle`](Self::puzzle), without the cost of an error.
    #[inline]
    pub(crate) fn view(self) -> Option<PuzzleView<'a>> {
        self.puzzle_index().map(|index| self.records.puzzles.get(index))
    }

    /// Whether the record claims a solution that is not one.
    #[inline]
    pub(crate) fn has_wrong_solution(self) -> bool {
        !self.records.claims.is_empty() && self.claims().any(|it| self.is_wrong(it))
    }

    #[inline]
    fn is_wrong(self, claim: Result<PuzzleView, &Cause>) -> bool {
        !claim.is_ok_and(|grid| self.view().is_some_and(|it| grid.solves(it)))
    }

    /// Appends the record as it was written, in UTF-8 and so that another may follow it.
    pub(crate) fn copy_to(self, out: &mut Vec<u8>) {
        let (text, form) = (to_text(self.as_written()), self.info().form);
        let text = if form == Form::Xml { xml::as_element(&text).into() } else { text };
        let folders = self.records.enclosures.get(self.index);
        folders.inspect(|it| out.extend(it.start.bytes()));
        out.extend_from_slice(text.as_bytes());
        if !text.ends_with('\n') {
            out.push(b'\n');
        }
        folders.inspect(|it| out.extend(it.end.bytes()));
        if self.records.solved_in_key.contains(&self.index) {
            self.readable_claims()
                .for_each(|grid| out.extend(format!("Solution: {grid}\n").bytes()));
        }
        if form == Form::Text && text.trim_end().contains('\n') {
            out.push(b'\n');
        }
    }

    pub(in crate::read) fn line_in_block(self) -> u64 {
        self.entry().line
    }

    pub(in crate::read) fn span(self) -> Range<usize> {
        self.entry().span.start as usize..self.entry().span.end as usize
    }

    pub(in crate::read) fn cause(self) -> Option<&'a Cause> {
        self.entry().content.err().map(|index| &self.records.causes[index as usize])
    }

    pub(in crate::read) fn error(self, cause: &Cause) -> InputError {
        let mut error = InputError::new(Some(self.line()), cause).settled_by(cause.setting());
        error.is_unsupported = cause.is_unsupported();
        error.of_input(&self.info().name)
    }

    #[inline]
    fn claims(self) -> impl ExactSizeIterator<Item = Result<PuzzleView<'a>, &'a Cause>> {
        let Records { claims, grids, causes, .. } = self.records;
        let claim = |slot: &Result<u32, u32>| {
            slot.map(|it| grids.get(it as usize)).map_err(|it| &causes[it as usize])
        };
        claims[self.own(|entry| entry.claims_end)].iter().map(claim)
    }

    #[inline]
    pub(super) fn entry(self) -> &'a Entry {
        &self.records.entries[self.index]
    }

    /// The record's part of a list, given where each record's part ends.
    #[inline]
    pub(super) fn own(self, end: impl Fn(&Entry) -> u32) -> Range<usize> {
        let before = self.index.checked_sub(1).map(|index| &self.records.entries[index]);
        before.map_or(0, &end) as usize..end(self.entry()) as usize
    }
}

impl fmt::Debug for Record<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Record");
        fields.field("line", &self.line()).field("puzzle", &self.puzzle()).finish_non_exhaustive()
    }
}

/// `text` without the words that are `unwanted`, and without the separators that they would leave behind.
fn without_words(text: &str, unwanted: impl Fn(&str) -> bool) -> String {
    let is_sign = |it: char| !it.is_alphanumeric();
    let kept: String = text.split_inclusive(is_sign).filter(|word| !unwanted(word)).collect();
    if kept.len() < text.len() {
        kept.trim_end_matches([' ', '\t', ',', ';', ':', '=', '|']).into()
    } else {
        kept
    }
}
