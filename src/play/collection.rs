//! Lists of puzzles to pick from by number, of which a large one is read as it is needed.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::SeqCst};
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use serde_json::{Value, json};

use super::http::Response;
use crate::batch::{Allowance, Stop};
use crate::message::Message;
use crate::puzzle::{CELLS, Puzzle};
use crate::read::InputError;
use crate::read::{Input, Record, Records};

const BUILT_IN: [(&str, &str); 9] = [
    ("easy", include_str!("../../puzzles/easy.txt")),
    ("medium", include_str!("../../puzzles/medium.txt")),
    ("hard", include_str!("../../puzzles/hard.txt")),
    ("diabolical", include_str!("../../puzzles/diabolical.txt")),
    ("tough", include_str!("../../puzzles/tough.txt")),
    ("minimal", include_str!("../../puzzles/minimal.txt")),
    ("traps", include_str!("../../puzzles/traps.txt")),
    ("counts", include_str!("../../puzzles/counts.csv")),
    ("data-set", include_str!("../../puzzles/data-set.csv")),
];
/// The name of what was pasted last.
const PASTED: &str = "pasted";
const ONLY_CLASSIC: &str = "the board in the browser serves only classic 9 x 9 Sudoku";
/// How far the reader gets ahead of the last puzzle that was asked for: about a million plain lines.
const BLOCKS_AHEAD: usize = 1300;

/// The inputs, the built-in collections and then the last paste, each under a name of its own.
pub struct Collections {
    all: Mutex<Vec<Arc<Collection>>>,
    inputs: usize,
}

impl Collections {
    pub fn built_in() -> Result<Self, InputError> {
        let open = |(name, text): (&str, &str)| {
            Collection::open(name.into(), Input::text(text).name(name))
        };
        Ok(Self {
            all: Mutex::new(BUILT_IN.into_iter().map(open).collect::<Result<_, _>>()?),
            inputs: 0,
        })
    }

    pub fn add(&mut self, input: Input<'static>) -> Result<(), InputError> {
        let mut name = input.name.to_string();
        while name == PASTED || self.named(&name).is_some() {
            name += " (input)";
        }
        lock(&self.all).insert(self.inputs, Collection::open(name, input)?);
        self.inputs += 1;
        Ok(())
    }

    /// Takes `input` in place of the last paste, unless it starts with nothing but errors. Returns its name.
    pub fn paste(&self, input: Input<'static>) -> Result<Value, Response> {
        let pasted = Collection::open(PASTED.into(), input.name(PASTED))?;
        let errors: Option<Vec<_>> =
            lock(&pasted.entries).0.iter().map(ListedRecord::cause).collect();
        if let Some([first, ..]) = errors.as_deref() {
            return Err(Response::malformed(first));
        }
        let mut all = lock(&self.all);
        all.retain(|collection| collection.name != PASTED);
        all.push(pasted);
        Ok(PASTED.into())
    }

    pub fn named(&self, name: &str) -> Option<Arc<Collection>> {
        lock(&self.all).iter().find(|collection| collection.name == name).cloned()
    }

    pub fn list(&self) -> Value {
        let listed = |(index, it): (usize, &Arc<Collection>)| json!({"name": it.name, "isInput": index < self.inputs});
        lock(&self.all).iter().enumerate().map(listed).collect()
    }
}

pub struct Collection {
    name: String,
    /// The entries that have been taken from the reader, and those that wait.
    entries: Mutex<(Vec<ListedRecord>, Receiver<Vec<ListedRecord>>)>,
    progress: Arc<ReadSoFar>,
}

/// How far the reader has come.
#[derive(Default)]
struct ReadSoFar {
    records: AtomicU64,
    has_ended: AtomicBool,
}

impl Collection {
    fn open(name: String, input: Input<'static>) -> Result<Arc<Self>, InputError> {
        let input_name = Arc::clone(&input.name);
        let refusal = |cause: &str| InputError::new(None, cause).of_input(&input_name);
        let mut reader = input.open()?;
        if !reader.board().is_classic() {
            return Err(refusal(ONLY_CLASSIC));
        }
        let first = entries_of(Ok(reader.next().ok_or_else(|| refusal("no puzzle found"))??));
        let progress =
            Arc::new(ReadSoFar { records: (first.len() as u64).into(), ..ReadSoFar::default() });
        let ((sender, waiting), own_progress) = (sync_channel(BLOCKS_AHEAD), Arc::clone(&progress));
        thread::Builder::new().name("reader".into()).spawn(move || {
            _ = reader.map(entries_of).try_for_each(|block| {
                own_progress.records.fetch_add(block.len() as u64, SeqCst);
                sender.send(block)
            });
            own_progress.has_ended.store(true, SeqCst);
        })?;
        Ok(Arc::new(Self { name, entries: Mutex::new((first, waiting)), progress }))
    }

    /// The records that are known of so far, and whether those are all.
    pub fn count(&self) -> Value {
        let has_ended = self.progress.has_ended.load(SeqCst);
        json!({"records": self.progress.records.load(SeqCst), "isComplete": has_ended})
    }

    /// The record with this `number` from 1, or else the nearest.
    pub fn pick(&self, number: u64, allowance: Allowance) -> Result<Value, Stop> {
        loop {
            let (entries, waiting) = &mut *lock(&self.entries);
            if (entries.len() as u64) < number {
                allowance.check()?;
                match waiting.recv_timeout(Duration::from_millis(20)) {
                    Err(RecvTimeoutError::Disconnected) => {}
                    received => {
                        entries.extend(received.into_iter().flatten());
                        continue;
                    }
                }
            }
            let number = number.clamp(1, entries.len() as u64);
            let mut picked = entries[number as usize - 1].as_json();
            picked["number"] = number.into();
            return Ok(picked);
        }
    }
}

/// A record, kept small, since there may be millions.
enum ListedRecord {
    /// Two givens in each byte, and the title.
    Givens([u8; CELLS.div_ceil(2)], Box<str>),
    /// Pencil marks, a saved game or an error, as the page gets it.
    Other(Box<Value>),
}

/// An input that fails ends in an entry that says so.
fn entries_of(block: Result<Records, InputError>) -> Vec<ListedRecord> {
    match block {
        Ok(records) => records.iter().map(ListedRecord::new).collect(),
        Err(error) => vec![ListedRecord::error(error)],
    }
}

impl ListedRecord {
    fn new(record: Record) -> Self {
        let puzzle = match record.puzzle() {
            Ok(puzzle) => puzzle.classic(),
            Err(error) => return Self::error(error),
        };
        let Some(puzzle) = puzzle else {
            return Self::error(
                InputError::new(Some(record.line()), ONLY_CLASSIC).of_input(&record.info().name),
            );
        };
        let game = record.field("game");
        if game.is_some() || puzzle.has_pencil_marks() {
            let entry =
                json!({"puzzle": puzzle.to_string(), "label": record.title(), "game": game});
            return Self::Other(entry.into());
        }
        let digits = puzzle.digits();
        let pair = |index: usize| digits[2 * index] | digits.get(2 * index + 1).unwrap_or(&0) << 4;
        Self::Givens(std::array::from_fn(pair), record.title().into())
    }

    fn error(error: InputError) -> Self {
        Self::Other(json!({"error": Message::from(error).to_string()}).into())
    }

    /// Why the record cannot be read, if it cannot.
    fn cause(&self) -> Option<String> {
        let Self::Other(entry) = self else { return None };
        entry["error"].as_str().map(String::from)
    }

    fn as_json(&self) -> Value {
        match self {
            Self::Other(entry) => Value::clone(entry),
            Self::Givens(pairs, title) => {
                let digits = std::array::from_fn(|cell| pairs[cell / 2] >> (cell % 2 * 4) & 15);
                let puzzle = Puzzle::from_digits(digits).expect("they were digits");
                json!({"puzzle": puzzle.to_string(), "label": title})
            }
        }
    }
}

fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}
