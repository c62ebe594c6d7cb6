//! Answering puzzles that are in memory.

use super::collector::Collector;
use super::{Answer, Task, questions};
use crate::batch::map_in_parallel;
use crate::cover::Unsupported;
use crate::puzzle::{Classes, PuzzleView};
use crate::read::Records;
use crate::solver::{CHUNK, Solver};

impl Solver {
    /// The answers to `task` for puzzles on any board, in order, found on all threads.
    ///
    /// ```
    /// use sudoku_dlx::{Puzzle, RecordStatus, Solver, Task};
    ///
    /// let answers = Solver::new().answer(&Task::check(), [&Puzzle::EMPTY])?;
    /// assert_eq!(answers[0].status(), RecordStatus::Multiple);
    /// assert!(answers[0].second_solution().is_some() && answers[0].work().guesses > 0);
    /// # Ok::<(), sudoku_dlx::exact_cover::Unsupported>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the task or the engine does not serve the board of some puzzle.
    pub fn answer<'a>(
        &self,
        task: &Task,
        puzzles: impl IntoIterator<Item = impl Into<PuzzleView<'a>>>,
    ) -> Result<Vec<Answer>, Unsupported> {
        self.answer_views(task, &puzzles.into_iter().map(Into::into).collect::<Vec<_>>())
    }

    fn answer_views(
        &self,
        task: &Task,
        puzzles: &[PuzzleView],
    ) -> Result<Vec<Answer>, Unsupported> {
        let (skipped, taken) = task.nth.map_or((0, usize::MAX), |nth| (nth.get() as usize - 1, 1));
        let puzzles = puzzles.get(skipped..).map_or(&[][..], |rest| &rest[..taken.min(rest.len())]);
        let puzzles = puzzles
            .iter()
            .map(|&puzzle| task.admit(puzzle, self))
            .collect::<Result<Vec<_>, _>>()?;
        let chunks: Vec<_> = puzzles.chunks(CHUNK / 4).collect();
        let answer_chunk = |chunk: usize| {
            let start = skipped + chunk * (CHUNK / 4);
            let records = Records::with_solutions(
                start as u64 + 1,
                chunks[chunk].iter().map(|&it| (it, None)),
            );
            let mut collector = Collector::new(&records, None);
            questions::answer(self, task, &mut Vec::new(), &mut collector);
            collector.output.answers.iter_mut().for_each(|answer| answer.index += start);
            collector.output
        };
        let (mut seen, mut answers) = (Classes::new(), Vec::new());
        for mut output in self.in_pool(|| map_in_parallel(chunks.len(), &answer_chunk)) {
            output.keep_new(&mut seen);
            answers.append(&mut output.answers);
        }
        Ok(answers)
    }

    /// The answers to `task` for a block of `records`, which may claim solutions. It has no regard to
    /// [`Task::nth`].
    ///
    /// ```
    /// use sudoku_dlx::{Puzzle, RecordStatus, Records, Solver, Task};
    ///
    /// let (solver, puzzle) = (Solver::new(), Puzzle::EMPTY);
    /// let grid = solver.solve(&puzzle).grid().unwrap();
    /// let records = Records::with_solutions(1, [((&puzzle).into(), Some((&grid).into()))]);
    /// assert_eq!(solver.answer_records(&Task::score(), &records)?[0].status(), RecordStatus::Correct);
    /// # Ok::<(), sudoku_dlx::exact_cover::Unsupported>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`answer`](Self::answer).
    pub fn answer_records(
        &self,
        task: &Task,
        records: &Records,
    ) -> Result<Vec<Answer>, Unsupported> {
        records.puzzles().try_for_each(|puzzle| {
            task.serves(puzzle, self).and(self.understood(puzzle).map(drop))
        })?;
        Ok(self.in_pool(|| {
            let mut collector = Collector::new(records, None);
            questions::answer(self, task, &mut Vec::new(), &mut collector);
            collector.output.keep_new(&mut Classes::new());
            collector.output.answers
        }))
    }
}
