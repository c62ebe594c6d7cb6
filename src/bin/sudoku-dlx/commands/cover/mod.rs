//! `cover`

mod printing;

use std::ffi::OsString;
use std::io::Write;

use anyhow::{Context, Result, ensure};
use clap::Args;
use sudoku_dlx::exact_cover::{
    AnyCover, Cheapest, CostedCover, Covers, Listing, ListingForm, Remembered, Unsupported,
};
use sudoku_dlx::internal::wording::{counted, grouped};
use sudoku_dlx::{
    Count, Encoding, Engine, Estimate, Estimated, Input, Progress, RecordStatus, Solver, Stop,
};

use crate::console::{self, Bar};
use crate::figures::duration;
use crate::flags::{OutputFlags, ProbeFlags, SearchFlags, positive};
use crate::input::{Argument, described};
use crate::interrupt;
use crate::status::Status;
use printing::{CoverFormat, Printer, SearchEnd};

const EXAMPLES: &str = "\
Examples:
  sudoku-dlx cover --count queens.dlx
  sudoku-dlx cover --cheapest 3 roster.dlx
  sudoku-dlx matrix puzzle.txt | sudoku-dlx cover

The first line names the primary items, then |, then the secondary ones; b|name or a:b|name bounds a
primary item. Each later line is an option; name:colour colours a secondary item, and |17 is a cost.
Or each line is an option as a row of 0 and 1, with a column for each item. Or the text is a JSON list
of options, each a list of items.";

const MOST_WARNINGS: usize = 10;

#[derive(Args)]
#[command(after_help = EXAMPLES, mut_args(|flag| match flag.get_id().as_str() {
    "timeout" => flag.help("The time allowed for the search"),
    "stats" => flag.help("Report the size of the problem, the time and the search work"),
    "engine" => flag.help("dlx for dancing links, or simd for sets of bits [default: the quicker]").hide_possible_values(true),
    _ => flag,
}))]
pub struct Flags {
    /// A problem in Knuth's text format, as a 0/1 matrix or in JSON, or - for standard input [default: standard input]
    #[arg(value_name = "FILE")]
    input: Option<OsString>,

    /// Read this form instead of detecting it: dlx, matrix, json or commented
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

    /// Print the K solutions of least cost, cheapest first
    #[arg(long, value_name = "K", value_parser = positive, conflicts_with_all = ["count", "all", "limit", "estimate"])]
    cheapest: Option<u64>,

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
    warn_of_dropped(&argument.name, listing.dropped());

    let (solver, bar) = (solver.interrupt(interrupt::catch()?), Bar::new(flags.output.quiet));
    let found = || match flags.memo || flags.cheapest.is_some() {
        true => counted(progress.work().guesses, "subproblem"),
        false => counted(progress.solutions(), "solution"),
    };
    let mut ending = bar.during(
        || bar.update(progress.share(), &format!("{} so far", found())),
        || {
            if flags.count || flags.probes.asked().is_some() {
                return count(&solver, &listing, flags).context(argument.name.clone());
            }
            let is_terminal = output.is_terminal();
            let printer = Printer::new(&listing, format, flags.indices, is_terminal);
            find(&solver, flags, printer, bar.beside(&mut output)).map_err(|error| match error
                .is::<Unsupported>(
            ) {
                true => error.context(argument.name.clone()),
                false => error,
            })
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
    if let [first, ..] = ending.costs[..] {
        let last = ending.costs.last().filter(|&&last| last > first);
        let costs = last.map_or(format!("cost {first}"), |last| format!("costs {first} to {last}"));
        if ending.status != RecordStatus::Solved {
            console::say(&format!(
                "{}: {costs}, the best so far; not proven to be the cheapest",
                argument.name
            ));
        } else if format == CoverFormat::Line && !flags.output.quiet {
            console::say(&format!("{}: {costs}", argument.name));
        }
    }
    if ending.status == RecordStatus::Partial {
        ending
            .count
            .inspect(|it| console::say(&format!("interrupted: the count of {it}+ is partial")));
        // The best solutions so far are worth keeping, unlike the start of a list.
        if !ending.costs.is_empty() {
            output.finish()?;
        }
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

/// Prints the solutions that `flags` ask for.
fn find(
    solver: &Solver,
    flags: &Flags,
    mut printer: Printer,
    mut out: impl Write,
) -> Result<SearchEnd> {
    let (problem, mut costs) = (printer.listing.problem(), Vec::new());
    let stop = match (flags.cheapest, flags.limit.or((!flags.all).then_some(1))) {
        (Some(count), _) => {
            let Cheapest { covers, stop, .. } =
                solver.cheapest_covers(problem, count.try_into().unwrap_or(usize::MAX));
            for CostedCover { cost, options, .. } in covers {
                printer.add(&options, Some((cost, stop.is_none())));
                costs.push(cost);
            }
            stop
        }
        (None, Some(1)) => {
            let AnyCover { options, stop, .. } = solver.any_cover(problem)?;
            options.inspect(|options| printer.add(options, None));
            stop
        }
        (None, limit) => {
            let mut covers = limit.into_iter().fold(solver.covers(problem)?, Covers::up_to);
            while let Some(options) = covers.next() {
                printer.add(&options, None);
                // What has been found is written before the search goes on.
                if printer.text.len() > 1 << 16 || covers.size_hint().0 == 0 {
                    out.write_all(&printer.text)?;
                    printer.text.clear();
                }
            }
            covers.stopped()
        }
    };
    if stop == Some(Stop::Timeout) {
        printer.separate();
    }
    if !printer.text.is_empty() {
        out.write_all(&printer.text)?;
    }
    let status = if printer.has_begun { RecordStatus::Solved } else { RecordStatus::None };
    Ok(SearchEnd { costs, ..SearchEnd::new(stop.map_or(status, RecordStatus::from)) })
}
