//! `shuffle`

use anyhow::{Result, ensure};
use clap::Args;
use sudoku_dlx::internal::{Isomorphism, Outcome, Random, Runner, Work};

use crate::flags::{BatchFlags, seed_or_drawn, without_search};
use crate::pipeline::{self, Answer, Column, Kind, Page, Plan, Task};
use crate::status::Status;

const EXAMPLES: &str = "\
Example:
  sudoku-dlx shuffle --seed 7 puzzles.txt

It renames the digits, reorders bands, stacks and the lines within them, and may transpose.";

#[derive(Args)]
#[command(after_help = EXAMPLES, mut_args(without_search))]
pub struct Flags {
    /// The seed of the shuffles [default: drawn, and shown]
    #[arg(long)]
    seed: Option<u64>,

    #[command(flatten)]
    batch: BatchFlags,
}

pub fn run(flags: &Flags) -> Result<Status> {
    ensure!(
        flags.seed.is_some() || flags.batch.shard.is_none(),
        "the shards of a shuffle need one --seed"
    );
    let seed = seed_or_drawn(flags.seed, &flags.batch.output);
    Ok(pipeline::run(Shuffle { seed }, &flags.batch)?.status)
}

struct Shuffle {
    seed: u64,
}

impl Task for Shuffle {
    fn plan(&self) -> Plan {
        Plan { columns: vec![Column::Result("shuffled"), Column::Reason], ..Plan::default() }
    }

    fn answer(&self, _: &Runner, _: &mut [Outcome], page: &mut Page) {
        page.for_each(|page, record, _, puzzle| {
            // A record's place does not depend on the blocks. Its givens tell apart those on one line.
            let place = [page.input() as u64, record.line()].into_iter();
            let key = place.chain(puzzle.digits().map(u64::from));
            let key =
                key.fold(0, |key: u64, part| (key ^ part).wrapping_mul(0x9e37_79b9_7f4a_7c15));
            let result =
                Some(&Isomorphism::random(&mut Random::stream(self.seed, key)).apply(puzzle));
            page.put(record, &Answer { result, ..Answer::new(Kind::Ok, Work::default()) })
        });
    }
}
