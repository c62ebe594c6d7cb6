//! In running text, giving a solution that stands by itself to the puzzle before it.

use super::labels::Labels;
use super::{Entry, Record, Records};
use crate::read::info::Remark;

/// The most bytes between a puzzle and its solution.
pub const LONGEST_GAP: usize = 4096;
/// A block of bare lines is searched for a solution below its puzzle only this far.
const RECORDS_WATCHED: usize = 16;

/// How the solutions of one block find their puzzles.
#[derive(Clone, Copy, Default)]
pub struct Pairing {
    /// Whether a full grid needs no label.
    pub is_asked: bool,
    /// Whether the record before the block was let go while its solution could still come.
    pub follows_puzzle: bool,
}

impl Records {
    /// Makes each solution among the records of `text` a claim of the puzzle before it.
    pub(in crate::read) fn pair(&mut self, text: &[u8], pairing: Pairing) {
        let has_labels = self.has_unusual_lines || pairing.is_asked;
        let watched = if has_labels { self.len() } else { self.len().min(RECORDS_WATCHED) };
        let (mut owner, mut solutions) = (None::<Record>, Vec::new());
        let mut remark = None;
        for record in self.iter().take(watched) {
            let labels = Labels::of(record, text);
            let has_place = owner.map_or(pairing.follows_puzzle, |it| !it.is_full());
            let is_first = owner.is_some_and(|it| it.index + 1 == record.index);
            let is_bare_solution = has_place && is_first && record.is_full();
            let grid_solves = |puzzle| record.view().is_some_and(|grid| grid.solves(puzzle));
            let solves_owner = || owner.and_then(Record::view).is_some_and(grid_solves);
            // An answer key lists its solutions after all the puzzles.
            let is_for_another = || {
                let number = owner.and_then(|it| Labels::of(it, text).number());
                number.zip(labels.number()).is_some_and(|(a, b)| a != b) && !solves_owner()
            };
            let is_labelled = || labels.name_a_solution() && !is_for_another();
            if has_place
                && labels.gap.len() <= LONGEST_GAP
                && (is_bare_solution && pairing.is_asked || has_labels && is_labelled())
            {
                solutions.push(record.index);
                if owner.is_none() {
                    remark = remark.or(Some((record.entry().line, Remark::LateSolution)));
                }
                continue;
            }
            if is_bare_solution && solves_owner() {
                remark = remark.or(Some((record.entry().line, Remark::SolutionBelow)));
            }
            owner = Some(record);
        }
        remark.into_iter().for_each(|(line, remark)| self.remark(line, remark));
        if !solutions.is_empty() {
            self.join(&solutions);
        }
    }

    /// Rebuilds the records, with each of the `solutions` as a part of the one before it.
    fn join(&mut self, solutions: &[usize]) {
        let Self { extras, skipped, numbered, remarks, .. } = *self;
        let info = self.info.clone();
        let mut joined = Self { extras, info, skipped, numbered, remarks, ..Self::default() };
        for record in self.iter() {
            let content = record.content();
            if solutions.binary_search(&record.index).is_err() {
                record.fields().for_each(|field| joined.add_field(field));
                joined.solutions.extend_from_slice(record.claims());
                joined.push(record.entry().line, record.span(), content);
            } else if !joined.is_empty() {
                joined.add_solution(content);
                let claims = joined.solutions.len() as u32;
                if let Some(Entry { span, solutions_end, .. }) = joined.entries.last_mut() {
                    (span.end, *solutions_end) = (record.entry().span.end, claims);
                }
            }
        }
        *self = Self { written: std::mem::take(&mut self.written), ..joined };
    }
}
