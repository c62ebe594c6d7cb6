//! The real binary, end to end.

mod answers;
mod augmenting;
mod bench;
mod boards;
mod counting;
mod cover;
mod data_sets;
mod engines;
mod faults;
mod help;
mod hunting;
mod making;
mod outputs;
mod playing;
mod readme;
mod replacing;
mod running;
mod scoring;
mod setters;
mod shards;
mod strategy;
mod streaming;

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use tempfile::TempDir;

/// No run should come near this. It turns a hang into a failure.
const DEADLINE: Duration = Duration::from_secs(600);

const UNIQUE: &str =
    "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
const SOLUTION: &str =
    "534678912672195348198342567859761423426853791713924856961537284287419635345286179";
/// It has five solutions.
const MULTIPLE: &str =
    "17.2..............6.....71...576.3...64..2..7....418..9.8....2.......95.....8....";
const NONE: &str =
    "...3276........8.97....64...8..349.6..6.9..1..9........7..1....65.4............2.";
const CLASH: &str =
    "5...5............................................................................";
const EMPTY: &str =
    ".................................................................................";

/// Pencil marks that no method counts soon: a candidate less in each box, which leaves no symmetry.
fn endless() -> String {
    let cells = [0, 12, 24, 28, 40, 52, 56, 68, 80];
    let mut marks = "123456789".repeat(81);
    for (digit, cell) in cells.into_iter().enumerate() {
        marks.replace_range(9 * cell + digit..=9 * cell + digit, ".");
    }
    marks
}

/// What a finished run left.
#[derive(Debug, PartialEq)]
struct Run {
    status: i32,
    out: String,
    err: String,
}

impl Run {
    fn lines(&self) -> Vec<&str> {
        self.out.lines().collect()
    }

    fn objects(&self) -> Vec<serde_json::Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    #[track_caller]
    fn is(&self, status: i32, lines: &[&str]) -> &Self {
        assert_eq!((self.status, self.lines()), (status, lines.to_vec()), "{}", self.err);
        self
    }

    #[track_caller]
    fn says(&self, text: &str) -> &Self {
        assert!(self.err.contains(text), "{text:?} is not in {:?}", self.err);
        self
    }
}

/// An empty working directory.
struct Desk(TempDir);

impl Desk {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self) -> &Path {
        self.0.path()
    }

    fn with(self, name: &str, content: impl AsRef<[u8]>) -> Self {
        fs::write(self.path().join(name), content).unwrap();
        self
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path().join(name)).unwrap()
    }

    fn files(&self) -> usize {
        fs::read_dir(self.path()).unwrap().count()
    }

    fn command<'a>(&self, arguments: impl IntoIterator<Item = &'a str>) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_sudoku-dlx"));
        command.args(arguments).current_dir(self.path()).env_remove("CLICOLOR_FORCE");
        command.env_remove("SUDOKU_DLX_ENGINE").env("TERM", "xterm");
        command
    }

    fn run(&self, arguments: &str, input: impl Into<Vec<u8>>) -> Run {
        finish(self.command(arguments.split_whitespace()), input)
    }
}

fn finish(command: Command, input: impl Into<Vec<u8>>) -> Run {
    let mut command = assert_cmd::Command::from_std(command);
    let output = command.write_stdin(input).timeout(DEADLINE).output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Run { status: output.status.code().expect("no signal"), out, err }
}

/// Runs the binary with `lines` as its input.
fn run(arguments: &str, lines: &[&str]) -> Run {
    Desk::new().run(arguments, text(lines))
}

fn text(lines: &[&str]) -> String {
    lines.iter().flat_map(|line| [line, "\n"]).collect()
}
