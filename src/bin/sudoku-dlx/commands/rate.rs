//! `rate`

use std::ops::ControlFlow;

use anyhow::Result;
use clap::Args;
use sudoku_dlx::internal::write::{self, Value};
use sudoku_dlx::internal::{Outcome, Record, Runner, Strategist, Work};
use sudoku_dlx::{Difficulty, IfUnique, Level, Puzzle, Rating, Ratings, Technique};

use crate::flags::{BatchFlags, Format};
use crate::pipeline::{self, Answer, Column, Kind, Page, Plan, Task};
use crate::status::Status;

const EXAMPLES: &str = "\
Examples:
  sudoku-dlx rate --format csv puzzles.txt -o ratings.csv
  sudoku-dlx rate --rating 3.0..4.4 puzzles.txt -o chosen.txt

Levels: easy below 1.5, medium below 2.5, hard below 5.0, then diabolical.";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Flags {
    /// Print the input records rated from A to B, as they were written; either end may be left out
    #[arg(long, value_name = "A..B", conflicts_with = "level")]
    rating: Option<Ratings>,

    /// The same for a level: easy, medium, hard or diabolical
    #[arg(long)]
    level: Option<Level>,

    #[command(flatten)]
    batch: BatchFlags,
}

pub fn run(flags: &Flags) -> Result<Status> {
    let wanted = flags.rating.or(flags.level.map(Level::ratings));
    let copies = wanted.is_some() && matches!(flags.batch.format, None | Some(Format::Line));
    let task =
        Rate { wanted, copies, format: flags.batch.format, strategist: Strategist::default() };
    Ok(pipeline::run(task, &flags.batch)?.status)
}

struct Rate {
    wanted: Option<Ratings>,
    /// Whether the wanted records are copied. In another format they come with their ratings.
    copies: bool,
    format: Option<Format>,
    strategist: Strategist,
}

impl Task for Rate {
    fn plan(&self) -> Plan {
        let uses = match self.format {
            Some(Format::Csv) => Technique::ALL.iter().map(|technique| technique.name()).collect(),
            _ => vec!["techniques"],
        };
        let own = ["rating", "level", "hardest", "ep", "ed", "steps"].into_iter().chain(uses);
        Plan {
            columns: own.map(Column::Own).chain([Column::Reason]).collect(),
            negative: &[Kind::None, Kind::Multiple],
            keep: self.copies.then(|| vec![Kind::Unique]),
            ..Plan::default()
        }
    }

    fn answer(&self, runner: &Runner, outcomes: &mut [Outcome], page: &mut Page) {
        let counts_steps = matches!(self.format, Some(Format::Csv | Format::Jsonl));
        let wanted = self.wanted.unwrap_or(Ratings::ALL);
        let results = pipeline::if_unique(runner, page.puzzles(), outcomes, |solvable| {
            match self.strategist.rate_within(solvable, wanted) {
                // The rating is known where the techniques stall, but the steps go on.
                Ok(Some(it)) if counts_steps && it.rating() == Rating::BEYOND => {
                    self.strategist.rate(solvable).map(Some)
                }
                other => other,
            }
        });
        page.for_each(|page, record, index, puzzle| {
            let work = outcomes[index].work;
            match &results[index] {
                IfUnique::Unique(Some(difficulty)) => put(page, record, puzzle, difficulty, work),
                IfUnique::Unique(None) => page.count(&Answer::new(Kind::Outside, work)),
                other if self.wanted.is_some() => {
                    page.leave_out(record, &Answer::new(other.verdict().into(), work))
                }
                other => page.put(record, &Answer::new(other.verdict().into(), work)),
            }
        });
    }
}

fn put(
    page: &mut Page,
    record: Record,
    puzzle: &Puzzle,
    difficulty: &Difficulty,
    work: Work,
) -> ControlFlow<()> {
    let (rating, level) = (difficulty.rating(), difficulty.level());
    let hardest = difficulty.hardest().map(Technique::name);
    let answer = Answer::new(Kind::Unique, work);
    if !matches!(page.format(), Format::Csv | Format::Jsonl) {
        let (mut text, hardest) = (Vec::new(), hardest.unwrap_or("none"));
        if page.format() == Format::Grid {
            write::grid(&mut text, puzzle, None, page.has_colour());
            text.extend(format!("{rating}, {level}; hardest technique: {hardest}\n").bytes());
        } else {
            text.extend(format!("{rating}\t{level}\t{hardest}\n").bytes());
        }
        return page.put(record, &Answer { text: Some(&text), ..answer });
    }

    let ratings =
        [rating, difficulty.first_placement(), difficulty.first_step()].map(|it| it.to_string());
    let [er, ep, ed] = ratings.each_ref().map(|it| Value::rating(it));
    let (hardest, steps) = (hardest.map_or(Value::Absent, Value::Text), difficulty.steps() as u64);
    let mut values = vec![er, Value::Text(level.name()), hardest, ep, ed, Value::Number(steps)];
    let uses = Technique::ALL
        .iter()
        .map(|&technique| (technique.name(), difficulty.uses(technique) as u64));
    let used: Vec<_> = uses.clone().filter(|&(_, count)| count > 0).collect();
    match page.format() {
        Format::Csv => values.extend(uses.map(|(_, count)| Value::Number(count))),
        _ => values.push(Value::Counts(&used)),
    }
    page.put(record, &Answer { values: &values, ..answer })
}
