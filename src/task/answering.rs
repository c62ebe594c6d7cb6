//! From a task to the work that answers it.

use super::{Collector, Question, Task};
use crate::answer::{Answer, RecordStatus};
use crate::batch::{Work, map_in_parallel};
use crate::cover::Unsupported;
use crate::engine::Outcome;
use crate::logic::Reduction;
use crate::puzzle::{Class, Classes, PuzzleSlice, PuzzleView};
use crate::read::Records;
use crate::solver::{CHUNK, Solver};
use crate::write::Format;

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
        puzzles.iter().try_for_each(|puzzle| task.serves(puzzle.board(), self))?;
        let chunks: Vec<_> = puzzles.chunks(CHUNK / 4).collect();
        let answer_chunk = |chunk: usize| {
            let start = skipped + chunk * (CHUNK / 4);
            let records = Records::with_solutions(
                start as u64 + 1,
                chunks[chunk].iter().map(|&it| (it, None)),
            );
            let mut collector = Collector::new(&records);
            self.answer_block(task, &mut Vec::new(), &mut collector);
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
        records.puzzles().try_for_each(|puzzle| task.serves(puzzle.board(), self))?;
        Ok(self.in_pool(|| {
            let mut collector = Collector::new(records);
            self.answer_block(task, &mut Vec::new(), &mut collector);
            collector.output.keep_new(&mut Classes::new());
            collector.output.answers
        }))
    }

    /// Answers the records of `out`, on a board that `task` serves. `outcomes` is scratch space.
    pub(crate) fn answer_block(
        &self,
        task: &Task,
        outcomes: &mut Vec<Outcome>,
        out: &mut Collector,
    ) {
        let puzzles = out.records.classic();
        if !matches!(out.format(), Some(Format::Line | Format::Grid)) {
            out.facts = self.facts(&task.added_extras(), task.scale, out.records);
        }
        match task.question {
            Question::Convert => {
                let mut answer = Answer::new(RecordStatus::Ok, Work::default());
                out.for_each(|out, record, _| out.put(record, &mut answer));
            }
            Question::Search(search) => self.search_block(search, outcomes, out),
            Question::SolveAll { limit } => self.list_solutions(limit, outcomes, out),
            Question::CheckMinimal => self.check_minimal(out),
            Question::Estimate(probes) => out.for_each(|out, record, index| {
                let estimate = match out.records.slice() {
                    PuzzleSlice::Classic(all) => self.runner.estimate(&all[index], probes),
                    PuzzleSlice::OnBoard(all) => self.runner.estimate_on_board(&all[index], probes),
                };
                out.put(record, &mut Answer::estimated(estimate));
            }),
            Question::Rate { wanted } => self.rate_block(wanted, task.scale, out),
            Question::Level => self.level_block(out),
            Question::Explain(techniques) => self.explain_block(techniques, out),
            Question::Hint { techniques, ref original } => {
                self.hint_block(techniques, original.as_deref(), out);
            }
            Question::Candidates(techniques) => self
                .candidates_block(out, &|puzzle, proof, allowance| {
                    self.reduce(puzzle, proof, techniques, allowance)
                }),
            Question::ExactCandidates => self.candidates_block(out, &|puzzle, proof, allowance| {
                let union = self.runner.union_of_solutions(puzzle, proof, allowance)?;
                Ok(union.map(|left| Reduction::new(puzzle, &left)))
            }),
            Question::Minimize { seed } => self.minimize_block(seed, out),
            Question::Shuffle { seed, copies } => self.shuffle_block(seed, copies, out),
            Question::Canonical => self.canonical_block(out),
            Question::CanonicalBySolution => self.canonical_by_solution_block(out),
            Question::Vary(neighbourhood) => self.vary_block(neighbourhood, out),
            Question::Score => self.score_block(outcomes, out),
            Question::Sort { key, .. } => {
                out.sorts = true;
                self.sort_key_block(key, task.scale, out);
            }
            Question::Dedupe { ref excluded } => out.for_each(|out, record, index| {
                let class = Class::of(&puzzles[index]);
                match excluded.contains_class(&class) {
                    true => {
                        out.put(record, &mut Answer::new(RecordStatus::Duplicate, Work::default()))
                    }
                    false => out.put_if_new(record, class),
                }
            }),
        }
    }
}
