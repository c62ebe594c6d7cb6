//! Reading ahead until the board of an input is known.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::{FIRST_READ, Failed, Source, Supply, read_more, records_of};
use crate::input_error::InputError;
use crate::message::Setting;
use crate::puzzle::{Board, Rules};
use crate::read::{Form, Record, Records, board};

/// The bytes by which a board is told.
const SAMPLE: usize = 16 << 10;

impl Source<'_> {
    /// Takes the usual board if the first record is valid on it. Otherwise it reads ahead, and takes
    /// the board that does best on what it has.
    pub(super) fn find_board(&mut self, rules: &Rules) -> Result<(), InputError> {
        let usual =
            rules.board(rules.size().unwrap_or(9)).map_err(|error| InputError::new(None, error))?;
        let mut first_is_valid = None;
        let board = loop {
            let first =
                || self.sample(&usual, self.is_at_end).iter().next().map(|it| it.cause().is_none());
            first_is_valid = first_is_valid.or_else(first);
            if first_is_valid == Some(true) {
                break usual;
            }
            let has_all = self.is_at_end || self.rest.len() >= SAMPLE;
            if has_all || self.supply.stays_silent(Supply::PAUSE) {
                let is_over = self.is_at_end || !has_all;
                match board::detect(rules, usual.clone(), |board| self.sample(board, is_over)) {
                    Ok(board) if has_all || self.is_sure_of(&board) => break board,
                    Err(doubt) if has_all => {
                        return Err(InputError::new(None, doubt).settled_by(Setting::Boxes));
                    }
                    _ => {}
                }
            }
            let length = self.rest.len();
            // An error will come again, after the records before it have been answered.
            let read = read_more(&mut self.input, &mut self.rest, length, FIRST_READ);
            self.rest.truncate(length + read.as_ref().unwrap_or(&0));
            match read {
                Ok(read) => self.is_at_end = read == 0,
                Err(error) => {
                    self.input = Box::new(Failed(Some(error)));
                    break usual;
                }
            }
        };
        let info = self.info_mut();
        info.assumes_boxes = rules.assume_boxes_of(&board);
        info.announced = info.announced.filter(|_| board.is_written_as_classic());
        info.board = Some(board).filter(|board| !board.is_classic());
        Ok(())
    }

    /// Whether what has come before a pause is whole records on `board`, and cannot be the first rows
    /// of a larger grid.
    fn is_sure_of(&self, board: &Board) -> bool {
        /// A word of this length is no row of any board, and no puzzle on one near in size to 9 x 9.
        const DAMAGED_CLASSIC: RangeInclusive<usize> = 66..=98;
        let is_sure = |record: Record| {
            let text = self.rest[record.span()].trim_ascii();
            let longest = text.split(|byte| b" \t\n,;|".contains(byte)).map(<[u8]>::len).max();
            match record.view() {
                None => {
                    board.size() == 9 && longest.is_some_and(|it| DAMAGED_CLASSIC.contains(&it))
                }
                // So few cells on one line may be a row.
                Some(puzzle) if board.cells() <= *Rules::SIZES.end() && !text.contains(&b'\n') => {
                    longest >= Some(board.cells()) && puzzle.clues() >= board.size()
                }
                Some(_) => true,
            }
        };
        let is_whole = self.rest.ends_with(b"\n") || self.schema.info.form != Form::Text;
        is_whole && self.sample(board, true).iter().next().is_some_and(is_sure)
    }

    /// The records that the start of the input has on `board`, if `is_over` with nothing to follow.
    fn sample(&self, board: &Board, is_over: bool) -> Records {
        let mut schema = (*self.schema).clone();
        Arc::make_mut(&mut schema.info).board = Some(board.clone()).filter(|it| !it.is_classic());
        let start = &self.rest[..self.rest.len().min(SAMPLE)];
        records_of(Arc::new(schema), start, is_over && self.rest.len() <= SAMPLE)
    }
}
