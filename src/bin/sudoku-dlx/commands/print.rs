//! `print`

use std::io::Write;
use std::ops::ControlFlow;

use anyhow::{Result, bail, ensure};
use clap::{Args, ValueEnum};
use sudoku_dlx::internal::wording::counted;
use sudoku_dlx::{Answer, Booklet, Diagram, Level, Paper, PerPage, Record, RecordStatus, Task};

use crate::console::{self, Bar};
use crate::flags::{InputFlags, OutputFlags, SearchFlags, with_boards};
use crate::input::{Argument, described};
use crate::status::Status;

const EXAMPLES: &str = "\
Examples:
  sudoku-dlx generate -n 12 --level medium | sudoku-dlx print --answers -o booklet.pdf
  sudoku-dlx print --per-page 1 --paper letter puzzle.txt -o puzzle.svg";

#[derive(Args)]
#[command(after_help = EXAMPLES, mut_args(with_boards))]
pub struct Flags {
    /// The puzzles on a page: 1, 2, 4 or 6 [default: 4, or fewer if they are large]
    #[arg(long, value_name = "N")]
    per_page: Option<PerPage>,

    /// a4 or letter
    #[arg(long, default_value_t)]
    paper: Paper,

    /// Add an answer key
    #[arg(long, visible_alias = "solutions", alias = "key")]
    answers: bool,

    /// A title for the top of each page
    #[arg(long, default_value = "", hide_default_value = true)]
    title: String,

    /// Leave out the levels
    #[arg(long)]
    no_levels: bool,

    #[command(flatten)]
    input: InputFlags,

    /// The kind of file [default: by the ending of -o]
    #[arg(long, ignore_case = true, help_heading = "Output")]
    format: Option<FileType>,

    #[command(flatten)]
    output: OutputFlags,

    #[command(flatten)]
    search: SearchFlags,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum FileType {
    Pdf,
    Svg,
}

pub fn run(flags: &Flags) -> Result<Status> {
    let (arguments, regions) = (Argument::list(&flags.input)?, flags.input.board.arguments());
    let ending = FileType::from_str(flags.output.ending().kind(), true).ok();
    let Some(kind) = flags.format.or(ending) else {
        bail!("print writes pages; name a file for them with -o FILE.pdf or -o FILE.svg");
    };
    let mut output = flags.output.open(arguments.iter().chain(&regions))?;
    ensure!(!output.is_terminal(), "print writes pages; name a file for them with -o");

    let solver =
        flags.search.solver()?.preferred_engine(flags.search.named_engine()?.unwrap_or_default());
    let booklet = Booklet::new().title(&flags.title).paper(flags.paper);
    let mut booklet = flags.per_page.into_iter().fold(booklet, Booklet::per_page);
    let (bar, mut count) = (Bar::new(flags.output.quiet), 0_u64);
    let inputs = arguments.iter().map(|argument| flags.input.input(argument));
    let totals = solver.stream(&Task::level(), inputs, |record, answer| {
        if let Some(diagram) = diagram(record, answer, flags, &bar) {
            booklet.add(diagram);
            count += 1;
        }
        bar.update(None, &counted(count, "puzzle"));
        ControlFlow::Continue(())
    });
    bar.hide();
    let totals = totals.map_err(described)?;
    bar.say(&totals.messages);
    ensure!(count > 0, "there is no puzzle to print");
    if kind == FileType::Pdf && !booklet.fits_pdf() {
        console::say(
            "warning: some letters of the labels are not in the PDF's font and show as ?; SVG has them all",
        );
    }
    match kind {
        FileType::Pdf => output.write_all(&booklet.pdf())?,
        FileType::Svg => booklet.write_svg(&mut output)?,
    }
    output.finish()?;
    if flags.output.stats || bar.is_wanted() {
        console::say(&format!("{} set", counted(count, "puzzle")));
    }
    Ok(Status::of(&totals, &[]))
}

/// The diagram of a valid record. What is wrong with the record is said.
fn diagram(record: Record, answer: &Answer, flags: &Flags, bar: &Bar) -> Option<Diagram> {
    let puzzle = record.puzzle().map_err(|error| bar.say(&[error.into()])).ok()?;
    let diagram = Diagram::new(puzzle).label(&caption(record));
    let fault = match (answer.status(), answer.solution()) {
        (RecordStatus::Unique, Some(solution)) => {
            let level = answer.level().filter(|_| !flags.no_levels);
            let diagram = diagram.note(level.map_or("", Level::name));
            return Some(if flags.answers { diagram.answer(solution) } else { diagram });
        }
        (RecordStatus::None, _) => "no solution",
        (RecordStatus::Multiple, _) => "several solutions",
        _ => "not checked in time",
    };
    bar.hide();
    console::say(&format!("{}:{}: warning: {fault}", record.input(), record.line()));
    Some(diagram.note(fault))
}

/// The record's title. Of a table that this program has written, only the label is one.
fn caption(record: Record) -> String {
    let is_own_table = record
        .field("status")
        .is_some_and(|it| RecordStatus::ALL.iter().any(|status| status.name() == it));
    if is_own_table { record.label().unwrap_or_default().into() } else { record.title() }
}
