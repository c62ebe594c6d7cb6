//! Telling the board of an input, by reading a sample on each board that it might have.

use std::sync::Arc;

use super::boxes::better_boxes;
use super::form::sniff;
use super::{ReadOptions, Schema};
use crate::message::Setting;
use crate::notation::Cause;
use crate::notation::plain::first_line;
use crate::notation::setters::has_setter_form;
use crate::puzzle::{Board, PuzzleView, Rules, usual_boxes};
use crate::read::pending::Pending;
use crate::read::source::records_of;
use crate::read::{Form, InputError, Record, Records};

const LETTERS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXY";
const HEXADECIMAL: &str = "0123456789ABCDEF";
/// The bytes by which a board is told, or twice as many until they hold a record.
const SAMPLE: usize = 16 << 10;

/// How much of an input's sample has come.
#[derive(Clone, Copy, PartialEq)]
pub enum Arrival {
    /// More is on its way, so only what no further byte could change may be decided.
    Partial,
    /// The input is silent. A decision is checked again once the sample is whole.
    Paused,
    Whole,
}

/// An input as it reads on one board.
pub struct Trial {
    pub schema: Schema,
    pub records: Records,
}

/// How well a board reads a sample, in numbers of cells. Earlier fields count for more.
#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
struct Fit {
    without_clash: usize,
    valid: usize,
    /// The cells in records of the right size that are not valid. This only picks the better message.
    near: usize,
}

struct Sampler<'a> {
    head: Pending<'a>,
    arrival: Arrival,
    options: &'a Arc<ReadOptions>,
}

/// The schema of the input that starts with `head`, or `None` if it takes more text to tell.
pub fn decide(
    head: Pending,
    arrival: Arrival,
    options: &Arc<ReadOptions>,
) -> Result<Option<Schema>, InputError> {
    let (sampler, rules) = (Sampler { head, arrival, options }, &options.rules);
    let usual = rules.board(rules.size().unwrap_or(9)).map_err(|it| InputError::new(None, it))?;
    // A start that is valid on the usual board is as long as no record on any other.
    let is_settled = |trial: &Trial| {
        let is_setters = |it: &Record| has_setter_form(first_line(it.as_written().trim_ascii()));
        let first = trial.records.iter().find(|it| it.board().size() == usual.size());
        let is_valid = first.map_or(!trial.records.is_empty(), |it| {
            it.view().is_some() || it.is_unsupported() || is_setters(&it)
        });
        is_valid && (usual.size() == 9 || rules.has_shape())
            || rules.has_symbols() && rules.has_shape()
    };
    let trial = match sampler.trial(&usual, SAMPLE / 16) {
        Ok(Some(trial)) if is_settled(&trial) => return Ok(Some(trial.schema)),
        _ if arrival == Arrival::Partial => return Ok(None),
        _ => sampler.best_trial(&usual),
    };
    let mut trial = match trial {
        Ok(Some(trial)) if arrival == Arrival::Whole || sampler.is_sure(&trial) => trial,
        Err(error) if arrival == Arrival::Whole => return Err(error),
        _ => return Ok(None),
    };
    if !rules.has_shape() {
        refuse_unused_digits(&trial)?;
        trial = better_boxes(trial, |board| sampler.trial(board, SAMPLE).ok().flatten())?;
        let has_turnable_boxes = trial
            .schema
            .notation
            .board()
            .boxes()
            .is_some_and(|(rows, columns)| rows != columns && rows > 1)
            && trial.puzzles().any(|it| it.further.is_none());
        Arc::make_mut(&mut trial.schema.info).assumes_boxes = has_turnable_boxes;
    }
    Ok(Some(trial.schema))
}

impl Trial {
    /// The valid puzzles of the size of the board, but for those that state another shape themselves.
    pub fn puzzles(&self) -> impl Iterator<Item = PuzzleView<'_>> {
        self.records.puzzles().filter(|it| it.board().size() == self.schema.notation.board().size())
    }

    fn fit(&self, is_usual: bool) -> Fit {
        let (board, valid) = (self.schema.notation.board(), self.puzzles().count());
        let valid =
            valid + self.records.iter().filter(|it| it.is_unsupported() && is_usual).count();
        // A clash on the classic board is no reason to read the input as something rarer.
        let has_clash = |it: &PuzzleView| {
            !board.is_classic() && (it.clash().is_some() || it.cells().any(|it| it == 0))
        };
        let lines = |it: &Record| memchr::memchr_iter(b'\n', it.as_written()).count();
        let is_near = |it: &Record| match it.cause() {
            _ if it.is_unsupported() => !is_usual,
            Some(Cause::Stray { .. }) => {
                it.as_written().trim_ascii().len() == board.cells() || lines(it) == board.size()
            }
            cause => matches!(
                cause,
                Some(
                    Cause::UnevenBands
                        | Cause::CellValue { .. }
                        | Cause::DigitsFromZero(_)
                        | Cause::Ambiguous(_, Setting::Prediction)
                )
            ),
        };
        let near = self.records.iter().filter(is_near).count();
        let others = self.records.puzzles().count() - self.puzzles().count();
        if 2 * (valid + near) < self.records.len() - others && !is_usual {
            return Fit::default();
        }
        let [without_clash, valid, near] =
            [valid - self.puzzles().filter(has_clash).count(), valid, near]
                .map(|it| it * board.cells());
        Fit { without_clash, valid, near }
    }
}

impl Sampler<'_> {
    /// How the first `size` bytes read on `board`, or as many more as hold a record.
    fn trial(&self, board: &Board, mut size: usize) -> Result<Option<Trial>, InputError> {
        let Some(schema) = sniff(self.head, self.arrival, board, self.options)? else {
            return Ok(None);
        };
        let text = &self.head.bytes[schema.start..];
        loop {
            let is_all = size >= text.len();
            let is_over = is_all && (self.head.is_last || self.arrival == Arrival::Paused);
            let records = records_of(&schema, &text[..size.min(text.len())], is_over);
            if !records.is_empty() || is_all {
                return Ok(Some(Trial { schema, records }));
            }
            size *= 2;
        }
    }

    /// The trial that fits best, which is that on the `usual` board unless another does better.
    fn best_trial(&self, usual: &Board) -> Result<Option<Trial>, InputError> {
        let (rules, mut best) = (&self.options.rules, self.trial(usual, SAMPLE));
        let mut best_fit =
            best.as_ref().ok().and_then(Option::as_ref).map(|it| it.fit(true)).unwrap_or_default();
        let (mut best_board, mut rival) = (usual.clone(), None);
        for size in Rules::SIZES.filter(|&size| rules.size().is_none_or(|given| given == size)) {
            let mut has_misfits = false;
            for (rules, is_usual_shape) in readings(rules, size) {
                // Boxes of another shape can only mend records that nearly fit the usual one.
                let Some(board) =
                    (is_usual_shape || has_misfits).then(|| rules.board(size).ok()).flatten()
                else {
                    continue;
                };
                let Ok(Some(trial)) = self.trial(&board, SAMPLE) else { continue };
                if board.boxes() == Some((1, size))
                    && !self.options.rules.has_shape()
                    && trial.schema.info.form != Form::Text
                {
                    continue;
                }
                let fit = trial.fit(false);
                has_misfits = if is_usual_shape {
                    fit.valid < trial.records.len() * board.cells()
                        && trial
                            .records
                            .iter()
                            .any(|it| it.as_written().trim_ascii().contains(&b'\n'))
                } else {
                    has_misfits
                };
                if fit > best_fit && (is_usual_shape || fit.valid > best_fit.valid) {
                    (best, best_fit, best_board, rival) = (Ok(Some(trial)), fit, board, None);
                } else if fit == best_fit && fit.valid > 0 && size != best_board.size() {
                    rival = Some(board);
                }
            }
        }
        let Some(rival) = rival else { return best };
        let doubt =
            format!("this could be {best_board} or {rival}, and the shape of the boxes would tell");
        Err(InputError::new(None, doubt).settled_by(Setting::Boxes))
    }

    /// Whether what has come before a pause is whole records, and cannot be the first rows of a larger grid.
    fn is_sure(&self, Trial { schema, records }: &Trial) -> bool {
        let (board, text) = (schema.notation.board(), &self.head.bytes[schema.start..]);
        let is_sure = |record: Record| {
            let text = record.as_written().trim_ascii();
            let longest =
                text.split(|byte| b" \t\n,;|".contains(byte)).map(<[u8]>::len).max().unwrap_or(0);
            match record.view() {
                // A word of such a length is no row of any board, and no puzzle on one near in size to 9 x 9.
                None => board.size() == 9 && (66..=98).contains(&longest),
                // So few cells on one line may be a row.
                Some(puzzle) if board.cells() <= *Rules::SIZES.end() && !text.contains(&b'\n') => {
                    longest >= board.cells() && puzzle.clues() >= board.size()
                }
                Some(_) => true,
            }
        };
        (text.ends_with(b"\n") || schema.info.form != Form::Text)
            && records.iter().next().is_some_and(is_sure)
    }
}

/// The ways to complete `rules` for one size, the likeliest first, and whether each has the usual boxes.
fn readings(rules: &Rules, size: usize) -> impl Iterator<Item = (Rules, bool)> {
    let symbols =
        [(size == 16).then_some(HEXADECIMAL), Some(&LETTERS[..size])].into_iter().flatten();
    let spelled =
        symbols.filter(|_| !rules.has_symbols()).map(|symbols| rules.clone().symbols(symbols));
    let shapes = move |usual: Rules| {
        let heights =
            (2..size).filter(|&rows| size.is_multiple_of(rows) && size != 9 && !usual.has_shape());
        let others: Vec<_> =
            heights.map(|rows| (usual.clone().boxes(rows, size / rows), false)).collect();
        // A prime size has no boxes, so only a map below each grid can make a puzzle of it.
        let needs_map = usual_boxes(size).is_none() && !usual.has_shape();
        [(if needs_map { usual.boxes(1, size) } else { usual }, true)].into_iter().chain(others)
    };
    [rules.clone()].into_iter().chain(spelled).flat_map(shapes)
}

/// Fails if a large board has many givens and none above 9, as overlapping grids have.
fn refuse_unused_digits(trial: &Trial) -> Result<(), InputError> {
    let board = trial.schema.notation.board();
    let is_low = |it: PuzzleView| {
        it.clues() >= 3 * board.size() && it.digits().into_iter().all(|digit| digit <= 9)
    };
    if board.size() > 10 && trial.puzzles().next().is_some() && trial.puzzles().all(is_low) {
        let cause = format!(
            "a grid of {board} with digits only up to 9 is more likely overlapping grids, and not a samurai that can be read"
        );
        return Err(InputError::new(None, cause).settled_by(Setting::Boxes));
    }
    Ok(())
}
