//! What a worker hands to the writer.

use std::ops::Range;

use sudoku_dlx::internal::{Class, Work};
use sudoku_dlx::{BoardPuzzle, Classes, Puzzle};

use super::Kind;
use super::totals::Totals;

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
    pub classes: Vec<(Class, Range<usize>)>,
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
