//! `minimize`

use anyhow::Result;
use clap::Args;
use sudoku_dlx::IfUnique;
use sudoku_dlx::internal::{Goal, Outcome, Pruner, Runner};

use crate::flags::BatchFlags;
use crate::pipeline::{self, Answer, Column, Kind, Page, Plan, Task};
use crate::status::Status;

const EXAMPLES: &str = "\
Example:
  sudoku-dlx minimize puzzles.txt -o minimal.txt

No clue of the result can go. Another seed may leave other clues, or fewer.";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Flags {
    /// The seed of the order in which the clues are tried
    #[arg(long, default_value_t = 1)]
    seed: u64,

    #[command(flatten)]
    batch: BatchFlags,
}

pub fn run(flags: &Flags) -> Result<Status> {
    let task = Minimize { seed: flags.seed, pruner: flags.batch.search.pruner() };
    Ok(pipeline::run(task, &flags.batch)?.status)
}

struct Minimize {
    seed: u64,
    pruner: Pruner,
}

impl Task for Minimize {
    fn plan(&self) -> Plan {
        Plan {
            columns: vec![Column::Result("minimal"), Column::Reason],
            negative: &[Kind::None, Kind::Multiple],
            ..Plan::default()
        }
    }

    fn answer(&self, runner: &Runner, outcomes: &mut [Outcome], page: &mut Page) {
        runner.search(page.puzzles(), outcomes, Goal::PROVE);
        let results = self.pruner.minimize(page.puzzles(), outcomes, self.seed);
        page.for_each(|page, record, index, _| {
            let answer = match (&results[index], outcomes[index].work) {
                (IfUnique::Unique(minimal), work) => {
                    Answer { result: Some(minimal), ..Answer::new(Kind::Ok, work) }
                }
                (other, work) => Answer::new(other.verdict().into(), work),
            };
            page.put(record, &answer)
        });
    }
}
