//! Records in running text: one to a line, or as grids, among titles, comments and prose.

mod cut;
mod item;
mod labels;
mod pairing;
mod rules;
mod shape;

use std::ops::Range;

use fearless_simd::{Simd, dispatch};

pub use cut::{TextCutter, mentions_a_solution};
pub use item::TextItem;
pub use pairing::Pairing;
pub use shape::{RowShape, TextLayout};

use super::Records;
use super::info::Remark;
use super::roles::Interpreter;
use crate::notation::plain::{first_line, is_plain_ascii};
use crate::notation::rule_signs::names_a_cell;
use crate::notation::setters::has_setter_form;
use crate::notation::{Notation, Scanned, Scanner, has_usual_blank, read_usual, read_usual_with};
use crate::puzzle::{CELLS, Puzzle};

/// A block of bare lines is searched for a solution below its puzzle only this far.
const RECORDS_WATCHED: usize = 16;

/// Reads the text of one block.
pub struct TextReader<'a> {
    pub interpreter: &'a Interpreter<'a>,
    pub layout: &'a TextLayout,
    pub text: &'a [u8],
    pub pairing: Pairing<'a>,
}

impl TextReader<'_> {
    /// Adds the records of the text, which starts and ends between records.
    pub fn parse(&self, line: u64, records: &mut Records) {
        let (text, notation) = (self.text, self.interpreter.notation);
        let mut scanner = Scanner::new(notation, text, line);
        let (mut items, mut gap_start) = (self.pairing.earlier.to_vec(), (line, 0));
        let lacks_boxes = notation.board().boxes().is_some_and(|(rows, _)| rows == 1);
        let has_usual_way =
            !lacks_boxes && self.pairing.is_by_neighbours_alone(self) && self.layout.rule.is_none();
        // The usual way takes a run of plain lines, but for its first and its last: what stands around
        // those may bear on them.
        let mut may_take_usual_way = has_usual_way && items.is_empty();
        loop {
            if may_take_usual_way && starts_with_usual_line(notation, &text[scanner.next.1..]) {
                self.store(std::mem::take(&mut items), gap_start, scanner.next.1, records);
                let (next, before) = (scanner.next, records.len());
                scanner.next = match notation.board().is_classic() {
                    true => {
                        dispatch!(fearless_simd::Level::new(), simd => add_usual_lines(simd, text, next, records))
                    }
                    false => add_usual_lines_on_board(notation, text, next, records),
                };
                if scanner.next.1 < text.len() && records.len() > before {
                    scanner.next = records.take_back_usual().unwrap_or(scanner.next);
                }
                gap_start = scanner.next;
            }
            let (count, (number, start)) = (items.len(), scanner.next);
            if first_line(&text[start..]).contains(&0) {
                records.remark(number, Remark::NulBytes);
            }
            if !scanner.step(false, &mut |piece| take(piece, &mut items, records)) {
                break;
            }
            let ends_with_puzzle =
                items.len() > count && items.last().is_some_and(TextItem::is_open);
            may_take_usual_way =
                has_usual_way && ends_with_puzzle && scanner.open_since().is_none();
        }
        scanner.finish(&mut |piece| take(piece, &mut items, records));
        self.store(items, gap_start, text.len(), records);
        note_solution_below(records);
    }

    /// Adds `items` as records. They lie between the line and offset `start`, and `end`.
    fn store(&self, items: Vec<TextItem>, start: (u64, usize), end: usize, records: &mut Records) {
        for item in self.paired(items, start, end, &mut records.late) {
            if item.is_solved_in_key {
                records.solved_in_key.push(records.len());
            }
            if item.has_more_lines {
                records.mark_uncarried();
            }
            records.add_label(&item.spelled.label);
            item.spelled.solutions.iter().for_each(|solution| records.add_claim(solution));
            records.push(item.spelled.line, item.spelled.span, &item.spelled.puzzle);
        }
    }
}

fn take(piece: Scanned, items: &mut Vec<TextItem>, records: &mut Records) {
    match piece {
        Scanned::Puzzle(spelled) => items.push(spelled.into()),
        Scanned::Prose => records.skipped += 1,
        Scanned::Numbered => records.numbered += 1,
    }
}

/// As [`add_usual_lines`], on a board other than the classic one.
fn add_usual_lines_on_board(
    notation: &Notation,
    text: &[u8],
    (mut number, mut start): (u64, usize),
    records: &mut Records,
) -> (u64, usize) {
    while let Some((puzzle, length)) = notation.usual_line(&text[start..]) {
        records.push_owned(number, start..start + length, puzzle);
        (number, start) = (number + 1, start + length);
    }
    (number, start)
}

fn starts_with_usual_line(notation: &Notation, text: &[u8]) -> bool {
    if !notation.board().is_classic() {
        return notation.usual_line(text).is_some();
    }
    usual_length(text, false).is_some() && read_usual(&text[..CELLS], &mut { Puzzle::EMPTY })
}

/// Notes a bare full grid that solves the puzzle above it, and is yet a record of its own.
fn note_solution_below(records: &mut Records) {
    let pairs = records.iter().zip(records.iter().skip(1)).take(RECORDS_WATCHED);
    let mut below = pairs.filter(|(above, below)| {
        above
            .view()
            .zip(below.view())
            .is_some_and(|(puzzle, grid)| !puzzle.is_full() && grid.solves(puzzle))
    });
    let line = below.next().map(|(_, record)| record.line_in_block());
    drop(below);
    line.into_iter().for_each(|line| records.remark(line, Remark::SolutionBelow));
}

/// Adds puzzles in the usual spelling, and returns the number and the start of the first other line.
#[inline(always)]
fn add_usual_lines<S: Simd>(
    simd: S,
    text: &[u8],
    (mut number, mut start): (u64, usize),
    records: &mut Records,
) -> (u64, usize) {
    let wants_labels = records.wanted.fields;
    while let Some((length, label)) = usual_length(&text[start..], wants_labels)
        && records.start_usual(
            &text[start..start + CELLS],
            None,
            #[inline(always)]
            |cells, puzzle| read_usual_with(simd, cells, puzzle),
        )
    {
        if !label.is_empty() {
            records.add_label(&String::from_utf8_lossy(&text[start..][label]));
        }
        records.end_usual(number, start..start + length);
        (number, start) = (number + 1, start + length);
    }
    (number, start)
}

/// The length of the first line, if it is 81 bytes and at most a plain label. With it comes the place of
/// the label, if that is wanted.
#[inline(always)]
fn usual_length(text: &[u8], wants_label: bool) -> Option<(usize, Range<usize>)> {
    let (cells, rest) = text.split_first_chunk::<CELLS>()?;
    // In a map of regions, each corner repeats a neighbour. In a puzzle only blanks do, which are alike.
    let repeats = |corner: usize, a: usize, b: usize| {
        (cells[corner] == cells[a]) | (cells[corner] == cells[b])
    };
    if (cells[0] != cells[80]) & repeats(0, 1, 9) & repeats(80, 79, 71) {
        return None;
    }
    match rest {
        [b'\n', ..] => Some((CELLS + 1, 0..0)),
        [b'\r', b'\n', ..] => Some((CELLS + 2, 0..0)),
        // The label of a full grid may call it a solution.
        rest @ [b' ' | b'\t' | b',' | b';', ..] if has_usual_blank(cells) => {
            let line = first_line(rest);
            let is_kept = |byte: &u8| !byte.is_ascii_whitespace() && !b",;:|".contains(byte);
            let ends = wants_label
                .then(|| line.iter().position(is_kept).zip(line.iter().rposition(is_kept)))
                .flatten();
            let label = ends.map_or(0..0, |(first, last)| CELLS + first..CELLS + last + 1);
            is_plain_label(line).then_some((CELLS + line.len(), label))
        }
        _ => None,
    }
}

/// Whether `label` is a few letters and then a number, as most are. That is quicker to see than that it is plain.
#[inline(always)]
fn is_short_and_simple(label: &[u8]) -> bool {
    let is_word = |byte: &&u8| byte.is_ascii_alphabetic() || b" \t,;_-".contains(byte);
    let number = &label[label.iter().take(12).take_while(is_word).count()..];
    label.len() < 12
        && matches!(
            number[number.iter().take_while(|it| b"0123456789.".contains(it)).count()..],
            [b'\n'] | [b'\r', b'\n']
        )
}

/// Whether `label` is too plain to hold a grid or to state a rule.
fn is_plain_label(label: &[u8]) -> bool {
    // The name of a rule has three letters or more, unlike that in `ED=7.1/1.2`.
    let may_name_rule = || {
        label.iter().any(|it| b"=:~".contains(it))
            && label.windows(3).any(|it| it.iter().all(u8::is_ascii_alphabetic))
    };
    is_short_and_simple(label)
        || label.len() < CELLS
            && is_plain_ascii(label)
            && !Notation::classic().has_puzzle_word(label)
            && !may_name_rule()
            && !has_setter_form(label)
            && !names_a_cell(label)
}
