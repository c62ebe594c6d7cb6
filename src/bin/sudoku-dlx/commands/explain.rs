//! `explain`

use std::ops::ControlFlow;

use anyhow::Result;
use clap::Args;
use sudoku_dlx::internal::write::{self, Prose, Value, walkthrough};
use sudoku_dlx::internal::{Outcome, Record, Runner, Strategist, Work};
use sudoku_dlx::{Explanation, IfUnique, Puzzle, Techniques};

use crate::console;
use crate::flags::{BatchFlags, Format, TechniqueFlags, with_formats};
use crate::pipeline::{self, Answer, Column, Kind, Page, Plan, Task, counted};
use crate::status::Status;

const EXAMPLES: &str = "\
Examples:
  sudoku-dlx explain puzzle.txt
  sudoku-dlx explain --techniques -uniqueness,-chains --format html puzzle.txt -o steps.html

Where the techniques stall, a trial supposes a digit and shows where it breaks.";

#[derive(Args)]
#[command(after_help = EXAMPLES, mut_args(with_formats(&[Format::Html])))]
pub struct Flags {
    #[command(flatten)]
    allowed: TechniqueFlags,

    /// Give the reason for every single, instead of folding runs of them into one list
    #[arg(long, visible_alias = "verbose", short = 'v')]
    singles: bool,

    #[command(flatten)]
    batch: BatchFlags,
}

pub fn run(flags: &Flags) -> Result<Status> {
    let (techniques, folds_singles) = (flags.allowed.techniques, !flags.singles);
    let task = Explain { techniques, folds_singles, strategist: Strategist::default() };
    Ok(pipeline::run(task, &flags.batch)?.status)
}

struct Explain {
    techniques: Techniques,
    folds_singles: bool,
    strategist: Strategist,
}

impl Task for Explain {
    fn plan(&self) -> Plan {
        plan()
    }

    fn answer(&self, runner: &Runner, outcomes: &mut [Outcome], page: &mut Page) {
        let results = pipeline::if_unique(runner, page.puzzles(), outcomes, |solvable| {
            self.strategist.explain(solvable, self.techniques)
        });
        page.for_each(|page, record, index, puzzle| {
            let summary = |explanation: &Explanation| Some(self.summary(explanation));
            let shown =
                Shown { puzzle, folds_singles: self.folds_singles, work: outcomes[index].work };
            shown.put(page, record, &results[index], summary)
        });
    }
}

impl Explain {
    fn summary(&self, explanation: &Explanation) -> String {
        let difficulty = explanation.difficulty();
        let (steps, rating) = (counted(difficulty.steps() as u64, "step"), difficulty.rating());
        match difficulty.hardest() {
            _ if explanation.has_stalled() => format!("The techniques stall after {steps}."),
            None => FULL.into(),
            // With fewer techniques the steps say little about the puzzle's rating.
            Some(hardest) if self.techniques != Techniques::ALL => {
                format!("Solved in {steps}; hardest technique: {hardest}.")
            }
            Some(hardest) => {
                format!(
                    "Solved in {steps}. Rated {rating}, {}; hardest technique: {hardest}.",
                    rating.level()
                )
            }
        }
    }
}

pub const FULL: &str = "The grid is already solved.";

pub fn plan() -> Plan {
    Plan {
        columns: vec![Column::Own("steps"), Column::Reason],
        negative: &[Kind::None, Kind::Multiple, Kind::Wrong, Kind::Stalled],
        is_prose: true,
        ..Plan::default()
    }
}

/// How the steps of one record are shown, by `hint` too.
pub struct Shown<'a> {
    pub puzzle: &'a Puzzle,
    pub folds_singles: bool,
    pub work: Work,
}

impl Shown<'_> {
    pub fn put(
        &self,
        page: &mut Page,
        record: Record,
        result: &IfUnique<Explanation>,
        summary: impl Fn(&Explanation) -> Option<String>,
    ) -> ControlFlow<()> {
        let IfUnique::Unique(explanation) = result else {
            return page.put(record, &Answer::new(result.verdict().into(), self.work));
        };
        let kind = if explanation.has_stalled() { Kind::Stalled } else { Kind::Unique };
        let (answer, summary, mut text) =
            (Answer::new(kind, self.work), summary(explanation), Vec::new());
        match page.format() {
            Format::Csv | Format::Jsonl => {
                let steps = write::steps_as_json(explanation);
                return page.put(record, &Answer { values: &[Value::Json(&steps)], ..answer });
            }
            Format::Html => {
                walkthrough::entry(
                    &mut text,
                    record,
                    Some(explanation),
                    &summary.unwrap_or_default(),
                );
            }
            format => {
                if format == Format::Grid {
                    write::grid(&mut text, self.puzzle, None, page.has_colour());
                }
                let width = (format == Format::Grid).then(console::text_width);
                Prose { folds_singles: self.folds_singles, width }.write(&mut text, explanation);
                text.extend(summary.iter().flat_map(|summary| summary.bytes().chain(*b"\n")));
            }
        }
        page.put(record, &Answer { text: Some(&text), ..answer })
    }
}
