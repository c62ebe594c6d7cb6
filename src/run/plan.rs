//! What each task needs of its input, and what its answers look like.

use std::io::Write;

use super::render::columns::{self as column, Column};
use super::render::{AnswerShape, Renderer, WriteOptions, Writer};
use super::task::{PlainSearch, TaskKind};
use super::{Extra, SortKey, Task};
use crate::cover::Unsupported;
use crate::puzzle::PuzzleView;
use crate::run::answer::RecordStatus;
use crate::solver::Solver;
use crate::write::Format;

impl Task {
    /// Whether the solutions that records claim are checked.
    pub(crate) fn verifies(&self) -> bool {
        matches!(self.kind, TaskKind::Search(PlainSearch::Check) | TaskKind::CheckMinimal)
    }

    /// Whether the predictions of records are read, in place of their solutions.
    pub(crate) fn scores(&self) -> bool {
        matches!(self.kind, TaskKind::Score)
    }

    /// Whether its output with these `options` is the records themselves, copied or converted, rather
    /// than answers about them. Only such an output may take the place of its input.
    pub fn writes_records(&self, options: &WriteOptions) -> bool {
        let converts = matches!(
            self.kind,
            TaskKind::Convert | TaskKind::Dedupe { .. } | TaskKind::Sort { .. }
        );
        self.nth.is_none()
            && (options.copies_records() || converts && options.format != Some(Format::Html))
    }

    /// The extra columns that the task does not have by itself.
    pub(super) fn added_extras(&self) -> Vec<Extra> {
        let is_new =
            |extra: &Extra| self.own_columns(None).iter().all(|own| own.name() != extra.name());
        self.extras.iter().copied().filter(is_new).collect()
    }

    /// Whether an interrupt waits for the count so far.
    pub(crate) fn reports_partial(&self) -> bool {
        matches!(self.kind, TaskKind::Search(PlainSearch::Count { .. }) | TaskKind::Estimate(_))
    }

    /// `puzzle` as the task takes it, unless it cannot.
    pub(crate) fn admit<'a>(
        &self,
        puzzle: PuzzleView<'a>,
        solver: &Solver,
    ) -> Result<PuzzleView<'a>, Unsupported> {
        let puzzle = solver.understood(puzzle)?;
        self.serves(puzzle, solver).map(|()| puzzle)
    }

    /// Fails if the task, or the engine of `solver`, cannot serve `puzzle`.
    pub(crate) fn serves(&self, puzzle: PuzzleView, solver: &Solver) -> Result<(), Unsupported> {
        use TaskKind::{CheckMinimal, Convert, Estimate, Level, SolveAll};
        let board = puzzle.board();
        let served = match self.kind {
            _ if puzzle.as_classic().is_some() => Ok(()),
            _ if self.extras.contains(&Extra::Rating) => {
                Err(Unsupported("ratings are only for classic 9 x 9 Sudoku".into()))
            }
            _ if self.extras.contains(&Extra::Automorphisms) => {
                Err(Unsupported("automorphisms are only for classic 9 x 9 Sudoku".into()))
            }
            _ if self.extras.contains(&Extra::Solution) && solver.searches(puzzle).is_err() => {
                solver.searches(puzzle)
            }
            Convert
            | TaskKind::Sort { key: SortKey::Clues, .. }
            | TaskKind::Dedupe { by_solution: false, .. } => Ok(()),
            TaskKind::Shuffle { .. }
                if board.plain_boxes().is_some() && !puzzle.has_further_rules() =>
            {
                Ok(())
            }
            TaskKind::Shuffle { .. } => Err(Unsupported(
                "only a board of boxes with no further rule can be shuffled".into(),
            )),
            TaskKind::Search(PlainSearch::Count { .. }) => solver.counts(puzzle),
            TaskKind::Search(_)
            | SolveAll { .. }
            | CheckMinimal
            | Estimate(_)
            | Level
            | TaskKind::Candidates(None)
            | TaskKind::Minimize { .. }
            | TaskKind::Score
            | TaskKind::Dedupe { .. }
            | TaskKind::Sort { key: SortKey::Guesses, .. } => solver.searches(puzzle),
            _ => Err(Unsupported("this task serves only classic 9 x 9 Sudoku".into())),
        };
        let Err(Unsupported(cause)) = served else { return Ok(()) };
        if let Some(rule) = puzzle.further_rules().first() {
            return Err(Unsupported(format!(
                "the puzzle has {}, but {cause}",
                rule.described(board)
            )));
        }
        let kind = if board.size() == 9 { "a variant".into() } else { board.to_string() };
        Err(Unsupported(format!("the board is {kind}, but {cause}")))
    }

    /// The renderer of its answers. Rows from `several_inputs` name theirs.
    pub(crate) fn renderer(&self, options: &WriteOptions, several_inputs: bool) -> Renderer {
        let extra = |extra: Extra| match extra {
            Extra::Clues => column::OWN_CLUES,
            Extra::Solution => column::OWN_SOLUTION,
            Extra::Rating => column::OWN_RATING,
            Extra::Automorphisms => column::AUTOMORPHISMS,
        };
        let columns = [
            &[column::LINE, column::LABEL, column::PUZZLE, column::STATUS][..],
            &self.own_columns(options.format),
            &self.added_extras().into_iter().map(extra).collect::<Vec<_>>(),
            Renderer::stats_columns(options),
            if several_inputs { &[column::FILE] } else { &[] },
        ];
        let is_hint = matches!(self.kind, TaskKind::Hint { .. });
        let shape = AnswerShape {
            columns: columns.concat(),
            is_prose: is_hint || matches!(self.kind, TaskKind::Explain(_)),
            is_hint,
            is_filter: matches!(self.kind, TaskKind::Rate { wanted: Some(_) }),
        };
        let options = options.clone().singles(options.explains_singles || is_hint);
        match self.kind {
            TaskKind::Sort { .. } => Renderer::new(&options.keep(RecordStatus::ALL), shape),
            _ => Renderer::new(&options, shape),
        }
    }

    fn own_columns(&self, format: Option<Format>) -> Vec<Column> {
        use column::*;
        match self.kind {
            TaskKind::Convert | TaskKind::Dedupe { .. } | TaskKind::Sort { .. } => vec![REASON],
            TaskKind::Score => vec![BLANKS, BLANKS_CORRECT, REASON],
            TaskKind::Search(PlainSearch::Solve) | TaskKind::SolveAll { .. } => {
                vec![SOLUTION, REASON]
            }
            TaskKind::Search(PlainSearch::Check) => vec![SOLUTION, SECOND_SOLUTION, REASON],
            TaskKind::CheckMinimal => vec![SOLUTION, SECOND_SOLUTION, REASON, REDUNDANT],
            TaskKind::Search(PlainSearch::Count { .. }) => vec![COUNT, REASON],
            TaskKind::Estimate(_) => vec![ESTIMATE, LOW, HIGH, COUNT, REASON],
            TaskKind::Level => vec![SOLUTION, LEVEL, REASON],
            TaskKind::Explain(_) | TaskKind::Hint { .. } => vec![STEPS, REASON],
            TaskKind::Candidates(_) => vec![CANDIDATES, REASON],
            TaskKind::Minimize { .. } => vec![made("minimal"), REASON],
            TaskKind::Shuffle { .. } => vec![made("shuffled"), REASON],
            TaskKind::Canonical | TaskKind::CanonicalBySolution => vec![made("canonical"), REASON],
            TaskKind::Vary(_) => vec![made("neighbour"), REASON],
            TaskKind::Rate { .. } => {
                let uses = match format {
                    Some(Format::Csv) => self.scale.iter().map(Column::Uses).collect(),
                    _ => vec![TECHNIQUES],
                };
                let rated = [RATING, LEVEL, HARDEST, FIRST_PLACEMENT, FIRST_STEP, STEP_COUNT];
                [&rated[..], &uses, &[REASON]].concat()
            }
        }
    }
}

impl<W: Write> Writer<W> {
    /// A writer of the answers to `task`. It does not buffer.
    pub fn new(out: W, task: &Task, options: &WriteOptions) -> Self {
        let renderer = task.renderer(options, false);
        renderer.choose_format(true);
        Self::with(out, renderer)
    }
}
