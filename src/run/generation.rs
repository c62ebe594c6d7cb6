//! Generated puzzles as answers.

use std::fmt;
use std::io::{self, Write};
use std::sync::atomic::Ordering::Relaxed;

use super::answer::{Answer, Detail, RecordStatus, Totals};
use super::collector::Collector;
use super::render::columns::{CLUES, HARDEST, LEVEL, PUZZLE, RATING, SOLUTION, STATUS, made};
use super::render::{AnswerShape, Renderer, WriteOptions, Writer};
use crate::batch::Work;
use crate::generate::{Impossible, Recipe};
use crate::message::Message;
use crate::puzzle::Board;
use crate::read::Records;
use crate::solver::{Attempts, Solver};
use crate::write::Format;

/// The iterator of [`Solver::generation`]. Each answer has a puzzle and its solution.
///
/// Threads work a little ahead, until this is dropped. Where a puzzle takes longer than the solver's
/// timeout, an answer [`Timeout`](RecordStatus::Timeout) stands in for it, and the search goes on. An
/// interrupt gives a last answer [`Partial`](RecordStatus::Partial).
pub struct Generation {
    attempts: Attempts,
    board: Board,
    answers_given: usize,
}

impl Solver {
    /// The puzzles of [`generate`](Self::generate) on the classic board, and those of
    /// [`generate_on_board`](Self::generate_on_board) on any other, with their solutions.
    ///
    /// # Errors
    ///
    /// As for those.
    pub fn generation(
        &self,
        board: &Board,
        recipe: &Recipe,
        seed: u64,
    ) -> Result<Generation, Impossible> {
        let attempts = Attempts::on(board, recipe, seed, self)?;
        Ok(Generation { attempts, board: board.clone(), answers_given: 0 })
    }
}

impl Generation {
    /// Gives classic puzzles their difficulty too. Call this before the first is taken.
    #[must_use]
    pub fn rated(mut self) -> Self {
        self.attempts.rates = true;
        self
    }

    /// Whether no clue of the puzzles is redundant.
    pub fn is_minimal(&self) -> bool {
        self.attempts.is_minimal()
    }

    /// The notes so far, and the error that has ended the puzzles, if one has.
    pub fn messages(&self) -> &[Message] {
        &self.attempts.messages
    }

    /// Writes the next `count` answers as they come, and hands the messages to `say`.
    ///
    /// # Errors
    ///
    /// If writing fails.
    pub fn pipe(
        mut self,
        count: u64,
        options: &WriteOptions,
        mut out: impl Write,
        mut say: impl FnMut(&[Message]),
    ) -> io::Result<Totals> {
        let mut columns = vec![made(PUZZLE.name()), STATUS, SOLUTION, CLUES];
        columns.extend([RATING, LEVEL, HARDEST].into_iter().filter(|_| self.board.is_classic()));
        let renderer = Renderer::new(options, AnswerShape { columns, ..AnswerShape::default() });
        renderer.choose_format(count > 1);
        self.attempts.rates = matches!(renderer.format(), Format::Csv | Format::Jsonl);
        let (mut writer, mut totals) =
            (Writer::with(&mut out as &mut dyn Write, renderer), Totals::default());
        // Each puzzle is written as the answer to a record that has just the board.
        let request: Records = [&self.board.empty()].into_iter().collect();
        while totals.records() < count && !totals.is_interrupted {
            let mut block = Collector::new(&request, Some(&writer.renderer));
            while let Some(mut answer) = self.next() {
                block.put(request.record(0), &mut answer);
                if !self.attempts.has_ready()
                    || totals.records() + block.output.totals.records() == count
                {
                    break;
                }
            }
            let output = block.output;
            totals.add_block(&output.totals);
            say(&std::mem::take(&mut self.attempts.messages));
            writer.write_block(&output.text)?;
            let share = totals.records() as f64 / count as f64;
            self.attempts.budget().progress.advance(share, Work::default());
            if output.totals.records() == 0 {
                break;
            }
        }
        totals.is_complete = totals.records() == count && !totals.is_interrupted;
        writer.finish().map(|_| totals)
    }
}

impl Iterator for Generation {
    type Item = Answer;

    fn next(&mut self) -> Option<Answer> {
        let answer = match self.attempts.next()? {
            Err(stop) => Answer::new(stop, Work::default()),
            Ok(made) => Answer {
                puzzle: Some(made.puzzle),
                solutions: [Some(made.solution), None],
                detail: made.difficulty.map_or(Detail::None, Detail::Difficulty),
                ..Answer::new(RecordStatus::Ok, Work::default())
            },
        };
        self.answers_given += 1;
        self.attempts.budget().progress.0.records.store(self.answers_given as u64, Relaxed);
        Some(Answer { index: self.answers_given - 1, ..answer })
    }
}

impl fmt::Debug for Generation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Generation").field("answers", &self.answers_given).finish_non_exhaustive()
    }
}
