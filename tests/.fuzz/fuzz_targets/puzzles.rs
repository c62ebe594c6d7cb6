//! The readers of puzzles and patterns never panic, do not depend on where blocks are cut,
//! and read back what they give.
#![no_main]

use std::io::{self, Read};
use std::sync::LazyLock;

use libfuzzer_sys::fuzz_target;
use sudoku_dlx::{BoardPuzzle, Input, InputError, Puzzle, Rule, Rules};

/// A comment as long as all that is read ahead to tell the board.
static PADDING: LazyLock<String> = LazyLock::new(|| format!("\n# {}\n", "z".repeat(16 << 10)));

/// Gives its bytes a few at a time. Each read may end a block.
struct Trickle<'a>(&'a [u8], usize);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = buffer.len().min(self.1);
        self.0.read(&mut buffer[..length])
    }
}

/// What an input holds.
#[derive(Debug, Default, PartialEq)]
struct Reading {
    puzzles: Vec<(u64, Result<String, String>)>,
    /// All else of each record, unless a pause has parted a puzzle from its solution.
    details: Option<Vec<String>>,
}

fn read(input: Input, reads_back: bool) -> Result<Reading, InputError> {
    let (mut reader, mut puzzles, mut details) = (input.open()?, Vec::new(), Vec::new());
    for records in &mut reader {
        let records = records?;
        for puzzle in records.puzzles().filter(|_| reads_back) {
            let line = puzzle.to_string();
            match puzzle.classic() {
                Some(classic) => assert_eq!(line.parse::<Puzzle>(), Ok(classic)),
                None => assert_eq!(puzzle.board().parse(&line), Ok(BoardPuzzle::from(puzzle))),
            }
        }
        for record in records.iter() {
            let puzzle = record.puzzle().map(|it| it.to_string()).map_err(|it| it.cause().into());
            puzzles.push((record.line(), puzzle));
            let fields: Vec<_> = record.fields().collect();
            details.push(format!(
                "{fields:?} {:?} {}",
                record.solution(),
                record.as_written().len()
            ));
        }
    }
    let is_parted = reader.messages().iter().any(|message| message.text.contains("came after"));
    Ok(Reading { puzzles, details: (!is_parted).then_some(details) })
}

fuzz_target!(|input: &[u8]| {
    let [choice, size, bytes @ ..] = input else { return };
    if *choice == 48 && bytes.len() < 200 {
        let read = Input::reader(bytes).clue_pattern();
        return read.into_iter().for_each(|it| assert_eq!(it.to_string().parse(), Ok(it)));
    }
    // The search for a board reads the input some forty times, so it gets only a few short ones.
    let rules = match choice {
        0 if bytes.len() < 120 => Rules::new(),
        1..32 => Rules::new().boxes(2, 2).symbols("1234"),
        32..40 => Rules::new().boxes(3, 4).symbols("0123456789AB"),
        40..48 => Rules::new().boxes(3, 3).symbols("123456789").rule(Rule::X),
        _ => Rules::new().boxes(3, 3).symbols("123456789"),
    };
    // What is read ahead is not cut, so now and then the input comes again beyond that.
    let (padding, again) =
        if *size == 255 && *choice > 0 { (PADDING.as_bytes(), bytes) } else { (&[][..], &[][..]) };
    let input = |read_size| {
        let reader = Trickle(bytes, read_size).chain(padding).chain(Trickle(again, read_size));
        let input = Input::reader(reader).rules(rules.clone());
        match choice {
            240.. => input.column("2"),
            224.. => input.paired(),
            _ => input,
        }
    };
    // Each read scans the open record again, so an input comes in at most a dozen.
    let read_size = bytes.len() / 12 + 2 + usize::from(size % 64);
    match (read(input(usize::MAX), true), read(input(read_size), false)) {
        (Ok(whole), Ok(pieces)) if whole.details.is_some() && pieces.details.is_some() => {
            assert_eq!(whole, pieces)
        }
        (Ok(whole), Ok(pieces)) => assert_eq!(whole.puzzles, pieces.puzzles),
        (Err(whole), Err(pieces)) => assert_eq!(whole.line(), pieces.line()),
        different => panic!("{different:?}"),
    }
});
