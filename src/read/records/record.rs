//! One record, and its fields.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use super::{Entry, Records};
use crate::input_error::InputError;
use crate::puzzle::{AnyPuzzle, CELLS, PuzzleView};
use crate::read::{Cause, Form, InputInfo, xml};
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
    /// If the record is malformed.
    pub fn puzzle(self) -> Result<PuzzleView<'a>, InputError> {
        match self.entry().content {
            Ok(index) => Ok(self.records.puzzle(index as usize)),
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
        let claims = self.claims();
        let wrong = claims.iter().find(|claim| claims.len() > 1 && self.is_wrong(claim));
        Some(wrong.or(claims.first())?.as_ref().map(AnyPuzzle::view))
    }

    #[inline]
    pub(crate) fn has_claim(self) -> bool {
        !self.claims().is_empty()
    }

    /// The solutions that the record claims, without those that are malformed.
    pub(crate) fn readable_claims(self) -> impl Iterator<Item = PuzzleView<'a>> {
        self.claims().iter().flatten().map(AnyPuzzle::view)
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

    /// The label and the other short fields on one line, as a heading for the puzzle.
    pub fn title(self) -> String {
        let shown = self.fields().filter(|field| !field.value.is_empty() && !field.is_null());
        let words = shown.filter_map(|Field { name, value, .. }| match name {
            Field::LABEL => Some(value.into()),
            _ => (value.len() < CELLS).then(|| format!("{name}={value}")),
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
        self.puzzle_index().map(|index| self.records.puzzle(index))
    }

    /// Whether the record claims a solution that is not one.
    #[inline]
    pub(crate) fn has_wrong_solution(self) -> bool {
        !self.records.solutions.is_empty() && self.claims().iter().any(|it| self.is_wrong(it))
    }

    #[inline]
    fn is_wrong(self, claim: &Result<AnyPuzzle, Cause>) -> bool {
        !claim.as_ref().is_ok_and(|grid| self.view().is_some_and(|it| grid.view().solves(it)))
    }

    /// Appends the record as it was written, in UTF-8 and so that another may follow it.
    pub(crate) fn copy_to(self, out: &mut Vec<u8>) {
        let (text, form) = (to_text(self.as_written()), self.info().form);
        let text = if form == Form::Xml { xml::as_element(&text).into() } else { text };
        out.extend_from_slice(text.as_bytes());
        if !text.ends_with('\n') {
            out.push(b'\n');
        }
        if form == Form::Text && text.trim_end().contains('\n') {
            out.push(b'\n');
        }
    }

    /// A copy of the puzzle, or of why there is none.
    pub(in crate::read) fn content(self) -> Result<AnyPuzzle, Cause> {
        let Records { classic, on_board, causes, .. } = self.records;
        let index = self.entry().content.map_err(|it| causes[it as usize].clone())? as usize;
        let on_board = || AnyPuzzle::OnBoard(on_board[index].clone());
        Ok(classic.get(index).map_or_else(on_board, |&puzzle| AnyPuzzle::Classic(puzzle)))
    }

    /// Whether the record is valid and has no blank.
    pub(in crate::read) fn is_full(self) -> bool {
        self.view().is_some_and(PuzzleView::is_full)
    }

    pub(in crate::read) fn span(self) -> Range<usize> {
        self.entry().span.start as usize..self.entry().span.end as usize
    }

    pub(in crate::read) fn cause(self) -> Option<&'a Cause> {
        self.entry().content.err().map(|index| &self.records.causes[index as usize])
    }

    pub(in crate::read) fn error(self, cause: &Cause) -> InputError {
        let error = InputError::new(Some(self.line()), cause).settled_by(cause.setting());
        error.of_input(&self.info().name)
    }

    #[inline]
    pub(super) fn claims(self) -> &'a [Result<AnyPuzzle, Cause>] {
        &self.records.solutions[self.own(|entry| entry.solutions_end)]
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
