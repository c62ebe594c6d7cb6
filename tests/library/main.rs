//! The public API, as a user of the crate sees it.

mod agreement;
mod counting;
mod hunting;
mod layers;
mod making;
#[path = "../common/oracle.rs"]
mod oracle;
mod parsing;
mod solving;
mod steps;
mod streams;

use std::time::Duration;

/// No test should come near this. It turns a hang into a failure.
const DEADLINE: Duration = Duration::from_secs(120);

const UNIQUE: &str =
    "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
const MINIMAL: &str = include_str!("../../puzzles/minimal.txt");
