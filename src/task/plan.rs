//! What each task needs of its input, and what its answers look like.

use std::io::Write;

use super::{Extra, Question, Search, SortKey, Task};
use crate::answer::RecordStatus;
use crate::cover::Unsupported;
use crate::puzzle::Board;
use crate::solver::Solver;
use crate::write::columns::{self as column, Column};
use crate::write::{AnswerShape, Format, Renderer, WriteOptions, Writer};

impl Task {
    /// Whether the solutions that records claim are checked.
    pub(crate) fn verifies(&self) -> bool {
        matches!(self.question, Question::Search(Search::Check) | Question::CheckMinimal)
    }

    /// Whether the predictions of records are read, in place of their solutions.
    pub(crate) fn scores(&self) -> bool {
        matches!(self.question, Question::Score)
    }

    /// The extra columns that the task does not have by itself.
    pub(super) fn added_extras(&self) -> Vec<Extra> {
        let is_new =
            |extra: &Extra| self.own_columns(None).iter().all(|own| own.name() != extra.name());
        self.extras.iter().copied().filter(is_new).collect()
    }

    /// Whether an interrupt waits for the count so far.
    pub(crate) fn reports_partial(&self) -> bool {
        matches!(self.question, Question::Search(Search::Count { .. }) | Question::Estimate(_))
    }

    /// Fails if the task, or the engine of `solver`, cannot serve `board`.
    pub(crate) fn serves(&self, board: &Board, solver: &Solver) -> Result<(), Unsupported> {
        use Question::{CheckMinimal, Convert, Estimate, Level, SolveAll};
        let served = match self.question {
            _ if board.is_classic() => Ok(()),
            _ if self.extras.contains(&Extra::Rating) => {
                Err(Unsupported("ratings are only for classic 9 x 9 Sudoku".into()))
            }
            _ if self.extras.contains(&Extra::Automorphisms) => {
                Err(Unsupported("automorphisms are only for classic 9 x 9 Sudoku".into()))
            }
            _ if self.extras.contains(&Extra::Solution) && solver.board_engine().is_err() => {
                solver.board_engine().map(drop)
            }
            Convert | Question::Sort { key: SortKey::Clues, .. } => Ok(()),
            Question::Shuffle { .. } if board.plain_boxes().is_some() => Ok(()),
            Question::Shuffle { .. } => Err(Unsupported(
                "only a board of boxes with no further rule can be shuffled".into(),
            )),
            Question::Search(Search::Count { .. }) => {
                solver.board_engine().and(solver.counts_on_boards())
            }
            Question::Search(_)
            | SolveAll { .. }
            | CheckMinimal
            | Estimate(_)
            | Level
            | Question::Score
            | Question::Sort { key: SortKey::Guesses, .. } => solver.board_engine().map(drop),
            _ => Err(Unsupported("this task serves only classic 9 x 9 Sudoku".into())),
        };
        let Err(Unsupported(cause)) = served else { return Ok(()) };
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
        let is_hint = matches!(self.question, Question::Hint { .. });
        let shape = AnswerShape {
            columns: columns.concat(),
            is_prose: is_hint || matches!(self.question, Question::Explain(_)),
            is_hint,
            is_filter: matches!(self.question, Question::Rate { wanted: Some(_) }),
        };
        let options = options.clone().singles(options.explains_singles || is_hint);
        match self.question {
            Question::Sort { .. } => Renderer::new(&options.keep(RecordStatus::ALL), shape),
            _ => Renderer::new(&options, shape),
        }
    }

    fn own_columns(&self, format: Option<Format>) -> Vec<Column> {
        use column::*;
        match self.question {
            Question::Convert | Question::Dedupe { .. } | Question::Sort { .. } => vec![REASON],
            Question::Score => vec![BLANKS, BLANKS_CORRECT, REASON],
            Question::Search(Search::Solve) | Question::SolveAll { .. } => vec![SOLUTION, REASON],
            Question::Search(Search::Check) => vec![SOLUTION, SECOND_SOLUTION, REASON],
            Question::CheckMinimal => vec![SOLUTION, SECOND_SOLUTION, REASON, REDUNDANT],
            Question::Search(Search::Count { .. }) => vec![COUNT, REASON],
            Question::Estimate(_) => vec![ESTIMATE, LOW, HIGH, COUNT, REASON],
            Question::Level => vec![SOLUTION, LEVEL, REASON],
            Question::Explain(_) | Question::Hint { .. } => vec![STEPS, REASON],
            Question::Candidates(_) | Question::ExactCandidates => vec![CANDIDATES, REASON],
            Question::Minimize { .. } => vec![made("minimal"), REASON],
            Question::Shuffle { .. } => vec![made("shuffled"), REASON],
            Question::Canonical | Question::CanonicalBySolution => vec![made("canonical"), REASON],
            Question::Vary(_) => vec![made("neighbour"), REASON],
            Question::Rate { .. } => {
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
