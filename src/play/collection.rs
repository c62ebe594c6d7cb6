//! Lists of puzzles to pick from by number, of which a large one is read as it is needed.

use std::iter::once;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::SeqCst};
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use serde_json::{Value, json};

use super::http::Response;
use super::layout::{check_board, rules_text};
use crate::batch::{Allowance, Stop};
use crate::message::Message;
use crate::puzzle::{CELLS, Puzzle};
use crate::read::InputError;
use crate::read::{Input, Record, Records};

const BUILT_IN: [(&str, &str); 10] = [
    ("easy", include_str!("../../puzzles/easy.txt")),
    ("medium", include_str!("../../puzzles/medium.txt")),
    ("hard", include_str!("../../puzzles/hard.txt")),
    ("diabolical", include_str!("../../puzzles/diabolical.txt")),
    ("tough", include_str!("../../puzzles/tough.txt")),
    ("minimal", include_str!("../../puzzles/minimal.txt")),
    ("variants", include_str!("../../puzzles/variants.txt")),
    ("traps", include_str!("../../puzzles/traps.txt")),
    ("counts", include_str!("../../puzzles/counts.csv")),
    ("data-set", include_str!("../../puzzles/data-set.csv")),
];
/// So many pastes and opened files are kept, each of up to 1 MiB. Then the oldest goes.
const MOST_PASTES: usize = 64;
/// How far the reader gets ahead of the last puzzle that was asked for: about a million plain lines.
const BLOCKS_AHEAD: usize = 1300;

/// The inputs, the built-in collections and then the pastes, each under a name of its own.
pub struct Collections {
    all: Mutex<Vec<Arc<Collection>>>,
    inputs: usize,
}

impl Collections {
    pub fn built_in() -> Result<Self, InputError> {
        let open = |(name, text): (&str, &str)| {
            Collection::open(Input::text(text).name(name)).map(Arc::new)
        };
        Ok(Self {
            all: Mutex::new(BUILT_IN.into_iter().map(open).collect::<Result<_, _>>()?),
            inputs: 0,
        })
    }

    pub fn add(&mut self, input: Input<'static>) -> Result<(), InputError> {
        let collection = Collection::open(input)?;
        let all = &mut lock(&self.all);
        let name = free_name(all, &collection.name);
        all.insert(self.inputs, Arc::new(Collection { name, ..collection }));
        self.inputs += 1;
        Ok(())
    }

    /// Adds the `text` of a paste or of a file with this `name`, unless it starts with nothing but errors.
    /// Returns the name of its collection. The same text again makes no second one.
    pub fn paste(&self, name: &str, text: &str) -> Result<String, Response> {
        let pasted = Collection::open(Input::text(text).name(name))?;
        let errors: Option<Vec<_>> =
            lock(&pasted.entries).0.iter().map(ListedRecord::cause).collect();
        if let Some([first, ..]) = errors.as_deref() {
            return Err(Response::malformed(first));
        }
        let (all, source) = (&mut lock(&self.all), Some(format!("{name}\n{text}")));
        if let Some(known) = all.iter().find(|collection| collection.source == source) {
            return Ok(known.name.clone());
        }
        let (name, oldest) = (free_name(all, name), self.inputs + BUILT_IN.len());
        all.push(Arc::new(Collection { name: name.clone(), source, ..pasted }));
        if all.len() > oldest + MOST_PASTES {
            all.remove(oldest);
        }
        Ok(name)
    }

    pub fn named(&self, name: &str) -> Option<Arc<Collection>> {
        lock(&self.all).iter().find(|collection| collection.name == name).cloned()
    }

    pub fn list(&self) -> Value {
        let listed = |(index, it): (usize, &Arc<Collection>)| json!({"name": it.name, "isInput": index < self.inputs});
        lock(&self.all).iter().enumerate().map(listed).collect()
    }
}

/// `wanted`, or if that is taken, the first of `wanted (2)`, `wanted (3)` and so on that is free.
fn free_name(all: &[Arc<Collection>], wanted: &str) -> String {
    let mut names = once(wanted.into()).chain((2..).map(|number| format!("{wanted} ({number})")));
    names.find(|name| all.iter().all(|it| it.name != *name)).expect("the names have no end")
}

pub struct Collection {
    name: String,
    /// The name and the text that a paste came with.
    source: Option<String>,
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
    fn open(input: Input<'static>) -> Result<Self, InputError> {
        let input_name = Arc::clone(&input.name);
        let refusal = |cause: &str| InputError::new(None, cause).of_input(&input_name);
        let mut reader = input.open()?;
        check_board(reader.board()).map_err(|cause| refusal(&cause))?;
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
        let (name, entries) = (input_name.to_string(), Mutex::new((first, waiting)));
        Ok(Self { name, source: None, entries, progress })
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
    /// Pencil marks, other rules, a saved game or an error, as the page gets it.
    Other(Box<Value>),
}

/// An input that fails ends in an entry that says so.
fn entries_of(block: Result<Records, InputError>) -> Vec<ListedRecord> {
    match block {
        Ok(records) => records.iter().map(ListedRecord::new).collect(),
        Err(error) => vec![ListedRecord::error(error, "")],
    }
}

impl ListedRecord {
    fn new(record: Record) -> Self {
        let puzzle = record.puzzle().and_then(|puzzle| {
            let at_record =
                |cause| InputError::new(Some(record.line()), cause).of_input(&record.info().name);
            check_board(puzzle.board()).map(|()| puzzle).map_err(at_record)
        });
        let (puzzle, game) = match puzzle {
            Ok(puzzle) => (puzzle, record.field("game")),
            Err(error) => return Self::error(error, &record.title()),
        };
        let Some(puzzle) = puzzle.classic().filter(|it| game.is_none() && !it.has_pencil_marks())
        else {
            let (line, rules) = (puzzle.to_string(), rules_text(puzzle.board()));
            let entry =
                json!({"puzzle": line, "rules": rules, "label": record.title(), "game": game});
            return Self::Other(entry.into());
        };
        let digits = puzzle.digits();
        let pair = |index: usize| digits[2 * index] | digits.get(2 * index + 1).unwrap_or(&0) << 4;
        Self::Givens(std::array::from_fn(pair), record.title().into())
    }

    fn error(error: InputError, label: &str) -> Self {
        Self::Other(json!({"error": Message::from(error).to_string(), "label": label}).into())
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
