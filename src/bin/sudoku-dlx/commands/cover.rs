//! `cover`

use std::ffi::OsString;
use std::io::Write;

use anyhow::{Context, Result, ensure};
use clap::{Args, ValueEnum};
use sudoku_dlx::exact_cover::{Covers, Listing, ListingForm, Remembered};
use sudoku_dlx::internal::wording::{Value, counted, grouped, json_object, printable};
use sudoku_dlx::{
    Count, Encoding, Engine, Estimate, Estimated, Input, Progress, RecordStatus, Solver, Stop, Work,
};

use crate::console::{self, Bar};
use crate::figures::duration;
use crate::flags::{OutputFlags, ProbeFlags, SearchFlags, positive};
use crate::input::{Argument, described};
use crate::interrupt;
use crate::status::Status;

const EXAMPLES: &str = "\
Examples:
  sudoku-dlx cover --count --engine simd queens.dlx
  sudoku-dlx matrix puzzle.txt | sudoku-dlx cover

The first line names the primary items, then |, then the secondary ones; b|name or a:b|name bounds a
primary item. Each later line is an option; name:colour colours a secondary item.
Or each line is an option as a row of 0 and 1, with a column for each item.";

const MOST_WARNINGS: usize = 10;

#[derive(Args)]
#[command(after_help = EXAMPLES, mut_args(|flag| match flag.get_id().as_str() {
    "timeout" => flag.help("The time allowed for the search"),
    "stats" => flag.help("Report the size of the problem, the time and the search work"),
    "engine" => flag.help("dlx for dancing links, or simd for sets of bits").hide_possible_values(true),
    _ => flag,
}))]
pub struct Flags {
    /// A problem in Knuth's text format or a 0/1 matrix, or - for standard input [default: standard input]
    #[arg(value_name = "FILE")]
    input: Option<OsString>,

    /// Read this form instead of detecting it: dlx or matrix
    #[arg(long, value_name = "FORM")]
    from: Option<ListingForm>,

    /// The encoding, such as windows-1251 or shift_jis [default: UTF-8, or UTF-16 by its mark]
    #[arg(long, value_name = "NAME")]
    encoding: Option<Encoding>,

    /// Print the number of solutions
    #[arg(long, conflicts_with_all = ["all", "estimate"])]
    count: bool,

    /// Print every solution, with a blank line between them
    #[arg(long, conflicts_with = "estimate")]
    all: bool,

    /// Print a solution as the numbers of its options or rows, from 0, on one line
    #[arg(long, conflicts_with_all = ["count", "estimate"])]
    indices: bool,

    /// Stop after N solutions
    #[arg(long, value_name = "N", value_parser = positive, conflicts_with_all = ["memo", "estimate"])]
    limit: Option<u64>,

    /// With --count, count repeated subproblems once; on one thread, and to any size
    #[arg(long, requires = "count")]
    memo: bool,

    /// The most memory for --memo
    #[arg(long, value_name = "MIB", default_value = "1024", requires = "memo", value_parser = positive)]
    memory: u64,

    #[command(flatten)]
    probes: ProbeFlags,

    /// How to write the answer [default: line]
    #[arg(long, ignore_case = true, help_heading = "Output")]
    format: Option<CoverFormat>,

    #[command(flatten)]
    output: OutputFlags,

    #[command(flatten)]
    search: SearchFlags,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum CoverFormat {
    Line,
    Jsonl,
}

/// How a search ended.
struct SearchEnd {
    status: RecordStatus,
    count: Option<String>,
    estimate: Option<Estimate>,
    /// Unless the solver's progress tells it.
    work: Option<Work>,
}

impl SearchEnd {
    fn new(status: impl Into<RecordStatus>) -> Self {
        Self { status: status.into(), count: None, estimate: None, work: None }
    }

    fn counted(count: impl ToString, status: impl Into<RecordStatus>) -> Self {
        Self { count: Some(count.to_string()), ..Self::new(status) }
    }

    /// What follows any solutions.
    fn text(&self, format: CoverFormat) -> Vec<u8> {
        let line = match (self.status, &self.count) {
            (RecordStatus::Solved, _) | (RecordStatus::Partial, None) => return Vec::new(),
            _ if format == CoverFormat::Jsonl => return self.json(),
            (RecordStatus::Exact, Some(count)) => count.clone(),
            (_, Some(count)) => format!("{count}+"),
            (status, None) => self.estimate.map_or(status.to_string(), |it| it.to_string()),
        };
        (line + "\n").into()
    }

    fn json(&self) -> Vec<u8> {
        let mut members = vec![("status", self.status.name().into())];
        members.extend(self.count.iter().map(|count| ("count", Value::Json(count.into()))));
        if let Some(estimate) = self.estimate {
            let (low, high) = estimate.interval().into_inner();
            let figures = [("estimate", estimate.value), ("low", low), ("high", high)];
            members.extend(figures.map(|(name, it)| (name, Value::Json(format!("{it:e}").into()))));
            members.extend(estimate.doubt().map(|doubt| ("reason", doubt.into())));
        }
        let mut text = Vec::new();
        json_object(&mut text, members);
        text
    }
}

pub fn run(flags: &Flags) -> Result<Status> {
    if let Some(engine @ (Engine::Simd | Engine::Backtrack)) = flags.search.engine {
        ensure!(!flags.memo, "--memo runs on the links; leave out --engine {engine}");
    }
    let (argument, progress) = (Argument::file_or_stdin(flags.input.as_deref())?, Progress::new());
    let solver = flags.search.solver()?.progress(&progress);
    let format = match flags.format {
        None if flags.output.ending().format_among(&[sudoku_dlx::Format::Jsonl])?.is_some() => {
            CoverFormat::Jsonl
        }
        format => format.unwrap_or(CoverFormat::Line),
    };
    let mut output = flags.output.open([&argument])?;
    let input = flags.encoding.into_iter().fold(argument.input(), Input::encoding);
    let listing = input.listing(flags.from).map_err(described)?;
    if listing.is_ambiguous() {
        console::say(&format!(
            "{}: warning: read in Knuth's format, though it would make a 0/1 matrix too; see --from",
            argument.name
        ));
    }
    warn_of_dropped(&argument.name, listing.dropped());

    let (solver, bar) = (solver.interrupt(interrupt::catch()?), Bar::new(flags.output.quiet));
    let found = || match flags.memo {
        true => counted(progress.work().guesses, "subproblem"),
        false => counted(progress.solutions(), "solution"),
    };
    let mut ending = bar.during(
        || bar.update(progress.share(), &format!("{} so far", found())),
        || {
            if flags.count || flags.probes.asked().is_some() {
                return count(&solver, &listing, flags).context(argument.name.clone());
            }
            let covers = solver.covers(listing.problem()).context(argument.name.clone())?;
            let covers =
                flags.limit.or((!flags.all).then_some(1)).into_iter().fold(covers, Covers::up_to);
            let is_terminal = output.is_terminal();
            list(covers, &listing, format, flags.indices, is_terminal, bar.beside(&mut output))
        },
    )?;
    // A count that ran out of time is no answer: it says more about the machine than the problem.
    let unfinished = ending.count.take_if(|_| ending.status == RecordStatus::Timeout);
    output.write_all(&ending.text(format))?;
    if let Some(count) = unfinished.filter(|_| !flags.output.quiet) {
        console::say(&format!("{}: timeout after {count} solutions", argument.name));
    }
    if let Some(doubt) = ending.estimate.and_then(Estimate::doubt) {
        console::say(&format!("{}: warning: {doubt}", argument.name));
    }
    if ending.status == RecordStatus::Partial {
        ending
            .count
            .inspect(|it| console::say(&format!("interrupted: the count of {it}+ is partial")));
        return Ok(Status::Interrupted);
    }
    output.finish()?;
    if flags.output.stats || bar.is_wanted() && bar.is_long() {
        let (problem, work) = (listing.problem(), ending.work.unwrap_or(progress.work()));
        console::say(&format!(
            "{}, {}, in {}: guesses {}, iterations {}",
            counted(problem.items() as u64, "item"),
            counted(problem.options() as u64, "option"),
            duration(bar.elapsed().as_secs_f64()),
            grouped(work.guesses),
            grouped(work.iterations),
        ));
    }
    Ok(match ending.status {
        RecordStatus::Timeout => Status::OutOfTime,
        RecordStatus::None => Status::Negative,
        _ => Status::Good,
    })
}

fn warn_of_dropped(name: &str, lines: &[u64]) {
    for line in lines.iter().take(MOST_WARNINGS) {
        console::say(&format!(
            "{name}:{line}: warning: the option has no primary item, and is dropped"
        ));
    }
    if let Some(more @ 1..) = lines.len().checked_sub(MOST_WARNINGS) {
        console::say(&format!("{name}: warning: and so are {more} more"));
    }
}

fn count(solver: &Solver, listing: &Listing, flags: &Flags) -> Result<SearchEnd> {
    let problem = listing.problem();
    if let Some(probes) = flags.probes.asked() {
        let Estimated { estimate, found, stop, work, .. } =
            solver.estimate_covers(problem, probes)?;
        let ending = match (stop, estimate) {
            (Some(stop), _) => SearchEnd::new(stop),
            (_, Some(_)) => SearchEnd { estimate, ..SearchEnd::new(RecordStatus::Estimate) },
            _ => SearchEnd::counted(found, RecordStatus::Limit),
        };
        return Ok(SearchEnd { work: Some(work), ..ending });
    } else if flags.memo {
        let bytes = usize::try_from(flags.memory).unwrap_or(usize::MAX).saturating_mul(1 << 20);
        return Ok(match solver.count_covers_remembering(problem, bytes) {
            Remembered::Exact(count) => SearchEnd::counted(count, RecordStatus::Exact),
            Remembered::Stopped(stop, count) => SearchEnd::counted(count, stop),
            _ => SearchEnd::new(RecordStatus::Partial),
        });
    }
    Ok(match solver.count_covers(problem, flags.limit)? {
        Count::Exact(count) => SearchEnd::counted(count, RecordStatus::Exact),
        Count::Stopped(stop, count) => SearchEnd::counted(count, stop),
        count => SearchEnd::counted(count.found(), RecordStatus::Limit),
    })
}

fn list(
    mut covers: Covers,
    listing: &Listing,
    format: CoverFormat,
    indices: bool,
    is_terminal: bool,
    mut out: impl Write,
) -> Result<SearchEnd> {
    let (mut text, mut has_begun) = (Vec::new(), false);
    while let Some(options) = covers.next() {
        let numbers = options.iter().map(|&option| listing.index(option));
        let options = options.iter().filter_map(|&option| listing.option(option));
        if format == CoverFormat::Jsonl {
            let options: serde_json::Value =
                if indices { numbers.collect() } else { options.collect() };
            let options = Value::Json(options.to_string().into());
            json_object(&mut text, [("status", "solved".into()), ("options", options)]);
        } else if indices {
            let numbers: Vec<_> = numbers.map(|number| number.to_string()).collect();
            text.extend(numbers.join(" ").bytes().chain(*b"\n"));
        } else {
            text.extend_from_slice(if has_begun { b"\n" } else { b"" });
            for words in options {
                text.extend_from_slice(
                    if is_terminal { printable(words) } else { words.into() }.as_bytes(),
                );
                text.push(b'\n');
            }
        }
        has_begun = true;
        // What has been found is written before the search goes on.
        if text.len() > 1 << 16 || covers.size_hint().0 == 0 {
            out.write_all(&text)?;
            text.clear();
        }
    }
    if covers.stopped() == Some(Stop::Timeout)
        && has_begun
        && format == CoverFormat::Line
        && !indices
    {
        out.write_all(b"\n")?;
    }
    let status = if has_begun { RecordStatus::Solved } else { RecordStatus::None };
    Ok(SearchEnd::new(covers.stopped().map_or(status, RecordStatus::from)))
}
