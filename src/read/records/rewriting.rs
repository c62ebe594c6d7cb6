//! Writing a record as it was, with other grids in place of its own.
//!
//! The parsers keep no places. So a grid is found again as a run of tokens that spell its cells, and
//! just those tokens change. That keeps quotes, frames, brackets and the kind of blank in every form,
//! and also changes any other copy of the grid in the record, such as one in a prompt.

use std::ops::Range;

use super::Record;
use super::spellings::{SpelledCell, Spelling};
use crate::notation::Notation;
use crate::puzzle::{PuzzleView, each_bit};
use crate::read::Form;

/// One place where a record spells a grid, and the text to put there.
struct Edit {
    grid: usize,
    span: Range<usize>,
    text: Vec<u8>,
}

impl Record<'_> {
    /// Appends the record with `puzzle` in place of its own, and `solutions` in place of those that it
    /// claims. Returns false, with nothing written, if some of them cannot be found in its text.
    pub(crate) fn rewrite_to<'a>(
        self,
        out: &mut Vec<u8>,
        puzzle: PuzzleView<'a>,
        solutions: impl Iterator<Item = PuzzleView<'a>>,
    ) -> bool {
        let old = self.view().into_iter().chain(self.readable_claims());
        let grids: Vec<[PuzzleView; 2]> =
            old.zip([puzzle].into_iter().chain(solutions)).map(|(old, new)| [old, new]).collect();
        let mut text = Vec::new();
        self.copy_to(&mut text);
        let mut edits = edits(&text, &grids, self.info().form);
        // A full puzzle reads just as its solution does. Only its own place may change then.
        if grids[1..].iter().any(|[old, _]| *old == grids[0][0]) && !grids[0][1].is_full() {
            let place = usize::from(self.info().has_solution_first).min(edits.len());
            edits = edits.into_iter().skip(place).take(1).collect();
        }
        let is_found = |[old, new]: &[PuzzleView; 2]| {
            old == new || edits.iter().any(|it| grids[it.grid][0] == *old)
        };
        if !grids.iter().all(is_found) {
            return false;
        }
        let mut copied = 0;
        for edit in edits {
            out.extend_from_slice(&text[copied..edit.span.start]);
            out.extend_from_slice(&edit.text);
            copied = edit.span.end;
        }
        out.extend_from_slice(&text[copied..]);
        true
    }
}

/// The edits for all `grids`, each the old and the new, in the order of `text`. None overlap.
fn edits(text: &[u8], grids: &[[PuzzleView; 2]], form: Form) -> Vec<Edit> {
    let mut edits = Vec::new();
    for spelling in Spelling::likely_in(text, grids[0][0], form) {
        let tokens = spelling.tokens(text, &Notation::new(grids[0][0].board()));
        for (grid, [old, new]) in grids.iter().enumerate() {
            let touches = |left: Option<&SpelledCell>, right: Option<&SpelledCell>| {
                left.zip(right).is_some_and(|(left, right)| left.span.end == right.span.start)
            };
            for (start, run) in tokens.windows(old.board().cells()).enumerate() {
                if run.iter().zip(old.cells()).all(|(token, cell)| token.candidates == cell)
                    && !touches(tokens[..start].last(), run.first())
                    && !touches(run.last(), tokens.get(start + run.len()))
                {
                    let span = run[0].span.start..run[run.len() - 1].span.end;
                    edits.push(Edit { grid, span, text: respelled(text, run, spelling, *new) });
                }
            }
        }
    }
    // The sort is stable, so of two spellings of one place the likelier stays.
    edits.sort_by_key(|edit| edit.span.start);
    edits.dedup_by(|later, earlier| later.span.start < earlier.span.end);
    edits
}

/// The text of `run` with the cells of `new`, each spelled as the run spells one of its kind.
fn respelled(text: &[u8], run: &[SpelledCell], spelling: Spelling, new: PuzzleView) -> Vec<u8> {
    let (board, written) = (new.board(), |token: &SpelledCell| &text[token.span.clone()]);
    let givens = || run.iter().filter(|token| token.candidates.is_power_of_two());
    let symbol = |bit: usize| board.symbols()[bit];
    let has_symbol = |token: &SpelledCell| {
        written(token)
            .iter()
            .any(|it| it.eq_ignore_ascii_case(&symbol(token.candidates.ilog2() as usize)))
    };
    let (has_numbers, has_marks) = (!givens().all(has_symbol), new.has_pencil_marks());
    let model = givens().next().map_or(&b""[..], written);
    let (quote, tail) = (
        if model.starts_with(b"\"") { "\"" } else { "" },
        if model.ends_with(b".0") { ".0" } else { "" },
    );
    let is_listed = text[run[0].span.end..run[1].span.start].contains(&b',');
    let usual_blank = if is_listed && symbol(0) != b'0' { "0" } else { "." };
    let blank = run.iter().find(|token| token.candidates == board.all_digits()).map(written);

    let (mut out, mut copied) = (Vec::with_capacity(2 * run.len()), run[0].span.start);
    for (token, cell) in run.iter().zip(new.cells()) {
        out.extend_from_slice(
            &text[std::mem::replace(&mut copied, token.span.end)..token.span.start],
        );
        if let Some(blank) = blank.filter(|_| cell == board.all_digits()) {
            out.extend(blank);
            continue;
        }
        out.extend(quote.bytes());
        match spelling {
            Spelling::Marks => out.extend(
                (0..board.size()).map(|bit| if cell >> bit & 1 == 1 { symbol(bit) } else { b'.' }),
            ),
            _ if cell == board.all_digits() && !has_marks => {
                out.extend_from_slice(usual_blank.as_bytes())
            }
            _ if has_numbers => {
                out.extend((cell.ilog2() + u32::from(symbol(0) != b'0')).to_string().bytes())
            }
            _ => out.extend(each_bit(cell).map(symbol)),
        }
        out.extend(tail.bytes().chain(quote.bytes()));
    }
    out
}
