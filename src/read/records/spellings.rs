//! The ways in which the text of a record may spell cells.

use std::ops::Range;

use crate::notation::Notation;
use crate::puzzle::PuzzleView;
use crate::read::Form;

/// The blanks that a grid of characters may have. Only `.` and `0` may be mixed.
const BLANKS: [&[u8]; 10] = [b"", b".0", b".", b"0", b"-", b"_", b"*", b"x", b"X", b"?"];
/// The candidates of a token that is no cell, and so ends a run.
const NO_CELL: u32 = u32::MAX;

/// A stretch of a record, and the cell that it would stand for.
pub struct SpelledCell {
    pub span: Range<usize>,
    pub candidates: u32,
}

#[derive(Clone, Copy)]
pub enum Spelling {
    /// A character for each cell, with these blanks. All other characters are passed over.
    Characters(&'static [u8]),
    /// A field for each cell between these bytes, as in arrays and in tables. It may be empty.
    Fields(&'static [u8]),
    /// A word for each cell: spaced numbers, or pencil marks.
    Words,
    /// A character for each candidate of each cell.
    Marks,
}

impl Spelling {
    /// Those that `text` has enough of the bytes for, to spell `puzzle` or its solution.
    pub fn likely_in(text: &[u8], puzzle: PuzzleView, form: Form) -> Vec<Self> {
        let mut counts = [0; 256];
        text.iter().for_each(|&byte| counts[usize::from(byte)] += 1);
        let count =
            |bytes: &[u8]| bytes.iter().map(|&byte| counts[usize::from(byte)]).sum::<usize>();
        let (board, cells) = (puzzle.board(), puzzle.cells());
        let blanks = cells.clone().filter(|&cell| cell == board.all_digits()).count();
        let has_all = |kinds: &&[u8]| {
            kinds.is_empty() || count(kinds) >= blanks && kinds.chunks(1).all(|it| count(it) > 0)
        };
        let mut likely: Vec<_> = BLANKS.into_iter().filter(has_all).map(Self::Characters).collect();
        let ends: &[u8] = if form == Form::Json { b"," } else { b",;\t|\n" };
        let others = [
            (Self::Fields(ends), count(ends) + 1 >= cells.len()),
            (Self::Words, count(b" ,;\t|\n\\") + 1 >= cells.len()),
            (Self::Marks, text.len() >= board.size() * cells.len()),
        ];
        likely.extend(others.into_iter().filter(|&(_, is_likely)| is_likely).map(|(it, _)| it));
        likely
    }

    pub fn tokens(self, text: &[u8], notation: &Notation) -> Vec<SpelledCell> {
        let (board, size) = (notation.board(), notation.board().size());
        // The letter of an escape such as `\n` is part of no cell.
        let is_escaped = |at: usize| at > 0 && text[at - 1] == b'\\';
        let word = |span: Range<usize>| SpelledCell {
            candidates: notation.candidates_in(&text[span.clone()]).unwrap_or(NO_CELL),
            span,
        };
        match self {
            Self::Characters(blanks) => {
                let mut cells = [NO_CELL; 256];
                blanks.iter().for_each(|&blank| cells[usize::from(blank)] = board.all_digits());
                for case in [u8::to_ascii_lowercase, u8::to_ascii_uppercase, u8::clone] {
                    board
                        .symbols()
                        .iter()
                        .zip(0..)
                        .for_each(|(it, bit)| cells[usize::from(case(it))] = 1 << bit);
                }
                let mut tokens = Vec::with_capacity(text.len());
                let all = (0..text.len()).map(|at| SpelledCell {
                    span: at..at + 1,
                    candidates: cells[usize::from(text[at])],
                });
                tokens.extend(
                    all.filter(|it| it.candidates != NO_CELL && !is_escaped(it.span.start)),
                );
                tokens
            }
            Self::Fields(ends) => {
                let fields = spans(text, &|at| ends.contains(&text[at])).into_iter();
                fields.map(|field| word(within_brackets(text, field))).collect()
            }
            Self::Words => {
                let is_gap = |at: usize| {
                    is_escaped(at)
                        || !text[at].is_ascii_alphanumeric() && !b".-_*?".contains(&text[at])
                };
                let is_rule = |span: &Range<usize>| {
                    span.len() != 1 && text[span.clone()].iter().all(|it| b"-.*".contains(it))
                };
                spans(text, &is_gap).into_iter().filter(|span| !is_rule(span)).map(word).collect()
            }
            Self::Marks => {
                let words =
                    spans(text, &|at| !notation.is_symbol(text[at]) && !b".0".contains(&text[at]))
                        .into_iter();
                let cell = |start: usize| SpelledCell {
                    span: start..start + size,
                    candidates: (0..size)
                        .map(|bit| u32::from(notation.is_symbol(text[start + bit])) << bit)
                        .sum(),
                };
                words
                    .filter(|word| word.len() == size * board.cells())
                    .flat_map(|word| word.step_by(size))
                    .map(cell)
                    .collect()
            }
        }
    }
}

/// The stretches of `text` between the bytes that are gaps, empty ones too.
fn spans(text: &[u8], is_gap: &dyn Fn(usize) -> bool) -> Vec<Range<usize>> {
    let (ends, mut start) = ((0..text.len()).filter(|&at| is_gap(at)).chain([text.len()]), 0);
    ends.map(|end| std::mem::replace(&mut start, end + 1)..end).collect()
}

/// A `field` without the key and brackets that may open it, and those that may close it.
fn within_brackets(text: &[u8], field: Range<usize>) -> Range<usize> {
    let start = text[field.clone()]
        .iter()
        .rposition(|&it| it == b'[')
        .map_or(field.start, |at| field.start + at + 1);
    let length = text[start..field.end].iter().take_while(|&&it| it != b']').count();
    let inner = text[start..start + length].trim_ascii_end();
    let length = inner.trim_ascii_start().len();
    start + inner.len() - length..start + inner.len()
}
